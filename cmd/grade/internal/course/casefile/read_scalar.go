package casefile

import (
	"go/token"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/text/diag"
)

// isText reports whether f holds a scalar that is not empty, and records a mistake if not.
func (p *parser) isText(f field) bool {
	n := f.value
	switch {
	case n.isFlow():
		p.errorf(n.pos, "`%s` takes text, but YAML reads this as %s; %s",
			f.name(), describe(n), quoteIt(firstLine(n.written())))
	case !n.isScalar():
		p.errorf(n.pos, "`%s` takes text, but YAML reads this as %s; write `%s: |` above text of several lines",
			f.name(), describe(n), f.name())
	case n.isEmpty():
		p.emptyValue(f, `write "" for empty text`)
	default:
		p.checkClosed(f)
		return true
	}
	return false
}

// emptyValue records that f has no value, with the likely cause. advice, which may be empty,
// says how to write an empty value on purpose.
func (p *parser) emptyValue(f field, advice string) {
	n := f.value
	switch rest := strings.TrimSpace(n.src.restOfLine(n.end)); {
	case n.anchor != "":
		p.errorf(n.pos, anchorMessage, quoteIt(n.written()))
	case strings.HasPrefix(rest, "#"):
		p.errorf(f.key.pos, "`%s` has no value, as # starts a comment; if that is the value, %s",
			f.name(), quoteIt(rest))
	case advice == "":
		p.errorf(f.key.pos, "`%s` has no value; give one, or remove the key", f.name())
	default:
		p.errorf(f.key.pos, "`%s` has no value; give one (%s), or remove the key", f.name(), advice)
	}
	p.faulty[n.pos] = true
}

// scalar reads a word or a number. Unlike text, it allows any comment after the value.
func (p *parser) scalar(f field) string {
	if f.value.isEmpty() {
		p.emptyValue(f, "")
	} else if !f.value.isScalar() {
		p.errorf(f.value.pos, "`%s` takes a single value here, but this is %s", f.name(), describe(f.value))
	}
	p.checkDelimiters(f.value)
	return strings.TrimSpace(f.value.text)
}

// text reads text on which a mark depends. A scalar of any kind counts as the text that it is
// written with, so 1.50 is "1.50".
func (p *parser) text(f field) string {
	if !p.isText(f) {
		return ""
	}
	p.checkExact(f.value, false)
	return f.value.text
}

// message returns n's text without the line end that closes a block.
func (n *node) message() string {
	if n.isBlock() {
		return strings.TrimSuffix(n.text, "\n")
	}
	return n.text
}

// prose reads text that is only shown, and may therefore be left blank.
func (p *parser) prose(f field) string {
	comment := strings.TrimSpace(f.value.comment())
	if f.value.isEmpty() && (comment == "" || strings.HasPrefix(comment, "# ")) {
		return ""
	}
	if !p.isText(f) {
		return ""
	}
	p.checkProse(f.value)
	return strings.TrimSpace(f.value.text)
}

// filledProse is like prose, but blank text is a mistake.
func (p *parser) filledProse(f field) string {
	text := p.prose(f)
	if text == "" && f.value.isScalar() {
		p.emptyValue(f, "")
	}
	return text
}

// label reads prose that has to fit on one line.
func (p *parser) label(f field) string {
	return strings.ReplaceAll(p.prose(f), "\n", " ")
}

// boolean reads true or false, which may also be written as yes, no, on or off.
func (p *parser) boolean(f field) bool {
	text := p.scalar(f)
	switch strings.ToLower(text) {
	case "true", "yes", "on":
		return true
	case "false", "no", "off":
	default:
		p.errorf(f.value.pos, "`%s` is true or false, not %q", f.name(), excerpt(text))
	}
	return false
}

// number reads a number from 0 up to most.
func (p *parser) number(f field, most float64) float64 {
	text := p.scalar(f)
	value, err := strconv.ParseFloat(text, 64)
	switch pointed := strings.Replace(text, ",", ".", 1); {
	case err != nil && pointed != text && isDecimal(pointed):
		p.errorf(f.value.pos, "`%s` takes a number with a decimal point: write %s", f.name(), excerpt(pointed))
	case err != nil || math.IsNaN(value) || math.IsInf(value, 0):
		p.errorf(f.value.pos, "`%s` takes a number, not %q", f.name(), excerpt(text))
	case value < 0:
		p.errorf(f.value.pos, "`%s` cannot be negative", f.name())
	case value > most:
		p.errorf(f.value.pos, "`%s` is at most %.0f", f.name(), most)
	default:
		return math.Abs(value) // -0 is 0
	}
	return 0
}

// integer reads a whole number from least to most. After a mistake it returns least.
func (p *parser) integer(f field, least, most int) int {
	text := p.scalar(f)
	value, err := strconv.Atoi(text)
	if err != nil || value < least || value > most {
		p.errorf(f.value.pos, "`%s` takes a whole number from %d to %d, not %q", f.name(), least, most, excerpt(text))
		return least
	}
	return value
}

// isDecimal reports whether text is a finite number in decimal notation.
func isDecimal(text string) bool {
	if text == "" || strings.Trim(text, "0123456789+-.eE") != "" {
		return false
	}
	_, err := strconv.ParseFloat(text, 64)
	return err == nil
}

// choice reads one of the given words. After a mistake it returns "".
func (p *parser) choice(f field, words ...string) string {
	text := p.scalar(f)
	if slices.Contains(words, text) {
		return text
	}
	if nearest := diag.Nearest(text, words); nearest != "" {
		p.errorf(f.value.pos, "`%s` cannot be %q; did you mean `%s`?", f.name(), excerpt(text), nearest)
	} else {
		p.errorf(f.value.pos, "`%s` cannot be %q; choose from %s", f.name(), excerpt(text), strings.Join(words, ", "))
	}
	return ""
}

// isDeclaredName reports whether text has the form "Name" or "Type.Method".
func isDeclaredName(text string) bool {
	first, second, isMethod := strings.Cut(text, ".")
	return token.IsIdentifier(first) && (!isMethod || token.IsIdentifier(second))
}

// functionName reads a name of the form "Name" or "Type.Method".
func (p *parser) functionName(f field) string {
	text := p.scalar(f)
	if !isDeclaredName(text) {
		p.errorf(f.value.pos, "`%s` takes a name such as BestWord or Kaarten.Verwijder, not %q",
			f.name(), excerpt(text))
	}
	return text
}
