package python

import "strings"

// primary reads an atom with the calls, attributes and indices that follow it.
func (p *parser) primary() *Node {
	defer p.restore(p.nesting)
	start := p.token.start
	for n := p.atom(); ; p.deepen() {
		switch {
		case p.accept("."):
			n = p.node(start, Attribute, p.name().Text, n)
		case p.accept("("):
			n = emptyDisplay(p.node(start, Call, "", append([]*Node{n}, p.until(")", p.argument)...)...))
		case p.accept("["):
			index := p.tupleOf(p.subscript)
			p.expect("]")
			n = p.node(start, Index, "", n, index)
		default:
			return n
		}
	}
}

// emptyDisplay reads set() and its like as the literals that they stand for.
func emptyDisplay(call *Node) *Node {
	kinds := map[string]Kind{"set": Set, "frozenset": Set, "list": List, "tuple": Tuple, "dict": Dict}
	if kind, ok := kinds[call.Callee()]; ok && len(call.Items) == 1 {
		return &Node{Kind: kind, Source: call.Source}
	}
	return call
}

func (p *parser) until(closing string, item func() *Node) (items []*Node) {
	for more := true; more && !p.is(closing); more = p.accept(",") {
		items = append(items, item())
	}
	p.expect(closing)
	return items
}

func (p *parser) argument() *Node {
	start := p.token.start
	switch n := p.element(); {
	case n.Kind == Name && p.accept("="):
		return p.node(start, Keyword, n.Text, p.expression())
	case p.is("for"):
		return p.node(start, Comprehension, "(", p.clauses(n)...)
	default:
		return n
	}
}

func (p *parser) subscript() *Node {
	start := p.token.start
	bound := func() *Node {
		if p.is(":", "]", ",") {
			return &Node{Kind: None}
		}
		return p.expression()
	}
	if p.is("]", ",") {
		p.unexpected()
	}
	from := bound()
	if !p.accept(":") {
		return from
	}
	to, step := bound(), &Node{Kind: None}
	if p.accept(":") {
		step = bound()
	}
	return p.node(start, Slice, "", from, to, step)
}

func (p *parser) atom() *Node {
	start := p.token.start
	switch {
	case p.token.kind == number:
		kind, text := readNumber(p.advance().text)
		return p.node(start, kind, text)
	case p.token.kind == quoted:
		return p.text()
	case p.accept("None"):
		return p.node(start, None, "")
	case p.is("True", "False"):
		return p.node(start, Bool, strings.ToLower(p.advance().text))
	case p.accept("("):
		return p.display(start, Tuple, ")")
	case p.accept("["):
		return p.display(start, List, "]")
	case p.accept("{"):
		return p.display(start, Dict, "}")
	}
	return p.name()
}

// display reads what follows an opening bracket.
func (p *parser) display(start int, kind Kind, closing string) *Node {
	if p.accept(closing) {
		return p.node(start, kind, "")
	}
	items := []*Node{p.element()}
	if kind == Dict && p.accept(":") {
		items = append(items, p.expression())
	} else if kind == Dict {
		kind = Set
	}
	switch {
	case p.is("for"):
		element := items[0]
		if kind == Dict {
			element = p.node(start, Dict, "", items...)
		}
		items = p.clauses(element)
		p.expect(closing)
		return p.node(start, Comprehension, p.source[start:start+1], items...)
	case kind == Tuple && p.accept(closing):
		return items[0]
	}
	for p.accept(",") && !p.is(closing) {
		if items = append(items, p.element()); kind == Dict {
			p.expect(":")
			items = append(items, p.expression())
		}
	}
	p.expect(closing)
	return p.node(start, kind, "", items...)
}

// clauses returns element with the for clauses that follow it.
func (p *parser) clauses(element *Node) []*Node {
	defer p.restore(p.nesting)
	p.deepen()
	items := []*Node{element}
	for start := p.token.start; p.accept("for"); start = p.token.start {
		parts := []*Node{p.tupleOf(func() *Node { return p.operation(bitOrLevel) })}
		p.expect("in")
		for more := true; more; more = p.accept("if") {
			parts = append(parts, p.operation(orLevel))
		}
		items = append(items, p.node(start, For, "", parts...))
	}
	return items
}
