// Package advice explains compile errors to a beginner who knows some Python. It names
// the habit, says why Go differs, and shows the student's own line rewritten.
//
// The knowledge is a table of small rules, in the files rules_*.go. A rule (rule.go) looks
// at the compiler's message (message.go) and at the line (pattern.go). Some also look at
// the code around it (site.go, scope.go).
//
// Wrong advice is worse than none. So a rewritten line is shown only after the compiler
// has accepted it, and a rule that guesses stays silent until its guess is proven that way.
package advice

import (
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

const (
	maxTrials = 40 // runs of the compiler for one Adviser
	maxSteps  = 6  // rewrites of one line, one after the other
	maxHabits = 3  // helps for one error
)

// An Error is one message of Go's compiler. Its Pos names a file as the [Compiler] got it.
type Error struct {
	Pos  diag.Pos
	Text string
}

// A Compiler returns the errors in a package, in the order of their lines. What it
// builds is never run. If it cannot tell, ok is false and it is not called again.
type Compiler func(files []course.File) (errs []Error, ok bool)

// Advice is what there is to say about one error. Both fields can be zero.
type Advice struct {
	Help    i18n.Text
	Rewrite *result.Rewrite
}

// An Adviser advises on the errors of one submission. It is not safe for concurrent use.
type Adviser struct {
	Compile Compiler
	// Allowed reports whether the submission may import a standard package.
	Allowed func(path string) bool
	// Imports means that the code has every standard package without importing it.
	Imports bool

	trials int
}

// Advise explains e, which is one of all the errors that the compiler found in files.
func (a *Adviser) Advise(files []course.File, all []Error, e Error) Advice {
	s := newSite(files, all, e)
	if s == nil {
		return Advice{}
	}

	found := a.solve(s, 0)
	var advice Advice
	for _, help := range found.helps[:min(len(found.helps), maxHabits)] {
		advice.Help = join(advice.Help, help)
	}
	if found.proven {
		advice.Rewrite = changedLines(s.text, found.text, found.imports)
	}
	for _, path := range found.imports {
		if !a.Imports && !strings.Contains(advice.Help.EN, `import "`+path) {
			advice.Help = join(advice.Help, i18n.T("That needs import %q.", "Daarvoor heb je import %q nodig.", path))
		}
	}
	return advice
}

func join(first, second i18n.Text) i18n.Text {
	return i18n.Text{
		EN: strings.TrimSpace(first.EN + " " + second.EN),
		NL: strings.TrimSpace(first.NL + " " + second.NL),
	}
}

// A solution is the outcome of applying a rule, and then others to what that left wrong.
type solution struct {
	helps   []i18n.Text
	imports []string // what the rewritten code needs besides

	proven bool   // the error is gone from text
	text   string // the whole file, rewritten
	typed  bool   // text has no syntax error left, so its types were checked too
	errors int    // how many errors are left anywhere
}

// solve applies the first rule that fits s. steps is how many rewrites came before.
func (a *Adviser) solve(s *site, steps int) solution {
	for _, r := range rules() {
		fit := r.fit(s)
		if fit == nil {
			continue
		}

		found, written := a.bestRewrite(fit, r, steps)
		if r.needs != noProof && !found.proven {
			continue
		}
		if written != "" {
			fit.vars["fix"] = written
		}
		if help, complete := fit.explain(r.help); complete {
			others := slices.DeleteFunc(found.helps, func(other i18n.Text) bool { return other == help })
			found.helps = append([]i18n.Text{help}, others...)
			return found
		}
	}
	return solution{}
}

// bestRewrite tries the rule's rewrites, and returns the one that leaves the fewest errors.
// written is that rewrite. It is empty if the rule has several, and none is proven.
func (a *Adviser) bestRewrite(s *site, r rule, steps int) (best solution, written string) {
	ways := r.ways()
	for _, way := range ways {
		code, complete := s.expand(way, verbatim)
		imports := importsOf(way, s.text)
		if !complete || slices.ContainsFunc(imports, func(path string) bool { return !a.Allowed(path) }) {
			continue
		}

		found := a.try(s, code, imports, steps, len(ways) == 1)
		// Only the types can choose between rewrites, or confirm a guess about them.
		if !found.typed && (len(ways) > 1 || r.needs == compiles) ||
			r.needs != noProof && !s.syntax && found.errors >= countErrors(s.all) {
			found.proven = false
		}

		if len(ways) == 1 {
			return found, code
		}
		if found.proven && (!best.proven || found.errors < best.errors) {
			best, written = found, code
		}
		if best.proven && best.errors == 0 {
			break
		}
	}
	return best, written
}

// try compiles the file with code in the place that s has picked out. A line often has
// several habits, so an error that is left on it is solved in its turn. With sure, that
// goes for errors in its types too, which otherwise mean that code is the wrong choice.
func (a *Adviser) try(s *site, code string, imports []string, steps int, sure bool) solution {
	found := solution{imports: imports}
	if s.start < 0 || a.trials >= maxTrials {
		return found
	}
	a.trials++

	trial := s.rewritten(code, imports)
	errs, ok := a.Compile(trial.files)
	if !ok {
		a.trials = maxTrials
		return found
	}

	left, typed := trial.firstLeft(errs)
	if left == nil {
		found.proven, found.text, found.typed, found.errors = true, trial.text, typed, countErrors(errs)
		return found
	}

	next := newSite(trial.files, errs, *left)
	if next == nil || steps+1 == maxSteps || !trial.isRewritten(left.Pos.Line) || typed && !sure ||
		!typed && !s.syntax {
		return found
	}
	rest := a.solve(next, steps+1)
	if rest.proven {
		rest.imports = append(imports, rest.imports...)
		found = rest
	}
	// The compiler names only the first syntax error, but all the other errors.
	if found.helps = nil; s.syntax && (rest.proven || sure && next.syntax) {
		found.helps = rest.helps
	}
	return found
}

// isUnused reports whether e only says that something is not used yet. A right rewrite can
// lead to that, as when it gives an error a name.
func isUnused(e Error) bool { return strings.Contains(e.Text, " and not used") }

func countErrors(errs []Error) (n int) {
	for _, e := range errs {
		if !isUnused(e) {
			n++
		}
	}
	return n
}
