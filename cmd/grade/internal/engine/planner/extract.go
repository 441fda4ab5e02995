package planner

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strconv"

	"golang.org/x/tools/go/ast/astutil"

	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/guest/value"
)

// extract replaces a literal by a variable that is filled from the wire, and
// reports whether it did. Steps that differ only in their literals then share
// one function, and the program does not hold a hidden case's inputs.
func (r *rewriter) extract(c *astutil.Cursor) bool {
	e, ok := c.Node().(ast.Expr)
	if !ok || !r.takesVariable(c) {
		return false
	}
	if lit, ok := e.(*ast.CompositeLit); ok && lit.Type == nil {
		return false
	}
	data, ok := r.literal(e)
	if !ok {
		return false
	}

	name := fmt.Sprint(plan.Prefix, "a", len(r.data))
	r.prologue = append(r.prologue, receive(name, r.typeCode(r.planner.info.TypeOf(e), e.Pos()), len(r.data)))
	r.data = append(r.data, data)
	c.Replace(ast.NewIdent(name))
	return true
}

// receive returns the statement that declares a variable and fills it with the
// step's data at that index.
func receive(name, typ string, index int) string {
	return fmt.Sprintf("var %s %s; %s.Arg(%d, &%[1]s)", name, typ, plan.Prefix, index)
}

// takesVariable reports whether a variable can stand in c's place, with the
// same meaning as a literal.
func (r *rewriter) takesVariable(c *astutil.Cursor) bool {
	switch parent := c.Parent().(type) {
	case *ast.CallExpr:
		return c.Name() == "Args" && !r.planner.info.Types[parent.Fun].IsType()
	case *ast.KeyValueExpr:
		return c.Name() == "Value"
	case *ast.AssignStmt, *ast.ValueSpec, *ast.CompositeLit, *ast.BinaryExpr, *ast.SendStmt:
		return true
	}
	return false
}

// constantNodes returns the nodes in root whose operands must stay constant.
func (r *rewriter) constantNodes(root ast.Node) map[ast.Node]bool {
	nodes := map[ast.Node]bool{}
	ast.Inspect(root, func(n ast.Node) bool {
		e, isExpr := n.(ast.Expr)
		decl, isDecl := n.(*ast.GenDecl)
		if isExpr && r.planner.info.Types[e].Value != nil || isDecl && decl.Tok == token.CONST {
			for inner := range ast.Preorder(n) {
				nodes[inner] = true
			}
			return false
		}
		return true
	})
	return nodes
}

// literal returns the value of e, if e is written out in predeclared types.
func (r *rewriter) literal(e ast.Expr) (value.Value, bool) {
	tv := r.planner.info.Types[e]
	if !isPredeclared(tv.Type) {
		return value.Value{}, false
	}
	switch e := e.(type) {
	case *ast.CompositeLit:
		return r.composite(e)
	case *ast.UnaryExpr:
		if _, ok := e.X.(*ast.BasicLit); !ok {
			return value.Value{}, false
		}
	case *ast.Ident:
		if obj := r.planner.info.Uses[e]; obj == nil || obj.Pkg() != nil || tv.Value == nil {
			return value.Value{}, false
		}
	case *ast.BasicLit:
	default:
		return value.Value{}, false
	}
	basic, ok := tv.Type.(*types.Basic)
	if !ok {
		return value.Value{}, false
	}
	return constantValue(tv.Value, basic.Info())
}

// composite returns the value of a slice, array or map literal, if all its
// elements are literals too.
func (r *rewriter) composite(lit *ast.CompositeLit) (value.Value, bool) {
	out := value.Value{Kind: value.List}
	if _, ok := r.planner.info.TypeOf(lit).(*types.Map); ok {
		out.Kind = value.Map
	}
	for _, elt := range lit.Elts {
		parts := []ast.Expr{elt}
		if pair, ok := elt.(*ast.KeyValueExpr); ok && out.Kind == value.Map {
			parts = []ast.Expr{pair.Key, pair.Value}
		}
		for _, part := range parts {
			v, ok := r.literal(part)
			if !ok {
				return out, false
			}
			out.Elems = append(out.Elems, v)
		}
	}
	return out, true
}

// isPredeclared reports whether t is a predeclared basic type, or a slice,
// array or map of such types.
func isPredeclared(t types.Type) bool {
	switch t := t.(type) {
	case *types.Basic:
		return t.Info()&types.IsUntyped == 0
	case *types.Slice:
		return isPredeclared(t.Elem())
	case *types.Array:
		return isPredeclared(t.Elem())
	case *types.Map:
		return isPredeclared(t.Key()) && isPredeclared(t.Elem())
	}
	return false
}

// constantValue converts a constant to a value of the basic type that info
// describes. It reports false for a complex number.
func constantValue(c constant.Value, info types.BasicInfo) (value.Value, bool) {
	switch {
	case info&types.IsString != 0:
		return value.Value{Kind: value.String, Text: constant.StringVal(c)}, true
	case info&types.IsBoolean != 0:
		return value.Value{Kind: value.Bool, Text: c.String()}, true
	case info&types.IsInteger != 0:
		return value.Value{Kind: value.Int, Text: constant.ToInt(c).ExactString()}, true
	case info&types.IsFloat != 0:
		f, _ := constant.Float64Val(c)
		return value.Value{Kind: value.Float, Text: strconv.FormatFloat(f, 'g', -1, 64)}, true
	}
	return value.Value{}, false
}
