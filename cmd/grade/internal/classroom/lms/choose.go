package lms

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// choice is the files of one folder that make up an answer.
type choice struct {
	ex      *exercise
	from    *snapshot
	sources []*source // the likeliest first
	notes   []i18n.Text
	doubts  []i18n.Text // notes that the teacher should see too
}

// choose picks the answer to ex, or returns nil. With anything set, Go source
// that shows no sign of any exercise will do.
func (snap *snapshot) choose(ex *exercise, anything bool) *choice {
	var candidates []*source
	for _, s := range snap.sources {
		unowned := len(s.owners) == 0 && (s.named == ex || anything && s.named == nil)
		if !s.isOwnTest() && !s.isEmpty() && (s.answers(ex) || unowned) {
			candidates = append(candidates, s)
		}
	}
	if len(candidates) == 0 {
		return nil
	}
	rank(candidates, ex)
	c := &choice{ex: ex, from: snap, sources: []*source{candidates[0]}}
	c.gather()
	c.explain(candidates)
	return c
}

// rank sorts the likeliest answer first. Files' times play no part, since
// copying, cloning and unzipping change them.
func rank(sources []*source, ex *exercise) {
	if len(sources) < 2 {
		return
	}
	merits := make(map[*source][]int64, len(sources))
	for _, s := range sources {
		_, fileCopy := splitCopyNumber(stem(s.name()))
		_, dirCopy := splitCopyNumber(stem(s.dir()))
		merits[s] = []int64{
			oneIf(s.answers(ex)),
			oneIf(!s.isSetAside()),
			oneIf(!s.isSkeletonOf(ex)),
			oneIf(s.declares(ex) > s.stubs),
			oneIf(!hasWord(s.path, backupWords)),
			oneIf(classify(s.name()) == goFile && !s.isConditional()),
			oneIf(s.named == ex),
			int64(s.declares(ex) - s.stubs),
			dirCopy,
			fileCopy,
			oneIf(strings.HasSuffix(s.path, ".go")),
			-int64(strings.Count(s.path, "/")),
		}
	}
	slices.SortStableFunc(sources, func(a, b *source) int {
		return cmp.Or(slices.Compare(merits[b], merits[a]), strings.Compare(a.path, b.path))
	})
}

func oneIf(condition bool) int64 {
	if condition {
		return 1
	}
	return 0
}

// gather adds the first source's neighbours. Where the folder also holds another
// exercise it takes only those needed, so that one exercise can't break another.
func (c *choice) gather() {
	first := c.sources[0]
	var neighbours []*source
	shared := false
	for _, s := range c.from.sources {
		switch {
		case s == first || s.dir() != first.dir() || s.isEmpty():
		case s.isOwnTest():
			s.claimed = true
			c.notes = append(c.notes, i18n.T("%s holds your own tests and was left out", "%s bevat je eigen tests en telt niet mee", s.name()))
		case !s.isSetAside():
			neighbours = append(neighbours, s)
			shared = shared || !s.answers(c.ex) && (len(s.owners) > 0 || s.named != nil && s.named != c.ex && s.named != first.named)
		}
	}
	rank(neighbours, c.ex)
	for grew := true; grew; {
		before := len(neighbours)
		neighbours = slices.DeleteFunc(neighbours, func(s *source) bool {
			needed := slices.ContainsFunc(c.sources, func(chosen *source) bool { return chosen.needs(s) })
			wanted := s.answers(c.ex) || s.pkg == first.pkg && (needed || !shared) || needed && !shared
			if wanted {
				c.add(s)
			}
			return wanted
		})
		grew = len(neighbours) < before
	}
}

func (c *choice) add(s *source) {
	s.claimed = true
	variant := s.isConditional() && !s.answers(c.ex) // its constraints decide, later
	for _, chosen := range c.sources {
		if name := s.clash(chosen); name != "" && !variant {
			c.leaveOut(s, chosen, i18n.T("both declare %s", "beide declareren %s", name))
			return
		}
	}
	c.sources = append(c.sources, s)
}

func (c *choice) leaveOut(s, winner *source, why i18n.Text) {
	s.claimed = true
	switch {
	case s.isSkeletonOf(c.ex):
		c.notes = append(c.notes, i18n.T("%s is the untouched skeleton and was left out", "%s is de onveranderde startcode en telt niet mee", s.path))
	case bytes.Equal(s.data, winner.data):
		c.notes = append(c.notes, i18n.T("%s is a copy of %s and was left out", "%s is een kopie van %s en telt niet mee", s.path, winner.path))
	default:
		c.doubts = append(c.doubts, i18n.T("%s was graded and %s was not: %s", "%s is nagekeken en %s niet: %s", winner.path, s.path, why))
	}
}

// explain accounts for the candidates that lost, and for what was guessed.
func (c *choice) explain(candidates []*source) {
	first := c.sources[0]
	first.claimed = true
	for _, s := range candidates {
		if s.answers(c.ex) && s != first && (s.dir() != first.dir() || s.isSetAside()) {
			c.leaveOut(s, first, i18n.T("both answer this exercise", "beide zijn een antwoord op deze oefening"))
		}
	}
	switch {
	case first.unsure:
		c.doubts = append(c.doubts, i18n.T("%s fits several exercises equally well, and was graded for each",
			"%s past even goed bij meerdere oefeningen en is voor elk ervan nagekeken", first.path))
	case !first.answers(c.ex) && first.named != c.ex:
		c.doubts = append(c.doubts, i18n.T("%s declares nothing that the exercise asks for, but is all there is",
			"%s declareert niets van wat de oefening vraagt, maar iets anders is er niet", first.path))
	case first.named != nil && first.named != c.ex:
		c.doubts = append(c.doubts, i18n.T("%s is named after %s, but declares what this exercise asks for",
			"%s is genoemd naar %s, maar declareert wat deze oefening vraagt", first.path, first.named.name))
	}
}

// rivals returns the other solutions that could as well have been chosen.
func (c *choice) rivals() []*source {
	first := c.sources[0]
	return slices.DeleteFunc(slices.Clone(c.from.sources), func(s *source) bool {
		return slices.Contains(c.sources, s) || !s.solves(c.ex) || s.clash(first) == ""
	})
}

// whyUnclear is not zero if the choice is a blind one among several exercises' answers.
func (c *choice) whyUnclear() i18n.Text {
	first := c.sources[0]
	paths := []string{first.path}
	for _, s := range c.rivals() {
		a, b, _ := fork(first.path, s.path)
		isVersion := areCopies(a, b) || hasWord(a+" "+b, backupWords+versionWords) || s.tokens == first.tokens
		if first.mayBeForAnother(c.ex) && s.mayBeForAnother(c.ex) && !isVersion {
			paths = append(paths, s.path)
		}
	}
	if len(paths) == 1 {
		return i18n.Text{}
	}
	return i18n.T("nothing tells which of %s is for %s: name its folder or file after the exercise",
		"het is niet duidelijk welke van %s bij %s hoort: noem de map of het bestand naar de oefening", listSome(paths), c.ex.name)
}

// work returns the choice under names that Go builds.
func (c *choice) work() Work {
	first := c.sources[0]
	w := Work{Dir: first.dir(), Submitted: first.committed, Notes: slices.Concat(c.doubts, c.notes)}
	for _, s := range c.sources {
		name := s.usableName(s == first || s.answers(c.ex))
		for n := 2; slices.ContainsFunc(w.Files, func(f course.File) bool { return strings.EqualFold(f.Name, name) }); n++ {
			name = fmt.Sprintf("%s-%d.go", stem(s.name()), n)
		}
		if name != s.name() {
			w.Notes = append(w.Notes, i18n.T("%s was read as %s", "%s is gelezen als %s", s.name(), name))
		}
		if s.cut {
			w.Notes = append(w.Notes, i18n.T("only the first %d MB of %s were read", "alleen de eerste %d MB van %s zijn gelezen", len(s.data)>>20, s.name()))
		}
		w.Files = append(w.Files, course.File{Name: name, Data: s.data})
	}
	for _, f := range c.from.foreign {
		if dirOf(f.Name) == w.Dir {
			w.Files = append(w.Files, course.File{Name: f.Name[strings.LastIndexByte(f.Name, '/')+1:], Data: f.Data})
		}
	}
	slices.SortStableFunc(w.Files, func(a, b course.File) int { return strings.Compare(a.Name, b.Name) })
	return w
}

func (c *choice) sameAs(other *choice) bool {
	return slices.EqualFunc(c.sources, other.sources, func(a, b *source) bool { return bytes.Equal(asText(a.data), asText(b.data)) })
}
