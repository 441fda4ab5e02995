package rules

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
)

// FirstWrite returns the position at which the named function, or a helper of it,
// first seems to change what an argument refers to. It is a guess, meant for
// pointing the student at a line once a run has shown the change. If it finds no
// such place, it returns the position of the function's name, and if the function
// is absent, token.NoPos.
func FirstWrite(pkg gosrc.Checked, function string) token.Pos {
	src := source(pkg)
	f := src.find(function)
	if f == nil {
		return token.NoPos
	}
	w := &writeFinder{
		src:      src,
		funcs:    indexFunctions(src),
		aliases:  map[*types.Var]bool{},
		searched: map[ast.Node]bool{},
	}
	if fn := w.funcs.byObject[f.obj]; fn != nil {
		for _, param := range fn.params {
			w.aliases[param] = true
		}
		if pos := w.search(fn.body); pos.IsValid() {
			return pos
		}
	}
	return f.pos
}

// writeFinder searches functions, in the order of the source, for a write to an
// argument.
type writeFinder struct {
	src      source
	funcs    *functions
	aliases  map[*types.Var]bool // variables that now share memory with an argument
	searched map[ast.Node]bool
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

// search returns the first write in body, or token.NoPos. It searches each body
// once.
func (w *writeFinder) search(body ast.Node) (pos token.Pos) {
	if w.searched[body] {
		return token.NoPos
	}
	w.searched[body] = true
	for n := range ast.Preorder(body) {
		assignments(n, func(target, value ast.Expr) {
			if v := w.src.variable(target); v == nil {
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

// writesThrough reports whether assigning to target changes memory that an argument
// shares.
func (w *writeFinder) writesThrough(target ast.Expr) bool {
	return w.aliases[w.src.root(target)] && contains(target, func(n ast.Node) bool {
		e, ok := n.(ast.Expr)
		return ok && e != target && isShared(w.src.typeOf(e))
	})
}

// shares reports whether the value of e shares memory with an argument.
func (w *writeFinder) shares(e ast.Expr) bool {
	if call, ok := ast.Unparen(e).(*ast.CallExpr); ok && len(call.Args) > 0 {
		name := w.src.library(call)
		return (w.src.isConversion(call) || name == "append" || name == "sort.Reverse") &&
			isShared(w.src.typeOf(call.Args[0])) && w.shares(call.Args[0])
	}
	if slice, ok := ast.Unparen(e).(*ast.SliceExpr); ok && slice.Slice3 && w.src.isEmpty(slice) {
		return false // x[:0:0] has no room to write in
	}
	return w.aliases[w.src.root(e)]
}

// searchCall returns the first write that e makes if it is a call, or token.NoPos.
func (w *writeFinder) searchCall(e ast.Expr) token.Pos {
	call, ok := e.(*ast.CallExpr)
	if !ok || len(call.Args) == 0 {
		return token.NoPos
	}
	name := w.src.library(call)
	if w.shares(call.Args[0]) && (overwrites(name) || (name == "append" && w.mayBeShortened(call.Args[0]))) {
		return call.Pos()
	}

	helper := w.funcs.byObject[w.src.named(call.Fun)]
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
	v := w.src.variable(e)
	return v != nil && v.Kind() != types.ParamVar
}
