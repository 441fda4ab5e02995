package compile

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/plan"
)

// An operation is one call of a step, with what surrounds it up to the next calls.
//
// Shared code cannot name a personal type. It holds such a value as a box, which is
// a pointer to the value in an interface. So k.Verwijder(1).String() becomes
//
//	op1(op0(_g.Variable(0), 1))
//
// with these for each submission:
//
//	func op0(k, x any) any { r := Lift1((*k.(**Kaarten)).Verwijder(x)); return &r }
//	func op1(k any) string { return (*k.(**Kaarten)).String() }
type operation struct {
	signature, body string
	personal        bool
}

func operationName(index int) string { return fmt.Sprint(plan.Prefix, "op", index) }

// A stepOutliner outlines one shape.
type stepOutliner struct {
	*outliner
	declined bool // the shape is not simple enough, so what has been written is of no use
}

// outlineShape returns a personal shape as shared code. It declines all but a single
// expression or assignment, between the lines that the planner adds.
func (o *outliner) outlineShape(shape *ast.FuncDecl) (code string, ok bool) {
	s, known := &stepOutliner{outliner: o}, len(o.operations)
	lines := []string{o.file.Signature(shape) + " {"}
	for _, stmt := range shape.Body.List {
		lines = append(lines, s.statement(stmt))
	}
	if s.declined {
		o.operations = o.operations[:known]
	}
	return strings.Join(append(lines, "}"), "\n"), !s.declined
}

func (s *stepOutliner) decline() string {
	s.declined = true
	return ""
}

// statement returns stmt as shared code. A local variable of a personal type is a box in that.
func (s *stepOutliner) statement(stmt ast.Stmt) string {
	if !s.touchesPersonal(stmt) {
		return s.file.Source(stmt)
	}
	switch stmt := stmt.(type) {
	case *ast.ExprStmt:
		if call, ok := stmt.X.(*ast.CallExpr); ok && s.file.Source(call.Fun) == plan.Prefix+".Return" {
			return s.splice(call, func(e ast.Expr) (string, bool) { return s.boxedAddress(e) })
		}
		return s.outlined(stmt.X)
	case *ast.AssignStmt:
		if len(stmt.Rhs) == 1 {
			return s.assignment(stmt)
		}
	}
	return s.decline()
}

func (s *stepOutliner) assignment(stmt *ast.AssignStmt) string {
	target, value := stmt.Lhs[0], stmt.Rhs[0]
	targets := s.file.Between(stmt.Pos(), stmt.TokPos)
	isNew := func(e ast.Expr) bool { id, _ := e.(*ast.Ident); return s.info.Defs[id] != nil }
	if stmt.Tok == token.DEFINE && !slices.ContainsFunc(stmt.Lhs, func(e ast.Expr) bool { return !isNew(e) }) {
		if _, isCall := value.(*ast.CallExpr); isCall || len(stmt.Lhs) == 1 {
			return targets + ":= " + s.outlined(value)
		}
	}
	if stmt.Tok != token.ASSIGN || len(stmt.Lhs) > 1 {
		return s.decline()
	}

	if _, isName := value.(*ast.Ident); isName && s.file.Source(target) == "_" {
		return s.file.Source(stmt)
	}
	if index, ok := s.variables[s.file.Source(target)]; ok {
		if box, ok := s.boxedAddress(value); ok {
			return fmt.Sprintf("%s.Bind(%d, %s)", plan.Prefix, index, box)
		}
	}
	index, ok := s.variableIn(target)
	switch {
	case !ok || !types.Identical(s.info.TypeOf(target), s.info.TypeOf(value)):
		return s.decline()
	case s.isPersonal(s.info.TypeOf(target)):
		return fmt.Sprintf("%s.Assign(%d, %s)", plan.Prefix, index, s.outlined(value))
	}
	return targets + "= " + s.outlined(value)
}

// boxedAddress returns the box of x, if e is &x for a local variable of a personal type.
func (s *stepOutliner) boxedAddress(e ast.Expr) (string, bool) {
	if address, ok := e.(*ast.UnaryExpr); ok && address.Op == token.AND {
		if id, ok := address.X.(*ast.Ident); ok && s.isLocal(id) && s.isPersonal(s.info.TypeOf(id)) {
			return id.Name, true
		}
	}
	return "", false
}

// variableIn returns the index of the case's variable that e reads, as (*_gv0) does.
func (s *stepOutliner) variableIn(e ast.Expr) (int, bool) {
	star, ok := ast.Unparen(e).(*ast.StarExpr)
	if !ok {
		return 0, false
	}
	index, ok := s.variables[s.file.Source(star.X)]
	return index, ok
}

// outlined returns shared code that evaluates e. Its values of a personal type are boxes.
func (s *stepOutliner) outlined(e ast.Expr) string {
	if !s.touchesPersonal(e) {
		return s.file.Source(e)
	}
	if !s.keepsItsOrder(e) {
		return s.decline()
	}

	b := &operationBuilder{stepOutliner: s, root: e}
	code := b.expression(e)
	op := b.finish(code, s.info.Types[e])
	index := slices.Index(s.operations, op)
	if index < 0 {
		index, s.operations = len(s.operations), append(s.operations, op)
	}

	name := operationName(index)
	if op.personal {
		name = operations + "." + name
	}
	return name + "(" + strings.Join(b.arguments, ", ") + ")"
}

// keepsItsOrder reports whether outlining changes nothing about when the parts of e are evaluated.
// Calls keep their order. But Go leaves open whether a variable is read before or after a later
// call, and what the compiler does there must stay the same as for the reference.
func (s *stepOutliner) keepsItsOrder(e ast.Expr) bool {
	read, receivers := false, map[ast.Expr]bool{}
	for n := range ast.Preorder(e) {
		switch n := n.(type) {
		case *ast.FuncLit:
			return false
		case *ast.BinaryExpr:
			if n.Op == token.LAND || n.Op == token.LOR {
				return false
			}
		case *ast.UnaryExpr:
			if _, ofLiteral := n.X.(*ast.CompositeLit); n.Op == token.ARROW || n.Op == token.AND && !ofLiteral {
				return false
			}
		case *ast.CallExpr:
			if read && s.touchesPersonal(n) {
				return false
			}
			if method, ok := n.Fun.(*ast.SelectorExpr); ok {
				receivers[ast.Unparen(method.X)] = true
			}
		case *ast.StarExpr:
			read = read || s.info.Types[n].IsValue() && !receivers[n]
		}
	}
	return true
}

// touchesPersonal reports whether n names something personal, or has a value of a personal type.
func (s *stepOutliner) touchesPersonal(n ast.Node) bool {
	for inner := range ast.Preorder(n) {
		if id, ok := inner.(*ast.Ident); ok && s.isLocal(id) && s.isPersonal(s.info.TypeOf(id)) {
			return true
		}
	}
	return s.namesPersonal(n)
}

func (s *stepOutliner) isLocal(id *ast.Ident) bool {
	obj := s.info.Uses[id]
	_, isPackage := obj.(*types.PkgName)
	return obj != nil && !isPackage && obj.Pkg() == s.pkg && obj.Parent() != s.pkg.Scope()
}

func (s *stepOutliner) isPersonal(t types.Type) (personal bool) {
	types.TypeString(t, func(pkg *types.Package) string {
		personal = personal || pkg == s.api
		return ""
	})
	return personal
}

// splice returns the source of root, in which replace may put other code for any expression.
func (s *stepOutliner) splice(root ast.Expr, replace func(ast.Expr) (string, bool)) string {
	var code strings.Builder
	from := root.Pos()
	ast.Inspect(root, func(n ast.Node) bool {
		e, ok := n.(ast.Expr)
		if !ok {
			return true
		}
		other, replaced := replace(e)
		if replaced {
			code.WriteString(s.file.Between(from, e.Pos()) + other)
			from = e.End()
		}
		return !replaced
	})
	return code.String() + s.file.Between(from, root.End())
}
