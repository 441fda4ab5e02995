package compile

import (
	"context"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// An outlining lets the submissions of one program share most of their steps, in an
// exercise with types. Those types differ for each submission, so whatever touches
// them must be compiled for each. But fifty steps make only a handful of different
// calls. So each such call is outlined: moved to a small function, an operation
// (outline_step.go). The rest of the steps is compiled once.
//
// Code that names something of the submission is called personal here, as is a type.
type outlining struct {
	shared  []byte   // the file that is compiled once
	imports []string // all that it or a personal unit imports
	// personal has the units that each submission gets. It lists the shared shapes and
	// variables too, without their code, since they are in each submission's table.
	personal *plan.Plan
}

const (
	// sharedSuffix takes the place of [plan.Suffix] in the names of shared units.
	sharedSuffix = plan.Prefix + "shared"
	// operations is the variable through which shared code reaches the personal operations,
	// and ownOperations the value that a submission's table function gives it.
	operations    = plan.Prefix + "operations"
	ownOperations = plan.Prefix + "own" + plan.Suffix
)

// outlining returns the exercise's outlining, or nil if it does not allow one.
// It is worked out once, and must not be changed.
func (c *Compiler) outlining(ctx context.Context) (*outlining, error) {
	c.outlineOnce.Do(func() {
		c.outlineErr = guarded(func() error {
			o, err := c.newOutliner(context.WithoutCancel(ctx))
			if o != nil {
				c.outline = o.outline()
			}
			return err
		})
	})
	return c.outline, c.outlineErr
}

// An outliner makes an outlining from the steps, as they type-check with the skeleton.
type outliner struct {
	steps *stepFile
	file  *gosrc.File
	info  *types.Info
	pkg   *types.Package // that of the steps
	api   *types.Package

	personal   map[string]bool // the package-level names that personal units declare
	variables  map[string]int  // the index of each of the plan's variables, by name
	imports    []string        // all that any unit may need
	operations []operation
}

// newOutliner returns nil to decline an exercise.
func (c *Compiler) newOutliner(ctx context.Context) (o *outliner, err error) {
	if c.plan.OwnPackage || c.stepsImportMore() {
		return nil, nil
	}
	o = &outliner{
		steps: &stepFile{plan: c.plan, name: "steps.go", path: plan.SubmissionImport, suffix: sharedSuffix},
		info:  gosrc.NewInfo(), personal: map[string]bool{}, variables: map[string]int{},
	}
	o.imports = o.steps.imports()
	if o.api, err = c.repairer.API(ctx); err != nil {
		return nil, err
	}

	fset := token.NewFileSet()
	packages := map[string]*types.Package{o.steps.path: o.api}
	if packages[harnessPath], err = c.guest.checkHarness(ctx, fset); err != nil {
		return nil, err
	}
	o.file = &gosrc.File{Name: o.steps.name, Text: o.steps.source()}
	if err := o.file.Parse(fset); err != nil {
		return nil, err
	}
	var mistakes []types.Error
	o.pkg, mistakes, err = c.guest.tools.Check(ctx, "main", fset, []*ast.File{o.file.Syntax}, o.info, packages)

	// Units can name what only the glue declares, such as a private type under its exposed name.
	if err != nil || slices.ContainsFunc(mistakes, func(m types.Error) bool { return o.unitAt(m.Pos) >= 0 }) {
		return nil, err
	}
	return o, nil
}

// unitAt returns the index of the unit that pos is in, or -1.
func (o *outliner) unitAt(pos token.Pos) int { return o.steps.units[o.file.Position(pos).Line-1] }

func (o *outliner) outline() *outlining {
	personalUnits := o.findPersonal()
	for _, unit := range o.steps.plan.Units {
		if unit.Kind == plan.Variable {
			o.variables[withSharedSuffix(unit.Names[0])] = unit.Index
		}
	}

	var shared, personal []plan.Unit
	for _, decl := range o.file.Syntax.Decls {
		i := o.unitAt(decl.Pos())
		if i < 0 {
			continue
		}
		unit, isPersonal := o.steps.plan.Units[i], personalUnits[i]
		unit.Code = o.file.Source(decl)
		if isPersonal && unit.Kind == plan.Shape {
			if code, ok := o.outlineShape(decl.(*ast.FuncDecl)); ok {
				unit.Code, isPersonal = code, false
			}
		}

		if isPersonal {
			personal = append(personal, unit)
			continue
		}
		shared = append(shared, plan.Unit{Code: unit.Code})
		if unit.Kind != plan.Helper {
			name := withSharedSuffix(unit.Names[0])
			delete(o.personal, name)
			personal = append(personal, plan.Unit{Kind: unit.Kind, Index: unit.Index, Names: []string{name}})
		}
	}

	sharedOperations, personalOperations := o.operationUnits()
	once := &stepFile{plan: o.planOf(append(shared, sharedOperations...)), withoutTable: true}
	return &outlining{
		shared: once.source(), personal: o.planOf(append(personal, personalOperations...)),
		imports: slices.Compact(slices.Sorted(slices.Values(o.imports))),
	}
}

func withSharedSuffix(name string) string { return strings.ReplaceAll(name, plan.Suffix, sharedSuffix) }

// findPersonal fills o.personal, and returns the indexes of the personal units.
func (o *outliner) findPersonal() map[int]bool {
	units := map[int]bool{}
	for known := -1; known < len(units); {
		known = len(units)
		for _, decl := range o.file.Syntax.Decls {
			if i := o.unitAt(decl.Pos()); i >= 0 && o.namesPersonal(decl) {
				units[i] = true
			}
		}
		for _, name := range o.pkg.Scope().Names() {
			o.personal[name] = units[o.unitAt(o.pkg.Scope().Lookup(name).Pos())]
		}
	}
	return units
}

// namesPersonal reports whether n names something of the submission, or of a personal unit.
func (o *outliner) namesPersonal(n ast.Node) bool {
	for inner := range ast.Preorder(n) {
		id, _ := inner.(*ast.Ident)
		if obj := o.info.Uses[id]; obj != nil && (obj.Pkg() == o.api || obj.Parent() == o.pkg.Scope() && o.personal[id.Name]) {
			return true
		}
	}
	return false
}

// operationUnits returns the units that declare the operations, and connect the personal ones.
func (o *outliner) operationUnits() (shared, personal []plan.Unit) {
	var fields, values []string
	for i, op := range o.operations {
		name := operationName(i)
		if !op.personal {
			shared = append(shared, plan.Unit{Code: "func " + name + op.signature + op.body})
			continue
		}
		personal = append(personal, plan.Unit{Code: "func " + name + plan.Suffix + op.signature + op.body})
		fields, values = append(fields, name+" func"+op.signature), append(values, name+plan.Suffix)
	}

	const typ = operations + "Type"
	shared = append(shared,
		plan.Unit{Code: fmt.Sprintf("type %s struct {\n%s\n}\nvar %s *%[1]s", typ, strings.Join(fields, "\n"), operations)})
	personal = append(personal,
		plan.Unit{Code: fmt.Sprintf("var %s = %s{%s}", ownOperations, typ, strings.Join(values, ", "))})
	return shared, personal
}

var suffixedName = lazyregexp.New(`[\pL\pN_]+` + sharedSuffix)

// planOf returns the exercise's plan with other units. It gives personal names their
// suffix back, and works out what each unit imports.
func (o *outliner) planOf(units []plan.Unit) *plan.Plan {
	for i := range units {
		unit := &units[i]
		unit.Code = suffixedName().ReplaceAllStringFunc(unit.Code, func(name string) string {
			if o.personal[name] {
				return strings.TrimSuffix(name, sharedSuffix) + plan.Suffix
			}
			return name
		})
		unused := func(path string) bool { return !strings.Contains(unit.Code, plan.Alias(path)+".") }
		unit.Imports = slices.DeleteFunc(slices.Clone(o.imports), unused)
	}

	p := *o.steps.plan
	p.Units = units
	return &p
}
