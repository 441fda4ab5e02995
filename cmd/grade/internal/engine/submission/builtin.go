package submission

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
)

// builtInServes reports whether name is one of Go's own, such as max, and the files do
// not need the declaration in other that would hide it. That is so if the go command
// would not build them together, and if other's does just what Go's does.
func (files solution) builtInServes(name string, other *Source) bool {
	if types.Universe.Lookup(name) == nil {
		return false
	}
	if other.standing != built || other.outline.Package != files[0].outline.Package {
		return true
	}

	counts, onlyCalled := files.argumentCounts(name)
	if other.syntax().file == nil {
		// The built-in min and max are rarely given one argument, and a student's often are.
		return name != "min" && name != "max" || !slices.Contains(counts, 1)
	}
	for _, decl := range other.syntax().file.Decls {
		if f, ok := decl.(*ast.FuncDecl); ok && f.Recv == nil && f.Name.Name == name {
			refuses := func(n int) bool { return !takes(f, n) }
			return onlyCalled && (isPlainMinOrMax(f) || slices.ContainsFunc(counts, refuses))
		}
	}
	return other.outline.Declared[name] == gosrc.DataDecl && onlyCalled && len(counts) > 0 && !other.canBeCalled(name)
}

// argumentCounts returns the number of arguments in each call of the free name, and
// whether the files do nothing else with that name.
func (files solution) argumentCounts(name string) (counts []int, onlyCalled bool) {
	uses := 0
	for _, s := range files {
		file := s.syntax().file
		if file == nil {
			continue
		}
		for _, id := range file.Unresolved {
			uses += int(oneIf(id.Name == name))
		}
		ast.Inspect(file, func(n ast.Node) bool {
			if call, ok := n.(*ast.CallExpr); ok && !call.Ellipsis.IsValid() {
				if id, ok := call.Fun.(*ast.Ident); ok && id.Name == name && id.Obj == nil {
					counts = append(counts, len(call.Args))
				}
			}
			return true
		})
	}
	return counts, uses == len(counts)
}

// takes reports whether f may be called with n arguments. One argument may be a call
// with several results.
func takes(f *ast.FuncDecl, n int) bool {
	params := f.Type.Params
	if len(params.List) > 0 {
		if _, variadic := params.List[len(params.List)-1].Type.(*ast.Ellipsis); variadic {
			return n >= params.NumFields()-1
		}
	}
	return n == params.NumFields() || n == 1 && params.NumFields() > 1
}

// canBeCalled reports whether the data that s declares under name may be a type or a
// function. It is false for the likes of const max = 100 and var min int.
func (s *Source) canBeCalled(name string) bool {
	object := s.syntax().file.Scope.Lookup(name)
	if object == nil || object.Kind == ast.Con {
		return false
	}
	v, ok := object.Decl.(*ast.ValueSpec)
	if !ok {
		return true
	}
	if id, ok := v.Type.(*ast.Ident); ok {
		return types.Universe.Lookup(id.Name) == nil
	}
	return len(v.Values) == 0 || slices.ContainsFunc(v.Values, func(e ast.Expr) bool {
		_, isLiteral := e.(*ast.BasicLit)
		return !isLiteral
	})
}

// isPlainMinOrMax reports whether f is the min or max that everyone wrote before Go
// had them: if a > b { return a }; return b.
func isPlainMinOrMax(f *ast.FuncDecl) bool {
	if f.Body == nil || len(f.Body.List) == 0 || f.Type.Params.NumFields() != 2 {
		return false
	}
	test, ok := f.Body.List[0].(*ast.IfStmt)
	if !ok || test.Init != nil {
		return false
	}
	otherwise := f.Body.List[1:]
	if block, ok := test.Else.(*ast.BlockStmt); ok {
		otherwise = block.List
	} else if test.Else != nil {
		return false
	}

	m := regexp.MustCompile(`^(\w+) ([<>])=? (\w+)$`).FindStringSubmatch(types.ExprString(test.Cond))
	if m == nil || m[1] == m[3] || !isParameter(f, m[1]) || !isParameter(f, m[3]) {
		return false
	}
	larger, smaller := m[1], m[3]
	if m[2] == "<" {
		larger, smaller = smaller, larger
	}
	first, second := returned(test.Body.List), returned(otherwise)
	return f.Name.Name == "max" && first == larger && second == smaller ||
		f.Name.Name == "min" && first == smaller && second == larger
}

func isParameter(f *ast.FuncDecl, name string) bool {
	return slices.ContainsFunc(f.Type.Params.List, func(field *ast.Field) bool {
		return slices.ContainsFunc(field.Names, func(id *ast.Ident) bool { return id.Name == name })
	})
}

// returned gives x for the statements "return x", and otherwise "".
func returned(statements []ast.Stmt) string {
	if len(statements) == 1 {
		if r, ok := statements[0].(*ast.ReturnStmt); ok && len(r.Results) == 1 {
			return types.ExprString(r.Results[0])
		}
	}
	return ""
}
