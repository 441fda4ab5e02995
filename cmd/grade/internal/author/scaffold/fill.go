package scaffold

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/casefile"
	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// Filled is a case file with expectations added.
type Filled struct {
	Source []byte
	Steps  int // how many got one
	// Left says why others did not, at their places in Source.
	Left []diag.Error
}

// A filling is the work on one case file. Its slices are by case.
type filling struct {
	exercise *grader.Exercise
	fsys     fs.FS
	fills    []map[diag.Pos]course.Expect
	left     [][]leftStep
}

// A leftStep stays without an expectation. Without an index, so does its whole case.
type leftStep struct {
	index int
	why   string
}

const wholeCase = -1

// Fill gives the steps of fixed cases that expect nothing what the reference
// does there. It keeps only what the reference is then seen to pass, every time.
func Fill(ctx context.Context, g *grader.Grader, fsys fs.FS, ex *course.Exercise) (*Filled, error) {
	if len(ex.Reference) == 0 {
		return nil, fmt.Errorf("%s cannot be filled in: there is no reference/%s to take the answers from", ex.Path, ex.Name)
	}
	e, err := g.Prepare(ctx, ex)
	if err != nil {
		return nil, err
	}
	defer e.Close()
	f := &filling{exercise: e, fsys: fsys, left: make([][]leftStep, len(ex.Cases))}
	for i := range ex.Cases {
		if err := f.observe(ctx, i); err != nil {
			return nil, err
		}
	}
	for {
		after, steps, err := f.apply()
		if err != nil {
			return nil, err
		}
		refuted, err := f.prove(ctx, after)
		if err != nil || len(refuted) == 0 {
			return &Filled{Source: after.Source, Steps: steps, Left: f.leftIn(after)}, err
		}
		for i, why := range refuted {
			f.fills[i], f.left[i] = nil, append(f.left[i], leftStep{wholeCase, why})
		}
	}
}

func (f *filling) observe(ctx context.Context, i int) error {
	outcomes, err := f.exercise.Oracle.Outcomes(ctx, i)
	fills, steps := map[diag.Pos]course.Expect{}, f.exercise.Spec.Cases[i].Steps
	for _, o := range outcomes {
		why := ""
		if o.Failure != "" {
			why = "the reference fails here (" + o.Failure + ")"
		} else if o.Value.Kind != value.None {
			want, err := casefile.Want(o.Value, o.Form)
			// A step that only prepares the next needs no expectation.
			if errors.Is(err, casefile.ErrShowsNothing) && o.Step != &steps[len(steps)-1] {
				continue
			}
			if o.Expect.Want = &want; err != nil {
				why = err.Error()
			}
		}
		if why == "" {
			fills[o.Step.Pos] = o.Expect
		} else {
			f.left[i] = append(f.left[i], leftStep{slices.IndexFunc(steps, func(s course.Step) bool { return s.Pos == o.Step.Pos }), why})
		}
	}
	f.fills = append(f.fills, fills)
	return err
}

// apply returns the case file with the fills that remain.
func (f *filling) apply() (after *course.Exercise, steps int, err error) {
	all := map[diag.Pos]course.Expect{}
	for _, fills := range f.fills {
		maps.Copy(all, fills)
	}
	if len(all) == 0 {
		return f.exercise.Spec, 0, nil
	}
	source, err := casefile.Fill(f.exercise.Spec, all)
	if err == nil {
		after, err = casefile.Parse(f.exercise.Spec.Name, source, f.fsys)
	}
	return after, len(all), err
}

// prove grades the reference on the cases that were filled in, and returns why
// some do not hold, by their index.
func (f *filling) prove(ctx context.Context, after *course.Exercise) (map[int]string, error) {
	var indexes []int
	var cases []course.Case
	for i, c := range after.Cases {
		if c.Rule = nil; len(f.fills[i]) > 0 {
			indexes, cases = append(indexes, i), append(cases, c)
		}
	}
	if cases == nil {
		return nil, nil
	}
	refuted := map[int]string{}
	e, err := f.exercise.Grader.Prepare(ctx, f.exercise.Spec.Variant("filled "+string(after.Source), cases))
	if err == nil {
		defer e.Close()
		r := e.Grade(ctx, e.Spec.ReferenceSubmission(), grader.Options{})
		if !r.Reason.IsZero() {
			return nil, fmt.Errorf("reference/%s could not be graded: %s", f.exercise.Spec.Name, r.Reason.EN)
		}
		for k, c := range r.Cases {
			if c.Status != result.Passed {
				refuted[indexes[k]] = "the reference would then fail this case, so its answers vary or another step is wrong" + failingCall(c)
			}
		}
		if len(refuted) == 0 {
			err = e.Oracle.ConfirmFixed(ctx)
		}
	}
	if mistake, ok := errors.AsType[*diag.Error](err); ok {
		k := slices.IndexFunc(cases, func(c course.Case) bool { return c.Pos.Line > mistake.Pos.Line })
		if k < 0 {
			k = len(cases)
		}
		return map[int]string{indexes[max(k-1, 0)]: mistake.Cause}, nil
	}
	return refuted, err
}

func failingCall(c result.Case) string {
	if c.Failure == nil || c.Failure.Call == "" {
		return ""
	}
	return ": " + c.Failure.Call
}

func (f *filling) leftIn(after *course.Exercise) (left []diag.Error) {
	for i, steps := range f.left {
		for _, step := range steps {
			pos := after.Cases[i].Pos
			if step.index != wholeCase {
				pos = after.Cases[i].Steps[step.index].Pos
			}
			pos.File = f.exercise.Spec.Path
			left = append(left, diag.Error{Pos: pos, Cause: "not filled in: " + step.why})
		}
	}
	return left
}
