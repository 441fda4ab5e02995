package grader

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/judge"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/engine/prepared"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// addDiagnostics adds to r what it does not say yet. The program of a Go test can have other
// packages than the rest.
func addDiagnostics(r *result.Result, diagnostics []result.Diagnostic) {
	for _, d := range diagnostics {
		known := func(other result.Diagnostic) bool { return other.Pos == d.Pos && other.Message == d.Message }
		if !slices.ContainsFunc(r.Diagnostics, known) {
			r.Diagnostics = append(r.Diagnostics, d)
		}
	}
}

// recordTest is record for a Go test.
func (x explainer) recordTest(c *prepared.Case, f *finding, r *result.Result) {
	x.program = f.program
	if f.guessed && f.parts != nil && f.parts.Passed > 0 {
		r.Attention = append(r.Attention, i18n.T(
			"no reference says which subtests %s has, so its partial points count only those that ran",
			"geen modeloplossing zegt welke subtests %s heeft, "+
				"dus de deelpunten tellen alleen die welke zijn uitgevoerd",
			c.Spec.Name))
	}

	if f.failed() && len(f.seen.Steps) > 0 {
		x.explainTest(c, f, &f.verdict.Failure)
	}
	x.record(c, f, &r.Cases[c.Index])
}

// explainTest adds to a failure the command that repeats it, and the student's own lines.
func (x explainer) explainTest(c *prepared.Case, f *finding, failure *result.Failure) {
	seen := &f.seen.Steps[0]
	if len(c.Plan.Calls) == 1 && seen.End != observed.Broken {
		failure.Function = cmp.Or(failure.Function, c.Plan.Calls[0])
	}
	failure.Stderr, failure.Trace = judge.Clip(f.seen.Stderr), x.trace(seen, failure.Function)
	if help := x.formattingHelp(seen.Frames); !help.IsZero() {
		failure.Help = help
	}
	if seen.End == observed.Exited && !judge.Interrupted(seen) {
		failure.Trace = nil // it was TestMain
	}
	if !seen.AtStart {
		failure.Call = testCommand(cmp.Or(failure.Subtest, testName(c.Spec.Test.Name)), c.Spec.Test.Package)
	}
}

// testCommand returns the go test command that runs the named test of the package in folder.
func testCommand(name, folder string) string {
	command := "go test -run " + name
	if strings.ContainsFunc(name, func(r rune) bool { return !isPlain(r) }) {
		// A dot stands for what a shell would not take as text between these quotes.
		dots := strings.NewReplacer(`"`, ".", `\\`, ".", `\$`, ".", "`", ".", "!", ".", "%", ".")
		command = `go test -run "` + dots.Replace(regexp.QuoteMeta(name)) + `"`
	}
	if folder != "" {
		command += " ./" + folder
	}
	return command
}

func isPlain(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || strings.ContainsRune("_/-", r)
}
