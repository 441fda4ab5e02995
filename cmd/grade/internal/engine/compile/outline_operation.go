package compile

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// An operationBuilder turns one expression into an [operation]. The calls inside it,
// the step's data and its variables of a personal type become parameters.
type operationBuilder struct {
	*stepOutliner
	root       ast.Expr
	parameters []string
	arguments  []string // shared code, one for each parameter
}

// expression returns the code that evaluates e in the operation.
func (b *operationBuilder) expression(e ast.Expr) string {
	passed := map[ast.Expr]types.Type{} // the arguments of calls, each with the type to pass it as
	return b.splice(e, func(e ast.Expr) (string, bool) {
		tv := b.info.Types[e]
		id, isName := e.(*ast.Ident)
		call, isCall := e.(*ast.CallExpr)
		isCall = isCall && !b.info.Types[call.Fun].IsType() && tv.Value == nil
		_, isTuple := tv.Type.(*types.Tuple)

		switch index, isVariable := b.variableIn(e); {
		case isName && b.isLocal(id) && (!strings.HasPrefix(id.Name, plan.Prefix) || b.isPersonal(tv.Type)):
			return b.decline(), true // a parameter would be a copy of the teacher's variable
		case isVariable && b.isPersonal(tv.Type):
			box := b.parameter("interface{}", fmt.Sprintf("%s.Variable(%d)", plan.Prefix, index))
			return fmt.Sprintf("(*%s.(*%s))", box, b.typeCode(tv.Type)), true
		case passed[e] != nil && !b.touchesPersonal(e):
			return b.parameter(b.typeCode(passed[e]), b.file.Source(e)), true
		case isName && b.isLocal(id), isCall && !isTuple && e != b.root:
			return b.operand(e, tv.Type), true
		case isCall && b.info.Types[call.Fun].IsValue():
			b.noteArguments(call, passed)
		}
		return "", false
	})
}

// noteArguments adds the arguments of call to passed. Passing each as the function
// takes it lets calls with an int and with a string share one operation.
func (b *operationBuilder) noteArguments(call *ast.CallExpr, passed map[ast.Expr]types.Type) {
	signature, ok := b.info.TypeOf(call.Fun).Underlying().(*types.Signature)
	if !ok || signature.Variadic() || signature.Params().Len() != len(call.Args) {
		return
	}
	for i, argument := range call.Args {
		if t := signature.Params().At(i).Type(); !b.isPersonal(t) {
			passed[argument] = t
		}
	}
}

// operand makes e, which has the type t, a parameter, and returns the code that reads it.
func (b *operationBuilder) operand(e ast.Expr, t types.Type) string {
	if !b.isPersonal(t) {
		return b.parameter(b.typeCode(t), b.outlined(e))
	}
	// The conversion keeps the value from having an address, as a call's result has none.
	return fmt.Sprintf("(%s)(*%s.(*%[1]s))", b.typeCode(t), b.parameter("interface{}", b.outlined(e)))
}

func (b *operationBuilder) parameter(typ, argument string) (name string) {
	name = fmt.Sprint(plan.Prefix, "p", len(b.parameters))
	b.parameters, b.arguments = append(b.parameters, name+" "+typ), append(b.arguments, argument)
	return name
}

// finish returns the operation that evaluates code, and returns its values.
func (b *operationBuilder) finish(code string, tv types.TypeAndValue) operation {
	valueTypes := []types.Type{tv.Type}
	if tuple, ok := tv.Type.(*types.Tuple); ok {
		valueTypes = nil
		for v := range tuple.Variables() {
			valueTypes = append(valueTypes, v.Type())
		}
	}

	var names, checks, results, returned []string
	for i, t := range valueTypes {
		name, typ := fmt.Sprint(plan.Prefix, "r", i), b.typeCode(types.Default(t))
		// A submission with which the value has another type must not compile.
		names, checks = append(names, name), append(checks, fmt.Sprintf("var _ *%s = &%s", typ, name))
		if b.isPersonal(t) {
			name, typ = "&"+name, "interface{}"
		}
		returned, results = append(returned, name), append(results, typ)
	}
	if len(names) > 0 {
		code = fmt.Sprintf("%s := %s\n%s\nreturn %s",
			strings.Join(names, ", "), code, strings.Join(checks, "\n"), strings.Join(returned, ", "))
	}

	isPersonal := func(name string) bool { return b.personal[name] }
	return operation{
		signature: fmt.Sprintf("(%s) (%s)", strings.Join(b.parameters, ", "), strings.Join(results, ", ")),
		body:      " {\n" + code + "\n}",
		personal: strings.Contains(code, plan.Alias(plan.SubmissionImport)+".") ||
			slices.ContainsFunc(suffixedName().FindAllString(code, -1), isPersonal),
	}
}

// unspellable matches the code of a type that another package cannot always write down.
var unspellable = lazyregexp.New(`\.[^\p{Lu}.]|_internal[_.]|struct\{[^}]|interface\{[^}]|untyped `)

// typeCode returns t as the generated code spells it.
func (b *operationBuilder) typeCode(t types.Type) string {
	code := types.TypeString(t, func(pkg *types.Package) string {
		path := pkg.Path()
		switch {
		case pkg == b.api:
			path = plan.SubmissionImport
		case path == harnessPath:
			path = plan.HarnessImport
		case pkg == b.pkg:
			b.decline()
		}
		b.imports = append(b.imports, path)
		return plan.Alias(path)
	})
	if unspellable().MatchString(code) {
		b.decline()
	}
	return code
}
