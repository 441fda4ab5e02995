package rules

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
)

// Unwritten reports whether the named function is absent or still a stub, going by
// the source alone. A stub always runs into a panic for which
// [gosrc.IsStubPanic] holds, ignores its parameters to return a constant, or
// does nothing but call another stub.
func Unwritten(pkg gosrc.Checked, function string) bool {
	src := source(pkg)
	for range 8 { // stubs that hand over to each other are at least an attempt
		f := src.find(function)
		if f == nil {
			return true
		}
		decl, ok := f.code.(*ast.FuncDecl)
		if !ok {
			return false
		}

		body := slices.DeleteFunc(slices.Clone(decl.Body.List), isNoOp)
		if src.reachesTodo(body) || (decl.Type.Params.NumFields() > 0 && src.returnsConstant(body)) {
			return true
		}
		if function = src.delegatesTo(body); function == "" {
			break
		}
	}
	return false
}

// isNoOp reports whether a statement is empty or of the form _ = x.
func isNoOp(stmt ast.Stmt) bool {
	assign, ok := stmt.(*ast.AssignStmt)
	if !ok {
		_, empty := stmt.(*ast.EmptyStmt)
		return empty
	}
	return !slices.ContainsFunc(assign.Lhs, func(e ast.Expr) bool { return types.ExprString(e) != "_" }) &&
		!contains(assign, is[*ast.CallExpr])
}

// reachesTodo reports whether body comes to a stub's panic before it can return.
func (s source) reachesTodo(body []ast.Stmt) bool {
	for _, stmt := range body {
		if e, ok := stmt.(*ast.ExprStmt); ok && s.isTodo(e.X) {
			return true
		}
		if contains(stmt, is[*ast.ReturnStmt]) {
			break
		}
	}
	return false
}

// isTodo reports whether e is a call of panic with a message such as stubs have.
func (s source) isTodo(e ast.Expr) bool {
	call, ok := e.(*ast.CallExpr)
	if !ok || len(call.Args) != 1 || s.library(call) != "panic" {
		return false
	}
	argument := call.Args[0]
	if inner, ok := argument.(*ast.CallExpr); ok && len(inner.Args) > 0 {
		argument = inner.Args[0] // as in errors.New("…") and fmt.Sprintf("…")
	}
	message := s.Info.Types[argument].Value
	if message == nil || message.Kind() != constant.String {
		return false
	}
	return gosrc.IsStubPanic(constant.StringVal(message))
}

// returnsConstant reports whether body is empty, or at once returns only fixed
// values.
func (s source) returnsConstant(body []ast.Stmt) bool {
	if len(body) == 0 {
		return true
	}
	ret, ok := body[0].(*ast.ReturnStmt)
	return ok && !slices.ContainsFunc(ret.Results, func(e ast.Expr) bool { return !s.isFixed(e) })
}

// delegatesTo returns the name of the submission's function if body consists of one
// call of it, and otherwise "".
func (s source) delegatesTo(body []ast.Stmt) string {
	if len(body) != 1 {
		return ""
	}
	var only ast.Expr
	switch stmt := body[0].(type) {
	case *ast.ExprStmt:
		only = stmt.X
	case *ast.ReturnStmt:
		if len(stmt.Results) == 1 {
			only = stmt.Results[0]
		}
	}
	if call, ok := only.(*ast.CallExpr); ok {
		if f, ok := s.named(call.Fun).(*types.Func); ok && f.Pkg() == s.Pkg && s.find(memberName(f)) != nil {
			return memberName(f)
		}
	}
	return ""
}
