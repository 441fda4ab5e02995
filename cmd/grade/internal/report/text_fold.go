package report

import (
	"slices"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/term"
)

// maxExplained is how many failures a folded report explains.
const maxExplained = 3

// fold shortens groups for [Options.Fold]. A wrong answer joins an earlier one if it ran all the
// functions that that one called, since one fault may well explain both. Of the explanations that
// remain, all but the first few become one group of the kind postponed.
func fold(groups []group) (folded []group) {
	var later []result.Case
	shown := 0
	for _, g := range groups {
		i := slices.IndexFunc(folded, func(earlier group) bool { return mayExplain(earlier.cases[0], g.cases[0]) })
		switch {
		case g.cause.kind != explained:
			folded = append(folded, g)
		case i >= 0:
			folded[i].cases = append(folded[i].cases, g.cases...)
		case shown < maxExplained:
			folded, shown = append(folded, g), shown+1
		default:
			later = append(later, g.cases...)
		}
	}
	if later == nil {
		return folded
	}

	at := slices.IndexFunc(folded, func(g group) bool { return g.cause.kind > postponed })
	if at < 0 {
		at = len(folded)
	}
	return slices.Insert(folded, at, group{cause{kind: postponed}, later})
}

// mayExplain reports whether both cases gave a wrong answer, and later ran all that first called.
func mayExplain(first, later result.Case) bool {
	if first.Status != result.Wrong || later.Status != result.Wrong || first.Failure == nil || later.Failure == nil {
		return false
	}
	missed := func(function string) bool { return !slices.Contains(later.Failure.Reaches, function) }
	return len(first.Failure.Calls) > 0 && !slices.ContainsFunc(first.Failure.Calls, missed)
}

// unfoldingHelp says how to see the failures that are only named, if there are any.
func (p *page) unfoldingHelp(groups []group) {
	if slices.ContainsFunc(groups, func(g group) bool {
		return g.cause.kind == postponed || g.cause.kind == explained && len(g.cases) > 1
	}) {
		p.space()
		p.prose(term.Dim, p.opts.Lang.T(
			"--case NAME explains one case, and --verbose all of them.",
			"Met --case NAAM krijg je uitleg bij één test, met --verbose bij alle."))
	}
}
