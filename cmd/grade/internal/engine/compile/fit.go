package compile

import (
	"context"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/engine/repair"
	"example.com/grade/cmd/grade/internal/guest/harness"
)

// The planner spells out what the teacher left to the compiler, by the skeleton's types.
// Where a submission has other types, a step can then fail to compile although the
// teacher's own words would. A fitter works those places out again.
type fitter struct {
	guest  *Guest
	steps  *stepFile
	retype bool // variables may get other types than the skeleton gives them

	fset     *token.FileSet
	packages map[string]*types.Package // the submission and the harness, by import path
}

// fit changes units of steps to suit source, and reports whether it changed any.
func (g *Guest) fit(ctx context.Context, steps *stepFile, source *repair.Source, retype bool) (_ bool, err error) {
	f := &fitter{
		guest: g, steps: steps, retype: retype, fset: token.NewFileSet(), packages: map[string]*types.Package{},
	}
	steps.fitted = map[int]plan.Unit{}
	if f.packages[source.Path], err = g.checkLoosely(ctx, f.fset, source.Path, textsOf(source.Files)); err != nil {
		return false, err
	}
	if f.packages[harnessPath], err = g.checkHarness(ctx, f.fset); err != nil {
		return false, err
	}

	// The type of one variable can follow from that of another.
	for range steps.plan.Variables + 1 {
		if changed, err := f.round(ctx); err != nil || !changed {
			return len(steps.fitted) > 0, err
		}
	}
	return true, nil
}

// checkLoosely returns the types of a package. Mistakes do not matter: it need not be
// complete, and the compiler has the last word.
func (g *Guest) checkLoosely(ctx context.Context, fset *token.FileSet, path string, files []course.File,
) (*types.Package, error) {
	trees, _ := gosrc.Parse(fset, "", files, 0)
	pkg, _, err := g.tools.Check(ctx, path, fset, trees, nil, nil)
	return pkg, err
}

func (g *Guest) checkHarness(ctx context.Context, fset *token.FileSet) (*types.Package, error) {
	files, err := g.filesFor(harness.Source)
	if err != nil {
		return nil, err
	}
	return g.checkLoosely(ctx, fset, harnessPath, files)
}

// round type-checks the steps as they are now, and reports whether it changed a unit.
func (f *fitter) round(ctx context.Context) (changed bool, err error) {
	file := &gosrc.File{Name: f.steps.name, Text: f.steps.source()}
	if err := file.Parse(f.fset); err != nil {
		return false, err
	}
	info := gosrc.NewInfo()
	pkg, _, err := f.guest.tools.Check(ctx, "main", f.fset, []*ast.File{file.Syntax}, info, f.packages)
	if err != nil {
		return false, err
	}
	unitAt := func(pos token.Pos) int { return f.steps.units[file.Position(pos).Line-1] }

	edited, assigned := map[int]bool{}, map[types.Object]bool{}
	for n := range ast.Preorder(file.Syntax) {
		switch n := n.(type) {
		case *ast.CallExpr:
			if file.Source(n.Fun) == plan.Alias(plan.HarnessImport)+".Addr" && needsNoAddress(info.TypeOf(n.Args[0])) {
				file.Remove(n.Fun)
				edited[unitAt(n.Pos())] = true
			}
		case *ast.AssignStmt:
			id, _ := n.Lhs[0].(*ast.Ident)
			v, t := info.Uses[id], info.TypeOf(n.Rhs[0])
			if f.retype && v != nil && v.Parent() == pkg.Scope() && t != nil && !assigned[v] {
				assigned[v] = true
				changed = f.retypeVariable(unitAt(v.Pos()), v, t) || changed
			}
		}
	}

	file.Apply()
	code := map[int][]string{}
	for line, text := range strings.Split(string(file.Text), "\n")[:len(f.steps.units)] {
		code[f.steps.units[line]] = append(code[f.steps.units[line]], text)
	}
	for i := range edited {
		unit := f.steps.unit(i)
		unit.Code = strings.Join(code[i], "\n")
		f.steps.fitted[i] = unit
	}
	return changed || len(edited) > 0, nil
}

// needsNoAddress reports whether a value of type t has more methods than a pointer to it.
func needsNoAddress(t types.Type) bool {
	if t == nil {
		return false
	}
	_, isPointer := t.Underlying().(*types.Pointer)
	return isPointer || types.IsInterface(t)
}

// retypeVariable gives the type t to v, if unit i declares it for a step's variable.
// It reports whether that is a change.
func (f *fitter) retypeVariable(i int, v types.Object, t types.Type) bool {
	if i < 0 || f.steps.unit(i).Kind != plan.Variable || types.Identical(v.Type(), t) {
		return false
	}

	unit := f.steps.unit(i)
	unit.Imports = nil
	code := types.TypeString(t, func(pkg *types.Package) string {
		path := pkg.Path()
		switch path {
		case v.Pkg().Path():
			return ""
		case f.steps.path:
			path = plan.SubmissionImport
		}
		unit.Imports = append(unit.Imports, path)
		return plan.Alias(path)
	})
	if strings.Contains(code, types.Typ[types.Invalid].String()) {
		return false
	}

	qualifier := plan.Alias(plan.SubmissionImport) + "."
	ownType := regexp.MustCompile(regexp.QuoteMeta(qualifier) + `[\pL\pN_]+`)
	code = ownType.ReplaceAllStringFunc(code, func(match string) string {
		if name := match[len(qualifier):]; !token.IsExported(name) {
			return qualifier + plan.ExposedPrefix + name
		}
		return match
	})
	unit.Code = "var " + unit.Names[0] + " " + code
	f.steps.fitted[i] = unit
	return true
}
