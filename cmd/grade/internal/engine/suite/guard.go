package suite

import (
	"bytes"
	"go/ast"
	"go/token"
	"path"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
)

// hideFlags moves the flags that the tests define, such as -update, to sets of their own, where
// a student's code cannot set them. Tests that reach for flags by name keep theirs.
func (t *Tests) hideFlags() {
	files := slices.Concat(t.Internal, t.External)
	byName := func(file *gosrc.File) bool {
		return containsAny(file, "flag.Set(", "flag.Lookup(", "flag.CommandLine", "flag.Visit")
	}
	if slices.ContainsFunc(files, byName) {
		return
	}

	kinds := []string{"Bool", "Duration", "Float64", "Int", "Int64", "String", "Uint", "Uint64"}
	for _, file := range files {
		for _, decl := range file.Syntax.Decls {
			// Elsewhere, a test may define a flag to give it to the student's main.
			if f, ok := decl.(*ast.FuncDecl); ok && f.Name.Name != "init" && f.Name.Name != "TestMain" {
				continue
			}
			for n := range ast.Preorder(decl) {
				s, ok := n.(*ast.SelectorExpr)
				if ok && gosrc.SelectedPackage(file.Syntax, s) == "flag" &&
					slices.Contains(kinds, strings.TrimSuffix(s.Sel.Name, "Var")) {
					file.Replace(s.Sel.Pos(), s.Sel.Pos(), `NewFlagSet("", 0).`)
				}
			}
		}
	}
}

// A variable is an exported name of a package. If that is one of the exercise's own, the
// package is given by its folder.
type variable struct {
	own       bool
	pkg, name string
}

func variableIn(ex *course.Exercise, s course.Submission, importPath, name string) variable {
	if folder, own := ex.Module.FolderOf(importPath, s); own {
		return variable{true, folder, name}
	}
	return variable{false, importPath, name}
}

// trusted reports whether no solution has a reason to change v: it is an error of a
// library, such as io.EOF, or belongs to a helper of the tests.
func (v variable) trusted(ex *course.Exercise) bool {
	if v.own {
		return course.InFolder(ex.Tests.Helpers, v.pkg) != nil
	}
	return strings.HasPrefix(v.name, "Err") || slices.Contains([]string{"EOF", "Canceled", "DeadlineExceeded"}, v.name)
}

// Guard stops the tests that use a trusted variable which s changes: once strconv.ErrSyntax is nil,
// returning nil would pass for that error. The error is the grader's own failure.
func (t *Tests) Guard(ex *course.Exercise, s course.Submission) error {
	files := slices.Concat(t.Internal, t.External)
	changed := map[variable]bool{}
	for _, file := range files {
		for n := range ast.Preorder(file.Syntax) {
			use, ok := n.(*ast.SelectorExpr)
			if !ok || gosrc.SelectedPackage(file.Syntax, use) == "" {
				continue
			}

			v := variableIn(ex, s, gosrc.SelectedPackage(file.Syntax, use), use.Sel.Name)
			if _, known := changed[v]; !known {
				changed[v] = v.trusted(ex) && changes(ex, s, v)
			}
			if changed[v] {
				at := file.Position(use.Pos())
				at.File = path.Base(file.Name)
				t.reasons = append(t.reasons, Reason{Pos: at, Changed: file.Source(use)})
				t.drop(file, use.Pos(), "", len(t.reasons)-1)
			}
		}
	}
	return t.apply(files)
}

// changes reports whether s assigns to v or to a part of it, or takes such an address.
func changes(ex *course.Exercise, s course.Submission, v variable) bool {
	mentioning := slices.DeleteFunc(slices.Clone(s.Source()), func(file course.File) bool {
		return !bytes.Contains(file.Data, []byte(v.name))
	})
	trees, _ := gosrc.Parse(token.NewFileSet(), "", mentioning, 0)

	for _, file := range trees {
		isDotImport := func(spec *ast.ImportSpec) bool {
			return gosrc.ImportName(spec) == "." && variableIn(ex, s, gosrc.ImportPath(spec), v.name) == v
		}
		var holds func(ast.Expr) bool
		holds = func(e ast.Expr) bool {
			switch e := ast.Unparen(e).(type) {
			case *ast.Ident:
				return e.Name == v.name && slices.ContainsFunc(file.Imports, isDotImport)
			case *ast.IndexExpr:
				return holds(e.X)
			case *ast.SelectorExpr:
				from := gosrc.SelectedPackage(file, e)
				return from != "" && variableIn(ex, s, from, e.Sel.Name) == v || holds(e.X)
			}
			return false
		}

		for n := range ast.Preorder(file) {
			loop, _ := n.(*ast.RangeStmt)
			if slices.ContainsFunc(gosrc.Modified(n), holds) || loop != nil && (holds(loop.Key) || holds(loop.Value)) {
				return true
			}
		}
	}
	return false
}
