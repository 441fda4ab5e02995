package casefile

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// generatorReader reads the generator of one input, and those nested in it.
type generatorReader struct {
	parser *parser
	scope  inputs // the inputs above this one, which `from` can name
	input  *node  // the outermost generator
}

// defaultLength is the length of a `text` or a `list` that has no `length`.
var defaultLength = course.Span{Min: 0, Max: 10}

// generator reads a generator in any of its forms: a list of choices, a mapping, a range of
// numbers or a constant.
func (g generatorReader) generator(f field) course.Gen {
	switch {
	case f.value.isList():
		return g.choices(f)
	case f.value.isMapping():
		return g.described(f.value)
	}

	text := g.parser.text(f)
	if f.value.isPlain() {
		if gen, ok := g.parser.numberRange(f.value); ok {
			return gen
		}
		if isMisspeltRange(text, f.value == g.input) {
			g.parser.errorf(f.value.pos,
				"%q is not a range; write one as 1..9 or {char: a-z}, or put this text in quotes", text)
		}
	}
	return course.Gen{Pos: f.value.pos, Kind: course.GenConstant,
		Constant: course.Constant{Type: constantType(f.value), Text: text}}
}

// isMisspeltRange reports whether text looks like a range that is written wrongly, such as
// a..z or 1...9. That includes 1-9 only if the text stands alone, and not among other choices.
func isMisspeltRange(text string, alone bool) bool {
	low, high, found := strings.Cut(text, "..")
	if !found && alone {
		low, high, found = strings.Cut(text, "-")
	}
	isEnd := func(end string) bool {
		return isDecimal(end) || utf8.RuneCountInString(end) == 1 && unicode.IsLetter([]rune(end)[0])
	}
	return found && len(text) < 50 && isEnd(low) && isEnd(strings.TrimLeft(high, ".=<"))
}

// constantType returns the Go type of the scalar n. A number with a leading zero is a string.
func constantType(n *node) string {
	digits := strings.TrimLeft(n.text, "+-")
	padded := len(digits) > 1 && digits[0] == '0' && unicode.IsDigit(rune(digits[1]))
	_, notInt := strconv.ParseInt(n.text, 10, 64)
	switch {
	case !n.isPlain() || padded:
		return "string"
	case notInt == nil:
		return "int"
	case isDecimal(n.text):
		return "float64"
	case strings.EqualFold(n.text, "true") || strings.EqualFold(n.text, "false"):
		return "bool"
	}
	return "string"
}

func (g generatorReader) choices(f field) course.Gen {
	return course.Gen{Pos: f.value.pos, Kind: course.GenOneOf, Parts: g.parts(f)}
}

func (g generatorReader) parts(f field) []course.Gen {
	var parts []course.Gen
	for _, item := range g.parser.filledList(f) {
		parts = append(parts, g.generator(item))
	}
	return parts
}

// described reads a generator that is written as a mapping.
func (g generatorReader) described(n *node) course.Gen {
	m := g.parser.mapping(n, generatorLevel)
	g.parser.exclusive(m, "a generator is of one kind", generatorKeys...)
	if n != g.input {
		g.parser.refuse(m, "can only stand directly under a variable's name", "type", "expr")
	}

	f, ok := m.get(generatorKeys...)
	if !ok {
		if m.keysKnown {
			g.parser.errorf(n.pos, "a generator needs one of %s", strings.Join(generatorKeys, ", "))
		}
		return course.Gen{Pos: n.pos, Kind: course.GenExpr}
	}
	gen := g.ofKind(f)
	gen.Pos = n.pos

	if gen.Kind != course.GenText && gen.Kind != course.GenList {
		g.parser.refuse(m, "is for `text` and `list`", "length")
	} else if f, ok := m.get("length"); ok {
		gen.Length = g.parser.span(f, maxGenerated)
	}
	if gen.Kind != course.GenList {
		g.parser.refuse(m, "is for `list`", "distinct")
	} else if f, ok := m.get("distinct"); ok {
		gen.Distinct = g.distinct(f)
	}
	return gen
}

// ofKind reads the field of a generator's mapping that says which kind it is.
func (g generatorReader) ofKind(f field) course.Gen {
	switch f.name() {
	case "range":
		text := g.parser.scalar(f)
		gen, ok := g.parser.numberRange(f.value)
		if !ok {
			g.parser.errorf(f.value.pos, "`range` takes two numbers, such as 0..40 or 0.5..2.5, not %q", excerpt(text))
		}
		return gen
	case "one_of":
		return g.choices(f)
	case "char":
		return course.Gen{Kind: course.GenChar, Alphabet: g.parser.alphabet(f)}
	case "text":
		return course.Gen{Kind: course.GenText, Alphabet: g.parser.alphabet(f), Length: defaultLength}
	case "join":
		return g.join(f)
	case "list":
		return course.Gen{Kind: course.GenList, Parts: []course.Gen{g.generator(f)}, Length: defaultLength}
	case "from":
		return course.Gen{Kind: course.GenFrom, From: g.earlierList(f)}
	}
	return course.Gen{Kind: course.GenExpr, Expr: g.parser.code(f)}
}

func (g generatorReader) join(f field) course.Gen {
	gen := course.Gen{Kind: course.GenJoin, Parts: g.parts(f)}
	for _, part := range gen.Parts {
		if elementType(g.typeOf(part)) != "" {
			g.parser.errorf(part.Pos, "`join` joins text, characters and numbers, but this makes a list")
		}
	}
	return gen
}

// earlierList reads the name after `from`, which must be that of an earlier input that can be
// a list.
func (g generatorReader) earlierList(f field) string {
	name := g.parser.scalar(f)
	list, ok := g.scope.find(name)
	if !ok {
		var names []string
		for _, input := range g.scope {
			names = append(names, input.Name)
		}
		advice := ""
		if nearest := diag.Nearest(name, names); nearest != "" {
			advice = "; did you mean `" + nearest + "`?"
		}
		g.parser.errorf(f.value.pos, "`from` takes a variable that is given above it, and %q is not%s",
			excerpt(name), advice)
		return name
	}

	switch list.Type.Text {
	case "int", "float64", "bool", "rune", "string":
		g.parser.errorf(f.value.pos, "`from` draws from a list, but %s has type %s", name, list.Type.Text)
	}
	return name
}

func (g generatorReader) distinct(f field) course.Distinct {
	switch g.parser.choice(f, "true", "false", "ignoring-case") {
	case "true":
		return course.NoRepeats
	case "ignoring-case":
		return course.NoRepeatsIgnoringCase
	}
	return course.Repeats
}

// numberRange reads LOW..HIGH, and reports whether n has that form.
func (p *parser) numberRange(n *node) (course.Gen, bool) {
	low, high, _ := strings.Cut(n.text, "..")
	low, high = strings.TrimSpace(low), strings.TrimSpace(high)
	if !isDecimal(low) || !isDecimal(high) || high[0] == '.' {
		return course.Gen{}, false
	}

	gen := course.Gen{Pos: n.pos}
	var lowErr, highErr error
	if strings.ContainsAny(low+high, ".eE") {
		gen.Kind = course.GenFloat
		gen.Floats[0], lowErr = strconv.ParseFloat(low, 64)
		gen.Floats[1], highErr = strconv.ParseFloat(high, 64)
	} else {
		gen.Kind = course.GenInt
		gen.Ints.Min, lowErr = strconv.ParseInt(low, 10, 64)
		gen.Ints.Max, highErr = strconv.ParseInt(high, 10, 64)
	}

	if lowErr != nil || highErr != nil || math.IsInf(gen.Floats[1]-gen.Floats[0], 0) {
		p.errorf(n.pos, "this range does not fit in 64 bits")
	} else if gen.Ints.Min > gen.Ints.Max || gen.Floats[0] > gen.Floats[1] {
		p.errorf(n.pos, "this range is empty; write %s..%s", excerpt(high), excerpt(low))
	}
	return gen, true
}

// span reads a count, or a range of counts.
func (p *parser) span(f field, most int64) course.Span {
	text := p.scalar(f)
	gen, ok := p.numberRange(f.value)
	if exact, err := strconv.ParseInt(text, 10, 64); err == nil {
		gen.Ints, ok = course.Span{Min: exact, Max: exact}, true
	}
	if !ok || gen.Kind != course.GenInt || gen.Ints.Min < 0 || gen.Ints.Max > most {
		p.errorf(f.value.pos, "`%s` takes a whole number or a range such as 1..8, from 0 to %d, not %q",
			f.name(), most, excerpt(text))
		return course.Span{}
	}
	return gen.Ints
}

// alphabet reads characters and ranges of them, such as a-z0-9_, and returns each character
// once. A - at either end stands for itself.
func (p *parser) alphabet(f field) []rune {
	if f.value.isPlain() && isMisspeltRange(f.value.text, false) {
		p.errorf(f.value.pos, "an alphabet's ranges are written with a dash, such as a-z or 0-9")
	}

	written := []rune(p.text(f))
	var alphabet []rune
	seen, size := map[rune]bool{}, 0
	for i := 0; i < len(written); i++ {
		low, high := written[i], written[i]
		if i+2 < len(written) && written[i+1] == '-' {
			high, i = written[i+2], i+2
		}
		if low > high {
			p.errorf(f.value.pos, "the range %q in this alphabet runs backwards; put a - that is itself at the end",
				string([]rune{low, '-', high}))
			return nil
		}

		size, p.letters = size+int(high-low)+1, p.letters+int(high-low)+1
		if size > maxAlphabet || p.letters > maxLetters {
			p.errorf(f.value.pos, "over the limit of %d characters in one alphabet, or %d in all",
				maxAlphabet, maxLetters)
			return nil
		}

		for c := low; c <= high; c++ {
			if !seen[c] && utf8.ValidRune(c) {
				seen[c], alphabet = true, append(alphabet, c)
			}
		}
	}

	if len(alphabet) == 0 {
		p.errorf(f.value.pos, "an alphabet needs at least one character")
	}
	return alphabet
}
