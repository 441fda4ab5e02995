package skeleton

import (
	"bytes"
	"go/ast"
	"go/format"
	"go/token"
	"slices"
	"strconv"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
)

// API returns the skeleton that the grader holds a solution to: the exported
// declarations of source and what those refer to, with stubs for bodies, and without
// private fields or comments. The result does not depend on the layout of source.
//
// If wanted is not nil, an exported function for which it reports false is left out,
// unless the rest refers to it. API returns nil if source has a syntax error.
func API(source []course.File, wanted func(function string) bool) (api []course.File) {
	files := parseAll(source)
	kept, used := map[ast.Decl]bool{}, map[string]bool{}
	for grew := true; grew; {
		grew = false
		for _, file := range files {
			for _, decl := range file.Decls {
				if !kept[decl] && belongs(file, decl, used, wanted) {
					kept[decl], grew = true, true
					strip(decl)
					noteNames(decl, used)
				}
			}
		}
	}

	for i, file := range files {
		text := bytes.NewBufferString("package " + file.Name.Name + "\n")
		for _, spec := range file.Imports {
			if name := gosrc.ImportName(spec); used[name] || name == "." {
				text.WriteString("import " + name + " " + spec.Path.Value + "\n")
			}
		}
		for _, decl := range file.Decls {
			// Without positions, the text does not depend on what stood between.
			if kept[decl] && format.Node(text, token.NewFileSet(), decl) == nil {
				text.WriteByte('\n')
			}
		}
		api = append(api, course.File{Name: source[i].Name, Data: text.Bytes()})
	}
	return api
}

// parseAll returns nil if any file has a syntax error.
func parseAll(source []course.File) []*ast.File {
	files, mistakes := gosrc.Parse(token.NewFileSet(), "", source, 0)
	if mistakes != nil {
		return nil
	}
	return files
}

// belongs reports whether decl is API, or declares one of the used names.
func belongs(file *ast.File, decl ast.Decl, used map[string]bool, wanted func(string) bool) bool {
	needed := func(id *ast.Ident) bool { return id.IsExported() || used[id.Name] && id.Name != "_" }
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		name := decl.Name.Name
		if decl.Recv != nil {
			return needed(decl.Name) && needed(ast.NewIdent(gosrc.ReceiverType(decl)))
		}
		isMain := name == "main" && file.Name.Name == "main"
		return isMain || used[name] || decl.Name.IsExported() && (wanted == nil || wanted(name))
	case *ast.GenDecl:
		return slices.ContainsFunc(decl.Specs, func(spec ast.Spec) bool {
			if t, ok := spec.(*ast.TypeSpec); ok {
				return needed(t.Name)
			}
			v, ok := spec.(*ast.ValueSpec)
			return ok && slices.ContainsFunc(v.Names, needed)
		})
	}
	return false
}

// strip changes decl: an exported function, a method or main gets a stub for a body,
// and an exported struct loses its private fields.
func strip(decl ast.Decl) {
	if f, ok := decl.(*ast.FuncDecl); ok {
		if f.Name.IsExported() || f.Recv != nil || f.Name.Name == "main" {
			message := &ast.BasicLit{Kind: token.STRING, Value: strconv.Quote(course.StubMessage)}
			todo := &ast.CallExpr{Fun: ast.NewIdent("panic"), Args: []ast.Expr{message}}
			f.Body = &ast.BlockStmt{List: []ast.Stmt{&ast.ExprStmt{X: todo}}}
		}
		return
	}

	for n := range ast.Preorder(decl) {
		if t, ok := n.(*ast.TypeSpec); ok && t.Name.IsExported() {
			if s, ok := t.Type.(*ast.StructType); ok {
				s.Fields.List = slices.DeleteFunc(s.Fields.List, func(f *ast.Field) bool {
					return len(f.Names) > 0 && !slices.ContainsFunc(f.Names, (*ast.Ident).IsExported)
				})
			}
		}
	}
}

// noteNames adds the names in n to used, but for those of parameters and fields.
func noteNames(n ast.Node, used map[string]bool) {
	ast.Inspect(n, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			noteNames(n.Type, used)
			if n.Body != nil {
				noteNames(n.Body, used)
			}
			return false
		case *ast.Field:
			if _, isMethod := n.Type.(*ast.FuncType); !isMethod {
				noteNames(n.Type, used)
				return false
			}
		case *ast.Ident:
			used[n.Name] = true
		}
		return true
	})
}

// Untouched reports whether files are the skeleton of reference as a teacher hands
// it out: it has the reference's exported functions, at least one, with the same
// signatures, and all of its functions are stubs.
func Untouched(files, reference []course.File) bool {
	stubs, written := signatures(files)
	asked, _ := signatures(reference)
	return written == 0 && len(stubs) > 0 && slices.Equal(stubs, asked)
}

// Started reports whether any function in files is more than a stub.
// It reports false if a file has a syntax error.
func Started(files []course.File) bool {
	_, written := signatures(files)
	return written > 0
}

// signatures returns those of a package's exported functions, sorted, and how
// many of all its functions are more than a panic.
func signatures(source []course.File) (all []string, written int) {
	for _, file := range parseAll(source) {
		for _, decl := range file.Decls {
			f, ok := decl.(*ast.FuncDecl)
			if !ok {
				continue
			}
			if !gosrc.IsStub(f) {
				written++
			}
			if f.Name.IsExported() {
				all = append(all, gosrc.SignatureKey(f))
			}
		}
	}
	slices.Sort(all)
	return all, written
}
