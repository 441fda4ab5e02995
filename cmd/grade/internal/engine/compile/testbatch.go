package compile

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/repair"
	"example.com/grade/cmd/grade/internal/engine/suite"
	"example.com/grade/cmd/grade/internal/host/toolchain"
)

// A TestBatch builds the programs of Go tests for some submissions: one for each suite, when
// it is first asked for. Submissions that cannot notice each other share a link. A TestBatch
// is not safe for concurrent use, and must be closed.
type TestBatch struct {
	batch       batch
	submissions []course.Submission
	author      repair.Author
	jobs        map[course.Suite][]*testJob
}

// A testJob is a submission on its way to the program of one suite.
type testJob struct {
	tested  *tested
	err     error
	program *Program // nil until it is linked
}

func (j *testJob) failed() bool { return j.err != nil || j.tested.pkg.source.Failed }

// Tests returns a batch for the submissions. It does no work yet.
func (c *Compiler) Tests(submissions []course.Submission, s Strategy) *TestBatch {
	return &TestBatch{
		batch: batch{compiler: c, strategy: s}, submissions: submissions, jobs: map[course.Suite][]*testJob{},
	}
}

// ReferenceTests returns a batch whose one submission is the exercise's reference, to which
// the rules on imports do not apply.
func (c *Compiler) ReferenceTests() *TestBatch {
	return c.TestsBy(repair.Teacher, []course.Submission{c.exercise.ReferenceSubmission()}, Apart)
}

// Close removes the files of all programs.
func (b *TestBatch) Close() { b.batch.close() }

// Source returns what came of compiling submission i with a suite. It has no File.
func (b *TestBatch) Source(ctx context.Context, i int, id course.Suite) *Program {
	j := b.compile(ctx, i, id)
	if j.err != nil {
		return &Program{Err: j.err}
	}
	p := j.tested.pkg.program()
	p.Refused, p.Reason, p.tests = j.failed(), j.tested.pkg.source.Reason, j.tested.tests
	p.Race = b.batch.compiler.guest.target == toolchain.Race
	return p
}

// Program returns the program that runs a suite on submission i. It is valid until Close.
func (b *TestBatch) Program(ctx context.Context, i int, id course.Suite) *Program {
	j := b.compile(ctx, i, id)
	if j.failed() {
		return b.Source(ctx, i, id)
	}
	if j.program != nil {
		return j.program
	}

	// Those before i are graded already.
	together := []int{i}
	for k := i + 1; k < len(b.submissions) && j.tested.pkg.shareable && b.batch.shares(); k++ {
		other := b.compile(ctx, k, id)
		if !other.failed() && other.program == nil && other.tested.pkg.shareable &&
			other.tested.pkg.tree.language == j.tested.pkg.tree.language {
			together = append(together, k)
		}
	}
	b.link(ctx, together, id)
	return j.program
}

// compile returns the job of submission i for a suite, and compiles it if it is new.
func (b *TestBatch) compile(ctx context.Context, i int, id course.Suite) *testJob {
	if b.jobs[id] == nil {
		b.jobs[id] = make([]*testJob, len(b.submissions))
	}
	if b.jobs[id][i] == nil {
		j := &testJob{}
		j.err = b.batch.inTempDir(func(dir string) (err error) {
			j.tested, err = b.batch.compiler.compileTested(ctx, b.submissions[i], b.author, id, dir)
			return err
		})
		b.jobs[id][i] = j
	}
	return b.jobs[id][i]
}

// link gives the submissions with these indexes one program. If that fails for several, it
// tries each half.
func (b *TestBatch) link(ctx context.Context, indexes []int, id course.Suite) {
	var packages []*tested
	for _, i := range indexes {
		packages = append(packages, b.jobs[id][i].tested)
	}
	var file string
	err := b.batch.inTempDir(func(dir string) error {
		file = filepath.Join(dir, "program.exe")
		return b.batch.compiler.linkTests(ctx, packages, file)
	})

	shared := len(indexes) > 1
	if err != nil && shared && ctx.Err() == nil {
		b.batch.fellBack(ctx, fmt.Sprintf("linking the tests of %d submissions together", len(indexes)), err)
		b.link(ctx, indexes[:len(indexes)/2], id)
		b.link(ctx, indexes[len(indexes)/2:], id)
		return
	}

	for place, i := range indexes {
		p := b.Source(ctx, i, id)
		switch rejection, _ := rejected(err); {
		case err == nil:
			p.File, p.Index, p.Shared, p.Route = file, place, shared, RouteApart
			if shared {
				p.Route = RouteSharedLink
			}
		case rejection != nil:
			p.Refused, p.Reason = true, rejectionReason(rejection)
		default:
			p = &Program{Err: err}
		}
		b.jobs[id][i].program = p
	}
}

// Release removes the programs that only submission i has. A program is large, so call
// it once that submission is graded.
func (b *TestBatch) Release(i int) {
	for _, jobs := range b.jobs {
		if j := jobs[i]; j != nil && j.program != nil && j.program.File != "" && !j.program.Shared {
			_ = os.Remove(j.program.File)
		}
	}
}

// Test returns the shape that runs the named function in a program of Go tests, and what
// is known of that function.
func (p *Program) Test(function string) (shape int, f suite.Function) {
	tests := p.tests.Suite.Tests
	shape = slices.IndexFunc(tests, func(f suite.Function) bool { return f.Test.Name == function })
	return shape, tests[shape]
}

// DroppedTest returns why a Go test does not compile with the submission, given the name of
// what it reported as broken. It reports false if that is a function of the student's.
func (p *Program) DroppedTest(broken string) (suite.Reason, bool) {
	reason, ok := p.tests.Reason(broken)
	reason.Text = p.repaired.Unqualified(reason.Text)
	return reason, ok
}
