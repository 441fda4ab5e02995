package plan

import (
	"strconv"
	"strings"
)

// Template is Go source in which each use of a generated input is marked.
type Template string

const mark = "\x00"

// ResultMark is the name of a mark that is no input's.
const ResultMark = ":="

// Must returns the name of the function that lifts a call with that many
// other results, in an explicit [Template].
func Must(values int) string {
	if values == 1 {
		return "must"
	}
	return "must" + strconv.Itoa(values)
}

// Mark returns what stands for a use of the named input in a [Template].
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
