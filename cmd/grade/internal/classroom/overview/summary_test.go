package overview

import (
	"strconv"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// answering returns a class from what each student does in each case:
// "." passes, "CALL=GOT" is wrong, and "!MESSAGE" does not compile.
func answering(students ...string) table {
	report := reportOf()
	for i, answers := range students {
		r := marked(strconv.Itoa(i), "a", 0)
		for answer := range strings.FieldsSeq(answers) {
			c := result.Case{Status: result.Passed}
			if call, got, ok := strings.Cut(answer, "="); ok {
				c = result.Case{Status: result.Wrong, Failure: &result.Failure{Call: call, Want: value("right"), Got: value(got)}}
			} else if message, ok := strings.CutPrefix(answer, "!"); ok {
				c.Status = result.CompileError
				r.Diagnostics = []result.Diagnostic{{Message: i18n.Verbatim("harmless"), Warning: true}, {Message: i18n.Verbatim(message)}}
			}
			r.Cases = append(r.Cases, c)
		}
		report.Results = append(report.Results, r)
	}
	return newTable(report)
}

func TestSharedMistakes(t *testing.T) {
	type group struct{ Students, Cases []int }
	for _, test := range []struct {
		name     string
		students []string
		want     []group
	}{
		{"biggest first", []string{"f=1", "f=2", "f=1", "f=2", "f=2", "."}, []group{{[]int{1, 3, 4}, []int{0}}, {[]int{0, 2}, []int{0}}}},
		{"another call, answer or case", []string{"f=1 .", "g=1 .", "f=2 .", ". f=1"}, nil},
		{"the same students in two cases", []string{"f=1 g=2", "f=1 g=2"}, []group{{[]int{0, 1}, []int{0, 1}}}},
		{"some of them, with the same answer", []string{"f=1 f=1", "f=1 f=1", "f=1 ."}, []group{{[]int{0, 1, 2}, []int{0, 1}}}},
		{"some of them, with another", []string{"f=1 g=1", "f=1 g=1", "f=1 ."}, []group{{[]int{0, 1, 2}, []int{0}}, {[]int{0, 1}, []int{1}}}},
		{"others, with the same answer", []string{"f=1 .", "f=1 f=1", ". f=1"}, []group{{[]int{0, 1}, []int{0}}, {[]int{1, 2}, []int{1}}}},
		{"a compile error counts once", []string{"!x !x", "!y !y", ". !x"}, []group{{[]int{0, 2}, []int{0}}}},
	} {
		t.Run(test.name, func(t *testing.T) {
			var got []group
			for _, m := range sharedMistakes(answering(test.students...), 0) {
				got = append(got, group{m.Students, m.Cases})
			}
			equal(t, got, test.want)
		})
	}
}

func TestLongOutcomesAreToldByTheirDifferences(t *testing.T) {
	cut := value(strings.Repeat("x", 100) + "…")
	got := details(&result.Failure{Want: cut, Got: cut, Differences: []result.Difference{
		{Path: "[70]", Want: "1", Got: "2"},
		{Line: 3, Got: `"a "`, Note: i18n.Verbatim("a space at the end")},
	}})
	equal(t, got, []string{"At [70]: expected 1, got 2", `At line 3: expected nothing, got "a "`, "a space at the end"})
}

func TestUngradedWorkIsNoEvidence(t *testing.T) {
	class := answering("f=1", "f=1", "f=1", ".")
	class.rows[0].results[0].Status = result.StatusError
	class.rows[1].results[0].Status = result.StatusMissing
	got := summarizeExercise(class, 0)
	equal(t, got.Cases, []caseSummary{{Ran: 2, Failed: 1}})
	equal(t, got.Spread.Count, 2)
	equal(t, len(got.Mistakes), 0)
}

func TestSpread(t *testing.T) {
	equal(t, newSpread([]float64{3, 0.3, 2.99, -1, 0.29, 4}, 3), spread{Count: 6, Mean: 1.6, Median: 1.645, Bins: [11]int{0: 2, 1: 1, 9: 1, 10: 2}})
	equal(t, newTable(eventfulClass()).spreadOfTotals().Count, 6)
}

func TestAnnotateFindsTheFile(t *testing.T) {
	r := marked("Amira", "a", 0)
	for _, file := range []string{"a.go", `C:\klas\sub\a.go`, "aa.go", ""} {
		r.Diagnostics = append(r.Diagnostics, result.Diagnostic{Location: result.Location{Pos: diag.Pos{File: file, Line: 2}}, Message: i18n.Verbatim(file)})
	}
	files := annotate([]course.File{{Name: "a.go"}, {Name: "sub/a.go"}}, &r)
	equal(t, files[0].Notes, map[int][]string{2: {"a.go"}})
	equal(t, files[1].Notes, map[int][]string{2: {`C:\klas\sub\a.go`}})
}
