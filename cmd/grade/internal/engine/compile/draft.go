package compile

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// brokenCall is the function that a faulty body is replaced by a call of.
const brokenCall = plan.Prefix + "Broken"

// A draft is a file that is being mended. Every edit keeps all lines in their
// places, so that positions still mean something to the student.
type draft struct {
	name  string
	text  []byte
	file  *ast.File
	lines *token.File
	edits []edit
}

type edit struct {
	from, to int
	text     string
}

func (d *draft) parse(fset *token.FileSet) (err error) {
	d.file, err = parser.ParseFile(fset, d.name, d.text, parser.ParseComments|parser.SkipObjectResolution)
	if err == nil {
		d.lines = fset.File(d.file.FileStart)
	}
	return err
}

func (d *draft) source(n ast.Node) string {
	return string(d.text[d.lines.Offset(n.Pos()):d.lines.Offset(n.End())])
}

func (d *draft) at(pos token.Pos) diag.Pos {
	at := d.lines.PositionFor(pos, false)
	return diag.Pos{File: d.name, Line: at.Line, Col: at.Column}
}

// pos is the inverse of at. The compiler stops counting columns at 255.
func (d *draft) pos(at diag.Pos) token.Pos {
	start := d.lines.LineStart(min(max(at.Line, 1), d.lines.LineCount()))
	if at.Col == 0 {
		rest := d.text[d.lines.Offset(start):]
		line, _, _ := bytes.Cut(rest, []byte("\n"))
		at.Col = min(len(line), 255)
	}
	return start + token.Pos(max(at.Col, 1)-1)
}

func (d *draft) replace(from, to token.Pos, text string) {
	e := edit{d.lines.Offset(from), d.lines.Offset(to), text}
	e.text += strings.Repeat("\n", bytes.Count(d.text[e.from:e.to], []byte("\n")))
	d.edits = append(d.edits, e)
}

func (d *draft) remove(n ast.Node) { d.replace(n.Pos(), n.End(), "") }

func (d *draft) removeSpec(g *ast.GenDecl, spec ast.Spec) {
	if len(g.Specs) == 1 {
		d.remove(g)
	} else {
		d.remove(spec)
	}
}

func (d *draft) add(declaration string) {
	d.edits = append(d.edits, edit{len(d.text), len(d.text), "\n\n" + declaration + "\n"})
}

// stub replaces f's body. It names nothing that a student can redeclare.
func (d *draft) stub(f *ast.FuncDecl) {
	d.replace(f.Body.Lbrace+1, f.Body.Rbrace, stubBody(gosrc.FuncName(f)))
}

func stubBody(function string) string { return fmt.Sprintf(" for { %s(%q) } ", brokenCall, function) }

// apply makes the edits, of which the outermost win, and reports whether there were any.
func (d *draft) apply() bool {
	slices.SortStableFunc(d.edits, func(a, b edit) int {
		if a.from != b.from {
			return a.from - b.from
		}
		return b.to - a.to
	})
	var text []byte
	done := 0
	for _, e := range slices.Compact(d.edits) {
		if e.from >= done {
			text, done = append(append(text, d.text[done:e.from]...), e.text...), e.to
		}
	}
	changed := len(d.edits) > 0
	d.text, d.edits = append(text, d.text[done:]...), nil
	return changed
}

// declaredNames returns what a declaration or one of its specs declares.
func declaredNames(n ast.Node) (names []string) {
	switch n := n.(type) {
	case *ast.FuncDecl:
		names = append(names, gosrc.FuncName(n))
	case *ast.TypeSpec:
		names = append(names, n.Name.Name)
	case *ast.ValueSpec:
		for _, id := range n.Names {
			names = append(names, id.Name)
		}
	case *ast.GenDecl:
		for _, spec := range n.Specs {
			names = append(names, declaredNames(spec)...)
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "_" })
}
