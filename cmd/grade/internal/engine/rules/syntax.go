package rules

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// rootIdent returns the name that an expression such as *x.f[i] starts from.
func rootIdent(e ast.Expr) *ast.Ident {
	for {
		switch x := ast.Unparen(e).(type) {
		case *ast.Ident:
			return x
		case *ast.SelectorExpr:
			e = x.X
		case *ast.IndexExpr:
			e = x.X
		case *ast.IndexListExpr:
			e = x.X
		case *ast.SliceExpr:
			e = x.X
		case *ast.StarExpr:
			e = x.X
		case *ast.UnaryExpr:
			e = x.X
		case *ast.TypeAssertExpr:
			e = x.X
		default:
			return nil
		}
	}
}

// object returns what a name means; for something generic, its declaration.
func (s source) object(id *ast.Ident) types.Object {
	switch obj := s.Info.ObjectOf(id).(type) {
	case *types.Func:
		return obj.Origin()
	case *types.Var:
		return obj.Origin()
	default:
		return obj
	}
}

// variable returns the variable that e is, or nil.
func (s source) variable(e ast.Expr) *types.Var {
	id, _ := ast.Unparen(e).(*ast.Ident)
	if id == nil || id.Name == "_" {
		return nil
	}
	v, _ := s.object(id).(*types.Var)
	return v
}

// root returns the variable that e is a part or a conversion of, or nil.
func (s source) root(e ast.Expr) *types.Var {
	if call, ok := ast.Unparen(e).(*ast.CallExpr); ok && len(call.Args) == 1 && s.isConversion(call) {
		return s.root(call.Args[0])
	}
	if id := rootIdent(e); id != nil {
		return s.variable(id)
	}
	return nil
}

func (s source) isConversion(call *ast.CallExpr) bool { return s.Info.Types[call.Fun].IsType() }

// named returns what a name, selector or instantiation refers to, or nil.
func (s source) named(e ast.Expr) types.Object {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return s.object(e)
	case *ast.SelectorExpr:
		return s.object(e.Sel)
	case *ast.IndexExpr:
		return s.named(e.X)
	case *ast.IndexListExpr:
		return s.named(e.X)
	}
	return nil
}

// library returns the name of the built-in or imported function that call
// calls, such as "append" or "strings.Builder.WriteString"; else "".
func (s source) library(call *ast.CallExpr) string {
	switch obj := s.named(call.Fun).(type) {
	case *types.Builtin:
		return obj.Name()
	case *types.Func:
		if obj.Pkg() != nil && obj.Pkg() != s.Pkg {
			return obj.Pkg().Name() + "." + memberName(obj)
		}
	}
	return ""
}

// memberName returns "Name" or "Type.Method".
func memberName(f *types.Func) string {
	if recv := f.Signature().Recv(); recv != nil {
		t := types.Unalias(recv.Type())
		if p, ok := t.(*types.Pointer); ok {
			t = types.Unalias(p.Elem())
		}
		if named, ok := t.(*types.Named); ok {
			return named.Obj().Name() + "." + f.Name()
		}
	}
	return f.Name()
}

// receiver returns the x of a call x.Method(…), or nil.
func (s source) receiver(call *ast.CallExpr) ast.Expr {
	if sel, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok {
		if selection := s.Info.Selections[sel]; selection != nil && selection.Kind() == types.MethodVal {
			return sel.X
		}
	}
	return nil
}

// typeOf returns the type of e, which is the invalid type if it is not known.
func (s source) typeOf(e ast.Expr) types.Type {
	if t := s.Info.TypeOf(e); t != nil {
		return t
	}
	return types.Typ[types.Invalid]
}

// isEmpty reports whether e is plainly nothing: nil, "", T{} or x[:0].
func (s source) isEmpty(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.CompositeLit:
		return len(e.Elts) == 0
	case *ast.SliceExpr:
		return s.isInt(e.High, 0) || (e.Low != nil && e.High != nil && sameText(e.Low, e.High)) ||
			(e.Low != nil && e.High == nil && types.ExprString(e.Low) == "len("+types.ExprString(e.X)+")")
	case *ast.CallExpr:
		return len(e.Args) == 1 && s.isConversion(e) && s.isEmpty(e.Args[0])
	}
	tv := s.Info.Types[e]
	return tv.IsNil() || (tv.Value != nil && tv.Value.Kind() == constant.String && constant.StringVal(tv.Value) == "")
}

// isFixed reports whether e is a constant or empty.
func (s source) isFixed(e ast.Expr) bool { return s.Info.Types[e].Value != nil || s.isEmpty(e) }

func (s source) isInt(e ast.Expr, want int64) bool {
	n, ok := asInt(s.Info.Types[e].Value)
	return ok && n == want
}

func asInt(v constant.Value) (int64, bool) {
	if v == nil || v.Kind() != constant.Int {
		return 0, false
	}
	return constant.Int64Val(v)
}

// isLong reports whether e is too long to be worth reasoning about.
func isLong(e ast.Expr) bool { return e.End()-e.Pos() > 300 }

// sameText reports whether a and b are written alike. It is false for long
// expressions.
func sameText(a, b ast.Expr) bool {
	return !isLong(b) && !isLong(a) && types.ExprString(ast.Unparen(a)) == types.ExprString(ast.Unparen(b))
}

func encloses(n ast.Node, pos token.Pos) bool { return n.Pos() <= pos && pos < n.End() }

// contains reports whether match holds for n or anything in it.
func contains(n ast.Node, match func(ast.Node) bool) bool {
	for inner := range ast.Preorder(n) {
		if match(inner) {
			return true
		}
	}
	return false
}

func isBasic(t types.Type, kinds types.BasicInfo) bool {
	b, ok := t.Underlying().(*types.Basic)
	return ok && b.Info()&kinds != 0
}

// isScalar reports whether t is a number or a bool, which has no elements.
func isScalar(t types.Type) bool { return isBasic(t, types.IsNumeric|types.IsBoolean) }

// isShared reports whether a copy of a t can change what the original holds.
func isShared(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Pointer, *types.Slice, *types.Map, *types.Chan, *types.Interface:
		return true
	}
	return false
}

// assignments calls f for everything that n gives a value. The value is nil if
// none is written, and is shared by all that one call or range assigns.
func assignments(n ast.Node, f func(target, value ast.Expr)) {
	pair := func(i int, target ast.Expr, values []ast.Expr) {
		switch {
		case target == nil:
		case len(values) == 0:
			f(target, nil)
		default:
			f(target, values[min(i, len(values)-1)])
		}
	}
	switch n := n.(type) {
	case *ast.AssignStmt:
		for i, target := range n.Lhs {
			pair(i, target, n.Rhs)
		}
	case *ast.ValueSpec:
		for i, name := range n.Names {
			pair(i, name, n.Values)
		}
	case *ast.IncDecStmt:
		f(n.X, nil)
	case *ast.SendStmt:
		f(n.Chan, n.Value)
	case *ast.RangeStmt:
		pair(0, n.Key, []ast.Expr{n.X})
		pair(0, n.Value, []ast.Expr{n.X})
	}
}

// fields calls f for each field that a struct literal gives a value.
func (s source) fields(lit *ast.CompositeLit, f func(field *types.Var, value ast.Expr)) {
	t := s.typeOf(lit).Underlying()
	if p, ok := t.(*types.Pointer); ok {
		t = p.Elem().Underlying()
	}
	structure, ok := t.(*types.Struct)
	if !ok {
		return
	}
	for i, e := range lit.Elts {
		if pair, ok := e.(*ast.KeyValueExpr); ok {
			if field := s.variable(pair.Key); field != nil {
				f(field, pair.Value)
			}
		} else if i < structure.NumFields() {
			f(structure.Field(i).Origin(), e)
		}
	}
}

// jumpsBack returns the label of a goto that makes a loop.
func (s source) jumpsBack(n ast.Node) (label token.Pos, ok bool) {
	if jump, isJump := n.(*ast.BranchStmt); isJump && jump.Tok == token.GOTO && jump.Label != nil {
		if target := s.Info.Uses[jump.Label]; target != nil && target.Pos() < jump.Pos() {
			return target.Pos(), true
		}
	}
	return token.NoPos, false
}

// is reports whether n has the type T.
func is[T ast.Node](n ast.Node) bool {
	_, ok := n.(T)
	return ok
}

// hasAnyPrefix reports whether name is pkg, such as "slices.", followed by
// something that starts with one of the prefixes.
func hasAnyPrefix(name, pkg string, prefixes ...string) bool {
	name, ok := strings.CutPrefix(name, pkg)
	return ok && slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(name, p) })
}

// decodes reports whether e is a call that gives a rune or its width, such as
// utf8.DecodeRuneInString.
func (s source) decodes(e ast.Expr) bool {
	call, ok := e.(*ast.CallExpr)
	return ok && hasAnyPrefix(s.library(call), "utf8.", "Decode", "RuneLen")
}

// length returns the x of len(x), or nil.
func (s source) length(e ast.Expr) ast.Expr {
	call, ok := ast.Unparen(e).(*ast.CallExpr)
	if !ok || len(call.Args) != 1 {
		return nil
	}
	switch s.library(call) {
	case "len":
		return call.Args[0]
	case "cap", "utf8.RuneCountInString", "utf8.RuneCount":
		return call // a length, but not the same one as len's
	}
	return nil
}

func (s source) receiverType(e *ast.CallExpr) types.Type {
	if method, ok := s.named(e.Fun).(*types.Func); ok && method.Signature().Recv() != nil {
		return method.Signature().Recv().Type()
	}
	return types.Typ[types.Invalid]
}

func (s source) isTrue(e ast.Expr) bool {
	v := s.Info.Types[e].Value
	return v != nil && v.Kind() == constant.Bool && constant.BoolVal(v)
}

func (s source) isFunc(e ast.Expr) bool {
	_, ok := s.typeOf(e).Underlying().(*types.Signature)
	return ok
}
