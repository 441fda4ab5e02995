package planner

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
)

const packageClause = "package main;"

// caseFragments holds a case's fragments, in the order of [plan.Case].
type caseFragments struct {
	steps, inputs             []*fragment
	where, assertion, settled *fragment
	parameters, requirements  []*fragment
}

func (p *planner) parse(context.Context) error {
	p.checkImportPolicy()
	p.helpers = p.parseDeclarations(p.exercise.Helpers)
	p.checkers = p.parseDeclarations(p.exercise.Checkers)
	p.script.text.WriteString(packageClause + liftDeclarations())
	for i := range p.exercise.Cases {
		p.script.text.WriteString("func _() {\n")
		p.script.scope(func() { p.cases = append(p.cases, p.writeCase(&p.exercise.Cases[i])) })
		p.script.text.WriteString("}\n")
	}
	// One at a time, so that a stray brace is blamed on its own step.
	for _, f := range p.script.fragments {
		opening := packageClause + "func _() {" + f.prefix
		if file := p.parseCode(f.code, opening, "\n"+f.suffix+"\n}"); file != nil && len(file.Decls) != 1 {
			p.mistake(f.code.Pos, "this step has a } too many")
		}
	}
	if len(p.mistakes) > 0 {
		return nil
	}
	file, err := parser.ParseFile(p.fset, "steps.go", p.script.text.String(), parser.SkipObjectResolution)
	if err != nil {
		return fmt.Errorf("%s: the steps do not fit in one file: %w", p.exercise.Path, err)
	}
	p.script.bind(file)
	return nil
}

func (p *planner) parseCode(code course.Code, opening, closing string) *ast.File {
	file, err := parser.ParseFile(p.fset, "", opening+code.Text+closing, parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		cause := list[0].Msg
		if strings.Contains(cause, "rune literal") {
			cause += `: a string in Go has "double quotes"`
		}
		p.mistake(code.At(list[0].Pos.Offset-len(opening)), "this is not Go: "+cause)
		return nil
	}
	return file
}

// parseDeclarations also takes out their imports, which then hold for the steps too.
func (p *planner) parseDeclarations(code course.Code) declarations {
	file := p.parseCode(code, packageClause, "\n")
	if file == nil {
		return declarations{}
	}
	d := declarations{code: code, file: file, start: file.FileStart + token.Pos(len(packageClause))}
	imports := file.Imports
	file.Imports = nil
	file.Decls = slices.DeleteFunc(file.Decls, func(decl ast.Decl) bool {
		g, ok := decl.(*ast.GenDecl)
		return ok && g.Tok == token.IMPORT
	})
	for _, spec := range imports {
		switch path := gosrc.ImportPath(spec); {
		case !slices.Contains(p.tools.Std(), path):
			p.mistake(code.At(int(spec.Path.Pos()-d.start)), spec.Path.Value+" is not a package of the standard library")
		case spec.Name == nil:
			p.packages[gosrc.PackageName(path)] = path
		case spec.Name.Name == ".":
			addImport(file, ".", path)
		default:
			p.packages[spec.Name.Name] = path
		}
	}
	return d
}

func (p *planner) writeCase(c *course.Case) (out caseFragments) {
	s := &p.script
	watch := ""
	if c.Rule != nil {
		s.scope(func() { p.writeRule(c.Rule, &out) })
		if c.Rule.Kind == course.Unchanged {
			watch = c.Rule.Function
		}
	}
	write := func(given []course.Input, steps []course.Step, inMove bool) {
		for i := range given {
			f := inputFragment(&given[i])
			f.inMove = inMove
			out.inputs = append(out.inputs, s.open(f))
		}
		for _, step := range steps {
			out.steps = append(out.steps, s.open(&fragment{code: step.Run, watch: watch, inMove: inMove}))
		}
	}
	if c.Generate != nil {
		write(c.Generate.Given, nil, false)
		if c.Generate.Where.Text != "" {
			out.where = s.open(condition(c.Generate.Where))
		}
	}
	for i, step := range c.Steps {
		if step.Repeat == nil {
			write(nil, c.Steps[i:i+1], false)
			continue
		}
		for _, move := range step.Repeat.Pick {
			s.scope(func() { write(move.Given, move.Steps, true) })
		}
	}
	return out
}

func condition(code course.Code) *fragment {
	const name = plan.Prefix + "holds"
	return &fragment{code: code, prefix: "var " + name + " bool = ", suffix: name, teacher: true}
}

func inputFragment(in *course.Input) *fragment {
	f := &fragment{input: in.Name, teacher: true, prefix: "var " + in.Name + " "}
	switch {
	case in.Gen.Kind == course.GenExpr:
		f.code, f.suffix = in.Gen.Expr, in.Name
		f.prefix += in.Type.Text + " = "
	case in.Type.Text == "":
		f.code = course.Code{Text: "= " + sample(&in.Gen), Pos: in.Pos}
	default:
		f.code = in.Type
		if f.code.Pos.Line == 0 {
			f.code.Pos = in.Pos
		}
	}
	return f
}

// sample returns an expression of the type of what g draws from an earlier input.
func sample(g *course.Gen) string {
	switch g.Kind {
	case course.GenFrom:
		return g.From + "[0]"
	case course.GenList:
		return plan.Prefix + "list(" + sample(&g.Parts[0]) + ")"
	case course.GenOneOf:
		i := slices.IndexFunc(g.Parts, func(part course.Gen) bool { return part.Kind == course.GenFrom || len(part.Parts) > 0 })
		return sample(&g.Parts[max(i, 0)])
	}
	return `""`
}

func (p *planner) writeRule(rule *course.Rule, out *caseFragments) {
	f := p.function(rule.Function)
	if f == nil {
		p.mistake(rule.Pos, "the skeleton has no function "+rule.Function+p.suggest(rule.Function))
		return
	}
	if rule.Kind != course.Assertions {
		return
	}
	signature := f.Signature()
	results := valueTypes(signature.Results())
	if endsInError(results) {
		results = results[:len(results)-1]
	}
	if signature.Recv() != nil || signature.TypeParams() != nil || len(results) != 1 {
		p.mistake(rule.Pos, "the rule assertions needs a plain function with one result")
		return
	}
	declare := func(name string, t types.Type) {
		code := course.Code{Text: p.typeName(t), Pos: rule.Pos}
		out.parameters = append(out.parameters, p.script.open(&fragment{code: code, prefix: "var " + name + " ", input: name}))
	}
	var names []string
	for param := range signature.Params().Variables() {
		name := param.Name()
		if name == "" || name == "_" || name == "want" {
			name = fmt.Sprint("argument", len(names)+1)
		}
		declare(name, param.Type())
		names = append(names, name)
	}
	declare("want", results[0])
	call := rule.Function + "(" + strings.Join(names, ", ")
	if signature.Variadic() {
		call += "..."
	}
	out.assertion = p.script.open(&fragment{code: course.Code{Text: call + ")", Pos: rule.Pos}})
	if rule.Settled.Text != "" {
		out.settled = p.script.open(condition(rule.Settled))
	}
	for _, requirement := range rule.Including {
		out.requirements = append(out.requirements, p.script.open(condition(requirement.Holds)))
	}
}

// typeName returns t as a teacher would write it in a step.
func (p *planner) typeName(t types.Type) string {
	return types.TypeString(t, func(pkg *types.Package) string {
		if pkg == p.skeleton || pkg == p.pkg {
			return ""
		}
		return pkg.Name()
	})
}
