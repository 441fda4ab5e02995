package repro

import (
	_ "embed" // for the functions that a test may need
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
)

//go:embed support.go.txt
var supportSource string

// support returns every function that a test may need beside its steps.
func support() string {
	var source strings.Builder
	for values := 1; values <= 6; values++ {
		types := strings.Split("ABCDEF"[:values], "")
		var params []string
		for _, t := range types {
			params = append(params, strings.ToLower(t)+" "+t)
		}
		list := strings.Join(types, ", ")
		fmt.Fprintf(&source, "// %s drops a call's error, or ends the step with it.\n"+
			"func %[1]s[%s any](%s, err error) (%[2]s) {\nmust0(err)\nreturn %[4]s\n}\n\n",
			plan.Must(values), list, strings.Join(params, ", "), strings.ToLower(list))
	}
	return source.String() + supportSource
}

// parse parses top-level declarations as far as it can. It also returns a function
// that gives the source of a node, with a function's doc comment.
func parse(declarations string) (*ast.File, func(ast.Node) string) {
	source := "package p\n" + declarations
	// Old-style resolution tells a package's name from a variable's.
	file, _ := parser.ParseFile(token.NewFileSet(), "", source, parser.ParseComments)
	return file, func(n ast.Node) string {
		from := n.Pos()
		if f, ok := n.(*ast.FuncDecl); ok && f.Doc != nil {
			from = f.Doc.Pos()
		}
		return source[from-file.FileStart : min(int(n.End()-file.FileStart), len(source))]
	}
}

// usedDeclarations returns those of the declarations that code refers to, directly
// or through each other.
func usedDeclarations(code, declarations string) string {
	used := map[string]bool{}
	note := func(root ast.Node) {
		for n := range ast.Preorder(root) {
			if id, ok := n.(*ast.Ident); ok {
				used[id.Name] = true
			}
		}
	}
	test, _ := parse(code)
	note(test)

	file, text := parse(declarations)
	kept := make([]string, len(file.Decls))
	for more := true; more; {
		more = false
		for i, decl := range file.Decls {
			if kept[i] == "" && slices.ContainsFunc(owners(decl), func(name string) bool { return used[name] }) {
				note(decl)
				kept[i], more = text(decl)+"\n\n", true
			}
		}
	}
	return strings.Join(kept, "")
}

// owners returns the names that need decl: its own, or its receiver's type.
func owners(decl ast.Decl) (names []string) {
	var root ast.Node = decl
	if f, ok := decl.(*ast.FuncDecl); ok {
		if f.Recv == nil {
			return []string{f.Name.Name}
		}
		root = f.Recv.List[0].Type
	}
	ast.Inspect(root, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			names = append(names, n.Name)
		case *ast.TypeSpec:
			names = append(names, n.Name.Name)
			return false
		case *ast.ValueSpec:
			for _, id := range n.Names {
				names = append(names, id.Name)
			}
			return false
		}
		return true
	})
	return names
}

// usedImports returns the import declaration that code needs. packages maps the
// names of packages to their import paths, beyond those that the helpers use.
func usedImports(code string, packages map[string]string) string {
	paths := map[string]string{"filepath": "path/filepath"}
	for name := range strings.FieldsSeq("fmt math os reflect regexp slices strconv strings testing time") {
		paths[name] = name
	}
	maps.Copy(paths, packages)

	file, _ := parse(code)
	var specs []string
	for _, id := range file.Unresolved {
		path, ok := paths[id.Name]
		if spec := fmt.Sprintf("%q", path); ok && gosrc.PackageName(path) == id.Name {
			specs = append(specs, spec)
		} else if ok {
			specs = append(specs, id.Name+" "+spec)
		}
	}
	slices.Sort(specs)
	return "import (\n" + strings.Join(slices.Compact(specs), "\n") + "\n)\n"
}
