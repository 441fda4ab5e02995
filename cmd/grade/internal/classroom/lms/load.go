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
	pointed   bool   // the user has pointed at the work; see [Path]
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
		left:      fullAllowance(),
		snapshots: map[view]*snapshot{},
	}
}

// read walks through the parts of an attempt.
func (l *loader) read(ctx context.Context, v view) *snapshot {
	w := newWalker(l.catalog, &l.left, v.asOf)
	w.pointed = l.pointed
	for _, part := range l.attempts[v.attempt].parts {
		err := w.walk(ctx, part.node, place{path: part.path})
		if ctx.Err() != nil {
			w.failures = []failure{{err: ctx.Err()}}
			break
		}
		if err != nil {
			w.problem("", i18n.T(
				"not all that was handed in was read: %v", "niet alles wat is ingeleverd is gelezen: %v", err))
			break
		}
	}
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
	// completed is the time of the last upload that was joined to it afterwards, or zero.
	completed time.Time
}

// search returns the first choice in views that does not merely supplement a further one.
func (l *loader) search(ctx context.Context, ex *submission.Exercise, views []view, anything bool) (*found, error) {
	var best *found
	for _, v := range views {
		snap := l.snapshot(ctx, v)
		for _, f := range snap.failures {
			if named := l.catalog.CalledInPath(f.path); named == nil || named == ex {
				return nil, f.err
			}
		}
		c := snap.upload.Choose(ex, anything)
		if c != nil && (best == nil || v.attempt != best.view.attempt && best.choice.Supplements(c)) {
			best = &found{choice: c, from: snap, view: v}
		}
		if best != nil && best.choice.IsAnswer() {
			break
		}
	}
	return best, nil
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
		w := Work{Missing: l.whyMissing(ex)}
		for _, v := range views {
			w.attend(l.unread(ctx, l.snapshot(ctx, v), ex, nil)...)
		}
		return w
	}
	if err := l.suspectGroup(f.choice); err != nil {
		return Work{Err: err}
	}
	if why := f.choice.WhyUnclear(); !why.IsZero() {
		return Work{Missing: why, Attention: []i18n.Text{why}}
	}

	isLate := slices.Contains(late, f.view)
	inPlay := timely
	if isLate {
		inPlay = slices.Concat(late, timely)
	}
	l.noteUncommitted(ctx, f)
	l.join(ctx, f, inPlay)
	if !isLate && !l.weighing {
		l.noteLaterWork(ctx, f, late)
	}
	l.noteHistory(f, timely, isLate)

	// What could not be read matters in the graded attempt, and in those that came after it.
	w := l.deliver(f, isLate, extended)
	for _, v := range views[:slices.Index(views, f.view)+1] {
		if v == f.view || v.attempt < f.view.attempt {
			w.attend(l.unread(ctx, l.snapshot(ctx, v), ex, f.choice)...)
		}
	}
	return w
}

// remark tells both the student and the teacher of something that is no guess.
func (l *loader) remark(f *found, text i18n.Text) {
	f.choice.Note(text)
	l.warn(f.choice.Exercise.Name + ": " + text.EN)
}

func (l *loader) noteLaterWork(ctx context.Context, f *found, late []view) {
	later, err := l.search(ctx, f.choice.Exercise, late, false)
	if err != nil {
		l.warn(fmt.Sprintf("%s: work from after the deadline: %v", f.choice.Exercise.Name, err))
	} else if later != nil && !later.choice.SameAs(f.choice) {
		l.remark(f, i18n.T("the version of %s came after the deadline and was not graded",
			"de versie van %s kwam na de deadline en is niet nagekeken", stamp(l.timeOf(later))))
	}
}

func (l *loader) noteUncommitted(ctx context.Context, f *found) {
	if !f.from.repositories || f.from.newerCommits {
		return
	}
	if onDisk := l.snapshot(ctx, view{attempt: f.view.attempt}).upload.Choose(f.choice.Exercise, false); onDisk != nil && !onDisk.SameAs(f.choice) {
		f.choice.Doubt(i18n.T("changes that were never committed were not graded",
			"wijzigingen die nooit gecommit zijn, zijn niet nagekeken"))
	}
}

func (l *loader) noteHistory(f *found, timely []view, isLate bool) {
	position := slices.Index(timely, f.view)
	switch {
	case position < 0 && !isLate:
		f.choice.Doubt(i18n.T("this work was never committed, so the deadline could not be checked",
			"dit werk is nooit gecommit, dus de deadline kon niet gecontroleerd worden"))
	case f.from.deadHistory:
		l.warn("the deadline was not applied: a repository's history is read only from a .git folder on disk, not in an archive or behind a link")
	case l.timed && !l.deadline.IsZero() && l.timeOf(f).IsZero():
		l.warn("the deadline was not applied: nothing tells when this work was handed in")
	case position > 0 && f.completed.IsZero() && !platformByID(l.Platform).attemptPerExercise:
		l.remark(f, i18n.T("the attempt of %s was graded, as later ones hold nothing for this exercise",
			"de poging van %s is nagekeken, want latere bevatten niets voor deze oefening", stamp(l.timeOf(f))))
	}
}

func (l *loader) timeOf(f *found) time.Time {
	if !f.completed.IsZero() {
		return f.completed
	}
	if committed := f.from.committed[f.choice.Main()]; !committed.IsZero() {
		return committed
	}
	return l.attempts[f.view.attempt].time
}

func stamp(t time.Time) string { return t.Format("2006-01-02 15:04") }

func (l *loader) deliver(f *found, isLate, extended bool) Work {
	w := Work{Submission: f.choice.Submission(), untouched: f.choice.IsUntouched()}
	w.Notes, w.Submission.Notes = w.Submission.Notes, nil
	w.Attention, w.Submission.Attention = w.Submission.Attention, nil
	for _, p := range f.from.problems {
		w.Notes = append(w.Notes, p.text)
	}

	w.Submitted, w.Late = l.timeOf(f), isLate
	if l.attempts[f.view.attempt].late {
		if w.Late = !extended; extended {
			l.warn(f.choice.Exercise.Name + ": Canvas calls this work late but gives no time, so the extension is taken to cover it")
		}
	}
	if isLate && !l.weighing {
		l.warn(fmt.Sprintf("%s: nothing came before the deadline; the work of %s was graded and marked late", f.choice.Exercise.Name, stamp(w.Submitted)))
	}
	return w
}
