package translate

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// An operand is a Go expression.
type operand struct {
	code string
	typ  types.Type // a tuple for no or several results, without a lifted error
	prec int        // of its outermost operator; 0 if it needs no parentheses

	addressable bool
	unordered   bool        // a slice whose order means nothing
	lifted      bool        // a call whose trailing error is lifted
	callee      *types.Func // set for a call of the skeleton's
}

var (
	boolType   = types.Typ[types.Bool]
	intType    = types.Typ[types.Int]
	floatType  = types.Typ[types.Float64]
	stringType = types.Typ[types.String]
	noResults  = types.NewTuple()
)

func anyType() types.Type { return types.Universe.Lookup("any").Type() }

func bytesType() types.Type { return types.NewSlice(types.Universe.Lookup("byte").Type()) }

func code(typ types.Type, format string, args ...any) operand {
	return operand{code: fmt.Sprintf(format, args...), typ: typ}
}

// within returns o's code as an operand of an operator of that precedence.
func (o operand) within(prec int) string {
	if o.prec != 0 && o.prec < prec {
		return "(" + o.code + ")"
	}
	return o.code
}

// primary returns o's code as it can stand before a dot or a bracket.
func (o operand) primary() string { return o.within(token.HighestPrec) }

func infix(typ types.Type, left operand, op token.Token, right operand) operand {
	prec := op.Precedence()
	return operand{code: left.within(prec) + " " + op.String() + " " + right.within(prec+1), typ: typ, prec: prec}
}

func prefix(typ types.Type, op string, o operand) operand {
	return operand{code: op + o.primary(), typ: typ, prec: token.UnaryPrec}
}

func negate(o operand) operand {
	if positive, ok := strings.CutPrefix(o.code, "!"); ok && o.prec == token.UnaryPrec {
		return code(boolType, "%s", positive)
	}
	return prefix(boolType, "!", o)
}

func is[T types.Type](typ types.Type) bool {
	_, ok := typ.Underlying().(T)
	return ok
}

func hasInfo(typ types.Type, info types.BasicInfo) bool {
	basic, ok := typ.Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}

// isCharacter reports whether typ is spelled rune or byte.
func isCharacter(typ types.Type) bool {
	basic, ok := typ.Underlying().(*types.Basic)
	return ok && (basic.Name() == "rune" || basic.Kind() == types.Byte)
}

func isAny(typ types.Type) bool {
	i, ok := typ.Underlying().(*types.Interface)
	return ok && i.Empty()
}

func isNilable(typ types.Type) bool {
	switch typ.Underlying().(type) {
	case *types.Pointer, *types.Slice, *types.Map, *types.Interface, *types.Signature, *types.Chan:
		return true
	}
	return false
}

// isSet reports whether a map is Go's way to write a set.
func isSet(m *types.Map) bool {
	s, ok := m.Elem().Underlying().(*types.Struct)
	return ok && s.NumFields() == 0 || hasInfo(m.Elem(), types.IsBoolean)
}

func pointee(typ types.Type) types.Type {
	if pointer, ok := typ.Underlying().(*types.Pointer); ok {
		return pointer.Elem()
	}
	return typ
}

// isStandard reports whether typ is, or points to, that type of the library's.
func isStandard(typ types.Type, path, name string) bool {
	named, ok := types.Unalias(pointee(typ)).(*types.Named)
	return ok && named.Obj().Name() == name && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == path
}

// elementOf returns the element type of a slice or an array, else nil.
func elementOf(typ types.Type) types.Type {
	switch u := typ.Underlying().(type) {
	case *types.Slice:
		return u.Elem()
	case *types.Array:
		return u.Elem()
	}
	return nil
}

// yieldOf returns what a channel or an iterator of single values yields, else nil.
func yieldOf(typ types.Type) types.Type {
	switch u := typ.Underlying().(type) {
	case *types.Chan:
		return u.Elem()
	case *types.Signature:
		if u.Params().Len() == 1 && u.Results().Len() == 0 {
			if yield, ok := u.Params().At(0).Type().Underlying().(*types.Signature); ok && yield.Params().Len() == 1 {
				return yield.Params().At(0).Type()
			}
		}
	}
	return nil
}

// fieldsOf returns the exported fields of a struct, or of one that typ points to.
func fieldsOf(typ types.Type) []*types.Var {
	s, ok := pointee(typ).Underlying().(*types.Struct)
	if !ok {
		return nil
	}
	return slices.DeleteFunc(slices.Collect(s.Fields()), func(f *types.Var) bool { return !f.Exported() })
}

func resultsOf(o operand) []types.Type {
	tuple, ok := o.typ.(*types.Tuple)
	if !ok {
		return []types.Type{o.typ}
	}
	var list []types.Type
	for v := range tuple.Variables() {
		list = append(list, v.Type())
	}
	return list
}

// isCommaOK reports whether o gives a value and whether there is one.
func isCommaOK(o operand) bool {
	results := resultsOf(o)
	return len(results) == 2 && hasInfo(results[1], types.IsBoolean)
}

func tupleOf(list ...types.Type) *types.Tuple {
	vars := make([]*types.Var, len(list))
	for i, typ := range list {
		vars[i] = types.NewVar(token.NoPos, nil, "", typ)
	}
	return types.NewTuple(vars...)
}

// recordOf returns the type that the helpers pair and triple return.
func recordOf(list ...types.Type) types.Type {
	fields := make([]*types.Var, len(list))
	for i, typ := range list {
		fields[i] = types.NewField(token.NoPos, nil, string(rune('A'+i)), typ, false)
	}
	return types.NewStruct(fields, nil)
}

// spell returns a type as a step writes it.
func (t *Translator) spell(typ types.Type) string {
	return types.TypeString(typ, func(p *types.Package) string {
		if p == t.skeleton.Package {
			return ""
		}
		return p.Name()
	})
}
