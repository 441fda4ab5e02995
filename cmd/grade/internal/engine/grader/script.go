package grader

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/judge"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/result"
)

// A line is a step of a trial as a student sees it.
type line struct {
	inputs            []string // declarations of the inputs that it does not spell out
	written, pastable string
	literals          map[string]string // the inputs that it does
}

func (e *Exercise) script(i int, trial plan.Trial) []line {
	c, planned := &e.Cases[i], &e.plan.Cases[i]
	steps, inputs := plan.Steps(c), plan.Inputs(c)
	literals := map[string]string{}
	lines := make([]line, len(trial.Items))
	ran := map[int]bool{}
	for k, item := range trial.Items {
		for _, b := range item.Set {
			name, input := inputs[b.Input].Name, planned.Inputs[b.Input]
			literals[name] = literal(b.Value, input.Type)
			// Steps that share a list must see each other's changes to it.
			if input.Uses > 1 && b.Value.Kind >= value.List {
				lines[k].inputs = append(lines[k].inputs, name+" := "+literals[name])
				delete(literals, name)
			}
		}
		step := &planned.Steps[item.Step]
		lines[k].literals = maps.Clone(literals)
		lines[k].written, lines[k].pastable = judge.Clip(step.Written.Fill(literals)), judge.Clip(step.Pastable.Fill(literals))
		if written := steps[item.Step]; written.Run.Text == "" {
			lines[k].written = commandLine(written)
			lines[k].pastable = lines[k].written
		}
		if ran[item.Step] {
			lines[k].pastable = reassigning(lines[k].pastable)
			for n, input := range lines[k].inputs {
				lines[k].inputs[n] = reassigning(input)
			}
		}
		ran[item.Step] = true
	}
	return lines
}

var declaration = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^([\pL\d_]+(?:, [\pL\d_]+)*) := `) })

// reassigning returns code for a move that was made before: Go refuses to
// declare its variables twice.
func reassigning(code string) string { return declaration().ReplaceAllString(code, "$1 = ") }

// literal spells v as a Go expression of the given type.
func literal(v value.Value, typ string) string {
	v = typed(v, typ)
	natural := map[value.Kind][]string{
		value.Bool: {"bool"}, value.Int: {"int", "rune", "any"}, value.String: {"string", "any"}, value.Float: {"float64"},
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

func commandLine(step *course.Step) string {
	words := []string{"go", "run", "."}
	for _, arg := range step.Args {
		if arg == "" || strings.ContainsAny(arg, " \t\n\"'\\$&|;<>()*?#~`") {
			arg = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
		words = append(words, arg)
	}
	return strings.Join(words, " ")
}

func transcript(script []line, f *finding) (steps []result.TranscriptEntry) {
	for k, seen := range f.seen.Steps[:min(len(f.seen.Steps), len(script))] {
		if f.Verdict != nil && k > f.item {
			break
		}
		step := result.TranscriptEntry{Code: script[k].written, Got: seen.Value.Short(), Printed: judge.Clip(seen.Printed)}
		switch seen.End {
		case observed.Errored:
			step.Got = "error: " + judge.Clip(seen.Message)
		case observed.Panicked, observed.Faulted:
			step.Got = "panic: " + judge.Clip(seen.Message)
		}
		steps = append(steps, step)
	}
	return steps
}
