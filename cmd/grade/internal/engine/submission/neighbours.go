package submission

import (
	"bytes"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/submission/filename"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// addNeighbours adds the files in the folder of the first source: those that the
// answer needs, and then the others that the go command would build with it. Where
// the folder also holds another exercise, it stops after the needed ones, so that one
// exercise cannot break another.
func (c *Choice) addNeighbours() {
	first := c.Main()
	var rest []*Source
	for _, s := range c.from.Sources {
		if s != first && s.dir() == first.dir() {
			rest = append(rest, s)
			c.shared = c.shared || s.standing == built && !s.hasTestName() && c.isForAnother(s)
		}
	}
	rank(rest, c.Exercise)

	for {
		rest = c.addNeeded(rest)
		i := slices.IndexFunc(rest, func(s *Source) bool { return !c.shared && c.goWouldAdd(s) })
		if i < 0 {
			break
		}
		c.add(rest[i])
		rest = slices.Delete(rest, i, i+1)
	}
	for _, s := range rest {
		c.explainNeighbour(s)
	}
}

// isForAnother reports whether s, a neighbour, is work for another exercise. In the
// exercise's own folder and package, it is a helper whatever it declares.
func (c *Choice) isForAnother(s *Source) bool {
	first := c.Main()
	switch {
	case s.answers(c.Exercise):
		return s.isBorrowed(c.Exercise) && !first.isBorrowed(c.Exercise)
	case first.liesInFolderOf(c.Exercise) && s.outline.Package == first.outline.Package:
		return false
	}
	return len(s.Owners) > 0 || s.Named != nil && s.Named != c.Exercise && s.Named != first.Named
}

// addNeeded adds those of sources that the choice needs, and returns the others. A
// file that is added may need more, so it starts again after each.
func (c *Choice) addNeeded(sources []*Source) []*Source {
	for {
		i := slices.IndexFunc(sources, func(s *Source) bool { return s.standing == built && c.requires(s) })
		if i < 0 {
			i = slices.IndexFunc(sources, c.requires)
		}
		if i < 0 {
			return sources
		}
		c.add(sources[i])
		sources = slices.Delete(sources, i, i+1)
	}
}

// requires reports whether s holds a part of the answer, or something that the chosen
// files need, and is not another version of one of them.
func (c *Choice) requires(s *Source) bool {
	switch first := c.Main(); {
	case s.IsEmpty(), s.standing == setAside && (first.standing != setAside || s.hasTestName()):
		return false
	case slices.ContainsFunc(c.sources, func(chosen *Source) bool { return c.areVersions(s, chosen) }):
		return false
	case s.answers(c.Exercise) && s.standing <= max(first.standing, misnamed) && !c.isForAnother(s):
		return true
	case s.standing > first.standing:
		return c.sources.refersTo(s) // Go skips it, so it counts only where Go would fail
	}
	return c.sources.needs(s)
}

// areVersions reports whether two files cannot both be part of the answer: they declare
// the same name of the API, or mostly the same names. Two files that merely share a
// helper's name are left to the compiler.
func (c *Choice) areVersions(a, b *Source) bool {
	names := a.clashes(b)
	return slices.ContainsFunc(names, func(name string) bool { return c.Exercise.api[name] != 0 }) ||
		2*len(names) > max(len(a.outline.Declared), len(b.outline.Declared))
}

// goWouldAdd reports whether the go command would build s with the chosen files, as far
// as that can be told without it. A function that does not compile is left to repair.
func (c *Choice) goWouldAdd(s *Source) bool {
	_, clash := c.firstClash(s)
	return s.standing == built && !s.IsEmpty() && !s.hasTestName() && clash == "" && c.whyDraft(s).IsZero() &&
		s.outline.Package == c.Main().outline.Package
}

// firstClash returns a chosen file that declares a name that s does too, and that name.
func (c *Choice) firstClash(s *Source) (*Source, string) {
	for _, chosen := range c.sources {
		if names := s.clashes(chosen); len(names) > 0 {
			return chosen, names[0]
		}
	}
	return nil, ""
}

// whyDraft returns what in s would keep the whole submission from being built, or
// nothing. The Dutch has the word order of a clause after "omdat".
func (c *Choice) whyDraft(s *Source) i18n.Text {
	if s.syntax().file == nil {
		return i18n.T("it has a syntax error", "er een syntaxfout in staat")
	}
	for _, path := range s.syntax().imports {
		if !c.canImport(path) {
			return i18n.T("it imports %q, which is not available", "het %q importeert, dat niet beschikbaar is", path)
		}
	}
	return i18n.Text{}
}

// canImport reports whether path is known to name a package.
func (c *Choice) canImport(path string) bool {
	covers := func(root string) bool { return path == root || strings.HasPrefix(path, root+"/") }
	isSubfolder := func(s *Source) bool {
		sub, ok := below(s.dir(), c.Main().dir())
		return ok && sub != "" && strings.HasSuffix(path, "/"+sub)
	}
	return isStandard(path) || slices.ContainsFunc(c.Exercise.allowed, covers) ||
		slices.ContainsFunc(c.from.Sources, isSubfolder)
}

// add adds s to the choice, and says so if the go command would not have.
func (c *Choice) add(s *Source) {
	s.claimed = true
	c.sources = append(c.sources, s)
	if s.standing == built {
		return
	}
	anyway := i18n.T(
		"%s is graded, though Go itself would skip it, because %v",
		"%s wordt nagekeken, al zou Go zelf het overslaan, omdat %v", s.name(), s.whySkipped)
	if s.standing == misnamed || len(c.sources) == 1 {
		c.Note(anyway)
	} else {
		c.Doubt(anyway)
	}
}

// explainNeighbour says why s was left out. In a folder that is shared with another
// exercise, that goes without saying for most files.
func (c *Choice) explainNeighbour(s *Source) {
	leftOut := func(why i18n.Text) {
		s.claimed = true
		c.Note(whyLeftOut(s.name(), why))
	}

	rival, clash := c.firstClash(s)
	switch {
	case s.IsEmpty() && filename.Classify(s.name()) != filename.Go:
	case s.IsEmpty():
		leftOut(i18n.T("it is empty", "het leeg is"))
	case s.IsOwnTest():
		s.claimed = true
		if !gosrc.IsTestNameInAnyCase(s.name()) {
			c.Note(i18n.T(
				"%s holds your own tests and was left out", "%s bevat je eigen tests en telt niet mee", s.name()))
		}
	case c.isForAnother(s) && !s.answers(c.Exercise) && s.standing <= misnamed:
	case s.standing != built:
		leftOut(s.whySkipped)
		c.doubtIfFuller(s)
	case c.isForAnother(s):
		c.doubtIfFuller(s)
	case clash != "" && (s.answers(c.Exercise) || c.sources.use(s.clashes(rival))):
		c.leaveOut(s, rival, i18n.T("both declare %s", "beide declareren %s", clash))
	case c.shared:
	case clash != "":
		leftOut(unneeded(i18n.T("%s declares %s too", "%s ook %s declareert", rival.name(), clash)))
	case !c.whyDraft(s).IsZero():
		leftOut(unneeded(c.whyDraft(s)))
	default:
		leftOut(unneeded(i18n.T("it is in another package", "het in een ander package zit")))
		s.claimed = false // it may be work for an exercise that was not recognised
	}
}

// use reports whether one of the files takes one of the names from another file.
func (files solution) use(names []string) bool {
	return slices.ContainsFunc(files, func(s *Source) bool {
		return slices.ContainsFunc(names, func(name string) bool { return s.syntax().free[name] })
	})
}

// doubtIfFuller tells the teacher of a file that was rightly left out, but that holds
// more of the answer than what was graded.
func (c *Choice) doubtIfFuller(s *Source) {
	if !s.answers(c.Exercise) || s.isUntouched(c.Exercise) {
		return
	}
	fuller := c.IsUntouched() || s.implements(c.Exercise) > c.implements()
	for name := range c.Exercise.api {
		fuller = fuller || s.outline.Declared[name] == gosrc.FuncDecl && !c.sources.declares(name)
	}
	if fuller {
		c.leaveOut(s, c.Main(), i18n.T("yet it holds more of a solution", "toch staat daar meer van een oplossing in"))
	}
}

// leaveOut notes that s lost to winner. That is a doubt for the teacher, with why
// as its reason, unless s is the skeleton or an exact copy.
func (c *Choice) leaveOut(s, winner *Source, why i18n.Text) {
	s.claimed = true
	switch {
	case s.isSkeletonOf(c.Exercise):
		c.Note(i18n.T(
			"%s is the untouched skeleton and was left out",
			"%s is de onveranderde startcode en telt niet mee", s.Path))
	case bytes.Equal(s.data, winner.data) || s.outline.Hash == winner.outline.Hash:
		c.Note(i18n.T(
			"%s is a copy of %s and was left out",
			"%s is een kopie van %s en telt niet mee", s.Path, winner.Path))
	default:
		c.Doubt(i18n.T(
			"%s was graded and %s was not: %s",
			"%s is nagekeken en %s niet: %s", winner.Path, s.Path, why))
	}
}

func unneeded(why i18n.Text) i18n.Text {
	return i18n.T("the solution does not need it, and %v", "de oplossing het niet nodig heeft, en %v", why)
}

func whyLeftOut(name string, why i18n.Text) i18n.Text {
	return i18n.T("%s is left out, because %v", "%s telt niet mee, omdat %v", name, why)
}
