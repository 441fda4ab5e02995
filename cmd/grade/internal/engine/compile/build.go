package compile

import (
	"context"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/repair"
	"example.com/grade/cmd/grade/internal/host/toolchain"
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

// A batch is one call of [Compiler.Build]. It chooses the routes, makes every
// fallback, and owns the temporary folders.
type batch struct {
	compiler *Compiler
	strategy Strategy
	yield    func(int, *Program) bool
	stopped  bool // yield has returned false
	dirs     []string
}

// A job is a submission on its way to a program.
type job struct {
	index     int
	source    *repair.Source // as it was parsed, until the plain route repairs it
	candidate *candidate     // nil unless it was renamed
	pkg       *compiled
}

func (b *batch) run(ctx context.Context, submissions []course.Submission) {
	var jobs []*job
	for i, s := range submissions {
		j := &job{index: i}
		err := guarded(func() (err error) {
			j.source, err = b.compiler.repairer.Parse(s, repair.Student)
			return err
		})
		if err != nil {
			b.deliver(j, &Program{Err: err})
		} else {
			jobs = append(jobs, j)
		}
	}

	if b.shares() && b.strategy == Fastest && len(jobs) > 0 && !b.compiler.plan.ShowsNames {
		b.compileRenamed(ctx, jobs)
	}

	var together []*job
	for _, j := range jobs {
		if j.candidate != nil {
			j.pkg = j.candidate.pkg
		}
		switch {
		case b.stopped:
		case j.pkg == nil && !b.compilePlain(ctx, j):
		case j.pkg.shareable && b.shares() && !b.compiler.stepsImportMore():
			together = append(together, j)
		default:
			b.link(ctx, []*job{j})
		}
	}
	if len(together) > 0 {
		b.link(ctx, together)
	}
}

// compileRenamed tries the fast paths that rename: solo for one job, and bundles
// for several. What came of it is in each job's candidate.
func (b *batch) compileRenamed(ctx context.Context, jobs []*job) {
	c := b.compiler
	in, err := c.indirection(ctx)
	if in == nil {
		b.fellBack(ctx, "sharing the steps", err)
		return
	}

	solo, packageName := len(jobs) == 1, c.plan.Package
	if solo {
		packageName = "main"
	}
	var candidates []*candidate
	for _, j := range jobs {
		b.fellBack(ctx, "renaming", guarded(func() error {
			j.candidate = newCandidate(j.source, j.index, packageName)
			return nil
		}))
		if j.candidate != nil {
			candidates = append(candidates, j.candidate)
		}
	}

	for bundle := range slices.Chunk(candidates, bundleSize) {
		if solo {
			err := b.inTempDir(func(dir string) error { return c.compileSolo(ctx, dir, in, bundle[0]) })
			b.fellBack(ctx, "compiling solo", err)
		} else {
			err := b.inTempDir(func(dir string) error { return c.compileBundle(ctx, dir, bundle) })
			b.fellBack(ctx, "compiling a bundle", err)
		}
	}
}

// compilePlain gives j a package of its own. If there is nothing to link, it
// delivers the job and returns false.
func (b *batch) compilePlain(ctx context.Context, j *job) bool {
	err := b.inTempDir(func(dir string) (err error) {
		j.pkg, err = b.compiler.compilePackage(ctx, j.source, b.compiler.newPath(), dir)
		return err
	})
	switch {
	case err != nil:
		b.deliver(j, &Program{Err: err})
		return false
	case j.source.Failed:
		b.deliver(j, refused(j.pkg, j.source.Reason))
		return false
	}

	// Only now does it show whether the submission was to blame for a rejection.
	if j.candidate != nil && j.candidate.rejection != nil && j.source.Intact() {
		b.fellBack(ctx, "compiling a sound submission under other names", j.candidate.rejection)
	}
	return true
}

// link makes one program for the jobs, and delivers them. If that fails for
// several, it tries each half; if it fails for a solo package, the plain route.
func (b *batch) link(ctx context.Context, jobs []*job) {
	// A bundled package can only be linked with others.
	first, shared := jobs[0], len(jobs) > 1
	if b.stopped || !shared && first.pkg.route == RouteBundled && !b.compilePlain(ctx, first) {
		return
	}

	// A program is large, so its folder does not wait for the end of the batch.
	dir, err := b.compiler.guest.cache.TempDir()
	defer func() { _ = os.RemoveAll(dir) }()
	file := filepath.Join(dir, "program.exe")
	var dropped []map[int]string
	heavySteps := b.compiler.stepsControl.known()
	if err == nil && heavySteps == nil {
		err = guarded(func() (err error) {
			dropped, err = b.compiler.link(ctx, packagesOf(jobs), file)
			return err
		})
		heavySteps = b.compiler.blameSteps(ctx, err)
	}

	switch rejection, _ := rejected(err); {
	case heavySteps != nil:
		for _, j := range jobs {
			b.deliver(j, &Program{Err: heavySteps})
		}
	case err == nil:
		for i, j := range jobs {
			program := linked(j.pkg, file, i, shared, dropped[i])
			settleSteps(program, j.pkg.source, b.compiler.plan)
			b.deliver(j, program)
		}
	case shared && ctx.Err() == nil:
		b.fellBack(ctx, fmt.Sprintf("linking %d submissions together", len(jobs)), err)
		b.link(ctx, jobs[:len(jobs)/2])
		b.link(ctx, jobs[len(jobs)/2:])
	case first.pkg.route == RouteSolo && ctx.Err() == nil:
		b.fellBack(ctx, "linking solo", err)
		if b.compilePlain(ctx, first) {
			b.link(ctx, jobs)
		}
	case rejection != nil && !shared:
		b.deliver(first, refused(first.pkg, rejectionReason(rejection)))
	default:
		for _, j := range jobs {
			b.deliver(j, &Program{Err: err})
		}
	}
}

func packagesOf(jobs []*job) (packages []*compiled) {
	for _, j := range jobs {
		packages = append(packages, j.pkg)
	}
	return packages
}

func (b *batch) shares() bool { return b.strategy != Apart && !b.compiler.guest.cannotShare.Load() }

func (b *batch) deliver(j *job, p *Program) {
	p.Race = p.File != "" && b.compiler.guest.target == toolchain.Race
	b.stopped = b.stopped || !b.yield(j.index, p)
}

// fellBack reports that a fast path failed at what it was doing, if err is not nil.
func (b *batch) fellBack(ctx context.Context, doing string, err error) {
	if err != nil && ctx.Err() == nil {
		b.compiler.guest.fellBack(fmt.Errorf("%s: %s: %w", b.compiler.exercise.Name, doing, err))
	}
}

// inTempDir calls work with a new folder, which lasts as long as the batch.
// A panic becomes an error.
func (b *batch) inTempDir(work func(dir string) error) error {
	dir, err := b.compiler.guest.cache.TempDir()
	if err != nil {
		return err
	}
	b.dirs = append(b.dirs, dir)
	return guarded(func() error { return work(dir) })
}

func (b *batch) close() {
	for _, dir := range b.dirs {
		_ = os.RemoveAll(dir)
	}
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
