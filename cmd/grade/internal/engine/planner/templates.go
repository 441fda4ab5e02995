package planner

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"unicode"

	"example.com/grade/cmd/grade/internal/engine/plan"
)

// An edit replaces part of a fragment's text.
type edit struct {
	from, to token.Pos
	text     string
}

// text returns f's code between two positions, with the edits that lie there.
// Of edits inside each other, the outer one counts.
func (f *fragment) text(from, to token.Pos, edits []edit) string {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b edit) int {
		if a.from != b.from {
			return int(a.from - b.from)
		}
		if a.from == a.to || b.from == b.to {
			return int(a.to - b.to) // insertions come first
		}
		return int(b.to - a.to)
	})

	var b strings.Builder
	for _, e := range edits {
		if e.from >= from && e.to <= to {
			b.WriteString(f.code.Text[from-f.start:e.from-f.start] + e.text)
			from = e.to
		}
	}
	return b.String() + f.code.Text[from-f.start:to-f.start]
}

// writeTemplates sets the forms in which a student sees f, which are out's
// Written, Pastable and Explicit, and lists the variables that f declares.
func (p *planner) writeTemplates(f *fragment, out *plan.TypedStep) {
	var marks []edit
	for _, stmt := range f.stmts {
		for n := range ast.Preorder(stmt) {
			id, _ := n.(*ast.Ident)
			if _, isInput := p.inputs[p.info.Uses[id]]; isInput {
				marks = append(marks, edit{id.Pos(), id.End(), plan.Mark(id.Name)})
			}
		}
	}

	var lines []string
	var explicit []edit
	if last := f.last(); last != nil {
		explicit = append(explicit, edit{last.Pos(), last.Pos(), plan.Mark(plan.ResultMark)})
	}
	for _, stmt := range f.stmts {
		lines = append(lines, p.pastable(f, stmt, marks)...)
		explicit = append(explicit, p.mustEdits(stmt)...)
		for _, id := range declared(stmt) {
			if _, ok := p.info.Defs[id].(*types.Var); ok {
				out.Declares = append(out.Declares, id.Name)
			}
		}
	}

	whole := func(edits []edit) plan.Template {
		return plan.Template(strings.TrimSpace(f.text(f.start, f.start+token.Pos(len(f.code.Text)), edits)))
	}
	out.Written, out.Explicit = whole(marks), whole(append(explicit, marks...))
	out.Pastable = plan.Template(strings.Join(lines, "\n"))
}

// mustEdits returns the edits that wrap each lifted call in n in a call of
// [plan.Must]. A statement that prints with fmt is left as it is.
func (p *planner) mustEdits(n ast.Node) (edits []edit) {
	for _, call := range slices.Backward(p.liftedIn(n)) {
		if !printsWithFmt(p.callee(call)) || !isStatement(p.lifts[call].parent) {
			edits = append(edits,
				edit{call.Pos(), call.Pos(), plan.Must(p.lifts[call].values) + "("},
				edit{call.End(), call.End(), ")"})
		}
	}
	return edits
}

func isStatement(n ast.Node) bool {
	_, ok := n.(*ast.ExprStmt)
	return ok
}

// explicitHelpers returns the source of the helpers, without imports and with
// their lifts spelled out.
func (p *planner) explicitHelpers() string {
	source := fragment{code: p.helpers.code, start: p.helpers.start}
	var decls []string
	for _, decl := range p.helpers.file.Decls {
		if g, ok := decl.(*ast.GenDecl); !ok || g.Tok != token.IMPORT {
			decls = append(decls, source.text(decl.Pos(), decl.End(), p.mustEdits(decl)))
		}
	}
	return strings.Join(decls, "\n\n")
}

// pastable returns stmt as lines of plain Go that ignore the lifted errors. A
// lifted call inside a larger expression gets a line of its own, which stores
// its values in temporary variables.
func (p *planner) pastable(f *fragment, stmt ast.Stmt, edits []edit) (lines []string) {
	edits = slices.Clone(edits)
	for _, call := range p.liftedIn(stmt) {
		l := p.lifts[call]
		switch parent := l.parent.(type) {
		case *ast.ExprStmt:
			continue
		case *ast.AssignStmt:
			if len(parent.Rhs) == 1 {
				end := parent.Lhs[len(parent.Lhs)-1].End()
				edits = append(edits, edit{end, end, ", _"})
				continue
			}
		case *ast.CallExpr:
			if len(parent.Args) == 1 && printsWithFmt(p.callee(parent)) {
				continue
			}
		}
		if !isSimple(stmt) {
			continue
		}

		var temps []string
		for range l.values {
			temps = append(temps, p.temporary(call))
		}
		names := strings.Join(temps, ", ")
		lines = append(lines, names+", _ := "+f.text(call.Pos(), call.End(), edits))
		edits = append(edits, edit{call.Pos(), call.End(), names})
	}

	line := f.text(stmt.Pos(), stmt.End(), edits)
	if e, ok := stmt.(*ast.ExprStmt); ok && !p.standsAlone(e.X) {
		line = "_ = " + line
	}
	return append(lines, line)
}

// temporary returns a new name for a result of call. It is made from the callee's name, so
// that a student sees where it is from: kaart1 for NewKaart.
func (p *planner) temporary(call *ast.CallExpr) string {
	stem := []rune("value")
	if id := calleeName(call); id != nil {
		stem = []rune(id.Name)
		if made := strings.TrimPrefix(id.Name, "New"); token.IsExported(made) {
			stem = []rune(made)
		}
	}
	stem[0] = unicode.ToLower(stem[0])

	for {
		p.temps++
		name := fmt.Sprint(string(stem), p.temps)
		if !bytes.Contains(p.exercise.Source, []byte(name)) && types.Universe.Lookup(name) == nil {
			return name
		}
	}
}

// liftedIn returns the lifted calls in root, innermost first.
func (p *planner) liftedIn(root ast.Node) (calls []*ast.CallExpr) {
	for n := range ast.Preorder(root) {
		call, _ := n.(*ast.CallExpr)
		if _, lifted := p.lifts[call]; lifted {
			calls = append(calls, call)
		}
	}
	slices.SortFunc(calls, func(a, b *ast.CallExpr) int { return int(a.End() - b.End()) })
	return calls
}

// isSimple reports whether the calls in stmt can be made before it instead.
func isSimple(stmt ast.Stmt) bool {
	for n := range ast.Preorder(stmt) {
		if _, ok := n.(*ast.BlockStmt); ok {
			return false
		}
	}
	return true
}

// standsAlone reports whether Go accepts e as a statement.
func (p *planner) standsAlone(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.CallExpr:
		_, builtin := p.info.Uses[calleeName(e)].(*types.Builtin)
		return p.info.Types[e].IsVoid() || !builtin && !p.info.Types[e.Fun].IsType()
	case *ast.UnaryExpr:
		return e.Op == token.ARROW
	}
	return false
}
