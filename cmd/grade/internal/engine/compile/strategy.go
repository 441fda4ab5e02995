package compile

import (
	"context"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"runtime/debug"

	"example.com/grade/cmd/grade/internal/course"
)

// A Strategy is the most that submissions may share. Sharing saves time, and
// never changes what a submission does.
type Strategy uint8

// The strategies, from the fastest to the plainest.
const (
	// Fastest allows every route: solo or bundles, and a shared link.
	Fastest Strategy = iota
	// SharedLink renames nothing, but may link submissions into one program.
	SharedLink
	// Apart gives each submission a program of its own.
	Apart
)

// Build yields one Program for each submission, with its index, in any order.
//
// A Program is valid only during its yield: Build removes its files, also if
// the loop is left early. A panic while building becomes a Program's Err.
func (c *Compiler) Build(ctx context.Context, submissions []course.Submission, s Strategy) iter.Seq2[int, *Program] {
	return func(yield func(int, *Program) bool) {
		b := &batch{compiler: c, strategy: s, yield: yield}
		defer b.close()
		b.run(ctx, submissions)
	}
}

// A batch is one call of [Compiler.Build].
type batch struct {
	compiler *Compiler
	strategy Strategy
	yield    func(int, *Program) bool
	stopped  bool
	cleanups []func()
}

// A job is a submission on its way to a program.
type job struct {
	index      int
	submission course.Submission
	pkg        *Package
}

func (b *batch) close() {
	for _, cleanup := range b.cleanups {
		cleanup()
	}
}

func (b *batch) shares() bool { return b.strategy != Apart && !b.compiler.cannotShare.Load() }

func (b *batch) deliver(j *job, p *Program) { b.stopped = b.stopped || !b.yield(j.index, p) }

func (b *batch) run(ctx context.Context, submissions []course.Submission) {
	c := b.compiler
	renamed := make([]*Package, len(submissions))
	if b.shares() && b.strategy == Fastest {
		// If this fails, each is compiled on its own.
		c.fellBack(guarded(func() error {
			if len(submissions) == 1 {
				if renamed[0] = c.solo(ctx, submissions[0]); renamed[0] != nil {
					b.cleanups = append(b.cleanups, renamed[0].Close)
				}
			} else if len(submissions) > 1 {
				bundles := c.bundle(ctx, submissions)
				renamed, b.cleanups = bundles.Packages, append(b.cleanups, bundles.Close)
			}
			return nil
		}))
	}

	var together []*job
	for i, s := range submissions {
		switch j := (&job{index: i, submission: s, pkg: renamed[i]}); {
		case b.stopped:
		case j.pkg == nil && !b.compile(ctx, j):
		case j.pkg.Shareable && b.shares():
			together = append(together, j)
		default:
			b.link(ctx, []*job{j})
		}
	}
	if len(together) > 0 {
		b.link(ctx, together)
	}
}

// compile gives j a package of its own. If there is nothing to link, it
// delivers the job and returns false.
func (b *batch) compile(ctx context.Context, j *job) bool {
	err := guarded(func() (err error) {
		j.pkg, err = b.compiler.compile(ctx, j.submission, b.compiler.newPath())
		return err
	})
	if err != nil {
		b.deliver(j, &Program{Err: err})
		return false
	}
	b.cleanups = append(b.cleanups, j.pkg.Close)
	if j.pkg.Failed {
		b.deliver(j, &Program{Refused: true, Reason: j.pkg.Reason, Diagnostics: j.pkg.Diagnostics, pkg: j.pkg})
	}
	return !j.pkg.Failed
}

func (b *batch) link(ctx context.Context, jobs []*job) {
	if b.stopped || len(jobs) == 1 && jobs[0].pkg.Bundled() && !b.compile(ctx, jobs[0]) {
		return
	}
	dir, err := b.compiler.cache.TempDir()
	defer func() { _ = os.RemoveAll(dir) }()
	file := filepath.Join(dir, "program.exe")
	var linked Linked
	if err == nil {
		packages := make([]*Package, len(jobs))
		for i, j := range jobs {
			packages[i] = j.pkg
		}
		err = guarded(func() (err error) {
			linked, err = b.compiler.link(ctx, packages, file)
			return err
		})
	}
	refused := !linked.Refusal.IsZero()
	if len(jobs) > 1 && ctx.Err() == nil && (refused || err != nil) {
		b.link(ctx, jobs[:len(jobs)/2])
		b.link(ctx, jobs[len(jobs)/2:])
		return
	}
	for i, j := range jobs {
		switch {
		case err != nil:
			b.deliver(j, &Program{Err: err})
		case refused:
			b.deliver(j, &Program{Refused: true, Reason: linked.Refusal, Diagnostics: j.pkg.Diagnostics, pkg: j.pkg})
		default:
			for shape, reason := range linked.Unfit[i] {
				linked.Unfit[i][shape] = j.pkg.Unqualified(reason)
			}
			b.deliver(j, &Program{
				Diagnostics: j.pkg.Diagnostics, File: file, Index: i, Path: j.pkg.Path, Shared: len(jobs) > 1,
				SelfContained: j.pkg.SelfContained, Route: routeOf(j.pkg, len(jobs) > 1), Source: j.pkg.Source.Checked,
				Broken: j.pkg.Broken, DroppedSteps: linked.Unfit[i], pkg: j.pkg, compiler: b.compiler,
			})
		}
	}
}

func routeOf(p *Package, shared bool) Route {
	switch {
	case p.soloArchives != nil:
		return RouteSolo
	case p.Bundled():
		return RouteBundled
	case shared:
		return RouteSharedLink
	}
	return RouteApart
}

// guarded keeps a bug that one submission trips from stopping the whole class.
func guarded(work func() error) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("a bug in grade: %v\n%s", p, debug.Stack())
		}
	}()
	return work()
}
