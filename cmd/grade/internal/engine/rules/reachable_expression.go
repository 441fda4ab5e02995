package rules

import (
	"go/ast"
	"go/token"
	"slices"
)

// simple walks an expression, or a statement that holds no others.
func (p *program) simple(n ast.Node, at place) {
	ast.Inspect(n, func(n ast.Node) bool {
		if n == nil {
			return false
		}
		p.nodes = append(p.nodes, located{n, at})
		switch n := n.(type) {
		case *ast.FuncLit:
			return false
		case *ast.CallExpr:
			p.callExpression(n, at)
		case *ast.BinaryExpr:
			if n.Op == token.LAND || n.Op == token.LOR {
				p.simple(n.X, at)
				if inner, possible := p.under(n.X, n.Op == token.LAND, at); possible {
					p.simple(n.Y, inner)
				}
				return false
			}
		}
		return true
	})
}

// callExpression records the calls that e makes of the submission's functions, and
// the loop that it is if a library function visits every element.
func (p *program) callExpression(e *ast.CallExpr, at place) {
	if p.src.isConversion(e) {
		return
	}
	args := e.Args
	if recv := p.src.receiver(e); recv != nil {
		args = append(slices.Clip(args), recv)
	}
	if callees := p.ownCallees(e); len(callees) > 0 {
		for _, callee := range callees {
			p.connect(located{e, at}, callee, args, false)
		}
		return
	}

	name := p.src.library(e)
	if len(e.Args) > 0 && (visitsAll(name) || (name != "append" && slices.ContainsFunc(e.Args[1:], p.src.isFunc))) {
		l := &loop{located: located{e, at}, over: e.Args}
		for _, arg := range e.Args {
			l.parts = append(l.parts, arg)
		}
		at = p.within(l)
	}
	for _, arg := range e.Args {
		if p.src.isFunc(arg) && name != "append" {
			for _, f := range p.funcs.resolve(arg) {
				p.connect(located{e, at}, f, args, true)
			}
		}
	}
}

// ownCallees returns the functions that e may call and that are looked into.
func (p *program) ownCallees(e *ast.CallExpr) []*function {
	return slices.DeleteFunc(slices.Clone(p.funcs.resolve(e.Fun)), func(f *function) bool { return p.opaque[f] })
}

// visitsAll reports whether a library function is a loop in disguise. So is any
// that takes a function.
func visitsAll(name string) bool {
	return hasAnyPrefix(name, "slices.", "Max", "Min", "Sort", "Compact", "Reverse") ||
		hasAnyPrefix(name, "slices.", "Contains", "Index", "BinarySearch") ||
		hasAnyPrefix(name, "strings.", "Count", "Contains", "Replace", "Repeat", "Map") ||
		hasAnyPrefix(name, "bytes.", "Count", "Contains", "Replace") ||
		hasAnyPrefix(name, "regexp.", "Match", "Regexp.") || hasAnyPrefix(name, "sort.", "")
}
