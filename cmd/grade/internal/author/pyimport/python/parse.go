package python

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// maxDepth bounds the height of a tree, and so the recursion of all who walk it.
const maxDepth = 400

type parser struct {
	scanner
	token   token
	lastEnd int // of the token before
	nesting int
}

// A refusal unwinds the parser.
type refusal string

func parse[T any](source string, nesting int, rule func(*parser) T) (result T, err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case refusal:
			err = errors.New(string(r))
		default:
			panic(r)
		}
	}()
	p := &parser{scanner: scanner{source: strings.TrimSpace(source)}, nesting: nesting}
	p.advance()
	parsed := rule(p)
	if p.token.kind != end {
		p.unexpected()
	}
	return parsed, nil
}

// Expression parses source as one expression.
func Expression(source string) (*Node, error) { return parse(source, 0, (*parser).expressions) }

// Statements parses simple statements; there may be none.
func Statements(source string) ([]*Node, error) {
	return parse(source, 0, func(p *parser) (list []*Node) {
		for p.token.kind != end {
			if p.accept("\n") || p.accept(";") {
				continue
			}
			if list = append(list, p.statement()); !p.is("\n", ";", "") {
				p.unexpected()
			}
		}
		return list
	})
}

func refuse(format string, args ...any) { panic(refusal(fmt.Sprintf(format, args...))) }

func (p *parser) unexpected() {
	switch p.token.kind {
	case end, newline:
		refuse("it ends too soon")
	case unclosed:
		refuse("a string is not closed")
	default:
		refuse("unexpected %.20q", p.token.text)
	}
}

func (p *parser) advance() token {
	t := p.token
	p.lastEnd, p.token = t.end, p.next()
	return t
}

func (p *parser) is(texts ...string) bool { return slices.Contains(texts, p.token.text) }

func (p *parser) accept(text string) bool {
	found := p.is(text)
	if found {
		p.advance()
	}
	return found
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.unexpected()
	}
}

// node makes a node of what was read since start.
func (p *parser) node(start int, kind Kind, text string, items ...*Node) *Node {
	return &Node{Kind: kind, Text: text, Items: items, Source: p.source[start:max(start, p.lastEnd)]}
}

// deepen counts a level of the tree, until a deferred restore.
func (p *parser) deepen() {
	if p.nesting++; p.nesting > maxDepth {
		refuse("it is nested too deeply")
	}
}

func (p *parser) restore(nesting int) { p.nesting = nesting }

func (p *parser) name() *Node {
	if p.token.kind != word || isKeyword(p.token.text) {
		p.unexpected()
	}
	t := p.advance()
	return p.node(t.start, Name, t.text)
}

func (p *parser) statement() *Node {
	start := p.token.start
	switch {
	case p.accept("assert"):
		condition := p.expression()
		if p.accept(",") {
			p.expression()
		}
		return p.node(start, Assert, "", condition)
	case p.is("import", "from"):
		return p.imports()
	case isKeyword(p.token.text) && !p.is("not", "lambda"):
		refuse("`%s` statements are not translated", p.token.text)
	}
	n := p.expressions()
	if p.accept(":") { // an annotation
		if p.expression(); !p.is("=") {
			p.unexpected()
		}
	}
	if p.token.kind == symbol && strings.HasSuffix(p.token.text, "=") {
		operator := p.advance().text
		return p.node(start, Assign, operator, n, p.expressions())
	}
	return n
}

func (p *parser) imports() *Node {
	start, module := p.token.start, ""
	if p.accept("from") {
		for p.accept(".") {
			module = "."
		}
		if !p.is("import") {
			module = p.dotted()
		}
	}
	p.expect("import")
	if p.accept("*") {
		return p.node(start, Import, module)
	}
	var names []*Node
	bracketed := p.accept("(")
	for more := true; more && !p.is(")"); more = p.accept(",") {
		from := p.token.start
		imported := p.node(from, Name, p.dotted())
		bound := imported.Text
		if p.accept("as") {
			bound = p.name().Text
		}
		names = append(names, p.node(from, Keyword, bound, imported))
	}
	if bracketed {
		p.expect(")")
	}
	return p.node(start, Import, module, names...)
}

func (p *parser) dotted() string {
	parts := []string{p.name().Text}
	for p.accept(".") {
		parts = append(parts, p.name().Text)
	}
	return strings.Join(parts, ".")
}
