package submission

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/submission/filename"
	"example.com/grade/cmd/grade/internal/text/i18n"
	"example.com/grade/cmd/grade/internal/text/textfile"
)

// Source is a Go file that a student handed in, with the exercises that it seems
// to be for. [Catalog.NewSource] makes one.
type Source struct {
	// Path is the file's slash-separated path within the upload.
	Path string
	// Cut is set by the caller if it read only the start of the file.
	Cut bool
	// Named is the exercise that the file's path, or else its package, is named
	// after. It is nil if there is none.
	Named *Exercise
	// Owners are the exercises that the file answers, going by what it declares.
	Owners []*Exercise

	data    []byte // as it was saved
	outline gosrc.Outline
	parsed  *syntax // see [Source.syntax]

	standing   standing
	whySkipped i18n.Text // why the go command would not build it

	unsure  bool // several owners are being graded, and nothing tells them apart
	claimed bool // it was graded, or a note says why not
}

// NewSource examines the file at the slash-separated filePath within an upload. It
// keeps data, which is the file as it was saved, in any encoding.
func (c *Catalog) NewSource(filePath string, data []byte) *Source {
	text := textfile.Text(data)
	s := &Source{Path: filePath, data: data, outline: gosrc.OutlineOf(text)}
	s.standing, s.whySkipped = standingOf(s.name(), text)
	if s.Named = c.inPath(filePath, c.Mentioned); s.Named == nil {
		s.Named = c.Called(s.outline.Package)
	}
	if asked := c.aliases[s.Named]; asked != nil && c.inPath(s.dir(), c.Mentioned) != s.Named {
		s.Named = asked
	}

	c.attribute(s)
	if s.Named == nil {
		if near := c.inPath(filePath, c.Misspelt); len(s.Owners) == 0 || slices.Contains(s.Owners, near) {
			s.Named = near
			c.attribute(s)
		}
	}
	return s
}

// attribute sets s.Owners. The exercise that s is named after has the first
// claim, else the one whose API fits best; another needs evidence of its own.
func (c *Catalog) attribute(s *Source) {
	s.Owners, s.unsure = nil, false
	if s.Named != nil && len(s.Named.api) == 0 {
		return // its skeleton is not known, so the name has the last word
	}

	if s.Named != nil && s.declares(s.Named) > 0 {
		s.Owners = []*Exercise{s.Named}
	} else {
		s.Owners = c.bestFits(s)
		asked := slices.DeleteFunc(slices.Clone(s.Owners), func(ex *Exercise) bool {
			return !slices.Contains(c.Asked, ex)
		})
		s.unsure = len(asked) > 1 && !s.answersApart(asked[1], asked[:1])
	}

	first := slices.Clone(s.Owners)
	for _, ex := range c.all {
		if len(first) > 0 && !slices.Contains(first, ex) && s.answersApart(ex, first) {
			s.Owners = append(s.Owners, ex)
		}
	}
}

// bestFits returns the exercises of whose API s declares the most names.
func (c *Catalog) bestFits(s *Source) []*Exercise {
	var best []*Exercise
	most := 0
	for _, ex := range c.all {
		fit := 2 * s.declares(ex)
		if ex.api["main"] != 0 && s.outline.Declared["main"] != 0 {
			fit-- // anyone may write a main
		}
		switch {
		case fit == 1 && s.Named != nil:
		case fit > most:
			best, most = []*Exercise{ex}, fit
		case fit == most && fit > 0:
			best = append(best, ex)
		}
	}
	return best
}

// answersApart reports whether s declares a function of ex, or half of its API,
// that none of the others asks for.
func (s *Source) answersApart(ex *Exercise, others []*Exercise) bool {
	own := 0
	for name, kind := range ex.api {
		asksForIt := func(o *Exercise) bool { return o.api[name] != 0 }
		if s.outline.Declared[name] != kind || name == "main" || slices.ContainsFunc(others, asksForIt) {
			continue
		}
		if own++; kind == gosrc.FuncDecl || 2*own > len(ex.api) {
			return true
		}
	}
	return false
}

// declares counts the names of ex's API in s.
func (s *Source) declares(ex *Exercise) (count int) {
	for name := range ex.api {
		if s.outline.Declared[name] != 0 {
			count++
		}
	}
	return count
}

// implements counts the names of ex's API in s that are more than a stub.
func (s *Source) implements(ex *Exercise) int { return s.declares(ex) - s.outline.Stubs }

// answers reports whether ex is among the owners of s.
func (s *Source) answers(ex *Exercise) bool { return slices.Contains(s.Owners, ex) }

// Solves reports whether s is a real attempt at most of ex: not the skeleton, not
// mostly stubs, and not a file that the student told Go to leave out.
func (s *Source) Solves(ex *Exercise) bool {
	return s.answers(ex) && 2*s.implements(ex) > len(ex.api) && !s.isSkeletonOf(ex) && !s.isSetAside()
}

// mayBeForAnother reports whether nothing tells that s is for ex, rather than
// for another exercise that asks for the same.
func (s *Source) mayBeForAnother(ex *Exercise) bool {
	return s.Named != ex && slices.ContainsFunc(s.Owners, func(other *Exercise) bool {
		return other != ex && !s.answersApart(ex, []*Exercise{other})
	})
}

// isSkeletonOf reports whether s is a file of the skeleton of ex, apart from
// layout, comments and the package's name.
func (s *Source) isSkeletonOf(ex *Exercise) bool { return slices.Contains(ex.skeleton, s.outline.Hash) }

// isUntouched reports whether s holds no work on ex.
func (s *Source) isUntouched(ex *Exercise) bool { return s.isSkeletonOf(ex) || s.implements(ex) <= 0 }

func (s *Source) name() string { return path.Base(s.Path) }

func (s *Source) dir() string { return dirOf(s.Path) }

func dirOf(filePath string) string {
	dir, _ := path.Split(filePath)
	return strings.TrimSuffix(dir, "/")
}

// IsEmpty reports whether s holds nothing but white space.
func (s *Source) IsEmpty() bool { return len(bytes.Trim(s.data, " \t\r\n\ufeff")) == 0 }

func (s *Source) hasTestName() bool { return gosrc.IsTestStem(filename.Stem(s.name())) }

// IsOwnTest reports whether s is a test that the student wrote, and no answer. A
// file that answers an exercise is one only if it has both a test's name and tests.
func (s *Source) IsOwnTest() bool {
	if len(s.Owners) > 0 {
		return s.outline.HoldsTests() && s.hasTestName()
	}
	return s.outline.HoldsTests() || s.hasTestName()
}

// isSetAside reports whether the student told Go to leave the file out, or its
// folder: Go looks for no package in _old.
func (s *Source) isSetAside() bool {
	return s.standing == setAside || slices.ContainsFunc(strings.Split(s.dir(), "/"), func(folder string) bool {
		return strings.HasPrefix(folder, "_") && strings.Trim(folder, "_") != ""
	})
}

// clashes returns the names that both files declare, sorted.
func (s *Source) clashes(other *Source) (names []string) {
	for name := range s.outline.Declared {
		if other.outline.Declared[name] != 0 {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// DeclaresMostOf reports whether s declares more than half of the API of ex.
func (s *Source) DeclaresMostOf(ex *Exercise) bool { return 2*s.declares(ex) > len(ex.api) }

// LooksLikeGo reports whether s has a package clause and a declaration.
func (s *Source) LooksLikeGo() bool { return s.outline.Package != "" && len(s.outline.Declared) > 0 }

// IsStray reports whether s is work that no choice so far has taken or has
// explained, and that is not known to be for another exercise.
func (c *Catalog) IsStray(s *Source) bool {
	return !s.claimed && !s.IsEmpty() && !s.IsOwnTest() && !c.isAccountedFor(s)
}

// MayBeFor reports whether s, a stray, could be an attempt at ex. A mere func main is
// taken to try out another exercise.
func (s *Source) MayBeFor(ex *Exercise) bool {
	onlyMain := len(s.outline.Declared) == 1 && s.outline.Declared["main"] != 0
	return s.Named == ex || s.declares(ex) > 0 || s.Named == nil && !onlyMain
}

// isAccountedFor reports whether s is another attempt's or another week's work.
func (c *Catalog) isAccountedFor(s *Source) bool {
	if len(s.Owners) > 0 {
		return true
	}
	fitsAsked := slices.ContainsFunc(c.Asked, func(ex *Exercise) bool {
		return s.declares(ex) > 0 && ex.api["main"] == 0
	})
	return s.Named != nil && !slices.Contains(c.Asked, s.Named) && !fitsAsked
}
