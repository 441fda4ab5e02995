package lms

import (
	"context"
	"time"

	"example.com/grade/cmd/grade/internal/engine/submission"
)

// Due is when the work for one exercise had to be handed in.
type Due struct {
	Deadline time.Time // zero if there is none
	// WeighLate asks for every attempt that could count under a penalty for late work: the
	// last one that was in time, and each later one. [Export.Load] then returns the latest, with
	// the others in its Earlier. In a repository, each commit is an attempt.
	WeighLate bool
	// Horizon, if it is not zero, is the last day after the deadline on which work can earn
	// points. Of the attempts after that day, only the latest is returned.
	Horizon int
}

// maxLateAttempts is how many late attempts are all returned. Past that number, only the
// last of each day is.
const maxLateAttempts = 30

// HandedIn reports whether the export holds anything of the student with the given Name. It
// does not for those whom only the roster lists.
func (e *Export) HandedIn(student string) bool { return len(e.attempts[student]) > 0 }

// workDue returns the work for ex under its deadline, or under extension if that is later.
func (l *loader) workDue(ctx context.Context, ex *submission.Exercise, extension time.Time) Work {
	due, ok := l.dues[ex.Name]
	if !ok {
		due.Deadline = l.deadline
	}
	if !due.Deadline.IsZero() && extension.After(due.Deadline) {
		due.Deadline = extension
	}

	l.weighing = due.WeighLate && !due.Deadline.IsZero()
	if l.dues != nil {
		l.renewAllowance() // each deadline reads a repository anew
	}
	first := l.work(ctx, ex, due.Deadline, !extension.IsZero())
	if !l.weighing || !first.Found() {
		return first
	}

	works := l.lateWork(ctx, ex, due)
	if len(works) == 0 || !first.Late {
		works = append(works, first)
	}
	works[0].Earlier = works[1:]
	return works[0]
}

// lateWork returns the attempts that came after the deadline, the latest first. It finds each
// as the last work before the one that follows it. An attempt that cannot be read ends the list.
func (l *loader) lateWork(ctx context.Context, ex *submission.Exercise, due Due) (works []Work) {
	const forever = 1000 // years
	_, late := l.views(ctx, due.Deadline)
	for before := due.Deadline.AddDate(forever, 0, 0); len(late) > 0 && before.After(due.Deadline); {
		l.renewAllowance()
		w := l.work(ctx, ex, before, false)
		if !w.Found() {
			return append(works, w)
		}
		if !w.Submitted.After(due.Deadline) || w.Submitted.After(before) {
			break
		}
		w.Late = true
		works = append(works, w)

		before = w.Submitted.Add(-time.Nanosecond)
		if end := due.Deadline.AddDate(0, 0, due.Horizon); due.Horizon > 0 && before.After(end) {
			before = end
		} else if len(works) >= maxLateAttempts {
			const day = 24 * time.Hour
			before = due.Deadline.Add(before.Sub(due.Deadline).Truncate(day))
		}
	}
	return works
}

// renewAllowance lets the next attempt be read in full, however many came before it.
func (l *loader) renewAllowance() { l.left = fullAllowance() }
