package rules

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// onlyCopies reports whether the recursion hands back the list that it gets,
// so that whatever made that list has made the answer.
func (w *work) onlyCopies() bool {
	for f := range w.worker {
		copies := func(list *types.Var) bool { return copier{w.src, w, f, list}.copies() }
		if len(f.results) != 1 || !slices.ContainsFunc(f.params, copies) {
			return false
		}
	}
	return len(w.worker) > 0
}

// copier checks whether the recursive function fn does nothing with its parameter
// list but copy it.
type copier struct {
	src  source
	work *work
	fn   *function
	list *types.Var
}

// copies reports whether every mention of the list is part of a plain copy.
func (c copier) copies() bool {
	mentions, walking, joins := 0, 0, 0
	for n := range ast.Preorder(c.fn.body) {
		switch e, _ := n.(ast.Expr); {
		case e == nil:
		case is[*ast.Ident](e) && c.isList(e):
			mentions++
		case c.walksList(e):
			walking++
		case c.joinsHead(e):
			joins++
		}
		if s, ok := n.(*ast.ReturnStmt); ok && len(s.Results) == 1 && c.isList(s.Results[0]) {
			walking++
		}
	}

	// Another kind of parameter, such as a count, could end the copy early.
	unlike := slices.ContainsFunc(c.fn.params, func(v *types.Var) bool {
		return !types.Identical(v.Type(), c.list.Type())
	})
	return joins == 1 && mentions == walking+joins && !unlike
}

func (c copier) isList(e ast.Expr) bool { return c.src.variable(e) == c.list }

// walksList recognises len(list), list == "" and list[1:].
func (c copier) walksList(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.CallExpr:
		return spells(e.Fun, "len") && len(e.Args) == 1 && c.isList(e.Args[0])
	case *ast.BinaryExpr:
		return c.isList(e.X) && spells(e.Y, `""`)
	case *ast.SliceExpr:
		return c.isList(e.X) && spells(e.Low, "1") && e.High == nil
	}
	return false
}

// joinsHead recognises the first element being put before the copy of the
// rest, or after what an accumulator has gathered.
func (c copier) joinsHead(e ast.Expr) bool {
	var left, right ast.Expr
	switch e := e.(type) {
	case *ast.BinaryExpr:
		if e.Op != token.ADD {
			return false
		}
		left, right = e.X, e.Y
	case *ast.CallExpr:
		if !spells(e.Fun, "append") || len(e.Args) != 2 {
			return false
		}
		left, right = e.Args[0], e.Args[1]
	default:
		return false
	}

	isRest := c.work.flow.recursive[right] || is[*ast.Ident](right) && c.work.outcome[right]
	isAccumulator := !c.isList(left) && slices.Contains(c.fn.params, c.src.variable(left))
	return types.Identical(c.src.typeOf(e), c.list.Type()) &&
		(c.isHead(left) && isRest || isAccumulator && c.isHead(right))
}

// isHead recognises list[0], on its own or as a list or string of one element.
func (c copier) isHead(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.IndexExpr:
		return c.isList(e.X) && spells(e.Index, "0")
	case *ast.SliceExpr:
		return c.isList(e.X) && (e.Low == nil || spells(e.Low, "0")) && spells(e.High, "1")
	case *ast.CompositeLit:
		return len(e.Elts) == 1 && c.isHead(e.Elts[0])
	case *ast.CallExpr:
		return spells(e.Fun, "string") && len(e.Args) == 1 && c.isHead(e.Args[0])
	}
	return false
}

// spells reports whether e is the identifier or literal that is written as text.
func spells(e ast.Expr, text string) bool {
	return (is[*ast.Ident](e) || is[*ast.BasicLit](e)) && types.ExprString(e) == text
}
