package gosrc

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"strings"
)

// Reach yields every node of root, and then of each function of the package
// that root names, directly or through other functions. Each comes once, the
// nearest first. Calls through an interface or a variable are not followed.
func (c Checked) Reach(root ast.Node) iter.Seq[ast.Node] {
	return func(yield func(ast.Node) bool) {
		seen := map[ast.Node]bool{root: true}
		for queue := []ast.Node{root}; len(queue) > 0; queue = queue[1:] {
			for n := range ast.Preorder(queue[0]) {
				if !yield(n) {
					return
				}
				id, _ := n.(*ast.Ident)
				if f := c.DeclarationOf(c.Info.Uses[id]); f != nil && !seen[f] {
					seen[f], queue = true, append(queue, f)
				}
			}
		}
	}
}

// Exit returns the one call that can end the process from the named function.
// It is token.NoPos if there is none, or several.
func (c Checked) Exit(name string) token.Pos {
	return c.sole(name, func(n ast.Node) bool {
		id, _ := n.(*ast.Ident)
		callee, ok := c.Info.Uses[id].(*types.Func)
		return ok && callee.Pkg() != nil && (callee.FullName() == "os.Exit" ||
			callee.Pkg().Path() == "log" && strings.HasPrefix(callee.Name(), "Fatal"))
	})
}

// SoleLoop returns the one loop that the named function can lead to, not
// counting range loops, which end. It is token.NoPos if there is none, or several.
func (c Checked) SoleLoop(name string) token.Pos {
	return c.sole(name, func(n ast.Node) bool {
		_, isLoop := n.(*ast.ForStmt)
		return isLoop
	})
}

// sole returns the one node that the named function can lead to and that matches.
func (c Checked) sole(name string, matches func(ast.Node) bool) token.Pos {
	f := c.Declaration(name)
	if f == nil {
		return token.NoPos
	}

	var found []token.Pos
	for n := range c.Reach(f) {
		if matches(n) {
			found = append(found, n.Pos())
		}
	}
	if len(found) != 1 {
		return token.NoPos
	}
	return found[0]
}

// EndlessLoop returns the first loop in the named function itself whose
// condition is absent or constant, or token.NoPos. It places a loop that does
// nothing at all, to which the compiler gives the file's first line.
func (c Checked) EndlessLoop(name string) token.Pos {
	for _, file := range c.Files {
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); !ok || FuncName(f) != name {
				continue
			}
			for n := range ast.Preorder(decl) {
				if loop, ok := n.(*ast.ForStmt); ok && (loop.Cond == nil || c.Info.Types[loop.Cond].Value != nil) {
					return loop.For
				}
			}
		}
	}
	return token.NoPos
}

// Modified returns the expressions that n itself assigns to, or takes the address of.
func Modified(n ast.Node) []ast.Expr {
	switch n := n.(type) {
	case *ast.AssignStmt:
		return n.Lhs
	case *ast.IncDecStmt:
		return []ast.Expr{n.X}
	case *ast.UnaryExpr:
		if n.Op == token.AND {
			return []ast.Expr{n.X}
		}
	}
	return nil
}

// AssignsToImport reports whether file may change a variable of a package that it imports.
func AssignsToImport(file *ast.File) bool {
	imported := map[string]bool{}
	for _, spec := range file.Imports {
		imported[ImportName(spec)] = true
	}
	for n := range ast.Preorder(file) {
		for _, e := range Modified(n) {
			selector, _ := ast.Unparen(e).(*ast.SelectorExpr)
			if selector != nil && imported[types.ExprString(selector.X)] {
				return true
			}
		}
	}
	return false
}
