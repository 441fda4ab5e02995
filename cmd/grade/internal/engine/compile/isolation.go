package compile

import (
	"go/ast"
	"go/token"
	"go/types"
	"math"
	"slices"

	"example.com/grade/cmd/grade/internal/engine/plan"
)

// selfContained reports whether the code can leave nothing behind that no
// goroutine or variable of its own shows. A main that nothing calls is left
// out: students keep one to try their functions, and it reads input.
func (s checked) selfContained(runsMain bool) bool {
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
				if s.leavesState(n) {
					return false
				}
			}
		}
	}
	return true
}

// leavesState reports whether n uses a package with state of its own, sets a
// timer, reads input, or changes a variable of the standard library's.
func (s checked) leavesState(n ast.Node) bool {
	id, _ := n.(*ast.Ident)
	if obj := s.Info.Uses[id]; obj != nil && obj.Pkg() != nil && obj.Pkg() != s.Pkg {
		return !plan.SelfContained(obj.Pkg().Path()) || slices.Contains([]string{"AfterFunc", "Scan", "Scanf", "Scanln"}, obj.Name())
	}
	return slices.ContainsFunc(changed(n), s.isForeignVariable)
}

// uses reports whether the code names a standard function or method by one of names.
func (s checked) uses(names ...string) bool {
	for _, obj := range s.Info.Uses {
		if obj.Pkg() != nil && obj.Pkg() != s.Pkg && slices.Contains(names, obj.Name()) {
			return true
		}
	}
	return false
}

// exportsFunctionVariable reports whether a function of the API may be a
// variable. Steps that are shared would not see it change.
func (s checked) exportsFunctionVariable() bool {
	return slices.ContainsFunc(s.Pkg.Scope().Names(), func(name string) bool {
		v, ok := s.Pkg.Scope().Lookup(name).(*types.Var)
		if ok {
			_, ok = v.Type().Underlying().(*types.Signature)
		}
		return ok && v.Exported()
	})
}

// changed returns what n assigns to, or takes the address of.
func changed(n ast.Node) []ast.Expr {
	switch n := n.(type) {
	case *ast.AssignStmt:
		return n.Lhs
	case *ast.IncDecStmt:
		return []ast.Expr{n.X}
	case *ast.UnaryExpr:
		if n.Op == token.AND {
			return []ast.Expr{n.X}
		}
	}
	return nil
}

// isForeignVariable reports whether e is, or is part of, another package's variable.
func (s checked) isForeignVariable(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		v, ok := s.Info.Uses[e].(*types.Var)
		return ok && v.Pkg() != s.Pkg && !v.IsField()
	case *ast.SelectorExpr:
		return s.isForeignVariable(e.Sel) || s.isForeignVariable(e.X)
	case *ast.IndexExpr:
		return s.isForeignVariable(e.X)
	case *ast.StarExpr:
		return s.isForeignVariable(e.X)
	}
	return false
}

// variableBytes estimates the memory that the package claims before it runs.
func (s checked) variableBytes() int64 {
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
