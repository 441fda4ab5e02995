package generate

import (
	"encoding/binary"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// A rejection says why a draw makes no trial. It wraps [ErrRejected].
type rejection struct{ reason diag.Error }

func (r *rejection) Error() string { return r.reason.Error() }
func (r *rejection) Unwrap() error { return ErrRejected }

func reject(pos diag.Pos, cause string) error {
	return &rejection{diag.Error{Pos: pos, Cause: cause}}
}

// read returns the value that n stands for, given the earlier inputs in scope.
// It first changes n to lie within the generator's bounds, so any node will do.
func (s *spec) read(n *node, scope []Binding) (value.Value, error) {
	n.spec = s
	switch s.Kind {
	case course.GenInt:
		return value.Value{Kind: value.Int, Text: strconv.FormatInt(readInt(s.Ints, n), 10)}, nil
	case course.GenFloat:
		return value.Value{Kind: value.Float, Text: strconv.FormatFloat(readFloat(s.Floats, n), 'g', -1, 64)}, nil
	case course.GenChar:
		return value.Value{Kind: value.Int, Form: value.Rune, Text: strconv.Itoa(int(s.readLetter(n)))}, nil
	case course.GenOneOf:
		n.n = min(n.n, uint64(len(s.parts)-1))
		n.resize(1)
		v, err := s.parts[n.n].read(&n.children[0], scope)
		return convert(v, s.shape), err
	case course.GenText:
		return s.readText(n), nil
	case course.GenJoin:
		return s.readJoin(n, scope)
	case course.GenList:
		return s.readList(n, scope)
	case course.GenFrom:
		list, err := s.sourceList(scope)
		if err != nil {
			return value.Value{}, err
		}
		n.n, n.children = min(n.n, uint64(len(list)-1)), nil
		return list[n.n], nil
	case course.GenConstant, course.GenExpr:
	}
	n.n, n.children = 0, nil
	return convert(value.Value{Kind: value.String, Text: s.Constant.Text}, s.shape), nil
}

func (s *spec) readLetter(n *node) rune {
	*n = node{n: min(n.n, uint64(len(s.Alphabet)-1)), spec: s}
	return s.Alphabet[n.n]
}

// fitLength gives n a number of children that s allows.
func (s *spec) fitLength(n *node) {
	n.n = 0
	n.resize(int(min(max(int64(len(n.children)), s.Length.Min), s.Length.Max)))
}

func (s *spec) readText(n *node) value.Value {
	s.fitLength(n)
	var text strings.Builder
	text.Grow(len(n.children))
	for i := range n.children {
		text.WriteRune(s.parts[0].readLetter(&n.children[i]))
	}
	return value.Value{Kind: value.String, Text: text.String()}
}

func (s *spec) readJoin(n *node, scope []Binding) (value.Value, error) {
	n.n = 0
	n.resize(len(s.parts))
	var text strings.Builder
	for i, part := range s.parts {
		v, err := part.read(&n.children[i], scope)
		if err != nil {
			return value.Value{}, err
		}
		text.WriteString(asText(v))
	}
	return value.Value{Kind: value.String, Text: text.String()}, nil
}

// readList rejects a list whose elements must be distinct and are not.
func (s *spec) readList(n *node, scope []Binding) (value.Value, error) {
	s.fitLength(n)
	list := value.Value{Kind: value.List, Elems: make([]value.Value, len(n.children))}
	seen := s.newSet(len(n.children))
	for i := range n.children {
		v, err := s.parts[0].read(&n.children[i], scope)
		if err != nil {
			return value.Value{}, err
		}
		if !seen.add(v) {
			return value.Value{}, reject(s.Pos, "there are too few distinct elements for a list of this length")
		}
		list.Elems[i] = v
	}
	return list, nil
}

// sourceList returns the elements that a GenFrom picks among: at least one.
func (s *spec) sourceList(scope []Binding) ([]value.Value, error) {
	list := scope[s.source.index].Value
	switch {
	case list.Kind != value.List && list.Kind != value.Nil:
		return nil, diag.Errorf(s.Pos, "from: %s is not a list", s.From)
	case len(list.Elems) == 0:
		return nil, reject(s.Pos, s.From+" is empty")
	}
	return list.Elems, nil
}

// convert gives one of several choices the shape that they share.
func convert(v value.Value, to shape) value.Value {
	switch to {
	case intShape:
		v.Kind = value.Int
	case floatShape:
		v.Kind = value.Float
	case boolShape:
		v.Kind = value.Bool
	case stringShape:
		return value.Value{Kind: value.String, Text: asText(v)}
	case unknownShape, runeShape, listShape:
	}
	return v
}

// asText returns what v adds to a string. A list adds the text of each element.
func asText(v value.Value) string {
	if v.Form == value.Rune {
		code, _ := strconv.ParseInt(v.Text, 10, 32)
		return string(rune(code))
	}
	if v.Kind != value.List {
		return v.Text
	}
	var text strings.Builder
	for _, e := range v.Elems {
		text.WriteString(asText(e))
	}
	return text.String()
}

// valueSet holds the elements of a list that may have no repeats.
type valueSet struct {
	keys       map[string]bool // nil if repeats are allowed
	ignoreCase bool
}

func (s *spec) newSet(size int) valueSet {
	if s.Distinct == course.Repeats {
		return valueSet{}
	}
	return valueSet{make(map[string]bool, size), s.Distinct == course.NoRepeatsIgnoringCase}
}

// add reports whether v may join the list, and if so records it.
func (s valueSet) add(v value.Value) bool {
	if s.keys == nil {
		return true
	}
	var buffer [64]byte
	key := appendKey(buffer[:0], &v, s.ignoreCase)
	if s.keys[string(key)] {
		return false
	}
	s.keys[string(key)] = true
	return true
}

// appendKey appends to key an encoding of v that only an equal value has too.
func appendKey(key []byte, v *value.Value, ignoreCase bool) []byte {
	text := v.Text
	if ignoreCase && v.Kind != value.List {
		text = strings.ToLower(strings.ToUpper(asText(*v)))
	}
	key = binary.AppendUvarint(append(key, byte(v.Kind)), uint64(len(text)))
	key = binary.AppendUvarint(append(key, text...), uint64(len(v.Elems)))
	for i := range v.Elems {
		key = appendKey(key, &v.Elems[i], ignoreCase)
	}
	return key
}
