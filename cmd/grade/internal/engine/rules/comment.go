package rules

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"
	"unicode"
)

// maxGap is how many blank lines may separate a comment from its function.
const maxGap = 2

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
	return slices.DeleteFunc(groups, isCommentedOutCode)
}

// isCommentedOutCode reports whether a comment is a declaration that was switched off.
func isCommentedOutCode(g *ast.CommentGroup) bool {
	file, err := parser.ParseFile(token.NewFileSet(), "", "package p\n"+g.Text(), parser.SkipObjectResolution)
	return err == nil && len(file.Decls) > 0
}

// commentLines splits comments of either style into their lines.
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

// words returns the runs of letters in text, in lower case.
func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
}
