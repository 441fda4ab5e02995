package casefile

import (
	"strings"

	"gopkg.in/yaml.v3"

	"example.com/grade/cmd/grade/internal/text/diag"
)

// node is a YAML value. Unlike a yaml.Node, it knows exactly which bytes of the source it was
// written with, which messages quote and the editor replaces.
type node struct {
	src   *source
	pos   diag.Pos // of start
	kind  yaml.Kind
	style yaml.Style
	text  string  // a scalar's value
	items []*node // a list's items; a mapping's keys and values in turn

	start, body, end int // offsets; an anchor and a tag stand between start and body

	anchor    string
	tag       string  // as written
	target    *node   // what an alias stands for
	aliases   []*node // the aliases that stand for this node
	isMessage bool    // read as an error or a panic
	inFlow    bool    // inside [ ] or { }

	// values is the number of values in the node, size the bytes of their text, and depth how
	// deeply they nest, all with aliases expanded.
	values, size, depth int
}

// resolve returns the node that the alias n stands for, or n itself if it is not an alias.
func (n *node) resolve() *node {
	if n.target != nil {
		return n.target
	}
	return n
}

func (n *node) isScalar() bool  { return n.kind == yaml.ScalarNode }
func (n *node) isList() bool    { return n.kind == yaml.SequenceNode }
func (n *node) isMapping() bool { return n.kind == yaml.MappingNode }
func (n *node) isFlow() bool    { return n.style&yaml.FlowStyle != 0 }
func (n *node) isQuoted() bool  { return n.style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 }
func (n *node) isBlock() bool   { return n.style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 }

// isPlain reports whether n is a scalar that nothing marks as text.
func (n *node) isPlain() bool {
	return n.isScalar() && !n.isQuoted() && !n.isBlock() && n.tag != "!!str" && n.tag != "!!binary"
}

// isEmpty reports whether nothing at all was written for n.
func (n *node) isEmpty() bool { return n.isPlain() && n.text == "" }

func (n *node) isNull() bool { return n.isPlain() && spellsNull(n.text) }

func spellsNull(text string) bool {
	return text == "" || text == "~" || text == "null" || text == "Null" || text == "NULL"
}

// written returns n's text in the source, with its anchor, tag and quotes.
func (n *node) written() string { return n.src.text[n.start:n.end] }

// posAt returns the position in the file of a source offset that lies in n.
func (n *node) posAt(offset int) diag.Pos {
	if offset > n.src.lineEnd(n.start) {
		return n.src.pos(offset)
	}
	pos := n.pos
	pos.Col += len([]rune(n.src.text[n.start:offset]))
	return pos
}

// walk visits n and everything written inside it; it follows no alias.
func (n *node) walk(visit func(*node)) {
	visit(n)
	for _, item := range n.items {
		item.walk(visit)
	}
}

// findBody sets n.body to the offset after n's anchor and tag, and sets n.tag. The tag is
// taken from the source because yaml.v3 silently drops a lone !.
func (n *node) findBody(tagged bool) {
	text := n.src.text
	n.body = n.start

	// The ! at which a block mapping starts is its first key's.
	mayHaveTag := tagged || n.isScalar() || n.isFlow()
	anchored := n.anchor != ""
	for at := n.start; at < len(text); at = n.src.skip(n.body, whitespace) {
		switch {
		case anchored && text[at] == '&':
			anchored, n.body = false, min(at+1+len(n.anchor), len(text))
		case mayHaveTag && n.tag == "" && text[at] == '!':
			for n.body = at; n.body < len(text) && !isSpace(text[n.body]); {
				n.body++
			}
			n.tag = text[at:n.body]
		case n.isScalar() && n.text == "" && !n.isQuoted() && !n.isBlock():
			return
		default:
			n.body = at
			return
		}
	}
}

// findEnd returns the offset after n's last character. The ends of n's items must be set.
func (n *node) findEnd() int {
	text := n.src.text
	switch {
	case n.target != nil:
		return n.start + 1 + len(n.target.anchor)
	case n.isQuoted():
		end, _ := quotedEnd(text, n.body)
		return end
	case n.isBlock():
		return n.blockEnd()
	case n.isScalar():
		return matchEnd(text, n.body, n.text)
	}

	end := n.body + 1
	for _, item := range n.items {
		end = max(end, item.end)
	}
	// The pair in [a: 1] is a flow mapping without braces.
	if n.isFlow() && (len(n.items) == 0 || n.items[0].start > n.body) {
		end = n.src.skip(end, whitespace+",:") + 1
	}
	return end
}

// quotedEnd returns the offset after the quoted scalar that opens at start.
func quotedEnd(text string, start int) (end int, closed bool) {
	for i := start + 1; i < len(text); i++ {
		switch quote := text[start]; {
		case quote == '"' && text[i] == '\\', quote == '\'' && strings.HasPrefix(text[i:], "''"):
			i++
		case text[i] == quote:
			return i + 1, true
		}
	}
	return len(text), false
}

// matchEnd returns the offset at which value ends in text. The value is written there from
// start on, but may have different white space.
func matchEnd(text string, start int, value string) int {
	end := start
	for i := range len(value) {
		if isSpace(value[i]) {
			continue
		}
		for end < len(text) && isSpace(text[end]) {
			end++
		}
		end++
	}
	return min(end, len(text))
}

// blockEnd is findEnd for a block scalar, one that starts with | or >.
func (n *node) blockEnd() int {
	if strings.Trim(n.text, whitespace) == "" {
		return n.src.lineEnd(n.body)
	}
	end := n.src.lineEnd(matchEnd(n.src.text, n.src.nextLine(n.body), n.text))
	// With |+ the blank lines that follow are part of the text.
	tail := n.text[len(strings.TrimRight(n.text, whitespace)):]
	for range strings.Count(tail, "\n") - 1 {
		end = n.src.lineEnd(n.src.nextLine(end))
	}
	return end
}
