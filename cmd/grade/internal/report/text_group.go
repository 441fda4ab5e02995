package report

import (
	"cmp"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
	"example.com/grade/cmd/grade/internal/text/term"
)

// maxNamesListed is how many cases with the same cause are listed by name.
const maxNamesListed = 6

// A groupKind says how a group is shown. Kinds appear in this order.
type groupKind int

const (
	uncompiled groupKind = iota // one entry for a function, with its diagnostics
	refused                     // the result's reason or diagnostics say it all
	explained                   // the first case in full, any others by name
	postponed                   // only names; see fold
	unwritten                   // one line for a function
	hiddenCase                  // name, status and score
)

// cause is what the cases of a group have in common. Cases with equal causes form one group.
type cause struct {
	kind     groupKind
	status   result.CaseStatus
	function string
	place    string // where a panic, a crash or a limit struck; its message if there is no trace
}

// group is a list of failed cases with the same cause, which the report explains only once.
type group struct {
	cause cause
	cases []result.Case
}

// groupFailures groups the failed cases of r by their cause, in the order of the kinds. If
// verbose is set, cases of the kind explained are not grouped, so each is shown in full.
func groupFailures(r result.Result, verbose bool) []group {
	var groups []group
	index := map[cause]int{}
	for _, c := range r.Cases {
		if c.Status == result.Passed || c.Status == result.Skipped {
			continue
		}
		why, shared := causeOf(c)
		if i, ok := index[why]; ok && shared && (why.kind != explained || !verbose) {
			groups[i].cases = append(groups[i].cases, c)
			continue
		}
		index[why] = len(groups)
		groups = append(groups, group{why, []result.Case{c}})
	}
	slices.SortStableFunc(groups, func(a, b group) int { return cmp.Compare(a.cause.kind, b.cause.kind) })
	return groups
}

// causeOf returns the cause of the failed case c, and whether other cases can share it.
func causeOf(c result.Case) (why cause, shared bool) {
	f := c.Failure
	switch {
	case f == nil && c.Hidden:
		return cause{kind: hiddenCase}, true
	case f != nil && f.Incompatible:
		return cause{kind: explained, status: c.Status, place: f.Message.EN}, true
	case c.Status == result.CompileError:
		return cause{kind: uncompiled, function: faultyFunction(c)}, true
	case c.Status == result.NotImplemented && f != nil && !f.Help.IsZero():
		// What is still to be written is no function, so the message must say what it is.
		return cause{kind: explained, status: c.Status, place: f.Message.EN}, true
	case c.Status == result.NotImplemented:
		return cause{kind: unwritten, function: faultyFunction(c)}, true
	case f == nil:
		return cause{kind: refused, status: c.Status}, true
	case c.Status == result.Wrong || c.Status == result.RuleBroken:
		return cause{kind: explained}, false
	case len(f.Trace) == 0:
		return cause{explained, c.Status, f.Function, f.Message.EN + outcomeText(f.Got)}, true
	case c.Status == result.Panic || c.Status == result.Crash || c.Status == result.DataRace:
		return cause{explained, c.Status, f.Trace[0].Function, f.Trace[0].String()}, true
	default:
		// A limit strikes on any line of the loop that runs into it.
		return cause{explained, c.Status, f.Trace[0].Function, f.Trace[0].File}, true
	}
}

// doesNotCompile reports whether c failed because the student's own code does not compile.
func doesNotCompile(c result.Case) bool {
	return c.Status == result.CompileError && (c.Failure == nil || !c.Failure.Incompatible)
}

// faultyFunction returns the function that c's failure blames, or "".
func faultyFunction(c result.Case) string {
	if c.Failure == nil {
		return ""
	}
	return c.Failure.Function
}

func outcomeText(o *result.Outcome) string {
	if o == nil {
		return ""
	}
	return o.Text
}

// unclaimed returns the diagnostics that no group will show as its own.
func unclaimed(diagnostics []result.Diagnostic, groups []group) []result.Diagnostic {
	return slices.DeleteFunc(slices.Clone(diagnostics), func(d result.Diagnostic) bool {
		return !d.Warning &&
			slices.ContainsFunc(groups, func(g group) bool {
				return g.cause.kind == uncompiled &&
					g.cause.function == d.Function
			})
	})
}

// errorsIn returns the errors that keep function from compiling. For "", it returns those that
// belong to no function.
func errorsIn(r result.Result, function string) []result.Diagnostic {
	return slices.DeleteFunc(slices.Clone(r.Diagnostics), func(d result.Diagnostic) bool {
		return d.Warning || d.Function != function
	})
}

// group writes one group in the way that its kind says.
func (p *page) group(r result.Result, g group) {
	first := g.cases[0]
	heading := func(text string, more ...span) {
		p.flow(append([]span{caseMark(first.Status), bold(" " + text), plain(": " + worth(p.opts.Lang, g.cases))},
			more...)...)
	}

	switch g.cause.kind {
	case uncompiled:
		diagnostics := errorsIn(r, g.cause.function)
		text := uncompiledText(p.opts.Lang, g.cause.function, diagnostics)
		if f := first.Failure; len(diagnostics) == 0 && f != nil && f.Function == "" && f.Subtest != "" {
			text = p.opts.Lang.T("Your code lacks something that the tests need", "Je code mist iets wat de tests nodig hebben")
		}
		heading(text)
		p.indented(func() {
			if len(diagnostics) == 0 {
				p.messages(g)
			}
			p.diagnostics(diagnostics)
		})
	case unwritten:
		var place span
		if at, ok := locate(first.Failure); ok {
			place = dim("  " + lineOf(at))
		}
		heading(unwrittenText(p.opts.Lang, g.cause.function), place)
	case refused:
		heading(p.opts.Lang.T("Not passed (%s)", "Niet geslaagd (%s)", statusText(p.opts.Lang, g.cause.status)))
	case postponed:
		heading(p.opts.Lang.T("Other failures", "Andere fouten"))
		p.indented(func() { p.prose(term.Plain, namesOf(p.opts.Lang, g.cases)) })
	case explained, hiddenCase:
		p.caseHeading(first)
		p.indented(func() {
			p.explain(r, first)
			p.sameCause(g.cases[1:])
		})
	}
}

// messages writes why the cases of g do not compile. Go tests can each have a reason of their
// own; for steps the first says enough.
func (p *page) messages(g group) {
	var said []i18n.Text
	for i, c := range g.cases {
		f := c.Failure
		if f != nil && (i == 0 || f.Subtest != "") && !slices.Contains(said, f.Message) && len(said) < maxDiagnostics {
			said = append(said, f.Message)
			p.prose(term.Plain, f.Message.In(p.opts.Lang))
		}
	}
}

// uncompiledText returns the heading for a function with the given errors.
func uncompiledText(l i18n.Lang, function string, diagnostics []result.Diagnostic) string {
	switch {
	case function == "":
		return l.T("Your code does not compile", "Je code compileert niet")
	case len(diagnostics) != 1 || diagnostics[0].Want == "":
		return l.T("%s does not compile", "%s compileert niet", function)
	case diagnostics[0].Found == "":
		return l.T("%s is missing", "%s ontbreekt", function)
	default:
		return l.T("%s is not declared as asked", "%s is niet gedeclareerd zoals gevraagd", function)
	}
}

func unwrittenText(l i18n.Lang, function string) string {
	if function == "" {
		return l.T("Some of the code is not written yet", "Een deel van de code is nog niet geschreven")
	}
	return l.T("%s is not written yet", "%s is nog niet geschreven", function)
}

// sameCause lists the cases that failed for the reason that was just explained.
func (p *page) sameCause(cases []result.Case) {
	if len(cases) == 0 {
		return
	}

	cost := worth(p.opts.Lang, cases)
	heading := p.opts.Lang.T("The same fault also costs %s:", "Dezelfde fout kost ook %s:", cost)
	if cases[0].Status == result.Wrong {
		heading = p.opts.Lang.T("Perhaps the same fault also costs %s:", "Misschien kost dezelfde fout ook %s:", cost)
	}
	p.space()
	p.beside(caseMark(cases[0].Status), indentStep, func() {
		p.prose(term.Bold, heading)
		p.prose(term.Plain, namesOf(p.opts.Lang, cases))
	})
}

// namesOf lists the first few cases, and counts the rest.
func namesOf(l i18n.Lang, cases []result.Case) string {
	var names []string
	for _, c := range cases[:min(len(cases), maxNamesListed)] {
		names = append(names, c.Name)
	}
	list := strings.Join(names, "; ")
	if rest := len(cases) - len(names); rest > 0 {
		list += l.T("; and %d more", "; en nog %d", rest)
	}
	return list
}
