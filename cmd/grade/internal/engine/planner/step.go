package planner

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/plan"
)

// A body is a fragment as the statements of a function.
type body struct {
	rewriter
	lines   []string // all but the final expression
	final   string
	results []types.Type
	defines bool
}

func (p *planner) emitStep(step *course.Step, f *fragment) plan.TypedStep {
	if f.code.Text == "" {
		b := &body{rewriter: rewriter{planner: p}}
		b.final = b.use(plan.SubmissionImport) + "." + plan.MainFunction + "()"
		out := plan.TypedStep{Call: b.call(), Calls: []string{"main"}, System: true}
		p.readExpectations(step, b, &out)
		return out
	}
	// These read the syntax as the teacher wrote it, which rewriting changes.
	out := plan.TypedStep{Calls: p.calls(f)}
	p.writeTemplates(f, &out)
	call := p.finalCall(f)
	prints := call != nil && printsWithFmt(p.callee(call))
	arguments := p.argumentTypes(call)

	b := p.body(f)
	if step.Error != nil && len(b.results) == 1 && endsInError(b.results) {
		b.final, b.results, b.lifts = b.use(plan.HarnessImport)+".Lift0("+b.final+")", nil, true
	}
	if step.Error != nil && !b.lifts && !b.usesHelpers {
		p.mistake(step.Pos, "this step expects an error, but no call in it has an error to lift")
	}
	if prints && step.Want == nil {
		b.results = nil
	}
	out.Call, out.Results = b.call(), len(b.results)
	out.Defines, out.System = b.defines, b.systemic || b.usesHelpers && p.systemic
	p.readExpectations(step, b, &out)
	if step.Check.Text != "" {
		out.Check = p.emitCheck(step.Check, b, call, arguments)
	}
	return out
}

func printsWithFmt(f *types.Func) bool {
	return f != nil && f.Pkg() != nil && f.Pkg().Path() == "fmt" && strings.Contains(strings.ToLower(f.Name()), "print") &&
		!strings.HasPrefix(f.Name(), "S")
}

func (p *planner) emitCall(f *fragment) plan.Call { return p.body(f).call() }

func (p *planner) body(f *fragment) *body {
	b := &body{rewriter: rewriter{planner: p, fragment: f, teacher: f.teacher}}
	for _, stmt := range f.stmts {
		if last := f.last(); last != nil && stmt == ast.Stmt(last) {
			b.results = valueTypes(p.info.TypeOf(last.X))
			if len(b.results) == 1 && b.results[0] == types.Typ[types.UntypedNil] {
				p.mistake(p.position(last.Pos()), "nil on its own has no type")
			}
			b.rewrite(last)
			b.final = b.print(last.X)
		} else {
			b.statement(stmt)
		}
	}
	return b
}

func (b *body) statement(stmt ast.Stmt) {
	names := declared(stmt)
	if decl, ok := stmt.(*ast.DeclStmt); ok && decl.Decl.(*ast.GenDecl).Tok != token.VAR {
		if slices.ContainsFunc(names, func(id *ast.Ident) bool { return b.shared[b.info.Defs[id]] }) {
			b.hoist(decl, names)
			return
		}
		names = nil
	}
	var keep []string
	for _, id := range names {
		obj := b.info.Defs[id]
		delete(b.unused, id.Pos())
		switch {
		case obj == nil:
		case b.shared[obj]:
			keep = append(keep, slotName(b.slot(obj, b.fragment))+" = &"+id.Name)
			b.defines = true
		default:
			keep = append(keep, "_ = "+id.Name)
		}
	}
	b.lines = append(append(b.lines, b.print(b.rewrite(stmt))), keep...)
}

// hoist moves a type or constant that later steps use to package level.
func (b *body) hoist(decl *ast.DeclStmt, names []*ast.Ident) {
	for _, id := range names {
		name := fmt.Sprint(plan.Prefix, "d", len(b.plan.Units), id.Name, plan.Suffix)
		b.names[b.info.Defs[id]], b.hoisted[id.Name] = name, name
	}
	r := rewriter{planner: b.planner}
	code := r.print(r.rewrite(decl.Decl))
	b.plan.Units = append(b.plan.Units, plan.Unit{Kind: plan.Helper, Code: code, Imports: r.imports})
	b.plan.OwnPackage = true
}

// declared returns the names that stmt declares in its own block.
func declared(stmt ast.Stmt) (names []*ast.Ident) {
	switch stmt := stmt.(type) {
	case *ast.AssignStmt:
		for _, lhs := range stmt.Lhs {
			if id, ok := lhs.(*ast.Ident); ok && stmt.Tok == token.DEFINE {
				names = append(names, id)
			}
		}
	case *ast.DeclStmt:
		for _, spec := range stmt.Decl.(*ast.GenDecl).Specs {
			switch spec := spec.(type) {
			case *ast.ValueSpec:
				names = append(names, spec.Names...)
			case *ast.TypeSpec:
				names = append(names, spec.Name)
			}
		}
	}
	return slices.DeleteFunc(names, func(id *ast.Ident) bool { return id.Name == "_" })
}

func (b *body) call() plan.Call {
	lines := slices.Concat(b.prologue, b.lines)
	if len(b.results) == 0 {
		lines = append(lines, b.final)
	} else {
		names := resultNames(len(b.results))
		lines = append(lines,
			strings.Join(names, ", ")+" := "+b.final,
			plan.Prefix+".Return(&"+strings.Join(names, ", &")+")")
	}
	return plan.Call{Shape: b.shape(lines, &b.rewriter), Args: b.data}
}

func resultNames(n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = fmt.Sprint(plan.Prefix, "r", i)
	}
	return names
}

// calls returns the exercise's functions that f names, the outermost last.
func (p *planner) calls(f *fragment) []string {
	var named, printed []string
	var called []*ast.CallExpr
	note := func(obj types.Object) {
		if function, ok := obj.(*types.Func); ok && function != nil && function.Pkg() == p.skeleton {
			name := p.functionName(function)
			named = append(slices.DeleteFunc(named, func(other string) bool { return other == name }), name)
		}
	}
	for _, stmt := range f.stmts {
		for n := range ast.Preorder(stmt) {
			switch n := n.(type) {
			case *ast.Ident:
				note(p.info.Uses[n])
			case *ast.CallExpr:
				called = append(called, n)
			}
			if e, ok := n.(ast.Expr); ok && p.info.TypeOf(e) != nil {
				if t := p.exerciseType(p.info.TypeOf(e)); t != nil && method(t, "String") != nil {
					printed = []string{t.Obj().Name() + ".String"}
				}
			}
		}
	}
	slices.SortStableFunc(called, func(a, b *ast.CallExpr) int { return int(a.Rparen - b.Rparen) })
	for _, call := range called {
		note(p.callee(call))
	}
	if len(named) == 0 {
		return printed
	}
	return named
}
