package submission

import (
	"bytes"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/submission/filename"
	"example.com/grade/cmd/grade/internal/text/i18n"
	"example.com/grade/cmd/grade/internal/text/textfile"
)

// Upload is all the source that a student handed in at one time. It may hold
// several exercises, in any folders, with copies and drafts.
type Upload struct {
	// Sources are the files that may be Go source, made by one [Catalog].
	Sources []*Source
	// Foreign are the files of class [filename.Foreign], named by their paths.
	Foreign []course.File
	// Support are each go.mod and the files in each testdata folder, named by their paths.
	Support []course.File
	// Unread are the paths of such files that were too large, or could not be read.
	Unread []string
}

// Choice is the files of one folder that make up the answer to one exercise.
type Choice struct {
	// Exercise is the one that the files answer.
	Exercise *Exercise

	from    *Upload
	sources solution         // those of one folder, the likeliest first
	shared  bool             // that folder also holds another exercise
	joined  map[*Source]bool // those that another upload has had its say on

	// What is graded: the source in [Choice.root], that in its subfolders, and the own tests.
	top, packages, tests solution

	notes     []i18n.Text // for the student
	attention []i18n.Text // for the teacher
}

// Note adds a remark for the student.
func (c *Choice) Note(remark i18n.Text) {
	if !slices.Contains(c.notes, remark) {
		c.notes = append(c.notes, remark)
	}
}

// Doubt adds a reason why these may not be the files to grade. It is a note for the
// student, and an attention for the teacher.
func (c *Choice) Doubt(reason i18n.Text) {
	if c.Note(reason); !slices.Contains(c.attention, reason) {
		c.attention = append(c.attention, reason)
	}
}

// Choose picks the answer to ex, or returns nil if there is none. With anything
// set, Go source that shows no sign of any exercise will do.
//
// Choose records in the sources which of them it has dealt with, for
// [Catalog.IsStray], so it is not safe for concurrent use.
func (u *Upload) Choose(ex *Exercise, anything bool) *Choice {
	var candidates []*Source
	for _, s := range u.Sources {
		unowned := len(s.Owners) == 0 && (s.Named == ex || anything && s.Named == nil)
		if !s.IsOwnTest() && !s.IsEmpty() && (s.answers(ex) || unowned) &&
			!u.isHelperOfAnother(s, ex) && !u.isPackageOfParent(s, ex) {
			candidates = append(candidates, s)
		}
	}
	if len(candidates) == 0 {
		return nil
	}

	rank(candidates, ex)
	c := &Choice{Exercise: ex, from: u, joined: map[*Source]bool{}}
	c.add(candidates[0])
	c.addNeighbours()
	c.addTree()
	c.explain(candidates)
	return c
}

// isHelperOfAnother reports whether s lies in the folder of another exercise than ex,
// and is a part of the answer to that one. What it declares then earns nothing for ex.
func (u *Upload) isHelperOfAnother(s *Source, ex *Exercise) bool {
	home := s.Named
	if home == nil || home == ex || !s.liesInFolderOf(home) {
		return false
	}
	var answer solution
	for _, neighbour := range u.Sources {
		if neighbour.dir() == s.dir() && neighbour.answers(home) && !neighbour.IsOwnTest() {
			answer = append(answer, neighbour)
		}
	}
	return slices.Contains(answer, s) || len(answer) > 0 && answer.needs(s)
}

// Misplaced returns a file that [Upload.Choose] passes over for lying in another
// exercise's answer, though it has a function of ex that nothing there calls. It
// returns nil if there is none.
func (u *Upload) Misplaced(ex *Exercise) *Source {
	for _, s := range u.Sources {
		if !s.answers(ex) || s.isUntouched(ex) || !u.isHelperOfAnother(s, ex) {
			continue
		}
		for name, kind := range ex.api {
			mentions := 0
			for _, neighbour := range u.Sources {
				if neighbour.dir() == s.dir() && !neighbour.hasTestName() {
					mentions += neighbour.syntax().mentions[name]
				}
			}
			if kind == gosrc.FuncDecl && s.outline.Declared[name] == kind && s.Named.api[name] == 0 && mentions == 1 {
				return s
			}
		}
	}
	return nil
}

// explain accounts for the candidates in other folders, and for what was guessed.
func (c *Choice) explain(candidates []*Source) {
	first, ex := c.Main(), c.Exercise
	for _, s := range candidates {
		_, inside := below(s.dir(), c.root())
		switch {
		case s.dir() == first.dir(), slices.Contains(c.everything(), s):
		case !s.answers(ex):
			if !c.IsAnswer() && (!inside || len(ex.api) > 0) {
				c.leaveOut(s, first, i18n.T("neither declares what the exercise asks for",
					"geen van beide declareert wat de oefening vraagt"))
			}
		case s.isBorrowed(ex) && !first.isBorrowed(ex), s.isSetAside() && !first.isSetAside():
			c.doubtIfFuller(s)
		case inside && s.outline.Package != first.outline.Package && !s.Solves(ex):
			c.doubtIfFuller(s) // another package may well use one of the same names
		case inside && c.isBackup(s):
			c.Note(whyLeftOut(s.Path, i18n.T(
				"its folder is named as an old copy", "de naam van de map op een oude kopie wijst")))
			c.doubtIfFuller(s)
		default:
			c.leaveOut(s, first, i18n.T("both answer this exercise", "beide zijn een antwoord op deze oefening"))
		}
	}

	switch {
	case first.unsure:
		c.Doubt(i18n.T(
			"%s fits several exercises equally well, and was graded for each",
			"%s past even goed bij meerdere oefeningen en is voor elk ervan nagekeken", first.Path))
	case !first.answers(ex) && first.Named != ex:
		c.Doubt(i18n.T(
			"%s declares nothing that the exercise asks for, but is all there is",
			"%s declareert niets van wat de oefening vraagt, maar iets anders is er niet", first.Path))
	case first.Named != nil && first.Named != ex:
		c.Doubt(i18n.T(
			"%s is named after %s, but declares what this exercise asks for",
			"%s is genoemd naar %s, maar declareert wat deze oefening vraagt", first.Path, first.Named.Name))
	}
}

// isBackup reports whether s lies in a folder such as old or backup, and the chosen
// files do not. Below them, that is no guess: neither Go nor the student means it to count.
func (c *Choice) isBackup(s *Source) bool {
	const words = " old oud oude backup bak " + filename.DraftWords
	return countWords(s.dir(), words, c.Exercise) > countWords(c.Main().Path, words, c.Exercise)
}

// IsAnswer reports whether the chosen files declare anything that the exercise asks
// for. If not, they were chosen for their names, or for want of others.
func (c *Choice) IsAnswer() bool { return c.Main().answers(c.Exercise) }

// IsUntouched reports whether the chosen files answer the exercise with no more than
// its skeleton does.
func (c *Choice) IsUntouched() bool {
	return c.IsAnswer() &&
		!slices.ContainsFunc(c.sources, func(s *Source) bool { return !s.isUntouched(c.Exercise) }) &&
		!slices.ContainsFunc(c.packages, func(s *Source) bool { return !s.isSkeletonOf(c.Exercise) })
}

// implements counts the names of the exercise's API that are declared and are no stubs.
func (c *Choice) implements() (count int) {
	for _, s := range c.sources {
		count += max(s.implements(c.Exercise), 0)
	}
	return count
}

// Rivals returns the other solutions in the upload that could as well have been
// chosen.
func (c *Choice) Rivals() []*Source {
	first := c.sources[0]
	return slices.DeleteFunc(slices.Clone(c.from.Sources), func(s *Source) bool {
		return slices.Contains(c.everything(), s) || !s.Solves(c.Exercise) || len(s.clashes(first)) == 0 ||
			c.from.isHelperOfAnother(s, c.Exercise)
	})
}

// WhyUnclear returns why c must not be graded, if several files fit several
// exercises and nothing tells which is for which. Otherwise it returns the zero
// text.
func (c *Choice) WhyUnclear() i18n.Text {
	first := c.sources[0]
	paths := []string{first.Path}
	for _, s := range c.Rivals() {
		a, b, _ := filename.Fork(first.Path, s.Path)
		isVersion := filename.AreCopies(a, b) ||
			filename.HasWord(a+" "+b, filename.BackupWords+filename.VersionWords+filename.FinalWords) ||
			s.outline.Hash == first.outline.Hash
		if first.mayBeForAnother(c.Exercise) && s.mayBeForAnother(c.Exercise) && !isVersion {
			paths = append(paths, s.Path)
		}
	}

	if len(paths) == 1 {
		return i18n.Text{}
	}
	return i18n.T(
		"nothing tells which of %s is for %s: name its folder or file after the exercise",
		"het is niet duidelijk welke van %s bij %s hoort: noem de map of het bestand naar de oefening",
		filename.ListSome(paths), c.Exercise.Name)
}

// Main returns the file that was chosen first, which the others were added to.
func (c *Choice) Main() *Source { return c.sources[0] }

// SameAs reports whether two choices hold the same source, whatever the files are called.
func (c *Choice) SameAs(other *Choice) bool {
	return slices.EqualFunc(slices.Concat(c.top, c.packages), slices.Concat(other.top, other.packages),
		func(a, b *Source) bool { return bytes.Equal(textfile.Text(a.data), textfile.Text(b.data)) })
}

// Covers reports whether c has all the source that other has, apart from layout and comments.
func (c *Choice) Covers(other *Choice) bool {
	own := slices.Concat(c.top, c.packages)
	return !slices.ContainsFunc(slices.Concat(other.top, other.packages), func(s *Source) bool {
		return !slices.ContainsFunc(own, func(chosen *Source) bool { return chosen.outline.Hash == s.outline.Hash })
	})
}
