package repair

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"strconv"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
)

// BrokenCall names the function that the body of a broken function calls, with
// that function's name. Whoever compiles a [Source] must add a file that declares
// it, as something that takes a string and does not return.
const BrokenCall = plan.Prefix + "Broken"

// stubBody returns the body of a broken function. It names nothing that a student
// can redeclare, and its loop makes it a terminating statement.
func stubBody(function string) string { return fmt.Sprintf(" for { %s(%q) } ", BrokenCall, function) }

// stub replaces the body of f by that of a broken function.
func stub(file *gosrc.File, f *ast.FuncDecl) {
	file.Replace(f.Body.Lbrace+1, f.Body.Rbrace, stubBody(gosrc.FuncName(f)))
}

// BrokenFrom returns the nearest broken function that the named one can lead to,
// which may be itself, or "" if there is none.
func (s *Source) BrokenFrom(function string) string {
	if f := s.Checked.Declaration(function); f != nil {
		return s.brokenFrom(f)
	}
	return ""
}

func (s *Source) brokenFrom(root ast.Node) string {
	for n := range s.Checked.Reach(root) {
		if call, ok := n.(*ast.CallExpr); ok && len(call.Args) == 1 {
			id, _ := call.Fun.(*ast.Ident)
			if name, ok := call.Args[0].(*ast.BasicLit); ok && id != nil && id.Name == BrokenCall {
				if broken, _ := strconv.Unquote(name.Value); broken != "" {
					return broken
				}
			}
		}
	}
	return ""
}

// needs reports whether root leads to a use of one of the named package variables.
func (s *Source) needs(root ast.Node, variables map[string]bool) bool {
	for n := range s.Checked.Reach(root) {
		id, _ := n.(*ast.Ident)
		v, ok := s.Checked.Info.Uses[id].(*types.Var)
		if ok && v.Parent() == s.Checked.Pkg.Scope() && variables[v.Name()] {
			return true
		}
	}
	return false
}

// callsAtStart reports whether a variable's initialiser makes a call.
func callsAtStart(spec ast.Spec) (calls bool) {
	ast.Inspect(spec, func(n ast.Node) bool {
		_, isCall := n.(*ast.CallExpr)
		_, isFunction := n.(*ast.FuncLit)
		calls = calls || isCall
		return !isFunction
	})
	return calls
}

// removeBrokenVariables takes out the variables whose initialisers call a
// broken function. That would stop the package from starting at all; this way
// only the functions that use them are lost.
func (s *Source) removeBrokenVariables() {
	// Taking one out breaks the functions that use it, which can take out the next.
	gone, names := map[ast.Spec]bool{}, map[string]bool{}
	for again := len(s.Broken) > 0; again; {
		again = false
		for _, file := range s.Files {
			for g, spec := range variables(file) {
				if gone[spec] || !callsAtStart(spec) || s.brokenFrom(spec) == "" && !s.needs(spec, names) {
					continue
				}
				file.RemoveSpec(g, spec)
				gone[spec], again = true, true
				for _, name := range gosrc.DeclaredNames(spec) {
					s.removed[name], names[name] = true, true
				}
			}
		}
	}
}

// variables yields the specs of file's package variables, each with its declaration.
func variables(file *gosrc.File) iter.Seq2[*ast.GenDecl, ast.Spec] {
	return func(yield func(*ast.GenDecl, ast.Spec) bool) {
		for _, decl := range file.Syntax.Decls {
			if g, ok := decl.(*ast.GenDecl); ok && g.Tok == token.VAR {
				for _, spec := range g.Specs {
					if !yield(g, spec) {
						return
					}
				}
			}
		}
	}
}
