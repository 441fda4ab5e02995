package rules

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"
	"unicode"

	"example.com/grade/cmd/grade/internal/text/i18n"
)

const (
	// maxGap is how many blank lines may part a comment from its function.
	maxGap = 2
	// minWords is how many words of the student's own make a description.
	minWords = 2
)

// line is a line of a comment, without the comment's markers.
type line struct {
	text string
	pos  token.Pos
}

// docGroups returns the comments above f, up to the previous declaration.
func (s source) docGroups(f *declared) (groups []*ast.CommentGroup) {
	lineOf := func(pos token.Pos) int { return s.Fset.PositionFor(pos, false).Line }
	previous := f.file.Name.End()
	if i := slices.Index(f.file.Decls, f.decl); i > 0 {
		previous = f.file.Decls[i-1].End()
	}
	next := f.decl.Pos()
	for _, g := range slices.Backward(f.file.Comments) {
		if g.Pos() > next {
			continue
		}
		if lineOf(g.Pos()) <= lineOf(previous) || lineOf(next)-lineOf(g.End()) > maxGap+1 {
			break
		}
		groups, next = append(groups, g), g.Pos()
	}
	slices.Reverse(groups)
	return slices.DeleteFunc(groups, isOldCode)
}

// isOldCode reports whether a comment is a declaration that was switched off.
func isOldCode(g *ast.CommentGroup) bool {
	file, err := parser.ParseFile(token.NewFileSet(), "", "package p\n"+g.Text(), parser.SkipObjectResolution)
	return err == nil && len(file.Decls) > 0
}

func commentLines(groups []*ast.CommentGroup) (lines []line) {
	for _, g := range groups {
		for _, c := range g.List {
			text, pos := c.Text[2:], c.Pos()+2
			if c.Text[1] == '*' {
				text = strings.TrimSuffix(text, "*/")
			}
			for part := range strings.Lines(text) {
				lines = append(lines, line{strings.TrimRight(part, "\n"), pos})
				pos += token.Pos(len(part))
			}
		}
	}
	return lines
}

func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
}

// phrase is text as it reads, however it is wrapped or punctuated.
func phrase(text string) string { return " " + strings.Join(words(text), " ") + " " }

func checkDocumented(src source, f *declared, start skeleton) *Violation {
	var given strings.Builder
	for _, file := range start {
		for _, g := range file.Comments {
			given.WriteString(phrase(g.Text()))
		}
	}
	name := f.name[strings.LastIndexByte(f.name, '.')+1:]
	own, kept := 0, false
	lines := commentLines(src.docGroups(f))
	for _, l := range lines {
		switch {
		case !isDescription(l.text, name):
		case strings.Contains(given.String(), phrase(l.text)):
			kept = true
		default:
			own += len(slices.DeleteFunc(words(l.text), func(w string) bool { return strings.EqualFold(w, name) }))
		}
	}
	switch {
	case own >= minWords:
		return nil
	case kept:
		return &Violation{i18n.T("%s needs a doc comment in your own words; this one was already there.",
			"%s heeft een doc-commentaar in je eigen woorden nodig; dit stond er al.", f.name), lines[0].pos}
	case len(lines) > 0:
		return &Violation{i18n.T("The doc comment of %s must say in a sentence what the function does.",
			"Het doc-commentaar van %s moet in een zin zeggen wat de functie doet.", f.name), lines[0].pos}
	}
	return &Violation{i18n.T("%s needs a doc comment: a comment right above the function that says what it does.",
		"%s heeft een doc-commentaar nodig: commentaar vlak boven de functie dat zegt wat ze doet.", f.name), f.pos}
}

// isDescription tells prose from assertions, headings, reminders and directives.
func isDescription(text, function string) bool {
	if _, directive := ast.ParseDirective(token.NoPos, "//"+text); directive {
		return false
	}
	if calls := findCalls(text, function); len(calls) > 0 && !calls[0].general {
		text = text[:calls[0].start]
	}
	w := words(text)
	if len(w) == 0 || w[0] == "todo" || w[0] == "fixme" || w[0] == "assert" {
		return false
	}
	return len(w) > 3 || !strings.HasSuffix(strings.TrimSpace(text), ":")
}
