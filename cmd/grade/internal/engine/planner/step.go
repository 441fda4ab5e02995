package planner

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/plan"
)

// A body is a fragment that has been rewritten as the statements of a function.
type body struct {
	rewriter *rewriter    // holds the imports and the data that the statements need
	lines    []string     // all but the final expression
	final    string       // the final expression, if there is one
	results  []types.Type // the types of its values
	defines  bool         // later steps need a variable that it declares
}

// emitStep adds the units for one step, whose code is f, and returns the step
// as the plan describes it.
func (p *planner) emitStep(step *course.Step, f *fragment) plan.TypedStep {
	if step.RunsProgram() {
		return p.emitProgramStep(step)
	}

	// These read the syntax as the teacher wrote it, which rewriting changes.
	out := plan.TypedStep{Calls: p.calls(f)}
	p.writeTemplates(f, &out)
	call := p.finalCall(f)
	prints := call != nil && printsWithFmt(p.callee(call))
	arguments := p.argumentTypes(call)
	leavesState := slices.ContainsFunc(f.stmts, func(stmt ast.Stmt) bool { return p.leavesState(stmt) })

	b := p.body(f)
	r := b.rewriter
	if step.Error != nil && len(b.results) == 1 && endsInError(b.results) {
		// The step's value is itself the error that is expected.
		b.final, b.results, r.lifts = r.use(plan.HarnessImport)+".Lift0("+b.final+")", nil, true
	}
	if step.Error != nil && !r.lifts && !r.usesHelpers {
		p.mistake(step.Pos, "this step expects an error, but no call in it has an error to lift")
	}
	if prints && step.Want == nil {
		b.results = nil // the number of bytes that were printed is of no interest
	}

	p.readExpectations(step, b, &out)
	out.Call, out.Results = p.emitBody(b), len(b.results)
	out.Defines, out.System = b.defines, leavesState || r.usesSystem || r.usesHelpers && p.helpersUseSystem
	if step.Check.Text != "" {
		out.Check = p.emitCheck(step.Check, b, call, arguments)
	}
	return out
}

// emitProgramStep is emitStep for a step that runs the submission's main.
func (p *planner) emitProgramStep(step *course.Step) plan.TypedStep {
	b := &body{rewriter: &rewriter{planner: p}}
	b.final = b.rewriter.use(plan.SubmissionImport) + "." + plan.MainFunction + "()"
	out := plan.TypedStep{Call: p.emitBody(b), Calls: []string{"main"}, System: true}
	p.readExpectations(step, b, &out)
	if step.Check.Text != "" {
		out.Check = p.emitProgramCheck(step.Check)
	}
	return out
}

// leavesState is [plan.LeavesState] for the teacher's code, before it is rewritten.
func (p *planner) leavesState(n ast.Node) bool { return plan.LeavesState(p.info, n, p.pkg, p.skeleton) }

// printsWithFmt reports whether f is one of fmt's Print or Fprint functions.
func printsWithFmt(f *types.Func) bool {
	return f != nil && f.Pkg() != nil && f.Pkg().Path() == "fmt" &&
		strings.Contains(strings.ToLower(f.Name()), "print") && !strings.HasPrefix(f.Name(), "S")
}

// emitCall adds the units for a fragment that is no step, such as a condition.
func (p *planner) emitCall(f *fragment) plan.Call { return p.emitBody(p.body(f)) }

// body rewrites f's statements. It changes their syntax trees, so it can be
// called only once for each fragment.
func (p *planner) body(f *fragment) *body {
	r := &rewriter{planner: p, fragment: f, referenceOnly: f.referenceOnly}
	b := &body{rewriter: r}
	for _, stmt := range f.stmts {
		if last := f.last(); last != nil && stmt == ast.Stmt(last) {
			b.results = valueTypes(p.info.TypeOf(last.X))
			if len(b.results) == 1 && b.results[0] == types.Typ[types.UntypedNil] {
				p.mistake(p.position(last.Pos()), "nil on its own has no type")
			}
			r.rewrite(last)
			b.final = r.print(last.X)
		} else {
			p.addStatement(b, stmt)
		}
	}
	return b
}

// addStatement rewrites stmt and appends it to b. What it declares for later
// steps is made available to them at package level.
func (p *planner) addStatement(b *body, stmt ast.Stmt) {
	r, names := b.rewriter, declared(stmt)
	if decl, ok := stmt.(*ast.DeclStmt); ok && decl.Decl.(*ast.GenDecl).Tok != token.VAR {
		if slices.ContainsFunc(names, func(id *ast.Ident) bool { return p.shared[p.info.Defs[id]] }) {
			p.hoist(decl, names)
			return
		}
		names = nil
	}

	// Each variable is stored for later steps, or else marked as used.
	var keep []string
	for _, id := range names {
		obj := p.info.Defs[id]
		delete(p.unused, id.Pos())
		switch {
		case obj == nil:
		case p.shared[obj]:
			keep = append(keep, variableName(p.variable(obj, r.fragment, p.origin(stmt)))+" = &"+id.Name)
			b.defines = true
		default:
			keep = append(keep, "_ = "+id.Name)
		}
	}
	b.lines = append(append(b.lines, r.print(r.rewrite(stmt))), keep...)
}

// hoist moves a type or constant that later steps use to package level.
func (p *planner) hoist(decl *ast.DeclStmt, names []*ast.Ident) {
	for _, id := range names {
		// A type's name shows in what is printed, so it changes only if it must.
		name := id.Name + plan.Suffix
		if !p.isFree(id.Name) {
			name = fmt.Sprint(plan.Prefix, "d", len(p.plan.Units), name)
		}
		p.names[p.info.Defs[id]], p.hoisted[id.Name] = name, name
	}
	r := rewriter{planner: p}
	code := r.print(r.rewrite(decl.Decl))
	p.plan.Add(plan.Unit{Kind: plan.Helper, Code: code, Imports: r.imports, Exclusive: true})
}

// isFree reports whether name means nothing yet at the generated code's package level.
func (p *planner) isFree(name string) bool {
	return name != "main" && name != "init" && name != "_" &&
		types.Universe.Lookup(name) == nil && p.pkg.Scope().Lookup(name) == nil &&
		!slices.Contains(slices.Collect(maps.Values(p.names)), name+plan.Suffix)
}

// emitBody returns the call that runs b: a function that receives the data, runs
// the statements and hands the final expression's values to the harness.
func (p *planner) emitBody(b *body) plan.Call {
	lines := slices.Concat(b.rewriter.prologue, b.lines)
	if len(b.results) == 0 {
		lines = append(lines, b.final)
	} else {
		names := resultNames(len(b.results))
		lines = append(lines,
			strings.Join(names, ", ")+" := "+b.final,
			plan.Prefix+".Return(&"+strings.Join(names, ", &")+")")
	}
	return plan.Call{Shape: p.shape(lines, b.rewriter), Args: b.rewriter.data}
}

// resultNames returns names for the variables that hold a step's n values.
func resultNames(n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = fmt.Sprint(plan.Prefix, "r", i)
	}
	return names
}

// calls returns the exercise's functions that f names, the outermost last. If
// it names none, the result is the String method of a value in it, if any has
// one, since printing calls that.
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

	// A call that closes later encloses or follows those before it.
	slices.SortStableFunc(called, func(a, b *ast.CallExpr) int { return int(a.Rparen - b.Rparen) })
	for _, call := range called {
		note(p.callee(call))
	}
	if len(named) == 0 {
		return printed
	}
	return named
}
