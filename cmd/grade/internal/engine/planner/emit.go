package planner

import (
	"context"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/plan"
)

// emit fills the plan with the units and the cases, from the checked script.
func (p *planner) emit(context.Context) error {
	p.names, p.variables, p.shapes = map[types.Object]string{}, map[string]int{}, map[string]int{}
	p.findShared()
	p.plan.Dispatched = p.dispatchedMethods()
	p.plan.ShowsNames = plan.ShowsNames(p.info, p.pkg, p.skeleton)
	p.plan.Helpers, p.plan.Packages = p.explicitHelpers(), p.importedPackages()

	p.emitDeclarations(&p.helpers, false)
	p.emitDeclarations(&p.checkers, true)
	for i := range p.exercise.Cases {
		p.hoisted, p.temps = map[string]string{}, 0
		p.plan.Cases = append(p.plan.Cases, p.emitCase(&p.exercise.Cases[i], &p.cases[i]))
	}
	return nil
}

// dispatchedMethods lists the methods of the interfaces that steps can meet.
func (p *planner) dispatchedMethods() []string {
	names := []string{"Error", "GoString", "String"}
	note := func(t types.Type) {
		if i, ok := t.Underlying().(*types.Interface); ok {
			for m := range i.Methods() {
				names = append(names, m.Name())
			}
		}
	}

	for _, name := range p.skeleton.Scope().Names() {
		note(p.skeleton.Scope().Lookup(name).Type())
	}
	for _, obj := range p.info.Uses {
		note(obj.Type())
		if signature, ok := obj.Type().(*types.Signature); ok {
			for param := range signature.Params().Variables() {
				note(param.Type())
			}
		}
	}

	slices.Sort(names)
	return slices.Compact(names)
}

// emitDeclarations adds a unit for each declaration of the helpers or the
// checkers.
func (p *planner) emitDeclarations(d *declarations, referenceOnly bool) {
	for _, decl := range d.file.Decls {
		unit := plan.Unit{Kind: plan.Helper, ReferenceOnly: referenceOnly}
		g, _ := decl.(*ast.GenDecl)
		if g != nil && g.Tok == token.IMPORT {
			continue
		}
		f, _ := decl.(*ast.FuncDecl)
		unit.Exclusive = f != nil && f.Name.Name == "init" || g != nil && g.Tok != token.CONST

		r := rewriter{planner: p, referenceOnly: referenceOnly, usesSystem: p.leavesState(decl)}
		unit.Code = r.print(r.rewrite(decl))
		unit.Imports = r.imports
		if g != nil && g.Tok == token.VAR {
			for _, id := range declared(&ast.DeclStmt{Decl: g}) {
				unit.Names = append(unit.Names, id.Name)
			}
		}
		p.helpersUseSystem = p.helpersUseSystem || !referenceOnly && r.usesSystem
		p.plan.Add(unit)
	}
}

// emitCase adds the units for c's rule, inputs and steps, and returns the case
// as the plan describes it.
func (p *planner) emitCase(c *course.Case, fragments *caseFragments) (out plan.Case) {
	for _, f := range fragments.parameters {
		out.Parameters = append(out.Parameters, p.variable(p.inputObject(f), f, ""))
	}
	if fragments.assertion != nil {
		out.Assertion = p.emitStep(&course.Step{Run: fragments.assertion.code}, fragments.assertion)
	}
	if fragments.settled != nil {
		out.Settled = p.emitCall(fragments.settled)
	}
	for _, f := range fragments.requirements {
		out.Requirements = append(out.Requirements, p.emitCall(f))
	}

	steps, inputs := plan.Steps(c), plan.Inputs(c)
	for i, f := range fragments.inputs {
		out.Inputs = append(out.Inputs, p.emitInput(inputs[i], f))
	}
	if fragments.where != nil {
		out.Where = p.emitCall(fragments.where)
	}
	for i, f := range fragments.steps {
		out.Steps = append(out.Steps, p.emitStep(steps[i], f))
	}

	if c.Kind() == course.TestCase {
		out.Calls = p.testCalls(c.Test)
	}

	callsFunction := func(s plan.TypedStep) bool { return slices.Contains(s.Calls, c.Rule.Function) }
	if c.HasRule(course.Unchanged) && !slices.ContainsFunc(out.Steps, callsFunction) {
		p.mistake(c.Rule.Pos, "the rule unchanged needs a step that calls "+c.Rule.Function)
	}
	return out
}

// emitInput adds the variable for a generated input and, if the input is an
// expression, the function that evaluates it.
func (p *planner) emitInput(in *course.Input, f *fragment) plan.Input {
	obj := p.inputObject(f)
	if !p.isData(obj.Type(), nil) {
		p.mistake(in.Pos, fmt.Sprintf("%s has the type %s, which is not plain data: make it in a step instead",
			in.Name, p.typeName(obj.Type())))
	}
	out := plan.Input{Variable: p.variable(obj, f, ""), Type: p.typeName(obj.Type()), Uses: p.inputs[obj]}
	if in.Gen.Kind == course.GenExpr {
		out.Expr = p.emitCall(f)
	}
	return out
}

// shape returns the index of the function with the given body, which it adds if
// it is new. A function is for the reference alone only while all its users
// are.
func (p *planner) shape(body []string, r *rewriter) int {
	text := strings.Join(body, "\n")
	if i, ok := p.shapes[text]; ok {
		unit := &p.plan.Units[i]
		unit.ReferenceOnly = unit.ReferenceOnly && r.referenceOnly
		return unit.Index
	}

	index := p.plan.Shapes
	name := fmt.Sprint(plan.Prefix, "s", index, plan.Suffix)
	code := fmt.Sprintf("func %s(%s *%s.Call) {\n%s\n}", name, plan.Prefix, r.use(plan.HarnessImport), text)
	p.shapes[text] = len(p.plan.Units)
	p.plan.Shapes++
	p.plan.Add(plan.Unit{
		Kind: plan.Shape, Index: index, Names: []string{name}, Code: code,
		Imports: slices.Clone(r.imports), ReferenceOnly: r.referenceOnly,
	})
	return index
}
