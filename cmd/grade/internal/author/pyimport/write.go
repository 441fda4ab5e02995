package pyimport

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
	"example.com/grade/cmd/grade/internal/author/pyimport/translate"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/casefile"
	"example.com/grade/cmd/grade/internal/text/escape"
)

// A document is a case file in the making.
type document struct {
	Imported
	lines  []string
	owners map[int]*item // by line number
}

// write lays out the cases, and the other examples as comments, in the source's order.
func write(exercise, source string, items []*item, cases [][]*item) *document {
	d := &document{owners: map[int]*item{}}
	d.count(items, cases)
	d.header(exercise, source)
	var runs []string
	starts := map[*item][]*item{}
	for _, steps := range cases {
		starts[steps[0]] = steps
		for _, it := range steps {
			runs = append(runs, it.Run)
		}
	}
	if helpers := translate.Helpers(runs); helpers != "" {
		d.add(nil, "", "helpers: |\n  "+strings.ReplaceAll(strings.ReplaceAll(helpers, "\n", "\n  "), "\n  \n", "\n\n"))
	}
	d.add(nil, "", "cases:")
	for _, it := range items {
		switch {
		case starts[it] != nil:
			d.gap()
			d.oneCase(starts[it])
		case it.runs, it.silent():
		case it.leftover != "":
			d.gap()
			d.quote(it, "  ", "LEFT OVER", it.leftover)
		case it.Run != "" || it.skipped != "" && !it.imports():
			d.gap()
			d.quote(it, "  ", "Skipped", it.skipped)
		}
	}
	d.YAML = []byte(strings.Join(d.lines, "\n") + "\n")
	return d
}

func (it *item) imports() bool {
	return len(it.statements) > 0 && it.statements[0].Kind == python.Import
}

func (d *document) count(items []*item, cases [][]*item) {
	d.Cases = len(cases)
	for _, it := range items {
		switch {
		case it.silent():
		case it.leftover != "":
			d.Leftovers = append(d.Leftovers, Remark{it.Place, it.leftover})
		case it.runs:
			d.Translated++
		default:
			d.Skipped++
		}
		for _, note := range it.Notes {
			if it.runs && !slices.ContainsFunc(d.Notes, func(r Remark) bool { return r.Text == note }) {
				d.Notes = append(d.Notes, Remark{it.Place, note})
			}
		}
	}
}

// Summary counts the examples in a line.
func (i *Imported) Summary() string {
	plural := func(n int, noun string) string {
		if n == 1 {
			return "1 " + noun
		}
		return fmt.Sprint(n, " ", noun, "s")
	}
	text := fmt.Sprintf("%s translated into %s, %d left over", plural(i.Translated, "step"), plural(i.Cases, "case"), len(i.Leftovers))
	if i.Skipped > 0 {
		text += fmt.Sprintf(", %d skipped", i.Skipped)
	}
	return text
}

func (d *document) header(exercise, source string) {
	d.comment("", "Imported from "+source+": "+d.Summary()+".")
	for _, note := range d.Notes {
		d.comment("", fmt.Sprintf("Check, from %s on: %s.", note.Place, note.Text))
	}
	d.add(nil, "", "title: "+casefile.Scalar(exercise))
}

// add appends text after a lead. A block in it has its own indentation.
func (d *document) add(owner *item, lead, text string) {
	for line := range strings.SplitSeq(lead+text, "\n") {
		if d.lines = append(d.lines, line); owner != nil {
			d.owners[len(d.lines)] = owner
		}
	}
}

func (d *document) gap() {
	if d.lines[len(d.lines)-1] != "cases:" {
		d.lines = append(d.lines, "")
	}
}

func (d *document) comment(indent, text string) {
	d.add(nil, indent, strings.TrimRight("# "+escape.Visible(strings.ReplaceAll(text, "\n", " ")), " \t"))
}

// quote keeps an example as a comment.
func (d *document) quote(it *item, indent, verdict, reason string) {
	d.comment(indent, fmt.Sprintf("%s, %s: %s", verdict, it.Place, reason))
	if it.Has("NOSHOW") {
		return // students may get this file, comments and all
	}
	prompt, more := ">>> ", "... "
	if it.Script {
		prompt, more = "", ""
	}
	for line := range strings.SplitSeq(it.Source, "\n") {
		d.comment(indent, "  "+prompt+line)
		prompt = more
	}
	for line := range strings.Lines(it.Shown) {
		d.comment(indent, "  "+line)
	}
}

func (d *document) oneCase(steps []*item) {
	first, last := steps[0], steps[len(steps)-1]
	place := fmt.Sprint(first.Place)
	if last.Cell != first.Cell {
		place += " to " + fmt.Sprint(last.Place)
	} else if last.Line != first.Line {
		place = strings.Replace(place, "line", "lines", 1) + fmt.Sprint("-", last.Line)
	}
	d.comment("  ", place)

	var keys []string
	if slices.ContainsFunc(steps, func(it *item) bool { return it.Has("NOSHOW") && it.Expects() }) {
		keys = append(keys, "hidden: true")
	} else if name := caseName(steps); name != first.Run {
		keys = append(keys, "name: "+casefile.Scalar(name))
	}
	if len(steps) == 1 {
		d.mapping(first, "  ", append(keys, stepKeys(first, "    ")...))
		return
	}
	d.mapping(first, "  ", append(keys, "steps:"))
	for _, it := range steps {
		if it.leftover != "" {
			d.quote(it, "      ", "LEFT OVER", it.leftover+"; it runs unchecked, for the steps after it")
		}
		d.mapping(it, "      ", stepKeys(it, "        "))
	}
}

// caseName returns the first line of Go that uses the exercise, cut to fit a report.
func caseName(steps []*item) string {
	const most = 72
	name, _, _ := strings.Cut(steps[slices.IndexFunc(steps, func(it *item) bool { return it.Exercises })].Run, "\n")
	if runes := []rune(name); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return name
}

// mapping appends an item of a list.
func (d *document) mapping(owner *item, indent string, keys []string) {
	lead := indent + "- "
	for _, key := range keys {
		d.add(owner, lead, key)
		lead = indent + "  "
	}
}

// stepKeys spells a step whose keys have that indentation.
func stepKeys(it *item, indent string) []string {
	text := func(s string) string { return casefile.Text(s, len(indent)+2) }
	keys := []string{"run: " + text(it.Run)}
	addFiles := func(key string, files []course.File) {
		for _, file := range files {
			key += "\n" + indent + "  " + casefile.Scalar(file.Name) + ": " + casefile.Text(string(file.Data), len(indent)+4)
		}
		if len(files) > 0 {
			keys = append(keys, key)
		}
	}
	addText := func(key string, value *string) {
		if value != nil {
			keys = append(keys, key+text(*value))
		}
	}
	addFiles("files:", it.files)
	addExpected := func(key string, want *course.Text) {
		if want != nil {
			addText(key, &want.Value)
		}
	}
	addExpected("output: ", it.Output)
	addExpected("error: ", it.Error)
	addExpected("panic: ", it.Panic)
	if want := it.Want; want != nil && want.Quoted && strings.Contains(want.Text, "\n") {
		addText("want: ", &want.Text)
	} else if want != nil {
		keys = append(keys, "want: "+casefile.Flow(*want))
	}
	if it.Want != nil && it.Translation.Tolerance > 0 {
		keys = append(keys, "tolerance: "+strconv.FormatFloat(it.Translation.Tolerance, 'f', -1, 64))
	}
	if it.Unordered {
		keys = append(keys, "unordered: true")
	}
	addFiles("wrote:", it.Wrote)
	return keys
}
