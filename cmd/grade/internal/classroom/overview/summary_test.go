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
// "." passes, "CALL=GOT" is wrong, "t:LOG" fails a Go test, and "!MESSAGE" does not compile.
func answering(students ...string) table {
	report := reportOf()
	for i, answers := range students {
		r := marked(strconv.Itoa(i), "a", 0)
		for answer := range strings.FieldsSeq(answers) {
			c := result.Case{Status: result.Passed}
			if call, got, ok := strings.Cut(answer, "="); ok {
				c = result.Case{Status: result.Wrong, Failure: &result.Failure{Call: call, Want: value("right"), Got: value(got)}}
			} else if log, ok := strings.CutPrefix(answer, "t:"); ok {
				c = result.Case{Status: result.Wrong, Failure: &result.Failure{Call: "go test", Log: log}}
			} else if message, ok := strings.CutPrefix(answer, "!"); ok {
				c.Status = result.CompileError
				r.Diagnostics = []result.Diagnostic{{Message: i18n.Verbatim("harmless"), Warning: true}, {Message: i18n.Verbatim(message)}}
			}
			c.Name = strconv.Itoa(len(r.Cases))
			r.Cases = append(r.Cases, c)
		}
		report.Results = append(report.Results, r)
	}
	return newTable(report)
}

func TestAMistakeIsToldAtItsCause(t *testing.T) {
	class := answering("caller=1 callee=1", "caller=1 callee=1")
	for _, row := range class.rows {
		row.results[0].Cases[0].Failure.Suspect = &result.Location{}
	}
	equal(t, mistakesOf(t, class)[0].Shown.Call, "callee")
}

func TestSteadyLog(t *testing.T) {
	for _, test := range []struct {
		a, b string
		same bool
	}{
		{"a\nb", "b\na", true},
		{"open /tmp/1/TestSave_a81/001/x: no", "open /tmp/2/TestSave_a907/001/x: no", true},
		{"open /tmp/TestSave81/001/x: no", "open /tmp/TestSave81/001/y: no", false},
		{`Get "http://127.0.0.1:40001/a"`, `Get "http://127.0.0.1:39872/a"`, true},
		{"at 2026-03-02 09:14:00.1 +0000 UTC m=+0.001", "at 2026-03-02 09:15:07.25 +0000 UTC m=+0.02", true},
		{"at 2026-03-02 09:14:00 +0000 UTC", "at 2026-03-03 09:14:00 +0000 UTC", false},
		{"took 1.002345ms", "took 980.2µs", true},
		{"got 1.5s", "got 2.5s", false},
		{"#3: failed on input 17", "#1: failed on input -4", true},
	} {
		if same := steadyLog(test.a) == steadyLog(test.b); same != test.same {
			t.Errorf("%q and %q are the same: %v", test.a, test.b, same)
		}
	}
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
		{"one answer in common is not enough", []string{"f=1 g=1", "f=1 g=1", "f=1 g=2", "f=1 g=2", "f=1 ."},
			[]group{{[]int{0, 1}, []int{1, 0}}, {[]int{2, 3}, []int{1, 0}}}},
		{"two bugs that others have alone", []string{"f=1 .", ". g=1", "f=1 g=1"},
			[]group{{[]int{0, 2}, []int{0}}, {[]int{1, 2}, []int{1}}}},
		{"a bug that has another's symptoms", []string{"f=1 . .", "f=1 g=1 .", ". . h=1", "f=1 g=1 h=1"},
			[]group{{[]int{1, 3}, []int{1, 0}}, {[]int{2, 3}, []int{2}}}},
		{"a case that did not run hides nothing else", []string{"f=1 g=1", "f=1 !x"}, []group{{[]int{0, 1}, []int{0, 1}}}},
		{"a case that did not run would decide", []string{"f=1 g=1", "f=1 g=2", "f=1 !x"}, nil},
		{"addresses differ", []string{"f=0xc000012340", "f=0xc0000a8010"}, []group{{[]int{0, 1}, []int{0}}}},
		{"Go tests, by what they log", []string{"t:1", "t:2", "t:1"}, []group{{[]int{0, 2}, []int{0}}}},
		{"a compile error counts once", []string{"!x !x", "!y !y", ". !x"}, []group{{[]int{0, 2}, []int{0}}}},
	} {
		t.Run(test.name, func(t *testing.T) {
			var got []group
			for _, m := range mistakesOf(t, answering(test.students...)) {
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

// mistakesOf returns those in the first exercise.
func mistakesOf(t *testing.T, class table) []*mistake {
	mistakes, err := sharedMistakes(class, 0)
	must(t, err)
	return mistakes
}

func TestUngradedWorkIsNoEvidence(t *testing.T) {
	class := answering("f=1", "f=1", "f=1", ".")
	class.rows[0].results[0].Status = result.StatusError
	class.rows[1].results[0].Status = result.StatusMissing
	got, err := summarizeExercise(class, 0, 1)
	must(t, err)
	equal(t, got.Cases, []caseSummary{{Name: "0", Ran: 2, Failed: 1}})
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
