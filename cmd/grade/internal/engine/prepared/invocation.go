package prepared

import (
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// An Invocation is what a step gets from outside its code.
type Invocation struct {
	Args  []string
	Stdin *string // nil if it gets no input
}

// placeholder matches {name}, and the spellings of other tools: {{name}} and ${name}.
var placeholder = lazyregexp.New(`\{\{ *\.?([\pL\d_]+) *\}\}|\$?\{([\pL\d_]+)\}`)

// Invocation returns the arguments and the input for item k of a trial.
//
// A whole program in a generated case gets the drawn inputs: each {name} in its args
// and stdin is replaced by that input. If it has no stdin, and its args name no input,
// it is given all inputs on standard input, each on a line of its own.
func (c *Case) Invocation(trial plan.Trial, k int) Invocation {
	step := c.StepOf(&trial.Items[k]).Spec
	if !step.RunsProgram() || !c.Spec.DrawsInputs() {
		return Invocation{Args: step.Args, Stdin: step.Stdin}
	}

	drawn := c.drawnAt(trial, k)
	var out Invocation
	for _, arg := range step.Args {
		filled := drawn.fill(arg)
		if filled != arg && placeholder().FindString(arg) == arg && drawn.last.Kind == value.List {
			// A list that stands alone is one argument for each item.
			out.Args = append(out.Args, spellItems(drawn.last)...)
		} else {
			out.Args = append(out.Args, filled)
		}
	}

	switch {
	case step.Stdin != nil:
		out.Stdin = new(drawn.fill(*step.Stdin))
	case !drawn.used && len(drawn.names) > 0:
		out.Stdin = new(drawn.fill("{" + strings.Join(drawn.names, "}\n{") + "}\n"))
	}
	return out
}

// drawnInputs holds the values that the inputs have at one item of a trial.
type drawnInputs struct {
	names  []string // in the order of the case file
	values map[string]value.Value

	used bool        // fill has replaced something
	last value.Value // what it replaced last
}

func (c *Case) drawnAt(trial plan.Trial, k int) *drawnInputs {
	d := &drawnInputs{values: map[string]value.Value{}}
	for _, item := range trial.Items[:k+1] {
		for _, b := range item.Set {
			input := c.Inputs[b.Input]
			if _, known := d.values[input.Spec.Name]; !known {
				d.names = append(d.names, input.Spec.Name)
			}
			d.values[input.Spec.Name] = typed(b.Value, input.Plan.Type)
		}
	}
	return d
}

// fill replaces the placeholders in text. A list is written with one item on each
// line, so an empty list that stands alone on a line takes that line away.
func (d *drawnInputs) fill(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		bare := strings.TrimSuffix(line, "\n")
		filled := placeholder().ReplaceAllStringFunc(line, func(written string) string {
			v, ok := d.values[strings.Trim(written, "${}. ")]
			if !ok {
				return written
			}
			d.used, d.last = true, v
			return strings.Join(spellItems(v), "\n")
		})
		if filled != "\n" || placeholder().FindString(bare) != bare || bare == "" || d.last.Kind != value.List {
			out.WriteString(filled)
		}
	}
	return out.String()
}

// spellItems returns the items of a list, or else v itself, as a person would type them.
func spellItems(v value.Value) []string {
	if v.Kind != value.List {
		return []string{spell(v)}
	}
	items := make([]string, len(v.Elems))
	for i, elem := range v.Elems {
		items[i] = spell(elem)
	}
	return items
}

// spell returns v as a person would type it on one line.
func spell(v value.Value) string {
	if code, err := strconv.Atoi(v.Text); err == nil && v.Kind == value.Int && v.Form == value.Rune {
		return string(rune(code))
	}
	if f, err := strconv.ParseFloat(v.Text, 64); err == nil && v.Kind == value.Float {
		return strconv.FormatFloat(f, 'f', -1, 64)
	}
	if len(v.Elems) == 0 {
		return v.Text
	}
	words := make([]string, len(v.Elems))
	for i, elem := range v.Elems {
		words[i] = spell(elem)
	}
	return strings.Join(words, " ")
}
