package submission

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/submission/filename"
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
	unsure  bool // several owners are being graded, and nothing tells them apart
	claimed bool // it was graded, or a note says why not
}

// NewSource examines the file at the slash-separated filePath within an upload. It
// keeps data, which is the file as it was saved, in any encoding.
func (c *Catalog) NewSource(filePath string, data []byte) *Source {
	s := &Source{Path: filePath, data: data, outline: gosrc.OutlineOf(textfile.Text(data))}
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
		if s.outline.Declared[name] == 0 || name == "main" || slices.ContainsFunc(others, asksForIt) {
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

// answers reports whether ex is among the owners of s.
func (s *Source) answers(ex *Exercise) bool { return slices.Contains(s.Owners, ex) }

// Solves reports whether s is a real attempt at most of ex: not the skeleton, not
// mostly stubs, and not a file that the student told Go to leave out.
func (s *Source) Solves(ex *Exercise) bool {
	return s.answers(ex) && 2*(s.declares(ex)-s.outline.Stubs) > len(ex.api) && !s.isSkeletonOf(ex) && !s.isSetAside()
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

func (s *Source) name() string { return path.Base(s.Path) }

func (s *Source) dir() string { return dirOf(s.Path) }

func dirOf(filePath string) string {
	dir, _ := path.Split(filePath)
	return strings.TrimSuffix(dir, "/")
}

// IsEmpty reports whether s holds nothing but white space.
func (s *Source) IsEmpty() bool { return len(bytes.Trim(s.data, " \t\r\n\ufeff")) == 0 }

func (s *Source) hasTestName() bool { return gosrc.IsTestStem(filename.Stem(s.name())) }

// isOwnTest reports whether s is a test that the student wrote. A file that answers
// an exercise is one only if it has both a test's name and tests in it.
func (s *Source) isOwnTest() bool {
	if len(s.Owners) > 0 {
		return s.outline.HoldsTests() && s.hasTestName()
	}
	return s.outline.HoldsTests() || s.hasTestName()
}

// isSetAside reports whether the student told Go to leave the file out.
func (s *Source) isSetAside() bool {
	return s.outline.Ignored || s.hasTestName() || strings.HasPrefix(s.name(), "_")
}

// isConditional reports whether the file is built on some systems only.
func (s *Source) isConditional() bool {
	return s.outline.Constrained || filename.IsForOneSystem(filename.Stem(s.name())+".go")
}

// usableName returns the name of s with the extension .go. If the file is
// essential, underscores that would make Go skip it are taken out too.
func (s *Source) usableName(essential bool) string {
	base := filename.Stem(s.name())
	if essential && (s.isSetAside() || filename.IsForOneSystem(base+".go")) {
		base = strings.ReplaceAll(strings.TrimLeft(base, "_"), "_", "-")
	}
	if base == "" {
		base = "solution"
	}
	return base + ".go"
}

// clash returns the first name that both files declare, or "".
func (s *Source) clash(other *Source) (first string) {
	for name := range s.outline.Declared {
		if other.outline.Declared[name] != 0 && (first == "" || name < first) {
			first = name
		}
	}
	return first
}

// needs reports whether s is incomplete without other: other declares something
// that s mentions, adds a method to one of its types, or initialises it.
func (s *Source) needs(other *Source) bool {
	for name := range other.outline.Declared {
		receiver, _, isMethod := strings.Cut(name, ".")
		if isMethod && s.outline.Declared[receiver] != 0 ||
			s.outline.Used[name] && s.outline.Declared[name] == 0 && name != "main" {
			return true
		}
	}
	for name, kind := range s.outline.Declared {
		if other.outline.HasInit && kind == gosrc.DataDecl && other.outline.Used[name] {
			return true
		}
	}
	return false
}

// DeclaresMostOf reports whether s declares more than half of the API of ex.
func (s *Source) DeclaresMostOf(ex *Exercise) bool { return 2*s.declares(ex) > len(ex.api) }

// LooksLikeGo reports whether s has a package clause and a declaration.
func (s *Source) LooksLikeGo() bool { return s.outline.Package != "" && len(s.outline.Declared) > 0 }

// IsStray reports whether s is work that no choice so far has taken or has
// explained, and that is not known to be for another exercise.
func (c *Catalog) IsStray(s *Source) bool {
	return !s.claimed && !s.IsEmpty() && !s.isOwnTest() && !c.isAccountedFor(s)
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
