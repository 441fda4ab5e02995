package batch

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/grade/cmd/grade/internal/classroom/policy"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/result"
)

// Engine is what grades a class.
type Engine struct {
	// Exercises are the Input's, prepared by one grader.
	Exercises []*grader.Exercise
	Options   grader.Options // for every submission
	Version   string         // the grader's
	Jobs      int
	Scratch   string // a folder that lasts as long as the Run
	// Progress is called at the start of each phase. It may be nil.
	Progress func(label string, total int) Progress
	// Warn is told that a reference fails, before any student is graded. If it is
	// nil, the [Summary] tells.
	Warn func(warning string)
}

// Progress is told how far a phase is, from any goroutine.
type Progress interface {
	Add(n int)
	Finish()
}

type silent struct{}

func (silent) Add(int) {}
func (silent) Finish() {}

func (e Engine) phase(label string, total int) Progress {
	if e.Progress == nil {
		return silent{}
	}
	return e.Progress(label, total)
}

// A task is source to grade. Students who handed in the same share one.
type task struct {
	exercise int
	source   storedSubmission
	result   result.Result
	listed   bool // among the pending
	done     bool
}

// A grading is a class on its way to being a run.
type grading struct {
	*Class
	engine  Engine
	run     *Run
	ours    []*person // as run.Students
	entries []entry   // as run.Results
	// controls has the reference's result for each exercise; it is zero where none was graded.
	controls []result.Result

	mutex sync.Mutex
	tasks map[cache.Key]*task
}

// Grade grades the students of the class's shard. All work is read first: it is
// then known how much the cache lacks, and so how to divide it and how long it
// will take.
func (c *Class) Grade(ctx context.Context, engine Engine) (*Run, error) {
	if err := c.out.tryWriting(); err != nil {
		return nil, err
	}
	run, err := newRun(engine.Scratch)
	if err != nil {
		return nil, err
	}
	run.book = c.book
	g := &grading{Class: c, engine: engine, run: run, tasks: map[cache.Key]*task{}}
	if err = g.describe(); err == nil {
		err = g.read(ctx)
	}
	if err == nil {
		err = g.gradeControls(ctx)
	}
	if err == nil {
		err = g.gradePending(ctx)
	}
	if err == nil {
		err = g.retryAlone(ctx)
	}
	if err != nil {
		_ = run.Close()
		return nil, err
	}
	if g.conclude(); g.Shard != (Shard{}) {
		return g.run, nil
	}
	return g.run.Marked(c.out.edits), nil
}

func bookExtension(path string) string { return cmp.Or(filepath.Ext(path), ".csv") }

// describe fills in all of the run's record but what comes of grading.
func (g *grading) describe() (err error) {
	r, head := g.run, g.engine.Exercises[0].Grader.Report(g.engine.Version, nil)
	r.record = record{
		Version: head.Version, Grader: head.Grader, Toolchain: head.Toolchain, Sandbox: head.Sandbox, Seed: head.Seed,
		Deadline: g.Deadline, Term: g.Term, Warnings: g.warnings, Students: []student{},
	}
	for _, ex := range g.Exercises {
		skeleton, err := r.sources.putFiles(ex.SkeletonSubmission().Source())
		if err != nil {
			return err
		}
		r.Exercises = append(r.Exercises, exercise{
			Name: ex.Name, Title: ex.Title, Digest: ex.Digest, Skeleton: skeleton,
			MaxScore: course.AddPoints(ex.MaxScore(), policy.RubricMax(g.Term.Rules(ex.Name).Rubric)),
		})
	}

	r.form = form{Column: g.out.Column, Lang: g.out.Lang, Semicolons: g.out.Semicolons}
	for _, other := range g.Others {
		r.form.Others = append(r.form.Others, other.Name)
	}
	if g.book != nil {
		r.form.Extension = bookExtension(g.out.Gradebook)
		if r.form.Gradebook, err = r.keepFile(g.out.Gradebook); err != nil {
			return err
		}
	}

	var positions []int
	for i := range g.people {
		if p := &g.people[i]; g.Shard.holds(p.student.Name) {
			r.Students = append(r.Students, student{Student: p.student})
			g.ours, positions = append(g.ours, p), append(positions, i)
		}
	}
	if g.Shard != (Shard{}) {
		r.Shard, err = g.newPart(positions)
	}
	return err
}

func (g *grading) read(ctx context.Context) error {
	students := g.run.Students
	g.entries = make([]entry, len(students)*len(g.Exercises))
	progress := g.engine.phase("reading", len(students))
	defer progress.Finish()
	return untilOneFails(ctx, g.engine.Jobs, len(students), func(ctx context.Context, i int) error {
		defer progress.Add(1)
		entries, warnings := g.gather(ctx, g.ours[i])
		students[i].Warnings = warnings
		for e, attempts := range entries {
			g.entries[i*len(g.Exercises)+e] = attempts
			for a := range attempts {
				if err := g.assign(&attempts[a], e); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// assign gives an attempt its task, which is done if no code has to run for it.
func (g *grading) assign(a *attempt, exercise int) error {
	ex := g.engine.Exercises[exercise]
	switch {
	case a.Err != nil:
		a.task = &task{done: true, result: ex.Ungraded(course.Submission{}, a.Err)}
		return nil
	case !a.Missing.IsZero():
		a.task = &task{done: true, result: ex.Missing(course.Submission{}, a.Missing)}
		return nil
	}
	s := a.Submission
	a.Submission = course.Submission{}
	source, err := g.run.sources.putSubmission(s)
	if err != nil {
		return err
	}
	t := &task{exercise: exercise, source: source}
	if a.task = g.share(t); a.task == t {
		t.result, t.done = ex.Recall(s, g.engine.Options)
		t.result, err = g.run.details.put(t.result)
	}
	return err
}

// share returns the first task that is like t. Names count too, since a result
// is full of them.
func (g *grading) share(t *task) *task {
	key := cache.NewKey(append(t.source.identity(), g.Exercises[t.exercise].Name)...)
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.tasks[key] == nil {
		g.tasks[key] = t
	}
	return g.tasks[key]
}

// conclude gives each student the result of the attempt that counts, with what is theirs alone.
func (g *grading) conclude() {
	slipDays := 0
	if g.Term != nil {
		slipDays = g.Term.SlipDays
	}

	g.run.Results = make([]result.Result, len(g.entries))
	for i := range g.run.Students {
		owner, entries := &g.run.Students[i], g.entries[i*len(g.Exercises):][:len(g.Exercises)]
		weighed := make([]policy.Entry, len(entries))
		for e, attempts := range entries {
			weighed[e] = g.weigh(owner.Name, e, attempts)
		}

		for e, choice := range policy.Spend(weighed, slipDays) {
			a := &entries[e][choice.Attempt]
			r := a.task.result
			r.Student, r.Team, r.Submitted, r.Late = owner.Name, a.team, a.Submitted, a.Late
			r.Notes = slices.Concat(a.Notes, r.Notes)
			r.Attention = slices.Concat(a.Attention, r.Attention, sharedFailures(&r, &g.controls[e]))
			if g.Term != nil {
				g.explainChoice(&r, entries[e], weighed[e], choice)
				policy.Begin(&r, weighed[e].Rules, weighed[e].Deadline, choice)
			}
			g.adjust(&r, owner)
			g.run.resultsOf(i)[e] = r
		}
	}
}

// adjust gives r its adjustment, if it has one, and works out its score.
func (g *grading) adjust(r *result.Result, owner *student) {
	if a, ok := g.adjustmentOf(r.Student, r.Team, r.Exercise); ok {
		r.Adjustment = &result.Adjustment{
			Graded: r.Score, Points: a.Points, Extension: a.Extension, Reason: a.Reason,
			Criteria: a.Criteria, Changes: a.Changes,
		}
		if g.Adjust == "" {
			g.run.carried++
		}
	}
	if policy.Settle(r, nil, nil); r.HasManualMark() && *r.Adjustment.Points > r.MaxScore {
		owner.Warnings = append(owner.Warnings, r.Exercise+": the manual mark is above the maximum, which has changed")
	}
}

// untilOneFails starts work for 0 up to n, in that order and jobs at a time.
func untilOneFails(ctx context.Context, jobs, n int, work func(context.Context, int) error) error {
	group, inner := errgroup.WithContext(ctx)
	group.SetLimit(max(jobs, 1))
	for i := 0; i < n && inner.Err() == nil; i++ {
		group.Go(func() error { return work(inner, i) })
	}
	return cmp.Or(group.Wait(), ctx.Err())
}
