package grader

import (
	"context"
	"slices"
	"strings"
	"sync"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/repair"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// This file tells the student and the teacher where a submission departs from what was given.

// remarkOnAlterations adds a note and an attention to r for each protected file of
// which the student has changed a declaration.
func remarkOnAlterations(r *result.Result, altered []repair.Alteration) {
	var files []string
	names := map[string][]string{}
	for _, a := range altered {
		if names[a.File] == nil {
			files = append(files, a.File)
		}
		names[a.File] = append(names[a.File], a.Name)
	}

	for _, file := range files {
		list := strings.Join(names[file], ", ")
		r.Notes = append(r.Notes, i18n.T(
			"You changed %.300s, but %s is given code: it was graded as your teacher wrote it, "+
				"with what you added.",
			"Je hebt %.300s gewijzigd, maar %s is gegeven code: die is nagekeken zoals je docent die schreef, "+
				"met wat jij hebt toegevoegd.", list, file))
		r.Attention = append(r.Attention, i18n.T(
			"the student changed %.300s of the protected file %s; the teacher's version was graded",
			"de student wijzigde %.300s uit het beschermde bestand %s; de versie van de docent is nagekeken",
			list, file))
	}
}

// A lenientTwin is an exercise as it would be with `signatures: compatible`. It is
// prepared when it is first needed.
type lenientTwin struct {
	once     sync.Once
	exercise *Exercise
	err      error
}

func (t *lenientTwin) of(ctx context.Context, e *Exercise) (*Exercise, error) {
	t.once.Do(func() {
		spec := e.Spec.Variant("compatible signatures", e.Spec.Cases)
		spec.Signatures = course.CompatibleSignatures
		t.exercise, t.err = e.Grader.Prepare(ctx, spec)
	})
	return t.exercise, t.err
}

func (t *lenientTwin) close() {
	if t.exercise != nil {
		t.exercise.Close()
	}
}

// weighSignatures adds an attention to r, the result of s, if it would have more points
// with `signatures: compatible`. The mark stays as it is.
func (e *Exercise) weighSignatures(ctx context.Context, s course.Submission, o Options, r *result.Result) error {
	var functions []string
	for _, d := range r.Diagnostics {
		if d.Found != "" {
			functions = append(functions, d.Function)
		}
	}
	if !o.WeighSignatures || e.Spec.Signatures == course.CompatibleSignatures ||
		functions == nil || r.Status != result.StatusFailed {
		return nil
	}

	twin, err := e.twin.of(ctx, e)
	if err != nil {
		return err
	}
	if lenient := twin.Grade(ctx, s, Options{NoShrink: true, Limits: o.Limits}); lenient.Score > r.Score {
		r.Attention = append(slices.Clip(r.Attention), i18n.T(
			"points were lost only through the signature of %.300s: "+
				"with `signatures: compatible` the score is %v of %v",
			"er zijn punten verloren, alleen door de signatuur van %.300s: "+
				"met `signatures: compatible` is de score %v op %v",
			strings.Join(functions, ", "), lenient.Score, lenient.MaxScore))
	}
	return ctx.Err()
}
