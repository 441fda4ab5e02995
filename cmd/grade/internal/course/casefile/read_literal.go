package casefile

import (
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// literalDocument reads text that is a YAML document of its own, starting at pos, as a value.
func (p *parser) literalDocument(text string, pos diag.Pos) course.Literal {
	before := len(p.errs)
	root := p.document(text, pos)
	if root != nil {
		return p.literal(root)
	}
	if len(p.errs) == before {
		p.errorf(pos, `there is no value here; write null for nil, or "" for empty text`)
	}
	return course.Literal{Pos: pos}
}

// want reads the value of `want` or `got`.
func (p *parser) want(f field) *course.Literal {
	if f.value.isEmpty() {
		p.emptyValue(f, `write null for nil, or "" for empty text`)
		return &course.Literal{}
	}
	p.checkClosed(f)
	return new(p.literal(f.value))
}

// literal converts n, which must not be an alias, to a value of the model.
func (p *parser) literal(n *node) course.Literal {
	l := course.Literal{Pos: n.pos}
	switch {
	case n.isList():
		l.Kind = course.List
		for _, item := range n.items {
			if item.isEmpty() {
				p.errorf(item.pos,
					`this item is empty; write null for nil, and put text such as "" or "-" or "#" in quotes`)
			}
			l.Items = append(l.Items, p.literal(item.resolve()))
		}
	case n.isMapping():
		l.Kind = course.Mapping
		for _, f := range p.fields(n) {
			p.checkEntry(f)
			l.Keys, l.Items = append(l.Keys, p.literal(f.key)), append(l.Items, p.literal(f.value))
		}
	default:
		p.checkExact(n, true)
		l.Text, l.Quoted = n.text, !n.isPlain()
		if n.isNull() {
			l.Kind = course.Null
		}
	}
	return l
}

// checkEntry refuses a key without a value, but for the members of a set: {a, b}.
func (p *parser) checkEntry(f field) {
	switch {
	case !f.value.isEmpty():
	case !f.key.inFlow:
		p.emptyValue(f, `write null for nil, or "" for empty text`)
	case f.key.isPlain() && strings.Contains(f.key.text, ":"):
		p.errorf(f.key.pos, "YAML reads %q as a key without a value; put a space after the colon", excerpt(f.key.text))
	}
}
