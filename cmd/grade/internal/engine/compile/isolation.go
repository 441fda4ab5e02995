package compile

import (
	"go/ast"
	"go/types"
	"math"
	"os"
	"slices"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
)

// maxSharedBytes bounds the code and the variables that a submission may
// bring into a program that others run too.
const maxSharedBytes = 1 << 20

// assessIsolation sets p.selfContained and p.shareable.
func (c *Compiler) assessIsolation(p *compiled) error {
	info, err := os.Stat(p.archive)
	if err != nil {
		return err
	}
	size := info.Size()
	if p.route == RouteBundled {
		size /= bundleSize
	}

	s := p.source.Checked
	p.selfContained = selfContained(s, c.repairer.RunsMain())
	p.shareable = size < maxSharedBytes && variableBytes(s) < maxSharedBytes && sharesImports(p.imports) &&
		!uses(s, "NewAt", "SliceAt", "UnsafePointer") && !exportsFunctionVariable(s)
	return nil
}

// sharesImports reports whether linking these packages in changes nothing for others.
func sharesImports(paths []string) bool {
	return !slices.ContainsFunc(paths, func(path string) bool {
		return !plan.SelfContained(path) && path != "os" && path != "log"
	})
}

// selfContained reports whether the code can leave nothing behind that no
// goroutine or variable of its own shows. A main that nothing calls is left
// out: students keep one to try their functions, and it reads input.
func selfContained(s gosrc.Checked, runsMain bool) bool {
	main := s.Lookup("main")
	for _, obj := range s.Info.Uses {
		runsMain = runsMain || obj == main
	}

	for _, file := range s.Files {
		for _, decl := range file.Decls {
			if !runsMain && decl == ast.Decl(s.DeclarationOf(main)) {
				continue
			}
			for n := range ast.Preorder(decl) {
				if leavesState(s, n) {
					return false
				}
			}
		}
	}
	return true
}

// leavesState reports whether n uses a package with state of its own, sets a
// timer, reads input, or changes a variable of the standard library's.
func leavesState(s gosrc.Checked, n ast.Node) bool {
	id, _ := n.(*ast.Ident)
	if obj := s.Info.Uses[id]; obj != nil && obj.Pkg() != nil && obj.Pkg() != s.Pkg {
		return !plan.SelfContained(obj.Pkg().Path()) ||
			slices.Contains([]string{"AfterFunc", "Scan", "Scanf", "Scanln"}, obj.Name())
	}
	return slices.ContainsFunc(gosrc.Modified(n), func(e ast.Expr) bool { return isForeignVariable(s, e) })
}

// uses reports whether the code names a standard function or method by one of names.
func uses(s gosrc.Checked, names ...string) bool {
	for _, obj := range s.Info.Uses {
		if obj.Pkg() != nil && obj.Pkg() != s.Pkg && slices.Contains(names, obj.Name()) {
			return true
		}
	}
	return false
}

// exportsFunctionVariable reports whether a function of the API may be a
// variable. Steps that are shared would not see it change.
func exportsFunctionVariable(s gosrc.Checked) bool {
	return slices.ContainsFunc(s.Pkg.Scope().Names(), func(name string) bool {
		v, ok := s.Pkg.Scope().Lookup(name).(*types.Var)
		if ok {
			_, ok = v.Type().Underlying().(*types.Signature)
		}
		return ok && v.Exported()
	})
}

// isForeignVariable reports whether e is, or is part of, another package's variable.
func isForeignVariable(s gosrc.Checked, e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		v, ok := s.Info.Uses[e].(*types.Var)
		return ok && v.Pkg() != s.Pkg && !v.IsField()
	case *ast.SelectorExpr:
		return isForeignVariable(s, e.Sel) || isForeignVariable(s, e.X)
	case *ast.IndexExpr:
		return isForeignVariable(s, e.X)
	case *ast.StarExpr:
		return isForeignVariable(s, e.X)
	}
	return false
}

// variableBytes estimates the memory that the package claims before it runs.
func variableBytes(s gosrc.Checked) int64 {
	sizes := types.SizesFor("gc", "amd64")
	var total int64
	for _, name := range s.Pkg.Scope().Names() {
		if v, ok := s.Pkg.Scope().Lookup(name).(*types.Var); ok {
			size := sizes.Sizeof(v.Type())
			if size < 0 || size > math.MaxInt32 {
				return math.MaxInt64
			}
			total += size
		}
	}
	return total
}
