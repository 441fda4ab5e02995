package prepared

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/judge"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// A Line is a step of a trial as a student sees it. Long text is clipped.
type Line struct {
	// Inputs declares the inputs that the step does not spell out, and Literals
	// holds the others by name.
	Inputs   []string
	Literals map[string]string

	Written  string // as the teacher wrote it, with the inputs filled in
	Pastable string // as Go that compiles after the lines before it
}

// Script returns one Line for each item of a trial.
func (c *Case) Script(trial plan.Trial) []Line {
	script := make([]Line, len(trial.Items))
	literals := map[string]string{}
	ran := map[int]bool{}
	for k, item := range trial.Items {
		line, step := &script[k], c.StepOf(&item)
		for _, b := range item.Set {
			input := c.Inputs[b.Input]
			name := input.Spec.Name
			literals[name] = literal(b.Value, input.Plan.Type)
			// Steps that share a list must see each other's changes to it.
			if input.Plan.Uses > 1 && b.Value.Kind >= value.List {
				line.Inputs = append(line.Inputs, name+" := "+literals[name])
				delete(literals, name)
			}
		}

		line.Literals = maps.Clone(literals)
		line.Written = judge.Clip(step.Plan.Written.Fill(literals))
		line.Pastable = judge.Clip(step.Plan.Pastable.Fill(literals))
		if step.Spec.RunsProgram() {
			line.Written = commandLine(c.Invocation(trial, k).Args)
			line.Pastable = line.Written
		}

		if ran[item.Step] {
			line.Pastable = reassigning(line.Pastable)
			for n, input := range line.Inputs {
				line.Inputs[n] = reassigning(input)
			}
		}
		ran[item.Step] = true
	}
	return script
}

var declaration = lazyregexp.New(`(?m)^([\pL\d_]+(?:, [\pL\d_]+)*) := `)

// reassigning returns code for a move that was made before: Go refuses to
// declare its variables twice.
func reassigning(code string) string { return declaration().ReplaceAllString(code, "$1 = ") }

// literal spells v as a Go expression of the given type.
func literal(v value.Value, typ string) string {
	v = typed(v, typ)
	natural := map[value.Kind][]string{
		value.Bool:   {"bool"},
		value.Int:    {"int", "rune", "any"},
		value.String: {"string", "any"},
		value.Float:  {"float64"},
	}[v.Kind]
	text := v.String()
	switch {
	case v.Kind == value.Float && typ == "float64" && !strings.ContainsAny(text, ".eIN"):
		return text + ".0"
	case natural != nil && !slices.Contains(natural, typ):
		return typ + "(" + text + ")"
	}
	return text
}

// typed returns v with its type, and that of its elements, filled in.
func typed(v value.Value, typ string) value.Value {
	v.Type = typ
	if runes := []rune(v.Text); typ == "rune" && v.Kind == value.String && len(runes) == 1 {
		v.Kind, v.Text = value.Int, strconv.Itoa(int(runes[0]))
	}
	if typ == "rune" {
		v.Form = value.Rune
	}
	if _, elem, ok := strings.Cut(typ, "]"); ok && v.Kind == value.List {
		v.Elems = slices.Clone(v.Elems)
		for i := range v.Elems {
			v.Elems[i] = typed(v.Elems[i], elem)
		}
	}
	return v
}

// commandLine returns the shell command that runs a whole program with args.
func commandLine(args []string) string {
	words := []string{"go", "run", "."}
	for _, arg := range args {
		if arg == "" || strings.ContainsAny(arg, " \t\n\"'\\$&|;<>()*?#~`") {
			arg = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
		words = append(words, arg)
	}
	return strings.Join(words, " ")
}
