package overview

import (
	"fmt"
	"io"
	"testing"

	"github.com/xuri/excelize/v2"

	"example.com/grade/cmd/grade/internal/result"
)

// manyCases returns a class of three on an exercise of n cases, of which every tenth fails.
func manyCases(n int) *result.Report {
	var results []result.Result
	for _, student := range []string{"Amira", "Bram", "Daan"} {
		r := marked(student, "a", 0)
		r.Cases = make([]result.Case, n)
		for i := range r.Cases {
			r.Cases[i] = result.Case{Name: fmt.Sprint("case ", i), Status: result.Passed, MaxScore: 1}
			if i%10 == 0 {
				r.Cases[i].Status = result.Wrong
			}
		}
		r.Tally()
		results = append(results, r)
	}
	return reportOf(results...)
}

func TestXLSXHoldsMoreCasesThanASheetHasColumns(t *testing.T) {
	book := workbook(t, manyCases(excelize.MaxColumns))
	equal(t, book.GetSheetList(), []string{"Grades", "Cases", "Cases 2"})
	rows, err := book.GetRows("Cases 2")
	must(t, err)
	equal(t, rows[:2], [][]string{{"student", "a: case 16383 (of 1)"}, {"Amira", "1"}})
	width, err := book.GetColWidth("Cases 2", "B")
	must(t, err)
	equal(t, width, caseWidth)
}

func BenchmarkManyCases(b *testing.B) {
	for name, write := range outputs() {
		for _, n := range []int{1000, 4000} {
			report := manyCases(n)
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for b.Loop() {
					if err := write(io.Discard, report); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
