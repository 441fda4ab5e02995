package compile

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
)

// canBundle reports whether a file means the same with a suffix on the
// package-level names, and does nothing at start that another could notice.
// It goes by syntax alone, and in doubt says no.
func canBundle(file *ast.File, names map[string]bool) bool {
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			oddStart := (decl.Name.Name == "main" || decl.Name.Name == "init") &&
				decl.Type.Params.NumFields()+decl.Type.Results.NumFields()+decl.Type.TypeParams.NumFields() > 0
			if decl.Recv != nil || oddStart {
				return false
			}
		case *ast.GenDecl:
			// A type's name can show in what is printed.
			if decl.Tok == token.TYPE || decl.Tok == token.VAR && !isInert(decl, file, names) ||
				slices.Contains(declaredNames(decl), "main") || slices.Contains(declaredNames(decl), "init") {
				return false
			}
		}
	}
	for n := range ast.Preorder(file) {
		// Renamed, init could be called, which Go forbids.
		if id, ok := n.(*ast.Ident); ok && id.Name == "init" && !slices.ContainsFunc(file.Decls, func(decl ast.Decl) bool {
			f, ok := decl.(*ast.FuncDecl)
			return ok && f.Name == id
		}) {
			return false
		}
		// Alone, such a name can clash with the glue's.
		if id, ok := n.(*ast.Ident); ok && (strings.HasPrefix(id.Name, plan.Prefix) || id.Name == stateVariable || id.Name == plan.MainFunction) {
			return false
		}
		if slices.ContainsFunc(unscopedNames(n), func(name string) bool { return names[name] || name == "." }) {
			return false
		}
	}
	return true
}

// unscopedNames returns the names in n that must not get the suffix, or may not.
func unscopedNames(n ast.Node) (names []string) {
	var members *ast.FieldList
	switch n := n.(type) {
	case *ast.ImportSpec:
		return []string{gosrc.ImportName(n)}
	case *ast.TypeSpec:
		return []string{n.Name.Name}
	case *ast.KeyValueExpr:
		if key, ok := n.Key.(*ast.Ident); ok {
			return []string{key.Name}
		}
		return nil
	case *ast.StructType:
		members = n.Fields
	case *ast.InterfaceType:
		members = n.Methods
	default:
		return nil
	}
	for _, member := range members.List {
		for _, id := range member.Names {
			names = append(names, id.Name)
		}
	}
	return names
}

// isInert reports whether variables are small tables, which cannot fail or take
// long to set up. Those of a whole bundle are set up at every start.
func isInert(decl *ast.GenDecl, file *ast.File, names map[string]bool) bool {
	inert := true
	ast.Inspect(decl, func(n ast.Node) bool {
		switch n := n.(type) {
		case nil, *ast.GenDecl, *ast.ValueSpec, *ast.Ident, *ast.BasicLit, *ast.CompositeLit, *ast.MapType, *ast.StructType,
			*ast.FieldList, *ast.Field, *ast.Ellipsis, *ast.CommentGroup, *ast.Comment:
		case *ast.UnaryExpr:
			inert = inert && n.Op == token.SUB
		case *ast.KeyValueExpr:
			inert = inert && isSmall(n.Key)
		case *ast.ArrayType:
			_, counted := n.Len.(*ast.Ellipsis)
			_, flat := n.Elt.(*ast.Ident)
			inert = inert && (n.Len == nil || flat && (counted || isSmall(n.Len)))
		case *ast.CallExpr:
			inert = inert && isInertCall(n, file, names)
			return false
		default:
			inert = false
		}
		return inert
	})
	return inert
}

// isSmall reports whether e is a literal that cannot make an array large.
func isSmall(e ast.Expr) bool {
	lit, ok := e.(*ast.BasicLit)
	return ok && (lit.Kind == token.STRING || lit.Kind == token.CHAR && len(lit.Value) <= len("'é'") || lit.Kind == token.INT && len(lit.Value) <= 3)
}

// isInertCall accepts errors.New("…") and make(map[K]V).
func isInertCall(call *ast.CallExpr, file *ast.File, names map[string]bool) bool {
	if len(call.Args) != 1 {
		return false
	}
	switch fun := call.Fun.(type) {
	case *ast.Ident:
		_, isMap := call.Args[0].(*ast.MapType)
		return isMap && fun.Name == "make" && !names["make"]
	case *ast.SelectorExpr:
		pkg, _ := fun.X.(*ast.Ident)
		return pkg != nil && fun.Sel.Name == "New" && isSmall(call.Args[0]) &&
			slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool {
				return gosrc.ImportPath(spec) == "errors" && gosrc.ImportName(spec) == pkg.Name
			})
	}
	return false
}
