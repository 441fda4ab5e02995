package casefile

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// Fill returns ex's case file with expectations added to the steps at the given
// positions: Want, Error, Panic, Output and Exit. Comments and layout stay. A
// step must not have such a key already. An output of one line is written
// without its line end, which is optional.
func Fill(ex *course.Exercise, outcomes map[diag.Pos]course.Expect) ([]byte, error) {
	if source, err := fill(ex, outcomes, true); err == nil {
		return source, nil
	}
	// A block takes in a deeply indented comment below it; quotes never do.
	return fill(ex, outcomes, false)
}

// fill is one attempt of [Fill]. useBlocks allows it to write output of several lines as a
// block.
func fill(ex *course.Exercise, outcomes map[diag.Pos]course.Expect, useBlocks bool) ([]byte, error) {
	e, err := newEditor(ex, string(ex.Source))
	if err != nil {
		return nil, err
	}

	// Later steps first: where two steps end on one line, the later is the inner one.
	positions := slices.SortedFunc(maps.Keys(outcomes), func(a, b diag.Pos) int {
		return cmp.Or(cmp.Compare(b.Line, a.Line), cmp.Compare(b.Col, a.Col))
	})
	for _, pos := range positions {
		step := e.parser.stepAt[pos]
		if step == nil {
			return nil, diag.Errorf(pos, "there is no step here to fill in")
		}
		added := additions(outcomes[pos])
		if err := e.checkAbsent(step, added); err != nil {
			return nil, err
		}
		if len(added) > 0 {
			e.add(step, added, useBlocks)
			e.detachAliases(step, outcomes)
		}
	}

	// Make the same changes in the model, for finish to compare with.
	for _, c := range e.model.Cases {
		eachStep(c.Steps, func(step *course.Step) {
			has, gets := &step.Expect, outcomes[step.Pos]
			has.Want, has.Exit = cmp.Or(has.Want, gets.Want), cmp.Or(has.Exit, gets.Exit)
			has.Error, has.Panic = cmp.Or(has.Error, gets.Error), cmp.Or(has.Panic, gets.Panic)
			has.Output = cmp.Or(has.Output, tidyOutput(gets.Output))
		})
	}

	after, err := e.finish()
	if err != nil {
		return nil, err
	}
	return []byte(after.src.text), nil
}

// addition is a key to add to a step, with either text or a value.
type addition struct {
	key   string
	text  *course.Text
	value *course.Literal
}

// additions returns the keys that express outcome, in the order in which they are written.
func additions(outcome course.Expect) []addition {
	all := []addition{
		{key: "output", text: tidyOutput(outcome.Output)},
		{key: "want", value: outcome.Want},
		{key: "error", text: outcome.Error},
		{key: "panic", text: outcome.Panic},
	}
	if outcome.Exit != nil {
		all = append(all, addition{key: "exit", value: &course.Literal{Text: strconv.Itoa(*outcome.Exit)}})
	}
	return slices.DeleteFunc(all, func(a addition) bool { return a.text == nil && a.value == nil })
}

// tidyOutput drops the line end from an output of one line.
func tidyOutput(output *course.Text) *course.Text {
	if output != nil {
		if line, rest, _ := strings.Cut(output.Value, "\n"); line != "" && rest == "" {
			return course.Exactly(line)
		}
	}
	return output
}

func (a addition) format(inFlow bool) string {
	if a.value != nil {
		return a.key + ": " + formatLiteral(*a.value, inFlow)
	}
	return a.key + ": " + formatText(a.text.Value, inFlow)
}

// checkAbsent returns an error if step already has one of the added keys, or a key that
// excludes one.
func (e *editor) checkAbsent(step *node, added []addition) error {
	m := e.parser.mapping(step.resolve(), level{keys: slices.Concat(caseLevel.keys, moveLevel.keys)})
	for _, a := range added {
		rivals := []string{a.key}
		if a.key != "output" && a.key != "exit" {
			rivals = []string{"want", "want_file", "error", "panic", "check"}
		}
		if f, ok := m.get(rivals...); ok {
			return diag.Errorf(step.pos, "cannot fill in `%s`: this step has `%s`", a.key, f.name())
		}
	}
	return nil
}

// add writes the added keys at the end of step, in the style that the step is written in.
func (e *editor) add(step *node, added []addition, useBlocks bool) {
	// A step with its keys on lines of their own gets more such lines.
	if step.target == nil && !step.isFlow() {
		indent := step.items[0].pos.Col - 1
		var lines strings.Builder
		for _, a := range added {
			entry := a.format(false)
			if a.key == "output" && useBlocks {
				if block, ok := formatBlock(a.text.Value, indent+2); ok {
					entry = a.key + ": " + block
				}
			}
			lines.WriteString(strings.Repeat(" ", indent) + entry + "\n")
		}
		at := e.src.nextLine(step.end)
		e.replace(at, at, lines.String())
		return
	}

	// A step in braces gets more entries in them.
	var entries []string
	for _, a := range added {
		entries = append(entries, a.format(true))
	}
	if braced := step.isFlow() && step.items[0].start > step.body; braced {
		at := step.items[len(step.items)-1].end
		e.replace(at, at, ", "+strings.Join(entries, ", "))
		return
	}

	// An alias, or a pair without braces, is written out in full.
	entries = append(e.parser.formatFields(e.parser.fields(step.resolve())), entries...)
	e.replace(step.start, step.end, "{"+strings.Join(entries, ", ")+"}")
}

// detachAliases replaces the aliases of step that get no outcome by a copy of the step as it
// was. They follow other steps, and so need not have the outcome that step has just been
// given.
func (e *editor) detachAliases(step *node, outcomes map[diag.Pos]course.Expect) {
	for _, alias := range step.aliases {
		if len(additions(outcomes[alias.pos])) == 0 {
			e.replace(alias.start, alias.end, e.parser.formatNode(step))
		}
	}
}
