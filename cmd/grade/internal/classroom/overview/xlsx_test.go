package overview

import (
	"bytes"
	"testing"

	"github.com/xuri/excelize/v2"

	"example.com/grade/cmd/grade/internal/result"
)

func workbook(t *testing.T, report *result.Report) *excelize.File {
	t.Helper()
	var buf bytes.Buffer
	must(t, WriteXLSX(&buf, report))
	book, err := excelize.OpenReader(&buf)
	must(t, err)
	t.Cleanup(func() { must(t, book.Close()) })
	return book
}

func TestXLSXGrades(t *testing.T) {
	book := workbook(t, eventfulClass())
	rows, err := book.GetRows("Grades")
	must(t, err)
	equal(t, rows[:4], [][]string{
		{"student", "a", "b", "total", "notes"},
		{"Amira", "0.1", "0.2", "0.3"},
		{"Bram", "missing", "0.2", "0.2", "a: missing (only a PDF)"},
		{"Daan", "error", "0.2", "error", "a: the grader failed (disk full)"},
	})
	for _, sheet := range book.GetSheetList() {
		panes, err := book.GetPanes(sheet)
		must(t, err)
		if !panes.Freeze || panes.YSplit != 1 {
			t.Errorf("the header of %s is not frozen: %+v", sheet, panes)
		}
	}
}

func TestXLSXCases(t *testing.T) {
	r := marked("Amira", "a", 2)
	r.Cases = []result.Case{{Name: "x", Status: result.Passed, Score: 2, MaxScore: 2}, {Name: "y", Status: result.Wrong, MaxScore: 0.5}}
	failed := marked("Bram", "a", 0)
	failed.Status = result.StatusError
	rows, err := workbook(t, reportOf(r, failed)).GetRows("Cases")
	must(t, err)
	equal(t, rows, [][]string{{"student", "a: x (of 2)", "a: y (of 0.5)"}, {"Amira", "2", "0"}, {"Bram", "error", "error"}})
}

func TestXLSXNamesAreTextAndMarksNumbers(t *testing.T) {
	for _, name := range []string{"=1+1", "007", "1-2", "Zoë <&>", " x ", "a_x0041_b"} {
		book := workbook(t, reportOf(marked(name, "a", 1.5)))
		got, err := book.GetCellValue("Grades", "A2")
		must(t, err)
		equal(t, got, name)
		// A cell without a type is a number.
		for cell, want := range map[string]excelize.CellType{"A2": excelize.CellTypeInlineString, "B2": excelize.CellTypeUnset, "C2": excelize.CellTypeUnset} {
			kind, err := book.GetCellType("Grades", cell)
			must(t, err)
			equal(t, kind, want)
		}
	}
}
