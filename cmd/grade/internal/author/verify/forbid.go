package verify

import (
	"context"
	"fmt"
	"go/types"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// checkForbidden checks that forbid rules name something: a misspelt call forbids nothing.
func (o *Outcome) checkForbidden(ctx context.Context, e *grader.Exercise, skeleton *source) error {
	var problems []Problem
	applies := false
	for _, c := range e.Spec.Cases {
		if c.Kind() != course.RuleCase {
			continue
		}
		for _, call := range c.Rule.Calls {
			applies = true
			names, err := callable(ctx, e, call)
			if err != nil {
				return err
			}
			names = slices.Concat(names, functions(types.Universe, ""), functions(skeleton.pkg.Scope(), ""))
			prefix, wild := strings.CutSuffix(call, "*")
			if slices.ContainsFunc(names, func(name string) bool { return name == call || wild && strings.HasPrefix(name, prefix) }) {
				continue
			}
			slices.SortStableFunc(names, func(a, b string) int { return len(a) - len(b) }) // the first of the nearest wins
			message := fmt.Sprintf("%s is no function of Go, its standard library or the skeleton, so it forbids nothing", call)
			if slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, call+".") }) {
				message += "; did you mean " + call + ".*?"
			} else if nearest := diag.Nearest(call, names); nearest != "" {
				message += "; did you mean " + nearest + "?"
			}
			problems = append(problems, Problem{Pos: c.Pos, Message: message})
		}
	}
	if applies {
		o.add("the forbidden calls exist", "", problems)
	}
	return nil
}

// callable returns the functions of the standard packages that call may be about.
func callable(ctx context.Context, e *grader.Exercise, call string) (names []string, err error) {
	qualifier, _, _ := strings.Cut(call, ".")
	prefix, wild := strings.CutSuffix(qualifier, "*")
	for _, importPath := range e.Grader.Toolchain().Std() {
		for _, name := range []string{importPath, gosrc.PackageName(importPath)} {
			if name != qualifier && (!wild || names != nil || !strings.HasPrefix(name, prefix)) {
				continue
			}
			importer := course.File{Name: "imports.go", Data: fmt.Appendf(nil, "package p; import _ %q", importPath)}
			src, err := typeCheck(ctx, e.Grader.Toolchain(), course.Submission{Files: []course.File{importer}})
			if err != nil {
				return nil, err
			}
			for _, imported := range src.pkg.Imports() {
				names = append(names, functions(imported.Scope(), name+".")...)
			}
		}
	}
	return names, nil
}

// functions returns the functions and methods in scope as a rule spells them.
func functions(scope *types.Scope, qualifier string) (names []string) {
	for _, name := range scope.Names() {
		switch obj := scope.Lookup(name).(type) {
		case *types.Builtin:
			names = append(names, qualifier+name)
		case *types.Func:
			if obj.Exported() {
				names = append(names, qualifier+name)
			}
		case *types.TypeName:
			t := obj.Type()
			if !types.IsInterface(t) {
				t = types.NewPointer(t)
			}
			for m := range types.NewMethodSet(t).Methods() {
				if m.Obj().Exported() {
					names = append(names, qualifier+name+"."+m.Obj().Name())
				}
			}
		}
	}
	return names
}
