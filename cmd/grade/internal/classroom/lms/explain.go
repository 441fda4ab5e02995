package lms

import (
	"slices"

	"example.com/grade/cmd/grade/internal/engine/submission"
	"example.com/grade/cmd/grade/internal/engine/submission/filename"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

func (l *loader) whyMissing(ex *submission.Exercise) i18n.Text {
	var others, sources []string
	onlyTests := true
	for _, snap := range l.taken {
		if len(snap.problems) > 0 && len(snap.upload.Sources) == 0 {
			return snap.problems[0].text
		}
		others = append(others, snap.others...)
		for _, s := range snap.upload.Sources {
			switch {
			case s.IsEmpty() && (s.Named == ex || len(snap.upload.Sources) == 1 && s.Named == nil):
				return i18n.T("%s is empty", "%s is leeg", s.Path)
			case !s.IsEmpty():
				sources, onlyTests = append(sources, s.Path), onlyTests && s.IsOwnTest()
			}
		}
	}
	for _, snap := range l.taken {
		if len(snap.problems) > 0 {
			return i18n.T("no solution to %s was found; %s", "er is geen oplossing voor %s gevonden; %s",
				ex.Name, snap.problems[0].text)
		}
		if why := l.whyHidden(snap, ex); !why.IsZero() {
			return why
		}
	}
	switch {
	case len(sources) > 0 && onlyTests:
		return i18n.T(
			"there are only tests (_test.go files), and no solution",
			"er zijn alleen tests (_test.go-bestanden), en geen oplossing")
	case len(sources) == 0 && l.pointed:
		return i18n.T("there is no .go file", "er is geen .go-bestand")
	case len(sources) > 0:
		return i18n.T("no solution to %s was found in %s", "er is geen oplossing voor %s gevonden in %s", ex.Name, filename.ListSome(sources))
	case len(others) > 0:
		return i18n.T("no Go file was handed in, only %s", "er is geen Go-bestand ingeleverd, alleen %s", filename.ListSome(others))
	}
	return i18n.T("nothing was handed in", "er is niets ingeleverd")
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

// strays returns the source that nothing has used.
func (l *loader) strays() (strays []*submission.Source) {
	for _, snap := range l.taken {
		for _, s := range snap.upload.Sources {
			if l.catalog.IsStray(s) {
				strays = append(strays, s)
			}
		}
	}
	return strays
}

// finish returns the warnings. It adds what was not read or not used, unless one of the
// works has that as an attention.
func (l *loader) finish(works []Work) []string {
	for _, snap := range l.taken {
		if snap.shortHistory {
			l.warn("this is a shallow clone, which may lack commits from before the deadline: clone it without --depth")
		}
		for _, p := range snap.problems {
			if !slices.ContainsFunc(works, func(w Work) bool { return slices.Contains(w.Attention, p.text) }) {
				l.warn(p.text.EN)
			}
		}
	}

	var paths []string
	for _, s := range l.strays() {
		paths = append(paths, s.Path)
	}
	if len(paths) > 0 {
		l.warn("not graded for any exercise: " + filename.ListSome(paths))
	}
	return l.warnings
}
