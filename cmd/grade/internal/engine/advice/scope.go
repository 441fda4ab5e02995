package advice

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
)

// This file answers questions about names, from the syntax alone. It is for files that parse.

// A local is a variable that the function around an error declares. All places are offsets.
type local struct {
	name     string
	at       int
	from, to int      // the block or statement that it exists in
	by       ast.Node // the statement, field or spec that declares it
}

func (l local) existsAt(offset int) bool { return l.at < offset && offset < l.to }

// parsed returns the syntax of one of the files. A position in it, less one, is an offset.
func (s *site) parsed(index int) *ast.File {
	if s.trees[index] == nil {
		s.trees[index], _ = parser.ParseFile(token.NewFileSet(), "", s.files[index].Data, parser.SkipObjectResolution)
	}
	return s.trees[index]
}

func offsetOf(pos token.Pos) int { return int(pos) - 1 }

// path returns the nodes that hold the error's place, the innermost first.
func (s *site) path() (path []ast.Node) {
	ast.Inspect(s.parsed(s.index), func(n ast.Node) bool {
		holds := n != nil && offsetOf(n.Pos()) <= s.offset && s.offset < offsetOf(n.End())
		if holds {
			path = append(path, n)
		}
		return holds
	})
	slices.Reverse(path)
	return path
}

// innermost returns the innermost node of type N that holds the error's place.
func innermost[N ast.Node](s *site) (node N, ok bool) {
	for _, n := range s.path() {
		if node, ok = n.(N); ok {
			break
		}
	}
	return node, ok
}

func (s *site) source(n ast.Node) string { return s.text[offsetOf(n.Pos()):offsetOf(n.End())] }

// pickNode makes n the place to rewrite.
func (s *site) pickNode(n ast.Node) { s.start, s.end = offsetOf(n.Pos()), offsetOf(n.End()) }

// locals returns the variables of the function around the error, in the order of the source.
func (s *site) locals() (locals []local) {
	function, ok := innermost[*ast.FuncDecl](s)
	if !ok {
		return nil
	}

	ast.PreorderStack(function, nil, func(n ast.Node, stack []ast.Node) bool {
		for _, e := range declaredBy(n) {
			if id, ok := e.(*ast.Ident); ok && id.Name != "_" {
				scope := scopeOf(stack)
				locals = append(locals, local{
					name: id.Name, at: offsetOf(id.Pos()), from: offsetOf(scope.Pos()), to: offsetOf(scope.End()), by: n,
				})
			}
		}
		return true
	})
	return locals
}

// declaredBy returns the names that n declares, which may include missing ones.
func declaredBy(n ast.Node) (names []ast.Expr) {
	var ids []*ast.Ident
	switch n := n.(type) {
	case *ast.AssignStmt:
		if n.Tok == token.DEFINE {
			names = n.Lhs
		}
	case *ast.RangeStmt:
		if n.Tok == token.DEFINE {
			names = []ast.Expr{n.Key, n.Value}
		}
	case *ast.ValueSpec:
		ids = n.Names
	case *ast.Field:
		ids = n.Names
	}

	for _, id := range ids {
		names = append(names, id)
	}
	return names
}

// scopeOf returns the last of the nodes that a variable's life ends with.
func scopeOf(stack []ast.Node) ast.Node {
	for _, n := range slices.Backward(stack) {
		switch n.(type) {
		case *ast.BlockStmt, *ast.IfStmt, *ast.ForStmt, *ast.RangeStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt,
			*ast.CaseClause, *ast.FuncLit, *ast.StructType:
			return n
		}
	}
	return stack[0]
}

// declarations returns what all files declare outside their functions.
func (s *site) declarations() (all []ast.Decl) {
	for i := range s.files {
		all = append(all, s.parsed(i).Decls...)
	}
	return all
}

// visibleNames returns the student's own names that exist at the error's place, the nearest first.
func (s *site) visibleNames() (names []string) {
	for _, l := range slices.Backward(s.locals()) {
		if l.existsAt(s.offset) && offsetOf(l.by.End()) <= s.offset || l.existsAt(s.offset) && isLoop(l.by) {
			names = append(names, l.name)
		}
	}
	for _, decl := range s.declarations() {
		if f, ok := decl.(*ast.FuncDecl); !ok || f.Recv == nil {
			names = append(names, gosrc.DeclaredNames(decl)...)
		}
	}
	return names
}

func isLoop(n ast.Node) bool {
	_, ok := n.(*ast.RangeStmt)
	return ok
}

// members returns the fields and methods of one of the student's types. isStruct reports
// whether there is a struct of that name.
func (s *site) members(typ string) (names []string, isStruct bool) {
	for _, decl := range s.declarations() {
		for n := range ast.Preorder(decl) {
			if f, ok := n.(*ast.FuncDecl); ok && f.Recv != nil && len(f.Recv.List) > 0 &&
				typeName(types.ExprString(f.Recv.List[0].Type)) == typ {
				names = append(names, f.Name.Name)
			}

			spec, _ := n.(*ast.TypeSpec)
			if spec == nil || spec.Name.Name != typ {
				continue
			}
			if fields, ok := spec.Type.(*ast.StructType); ok {
				isStruct = true
				for _, field := range fields.Fields.List {
					for _, id := range field.Names {
						names = append(names, id.Name)
					}
				}
			}
		}
	}
	return names, isStruct
}

// declaredFunction returns the student's function or method of that name, or nil.
func (s *site) declaredFunction(name string) *ast.FuncDecl {
	for _, decl := range s.declarations() {
		if f, ok := decl.(*ast.FuncDecl); ok && f.Name.Name == name {
			return f
		}
	}
	return nil
}
