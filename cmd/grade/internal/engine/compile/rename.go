package compile

import (
	"bytes"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
)

// rename returns copies of files that are in the named package, and have suffix
// on every identifier that is spelt as a package-level name. Locals get it too,
// so each hides what it hid before. The files must pass [canRename].
func rename(files []*gosrc.File, packageName, suffix string) (renamed []course.File) {
	names := gosrc.PackageNames(files)
	for _, original := range files {
		file := *original
		file.Replace(file.Syntax.Name.Pos(), file.Syntax.Name.End(), packageName)

		keep := map[*ast.Ident]bool{file.Syntax.Name: true}
		for n := range ast.Preorder(file.Syntax) {
			switch n := n.(type) {
			case *ast.SelectorExpr:
				keep[n.Sel] = true
			case *ast.Ident:
				if names[n.Name] && !keep[n] {
					file.Replace(n.End(), n.End(), suffix)
				}
			}
		}

		file.Apply()
		renamed = append(renamed, course.File{Name: file.Name, Data: file.Text})
	}
	return renamed
}

// canRename reports whether a package means the same after [rename], and does
// nothing at start that another could notice. It goes by syntax alone, and in
// doubt says no.
func canRename(files []*gosrc.File) bool {
	names, inits := gosrc.PackageNames(files), 0
	for _, file := range files {
		// With the mark in its source, it could name another's functions.
		if bytes.Contains(file.Text, []byte(plan.BundleMark)) ||
			!hasSimpleDeclarations(file.Syntax, names) || !hasRenamableNames(file.Syntax, names) {
			return false
		}
		for _, decl := range file.Syntax.Decls {
			if slices.Contains(gosrc.DeclaredNames(decl), "init") {
				inits++
			}
		}
	}
	return inits <= 1 // with a suffix, a second one would be a redeclaration
}

// hasSimpleDeclarations reports whether file declares only functions, constants
// and inert variables. names holds the package-level names.
func hasSimpleDeclarations(file *ast.File, names map[string]bool) bool {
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
			declared := gosrc.DeclaredNames(decl)
			if decl.Tok == token.TYPE || decl.Tok == token.VAR && !isInert(decl, file, names) ||
				slices.Contains(declared, "main") || slices.Contains(declared, "init") {
				return false
			}
		}
	}
	return true
}

// hasRenamableNames reports whether each use of one of names in file can take a suffix.
func hasRenamableNames(file *ast.File, names map[string]bool) bool {
	for n := range ast.Preorder(file) {
		if id, ok := n.(*ast.Ident); ok {
			// Renamed, init could be called, which Go forbids.
			if id.Name == "init" && !namesFunction(file, id) {
				return false
			}
			// Alone, such a name can clash with the glue's.
			if strings.HasPrefix(id.Name, plan.Prefix) || id.Name == stateVariable || id.Name == plan.MainFunction {
				return false
			}
		}
		if slices.ContainsFunc(unscopedNames(n), func(name string) bool { return names[name] || name == "." }) {
			return false
		}
	}
	return true
}

// namesFunction reports whether id is the name in a function's declaration.
func namesFunction(file *ast.File, id *ast.Ident) bool {
	return slices.ContainsFunc(file.Decls, func(decl ast.Decl) bool {
		f, ok := decl.(*ast.FuncDecl)
		return ok && f.Name == id
	})
}

// unscopedNames returns the names in n that must not get the suffix, or may not.
func unscopedNames(n ast.Node) (names []string) {
	var fields *ast.FieldList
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
		fields = n.Fields
	case *ast.InterfaceType:
		fields = n.Methods
	default:
		return nil
	}
	for _, field := range fields.List {
		for _, id := range field.Names {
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
		case nil, *ast.GenDecl, *ast.ValueSpec, *ast.Ident, *ast.BasicLit, *ast.CompositeLit, *ast.MapType,
			*ast.StructType, *ast.FieldList, *ast.Field, *ast.Ellipsis, *ast.CommentGroup, *ast.Comment:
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
	return ok && (lit.Kind == token.STRING ||
		lit.Kind == token.CHAR && len(lit.Value) <= len("'é'") ||
		lit.Kind == token.INT && len(lit.Value) <= 3)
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
