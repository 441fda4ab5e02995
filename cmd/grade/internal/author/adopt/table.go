package adopt

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"text/tabwriter"

	"example.com/grade/cmd/grade/internal/text/escape"
)

// maxRemarks is how many leftovers and checks the table's notes show of one exercise.
const maxRemarks = 4

// maxNames is how many exercises are named above a note.
const maxNames = 12

// WriteTable writes what there is to look at in each exercise, then a table of
// all exercises, and then what to do next.
func (a *Adopted) WriteTable(out io.Writer) error {
	var text strings.Builder
	for _, o := range a.Exercises {
		o.writeRemarks(&text)
	}
	a.writeNotes(&text)

	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "  exercise\tcases\ttests kept\treference\tstate")
	for _, o := range a.Exercises {
		fmt.Fprintf(table, "  %s\t%s\n", o.Name, strings.Join(o.cells(), "\t"))
	}
	_ = table.Flush() // a Builder does not fail

	a.writeSummary(&text)
	_, err := io.WriteString(out, text.String())
	return err
}

func (o *Outcome) writeRemarks(w io.Writer) {
	var remarks []string
	for _, group := range []struct {
		label string
		texts []string
	}{{"left over", o.Leftovers}, {"check", o.Checks}} {
		for _, text := range group.texts[:min(len(group.texts), maxRemarks)] {
			remarks = append(remarks, group.label+": "+text)
		}
		if more := len(group.texts) - maxRemarks; more > 0 {
			remarks = append(remarks, fmt.Sprintf("%s: … and %d more", group.label, more))
		}
	}
	if o.LeftOut != "" {
		first, _, _ := strings.Cut(o.LeftOut, "\n")
		remarks = []string{"left out: " + first}
	}
	if remarks == nil {
		return
	}

	fmt.Fprintln(w, escape.Line(fmt.Sprintf("%s (%s)", o.Name, o.Dir)))
	for _, remark := range remarks {
		fmt.Fprintln(w, "  "+escape.Line(remark))
	}
	fmt.Fprintln(w)
}

// writeNotes writes each note once, under the names of the exercises that have it.
func (a *Adopted) writeNotes(w io.Writer) {
	var notes []string
	names := map[string][]string{}
	for _, o := range a.Exercises {
		for _, note := range o.Notes {
			if names[note] = append(names[note], o.Name); len(names[note]) == 1 {
				notes = append(notes, note)
			}
		}
	}

	for _, note := range notes {
		shown := strings.Join(names[note][:min(len(names[note]), maxNames)], ", ")
		if more := len(names[note]) - maxNames; more > 0 {
			shown += fmt.Sprintf(" and %d more", more)
		}
		fmt.Fprintf(w, "%s\n  note: %s\n\n", shown, escape.Line(note))
	}
}

func (o *Outcome) needsLook() bool { return len(o.Leftovers)+len(o.Checks) > 0 }

// cells returns the exercise's row, after its name.
func (o *Outcome) cells() []string {
	kept := "-"
	if o.Steps > 0 {
		kept = fmt.Sprintf("%d of %d", o.Kept, o.Steps)
	}
	if o.LeftOut != "" {
		return []string{"-", kept, "-", "left out"}
	}

	reference, state := "to write", "ready"
	if o.HasReference {
		reference = "yes"
	}
	if o.needsLook() {
		state = "needs a look"
	}
	return []string{fmt.Sprint(o.Cases), kept, reference, state}
}

func (a *Adopted) writeSummary(w io.Writer) {
	written := slices.DeleteFunc(slices.Clone(a.Exercises), func(o Outcome) bool { return o.LeftOut != "" })
	if len(written) == 0 {
		fmt.Fprintln(w, "\nNo exercise was written.")
		return
	}
	var toLook, noReference int
	for _, o := range written {
		if o.needsLook() {
			toLook++
		}
		if !o.HasReference {
			noReference++
		}
	}

	out := escape.Line(a.Out)
	fmt.Fprintf(w, "\nWrote %s: %d ready, %d to look at, %d left out.\n",
		out, len(written)-toLook, toLook, len(a.Exercises)-len(written))
	if noReference == 0 {
		fmt.Fprintf(w, "Prove it sound with: grade verify --course %s\n", out)
		return
	}
	fmt.Fprintf(w, "References are still to be written for %d of %d, in reference/<name>/.\n", noReference, len(written))
	fmt.Fprintln(w, "The course can be handed out and graded without them, but only a reference proves that its")
	fmt.Fprintf(w, "cases can be passed: grade verify --course %s NAME\n", out)
}

// A counter reports progress from several goroutines.
type counter struct {
	mu          sync.Mutex
	done, total int
	report      func(done, total int) // may be nil
}

func newCounter(report func(done, total int), total int) *counter {
	c := &counter{done: -1, total: total, report: report}
	c.add()
	return c
}

func (c *counter) add() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.done++; c.report != nil {
		c.report(c.done, c.total)
	}
}
