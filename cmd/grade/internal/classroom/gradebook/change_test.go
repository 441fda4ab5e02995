package gradebook

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/xuri/excelize/v2"

	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/result"
)

// adjustmentIn reads a file about An's exercise p, whose cases are worth 8 and its rubric 2.
func adjustmentIn(path string) (roster.Adjustment, error) {
	all, err := ReadAdjustments(path, []roster.Student{{Name: "An"}}, Options{
		Exercises: []*course.Exercise{{Name: "p", Cases: []course.Case{{Points: 8}}}},
		Rubrics:   map[string][]result.Criterion{"p": {{Name: "stijl", Max: 2}}},
	})
	return all[roster.Slot{Student: "An", Exercise: "p"}], err
}

func TestChangesAndCriteria(t *testing.T) {
	read := func(text string) (roster.Adjustment, error) {
		path := filepath.Join(t.TempDir(), "adjust.csv")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return adjustmentIn(path)
	}
	equal(t, must(read("student;verschil;criterium;punten;reden\nAn;−0,5;;;a\nAn;'+1;;;\nAn;-10 %;Stijl;1,5;b\n")),
		roster.Adjustment{
			Criteria: []result.Criterion{{Name: "stijl", Points: new(1.5), Max: 2, Reason: "b"}},
			Changes:  []result.Change{{Points: -0.5, Reason: "a"}, {Points: 1}, {Percent: -10, Reason: "b"}},
		})

	for rows, want := range map[string]string{
		"An,,,half,":                   "is not a change",
		"An,,,-11,":                    "does not fit a mark out of 10",
		"An,,,-0,5":                    "if you mean a change of -0,5",
		"An,stil,1,,":                  `did you mean "stijl"`,
		"An,stijl,3,,":                 "out of 2",
		"An,stijl,,-1,":                "no points for the criterion",
		"An,stijl,1,,x\nAn,stijl,2,,x": "line 2 gives An other points",
	} {
		_, err := read("student,criterion,points,change,reason\n" + rows + "\n")
		fails(t, err, want)
	}
}

func TestAPercentageInAWorkbook(t *testing.T) {
	const percentFormat = 9
	f, path := excelize.NewFile(), filepath.Join(t.TempDir(), "adjust.xlsx")
	for _, err := range []error{
		f.SetSheetRow("Sheet1", "A1", &[]any{"student", "change"}),
		f.SetSheetRow("Sheet1", "A2", &[]any{"An", -0.1}),
		f.SetSheetRow("Sheet1", "A3", &[]any{"An", -0.1}),
		f.SetCellStyle("Sheet1", "B2", "B2", must(f.NewStyle(&excelize.Style{NumFmt: percentFormat}))),
		f.SaveAs(path),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	equal(t, must(adjustmentIn(path)).Changes, []result.Change{{Percent: -10}, {Points: -0.1}})
}
