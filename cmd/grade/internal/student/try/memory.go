package try

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/engine/planner"
	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// slow is the time from which a step is not repeated, if its variables can be given their values instead.
const slow = 150 * time.Millisecond

// probes returns the steps that give the variables of a step as Go, before and after it has run.
// ok is false unless it has variables, all of which can be written down.
func probes(e planner.Effects) (before, after step, ok bool) {
	var was, is []string
	for _, v := range e.Variables {
		if !v.Spellable {
			return step{}, step{}, false
		}
		spelled := fmt.Sprintf(`fmt.Sprintf("%%#v", %s)`, v.Name)
		if is = append(is, spelled); v.New {
			spelled = `""`
		}
		was = append(was, spelled)
	}
	list := func(items []string) step { return step{code: "[]string{" + strings.Join(items, ", ") + "}"} }
	return list(was), list(is), is != nil
}

// assignments returns Go that declares the variables that the step at index at has declared, and
// gives those that it has changed their new values. ok is false if the probes do not tell them.
func assignments(e planner.Effects, attempt grader.Attempt, at int) (code []string, ok bool) {
	if len(e.Variables) == 0 {
		return nil, true
	}
	if len(attempt.Steps) <= at+1 {
		return nil, false
	}
	was, is := attempt.Steps[at-1].Seen.Value, attempt.Steps[at+1].Seen.Value
	if len(was.Elems) != len(e.Variables) || len(is.Elems) != len(e.Variables) ||
		was.Contains(value.Cut) || is.Contains(value.Cut) {
		return nil, false
	}

	var declarations []string
	for i, v := range e.Variables {
		if text := is.Elems[i].Text; v.New {
			declarations = append(declarations, fmt.Sprintf("var %s %s = %s", v.Name, v.Type, text))
		} else if text != was.Elems[i].Text && !hidden(e, v) {
			code = append(code, v.Name+" = "+text)
		}
	}
	return append(code, declarations...), true
}

// hidden reports whether the step declares a new variable with the name of v.
func hidden(e planner.Effects, v planner.Variable) bool {
	return slices.ContainsFunc(e.Variables, func(other planner.Variable) bool { return other.New && other.Name == v.Name })
}

// remember keeps what later steps need of done, which ran at index at of the attempt.
func (s *Session) remember(ctx context.Context, done step, e planner.Effects, attempt grader.Attempt, at int) {
	done.took, done.declares = attempt.Took, e.Declares
	for _, earlier := range s.memory {
		done.took = max(done.took-earlier.took, 0)
	}
	if attempt.Steps[at].Seen.End != observed.Returned && e.Declares {
		// It has declared nothing, but may have changed something before it stopped.
		s.keep(ctx, step{code: "{\n" + done.code + "\n}", input: done.input, took: done.took})
		return
	}

	code, known := assignments(e, attempt, at)
	values := step{typed: done.typed, code: strings.Join(code, "\n"), declares: e.Declares}
	switch {
	case known && code == nil && !e.Declares && attempt.Traceless:
		// Nothing is left of it.
	case known && code != nil && done.took >= slow && attempt.Traceless && s.keep(ctx, values):
	case known && code != nil && e.Varies && s.keep(ctx, done, step{code: values.code}):
	default:
		s.memory = append(s.memory, done)
		if e.Varies && len(e.Variables) > 0 && (code != nil || !known) {
			s.out.note(i18n.T(
				"This depends on chance or on the clock, so its variables may have other values in each later step.",
				"Dit hangt af van het toeval of van de klok, dus de variabelen kunnen bij elke volgende stap anders zijn."))
		}
	}
}

// keep adds the steps to memory if they compile, and reports whether they do.
func (s *Session) keep(ctx context.Context, steps ...step) bool {
	_, err := s.solution.Check(ctx, codeOf(s.memory, steps...))
	if err == nil {
		s.memory = append(s.memory, steps...)
	}
	return err == nil
}

// forget takes a step that no longer works out of memory.
func (s *Session) forget(i int) {
	if gone := s.memory[i]; gone.typed != "" {
		first, _, _ := strings.Cut(gone.typed, "\n")
		s.out.note(i18n.T("This earlier step no longer works, and is forgotten: %s",
			"Deze eerdere stap werkt niet meer, en is vergeten: %s", first))
	}
	s.memory = slices.Delete(s.memory, i, i+1)
}
