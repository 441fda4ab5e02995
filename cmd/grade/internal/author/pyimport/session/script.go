package session

import (
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
)

// script reads the assertions in lines, the statements that they may build on,
// and the docstrings. Unless isCode, the lines are mostly prose.
func (r *reader) script(lines []line, isCode bool) {
	skipping := "" // the indentation of the definition that is being skipped, plus one
	text := join(lines)
	for len(lines) > 0 {
		first, size := lines[0], 1
		source := first.trimmed()
		if isCode || looksLikeCode(source) {
			source = strings.TrimSpace(python.LogicalLine(text))
			size += strings.Count(source, "\n")
		}
		switch {
		case source == "" || strings.ContainsAny(source[:1], "#%!@"):
		case r.docstring(source, first.number):
		case skipping != "" && len(first.indent()) >= len(skipping):
		case !python.OpensBlock(source):
			skipping = ""
			r.simple(source, first.number, isCode)
		case holdsTests(source):
			skipping, r.opens = "", true
			for _, f := range python.Outline(source).Functions {
				for _, statement := range f.Body { // which stands on the same line
					r.simple(statement, first.number, isCode)
				}
			}
		case strings.HasPrefix(source, "def ") || strings.HasPrefix(source, "class ") ||
			strings.HasPrefix(source, "async "):
			skipping = first.indent() + " "
		default:
			skipping, size = "", size+bodySize(lines[size:], first.indent())
			r.compound(lines[:size], isCode)
		}
		for _, l := range lines[:size] {
			text = text[min(len(l.text)+1, len(text)):]
		}
		lines = lines[size:]
	}
}

// looksLikeCode reports whether a line among prose may start a statement that
// runs over several lines.
func looksLikeCode(text string) bool {
	before, _, assigns := strings.Cut(text, "=")
	return isAssertion(text) || assigns && len(strings.Fields(before)) == 1 ||
		strings.HasPrefix(text, `"""`) || strings.HasPrefix(text, "'''")
}

func isAssertion(source string) bool {
	return strings.HasPrefix(source, "assert ") || strings.HasPrefix(source, "assert(") ||
		strings.HasPrefix(source, "self.assert")
}

// holdsTests reports whether the body under head is read like the top level.
func holdsTests(head string) bool {
	return strings.HasPrefix(head, "def test") || strings.HasPrefix(head, "if __name__") ||
		strings.HasPrefix(head, "class Test") || strings.HasPrefix(head, "class ") && strings.Contains(head, "TestCase")
}

func bodySize(lines []line, indent string) int {
	size := slices.IndexFunc(lines, func(l line) bool { return !l.blank() && len(l.indent()) <= len(indent) })
	if size < 0 {
		return len(lines)
	}
	return size
}

// docstring reads the sessions in source if it is a string.
func (r *reader) docstring(source string, number int) bool {
	if !strings.Contains(source, ">>>") {
		return false
	}
	n, err := python.Expression(source)
	if err != nil || n.Kind != python.String {
		return false
	}
	outer := r.exact
	r.exact = true // doctest has run it
	r.prose(split(n.Text, number), false)
	r.opens, r.exact = true, outer
	return true
}

func (r *reader) simple(source string, number int, isCode bool) {
	test := isAssertion(source)
	if !isCode {
		statements, err := python.Statements(source)
		switch {
		case err != nil && (!test || !strings.ContainsAny(source, "(=")):
			return // a sentence, which may start with the word assert
		case !test && (len(statements) == 0 ||
			!slices.Contains([]python.Kind{python.Assign, python.Call, python.Import}, statements[0].Kind)):
			return
		}
	}
	r.add(Example{Source: source, Script: true, Support: !test}, number)
}

// compound keeps a loop or the like whole: it may hold tests, or change what
// they look at.
func (r *reader) compound(lines []line, isCode bool) {
	source := strings.TrimSpace(strings.ReplaceAll(join(lines), "\n"+lines[0].indent(), "\n"))
	names, _ := python.Mentions(source)
	test := slices.Contains(names, "assert") || strings.Contains(source, "self.assert") ||
		strings.Contains(source, "raises(")
	if isCode || len(lines) > 1 {
		r.add(Example{Source: source, Script: true, Support: !test}, lines[0].number)
	}
}
