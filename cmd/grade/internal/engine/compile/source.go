package compile

import (
	"go/ast"
	"go/token"
	"go/types"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
)

// lookup finds "Name" or "Type.Method", or returns nil.
func (s Source) lookup(name string) types.Object {
	outer, inner, isMethod := strings.Cut(name, ".")
	obj := s.Pkg.Scope().Lookup(outer)
	if obj != nil && isMethod {
		obj, _, _ = types.LookupFieldOrMethod(obj.Type(), true, s.Pkg, inner)
	}
	return obj
}

func origin(obj types.Object) types.Object {
	switch obj := obj.(type) {
	case *types.Func:
		return obj.Origin()
	case *types.Var:
		return obj.Origin()
	}
	return obj
}

// Declaration returns the declaration of "Name" or "Type.Method", or nil.
func (s Source) Declaration(name string) *ast.FuncDecl { return s.declarationOf(s.lookup(name)) }

func (s Source) declarationOf(obj types.Object) *ast.FuncDecl {
	if _, ok := obj.(*types.Func); !ok || obj.Pkg() != s.Pkg {
		return nil
	}
	for _, file := range s.Files {
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && f.Name.Pos() == obj.Pos() {
				return f
			}
		}
	}
	return nil
}

// reach visits the syntax of root and of every function that it leads to,
// until visit returns false.
func (s Source) reach(root ast.Node, visit func(ast.Node) bool) {
	seen := map[ast.Node]bool{root: true}
	for queue := []ast.Node{root}; len(queue) > 0; queue = queue[1:] {
		for n := range ast.Preorder(queue[0]) {
			if !visit(n) {
				return
			}
			id, _ := n.(*ast.Ident)
			if f := s.declarationOf(s.Info.Uses[id]); f != nil && !seen[f] {
				seen[f], queue = true, append(queue, f)
			}
		}
	}
}

// BrokenFrom returns a broken function that the named one can lead to, or "".
func (s Source) BrokenFrom(name string) string {
	if f := s.Declaration(name); f != nil {
		return s.brokenFrom(f)
	}
	return ""
}

func (s Source) brokenFrom(root ast.Node) (broken string) {
	s.reach(root, func(n ast.Node) bool {
		if call, ok := n.(*ast.CallExpr); ok && len(call.Args) == 1 {
			id, _ := call.Fun.(*ast.Ident)
			if name, ok := call.Args[0].(*ast.BasicLit); ok && id != nil && id.Name == brokenCall {
				broken, _ = strconv.Unquote(name.Value)
			}
		}
		return broken == ""
	})
	return broken
}

// needs reports whether root leads to a use of one of the named package variables.
func (s Source) needs(root ast.Node, variables map[string]bool) (found bool) {
	s.reach(root, func(n ast.Node) bool {
		id, _ := n.(*ast.Ident)
		v, ok := s.Info.Uses[id].(*types.Var)
		found = ok && v.Parent() == s.Pkg.Scope() && variables[v.Name()]
		return !found
	})
	return found
}

// callsAtStart reports whether a variable's initialiser makes a call.
func (Source) callsAtStart(spec ast.Spec) (calls bool) {
	ast.Inspect(spec, func(n ast.Node) bool {
		_, isCall := n.(*ast.CallExpr)
		_, isFunction := n.(*ast.FuncLit)
		calls = calls || isCall
		return !isFunction
	})
	return calls
}

// Exit returns the one call that can end the process from the named function.
// It is token.NoPos if there is none, or several.
func (s Source) Exit(name string) token.Pos {
	return s.sole(name, func(n ast.Node) bool {
		id, _ := n.(*ast.Ident)
		callee, ok := s.Info.Uses[id].(*types.Func)
		return ok && callee.Pkg() != nil &&
			(callee.FullName() == "os.Exit" || callee.Pkg().Path() == "log" && strings.HasPrefix(callee.Name(), "Fatal"))
	})
}

// SoleLoop returns the one loop that the named function can lead to, not
// counting range loops, which end. It is token.NoPos if there is none, or several.
func (s Source) SoleLoop(name string) token.Pos {
	return s.sole(name, func(n ast.Node) bool {
		_, isLoop := n.(*ast.ForStmt)
		return isLoop
	})
}

// sole returns the one node that the named function can lead to and that matches.
func (s Source) sole(name string, matches func(ast.Node) bool) token.Pos {
	var found []token.Pos
	if f := s.Declaration(name); f != nil {
		s.reach(f, func(n ast.Node) bool {
			if matches(n) {
				found = append(found, n.Pos())
			}
			return true
		})
	}
	if len(found) != 1 {
		return token.NoPos
	}
	return found[0]
}

// EndlessLoop returns the first loop without a condition in the named function.
// The compiler gives a loop that does nothing at all the file's first line.
func (s Source) EndlessLoop(name string) token.Pos {
	for _, file := range s.Files {
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); !ok || gosrc.FuncName(f) != name {
				continue
			}
			for n := range ast.Preorder(decl) {
				if loop, ok := n.(*ast.ForStmt); ok && (loop.Cond == nil || s.Info.Types[loop.Cond].Value != nil) {
					return loop.For
				}
			}
		}
	}
	return token.NoPos
}
