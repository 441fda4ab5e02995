package propose

import (
	"slices"
	"strconv"
	"strings"
)

// A kind is a sort of Python value.
type kind uint8

const (
	unknown kind = iota
	boolean
	integer
	huge // an integer that an int cannot hold
	float
	text
	binary
	date
	object   // class
	walkable // parts: the element; all that is known is that it can be walked
	list     // parts: the element
	set      // parts: the element
	iterator // parts: the element
	tuple    // parts: one for each item
	dict     // parts: key and value
	function // parts: the parameters, then the result
	mixed
)

// maxDepth bounds the nesting of a shape, which a value that is put into itself would deepen for ever.
const maxDepth = 6

// A shape describes all the values that were seen in one place.
type shape struct {
	kind   kind
	class  string
	parts  []*shape
	orNone bool // None was among them
}

func of(k kind, parts ...*shape) *shape { return &shape{kind: k, parts: parts} }

func (s *shape) isNumber() bool { return integer <= s.kind && s.kind <= float }

// isCollection reports whether s has elements, the first of its parts or all of them.
func (s *shape) isCollection() bool { return walkable <= s.kind && s.kind <= dict }

// element returns the shape of what a for would give. It is a part of s if s has one for that.
func (s *shape) element() *shape {
	switch {
	case s.kind == text:
		return of(text)
	case s.kind == tuple:
		all := of(unknown)
		for _, part := range s.parts {
			all.absorb(part)
		}
		return all
	case s.isCollection():
		return s.parts[0]
	}
	return of(unknown)
}

// absorb widens s so that it also describes other, of which it keeps no part.
func (s *shape) absorb(other *shape) { s.merge(other, 0, false) }

// fill is absorb for a value that may be a mistake. It only settles what is unknown, and widens numbers.
func (s *shape) fill(other *shape) { s.merge(other, 0, true) }

func (s *shape) merge(other *shape, depth int, weak bool) {
	if s == other {
		return
	}
	s.orNone = s.orNone || other.orNone && !weak
	switch {
	case other.kind == unknown || s.kind == mixed:
	case depth > maxDepth:
		s.kind, s.parts = mixed, nil
	case s.kind == unknown:
		s.adopt(other, depth)
	case s.isNumber() && other.isNumber():
		s.kind = max(s.kind, other.kind)
	case s.kind == other.kind && s.class == other.class && len(s.parts) == len(other.parts):
		for i, part := range s.parts {
			part.merge(other.parts[i], depth+1, weak)
		}
	case other.kind == walkable:
		s.element().merge(other.element(), depth+1, weak)
	case s.kind == walkable && (other.isCollection() || other.kind == text || other.kind == object):
		element := s.element()
		s.adopt(other, depth)
		s.element().merge(element, depth+1, weak)
	case s.isCollection() && other.isCollection() && s.kind != dict && other.kind != dict:
		// Tuples of several sizes, or collections of several kinds, are all lists to Go.
		element := s.element()
		element.merge(other.element(), depth+1, weak)
		if s.parts = []*shape{element}; s.kind != iterator {
			s.kind = list
		}
	case !weak:
		s.kind, s.class, s.parts = mixed, "", nil
	}
}

// adopt makes s a copy of other.
func (s *shape) adopt(other *shape, depth int) {
	parts := make([]*shape, len(other.parts))
	for i, part := range other.parts {
		parts[i] = of(unknown)
		parts[i].merge(part, depth+1, false)
	}
	s.kind, s.class, s.parts = other.kind, other.class, parts
}

func ofInteger(digits string) *shape {
	if _, err := strconv.ParseInt(digits, 10, 64); err != nil {
		return of(huge)
	}
	return of(integer)
}

// ofAnnotation returns the shape that a plain type annotation stands for.
func ofAnnotation(annotation string) *shape {
	name, inner, _ := strings.Cut(strings.TrimSuffix(strings.Trim(annotation, `"'`), "]"), "[")
	name = strings.ToLower(name)
	if i := slices.Index([]string{"bool", "int", "float", "str", "bytes"}, name); i >= 0 {
		return of([]kind{boolean, integer, float, text, binary}[i])
	}
	if name == "list" {
		return of(list, ofAnnotation(inner))
	}
	return of(unknown)
}
