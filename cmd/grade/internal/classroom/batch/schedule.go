package batch

import (
	"context"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/result"
)

// The submissions of a group share a link, which costs as much as grading
// several of them. But one worker grades a whole group, however slow it turns out.
const (
	smallGroup   = 32
	largestGroup = 200
)

// groupSizes divides n submissions among workers. Each round deals out most of
// what is left, so the groups shrink and the last ones even out the finish.
func groupSizes(n, workers int) (sizes []int) {
	for n > 0 {
		round := min(n*3/4, workers*largestGroup)
		if n-round < workers*smallGroup {
			round = n
		}
		n -= round
		for left := min(workers, round); left > 0; left-- {
			size := (round + left - 1) / left
			sizes, round = append(sizes, size), round-size
		}
	}
	return sizes
}

// pending returns the tasks that are not done, by exercise.
func (g *grading) pending() (tasks []*task) {
	for _, a := range slices.Concat(g.entries...) {
		if t := a.task; !t.done && !t.listed {
			t.listed, tasks = true, append(tasks, t)
		}
	}
	slices.SortStableFunc(tasks, func(a, b *task) int { return a.exercise - b.exercise })
	return tasks
}

func (g *grading) gradePending(ctx context.Context) error {
	tasks := g.pending()
	progress := g.engine.phase("grading", len(tasks))
	defer progress.Finish()
	var groups [][]*task
	for _, size := range groupSizes(len(tasks), max(g.engine.Jobs, 1)) {
		groups, tasks = append(groups, tasks[:size]), tasks[size:]
	}
	return untilOneFails(ctx, g.engine.Jobs, len(groups), func(ctx context.Context, i int) error {
		for group := groups[i]; len(group) > 0 && ctx.Err() == nil; {
			n := slices.IndexFunc(group, func(t *task) bool { return t.exercise != group[0].exercise })
			if n < 0 {
				n = len(group)
			}
			if err := g.gradeTogether(ctx, group[:n], progress); err != nil {
				return err
			}
			group = group[n:]
		}
		return nil
	})
}

// gradeTogether grades tasks of one exercise.
func (g *grading) gradeTogether(ctx context.Context, tasks []*task, progress Progress) error {
	submissions := make([]course.Submission, len(tasks))
	for i, t := range tasks {
		var err error
		if submissions[i], err = g.run.sources.getSubmission(t.source); err != nil {
			return err
		}
	}

	ex := g.engine.Exercises[tasks[0].exercise]
	ex.GradeAll(ctx, submissions, g.engine.Options, func(i int, r result.Result) {
		r, err := g.run.details.put(r)
		if err != nil {
			// As when the cache cannot take a result: the disk may have room again for a second try.
			r = ex.Ungraded(submissions[i], err)
		}
		tasks[i].result = r
		progress.Add(1)
	})
	return nil
}

// retryAlone grades again, one at a time, what the grader failed on: a classmate who was
// graded at the same moment may have filled the disk. It gives up when that does not help.
func (g *grading) retryAlone(ctx context.Context) error {
	const patience = 5
	failures, tried := 0, map[*task]bool{}
	for _, a := range slices.Concat(g.entries...) {
		t := a.task
		if g.engine.Jobs < 2 || failures == patience || ctx.Err() != nil {
			break
		}
		if !t.listed || tried[t] || t.result.Status != result.StatusError {
			continue
		}

		tried[t] = true
		if err := g.gradeTogether(ctx, []*task{t}, silent{}); err != nil {
			return err
		}
		if failures++; t.result.Status != result.StatusError {
			failures = 0
		}
	}
	return ctx.Err()
}
