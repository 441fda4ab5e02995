package lms

import (
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/text/i18n"
)

func (l *loader) whyMissing(ex *exercise) i18n.Text {
	var others, sources []string
	for _, snap := range l.taken {
		if len(snap.problems) > 0 && len(snap.sources) == 0 {
			return snap.problems[0]
		}
		others = append(others, snap.others...)
		for _, s := range snap.sources {
			switch {
			case s.isEmpty() && (s.named == ex || len(snap.sources) == 1 && s.named == nil):
				return i18n.T("%s is empty", "%s is leeg", s.path)
			case !s.isEmpty():
				sources = append(sources, s.path)
			}
		}
	}
	for _, snap := range l.taken {
		if len(snap.problems) > 0 {
			return i18n.T("no solution to %s was found; %s", "er is geen oplossing voor %s gevonden; %s", ex.name, snap.problems[0])
		}
		if i := slices.IndexFunc(snap.hidden, func(p part) bool { return slices.Contains(l.solved(p.node), ex) }); i >= 0 {
			why := i18n.T("the solution to %s is in %s, and a folder with such a name is skipped",
				"de oplossing voor %s staat in %s, en een map met zo'n naam wordt overgeslagen", ex.name, snap.hidden[i].path)
			l.warn(why.EN)
			return why
		}
	}
	switch {
	case len(sources) > 0:
		return i18n.T("no solution to %s was found in %s", "er is geen oplossing voor %s gevonden in %s", ex.name, listSome(sources))
	case len(others) > 0:
		return i18n.T("no Go file was handed in, only %s", "er is geen Go-bestand ingeleverd, alleen %s", listSome(others))
	}
	return i18n.T("nothing was handed in", "er is niets ingeleverd")
}

func listSome(names []string) string {
	const shown = 5
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	if len(names) > shown {
		names = append(names[:shown], "…")
	}
	return strings.Join(names, ", ")
}

func (l *loader) warn(warning string) {
	const maxWarnings = 50
	switch {
	case slices.Contains(l.warnings, warning):
	case len(l.warnings) < maxWarnings:
		l.warnings = append(l.warnings, warning)
	case len(l.warnings) == maxWarnings:
		l.warnings = append(l.warnings, "further warnings are left out")
	}
}

// finish returns the warnings, with those about source that nothing used.
func (l *loader) finish() []string {
	var stray []string
	for _, snap := range l.taken {
		if snap.shortHistory {
			l.warn("this is a shallow clone, which may lack commits from before the deadline: clone it without --depth")
		}
		for _, problem := range snap.problems {
			l.warn(problem.EN)
		}
		for _, s := range snap.sources {
			if !s.claimed && !s.isEmpty() && !s.isOwnTest() && !l.isAccountedFor(s) {
				stray = append(stray, s.path)
			}
		}
	}
	if len(stray) > 0 {
		l.warn("not graded for any exercise: " + listSome(stray))
	}
	return l.warnings
}

// isAccountedFor reports whether s is another attempt's or another week's work.
func (l *loader) isAccountedFor(s *source) bool {
	if len(s.owners) > 0 {
		return true
	}
	fitsAsked := slices.ContainsFunc(l.catalog.asked, func(ex *exercise) bool { return s.declares(ex) > 0 && ex.api["main"] == 0 })
	return s.named != nil && !slices.Contains(l.catalog.asked, s.named) && !fitsAsked
}
