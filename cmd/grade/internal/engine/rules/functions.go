package rules

import (
	"go/ast"
	"go/types"
	"slices"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
)

// function is a function, method or function literal of the submission.
type function struct {
	name     string // "" for a literal
	node     ast.Node
	body     *ast.BlockStmt
	receiver *types.Var
	params   []*types.Var
	results  []*types.Var
}

// param returns the parameter that gets argument i, or nil.
func (f *function) param(i int) *types.Var {
	if len(f.params) == 0 {
		return nil
	}
	return f.params[min(i, len(f.params)-1)]
}

// inputs returns the parameters and the receiver.
func (f *function) inputs() []*types.Var {
	if f.receiver == nil {
		return f.params
	}
	return append(slices.Clip(f.params), f.receiver)
}

// owns reports whether v is a parameter, result or local variable of f.
func (f *function) owns(v *types.Var) bool { return !v.IsField() && encloses(f.node, v.Pos()) }

// functions is an index of the submission's functions, which knows which of them an
// expression can stand for.
type functions struct {
	src      source
	all      []*function
	byObject map[types.Object]*function
	byNode   map[ast.Node]*function
	held     map[*types.Var][]*function // what a variable, field or result may hold
	grew     bool                       // held grew in the current pass
}

// maxPasses bounds the passes over the source. Each pass follows a function value
// one more step against the order of the source.
const maxPasses = 10

// indexFunctions finds every function in src, and the variables that may hold each.
func indexFunctions(src source) *functions {
	x := &functions{
		src:      src,
		byObject: map[types.Object]*function{},
		byNode:   map[ast.Node]*function{},
		held:     map[*types.Var][]*function{},
	}
	for _, file := range src.Files {
		for n := range ast.Preorder(file) {
			switch n := n.(type) {
			case *ast.FuncDecl:
				if obj := src.Info.Defs[n.Name]; obj != nil && n.Body != nil {
					x.byObject[obj] = x.add(&function{name: gosrc.FuncName(n), node: n, body: n.Body}, obj.Type())
				}
			case *ast.FuncLit:
				x.add(&function{node: n, body: n.Body}, src.typeOf(n))
			}
		}
	}

	for range maxPasses {
		x.grew = false
		for _, file := range src.Files {
			ast.PreorderStack(file, nil, x.follow)
		}
		if !x.grew {
			break
		}
	}
	return x
}

func (x *functions) add(f *function, t types.Type) *function {
	if sig, ok := t.(*types.Signature); ok {
		f.receiver = sig.Recv()
		f.params, f.results = slices.Collect(sig.Params().Variables()), slices.Collect(sig.Results().Variables())
	}
	x.all = append(x.all, f)
	x.byNode[f.node] = f
	return f
}

// follow records the function values that n assigns, passes or returns.
func (x *functions) follow(n ast.Node, stack []ast.Node) bool {
	assignments(n, func(target, value ast.Expr) {
		holder, _ := x.src.named(target).(*types.Var)
		x.hold(holder, value)
	})
	switch n := n.(type) {
	case *ast.CompositeLit:
		x.src.fields(n, x.hold)
	case *ast.CallExpr:
		for _, callee := range x.resolve(n.Fun) {
			x.hold(callee.receiver, x.src.receiver(n))
			for i, arg := range n.Args {
				x.hold(callee.param(i), arg)
			}
		}
	case *ast.ReturnStmt:
		for _, outer := range slices.Backward(stack) {
			if f := x.byNode[outer]; f != nil {
				for i, result := range n.Results[:min(len(n.Results), len(f.results))] {
					x.hold(f.results[i], result)
				}
				break
			}
		}
	}
	return true
}

// hold records that v may hold the functions that e can stand for. Either may be
// nil.
func (x *functions) hold(v *types.Var, e ast.Expr) {
	if v == nil || e == nil || isBasic(v.Type(), ^0) {
		return
	}
	for _, f := range x.resolve(e) {
		if !slices.Contains(x.held[v], f) {
			x.held[v], x.grew = append(x.held[v], f), true
		}
	}
}

// resolve returns the submission's functions that e may be, or hold.
func (x *functions) resolve(e ast.Expr) (found []*function) {
	switch e := ast.Unparen(e).(type) {
	case *ast.FuncLit:
		return []*function{x.byNode[e]}
	case *ast.CompositeLit:
		return x.resolveAll(e.Elts)
	case *ast.KeyValueExpr:
		return x.resolve(e.Value)
	case *ast.StarExpr:
		return x.resolve(e.X)
	case *ast.UnaryExpr:
		return x.resolve(e.X)
	case *ast.TypeAssertExpr:
		return x.resolve(e.X)
	case *ast.CallExpr:
		return x.returned(e)
	}

	obj := x.src.named(e)
	if v, ok := obj.(*types.Var); ok {
		return x.held[v]
	}
	for _, candidate := range x.src.implementations(obj) {
		if f := x.byObject[candidate]; f != nil {
			found = append(found, f)
		}
	}
	return found
}

func (x *functions) resolveAll(list []ast.Expr) (found []*function) {
	for _, e := range list {
		found = append(found, x.resolve(e)...)
	}
	return found
}

// returned returns the functions that the result of call may be, or hold.
func (x *functions) returned(call *ast.CallExpr) (found []*function) {
	if isBasic(x.src.typeOf(call), ^0) {
		return nil
	}
	callees := x.resolve(call.Fun)
	if len(callees) == 0 { // a conversion, append, or a library's wrapper
		return x.resolveAll(call.Args)
	}
	for _, callee := range callees {
		for _, result := range callee.results {
			for _, f := range x.held[result] {
				if !slices.Contains(found, f) {
					found = append(found, f)
				}
			}
		}
	}
	return found
}
