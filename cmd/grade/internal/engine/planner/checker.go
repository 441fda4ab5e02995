package planner

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/plan"
)

// argumentTypes returns the types of call's arguments, or nil if call is nil.
func (p *planner) argumentTypes(call *ast.CallExpr) (list []types.Type) {
	if call != nil {
		for _, arg := range call.Args {
			list = append(list, p.info.TypeOf(arg))
		}
	}
	return list
}

// emitCheck emits the step a second time for the reference's process, with its
// last call replaced by a call of the named checker. The checker's arguments
// are therefore worked out there, and only the results come from the student.
//
// If the checker does not suit the step, emitCheck records a mistake and
// returns the zero Call.
func (p *planner) emitCheck(name course.Code, b *body, call *ast.CallExpr, arguments []types.Type) plan.Call {
	checker := p.checker(name)
	switch {
	case checker == nil:
		return plan.Call{}
	case call == nil || len(b.results) == 0:
		p.mistake(name.Pos, "a checker needs a step that ends in a call with a result")
		return plan.Call{}
	}

	if i := slices.IndexFunc(b.results, func(t types.Type) bool { return !p.isData(t, nil) }); i >= 0 {
		p.mistake(name.Pos, "a checker can only be given plain data, and "+p.typeName(b.results[i])+" is not")
		return plan.Call{}
	}
	if given := slices.Concat(arguments, b.results); !accepts(checker.Signature(), given) {
		var names []string
		for _, t := range given {
			names = append(names, p.typeName(types.Default(t)))
		}
		p.mistake(name.Pos, fmt.Sprintf("%s must be a func(%s) string: it gets the call's arguments, then its results",
			name.Text, strings.Join(names, ", ")))
		return plan.Call{}
	}

	r := *b.rewriter
	r.referenceOnly = true
	lines := slices.Concat(r.prologue, b.lines)
	var args []string
	for _, arg := range call.Args {
		args = append(args, r.print(arg))
	}
	for i, result := range resultNames(len(b.results)) {
		lines = append(lines, receive(result, r.typeCode(b.results[i], call.Pos()), len(r.data)+i))
		args = append(args, result)
	}
	return p.emitCheckerCall(name, lines, args, &r)
}

// emitProgramCheck emits a call of the named checker for a whole program. The call's data
// is the program's arguments, its input and its output. The checker takes the last one,
// two or three of these.
func (p *planner) emitProgramCheck(name course.Code) plan.Call {
	checker := p.checker(name)
	if checker == nil {
		return plan.Call{}
	}
	text := types.Typ[types.String]
	all := []types.Type{types.NewSlice(text), text, text}
	first := max(len(all)-max(checker.Signature().Params().Len(), 1), 0)
	if !accepts(checker.Signature(), all[first:]) {
		p.mistake(name.Pos, name.Text+" checks a whole program, so it must be a func(output string) string; "+
			"before output it may take input string, and before that args []string")
		return plan.Call{}
	}

	r := &rewriter{planner: p, referenceOnly: true}
	var lines []string
	args := resultNames(len(all))[first:]
	for i, arg := range args {
		lines = append(lines, receive(arg, r.typeCode(all[first+i], token.NoPos), first+i))
	}
	return p.emitCheckerCall(name, lines, args, r)
}

// checker returns the named function under checkers, or records a mistake and returns nil.
func (p *planner) checker(name course.Code) *types.Func {
	checker, _ := p.pkg.Scope().Lookup(name.Text).(*types.Func)
	if checker == nil {
		p.mistake(name.Pos, "there is no function "+name.Text+" under checkers")
	}
	return checker
}

// emitCheckerCall emits lines, followed by a call of the named checker with args.
func (p *planner) emitCheckerCall(name course.Code, lines, args []string, r *rewriter) plan.Call {
	const message = plan.Prefix + "message"
	lines = append(lines,
		message+" := "+name.Text+plan.Suffix+"("+strings.Join(args, ", ")+")",
		plan.Prefix+".Return(&"+message+")")
	return plan.Call{Shape: p.shape(lines, r), Args: r.data}
}

// accepts reports whether a checker takes arguments of the given types and
// returns a string. Of a generic checker, only the number of parameters is
// checked.
func accepts(checker *types.Signature, given []types.Type) bool {
	if checker.Params().Len() != len(given) || checker.Results().Len() != 1 ||
		checker.Results().At(0).Type() != types.Typ[types.String] {
		return false
	}
	for i, t := range given {
		if checker.TypeParams() == nil && !types.AssignableTo(t, checker.Params().At(i).Type()) {
			return false
		}
	}
	return true
}
