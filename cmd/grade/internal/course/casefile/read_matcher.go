package casefile

import (
	"errors"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/text/diag"
)

var matcherLevel = level{"a matcher", "{contains: TEXT}", []string{"contains", "matches", "any"}}

// printedText reads `output` or `stderr`: a matcher, or else content.
func (p *parser) printedText(f field) *course.Text {
	if p.isMatcher(f.value) {
		return p.matcher(f, false)
	}
	return course.Exactly(p.content(f))
}

// message reads `error` or `panic`: a matcher, or else the exact message.
func (p *parser) message(f field) *course.Text {
	if p.isMatcher(f.value) {
		return p.matcher(f, true)
	}

	text := p.text(f)
	if f.value.isNull() && text != "" || f.value.isPlain() && slices.Contains([]string{"nil", "true", "false"}, text) {
		p.errorf(f.value.pos,
			"`%s` takes the exact message; remove the key to expect none, write {any: true} to expect any, "+
				"or write %q if that is the message", f.name(), text)
	}
	f.value.isMessage = true
	return course.Exactly(f.value.message())
}

// isMatcher reports whether n is meant as a matcher, even a misspelt one. Any other
// mapping is more likely a text that lacks its quotes.
func (p *parser) isMatcher(n *node) bool {
	return n.isMapping() && slices.ContainsFunc(p.fields(n), func(f field) bool {
		_, _, glued := strings.Cut(f.name(), ":")
		near := diag.Nearest(f.name(), matcherLevel.keys) != "" && !f.value.isEmpty()
		return matcherLevel.takes(f.name()) || near || glued && matcherLevel.takes(strings.Split(f.name(), ":")[0])
	})
}

// matcher reads the value of owner. Only a message can be matched by `any`.
func (p *parser) matcher(owner field, isMessage bool) *course.Text {
	m := p.mapping(owner.value, matcherLevel)
	p.exclusive(m, "a text is matched in one way; a regular expression can ask for several things", matcherLevel.keys...)
	if len(m.fields) == 0 {
		return &course.Text{}
	}

	f := m.fields[0]
	want := &course.Text{Match: course.Match(f.name())}
	if want.Match == course.Any {
		if !isMessage {
			p.errorf(f.key.pos, "`any` is for `error` and `panic`; without the key `%s`, any text is accepted", owner.name())
		} else if !p.boolean(f) {
			p.errorf(f.value.pos, "`any` can only be true; remove the key `%s` to expect none", owner.name())
		}
		return want
	}

	p.text(f)
	f.value.isMessage = true
	if want.Value = f.value.message(); want.Value == "" && f.value.isScalar() && !f.value.isEmpty() {
		p.errorf(f.value.pos, "`%s` with an empty text holds for every text, so it checks nothing", f.name())
	}
	if want.Match == course.Matches {
		_, err := regexp.Compile(want.Value)
		if bad, ok := errors.AsType[*syntax.Error](err); ok {
			p.errorf(f.value.pos, "this is not a regular expression of Go's: %s in %q", bad.Code, excerpt(bad.Expr))
		}
	}
	return want
}
