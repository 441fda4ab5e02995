package lms

import (
	"slices"

	"example.com/grade/cmd/grade/internal/engine/submission"
	"example.com/grade/cmd/grade/internal/engine/submission/filename"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

func (l *loader) whyMissing(ex *submission.Exercise) i18n.Text {
	var others, sources []string
	for _, snap := range l.taken {
		if len(snap.problems) > 0 && len(snap.upload.Sources) == 0 {
			return snap.problems[0]
		}
		others = append(others, snap.others...)
		for _, s := range snap.upload.Sources {
			switch {
			case s.IsEmpty() && (s.Named == ex || len(snap.upload.Sources) == 1 && s.Named == nil):
				return i18n.T("%s is empty", "%s is leeg", s.Path)
			case !s.IsEmpty():
				sources = append(sources, s.Path)
			}
		}
	}
	for _, snap := range l.taken {
		if len(snap.problems) > 0 {
			return i18n.T("no solution to %s was found; %s", "er is geen oplossing voor %s gevonden; %s", ex.Name, snap.problems[0])
		}
		if i := slices.IndexFunc(snap.hidden, func(p part) bool { return slices.Contains(l.solved(p.node), ex) }); i >= 0 {
			why := i18n.T("the solution to %s is in %s, and a folder with such a name is skipped",
				"de oplossing voor %s staat in %s, en een map met zo'n naam wordt overgeslagen", ex.Name, snap.hidden[i].path)
			l.warn(why.EN)
			return why
		}
	}
	switch {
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
		for _, s := range snap.upload.Sources {
			if l.catalog.IsStray(s) {
				stray = append(stray, s.Path)
			}
		}
	}
	if len(stray) > 0 {
		l.warn("not graded for any exercise: " + filename.ListSome(stray))
	}
	return l.warnings
}
