package suite

import (
	"bytes"
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
)

// separate renames what the student's code and the tests must not share:
//
//   - A variable or function of the tests that the student names. They could otherwise
//     empty a table of cases.
//   - A type of the tests that the student could give a method, such as String.
//   - A type, constant or import of the tests whose name the student declares too. Nobody
//     can know the names in a hidden test. If the tests embed that type, its name is
//     a field's too, so the student's is renamed.
//   - A predeclared name, such as len, that the student declares and the tests use.
//
// A name that the teacher's own solution shares with the tests stays as it is.
func (t *Tests) separate(student []*gosrc.File) {
	t.Suffix = plan.TestMark
	for slices.ContainsFunc(student, func(f *gosrc.File) bool { return bytes.Contains(f.Text, []byte(t.Suffix)) }) {
		t.Suffix += "_"
	}
	declared, mentioned := gosrc.PackageNames(student), map[string]bool{}
	for _, file := range student {
		for id := range scoped(file.Syntax, nil) {
			mentioned[id.Name] = true
		}
	}

	t.renamed, t.shadowed = map[string]bool{}, map[string]bool{}
	extended, embedded := extendedTypes(student), embeddedTypes(t.Internal)
	for _, file := range t.Internal {
		for _, decl := range file.Syntax.Decls {
			g, _ := decl.(*ast.GenDecl)
			harmless := g != nil && g.Tok != token.VAR
			for _, name := range gosrc.DeclaredNames(decl) {
				switch reached := mentioned[name] && !harmless || extended[name]; {
				case name == "init" || strings.Contains(name, "."):
				case declared[name] && embedded[name]:
					t.shadowed[name] = true
				case declared[name] || reached && !t.Suite.solution().borrowed[name]:
					t.renamed[name] = true
				}
			}
		}
	}

	fields := fieldNames(slices.Concat(student, t.Internal))
	for _, file := range t.Internal {
		imports := t.renameImports(file, declared)
		for id := range scoped(file.Syntax, fields) {
			switch name := id.Name; {
			case t.renamed[name] || imports[name]:
				file.Replace(id.End(), id.End(), t.Suffix)
			case declared[name] && types.Universe.Lookup(name) != nil && !t.Suite.solution().declared[name]:
				t.shadowed[name] = true
			}
		}
	}
	for _, file := range t.External {
		t.renameExported(file)
	}
}

// extendedTypes returns the names in the receivers and the aliases of files.
func extendedTypes(files []*gosrc.File) map[string]bool {
	names := map[string]bool{}
	for _, file := range files {
		for n := range ast.Preorder(file.Syntax) {
			if f, ok := n.(*ast.FuncDecl); ok && f.Recv != nil && len(f.Recv.List) > 0 {
				names[baseName(f.Recv.List[0].Type)] = true
			} else if spec, ok := n.(*ast.TypeSpec); ok && spec.Assign.IsValid() {
				names[baseName(spec.Type)] = true
			}
		}
	}
	return names
}

// embeddedTypes returns the names of the types that the structs of files embed.
func embeddedTypes(files []*gosrc.File) map[string]bool {
	names := map[string]bool{}
	for _, file := range files {
		for n := range ast.Preorder(file.Syntax) {
			if s, ok := n.(*ast.StructType); ok {
				for _, field := range s.Fields.List {
					if field.Names == nil {
						names[baseName(field.Type)] = true
					}
				}
			}
		}
	}
	return names
}

// baseName returns the T in a type such as *T[int], or "" if it has another form.
func baseName(e ast.Expr) string {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return e.Name
	case *ast.StarExpr:
		return baseName(e.X)
	case *ast.IndexExpr:
		return baseName(e.X)
	case *ast.IndexListExpr:
		return baseName(e.X)
	}
	return ""
}

// renameImports gives the suffix to those of file's imports whose names are taken, and returns these.
func (t *Tests) renameImports(file *gosrc.File, taken map[string]bool) map[string]bool {
	renamed := map[string]bool{}
	for _, spec := range file.Syntax.Imports {
		if name := gosrc.ImportName(spec); taken[name] {
			renamed[name] = true
			file.Replace(spec.Pos(), spec.Path.Pos(), name+t.Suffix+" ")
		}
	}
	return renamed
}

// renameExported follows, in a file of the _test package, the renaming of what the
// other tests export to it.
func (t *Tests) renameExported(file *gosrc.File) {
	names := map[string]bool{t.Suite.Package: true}
	for _, spec := range file.Syntax.Imports {
		if gosrc.PackageName(gosrc.ImportPath(spec)) == t.Suite.Package {
			names[gosrc.ImportName(spec)] = true
		}
	}
	for n := range ast.Preorder(file.Syntax) {
		s, ok := n.(*ast.SelectorExpr)
		if ok && t.renamed[s.Sel.Name] && s.Sel.IsExported() && names[file.Source(s.X)] {
			file.Replace(s.End(), s.End(), t.Suffix)
		}
	}
	if names["."] {
		for id := range scoped(file.Syntax, nil) {
			if t.renamed[id.Name] && id.IsExported() {
				file.Replace(id.End(), id.End(), t.Suffix)
			}
		}
	}
}

// Unshadow returns the student's files with the suffix on the names that they declare and
// that the tests must keep. It does not change them.
func (t *Tests) Unshadow(student []*gosrc.File) ([]*gosrc.File, error) {
	if len(t.shadowed) == 0 {
		return student, nil
	}
	files, fields := copies(student), fieldNames(student)
	for _, file := range files {
		for id := range scoped(file.Syntax, fields) {
			if t.shadowed[id.Name] {
				file.Replace(id.End(), id.End(), t.Suffix)
			}
		}
	}
	return files, t.apply(files)
}

// scoped yields the identifiers of file that are declared or looked up in a scope, so that
// all with one name can be renamed together. It leaves out imports, fields and methods.
// fields holds the names that are taken for a field's, where the key of a literal could be either.
func scoped(file *ast.File, fields map[string]bool) iter.Seq[*ast.Ident] {
	return func(yield func(*ast.Ident) bool) {
		skip := map[*ast.Ident]bool{file.Name: true}
		for n := range ast.Preorder(file) {
			for _, id := range members(n) {
				skip[id] = true
			}
			switch n := n.(type) {
			case *ast.ImportSpec:
				skip[n.Name] = true
			case *ast.SelectorExpr:
				skip[n.Sel] = true
			case *ast.CompositeLit:
				for _, key := range possibleFields(n) {
					skip[key] = fields[key.Name] || key.IsExported() && fields != nil
				}
			case *ast.Ident:
				if !skip[n] && !yield(n) {
					return
				}
			}
		}
	}
}

// members returns the names of the fields or methods that n itself declares.
func members(n ast.Node) (names []*ast.Ident) {
	var list []*ast.Field
	switch n := n.(type) {
	case *ast.FuncDecl:
		if n.Recv != nil {
			names = append(names, n.Name)
		}
	case *ast.StructType:
		list = n.Fields.List
	case *ast.InterfaceType:
		list = n.Methods.List
	}
	for _, field := range list {
		names = append(names, field.Names...)
	}
	return names
}

// possibleFields returns the keys of a literal that are names, unless it is plainly no struct.
func possibleFields(literal *ast.CompositeLit) (keys []*ast.Ident) {
	switch literal.Type.(type) {
	case *ast.MapType, *ast.ArrayType:
		return nil
	}
	for _, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			if key, ok := pair.Key.(*ast.Ident); ok {
				keys = append(keys, key)
			}
		}
	}
	return keys
}

func fieldNames(files []*gosrc.File) map[string]bool {
	names := map[string]bool{}
	for _, file := range files {
		for n := range ast.Preorder(file.Syntax) {
			if _, isStruct := n.(*ast.StructType); isStruct {
				for _, id := range members(n) {
					names[id.Name] = true
				}
			}
		}
	}
	return names
}

// solutionNames holds the package-level names of the skeleton and the reference.
type solutionNames struct {
	declared map[string]bool
	borrowed map[string]bool // used, but left to the tests to declare
}

func namesOf(solutions ...[]course.File) solutionNames {
	names := solutionNames{declared: map[string]bool{}, borrowed: map[string]bool{}}
	config := types.Config{Error: func(err error) {
		if _, name, ok := strings.Cut(err.Error(), "undefined: "); ok {
			names.borrowed[name] = true
		}
	}}
	for _, files := range solutions {
		fset := token.NewFileSet()
		trees, _ := gosrc.Parse(fset, "", files, 0)
		pkg, _ := config.Check("", fset, trees, nil)
		for _, name := range pkg.Scope().Names() {
			names.declared[name] = true
		}
	}
	return names
}
