package lms

import (
	"context"
	"slices"

	"example.com/grade/cmd/grade/internal/engine/submission/filename"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// join completes f from the student's other uploads among views, the latest first: with a
// helper file that was sent afterwards, or one that was not sent again.
func (l *loader) join(ctx context.Context, f *found, views []view) {
	if platformByID(l.Platform).attemptPerExercise {
		return // each is a whole solution
	}
	own := f.view.attempt
	for _, v := range views {
		later := v.attempt < own
		if v.attempt == own || !later && !f.choice.IsIncomplete() {
			continue
		}
		taken := f.choice.Complete(&l.peek(ctx, v).upload, later)
		if len(taken) == 0 {
			continue
		}

		if when := l.attempts[v.attempt].time; when.After(l.timeOf(f)) {
			f.completed = when
		}
		f.choice.Doubt(i18n.T(
			"the upload of %s was completed with %s from that of %s",
			"de inzending van %s is aangevuld met %s uit die van %s",
			stamp(l.attempts[own].time), filename.ListSome(taken), stamp(l.attempts[v.attempt].time)))
	}
}

// peek is like [loader.snapshot] for an attempt that is not being graded, so that what is
// wrong with it gives no warning.
func (l *loader) peek(ctx context.Context, v view) *snapshot {
	if l.snapshots[v] == nil {
		l.snapshots[v] = l.read(ctx, v)
	}
	return l.snapshots[v]
}

// snapshot returns what a view holds.
func (l *loader) snapshot(ctx context.Context, v view) *snapshot {
	snap := l.peek(ctx, v)
	if !slices.Contains(l.taken, snap) {
		l.taken = append(l.taken, snap)
	}
	return snap
}
