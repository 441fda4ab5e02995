package batch

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/grade/cmd/grade/internal/classroom/lms"
	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/engine/submission"
	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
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
	dir      string
	refusal  i18n.Text
	files    []result.File // in the store
	result   result.Result
	listed   bool // among the pending
	done     bool
}

// An entry is one student's work for one exercise, less its files.
type entry struct {
	lms.Work
	task *task
}

// A grading is a class on its way to being a run.
type grading struct {
	*Class
	engine  Engine
	run     *Run
	entries []entry // as run.Results
	phrases phrasebook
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
	sources, err := newStore(engine.Scratch)
	if err != nil {
		return nil, err
	}
	g := &grading{Class: c, engine: engine, run: &Run{sources: sources, book: c.book, bookExt: bookExtension(c.out.Gradebook)}, tasks: map[cache.Key]*task{}}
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
		_ = sources.close()
		return nil, err
	}
	g.conclude()
	return g.run, nil
}

func bookExtension(path string) string { return cmp.Or(filepath.Ext(path), ".csv") }

// describe fills in all of the run's record but what comes of grading.
func (g *grading) describe() (err error) {
	r, head := g.run, g.engine.Exercises[0].Grader.Report(g.engine.Version, nil)
	r.record = record{
		Version: head.Version, Grader: head.Grader, Toolchain: head.Toolchain, Sandbox: head.Sandbox, Seed: head.Seed,
		Deadline: g.Deadline, Warnings: g.export.Warnings, Students: []student{},
	}
	for _, ex := range g.Exercises {
		skeleton, err := r.sources.putFiles(ex.Skeleton)
		if err != nil {
			return err
		}
		r.Exercises = append(r.Exercises, exercise{
			Name: ex.Name, Title: ex.Title, MaxScore: ex.MaxScore(), Digest: ex.Digest, Skeleton: skeleton,
		})
	}
	var positions []int
	for i, s := range g.export.Students {
		if g.Shard.holds(s.Name) {
			r.Students, positions = append(r.Students, student{Student: s}), append(positions, i)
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
		handin := g.export.Load(ctx, students[i].Name, g.adjustments)
		students[i].Warnings = handin.Warnings
		for e, work := range handin.Work {
			entry := &g.entries[i*len(g.Exercises)+e]
			entry.Work = work
			if err := g.assign(entry, e); err != nil {
				return err
			}
		}
		return nil
	})
}

// assign gives an entry its task, which is done if no code has to run for it.
func (g *grading) assign(entry *entry, exercise int) error {
	ex := g.engine.Exercises[exercise]
	switch {
	case entry.Err != nil:
		entry.task = &task{done: true, result: ex.Ungraded(course.Submission{}, entry.Err)}
		return nil
	case !entry.Missing.IsZero():
		entry.task = &task{done: true, result: ex.Missing(course.Submission{}, entry.Missing)}
		return nil
	}
	s := submission.Files(entry.Dir, entry.Files, ex.Spec.Limits)
	entry.Files, entry.Notes = nil, slices.Concat(entry.Notes, s.Notes)
	entry.Attention = slices.Concat(entry.Attention, s.Attention)
	s.Notes, s.Attention = nil, nil // they are this student's, and a task is shared
	files, err := g.run.sources.putFiles(s.Files)
	if err != nil {
		return err
	}
	t := &task{exercise: exercise, dir: s.Dir, refusal: s.Refusal, files: files}
	if entry.task = g.share(t); entry.task == t {
		t.result, t.done = ex.Recall(s, g.engine.Options)
		g.phrases.compact(&t.result)
	}
	return nil
}

// share returns the first task that is like t. Names count too, since a result
// is full of them.
func (g *grading) share(t *task) *task {
	parts := []string{g.Exercises[t.exercise].Name, t.dir, t.refusal.EN}
	for _, file := range t.files {
		parts = append(parts, file.Path, file.SHA256)
	}
	key := cache.NewKey(parts...)
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.tasks[key] == nil {
		g.tasks[key] = t
	}
	return g.tasks[key]
}

// conclude gives each student the result of their task, with what is theirs alone.
func (g *grading) conclude() {
	g.run.Results = make([]result.Result, len(g.entries))
	for i, entry := range g.entries {
		r, owner := entry.task.result, &g.run.Students[i/len(g.Exercises)]
		r.Student, r.Submitted, r.Late = owner.Name, entry.Submitted, entry.Late
		r.Notes = slices.Concat(entry.Notes, r.Notes)
		r.Attention = slices.Concat(entry.Attention, r.Attention, sharedFailures(&r, &g.controls[i%len(g.Exercises)]))
		if a, ok := g.adjustments[roster.Slot{Student: r.Student, Exercise: r.Exercise}]; ok {
			r.Adjustment = &result.Adjustment{Graded: r.Score, Points: a.Points, Extension: a.Extension, Reason: a.Reason}
			if a.Points != nil {
				r.Score = *a.Points
			}
			if r.Score > r.MaxScore {
				owner.Warnings = append(owner.Warnings, r.Exercise+": the manual mark is above the maximum, which has changed")
			}
			if g.Adjust == "" {
				g.run.carried++
			}
		}
		g.run.Results[i] = r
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
