package overview

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestWriteCSV(t *testing.T) {
	missing := marked("Bram", "a", 0)
	missing.Status = result.StatusMissing
	for _, test := range []struct {
		name    string
		report  *result.Report
		dialect Dialect
		want    string
	}{
		{"nobody", reportOf(), Commas, "student,total\n"},
		{"missing is zero", reportOf(marked("Amira", "a", 0), missing), Commas, "student,a,total\nAmira,0,0\nBram,0,0\n"},
		{"marks stay in their column", reportOf(marked("Amira", "b", 1), marked("Bram", "a", 2)), Commas, "student,a,b,total\nAmira,,1,1\nBram,2,,2\n"},
		{"accents need a byte order mark", reportOf(marked("Zoë", "a", 1)), Commas, "\uFEFFstudent,a,total\nZoë,1,1\n"},
		{"Dutch", reportOf(marked("Maes; J.", "a", 1.5), marked("Maes; J.", "b", -0.25)), Semicolons, "student;a;b;total\n\"Maes; J.\";1,5;-0,25;1,25\n"},
		{"no formulas", reportOf(marked("=1+1", "@a", 1), marked("x;=2", "@a", 1)), Commas, "student,'@a,total\n'=1+1,1,1\nx;'=2,1,1\n"},
		{"circumstances", eventfulClass(), Commas, `student,a,b,total,notes
Amira,0.1,0.2,0.3,
Bram,0,0.2,0.2,a: missing (only a PDF)
Daan,error,0.2,error,a: the grader failed (disk full)
Elif,4,0.2,4.2,"a: handed in late, on 2026-03-02 09:14 +01:00"
Femke,7.5,0.2,7.7,a: mark adjusted from 3 to 7.5 (appeal)
Gijs,6,0.2,6.2,a: the grader failed | a: mark set to 6 (read it)
Hanne,0,0.2,0.2,a: extension until 2026-03-02 09:14 +01:00 (ill)
`},
	} {
		t.Run(test.name, func(t *testing.T) {
			var got strings.Builder
			must(t, WriteCSV(&got, test.report, test.dialect))
			equal(t, got.String(), test.want)
		})
	}
}

func TestEachCircumstanceAloneAddsNotes(t *testing.T) {
	for _, r := range eventfulClass().Results {
		var got strings.Builder
		must(t, WriteCSV(&got, reportOf(r), Commas))
		want := r.Exercise == "a" && r.Student != "Amira" && r.Student != "Bram"
		if strings.Contains(got.String(), ",notes\n") != want {
			t.Errorf("notes wanted: %t, in\n%s", want, &got)
		}
	}
}

func TestAMarkInDoubtDecidesNoPass(t *testing.T) {
	doubt := []i18n.Text{i18n.Verbatim("may be the same person as Jan Peters")}
	for name, test := range map[string]struct {
		first  float64 // of 10
		second result.Result
		want   string
	}{
		"a plain 0":           {5, result.Result{}, "no"},
		"a doubtful 0":        {5, result.Result{Attention: doubt}, ""},
		"that is checked":     {5, result.Result{Attention: doubt, Review: &result.Review{Checked: true}}, "no"},
		"that cannot decide":  {1, result.Result{Attention: doubt}, "no"},
		"markers in conflict": {5, result.Result{Score: 7, Review: &result.Review{Conflict: true}}, ""},
	} {
		test.second.MaxScore = 10
		r := row{results: []*result.Result{{Score: test.first, MaxScore: 10}, &test.second}}
		if got := r.passed(60); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
