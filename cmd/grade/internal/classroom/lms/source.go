package lms

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"time"
)

// source is a Go file that a student handed in.
type source struct {
	outline
	path      string // within the hand-in
	data      []byte
	committed time.Time // if it came from a repository's history
	cut       bool      // data is only the start

	named   *exercise   // the one that its path, else its package, names
	owners  []*exercise // those whose API it is an answer to
	unsure  bool        // several owners are being graded, and nothing tells them apart
	claimed bool        // it was graded, or a note says why not
}

func (c *catalog) newSource(filePath string, data []byte) *source {
	s := &source{path: filePath, data: data, outline: outlineOf(asText(data))}
	if s.named = c.inPath(filePath, c.mentioned); s.named == nil {
		s.named = c.called(s.pkg)
	}
	if heir := c.heirs[s.named]; heir != nil && c.inPath(s.dir(), c.mentioned) != s.named {
		s.named = heir
	}
	c.attribute(s)
	if s.named == nil {
		if near := c.inPath(filePath, c.misspelt); len(s.owners) == 0 || slices.Contains(s.owners, near) {
			s.named = near
			c.attribute(s)
		}
	}
	return s
}

// attribute sets s.owners. The exercise that s is named after has the first
// claim, else the one whose API fits best; another needs evidence of its own.
func (c *catalog) attribute(s *source) {
	s.owners, s.unsure = nil, false
	if s.named != nil && len(s.named.api) == 0 {
		return // its skeleton is not known, so the name has the last word
	}
	if s.named != nil && s.declares(s.named) > 0 {
		s.owners = []*exercise{s.named}
	} else {
		s.owners = c.bestFits(s)
		asked := slices.DeleteFunc(slices.Clone(s.owners), func(ex *exercise) bool { return !slices.Contains(c.asked, ex) })
		s.unsure = len(asked) > 1 && !s.answersApart(asked[1], asked[:1])
	}
	first := slices.Clone(s.owners)
	for _, ex := range c.all {
		if len(first) > 0 && !slices.Contains(first, ex) && s.answersApart(ex, first) {
			s.owners = append(s.owners, ex)
		}
	}
}

func (c *catalog) bestFits(s *source) []*exercise {
	var best []*exercise
	most := 0
	for _, ex := range c.all {
		fit := 2 * s.declares(ex)
		if ex.api["main"] != 0 && s.declared["main"] != 0 {
			fit-- // anyone may write a main
		}
		switch {
		case fit == 1 && s.named != nil:
		case fit > most:
			best, most = []*exercise{ex}, fit
		case fit == most && fit > 0:
			best = append(best, ex)
		}
	}
	return best
}

// answersApart reports whether s declares a function of ex, or half of its API,
// that none of the others asks for.
func (s *source) answersApart(ex *exercise, others []*exercise) bool {
	own := 0
	for name, kind := range ex.api {
		if s.declared[name] == 0 || name == "main" || slices.ContainsFunc(others, func(o *exercise) bool { return o.api[name] != 0 }) {
			continue
		}
		if own++; kind == funcDecl || 2*own > len(ex.api) {
			return true
		}
	}
	return false
}

// declares counts the names of ex's API in s.
func (s *source) declares(ex *exercise) (count int) {
	for name := range ex.api {
		if s.declared[name] != 0 {
			count++
		}
	}
	return count
}

func (s *source) answers(ex *exercise) bool { return slices.Contains(s.owners, ex) }

// solves reports whether s is a real attempt at most of ex.
func (s *source) solves(ex *exercise) bool {
	return s.answers(ex) && 2*(s.declares(ex)-s.stubs) > len(ex.api) && !s.isSkeletonOf(ex) && !s.isSetAside()
}

// mayBeForAnother reports whether nothing tells that s is for ex, rather than
// for another exercise that asks for the same.
func (s *source) mayBeForAnother(ex *exercise) bool {
	return s.named != ex && slices.ContainsFunc(s.owners, func(other *exercise) bool {
		return other != ex && !s.answersApart(ex, []*exercise{other})
	})
}

func (s *source) isSkeletonOf(ex *exercise) bool { return slices.Contains(ex.skeleton, s.tokens) }

func (s *source) name() string { return path.Base(s.path) }

func (s *source) dir() string { return dirOf(s.path) }

func dirOf(filePath string) string {
	dir, _ := path.Split(filePath)
	return strings.TrimSuffix(dir, "/")
}

func (s *source) isEmpty() bool { return len(bytes.Trim(s.data, " \t\r\n\ufeff")) == 0 }

func (s *source) hasTestName() bool { return testSuffix().MatchString(stem(s.name())) }

// isOwnTest is false for a solution that merely has a test's name, or a test in it.
func (s *source) isOwnTest() bool {
	if len(s.owners) > 0 {
		return s.isTest && s.hasTestName()
	}
	return s.isTest || s.hasTestName()
}

// isSetAside reports whether the student told Go to leave the file out.
func (s *source) isSetAside() bool {
	return s.ignored || s.hasTestName() || strings.HasPrefix(s.name(), "_")
}

// isConditional reports whether the file is built on some systems only.
func (s *source) isConditional() bool { return s.constrained || isForOneSystem(stem(s.name())+".go") }

// usableName returns a name under which Go builds the file.
func (s *source) usableName(essential bool) string {
	base := stem(s.name())
	if essential && (s.isSetAside() || isForOneSystem(base+".go")) {
		base = strings.ReplaceAll(strings.TrimLeft(base, "_"), "_", "-")
	}
	if base == "" {
		base = "solution"
	}
	return base + ".go"
}

// clash returns the first name that both files declare, or "".
func (s *source) clash(other *source) (first string) {
	for name := range s.declared {
		if other.declared[name] != 0 && (first == "" || name < first) {
			first = name
		}
	}
	return first
}

// needs reports whether s is incomplete without other: other declares something
// that s mentions, adds a method to one of its types, or initialises it.
func (s *source) needs(other *source) bool {
	for name := range other.declared {
		receiver, _, isMethod := strings.Cut(name, ".")
		if isMethod && s.declared[receiver] != 0 || s.used[name] && s.declared[name] == 0 && name != "main" {
			return true
		}
	}
	for name, kind := range s.declared {
		if other.hasInit && kind == dataDecl && other.used[name] {
			return true
		}
	}
	return false
}
