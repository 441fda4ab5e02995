package plan

import (
	"strconv"
	"strings"
)

// Template is Go source in which each use of a generated input is marked, so
// that [Template.Fill] can put the values of one trial there.
type Template string

const mark = "\x00"

// ResultMark is the name of the mark that stands before the final expression of
// [TypedStep.Explicit]. No input can have this name.
const ResultMark = ":="

// Must returns the name of the function that [TypedStep.Explicit] wraps around
// a call that returns that many values and an error. Whoever uses the template
// must declare it.
func Must(values int) string {
	if values == 1 {
		return "must"
	}
	return "must" + strconv.Itoa(values)
}

// Mark returns the text that stands for a use of the named input in a
// [Template].
func Mark(name string) string { return mark + name + mark }

// Fill returns the source with each input replaced by its entry in inputs,
// or by its name if it has none.
func (t Template) Fill(inputs map[string]string) string {
	parts := strings.Split(string(t), mark)
	for i := 1; i < len(parts); i += 2 {
		if literal, ok := inputs[parts[i]]; ok {
			parts[i] = literal
		}
	}
	return strings.Join(parts, "")
}
