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

// An emitter collects the plan's units.
type emitter struct {
	unused   map[token.Pos]bool    // variables that nothing reads
	shared   map[types.Object]bool // declared by one fragment and used by another
	inputs   map[types.Object]int  // generated inputs, and how often steps use them
	names    map[types.Object]string
	slots    map[string]int // a variable's name and type -> its index
	shapes   map[string]int // a shape's body -> its index in plan.Units
	hoisted  map[string]string
	systemic bool // a helper uses a package that is not self-contained
	temps    int
}

func (p *planner) emit(context.Context) error {
	p.names, p.slots, p.shapes = map[types.Object]string{}, map[string]int{}, map[string]int{}
	p.findShared()
	p.plan.Dispatched = p.dispatchedMethods()
	p.plan.Helpers, p.plan.Packages = p.explicitHelpers(), p.importedPackages()
	p.emitDeclarations(&p.helpers, false)
	p.emitDeclarations(&p.checkers, true)
	for i := range p.exercise.Cases {
		p.hoisted, p.temps = map[string]string{}, 0
		p.plan.Cases = append(p.plan.Cases, p.emitCase(&p.exercise.Cases[i], &p.cases[i]))
	}
	return nil
}

func (p *planner) findShared() {
	p.shared, p.inputs = map[types.Object]bool{}, map[types.Object]int{}
	for _, f := range p.script.fragments {
		if f.input != "" {
			obj := p.inputObject(f)
			p.shared[obj], p.inputs[obj] = true, 0
		}
	}
	for id, obj := range p.info.Uses {
		user, owner := p.script.at(id.Pos()), p.script.at(obj.Pos())
		if obj.Pkg() != p.pkg || user == nil || owner == nil || user == owner {
			continue
		}
		p.shared[obj] = true
		if _, isInput := p.inputs[obj]; isInput && !user.teacher {
			p.inputs[obj]++
		}
	}
	for _, f := range p.script.fragments {
		p.shareTypes(f)
	}
}

// shareTypes shares the types and constants of a fragment that shares anything:
// what it shares may be made of them, though no later step names them.
func (p *planner) shareTypes(f *fragment) {
	var objects []types.Object
	for _, stmt := range f.stmts {
		for _, id := range declared(stmt) {
			objects = append(objects, p.info.Defs[id])
		}
	}
	if !slices.ContainsFunc(objects, func(obj types.Object) bool { return p.shared[obj] }) {
		return
	}
	for _, obj := range objects {
		switch obj.(type) {
		case *types.TypeName, *types.Const:
			p.shared[obj] = true
		}
	}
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

func (p *planner) inputObject(f *fragment) types.Object { return p.info.Defs[declared(f.stmts[0])[0]] }

func (p *planner) emitDeclarations(d *declarations, teacher bool) {
	for _, decl := range d.file.Decls {
		unit := plan.Unit{Kind: plan.Helper, Teacher: teacher}
		g, _ := decl.(*ast.GenDecl)
		if g != nil && g.Tok == token.IMPORT {
			continue
		}
		if f, ok := decl.(*ast.FuncDecl); ok && f.Name.Name == "init" || g != nil && g.Tok != token.CONST {
			p.plan.OwnPackage = p.plan.OwnPackage || !teacher
		}
		r := rewriter{planner: p, teacher: teacher}
		unit.Code = r.print(r.rewrite(decl))
		unit.Imports = r.imports
		if g != nil && g.Tok == token.VAR {
			for _, id := range declared(&ast.DeclStmt{Decl: g}) {
				unit.Names = append(unit.Names, id.Name)
			}
		}
		p.systemic = p.systemic || !teacher && r.systemic
		p.plan.Units = append(p.plan.Units, unit)
	}
}

func (p *planner) emitCase(c *course.Case, fragments *caseFragments) (out plan.Case) {
	steps, inputs := plan.Steps(c), plan.Inputs(c)
	for _, f := range fragments.parameters {
		out.Parameters = append(out.Parameters, p.slot(p.inputObject(f), f))
	}
	if fragments.assertion != nil {
		out.Assertion = p.emitStep(&course.Step{}, fragments.assertion)
	}
	if fragments.settled != nil {
		out.Settled = p.emitCall(fragments.settled)
	}
	for _, f := range fragments.requirements {
		out.Requirements = append(out.Requirements, p.emitCall(f))
	}
	for i, f := range fragments.inputs {
		out.Inputs = append(out.Inputs, p.emitInput(inputs[i], f))
	}
	if fragments.where != nil {
		out.Where = p.emitCall(fragments.where)
	}
	for i, f := range fragments.steps {
		out.Steps = append(out.Steps, p.emitStep(steps[i], f))
	}
	if c.Rule != nil && c.Rule.Kind == course.Unchanged &&
		!slices.ContainsFunc(out.Steps, func(s plan.TypedStep) bool { return slices.Contains(s.Calls, c.Rule.Function) }) {
		p.mistake(c.Rule.Pos, "the rule unchanged needs a step that calls "+c.Rule.Function)
	}
	return out
}

func (p *planner) emitInput(in *course.Input, f *fragment) plan.Input {
	obj := p.inputObject(f)
	if !p.isData(obj.Type(), nil) {
		p.mistake(in.Pos, fmt.Sprintf("%s has the type %s, which is not plain data: make it in a step instead", in.Name, p.typeName(obj.Type())))
	}
	out := plan.Input{Variable: p.slot(obj, f), Type: p.typeName(obj.Type()), Uses: p.inputs[obj]}
	if in.Gen.Kind == course.GenExpr {
		out.Expr = p.emitCall(f)
	}
	return out
}

// isData reports whether a value of type t can be sent to a process.
func (p *planner) isData(t types.Type, open []types.Type) bool {
	if slices.Contains(open, t) || isTimeType(t, "Time") {
		return true
	}
	switch u := t.Underlying().(type) {
	case *types.Basic:
		return true
	case *types.Interface:
		return u.NumMethods() == 0
	case *types.Struct:
		fields := exportedFields(u)
		return (len(fields) > 0 || u.NumFields() == 0 && p.exerciseType(t) == nil) &&
			!slices.ContainsFunc(fields, func(f *types.Var) bool { return !p.isData(f.Type(), append(open, t)) })
	case *types.Map:
		return p.isData(u.Key(), append(open, t)) && p.isData(u.Elem(), append(open, t))
	case *types.Chan:
		return false
	case interface{ Elem() types.Type }:
		return p.isData(u.Elem(), append(open, t))
	}
	return false
}

func isTimeType(t types.Type, name string) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.Obj().Name() == name && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == "time"
}

// slot returns the index of the package variable that points to a case's
// variable. Variables of one name and type share it, so that steps do too.
func (p *planner) slot(obj types.Object, f *fragment) int {
	r := rewriter{planner: p}
	typ := r.typeCode(obj.Type(), obj.Pos())
	key := fmt.Sprint(obj.Name(), " ", f.inMove, " ", typ)
	index, ok := p.slots[key]
	if !ok {
		index = p.plan.Variables
		name := slotName(index)
		p.slots[key] = index
		p.plan.Variables++
		p.plan.Units = append(p.plan.Units, plan.Unit{
			Kind: plan.Variable, Index: index, Names: []string{name}, Code: "var " + name + " *" + typ, Imports: r.imports,
		})
	}
	p.names[obj] = "(*" + slotName(index) + ")"
	return index
}

func slotName(index int) string { return fmt.Sprint(plan.Prefix, "v", index, plan.Suffix) }

// shape returns the index of the function with the given body.
func (p *planner) shape(body []string, r *rewriter) int {
	text := strings.Join(body, "\n")
	if i, ok := p.shapes[text]; ok {
		unit := &p.plan.Units[i]
		unit.Teacher = unit.Teacher && r.teacher
		return unit.Index
	}
	index := p.plan.Shapes
	name := fmt.Sprint(plan.Prefix, "s", index, plan.Suffix)
	code := fmt.Sprintf("func %s(%s *%s.Call) {\n%s\n}", name, plan.Prefix, r.use(plan.HarnessImport), text)
	p.shapes[text] = len(p.plan.Units)
	p.plan.Shapes++
	p.plan.Units = append(p.plan.Units, plan.Unit{
		Kind: plan.Shape, Index: index, Names: []string{name}, Code: code, Imports: slices.Clone(r.imports), Teacher: r.teacher,
	})
	return index
}
