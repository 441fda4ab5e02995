package gocourse

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// code is the syntax of an exercise. It goes by names and not by types, since a skeleton need not compile.
type code struct {
	// tests and source are the exercise's own files. The source is the solution, or else the skeleton.
	tests, source []*file
	// mistakes are the syntax errors in the tests.
	mistakes      []diag.Error
	hasBenchmarks bool

	declared map[symbol][]declaration
	methods  map[symbol][]declaration // by their type
}

// A file is a parsed Go file.
type file struct {
	syntax *ast.File
	name   string // its path from the exercise's folder
	folder string
	pkg    string // the import path of that folder
}

// A symbol is a top-level name in the package with an import path.
type symbol struct{ pkg, name string }

type declaration struct {
	node ast.Node
	file *file
}

func parseCode(o *original, m *module) *code {
	c := &code{declared: map[symbol][]declaration{}, methods: map[symbol][]declaration{}}
	parse := func(root string, sources []course.File) (files []*file, mistakes []diag.Error) {
		sources = slices.DeleteFunc(slices.Clone(sources), func(f course.File) bool { return !isCode(f.Name) })
		trees, mistakes := gosrc.Parse(token.NewFileSet(), "", sources, parser.ParseComments)
		for i, tree := range trees {
			f := &file{syntax: tree, name: sources[i].Name, folder: sources[i].Folder()}
			f.pkg = path.Join(root, f.folder)
			c.add(f)
			files = append(files, f)
		}
		return files, mistakes
	}

	c.tests, c.mistakes = parse(m.path, slices.Concat(o.tests, o.hidden))
	if c.source, _ = parse(m.path, o.solution); o.solution == nil {
		c.source, _ = parse(m.path, o.skeleton)
	}
	for imported, files := range m.shared {
		// QuickFeed's scores fail a test on a panic, which says nothing of what the test checks.
		if !isScore(imported) {
			parse(imported, files)
		}
	}
	return c
}

func (c *code) add(f *file) {
	for _, decl := range f.syntax.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if decl.Recv != nil {
				key := symbol{f.pkg, gosrc.ReceiverType(decl)}
				c.methods[key] = append(c.methods[key], declaration{decl, f})
				continue
			}
			key := symbol{f.pkg, decl.Name.Name}
			c.declared[key] = append(c.declared[key], declaration{decl, f})
			c.hasBenchmarks = c.hasBenchmarks || strings.HasPrefix(key.name, "Benchmark") && gosrc.IsTestName(f.name)
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				for _, name := range gosrc.DeclaredNames(spec) {
					c.declared[symbol{f.pkg, name}] = append(c.declared[symbol{f.pkg, name}], declaration{spec, f})
				}
			}
		}
	}
}

// imported returns the path of the package that x stands for in f, or "".
func (f *file) imported(x ast.Expr) string {
	if id, ok := x.(*ast.Ident); ok {
		for _, spec := range f.syntax.Imports {
			if gosrc.ImportName(spec) == id.Name {
				return gosrc.ImportPath(spec)
			}
		}
	}
	return ""
}

// importsOf returns the paths that files import, sorted.
func importsOf(files []*file) (paths []string) {
	for _, f := range files {
		paths = append(paths, gosrc.ImportPaths(f.syntax)...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// uses is what some code can come to use: "os/exec.Command" for a name in a package,
// ".Close" for a method or field of any type, and "go" for a go statement.
type uses map[string]bool

func (u uses) any(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return u[name] })
}

// reach returns what the declarations use, directly or through others. A method is reached if
// its type is, and its name is selected anywhere.
func (c *code) reach(from ...declaration) uses {
	used, seen := uses{}, map[symbol]bool{}
	pending := slices.Clone(from)
	var methods []declaration
	visit := func(s symbol) {
		if !seen[s] {
			seen[s] = true
			pending, methods = append(pending, c.declared[s]...), append(methods, c.methods[s]...)
		}
	}

	for ; len(pending) > 0; pending = pending[1:] {
		d := pending[0]
		var inspect func(ast.Node) bool
		inspect = func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.GoStmt:
				used["go"] = true
			case *ast.Ident:
				visit(symbol{d.file.pkg, n.Name})
				for _, spec := range d.file.syntax.Imports {
					if gosrc.ImportName(spec) == "." {
						visit(symbol{gosrc.ImportPath(spec), n.Name})
					}
				}
			case *ast.SelectorExpr:
				if pkg := d.file.imported(n.X); pkg != "" {
					used[pkg+"."+n.Sel.Name] = true
					visit(symbol{pkg, n.Sel.Name})
				} else {
					used["."+n.Sel.Name] = true
					ast.Inspect(n.X, inspect)
				}
				return false
			}
			return true
		}
		ast.Inspect(d.node, inspect)

		methods = slices.DeleteFunc(methods, func(m declaration) bool {
			isSelected := used["."+m.node.(*ast.FuncDecl).Name.Name]
			if isSelected {
				pending = append(pending, m)
			}
			return isSelected
		})
	}
	return used
}
