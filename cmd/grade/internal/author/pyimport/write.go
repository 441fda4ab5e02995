package pyimport

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
	"example.com/grade/cmd/grade/internal/author/pyimport/translate"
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
func (s *suite) write(title string, cases [][]*item) *document {
	d := &document{owners: map[int]*item{}}
	d.count(s.items, cases)
	d.header(title, s.origin)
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
	for _, it := range s.items {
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
			d.Steps++
			d.Leftovers = append(d.Leftovers, Remark{it.Place, it.leftover})
		case it.runs:
			d.Steps++
			d.Translated++
			if text := checkerLeftover(it); it.checker != "" && !has(d.Leftovers, text) {
				d.Leftovers = append(d.Leftovers, Remark{it.Place, text})
			}
		default:
			d.Skipped++
		}
		for _, note := range it.Notes {
			if it.runs && !has(d.Notes, note) {
				d.Notes = append(d.Notes, Remark{it.Place, note})
			}
		}
	}
}

func has(remarks []Remark, text string) bool {
	return slices.ContainsFunc(remarks, func(r Remark) bool { return r.Text == text })
}

func checkerLeftover(it *item) string {
	return "the Python checker " + it.checker + "; only the result beside it passes now, " +
		"so write a checker if other results are right too"
}

// Summary counts the examples in a line.
func (i *Imported) Summary() string {
	plural := func(n int, noun string) string {
		if n == 1 {
			return "1 " + noun
		}
		return fmt.Sprint(n, " ", noun, "s")
	}
	text := fmt.Sprintf("%s translated into %s, %d left over", plural(i.Translated, "step"), plural(i.Cases, "case"),
		len(i.Leftovers))
	if i.Skipped > 0 {
		text += fmt.Sprintf(", %d skipped", i.Skipped)
	}
	return text
}

func (d *document) header(title, source string) {
	d.comment("", "Imported from "+source+": "+d.Summary()+".")
	for _, note := range d.Notes {
		d.comment("", fmt.Sprintf("Check, from %s on: %s.", note.Place, note.Text))
	}
	d.add(nil, "", "title: "+casefile.Scalar(title))
	d.add(nil, "", "signatures: compatible")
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
	if it.Program {
		for _, part := range []struct {
			label string
			text  *string
		}{{"args", new(strings.Join(it.Args, " "))}, {"stdin", it.Stdin}, {"output", it.Printed}} {
			for line := range strings.Lines(*cmp.Or(part.text, new(""))) {
				d.comment(indent, "  "+part.label+": "+line)
			}
		}
		return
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
		place = strings.Replace(place, fmt.Sprint("line ", first.Line),
			fmt.Sprint("lines ", first.Line, "-", last.Line), 1)
	}
	d.comment("  ", place)
	if i := slices.IndexFunc(steps, func(it *item) bool { return it.checker != "" }); i >= 0 {
		d.comment("  ", "LEFT OVER: "+checkerLeftover(steps[i]))
	}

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
