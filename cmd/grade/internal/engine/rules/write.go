package rules

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
)

// FirstWrite guesses where a function, or a helper of it, changes an argument.
// Without a guess, it returns the position of the function's name.
func FirstWrite(pkg gosrc.Checked, function string) token.Pos {
	src := source(pkg)
	f := src.find(function)
	if f == nil {
		return token.NoPos
	}
	w := &writeFinder{src, indexFunctions(src), map[*types.Var]bool{}, map[ast.Node]bool{}}
	if fn := w.functions.byObject[f.obj]; fn != nil {
		for _, param := range fn.params {
			w.aliases[param] = true
		}
		if pos := w.search(fn.body); pos.IsValid() {
			return pos
		}
	}
	return f.pos
}

type writeFinder struct {
	source
	functions *functions
	aliases   map[*types.Var]bool // variables that now share memory with an argument
	searched  map[ast.Node]bool
}

// overwrites reports whether a library function changes its first argument.
func overwrites(name string) bool {
	switch name {
	case "copy", "delete", "clear", "maps.Copy", "maps.DeleteFunc", "maps.Insert",
		"sort.Ints", "sort.Strings", "sort.Float64s", "sort.Slice", "sort.SliceStable", "sort.Sort", "sort.Stable":
		return true
	}
	return hasAnyPrefix(name, "slices.", "Reverse", "Delete", "Insert", "Compact", "Replace", "Sort") &&
		!strings.HasPrefix(name, "slices.Sorted")
}

func hasAnyPrefix(name, pkg string, prefixes ...string) bool {
	name, ok := strings.CutPrefix(name, pkg)
	return ok && slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(name, p) })
}

func (w *writeFinder) search(body ast.Node) (pos token.Pos) {
	if w.searched[body] {
		return token.NoPos
	}
	w.searched[body] = true
	for n := range ast.Preorder(body) {
		assignments(n, func(target, value ast.Expr) {
			if v := w.variable(target); v == nil {
				if !pos.IsValid() && w.writesThrough(target) {
					pos = target.Pos()
				}
			} else if pos = w.searchCall(value); !pos.IsValid() {
				w.aliases[v] = value != nil && !isBasic(v.Type(), ^0) && w.shares(value)
			}
		})
		if call, ok := n.(*ast.CallExpr); ok {
			pos = w.searchCall(call)
		}
		if pos.IsValid() {
			break
		}
	}
	return pos
}

func (w *writeFinder) writesThrough(target ast.Expr) bool {
	return w.aliases[w.root(target)] && contains(target, func(n ast.Node) bool {
		e, ok := n.(ast.Expr)
		return ok && e != target && isShared(w.typeOf(e))
	})
}

func (w *writeFinder) shares(e ast.Expr) bool {
	if call, ok := ast.Unparen(e).(*ast.CallExpr); ok && len(call.Args) > 0 {
		name := w.library(call)
		return (w.isConversion(call) || name == "append" || name == "sort.Reverse") &&
			isShared(w.typeOf(call.Args[0])) && w.shares(call.Args[0])
	}
	if slice, ok := ast.Unparen(e).(*ast.SliceExpr); ok && slice.Slice3 && w.isEmpty(slice) {
		return false // x[:0:0] has no room to write in
	}
	return w.aliases[w.root(e)]
}

func (w *writeFinder) searchCall(e ast.Expr) token.Pos {
	call, ok := e.(*ast.CallExpr)
	if !ok || len(call.Args) == 0 {
		return token.NoPos
	}
	name := w.library(call)
	if w.shares(call.Args[0]) && (overwrites(name) || (name == "append" && w.mayBeShortened(call.Args[0]))) {
		return call.Pos()
	}
	helper := w.functions.byObject[w.named(call.Fun)]
	if helper == nil || w.searched[helper.body] || !slices.ContainsFunc(call.Args, w.shares) {
		return token.NoPos
	}
	for i, arg := range call.Args {
		if param := helper.param(i); param != nil {
			w.aliases[param] = w.shares(arg)
		}
	}
	return w.search(helper.body)
}

// mayBeShortened reports whether appending to e can overwrite elements.
func (w *writeFinder) mayBeShortened(e ast.Expr) bool {
	if slice, ok := ast.Unparen(e).(*ast.SliceExpr); ok {
		return slice.High != nil && !slice.Slice3
	}
	v := w.variable(e)
	return v != nil && v.Kind() != types.ParamVar
}
