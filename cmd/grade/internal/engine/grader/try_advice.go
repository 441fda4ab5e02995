package grader

import (
	"context"
	"errors"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/advice"
	"example.com/grade/cmd/grade/internal/engine/planner"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// A stepFile is the form in which package advice sees a step: as the end of a function that
// starts with the earlier steps that declare something.
type stepFile struct {
	solution *Solution
	earlier  []string
	head     string // the text before the step
}

const (
	stepFileName = "step.go"
	stepFileTail = "\n}\n"
)

// Explain turns the mistake in the last of the steps into a diagnostic, with help where there is
// any. Its lines are counted within that step. A rewritten step is known to pass [Solution.Check].
func (s *Solution) Explain(ctx context.Context, steps []string, mistake *StepError) (d result.Diagnostic) {
	f, step := stepFile{solution: s, earlier: steps[:len(steps)-1]}, steps[len(steps)-1]
	f.head = "package p\nfunc _() {\n"
	if script, err := s.Check(ctx, f.earlier); err == nil {
		for i, effects := range script.Effects {
			if effects.Declares {
				f.head += f.earlier[i] + "\n"
			}
		}
	}
	above := strings.Count(f.head, "\n")

	errs, _ := f.errorsOf(ctx, step, mistake)
	e, lines := errs[0], strings.Split(step, "\n")
	d.Message = i18n.Text{EN: e.Text, NL: e.Text}
	if line := e.Pos.Line - above; line >= 1 && line <= len(lines) {
		d.Pos, d.Source = diag.Pos{Line: line, Col: e.Pos.Col}, lines[line-1]
	}

	// The message is worth showing, should one of the many rules have a fault.
	defer func() { _ = recover() }()
	adviser := advice.Adviser{
		Imports: true,
		Allowed: func(string) bool { return true },
		Compile: func(files []course.File) ([]advice.Error, bool) { return f.check(ctx, string(files[0].Data)) },
	}
	files := []course.File{{Name: stepFileName, Data: []byte(f.head + step + stepFileTail)}}
	given := adviser.Advise(append(files, s.built.Program.Submission().Files...), errs, e)
	d.Help = given.Help
	if r := given.Rewrite; r != nil && r.Line > above && r.Through <= above+len(lines) {
		d.Rewrite = &result.Rewrite{Line: r.Line - above, Through: r.Through - above, Source: r.Source}
	}
	return d
}

// check is the [advice.Compiler] for a text of the file, in which only the step may have changed.
func (f stepFile) check(ctx context.Context, text string) (errs []advice.Error, ok bool) {
	// Imports are added to the first line, and a step needs none.
	_, text, _ = strings.Cut(text, "\n")
	_, head, _ := strings.Cut(f.head, "\n")
	step, sameHead := strings.CutPrefix(text, head)
	step, sameTail := strings.CutSuffix(step, stepFileTail)
	if !sameHead || !sameTail {
		return nil, false
	}

	_, err := f.solution.Check(ctx, append(slices.Clone(f.earlier), step))
	if mistake, ok := errors.AsType[*StepError](err); ok {
		return f.errorsOf(ctx, step, mistake)
	}
	return nil, err == nil
}

// errorsOf returns the mistake in a step as the compiler would report it in the file. There is
// always at least one error. ok is false if it does not have the compiler's words.
func (f stepFile) errorsOf(ctx context.Context, step string, mistake *StepError) (errs []advice.Error, ok bool) {
	ok = !strings.HasPrefix(mistake.Cause, planner.SyntaxError)
	if !ok {
		// Go's parser words these differently from its compiler.
		file := course.File{Name: stepFileName, Data: []byte(f.head + step + stepFileTail)}
		messages, _ := f.solution.built.SyntaxErrors(ctx, file) // the parser's words will do
		for _, m := range messages {
			at := diag.Pos{File: stepFileName, Line: m.Pos.Line, Col: m.Pos.Col}
			errs = append(errs, advice.Error{Pos: at, Text: m.Text})
		}
		if errs != nil {
			return errs, true
		}
	}

	pos := diag.Pos{File: stepFileName}
	if lines := strings.Split(step, "\n"); mistake.Pos.Line >= 1 && mistake.Pos.Line <= len(lines) {
		runes := []rune(lines[mistake.Pos.Line-1])
		pos.Line = strings.Count(f.head, "\n") + mistake.Pos.Line
		pos.Col = len(string(runes[:min(mistake.Pos.Col-1, len(runes))])) + 1
	}
	return []advice.Error{{Pos: pos, Text: mistake.Cause}}, ok
}
