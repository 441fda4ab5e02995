// Package grader grades submissions: it joins the stages into one way from
// source to result.
//
// Whatever a submission does ends up in its result. A result with the status
// error, or a Go error, means that the grader or the course is at fault.
package grader

import (
	"context"
	"fmt"
	"regexp"
	"time"

	"example.com/grade/cmd/grade/internal/engine/compile"
	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/host/sandbox"
	"example.com/grade/cmd/grade/internal/host/toolchain"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// DefaultSeed makes generated cases the same for everybody.
const DefaultSeed = 1

// Options say how to grade.
type Options struct {
	Sandbox sandbox.Mode // Native, Wasm or None; see [ChooseSandbox]
	Seed    uint64
	// Cases leaves out the cases whose names it does not match.
	Cases *regexp.Regexp
	// FailFast leaves out the cases after the first that fails.
	FailFast bool
	// Transcript records every step of the fixed cases.
	Transcript bool
	// Reproduce adds a Go test to each failure that steps led to.
	Reproduce bool
	// NoShrink keeps a generated case's failing inputs as they were drawn.
	NoShrink bool
	// LinkApart gives every submission a program of its own.
	LinkApart bool
	// NoBundles compiles every submission as a package of its own.
	NoBundles bool
	// FreshProcesses starts a new process for every case.
	FreshProcesses bool
	// Remember keeps results in the cache and takes them from there. A timeout
	// then counts only if a second run repeats it.
	Remember bool
	// Partial is given the result so far after each case that fails, with the
	// cases to come as skipped. It may be nil.
	Partial func(result.Result)
	// WallTime, if set, is what a submission's cases must end within, since a
	// platform would kill the grader. Each case gets only a part of what is left.
	WallTime time.Duration
	// Notify is told before slow work, from any goroutine. It may be nil.
	Notify func(i18n.Text)
}

// Grader holds what all exercises share. It is safe for concurrent use.
type Grader struct {
	options Options
	cache   *cache.Cache
	tools   *toolchain.Toolchain
	guest   *compile.Guest
}

// New finds the Go toolchain and returns a grader.
func New(ctx context.Context, c *cache.Cache, options Options) (*Grader, error) {
	tools, err := toolchain.Find(ctx, c, options.Notify)
	if err != nil {
		return nil, err
	}
	target := toolchain.Host
	if options.Sandbox == sandbox.Wasm {
		target = toolchain.Wasm
	}
	return &Grader{options: options, cache: c, tools: tools, guest: compile.NewGuest(tools, c, target, nil)}, nil
}

// Toolchain returns the Go installation in use.
func (g *Grader) Toolchain() *toolchain.Toolchain { return g.tools }

// Report returns a report of results from this grader, whose version is given.
func (g *Grader) Report(version string, results []result.Result) *result.Report {
	return &result.Report{
		Version: result.Version, Grader: version, Toolchain: g.tools.Version(),
		Sandbox: string(g.options.Sandbox), Seed: g.options.Seed, Results: results,
	}
}

// ChooseSandbox turns what a user asked for into a mode that works here.
// Strangers' code is never run uncontained unless None is asked for by name.
func ChooseSandbox(asked sandbox.Mode, strangers bool) (sandbox.Mode, error) {
	switch asked {
	case sandbox.Wasm, sandbox.None:
		return asked, nil
	case sandbox.Native:
		return asked, sandbox.Probe()
	case sandbox.Auto:
		if sandbox.Probe() == nil {
			return sandbox.Native, nil
		}
		if strangers {
			return sandbox.Wasm, nil
		}
		return sandbox.None, nil
	}
	return "", i18n.Errorf("there is no sandbox %q: choose auto, native, wasm or none", "er is geen sandbox %q: kies auto, native, wasm of none", string(asked))
}

// key names a cache entry that depends on this grader, its toolchain and parts.
func (g *Grader) key(kind string, parts ...string) cache.Key {
	return cache.NewKey(append([]string{kind, cache.BuildID(), g.tools.ID(), fmt.Sprint(g.options.Sandbox == sandbox.Wasm)}, parts...)...)
}
