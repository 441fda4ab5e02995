package planner

import (
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// A typedConstant is one of the skeleton's constants, as a value of some type. One
// that was declared without a type can stand for values of several.
type typedConstant struct {
	name string
	typ  types.Type
}

// constantsOf returns the names of the skeleton's exported constants that have the
// type t, and of those without a type that are values of t.
func (p *planner) constantsOf(t types.Type) (typed, untyped []string) {
	basic, _ := t.Underlying().(*types.Basic)
	for _, name := range p.skeleton.Scope().Names() {
		c, ok := p.skeleton.Scope().Lookup(name).(*types.Const)
		switch {
		case !ok || !c.Exported() || !types.AssignableTo(c.Type(), t):
		case types.Identical(c.Type(), t):
			typed = append(typed, name)
		case basic.Info()&types.IsInteger == 0 || inRange(constant.ToInt(c.Val()).ExactString(), basic) == nil:
			untyped = append(untyped, name)
		}
	}
	return typed, untyped
}

// constant reads lit, which does not fit the basic type t for the reason that advice
// gives, as the name of a constant. Only the submission knows that one's value.
func (r *reader) constant(lit course.Literal, t types.Type, advice string) value.Value {
	names, untyped := r.planner.constantsOf(t)
	if !slices.Contains(names, lit.Text) {
		names = append(names, untyped...)
	}
	if !slices.Contains(names, lit.Text) {
		if nearest := diag.Nearest(lit.Text, names); nearest != "" && token.IsIdentifier(lit.Text) {
			advice += "; did you mean the constant " + nearest + "?"
		}
		return r.mismatch(lit, t, advice)
	}

	// The step asks for them all, so that the program does not show which is expected.
	label := func(name string) string { return r.planner.typeName(t) + "(" + name + ")" }
	for _, name := range names {
		r.constants[label(name)] = typedConstant{name, t}
	}
	return value.Value{Kind: value.Written, Form: value.Constant, Text: lit.Text, Label: label(lit.Text)}
}

// askForConstants adds to b the statements that report the constants. Each has a
// shape of its own, so that a submission that lacks one loses only the steps that
// expect it.
func (p *planner) askForConstants(b *body, constants map[string]typedConstant) {
	for _, label := range slices.Sorted(maps.Keys(constants)) {
		c, r := constants[label], &rewriter{planner: p}
		conversion := fmt.Sprintf("%s(%s.%s)", r.typeCode(c.typ, token.NoPos), r.use(plan.SubmissionImport), c.name)
		call := p.emitBody(&body{rewriter: r, final: conversion, results: []types.Type{c.typ}})
		b.lines = append(b.lines, fmt.Sprintf("%s.Constant(%q, %q, %d)", plan.Prefix, c.name, label, call.Shape))
	}
}
