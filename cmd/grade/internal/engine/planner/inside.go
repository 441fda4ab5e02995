package planner

import (
	"context"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/deps"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
)

// SyntaxError starts the cause of a mistake that [Inside] finds in a step's syntax.
const SyntaxError = "syntax error: "

// A Solution is a student's package, checked under the import path [plan.SubmissionImport].
type Solution struct {
	Source   gosrc.Checked
	Imported map[string]*types.Package // the submission's other packages, by import path
}

// Effects says what it means to run a step again.
type Effects struct {
	// Declares says that the step declares a variable, a constant or a type for later steps.
	Declares bool
	// Variables lists the steps' variables that it declares or uses.
	Variables []Variable
	// Varies says that it can draw a random number or read the clock.
	Varies bool
}

// A Variable is one that a step has declared.
type Variable struct {
	Name string
	Type string // as a step would write it
	New  bool   // this step declares it
	// Spellable says that the verb %#v prints any value of its type as Go that can be assigned to it.
	Spellable bool
}

// Inside is [Plan] for steps that a student types, which are those of ex's one case. They are
// checked against the solution instead of the skeleton, and are part of its package, so they
// see its unexported names. It also returns the effects of each step.
//
// The cause of a mistake is in the words of Go's parser or type checker.
func Inside(ctx context.Context, tools *deps.Set, ex *course.Exercise, s Solution) (*plan.Plan, []Effects, error) {
	p := newPlanner(tools, ex)
	p.inside = &s

	var effects []Effects
	study := func(context.Context) error {
		p.viewOwnTypes()
		for _, f := range p.cases[0].steps {
			effects = append(effects, p.effectsOf(f))
		}
		return nil
	}
	planned, err := p.run(ctx, p.readSolution, p.parse, p.typeCheck, study, p.emit)
	return planned, effects, err
}

// readSolution takes the place of readSkeleton.
func (p *planner) readSolution(context.Context) error {
	p.namePackages()
	for _, file := range p.inside.Source.Files {
		for _, spec := range file.Imports {
			if name := gosrc.ImportName(spec); name != "_" && name != "." {
				p.packages[name] = gosrc.ImportPath(spec)
			}
		}
	}
	p.skeleton = p.inside.Source.Pkg
	p.plan.Package = p.skeleton.Name()
	return nil
}

// viewOwnTypes describes the types of the solution and of the steps for the harness. A struct
// that has no text shows all its fields, since they are the student's own.
func (p *planner) viewOwnTypes() {
	var objects []types.Object
	for _, name := range p.skeleton.Scope().Names() {
		objects = append(objects, p.skeleton.Scope().Lookup(name))
	}
	for _, f := range slices.Backward(p.script.fragments) {
		for _, stmt := range f.stmts {
			for _, id := range declared(stmt) {
				objects = append(objects, p.info.Defs[id])
			}
		}
	}

	for _, obj := range objects {
		name, ok := obj.(*types.TypeName)
		if !ok || name.IsAlias() || types.IsInterface(name.Type()) {
			continue
		}
		view := typeView(name)
		if s, ok := name.Type().Underlying().(*types.Struct); ok && view.Method == "" {
			view.Fields = nil
			for field := range s.Fields() {
				view.Fields = append(view.Fields, field.Name())
			}
		}
		p.plan.Types = append(p.plan.Types, view)
	}
}

func (p *planner) effectsOf(f *fragment) (e Effects) {
	for _, stmt := range f.stmts {
		e.Declares = e.Declares || len(declared(stmt)) > 0
		for n := range ast.Preorder(stmt) {
			id, ok := n.(*ast.Ident)
			if !ok {
				continue
			}
			obj := p.info.ObjectOf(id)
			e.Varies = e.Varies || p.leadsToChance(obj)
			if !p.isStepVariable(obj) {
				continue
			}
			v := Variable{
				Name: id.Name, Type: p.typeName(obj.Type()), New: p.script.at(obj.Pos()) == f,
				Spellable: isSpellable(obj.Type()),
			}
			if !slices.Contains(e.Variables, v) {
				e.Variables = append(e.Variables, v)
			}
		}
	}
	return e
}

// isStepVariable reports whether obj is a variable that later steps can see.
func (p *planner) isStepVariable(obj types.Object) bool {
	if _, ok := obj.(*types.Var); !ok || obj.Pkg() != p.pkg {
		return false
	}
	owner := p.script.at(obj.Pos())
	return owner != nil && slices.ContainsFunc(owner.stmts, func(stmt ast.Stmt) bool {
		return slices.ContainsFunc(declared(stmt), func(id *ast.Ident) bool { return id.Pos() == obj.Pos() })
	})
}

// leadsToChance reports whether obj gives random numbers or the time, or is a function of the
// solution's that calls one that does.
func (p *planner) leadsToChance(obj types.Object) bool {
	source := p.inside.Source
	if f := source.DeclarationOf(obj); f != nil {
		for n := range source.Reach(f) {
			if id, ok := n.(*ast.Ident); ok && isChance(source.Info.Uses[id]) {
				return true
			}
		}
	}
	return isChance(obj)
}

// isChance reports whether obj is a function that gives random numbers or the time. A generator
// with a seed of its own does not count.
func isChance(obj types.Object) bool {
	f, ok := obj.(*types.Func)
	if !ok || f.Pkg() == nil || f.Signature().Recv() != nil {
		return false
	}
	switch f.Pkg().Path() {
	case "math/rand", "math/rand/v2", "crypto/rand":
		return !strings.HasPrefix(f.Name(), "New")
	case "time":
		return slices.Contains([]string{"Now", "Since", "Until"}, f.Name())
	}
	return false
}

func isSpellable(t types.Type) bool {
	_, isBasic := t.Underlying().(*types.Basic)
	return isPredeclared(t) || isTimeType(t, "Time") || isBasic && method(t, "GoString") == nil
}
