package planner

import (
	"context"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// typeCheck type-checks the script with the helpers and the checkers. It
// repeats that until nothing more is to be imported or lifted, because each
// import and each lifted call gives a type to the code that depends on it.
func (p *planner) typeCheck(ctx context.Context) error {
	files := []*ast.File{p.helpers.file, p.checkers.file, p.script.file}
	path, extra := "main", map[string]*types.Package{plan.SubmissionImport: p.skeleton}
	if p.inside != nil {
		path = plan.SubmissionImport
		maps.Copy(extra, p.inside.Imported)
	} else {
		for _, file := range files {
			addImport(file, ".", plan.SubmissionImport)
		}
	}

	for {
		p.info = &types.Info{
			Types:     map[ast.Expr]types.TypeAndValue{},
			Defs:      map[*ast.Ident]types.Object{},
			Uses:      map[*ast.Ident]types.Object{},
			Instances: map[*ast.Ident]types.Instance{},
		}
		pkg, errs, err := p.tools.Check(ctx, path, p.fset, files, p.info, extra)
		if err != nil {
			return err
		}
		p.pkg = pkg

		changed := false
		for _, file := range files {
			changed = p.importMissing(file) || changed
			changed = p.liftCalls(file) || changed
		}
		if !changed {
			p.classifyErrors(errs)
			return nil
		}
	}
}

// classifyErrors records the type checker's errors as mistakes, except for what
// a step may do although Go forbids it: leave a variable or an import unused,
// or end in a bare expression.
func (p *planner) classifyErrors(errs []types.Error) {
	p.unused = map[token.Pos]bool{}
	for _, e := range errs {
		f := p.script.at(e.Pos)
		switch {
		case strings.Contains(e.Msg, "declared and not used"):
			p.unused[e.Pos] = true
		case strings.Contains(e.Msg, "imported") && strings.HasSuffix(e.Msg, "and not used"):
		case strings.HasPrefix(e.Msg, "\t"): // the second half of another message
		case strings.HasSuffix(e.Msg, " is not used") && f != nil && f.last() != nil && e.Pos >= f.last().Pos():
		default:
			cause := regexp.MustCompile(plan.Prefix+`Lift\d`).ReplaceAllString(e.Msg, "")
			cause = strings.ReplaceAll(cause, p.skeleton.Name()+".", "")
			if p.inside != nil {
				p.mistake(p.position(e.Pos), cause) // the advice below is for teachers
				continue
			}
			if name, ok := strings.CutPrefix(cause, "undefined: "); ok {
				cause += p.suggest(name)
			} else if strings.Contains(cause, "unexported field") || strings.Contains(cause, "unexported method") {
				cause += "; a step sees only what is exported: " +
					"use a `test` case, or give an accessor in a protected file"
			} else if strings.Contains(cause, "not exported") {
				cause += unexportedHelp
			}
			p.mistake(p.position(e.Pos), strings.Join(strings.Fields(cause), " "))
		}
	}
}

// unexportedHelp ends the message for a step that names something unexported.
const unexportedHelp = "; a step sees only exported names, so write a Go test for this, and a case with `test`"

// suggest returns the end of a message that proposes an exported name of the
// skeleton's for a misspelt one, or "".
func (p *planner) suggest(name string) string {
	if p.skeleton.Scope().Lookup(name) != nil && !token.IsExported(name) {
		return unexportedHelp
	}
	candidates := []string{"true", "false"}
	for _, declared := range p.skeleton.Scope().Names() {
		if token.IsExported(declared) {
			candidates = append(candidates, declared)
		}
	}
	if nearest := diag.Nearest(strings.ReplaceAll(name, "_", ""), candidates); nearest != "" {
		return "; did you mean " + nearest + "?"
	}
	return ""
}
