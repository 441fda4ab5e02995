package compile

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/host/toolchain"
)

const tableFunction = "Grade_table"

// A member is a submission in a program, with the plan's units that fit it.
type member struct {
	*Package
	plan     *plan.Plan
	file     string
	suffix   string
	teacher  bool
	indirect bool           // see [indirection]
	dropped  map[int]string // index in plan.Units -> the compiler's reason
	units    []int          // for each line of the last source, its unit, or -1
}

func (m *member) has(i int) bool {
	_, dropped := m.dropped[i]
	return !dropped && (m.teacher || !m.plan.Units[i].Teacher)
}

// source returns the file with the member's steps and their table.
func (m *member) source() []byte {
	var text strings.Builder
	m.units = nil
	write := func(unit int, code string) {
		text.WriteString(code + "\n")
		m.units = append(m.units, slices.Repeat([]int{unit}, strings.Count(code, "\n")+1)...)
	}
	write(-1, "package main")
	for _, path := range m.stepImports() {
		actual := map[string]string{plan.HarnessImport: harnessPath, plan.SubmissionImport: m.Path}[path]
		if path != plan.SubmissionImport || !m.indirect {
			write(-1, fmt.Sprintf("import %s %q", plan.Alias(path), cmp.Or(actual, path)))
		}
	}
	shapes, variables := slices.Repeat([]string{"nil"}, m.plan.Shapes), slices.Repeat([]string{"nil"}, m.plan.Variables)
	var state []string
	for i, unit := range m.plan.Units {
		if !m.has(i) {
			continue
		}
		write(i, unit.Code)
		switch unit.Kind {
		case plan.Shape:
			shapes[unit.Index] = unit.Names[0]
		case plan.Variable:
			variables[unit.Index] = "&" + unit.Names[0]
		case plan.Helper:
			for _, name := range unit.Names {
				state = append(state, "&"+name)
			}
		}
	}
	h := plan.Alias(plan.HarnessImport)
	write(-1, fmt.Sprintf(
		"func %s() *%s.Table { return &%[2]s.Table{Name: %q, Shapes: []func(*%[2]s.Call){%[4]s}, Variables: []any{%s}, State: [][]any{%s.%s, {%s}}} }",
		tableFunction+plan.Suffix, h, m.plan.Package, strings.Join(shapes, ", "), strings.Join(variables, ", "),
		plan.Alias(plan.SubmissionImport), stateVariable, strings.Join(state, ", ")))
	return []byte(strings.ReplaceAll(text.String(), plan.Suffix, m.suffix))
}

func (m *member) stepImports() []string {
	paths := []string{plan.HarnessImport, plan.SubmissionImport}
	for i, unit := range m.plan.Units {
		if m.has(i) {
			paths = append(paths, unit.Imports...)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// drop leaves out the unit that a message is about, if it is this member's.
func (m *member) drop(message toolchain.Message) bool {
	line := message.Pos.Line - 1
	if message.Pos.File != m.file || line < 0 || line >= len(m.units) || m.units[line] < 0 {
		return false
	}
	if _, done := m.dropped[m.units[line]]; done {
		return true
	}
	reason := m.readable(message.Text)
	// What fails for lack of a dropped unit fails for that unit's reason.
	if strings.HasPrefix(message.Text, "undefined: ") && !strings.Contains(message.Text, ".") {
		for i := range m.plan.Units {
			if earlier, ok := m.dropped[i]; ok && m.plan.Units[i].Kind != plan.Shape {
				reason = earlier
				break
			}
		}
	}
	m.dropped[m.units[line]] = reason
	return true
}

// readable takes the grader's own names out of a message about a step.
func (m *member) readable(message string) string {
	message = strings.NewReplacer(
		plan.Alias(plan.SubmissionImport)+".", "", plan.Alias(plan.HarnessImport)+".", "",
		m.plan.Package+".", "", plan.Prefix+"_", "", plan.OwnPrefix, "", plan.ExposedPrefix, "").Replace(message)
	message = regexp.MustCompile(`\(\*`+plan.Prefix+`v\w+\)|`+plan.Prefix+`[av]\w+`).ReplaceAllString(message, "…")
	return strings.Join(strings.Fields(regexp.MustCompile(`\b(Lift\d|Addr)\(`).ReplaceAllString(message, "(")), " ")
}
