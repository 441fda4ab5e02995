package repair

import (
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// Code that used a declaration mostly stops compiling once that is taken out, and is
// then repaired in its turn. This file finds the code that goes on compiling, but with
// another meaning; startup.go does so for what an initialiser would have done.

// removeFallout takes out the code in s.Checked that an earlier repair has changed.
func (s *Source) removeFallout() {
	declared := gosrc.PackageNames(s.Files)
	for _, name := range slices.Sorted(maps.Keys(s.refused)) {
		if declared[name] {
			continue // it has a stand-in
		}
		find := search(func(root ast.Node) ast.Expr { return s.fallsBack(root, name) })
		if strings.Contains(name, ".") {
			find = s.noticing(name)
		}
		for p := range partsOf(s.handedIn()...) {
			if at := find(p.node); at != nil {
				s.breakAt(p, at, usesBroken(name))
			}
		}
		s.standInIfSought(name)
	}
	s.removeBrokenVariables()
	s.removeStartUpFallout()
}

// fallsBack returns a use of name under root that now refers to what the student's
// declaration had hidden or clashed with: a built-in or an import. It is nil if there is none.
func (s *Source) fallsBack(root ast.Node, name string) ast.Expr {
	selected := map[*ast.Ident]bool{}
	for n := range ast.Preorder(root) {
		switch n := n.(type) {
		case *ast.SelectorExpr:
			selected[n.Sel] = true
		case *ast.Ident:
			obj := s.Checked.Info.Uses[n]
			if n.Name != name || obj == nil || selected[n] {
				continue
			}
			if _, isImport := obj.(*types.PkgName); isImport || obj.Pkg() != s.Checked.Pkg && obj.Parent() != nil {
				return n
			}
		}
	}
	return nil
}

// breakAt takes out p because of the code at a place in it, and says why if p is a function.
func (s *Source) breakAt(p part, at ast.Node, why i18n.Text) {
	if f := p.function(); f != nil {
		s.reportOnce(p.file.Position(at.Pos()), gosrc.FuncName(f), why)
	}
	s.takeOut(p, at.Pos())
}

func usesBroken(name string) i18n.Text {
	return i18n.T("this uses %s, which does not compile", "dit gebruikt %s, dat niet compileert", name)
}
