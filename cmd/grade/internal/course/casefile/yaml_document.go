package casefile

import (
	"encoding/base64"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"example.com/grade/cmd/grade/internal/text/diag"
)

// document parses the one YAML document in text, whose first character is at origin, and
// returns its root. It returns nil if there is no document, or after a mistake that makes it
// unsafe or useless to read on.
func (p *parser) document(text string, origin diag.Pos) *node {
	if len(text) > MaxYAMLSize {
		p.errorf(origin, "%v", tooLarge(MaxYAMLSize))
		return nil
	}
	if !strings.HasSuffix(text, "\n") {
		text += "\n" // or a block at the very end would lose its last line end
	}
	src := newSource(withYAMLEscapes(text), origin)
	if !p.checkCharacters(src) {
		return nil
	}

	roots, err := decodeYAML(src.text)
	if err != nil {
		if src, roots = p.explainSyntax(src, err); roots == nil {
			return nil
		}
	}
	if len(roots) == 0 {
		return nil
	}
	if len(roots) > 1 {
		p.errorf(src.place(roots[1].Line, 1),
			"a second YAML document starts here, and would not be read; remove this ---")
		return nil
	}

	before := len(p.errs)
	b := builder{parser: p, src: src, anchored: map[*yaml.Node]*node{}, masked: masksQuestionMarks(text)}
	root := b.build(roots[0].Content[0], 1, false)
	if len(p.errs) > before || p.overLimit {
		return nil
	}
	p.values += root.values
	return root
}

// checkCharacters reports whether all characters of src are allowed, and records the first
// that is not. It refuses those that yaml.v3 would refuse without naming a line, or would
// count as a line end where no editor does.
func (p *parser) checkCharacters(src *source) bool {
	for i, c := range src.text {
		control := c < ' ' && c != '\n' && c != '\t' || c >= 0x7f && c < 0xa0
		broken := c == utf8.RuneError && !strings.HasPrefix(src.text[i:], "\uFFFD")
		if control || broken || c == '\u2028' || c == '\u2029' || c == '\uFEFF' || c == '\uFFFE' || c == '\uFFFF' {
			p.errorf(src.pos(i),
				`the invisible character %U cannot stand in YAML; remove it, or write \u%04X between double quotes`,
				c, c)
			return false
		}
	}
	return true
}

// decodeYAML returns the first two documents that are not empty.
func decodeYAML(text string) ([]*yaml.Node, error) {
	decoder := yaml.NewDecoder(strings.NewReader(maskQuestionMarks(text)))
	var documents []*yaml.Node
	for len(documents) < 2 {
		document := new(yaml.Node)
		if err := decoder.Decode(document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if root := document.Content[0]; root.Kind != yaml.ScalarNode || root.Value != "" || root.Style != 0 {
			documents = append(documents, document)
		}
	}
	return documents, nil
}

const tooDeep = "lists and mappings are nested deeper than the limit of %d levels"

// builder turns yaml.v3's nodes into this package's, which know their extent in the source. It
// checks the limits on depth and size as it goes, so that aliases cannot expand a small file
// into a huge one.
type builder struct {
	parser   *parser
	src      *source
	anchored map[*yaml.Node]*node // the anchored nodes that are complete, so an alias to an ancestor finds none
	masked   bool                 // question marks were replaced by questionMask for yaml.v3
}

// build converts from and everything in it. The root has level 1; inFlow says that from stands
// inside [ ] or { }.
func (b *builder) build(from *yaml.Node, level int, inFlow bool) *node {
	n := &node{
		src: b.src, pos: b.src.place(from.Line, from.Column), start: b.src.offset(from.Line, from.Column),
		kind: from.Kind, style: from.Style, text: from.Value, anchor: from.Anchor, inFlow: inFlow,
		values: 1, size: len(from.Value), depth: 1,
	}

	if b.masked {
		n.text = strings.ReplaceAll(n.text, questionMask, "?")
	}
	n.findBody(from.Style&yaml.TaggedStyle != 0)
	if from.Kind == yaml.AliasNode {
		b.link(n, from)
	}
	b.checkBounds(n, level)

	for _, child := range from.Content {
		if b.parser.overLimit {
			return n
		}
		item := b.build(child, level+1, inFlow || n.isFlow())
		n.items = append(n.items, item)
		n.values, n.size, n.depth = n.values+item.values, n.size+item.size, max(n.depth, item.depth+1)
		b.checkBounds(n, level)
	}

	n.end = min(n.findEnd(), len(b.src.text))
	b.applyTag(n)
	if n.anchor != "" {
		b.anchored[from] = n
	}
	return n
}

// link connects an alias to the node that it stands for, and gives it that node's size.
func (b *builder) link(alias *node, from *yaml.Node) {
	target := b.anchored[from.Alias]
	if target == nil {
		b.parser.errorf(alias.pos, "the alias *%s stands inside the value that it names, which would never end",
			excerpt(from.Value))
		b.parser.overLimit = true
		return
	}
	alias.target, target.aliases = target, append(target.aliases, alias)
	alias.values, alias.size, alias.depth = target.values, target.size, target.depth
}

// checkBounds stops the reading if n, with its aliases expanded, is too deep or too large.
func (b *builder) checkBounds(n *node, level int) {
	switch {
	case b.parser.overLimit:
		return
	case level+n.depth-1 > maxDepth:
		b.parser.errorf(n.pos, tooDeep, maxDepth)
	case b.parser.values+n.values > maxValues:
		b.parser.errorf(n.pos, "with its aliases expanded, this is over the limit of %d values", maxValues)
	case n.size > maxExpandedSize:
		b.parser.errorf(n.pos, "with its aliases expanded, this is over the limit of %s of text",
			FormatSize(maxExpandedSize))
	default:
		return
	}
	b.parser.overLimit = true
}

// applyTag decodes a !!binary scalar, and refuses a tag that is not one of YAML's own.
func (b *builder) applyTag(n *node) {
	switch {
	case n.tag == "!!binary" && n.isScalar():
		data, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(n.text), ""))
		if err != nil {
			b.parser.errorf(n.pos, "!!binary needs base64: %v", err)
		}
		n.text = string(data)
	case n.tag != "" && !isKnownTag(n.tag):
		b.parser.errorf(n.pos, "YAML reads text that starts with ! as a tag; %s", quoteIt(firstLine(n.written())))
	}
}

func isKnownTag(tag string) bool {
	known := []string{"!!str", "!!int", "!!float", "!!bool", "!!null", "!!seq", "!!map", "!!merge", "!!binary"}
	return slices.Contains(known, tag)
}
