package grader

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/judge"
	"example.com/grade/cmd/grade/internal/engine/rules"
	"example.com/grade/cmd/grade/internal/host/toolchain"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// judgeFormat returns nil if gofmt would leave the student's files as they are.
func (g *grading) judgeFormat(ctx context.Context) (*judge.Verdict, error) {
	s, skeleton := g.program.Submission(), g.exercise.Spec.SkeletonSubmission()
	if !g.started() {
		// Formatting can be the whole task: then the skeleton is complete, but untidy.
		untidy, err := g.firstUnformatted(ctx, skeleton)
		if err != nil || untidy == nil ||
			rules.HasStubs(skeleton.Source()) || rules.Started(skeleton.Source(), s.Source()) {
			return notStarted(), err
		}
	}
	return g.firstUnformatted(ctx, s)
}

// started reports whether the submission is more than the skeleton.
func (g *grading) started() bool {
	spec, s := g.exercise.Spec, g.program.Submission()
	return rules.Started(s.Source(), spec.SkeletonSubmission().Source()) ||
		spec.AsksForTests() && (s.IsReference || len(rules.OwnTests(s.Tests, spec.Tests.Starter)) > 0)
}

// notStarted returns the verdict of a rule on a submission that is still the skeleton.
func notStarted() *judge.Verdict {
	return &judge.Verdict{Status: result.NotImplemented, Failure: result.Failure{Message: i18n.T(
		"This counts once you have written some code of your own.",
		"Dit telt mee zodra je zelf code geschreven hebt.")}}
}

// firstUnformatted returns the verdict on the first file of s that gofmt would change.
// It passes over the files that are the teacher's.
func (g *grading) firstUnformatted(ctx context.Context, s course.Submission) (*judge.Verdict, error) {
	spec := g.exercise.Spec
	givenTests := slices.Concat(spec.Tests.Visible, spec.Tests.Starter)
	for _, file := range slices.Concat(s.Source(), s.Tests) {
		written := withPlainLineEnds(file.Data)
		isThis := func(given course.File) bool { return withPlainLineEnds(given.Data) == written }
		if spec.Protected.Has(file.Name) || slices.ContainsFunc(givenTests, isThis) {
			continue
		}

		formatted, err := g.exercise.Grader.tools.Format(ctx, []byte(written))
		if _, rejected := errors.AsType[*toolchain.Rejection](err); rejected {
			return &judge.Verdict{Status: result.RuleBroken, Failure: result.Failure{Message: i18n.T(
				"gofmt cannot read %s; look for a syntax error in it.",
				"gofmt kan %s niet lezen; zoek er een syntaxfout in.", file.Name)}}, nil
		}
		if err != nil {
			return nil, err
		}
		if string(formatted) != written {
			return unformatted(s.Dir, file, strings.Split(written, "\n"), strings.Split(string(formatted), "\n")), nil
		}
	}
	return nil, nil
}

// withPlainLineEnds returns source with an LF after each line, the last one too.
func withPlainLineEnds(source []byte) string {
	return strings.TrimSuffix(strings.ReplaceAll(string(source), "\r\n", "\n"), "\n") + "\n"
}

// unformatted returns the verdict on a file whose lines are not as gofmt has them.
func unformatted(dir string, file course.File, written, formatted []string) *judge.Verdict {
	i := 0
	for i < min(len(written), len(formatted))-1 && written[i] == formatted[i] {
		i++
	}
	at := locate(dir, file, diag.Pos{Line: i + 1})
	return &judge.Verdict{Status: result.RuleBroken, Failure: result.Failure{
		Message: i18n.T("%s is not laid out as gofmt does it, from line %d on.",
			"%s is niet opgemaakt zoals gofmt het doet, vanaf regel %d.", file.Name, i+1),
		Trace: []result.Location{at},
		Help: i18n.T("Run gofmt -w %s, or let your editor format the file when you save it.",
			"Voer gofmt -w %s uit, of laat je editor het bestand opmaken bij het opslaan.", at.File),
	}}
}

// locate returns the place pos in a file of the submission in dir, with that line's text.
func locate(dir string, file course.File, pos diag.Pos) result.Location {
	pos.File = filepath.ToSlash(filepath.Join(dir, file.Name))
	at := result.Location{Pos: pos}
	if lines := strings.Split(withPlainLineEnds(file.Data), "\n"); pos.Line >= 1 && pos.Line <= len(lines) {
		const longest = 300
		line := lines[pos.Line-1]
		at.Source = strings.ToValidUTF8(line[:min(len(line), longest)], "")
	}
	return at
}
