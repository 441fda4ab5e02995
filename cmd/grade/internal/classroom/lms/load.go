package lms

import (
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/engine/submission"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// attempt is what a student handed in at one time.
type attempt struct {
	time  time.Time // zero if unknown
	late  bool      // by the platform's own word
	parts []part
}

// part is a file or folder of an attempt.
type part struct {
	node *node
	path string // without what the platform added; "" for the student's own folder
}

// view is an attempt, with its repositories as they were at some moment.
type view struct {
	attempt int
	asOf    time.Time
}

// loader loads one student's work.
type loader struct {
	*Export
	student   string // "" if the work is known to be one person's
	attempts  []attempt
	left      allowance
	snapshots map[view]*snapshot
	taken     []*snapshot // in order
	warnings  []string
	weighing  bool // every late attempt is being listed, so none is passed over
}

func newLoader(e *Export, attempts []attempt) *loader {
	return &loader{
		Export:    e,
		attempts:  attempts,
		left:      allowance{unpacked: maxUnpacked, source: submission.MaxSource, entries: maxEntries},
		snapshots: map[view]*snapshot{},
	}
}

func (l *loader) snapshot(ctx context.Context, v view) *snapshot {
	if snap := l.snapshots[v]; snap != nil {
		return snap
	}
	w := walker{snapshot: &snapshot{committed: map[*submission.Source]time.Time{}}, catalog: l.catalog, left: &l.left, asOf: v.asOf}
	for _, part := range l.attempts[v.attempt].parts {
		err := w.walk(ctx, part.node, place{path: part.path})
		if ctx.Err() != nil {
			w.failures = []failure{{err: ctx.Err()}}
			break
		}
		if err != nil {
			w.problems = append(w.problems, i18n.T("not all that was handed in was read: %v", "niet alles wat is ingeleverd is gelezen: %v", err))
			break
		}
	}
	l.snapshots[v] = w.snapshot
	l.taken = append(l.taken, w.snapshot)
	return w.snapshot
}

// views returns where to look, the latest first: in time, and too late.
func (l *loader) views(ctx context.Context, due time.Time) (timely, late []view) {
	for i, a := range l.attempts {
		switch {
		case due.IsZero() || !a.time.IsZero() && !a.time.After(due):
			timely = append(timely, view{attempt: i})
		case !a.time.IsZero():
			late = append(late, view{attempt: i})
		case l.Platform != roster.Plain:
			timely = append(timely, view{attempt: i})
		default:
			timely = append(timely, view{i, due})
			if l.snapshot(ctx, view{i, due}).newerCommits {
				const forever = 1000 // years
				late = append(late, view{i, due.AddDate(forever, 0, 0)})
			}
		}
	}
	return timely, late
}

// found is a choice and the attempt that it is from.
type found struct {
	choice *submission.Choice
	from   *snapshot
	view   view
}

func (l *loader) search(ctx context.Context, ex *submission.Exercise, views []view, anything bool) (*found, error) {
	for _, v := range views {
		snap := l.snapshot(ctx, v)
		for _, f := range snap.failures {
			if named := l.catalog.CalledInPath(f.path); named == nil || named == ex {
				return nil, f.err
			}
		}
		if c := snap.upload.Choose(ex, anything); c != nil {
			return &found{c, snap, v}, nil
		}
	}
	return nil, nil
}

// work takes the last answer that was in time, else the last late one.
func (l *loader) work(ctx context.Context, ex *submission.Exercise, due time.Time, extended bool) Work {
	timely, late := l.views(ctx, due)
	views := slices.Concat(timely, late)
	if len(timely) == 1 && l.snapshot(ctx, timely[0]).repositories {
		views = append(views, view{}) // what was never committed
	}
	f, err := l.search(ctx, ex, views, false)
	if f == nil && err == nil && len(l.catalog.Asked) == 1 {
		f, err = l.search(ctx, ex, views, true)
	}
	if err != nil {
		return Work{Err: err}
	}
	if f == nil {
		return Work{Missing: l.whyMissing(ex)}
	}
	if err := l.suspectGroup(f.choice); err != nil {
		return Work{Err: err}
	}
	if why := f.choice.WhyUnclear(); !why.IsZero() {
		l.warn(why.EN)
		return Work{Missing: why}
	}
	isLate := slices.Contains(late, f.view)
	if !isLate && !l.weighing {
		l.noteLaterWork(ctx, f, late)
	}
	l.noteUncommitted(ctx, f)
	l.noteHistory(f, timely, isLate)
	return l.deliver(f, isLate, extended)
}

func (l *loader) noteLaterWork(ctx context.Context, f *found, late []view) {
	later, err := l.search(ctx, f.choice.Exercise, late, false)
	if err != nil {
		l.warn(fmt.Sprintf("%s: work from after the deadline: %v", f.choice.Exercise.Name, err))
	} else if later != nil && !later.choice.SameAs(f.choice) {
		f.choice.Doubts = append(f.choice.Doubts, i18n.T("the version of %s came after the deadline and was not graded",
			"de versie van %s kwam na de deadline en is niet nagekeken", stamp(l.timeOf(later))))
	}
}

func (l *loader) noteUncommitted(ctx context.Context, f *found) {
	if !f.from.repositories || f.from.newerCommits {
		return
	}
	if onDisk := l.snapshot(ctx, view{attempt: f.view.attempt}).upload.Choose(f.choice.Exercise, false); onDisk != nil && !onDisk.SameAs(f.choice) {
		f.choice.Doubts = append(f.choice.Doubts, i18n.T("changes that were never committed were not graded", "wijzigingen die nooit gecommit zijn, zijn niet nagekeken"))
	}
}

func (l *loader) noteHistory(f *found, timely []view, isLate bool) {
	position := slices.Index(timely, f.view)
	switch {
	case position < 0 && !isLate:
		f.choice.Doubts = append(f.choice.Doubts, i18n.T("this work was never committed, so the deadline could not be checked",
			"dit werk is nooit gecommit, dus de deadline kon niet gecontroleerd worden"))
	case f.from.deadHistory:
		l.warn("the deadline was not applied: a repository's history is read only from a .git folder on disk, not in an archive or behind a link")
	case l.timed && !l.deadline.IsZero() && l.timeOf(f).IsZero():
		l.warn("the deadline was not applied: nothing tells when this work was handed in")
	case position > 0 && !platformByID(l.Platform).attemptPerExercise:
		f.choice.Doubts = append(f.choice.Doubts, i18n.T("the attempt of %s was graded, as later ones hold nothing for this exercise",
			"de poging van %s is nagekeken, want latere bevatten niets voor deze oefening", stamp(l.timeOf(f))))
	}
}

func (l *loader) timeOf(f *found) time.Time {
	if committed := f.from.committed[f.choice.Main()]; !committed.IsZero() {
		return committed
	}
	return l.attempts[f.view.attempt].time
}

func stamp(t time.Time) string { return t.Format("2006-01-02 15:04") }

func (l *loader) deliver(f *found, isLate, extended bool) Work {
	var w Work
	w.Dir, w.Files, w.Notes = f.choice.Files()
	w.Notes = append(w.Notes, f.from.problems...)
	w.Submitted, w.Late = l.timeOf(f), isLate
	if l.attempts[f.view.attempt].late {
		if w.Late = !extended; extended {
			l.warn(f.choice.Exercise.Name + ": Canvas calls this work late but gives no time, so the extension is taken to cover it")
		}
	}
	if isLate && !l.weighing {
		l.warn(fmt.Sprintf("%s: nothing came before the deadline; the work of %s was graded and marked late", f.choice.Exercise.Name, stamp(w.Submitted)))
	}
	for _, doubt := range f.choice.Doubts {
		l.warn(f.choice.Exercise.Name + ": " + doubt.EN)
	}
	return w
}
