package gosrc

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/text/diag"
)

// A File is a Go file that can be edited. Every edit keeps all lines in their
// places, so that a position in the result is still a place in the original.
//
// Edits are collected first and made together by [File.Apply], so until then the
// positions in Syntax stay valid. Text and Syntax are replaced, never changed in
// place: a copy of a File without pending edits can be edited on its own.
type File struct {
	Name   string
	Text   []byte
	Syntax *ast.File // with comments; set by [File.Parse]
	// Lenient makes [File.Parse] read past syntax that it does not know.
	Lenient bool

	lines *token.File
	edits []edit
}

// An edit puts text in the place of the bytes from one offset up to another.
type edit struct {
	from, to int
	text     string
}

// Parse sets f.Syntax from f.Text. Syntax errors come as a scanner.ErrorList,
// after which only Name and Text may be used.
func (f *File) Parse(fset *token.FileSet) (err error) {
	f.Syntax, err = parser.ParseFile(fset, f.Name, f.Text, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil && f.Lenient {
		f.Syntax, err = parseLeniently(fset, f.Name, f.Text)
	}
	if err == nil {
		f.lines = fset.File(f.Syntax.FileStart)
	}
	return err
}

// Source returns the text of n.
func (f *File) Source(n ast.Node) string { return f.Between(n.Pos(), n.End()) }

// Between returns the text from one position up to another.
func (f *File) Between(from, to token.Pos) string {
	return string(f.Text[f.lines.Offset(from):f.lines.Offset(to)])
}

// Signature returns the text of a function's declaration, without its body.
func (f *File) Signature(decl *ast.FuncDecl) string { return f.Between(decl.Pos(), decl.Type.End()) }

// Position returns the line and column of pos. It ignores line directives.
func (f *File) Position(pos token.Pos) diag.Pos { return Pos(f.lines.PositionFor(pos, false)) }

// Pos is the inverse of [File.Position], for a place that the compiler names.
// The compiler stops counting columns at 255, and then gives column 0.
func (f *File) Pos(at diag.Pos) token.Pos {
	start := f.lines.LineStart(min(max(at.Line, 1), f.lines.LineCount()))
	if at.Col == 0 {
		rest := f.Text[f.lines.Offset(start):]
		line, _, _ := bytes.Cut(rest, []byte("\n"))
		at.Col = min(len(line), 255)
	}
	return start + token.Pos(max(at.Col, 1)-1)
}

// Replace puts text, which must be one line, in the place of what stands from one
// position up to another. The line breaks that stood there follow it.
func (f *File) Replace(from, to token.Pos, text string) {
	e := edit{f.lines.Offset(from), f.lines.Offset(to), text}
	e.text += strings.Repeat("\n", bytes.Count(f.Text[e.from:e.to], []byte("\n")))
	f.edits = append(f.edits, e)
}

// Remove takes out n, and leaves its line breaks.
func (f *File) Remove(n ast.Node) { f.Replace(n.Pos(), n.End(), "") }

// RemoveSpec takes spec out of decl, or takes out decl if it has no other.
func (f *File) RemoveSpec(decl *ast.GenDecl, spec ast.Spec) {
	if len(decl.Specs) == 1 {
		f.Remove(decl)
	} else {
		f.Remove(spec)
	}
}

// Append adds a declaration after the file's last line.
func (f *File) Append(declaration string) {
	f.edits = append(f.edits, edit{len(f.Text), len(f.Text), "\n\n" + declaration + "\n"})
}

// Edited reports whether f has edits that are not yet applied.
func (f *File) Edited() bool { return len(f.edits) > 0 }

// Apply makes the pending edits in f.Text, and reports whether there were any.
// Of edits that overlap, the one that starts first wins, and then the longest.
// If there were any, call [File.Parse] before using positions again.
func (f *File) Apply() bool {
	if !f.Edited() {
		return false
	}
	slices.SortStableFunc(f.edits, func(a, b edit) int { return cmp.Or(a.from-b.from, b.to-a.to) })

	var text []byte
	done := 0
	for _, e := range slices.Compact(f.edits) {
		if e.from >= done {
			text, done = append(append(text, f.Text[done:e.from]...), e.text...), e.to
		}
	}
	f.Text, f.edits = append(text, f.Text[done:]...), nil
	return true
}

// ApplyEdits makes the pending edits of files, and parses those that had any into fset.
// It stops at the first that no longer parses.
func ApplyEdits(fset *token.FileSet, files []*File) error {
	for _, file := range files {
		if file.Apply() {
			if err := file.Parse(fset); err != nil {
				return err
			}
		}
	}
	return nil
}
