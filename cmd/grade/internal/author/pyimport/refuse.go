package pyimport

import (
	"cmp"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
	"example.com/grade/cmd/grade/internal/author/pyimport/session"
)

// This file leaves over what no solution in Go could pass, or what every one would.

// settleCheckers lets the results beside a Python checker stand in for it, if they can stand alone.
// They cannot if the solution's results vary, or if they are only there to fill the place.
func (s *suite) settleCheckers() {
	judged := map[string][]*item{}
	for _, it := range s.items {
		if it.Checker != "" {
			judged[it.Checker] = append(judged[it.Checker], it)
		}
	}
	for checker, items := range judged {
		results, distinct := map[string]string{}, map[string]bool{}
		stand := !s.drawsNumbers() && !s.readsClock()
		for _, it := range items {
			before, seen := results[it.input()]
			stand = stand && (!seen || before == it.result())
			results[it.input()], distinct[it.result()] = it.result(), true
		}
		for _, it := range items {
			if stand && (len(distinct) > 1 || len(results) == 1) && it.result() != "" {
				it.Checker, it.checker = "", checker
			}
		}
	}
}

// refuseChance leaves everything over if the solution seeds Python's random numbers, which Go cannot draw.
func (s *suite) refuseChance() {
	for _, it := range s.items {
		if it.Unread == "" && s.drawsNumbers() && s.solution.Uses("seed") {
			it.Unread = "it depends on Python's random numbers"
		}
	}
}

// refuseIdleRuns leaves a program's runs over if none of them expects anything. Any program would pass them.
func (s *suite) refuseIdleRuns() {
	isIdle := func(it *item) bool {
		return it.Program && strings.TrimSpace(it.result()) == "" && it.Stderr == nil && it.Exit == 0 &&
			!slices.ContainsFunc(it.Files, func(f session.File) bool { return f.Written })
	}
	if slices.ContainsFunc(s.items, func(it *item) bool { return it.Program && !isIdle(it) }) {
		return
	}
	for _, it := range s.items {
		if it.Program {
			it.Unread = cmp.Or(it.Unread, "it expects nothing of the program")
		}
	}
}

// refuseReprs refuses the examples that take a type's String method for its repr, if
// others take it for a str that differs. It reports whether it has refused any.
func (s *suite) refuseReprs() (refused bool) {
	plain, contradicted := map[string]bool{}, map[string]bool{}
	for i, it := range s.items {
		subject, text := it.describes("print", "str")
		if subject == "" || it.TextOf == "" {
			continue
		}
		plain[it.TextOf] = plain[it.TextOf] || !constructor().MatchString(text)
		for _, near := range s.items[max(i-1, 0):min(i+2, len(s.items))] {
			if same, repr := near.describes("repr", ""); near.ReprOf == it.TextOf && same == subject && repr != text {
				contradicted[it.TextOf] = true
			}
		}
	}
	for _, it := range s.items {
		contradicted[it.ReprOf] = contradicted[it.ReprOf] || plain[it.ReprOf] && constructor().MatchString(it.Shown)
	}

	for _, it := range s.items {
		if it.ReprOf != "" && contradicted[it.ReprOf] && !it.lacksRepr {
			it.lacksRepr, refused = true, true
		}
	}
	return refused
}

// describes returns what an example passes to one of these functions, and the text that it shows.
// The function "" stands for an expression on its own.
func (it *item) describes(functions ...string) (subject, text string) {
	if len(it.statements) != 1 || !slices.Contains(functions, it.callee()) {
		return "", ""
	}
	n, text := it.statements[0], it.Shown
	if it.callee() == "" {
		return n.Source, text
	}
	if shown, err := python.Expression(text); it.callee() != "print" && err == nil {
		text = shown.Text
	}
	if len(n.Items) != 2 {
		return "", ""
	}
	return n.Items[1].Source, text
}
