package overview

import (
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/escape"
)

// Widths of columns, in characters.
const (
	markWidth    = 11
	caseWidth    = 18
	maxTextWidth = 50
	notesWidth   = 90
)

// gradesSheet is grades.csv, but for missing work, which it names.
func gradesSheet(t table) sheet {
	s := sheet{name: "Grades", columns: []column{studentColumn(t)}, usualWidth: markWidth}
	for _, ex := range t.exercises {
		s.columns = append(s.columns, column{ex.name, max(markWidth, textWidth(ex.name)), true})
	}
	s.columns = append(s.columns, column{"total", markWidth, true})
	if t.pass != nil {
		s.columns = append(s.columns, column{"passed", markWidth, false})
	}
	s.columns = append(s.columns, column{"notes", notesWidth, false})
	s.cells = func(row row, styles styles) []any {
		cells := []any{styles.text(row.student)}
		for _, r := range row.results {
			cells = append(cells, markCell(r, styles))
		}
		total := excelize.Cell{StyleID: styles.fault, Value: errorCell}
		if sum, ok := row.total(); ok {
			total = excelize.Cell{StyleID: styles.total, Value: sum}
		}
		if cells = append(cells, total); t.pass != nil {
			cells = append(cells, styles.text(row.passed(*t.pass)))
		}
		return append(cells, styles.text(row.notes()))
	}
	return s
}

// A caseIndex is the place of a case in a table.
type caseIndex struct{ exercise, inExercise int }

// casesSheets have what each case earned, before any adjustment. There are several
// only if the cases outnumber a sheet's columns.
func casesSheets(t table) (sheets []sheet) {
	var all []caseIndex
	for e, ex := range t.exercises {
		for c := range ex.cases {
			all = append(all, caseIndex{e, c})
		}
	}

	const most = excelize.MaxColumns - 1
	sheets = append(sheets, casesSheet(t, "Cases", all[:min(len(all), most)]))
	for cases := range slices.Chunk(all[min(len(all), most):], most) {
		sheets = append(sheets, casesSheet(t, "Cases "+strconv.Itoa(len(sheets)+1), cases))
	}
	return sheets
}

func casesSheet(t table, name string, cases []caseIndex) sheet {
	s := sheet{name: name, columns: []column{studentColumn(t)}, usualWidth: caseWidth, headerLines: 4}
	for _, at := range cases {
		ex := &t.exercises[at.exercise]
		c := &ex.cases[at.inExercise]
		s.columns = append(s.columns, column{ex.name + ": " + c.Name + " (of " + decimal(c.MaxScore) + ")", caseWidth, true})
	}
	s.cells = func(row row, styles styles) []any {
		cells := []any{styles.text(row.student)}
		for _, at := range cases {
			cells = append(cells, caseCell(row.results[at.exercise], at.inExercise, styles))
		}
		return cells
	}
	return s
}

func markCell(r *result.Result, styles styles) any {
	if hasMark(r) {
		return r.Score
	}
	return unmarkedCell(r, styles)
}

func caseCell(r *result.Result, c int, styles styles) any {
	switch {
	case !wasGraded(r):
		return unmarkedCell(r, styles)
	case c >= len(r.Cases) || r.Cases[c].Status == result.Skipped:
		return nil
	case isFailure(r.Cases[c]):
		return excelize.Cell{StyleID: styles.failed, Value: r.Cases[c].Score}
	}
	return r.Cases[c].Score
}

func unmarkedCell(r *result.Result, styles styles) any {
	switch {
	case r == nil:
		return nil
	case r.Status == result.StatusError:
		return excelize.Cell{StyleID: styles.fault, Value: errorCell}
	}
	return excelize.Cell{StyleID: styles.missing, Value: string(result.StatusMissing)}
}

func studentColumn(t table) column {
	c := column{heading: "student", width: markWidth}
	for _, row := range t.rows {
		c.width = max(c.width, textWidth(row.student))
	}
	return c
}

func textWidth(s string) int {
	const margin = 3
	return min(maxTextWidth, utf8.RuneCountInString(escape.Visible(s))+margin)
}
