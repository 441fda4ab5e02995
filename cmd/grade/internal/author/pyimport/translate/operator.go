package translate

import (
	"go/token"
	"go/types"
	"math/big"
	"strconv"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
)

func (t *Translator) unary(n *python.Node) operand {
	if n.Text == "not" {
		return negate(t.truth(n.Items[0]))
	}
	o := t.value(n.Items[0])
	switch m := method(o.typ, 0, "Neg", "Negate"); {
	case n.Text == "-" && m != nil:
		return t.invoke(o.primary()+"."+m.Name(), m, nil)
	case n.Text == "~" && hasInfo(o.typ, types.IsInteger):
		return prefix(o.typ, "^", o)
	case n.Text == "~" || !hasInfo(o.typ, types.IsNumeric):
		fail("the type %s has no method for %s", t.spell(o.typ), n.Text)
	}
	return prefix(o.typ, n.Text, o)
}

// truth translates an expression where Python asks whether it is true.
func (t *Translator) truth(n *python.Node) operand {
	if n.Kind == python.Binary && (n.Text == "and" || n.Text == "or") {
		return infix(boolType, t.truth(n.Items[0]), goOperator(n.Text), t.truth(n.Items[1]))
	}
	return t.isTrue(t.value(n))
}

func (t *Translator) isTrue(o operand) operand {
	zero := code(intType, "0")
	switch {
	case hasInfo(o.typ, types.IsBoolean):
		return o
	case hasInfo(o.typ, types.IsNumeric):
		return infix(boolType, o, token.NEQ, zero)
	case is[*types.Pointer](o.typ) && lengthMethod(o.typ) == nil:
		return infix(boolType, o, token.NEQ, code(o.typ, "nil"))
	}
	return infix(boolType, t.length(o), token.GTR, zero)
}

func goOperator(op string) token.Token {
	return map[string]token.Token{
		"+": token.ADD, "-": token.SUB, "*": token.MUL, "/": token.QUO, "and": token.LAND, "or": token.LOR,
		"&": token.AND, "|": token.OR, "^": token.XOR, "<<": token.SHL, ">>": token.SHR,
		"==": token.EQL, "!=": token.NEQ, "<": token.LSS, "<=": token.LEQ, ">": token.GTR, ">=": token.GEQ,
	}[op]
}

// operatorMethod returns the method of typ's that stands for a binary operator, or nil.
func operatorMethod(typ types.Type, op string) *types.Func {
	return method(typ, 1, map[string][]string{
		"+": {"Plus", "Add"}, "-": {"Minus", "Sub", "Subtract", "Difference"},
		"*": {"Times", "Mul", "Multiply", "Maal"}, "/": {"Div", "Divide", "Quo"}, "//": {"FloorDiv"},
		"%": {"Mod"}, "**": {"Pow"}, "@": {"MatMul"}, "<<": {"Lsh"}, ">>": {"Rsh"},
		"&": {"And", "Intersection", "Intersect"}, "|": {"Or", "Union"}, "^": {"Xor"},
	}[op]...)
}

// operands translates two sides, and gives a literal the type of the other.
func (t *Translator) operands(left, right *python.Node) (a, b operand) {
	isPlain := func(n *python.Node) bool { return n.IsConstant() || n.IsDisplay() }
	if isPlain(left) && !isPlain(right) {
		b, a = t.operands(right, left)
		return a, b
	}
	a = t.value(left)
	if !isPlain(right) || t.try(func() { b = t.beside(right, a.typ) }) != nil {
		b = t.value(right)
	}
	switch {
	case hasInfo(a.typ, types.IsInteger) && hasInfo(b.typ, types.IsFloat), isCharacter(a.typ) &&
		hasInfo(b.typ, types.IsString):
		a = t.convert(a, left, b.typ)
	case is[*types.Basic](a.typ) && is[*types.Basic](b.typ):
		b = t.convert(b, right, a.typ)
	}
	return a, b
}

// beside translates a literal that an operator joins to a value of type typ.
func (t *Translator) beside(n *python.Node, typ types.Type) operand {
	if n.Kind == python.Int && hasInfo(typ, types.IsString) {
		t.misfit(n, typ)
	}
	o := t.as(n, typ)
	if n.Kind == python.Int && hasInfo(typ, types.IsFloat) {
		o.typ = typ
	}
	return o
}

func (t *Translator) binary(op string, left, right *python.Node) operand {
	switch {
	case op == "and" || op == "or":
		return infix(boolType, t.as(left, boolType), goOperator(op), t.as(right, boolType))
	case op == "**" && left.Kind == python.Int && isNatural(right):
		return power(left.Text, right.Text)
	}
	if op == "**" && left.Kind == python.Int && right.Kind == python.Int { // whose sign makes it a float
		if left.Text == "10" {
			return code(floatType, "1e%s", right.Text)
		}
		return code(floatType, "math.Pow(%s, %s)", left.Text, right.Text)
	}
	first := t.value(left)
	switch m := operatorMethod(first.typ, op); {
	case m != nil:
		t.noteReading("%s is taken to be the method %s", op, m.Name())
		return t.invoke(first.primary()+"."+m.Name(), m, []*python.Node{right})
	case op == "*" && hasInfo(first.typ, types.IsString):
		return code(stringType, "strings.Repeat(%s, %s)", t.as(left, stringType).code, t.as(right, intType).code)
	case op == "*" && is[*types.Slice](first.typ):
		return code(first.typ, "slices.Repeat(%s, %s)", first.code, t.as(right, intType).code)
	case op == "+" && is[*types.Slice](first.typ):
		return code(first.typ, "slices.Concat(%s, %s)", first.code, t.as(right, first.typ).code)
	case !is[*types.Basic](first.typ):
		fail("the type %s has no method for %s", t.spell(first.typ), op)
	}
	a, b := t.operands(left, right)
	return t.arithmetic(op, a, b)
}

func (t *Translator) arithmetic(op string, a, b operand) operand {
	whole := hasInfo(a.typ, types.IsInteger)
	switch {
	case !types.Identical(a.typ, b.typ):
	case op == "+" && isCharacter(a.typ):
		return infix(stringType, code(stringType, "string(%s)", a.code), token.ADD,
			code(stringType, "string(%s)", b.code))
	case op == "+" && hasInfo(a.typ, types.IsString):
		return infix(a.typ, a, token.ADD, b)
	case !hasInfo(a.typ, types.IsNumeric):
	case op == "/" && (whole || isDigits(a.code) && isDigits(b.code)):
		return infix(floatType, code(floatType, "float64(%s)", a.code), token.QUO,
			code(floatType, "float64(%s)", b.code))
	case op == "//" && whole:
		return code(a.typ, "floorDiv(%s, %s)", a.code, b.code)
	case op == "%" && whole:
		return code(a.typ, "floorMod(%s, %s)", a.code, b.code)
	case op == "**" && !whole:
		return code(floatType, "math.Pow(float64(%s), float64(%s))", a.code, b.code)
	case goOperator(op) != token.ILLEGAL:
		return infix(a.typ, a, goOperator(op), b)
	}
	fail("%s between %s and %s is not translated", op, t.spell(a.typ), t.spell(b.typ))
	return a
}

func isDigits(text string) bool {
	_, err := strconv.Atoi(text)
	return err == nil
}

// power works out a power of two integer literals, since Go has no operator for it.
func power(base, exponent string) operand {
	b, _ := new(big.Int).SetString(base, 10)
	e, err := strconv.ParseInt(exponent, 10, 8)
	if err != nil || !b.IsInt64() || !b.Exp(b, big.NewInt(e), nil).IsInt64() {
		fail("the power is too large for an int")
	}
	return operand{code: b.String(), typ: intType, prec: token.UnaryPrec}
}
