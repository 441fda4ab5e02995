package rules

import (
	"go/ast"
	"go/token"
	"go/types"
	"strconv"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// HoldsLiterals returns how many of the given strings, numbers and bools are
// written as literals in pkg. Comments and import paths do not count. The grader
// uses it to recognise a solution that has the expected answers written into it.
func HoldsLiterals(pkg gosrc.Checked, literals []value.Value) (held int) {
	type scalarKey struct {
		isString bool
		text     string
	}
	written := map[scalarKey]bool{}
	for _, file := range pkg.Files {
		ast.Inspect(file, func(n ast.Node) bool {
			e, _ := n.(ast.Expr)
			v, ok := scalar(e)
			if ok {
				written[scalarKey{v.Kind == value.String, v.Text}] = true
			}
			return !ok && !is[*ast.ImportSpec](n)
		})
	}

	for _, v := range literals {
		if written[scalarKey{v.Kind == value.String, v.Text}] {
			held++
		}
	}
	return held
}

// scalar reads a literal as its default type. It does no arithmetic, so its
// work is bounded by the literal's length.
func scalar(e ast.Expr) (value.Value, bool) {
	sign := ""
	if signed, ok := e.(*ast.UnaryExpr); ok && signed.Op == token.SUB {
		sign, e = "-", signed.X
	} else if ok && signed.Op == token.ADD {
		e = signed.X
	}
	if id, ok := e.(*ast.Ident); ok {
		return value.Value{Kind: value.Bool, Type: "bool", Text: id.Name}, sign == "" &&
			(id.Name == "true" || id.Name == "false")
	}

	lit, ok := e.(*ast.BasicLit)
	switch {
	case !ok:
		return value.Value{}, false
	case lit.Kind == token.INT:
		n, err := strconv.ParseUint(lit.Value, 0, 64)
		if n == 0 {
			sign = ""
		}
		return value.Value{Kind: value.Int, Type: "int", Text: sign + strconv.FormatUint(n, 10)}, err == nil
	case lit.Kind == token.FLOAT:
		x, err := strconv.ParseFloat(sign+lit.Value, 64)
		return value.Value{Kind: value.Float, Type: "float64", Text: strconv.FormatFloat(x, 'g', -1, 64)}, err == nil
	case lit.Kind == token.CHAR:
		r, _, _, err := strconv.UnquoteChar(lit.Value[1:], '\'')
		text := sign + strconv.Itoa(int(r))
		return value.Value{Kind: value.Int, Form: value.Rune, Type: "rune", Text: text}, err == nil
	}
	text, err := strconv.Unquote(lit.Value)
	return value.Value{Kind: value.String, Type: "string", Text: text}, err == nil && sign == ""
}

// literal reads e as a value of type t.
func literal(e ast.Expr, t types.Type) (value.Value, error) {
	e = ast.Unparen(e)
	name := types.TypeString(t, func(*types.Package) string { return "" })
	if lit, ok := e.(*ast.CompositeLit); ok {
		return composite(lit, t, name)
	}

	text := types.ExprString(e)
	if text == "nil" && isShared(t) {
		return empty(t, name), nil
	}
	if text == "True" || text == "False" {
		return value.Value{}, i18n.Errorf(
			"Go writes true and false without a capital",
			"in Go schrijf je true en false zonder hoofdletter")
	}

	v, ok := scalar(e)
	if ok && types.IsInterface(t) {
		return v, nil
	}
	if basic, isBasic := t.Underlying().(*types.Basic); ok && isBasic {
		if v, ok = convert(v, basic); ok {
			v.Type = name
			return v, nil
		}
	}
	return value.Value{}, notOfType(e, name)
}

// notOfType returns the error for an expression that is no literal of the named
// type.
func notOfType(e ast.Expr, typeName string) error {
	return i18n.Errorf(
		"%s is not a plain value of type %s",
		"%s is geen gewone waarde van het type %s", types.ExprString(e), typeName)
}

// empty returns the value of type t, which is called name, that has no elements.
func empty(t types.Type, name string) value.Value {
	switch t.Underlying().(type) {
	case *types.Slice, *types.Array:
		return value.Value{Kind: value.List, Type: name}
	case *types.Map:
		return value.Value{Kind: value.Map, Type: name}
	}
	return value.Value{Kind: value.Nil, Type: name}
}

// convert returns the scalar v as a value of type t, and whether it fits in that
// type.
func convert(v value.Value, t *types.Basic) (value.Value, bool) {
	bits := 8 * int(types.SizesFor("gc", "amd64").Sizeof(t))
	switch {
	case isBasic(t, types.IsFloat):
		x, err := strconv.ParseFloat(v.Text, bits)
		float := value.Value{Kind: value.Float, Text: strconv.FormatFloat(x, 'g', -1, bits)}
		if t.Kind() == types.Float32 {
			float.Form = value.Float32
		}
		return float, err == nil && v.Kind != value.String
	case isBasic(t, types.IsInteger):
		_, err := strconv.ParseInt(v.Text, 10, bits)
		if isBasic(t, types.IsUnsigned) {
			_, err = strconv.ParseUint(v.Text, 10, bits)
		}
		form := map[string]value.Form{"rune": value.Rune, "byte": value.Byte}[t.Name()]
		return value.Value{Kind: value.Int, Form: form, Text: v.Text}, err == nil && v.Kind != value.String
	}
	return v, (v.Kind == value.String && isBasic(t, types.IsString)) ||
		(v.Kind == value.Bool && isBasic(t, types.IsBoolean))
}

// composite reads lit as a slice, array or map of type t, which is called name.
func composite(lit *ast.CompositeLit, t types.Type, name string) (value.Value, error) {
	v := empty(t, name)
	container, ok := t.Underlying().(interface{ Elem() types.Type })
	if array, isArray := container.(*types.Array); !ok || v.Kind == value.Nil ||
		(isArray && array.Len() != int64(len(lit.Elts))) {
		return value.Value{}, notOfType(lit, name)
	}

	for _, e := range lit.Elts {
		if m, isMap := container.(*types.Map); isMap {
			pair, ok := e.(*ast.KeyValueExpr)
			if !ok {
				return value.Value{}, notOfType(lit, name)
			}
			key, err := literal(pair.Key, m.Key())
			if err != nil {
				return value.Value{}, err
			}
			v.Elems, e = append(v.Elems, key), pair.Value
		}
		element, err := literal(e, container.Elem())
		if err != nil {
			return value.Value{}, err
		}
		v.Elems = append(v.Elems, element)
	}
	return v, nil
}
