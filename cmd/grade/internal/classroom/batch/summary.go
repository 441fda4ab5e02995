package batch

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/escape"
)

// A Summary tells the teacher how a run went.
type Summary struct {
	// Warnings hold text from outside as it is.
	Warnings []string
	// Attention has a line for each attention of a result, likewise.
	Attention []string

	run         *Run
	dir, export string
	files       []string
	advice      string // on uploading them
	regraded    bool
	changes     []string
}

func (s *Summary) warn(warnings ...string) { s.Warnings = append(s.Warnings, warnings...) }

func (s *Summary) list(name, purpose string) {
	s.files = append(s.files, "  "+escape.Line(name)+"\t"+escape.Line(purpose)+"\n")
}

// Print writes the marks in short, those that changed, and what was written.
func (s *Summary) Print(out io.Writer) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0) // keeps the first error for Flush
	r := s.run
	if r.Shard == nil {
		fmt.Fprintf(w, "Graded %s.\n", counted(len(r.Students), "student"))
	} else {
		fmt.Fprintf(w, "Graded shard %v: %d of %s.\n", r.Shard.Shard, len(r.Students), counted(r.Shard.ClassSize, "student"))
	}
	for e, ex := range r.Exercises {
		if len(r.Students) > 0 {
			fmt.Fprintf(w, "  %s\t%s\n", escape.Line(ex.Name), r.tally(e))
		}
	}
	if n := len(s.Attention); n > 0 {
		fmt.Fprintf(w, "\nAttention: %s to check before the marks go out; see the notes in %s.\n", counted(n, "thing"), csvFile)
	}
	if r.Shard == nil && slices.ContainsFunc(r.Results, func(one result.Result) bool { return one.AwaitsRubric() }) {
		fmt.Fprintf(w, "\nThe marks are not final until the rubrics are filled in: run grade review %s.\n",
			escape.Line(s.dir))
	}
	if s.regraded && len(s.changes) == 0 {
		fmt.Fprintln(w, "\nNo mark changed.")
	} else if s.regraded {
		fmt.Fprintf(w, "\n%s changed:\n", counted(len(s.changes), "mark"))
	}
	for _, change := range s.changes {
		fmt.Fprintf(w, "  %s\n", escape.Line(change))
	}
	if r.Shard != nil {
		fmt.Fprintf(w, "\nWrote %s. Join the shards with grade merge.\n", escape.Line(s.dir))
	} else {
		fmt.Fprintf(w, "\nWrote in %s:\n%s", escape.Line(s.dir), strings.Join(s.files, ""))
	}
	if s.advice != "" {
		fmt.Fprintf(w, "\n%s\n", s.advice)
	}
	if s.export != "" {
		fmt.Fprintf(w, "Wrote the sources for Dolos and JPlag in %s.\n", escape.Line(s.export))
	}
	return w.Flush()
}

// tally counts the outcomes of the e'th exercise.
func (r *Run) tally(e int) string {
	counts := map[string]int{}
	var sum, marked float64
	for i := range r.Students {
		m := markOf(&r.resultsOf(i)[e])
		counts[string(m.Status)]++
		if m.Late {
			counts["late"]++
		}
		if m.Adjustment != nil {
			counts["adjusted"]++
		}
		if r.resultsOf(i)[e].NeedsAttention() {
			counts["for your attention"]++
		}
		if r.resultsOf(i)[e].AwaitsRubric() {
			counts["to mark by hand"]++
		}
		if m.counts() && (m.Status != result.StatusMissing || m.manual()) {
			sum, marked = sum+m.Score, marked+1
		}
	}
	counts["not graded"] = counts[string(result.StatusError)]
	var parts []string
	for _, what := range []string{
		"passed", "failed", "missing", "not graded", "late", "adjusted", "for your attention", "to mark by hand",
	} {
		if counts[what] > 0 {
			parts = append(parts, fmt.Sprint(counts[what], " ", what))
		}
	}
	if marked == 0 {
		return strings.Join(parts, ", ")
	}
	return fmt.Sprintf("%s; mean %s/%s", strings.Join(parts, ", "), points(math.Round(10*sum/marked)/10), points(r.Exercises[e].MaxScore))
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

func someOf(names []string) string {
	const most = 20
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
