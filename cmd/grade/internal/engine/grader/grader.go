// Package grader grades submissions. It joins the engine's stages into one way
// from source to result.
//
// A [Grader] stands for the machine. It prepares an [Exercise], which then grades
// any number of submissions. Whatever a submission does ends up in its result. A
// result with the status error, or a Go error, means that the grader, the machine
// or the course is at fault.
//
// For one submission, submit.go has it built, grading.go takes it through the
// cases, and one case_*.go file grades each kind of case. Those use runner.go to
// run steps, and clock.go to share out the time. explain.go turns what went wrong
// into feedback. race.go and network.go honour the keys `race` and `network`.
// suites.go provides the programs of Go tests. try.go runs steps that a student types.
package grader

import (
	"context"
	"sync"

	"example.com/grade/cmd/grade/internal/engine/compile"
	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/host/sandbox"
	"example.com/grade/cmd/grade/internal/host/toolchain"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// Grader holds what all exercises share. It is safe for concurrent use.
type Grader struct {
	config Config
	cache  *cache.Cache
	tools  *toolchain.Toolchain

	guests      guests
	interactive guests // for exercises that give input; see [toolchain.Toolchain.Interactive]

	withNetwork func() *Grader // see graderFor
	noNetwork   error          // why this grader stands in for one that has no network
}

// guests holds what is linked into a program, for cases without `race` and with it.
type guests struct{ plain, race *compile.Guest }

// New finds the Go toolchain and returns a grader that keeps its files in c.
func New(ctx context.Context, c *cache.Cache, config Config) (*Grader, error) {
	tools, err := toolchain.Find(ctx, c, config.Notify)
	if err != nil {
		return nil, err
	}
	if config.OnFallback == nil {
		config.OnFallback = func(error) {}
	}

	g := &Grader{config: config, cache: c, tools: tools}
	g.makeGuests()
	g.withNetwork = sync.OnceValue(g.findNetwork)
	return g, nil
}

// makeGuests sets the guests that suit g's sandbox. They are built on first use.
func (g *Grader) makeGuests() {
	target := toolchain.Host
	if g.config.Sandbox == sandbox.Wasm {
		target = toolchain.Wasm
	}
	guestsOf := func(tools *toolchain.Toolchain) guests {
		return guests{
			plain: compile.NewGuest(tools, g.cache, target, g.config.OnFallback),
			race:  compile.NewGuest(tools, g.cache, toolchain.Race, g.config.OnFallback),
		}
	}
	g.guests, g.interactive = guestsOf(g.tools), guestsOf(g.tools.Interactive())
}

// Toolchain returns the Go installation in use.
func (g *Grader) Toolchain() *toolchain.Toolchain { return g.tools }

// Report returns a report of results from this grader, whose version is given.
func (g *Grader) Report(version string, results []result.Result) *result.Report {
	return &result.Report{
		Version: result.Version, Grader: version, Toolchain: g.tools.Version(),
		Sandbox: string(g.config.Sandbox), Seed: g.config.Seed, Results: results,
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
	return "", i18n.Errorf(
		"there is no sandbox %q: choose auto, native, wasm or none",
		"er is geen sandbox %q: kies auto, native, wasm of none", string(asked))
}
