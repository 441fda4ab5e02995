package grader

import (
	"regexp"
	"time"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/compile"
	"example.com/grade/cmd/grade/internal/host/sandbox"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// The key of a cached result holds the JSON form of both Config and Options. A new
// field is therefore part of it, unless it is tagged as one that changes no result.

// DefaultSeed makes generated cases the same for everybody.
const DefaultSeed = 1

// Config holds the settings of the machine, which are the same for all that a
// [Grader] does.
type Config struct {
	Sandbox sandbox.Mode // Native, Wasm or None; see [ChooseSandbox]
	Seed    uint64       // decides the inputs of generated cases

	// RaceOptional lets a case with `race` run without the detector where there is none.
	// The result then has a note that says so; otherwise its status is error.
	RaceOptional bool

	// Strategy is the most that submissions may share while they are built.
	Strategy compile.Strategy
	// FreshProcesses starts a new process for every case, even where the last one
	// is as good as new.
	FreshProcesses bool

	// Notify is told before slow work. It may be nil, and is called from any goroutine.
	Notify func(i18n.Text) `json:"-"`
	// OnFallback is told why a fast path has failed. The result is still right,
	// since a slower path is then taken. It may be nil, and is called from any goroutine.
	OnFallback func(error) `json:"-"`
}

// Options holds the settings of one call. The zero value grades every case in full.
type Options struct {
	// Cases, if set, skips the cases whose names it does not match.
	Cases *regexp.Regexp
	// FailFast skips the cases after the first that fails.
	FailFast bool
	// Transcript records every step that ran.
	Transcript bool
	// Reproduce adds a Go test to each failure that steps led to.
	Reproduce bool
	// Reach adds to each wrong answer the functions that it may come from.
	Reach bool
	// NoShrink keeps a generated case's failing inputs as they were drawn.
	NoShrink bool
	// Remember keeps results in the cache and takes them from there. A timeout
	// then counts only if a second run repeats it.
	Remember bool
	// WeighSignatures gives an attention to a submission that would earn more with
	// `signatures: compatible`. To find out, it is graded a second time.
	WeighSignatures bool

	// Limits, unless it is zero, holds for the submission in place of the
	// exercise's limits.
	Limits course.Limits
	// WallTime, unless it is zero, is what a submission's cases must end within,
	// since a platform would kill the grader. Each case gets a part of what is left.
	WallTime time.Duration

	// Timed is told how much of its time limit each case has used, by its index. It may be nil.
	Timed func(index int, used time.Duration) `json:"-"`
	// Partial is given the result so far after each case, with the cases to come
	// as skipped. It may be nil.
	Partial func(result.Result) `json:"-"`
}
