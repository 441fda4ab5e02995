package repair

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
)

// longestConstant is the length past which a computed string's value is forgotten.
const longestConstant = 4 << 10

// forgetLongConstants takes the values of long strings out of Info. Constants
// are joined only when they are looked at, so forty lines that the compiler
// accepts can hold a terabyte for whoever looks first.
func forgetLongConstants(s gosrc.Checked) {
	m := measurer{info: s.Info, definitions: map[types.Object]ast.Expr{}, lengths: map[ast.Expr]int{}}
	for _, file := range s.Files {
		for n := range ast.Preorder(file) {
			if g, ok := n.(*ast.GenDecl); ok && g.Tok == token.CONST {
				m.define(g)
			}
		}
	}

	for e, typed := range s.Info.Types {
		_, literal := e.(*ast.BasicLit)
		isString := typed.Value != nil && typed.Value.Kind() == constant.String
		if isString && !literal && m.length(e) > longestConstant {
			typed.Value = constant.MakeUnknown()
			s.Info.Types[e] = typed
		}
	}
}

// A measurer bounds the length of a constant string by its syntax.
type measurer struct {
	info        *types.Info
	definitions map[types.Object]ast.Expr
	lengths     map[ast.Expr]int
}

// define records the expression of each constant in g.
func (m measurer) define(g *ast.GenDecl) {
	var values []ast.Expr // a line without any repeats those before it
	for _, spec := range g.Specs {
		spec := spec.(*ast.ValueSpec)
		if len(spec.Values) > 0 {
			values = spec.Values
		}
		for i, name := range spec.Names[:min(len(spec.Names), len(values))] {
			m.definitions[m.info.Defs[name]] = values[i]
		}
	}
}

// length returns a bound on the length of e, which stops just past longestConstant.
func (m measurer) length(e ast.Expr) int {
	n, known := m.lengths[e]
	if known {
		return n
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.BasicLit:
		n = len(e.Value)
	case *ast.BinaryExpr:
		n = m.length(e.X) + m.length(e.Y)
	case *ast.CallExpr: // a conversion, min or max
		for _, arg := range e.Args {
			n = max(n, m.length(arg))
		}
	case *ast.Ident:
		if definition := m.definitions[m.info.Uses[e]]; definition != nil {
			n = m.length(definition)
		}
	}
	// Even an empty string takes time to join.
	m.lengths[e] = min(max(n, 1), longestConstant+1)
	return m.lengths[e]
}
