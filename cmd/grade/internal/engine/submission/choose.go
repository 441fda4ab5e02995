package submission

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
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
}

// Choice is the files of one folder that make up the answer to one exercise.
type Choice struct {
	// Exercise is the one that the files answer.
	Exercise *Exercise
	// Doubts are notes that the teacher should see too. The caller may add to them.
	Doubts []i18n.Text

	from    *Upload
	sources []*Source   // the likeliest first
	notes   []i18n.Text // for the student only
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
		if !s.isOwnTest() && !s.IsEmpty() && (s.answers(ex) || unowned) {
			candidates = append(candidates, s)
		}
	}
	if len(candidates) == 0 {
		return nil
	}

	rank(candidates, ex)
	c := &Choice{Exercise: ex, from: u, sources: []*Source{candidates[0]}}
	c.addNeighbours()
	c.explain(candidates)
	return c
}

// rank sorts the likeliest answer first. Files' times play no part, since
// copying, cloning and unzipping change them.
func rank(sources []*Source, ex *Exercise) {
	if len(sources) < 2 {
		return
	}

	// Each source gets a list of scores, of which an earlier one outweighs all later
	// ones.
	merits := make(map[*Source][]int64, len(sources))
	for _, s := range sources {
		_, fileCopy := filename.SplitCopyNumber(filename.Stem(s.name()))
		_, dirCopy := filename.SplitCopyNumber(filename.Stem(s.dir()))
		merits[s] = []int64{
			oneIf(s.answers(ex)),
			oneIf(!s.isSetAside()),
			oneIf(!s.isSkeletonOf(ex)),
			oneIf(s.declares(ex) > s.outline.Stubs),
			oneIf(!filename.HasWord(s.Path, filename.BackupWords)),
			oneIf(filename.Classify(s.name()) == filename.Go && !s.isConditional()),
			oneIf(s.Named == ex),
			int64(s.declares(ex) - s.outline.Stubs),
			dirCopy,
			fileCopy,
			oneIf(strings.HasSuffix(s.Path, ".go")),
			-int64(strings.Count(s.Path, "/")),
		}
	}

	slices.SortStableFunc(sources, func(a, b *Source) int {
		return cmp.Or(slices.Compare(merits[b], merits[a]), strings.Compare(a.Path, b.Path))
	})
}

func oneIf(condition bool) int64 {
	if condition {
		return 1
	}
	return 0
}

// addNeighbours adds the files that are in the folder of the first source. Where
// that folder also holds another exercise, it takes only the files that are needed,
// so that one exercise cannot break another.
func (c *Choice) addNeighbours() {
	first := c.sources[0]
	var neighbours []*Source
	shared := false
	for _, s := range c.from.Sources {
		switch {
		case s == first || s.dir() != first.dir() || s.IsEmpty():
		case s.isOwnTest():
			s.claimed = true
			c.notes = append(c.notes, i18n.T(
				"%s holds your own tests and was left out",
				"%s bevat je eigen tests en telt niet mee", s.name()))
		case !s.isSetAside():
			neighbours = append(neighbours, s)
			namesAnother := s.Named != nil && s.Named != c.Exercise && s.Named != first.Named
			shared = shared || !s.answers(c.Exercise) && (len(s.Owners) > 0 || namesAnother)
		}
	}

	// A file that is added may need others, so repeat until nothing changes.
	rank(neighbours, c.Exercise)
	for grew := true; grew; {
		before := len(neighbours)
		neighbours = slices.DeleteFunc(neighbours, func(s *Source) bool {
			needed := slices.ContainsFunc(c.sources, func(chosen *Source) bool { return chosen.needs(s) })
			samePackage := s.outline.Package == first.outline.Package
			wanted := s.answers(c.Exercise) || samePackage && (needed || !shared) || needed && !shared
			if wanted {
				c.add(s)
			}
			return wanted
		})
		grew = len(neighbours) < before
	}
}

// add adds s to the choice, unless it declares a name that a chosen file also does.
func (c *Choice) add(s *Source) {
	s.claimed = true
	variant := s.isConditional() && !s.answers(c.Exercise) // its constraints decide, later
	for _, chosen := range c.sources {
		if name := s.clash(chosen); name != "" && !variant {
			c.leaveOut(s, chosen, i18n.T("both declare %s", "beide declareren %s", name))
			return
		}
	}
	c.sources = append(c.sources, s)
}

// leaveOut notes that s lost to winner. That is a doubt for the teacher, with why
// as its reason, unless s is the skeleton or an exact copy.
func (c *Choice) leaveOut(s, winner *Source, why i18n.Text) {
	s.claimed = true
	switch {
	case s.isSkeletonOf(c.Exercise):
		c.notes = append(c.notes, i18n.T(
			"%s is the untouched skeleton and was left out",
			"%s is de onveranderde startcode en telt niet mee", s.Path))
	case bytes.Equal(s.data, winner.data):
		c.notes = append(c.notes, i18n.T(
			"%s is a copy of %s and was left out",
			"%s is een kopie van %s en telt niet mee", s.Path, winner.Path))
	default:
		c.Doubts = append(c.Doubts, i18n.T(
			"%s was graded and %s was not: %s",
			"%s is nagekeken en %s niet: %s", winner.Path, s.Path, why))
	}
}

// explain accounts for the candidates that lost, and for what was guessed.
func (c *Choice) explain(candidates []*Source) {
	first := c.sources[0]
	first.claimed = true
	for _, s := range candidates {
		if s.answers(c.Exercise) && s != first && (s.dir() != first.dir() || s.isSetAside()) {
			c.leaveOut(s, first, i18n.T("both answer this exercise", "beide zijn een antwoord op deze oefening"))
		}
	}

	switch {
	case first.unsure:
		c.Doubts = append(c.Doubts, i18n.T(
			"%s fits several exercises equally well, and was graded for each",
			"%s past even goed bij meerdere oefeningen en is voor elk ervan nagekeken", first.Path))
	case !first.answers(c.Exercise) && first.Named != c.Exercise:
		c.Doubts = append(c.Doubts, i18n.T(
			"%s declares nothing that the exercise asks for, but is all there is",
			"%s declareert niets van wat de oefening vraagt, maar iets anders is er niet", first.Path))
	case first.Named != nil && first.Named != c.Exercise:
		c.Doubts = append(c.Doubts, i18n.T(
			"%s is named after %s, but declares what this exercise asks for",
			"%s is genoemd naar %s, maar declareert wat deze oefening vraagt", first.Path, first.Named.Name))
	}
}

// Rivals returns the other solutions in the upload that could as well have been
// chosen.
func (c *Choice) Rivals() []*Source {
	first := c.sources[0]
	return slices.DeleteFunc(slices.Clone(c.from.Sources), func(s *Source) bool {
		return slices.Contains(c.sources, s) || !s.Solves(c.Exercise) || s.clash(first) == ""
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
			filename.HasWord(a+" "+b, filename.BackupWords+filename.VersionWords) ||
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

// Files returns the folder of the chosen files within the upload, the files
// themselves, and all notes for the student, the doubts first. The files are not
// decoded, and have base names under which Go builds them.
func (c *Choice) Files() (dir string, files []course.File, notes []i18n.Text) {
	first := c.sources[0]
	dir, notes = first.dir(), slices.Concat(c.Doubts, c.notes)
	for _, s := range c.sources {
		name := s.usableName(s == first || s.answers(c.Exercise))
		hasName := func(f course.File) bool { return strings.EqualFold(f.Name, name) }
		for n := 2; slices.ContainsFunc(files, hasName); n++ {
			name = fmt.Sprintf("%s-%d.go", filename.Stem(s.name()), n)
		}
		if name != s.name() {
			notes = append(notes, i18n.T("%s was read as %s", "%s is gelezen als %s", s.name(), name))
		}
		if s.Cut {
			notes = append(notes, i18n.T(
				"only the first %d MB of %s were read",
				"alleen de eerste %d MB van %s zijn gelezen", len(s.data)>>20, s.name()))
		}
		files = append(files, course.File{Name: name, Data: s.data})
	}

	// Foreign files in the same folder go along, so that the submission is refused for
	// them.
	for _, f := range c.from.Foreign {
		if dirOf(f.Name) == dir {
			files = append(files, course.File{Name: f.Name[strings.LastIndexByte(f.Name, '/')+1:], Data: f.Data})
		}
	}
	slices.SortStableFunc(files, func(a, b course.File) int { return strings.Compare(a.Name, b.Name) })
	return dir, files, notes
}

// Main returns the file that was chosen first, which the others were added to.
func (c *Choice) Main() *Source { return c.sources[0] }

// SameAs reports whether two choices hold the same text, whatever the files are
// called.
func (c *Choice) SameAs(other *Choice) bool {
	return slices.EqualFunc(c.sources, other.sources, func(a, b *Source) bool {
		return bytes.Equal(textfile.Text(a.data), textfile.Text(b.data))
	})
}
