package python

import "strings"

// expressions reads an expression, or a tuple without brackets.
func (p *parser) expressions() *Node { return p.tupleOf(p.element) }

func (p *parser) tupleOf(item func() *Node) *Node {
	start := p.token.start
	items := []*Node{item()}
	if !p.is(",") {
		return items[0]
	}
	for p.accept(",") && !p.is("", "\n", ";", "=", "]", "in") {
		items = append(items, item())
	}
	return p.node(start, Tuple, "", items...)
}

func (p *parser) element() *Node {
	if p.is("*", "**") {
		star := p.advance()
		return p.node(star.start, Starred, star.text, p.expression())
	}
	return p.expression()
}

func (p *parser) expression() *Node {
	defer p.restore(p.nesting)
	p.deepen()
	start := p.token.start
	if p.accept("lambda") {
		var items []*Node
		for more := true; more && !p.is(":"); more = p.accept(",") {
			items = append(items, p.name())
		}
		p.expect(":")
		return p.node(start, Lambda, "", append(items, p.expression())...)
	}
	n := p.operation(orLevel)
	if !p.accept("if") {
		return n
	}
	condition := p.operation(orLevel)
	p.expect("else")
	return p.node(start, Conditional, "", n, condition, p.expression())
}

// How tightly the operators bind.
const (
	orLevel = iota + 1
	andLevel
	notLevel
	compareLevel
	bitOrLevel
	bitXorLevel
	bitAndLevel
	shiftLevel
	sumLevel
	productLevel
	signLevel
	powerLevel
)

// level returns 0 for a token that is no operator between two operands.
func level(operator string) int {
	switch operator {
	case "or":
		return orLevel
	case "and":
		return andLevel
	case "==", "!=", "<", "<=", ">", ">=", "in", "is", "not":
		return compareLevel
	case "|":
		return bitOrLevel
	case "^":
		return bitXorLevel
	case "&":
		return bitAndLevel
	case "<<", ">>":
		return shiftLevel
	case "+", "-":
		return sumLevel
	case "*", "/", "//", "%", "@":
		return productLevel
	case "**":
		return powerLevel
	}
	return 0
}

// operation reads operands and the operators of at least that level.
func (p *parser) operation(least int) *Node {
	defer p.restore(p.nesting)
	p.deepen()
	start := p.token.start
	left := p.operand(least)
	for l := level(p.token.text); l >= least; l = level(p.token.text) {
		p.deepen()
		switch l {
		case compareLevel:
			left = p.comparison(start, left)
		case powerLevel:
			left = p.node(start, Binary, p.advance().text, left, p.operation(signLevel))
		default:
			left = p.node(start, Binary, p.advance().text, left, p.operation(l+1))
		}
	}
	return left
}

func (p *parser) operand(least int) *Node {
	start := p.token.start
	if least <= notLevel && p.accept("not") {
		return p.node(start, Unary, "not", p.operation(notLevel))
	}
	if !p.is("-", "+", "~") {
		return p.primary()
	}
	sign, n := p.advance().text, p.operation(signLevel)
	if sign == "-" && (n.Kind == Int || n.Kind == Float) && !strings.HasPrefix(n.Text, "-") {
		return p.node(start, n.Kind, "-"+n.Text)
	}
	return p.node(start, Unary, sign, n)
}

func (p *parser) comparison(start int, left *Node) *Node {
	var links []*Node
	for level(p.token.text) == compareLevel {
		p.deepen()
		operator := p.advance().text
		if operator == "not" {
			p.expect("in")
			operator = "not in"
		} else if operator == "is" && p.accept("not") {
			operator = "is not"
		}
		right := p.operation(bitOrLevel)
		links, left = append(links, p.node(start, Compare, operator, left, right)), right
	}
	if len(links) == 1 {
		return links[0]
	}
	// An operand in the middle stands in the tree twice.
	for _, link := range links[1:] {
		for n := range link.Items[0].All() {
			if n.Kind == Chain {
				refuse("it is nested too deeply")
			}
		}
	}
	return p.node(start, Chain, "", links...)
}
