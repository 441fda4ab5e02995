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

// tableFunction returns the harness.Table of a step file.
const tableFunction = "Grade_table"

// A stepFile is the generated file with the plan's units for one submission.
// Units that do not compile with that submission are dropped from it.
type stepFile struct {
	plan      *plan.Plan
	name      string
	path      string // the submission's import path
	suffix    string // on the file's names, to keep them apart from those of other step files
	reference bool   // the program is the teacher's, so it gets the checkers too
	indirect  bool   // see [indirection]
	inside    bool   // the file is part of the submission's own package; see [Solution]
	outlined  bool   // the plan is the personal one of an [outlining]

	withoutTable bool // it only declares units, for other step files to use

	fitted  map[int]plan.Unit // by index in plan.Units, the units that [Guest.fit] has changed; nil before it ran
	dropped map[int]string    // by index in plan.Units, the compiler's reason
	units   []int             // for each line of the last source, its unit, or -1
}

// has reports whether the file holds unit i.
func (f *stepFile) has(i int) bool {
	_, dropped := f.dropped[i]
	return !dropped && (f.reference || !f.plan.Units[i].ReferenceOnly)
}

// unit returns unit i as the file holds it.
func (f *stepFile) unit(i int) plan.Unit {
	if unit, ok := f.fitted[i]; ok {
		return unit
	}
	return f.plan.Units[i]
}

// source returns the file's text: its units and their table.
func (f *stepFile) source() []byte {
	var text strings.Builder
	f.units = nil
	write := func(unit int, code string) {
		text.WriteString(code + "\n")
		f.units = append(f.units, slices.Repeat([]int{unit}, strings.Count(code, "\n")+1)...)
	}

	if f.inside {
		write(-1, "package "+f.plan.Package)
	} else {
		write(-1, "package main")
	}
	for _, path := range f.imports() {
		actual := map[string]string{plan.HarnessImport: harnessPath, plan.SubmissionImport: f.path}[path]
		if path != plan.SubmissionImport || !f.indirect && !f.inside {
			write(-1, fmt.Sprintf("import %s %q", plan.Alias(path), cmp.Or(actual, path)))
		}
	}

	shapes := slices.Repeat([]string{"nil"}, f.plan.Shapes)
	variables := slices.Repeat([]string{"nil"}, f.plan.Variables)
	var state []string
	for i := range f.plan.Units {
		if !f.has(i) {
			continue
		}
		unit := f.unit(i)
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

	if !f.withoutTable {
		write(-1, f.table(shapes, variables, state))
	}
	code := strings.ReplaceAll(text.String(), plan.Suffix, f.suffix)
	if qualifier := plan.Alias(plan.SubmissionImport) + "."; f.inside {
		code = strings.NewReplacer(qualifier+plan.ExposedPrefix, "", qualifier, "").Replace(code)
	}
	return []byte(code)
}

// table returns the code of the table function. The lists are in a package variable,
// where they are data that costs the compiler next to nothing.
func (f *stepFile) table(shapes, variables, state []string) string {
	connect := ""
	if f.outlined {
		connect = operations + " = &" + ownOperations
	}
	return fmt.Sprintf(`var %[1]s = %[2]s.Table{
	Name: %[3]q, Shapes: []func(*%[2]s.Call){%[4]s}, Variables: []interface{}{%[5]s}, State: [][]interface{}{{}, {%[6]s}},
}
func %[7]s() *%[2]s.Table { %[1]s.State[0] = %[8]s.%[9]s; %[10]s; return &%[1]s }`,
		plan.Prefix+"table"+plan.Suffix, plan.Alias(plan.HarnessImport), f.plan.Package,
		strings.Join(shapes, ", "), strings.Join(variables, ", "), strings.Join(state, ", "),
		tableFunction+plan.Suffix, plan.Alias(plan.SubmissionImport), stateVariable, connect)
}

// imports returns the paths that the file imports, as the plan spells them.
func (f *stepFile) imports() (paths []string) {
	if !f.withoutTable {
		paths = []string{plan.HarnessImport, plan.SubmissionImport}
	}
	for i := range f.plan.Units {
		if f.has(i) {
			paths = append(paths, f.unit(i).Imports...)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// isBlamed reports whether any of the compiler's messages is about this file.
func (f *stepFile) isBlamed(rejection *toolchain.Rejection) bool {
	return slices.ContainsFunc(rejection.Messages, func(m toolchain.Message) bool { return m.Pos.File == f.name })
}

// drop leaves out the unit that a message is about, and reports whether it
// is about one in this file.
func (f *stepFile) drop(message toolchain.Message) bool {
	line := message.Pos.Line - 1
	if message.Pos.File != f.name || line < 0 || line >= len(f.units) || f.units[line] < 0 {
		return false
	}
	if _, done := f.dropped[f.units[line]]; done {
		return true
	}

	reason := f.readable(message.Text)
	// What fails for lack of a dropped unit fails for that unit's reason.
	if strings.HasPrefix(message.Text, "undefined: ") && !strings.Contains(message.Text, ".") {
		for i := range f.plan.Units {
			if earlier, ok := f.dropped[i]; ok && f.plan.Units[i].Kind != plan.Shape {
				reason = earlier
				break
			}
		}
	}
	f.dropped[f.units[line]] = reason
	return true
}

// readable takes the grader's own names out of a message about a step.
func (f *stepFile) readable(message string) string {
	message = strings.NewReplacer(
		plan.Alias(plan.SubmissionImport)+".", "", plan.Alias(plan.HarnessImport)+".", "",
		f.plan.Package+".", "", plan.Prefix+"_", "", plan.OwnPrefix, "", plan.ExposedPrefix, "").Replace(message)
	message = regexp.MustCompile(`\(\*`+plan.Prefix+`v\w+\)|`+plan.Prefix+`[av]\w+`).ReplaceAllString(message, "…")
	message = regexp.MustCompile(`\b(Lift\d|Addr)\(`).ReplaceAllString(message, "(")
	return strings.Join(strings.Fields(message), " ")
}

// droppedShapes returns the compiler's reason for each shape that was dropped.
func (f *stepFile) droppedShapes() map[int]string {
	shapes := map[int]string{}
	for i, reason := range f.dropped {
		if unit := f.plan.Units[i]; unit.Kind == plan.Shape {
			shapes[unit.Index] = reason
		}
	}
	return shapes
}
