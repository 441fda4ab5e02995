package report

import (
	"fmt"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/escape"
	"example.com/grade/cmd/grade/internal/text/term"
)

// state is the status of a case, reduced to what formats such as JUnit and TAP can express.
type state int

const (
	statePassed state = iota
	stateFailed
	stateSkipped
	stateUngraded // the grader failed, so there is no mark
)

// A verdict is one case, ready for a format that lists cases one by one.
type verdict struct {
	result.Case
	state state
	// name is the case's name, escaped, and numbered if another case of the result has it too.
	name string
	// status is the status of the case, or that of the result if it is missing or an error.
	status string
	// message is one line on what went wrong, and detail the whole explanation. Both are
	// escaped, and are empty unless the case failed or is ungraded.
	message, detail string
}

// listedCases returns the cases of r. A result that is missing or an error gets at least one, so
// that it cannot look like a success.
func listedCases(r result.Result) []result.Case {
	if len(r.Cases) == 0 && (r.Status == result.StatusError || r.Status == result.StatusMissing) {
		return []result.Case{{Name: r.Exercise, MaxScore: r.MaxScore}}
	}
	return r.Cases
}

// countStates returns how many verdicts the results have in each state, and in all.
func countStates(results []result.Result) (counts map[state]int, total int) {
	counts = map[state]int{}
	for _, r := range results {
		for _, c := range listedCases(r) {
			counts[stateOf(r, c)]++
			total++
		}
	}
	return counts, total
}

// verdicts returns a verdict for each of the [listedCases] of r.
func verdicts(r result.Result, o Options) []verdict {
	cases := listedCases(r)
	ungraded := r.Status == result.StatusError || r.Status == result.StatusMissing

	list := make([]verdict, len(cases))
	taken := map[string]bool{}
	for i, c := range cases {
		v := verdict{Case: c, state: stateOf(r, c), name: unique(escape.Line(c.Name), taken), status: string(c.Status)}
		if ungraded {
			v.status, v.message = string(r.Status), escape.Line(ungradedText(o.Lang, r.Status))
			v.detail = escape.Text(ungradedText(o.Lang, r.Status) + "\n" + r.Reason.In(o.Lang))
		} else if v.state == stateFailed {
			v.message = escape.Line(headline(o.Lang, r, c))
			v.detail = render(o, func(p *page) { p.explain(r, c) })
		}
		list[i] = v
	}
	return list
}

func stateOf(r result.Result, c result.Case) state {
	switch {
	case r.Status == result.StatusError:
		return stateUngraded
	case r.Status == result.StatusMissing:
		return stateFailed
	case c.Status == result.Passed:
		return statePassed
	case c.Status == result.Skipped:
		return stateSkipped
	}
	return stateFailed
}

// unique returns name, with a number added if it is in taken, and adds the result to taken.
func unique(name string, taken map[string]bool) string {
	free := name
	for n := 2; taken[free]; n++ {
		free = fmt.Sprintf("%s (%d)", name, n)
	}
	taken[free] = true
	return free
}

// qualified returns the name of v, preceded by that of its result r if all has several
// results.
func qualified(all *result.Report, r result.Result, v verdict) string {
	if len(all.Results) == 1 {
		return v.name
	}
	return escape.Line(shortTitle(r)) + ": " + v.name
}

// overview returns the text that a platform shows beside the cases of r: everything that is
// wrong with the source, the remarks and the score.
func overview(r result.Result, o Options) string {
	return render(o, func(p *page) {
		p.line(plain(title(r)))
		p.space()
		p.indented(func() {
			p.prose(term.Plain, r.Reason.In(o.Lang))
			p.diagnostics(r.Diagnostics)
			p.space()
			p.remarks(r)
		})
		p.space()
		p.score(r)
	})
}

// requireMarks returns an error if the grader failed on any result.
func requireMarks(r *result.Report, o Options) error {
	for _, res := range r.Results {
		if res.Status == result.StatusError {
			return fmt.Errorf("%s has no mark to report: %s",
				escape.Line(res.Exercise), escape.Line(res.Reason.In(o.Lang)))
		}
	}
	return nil
}
