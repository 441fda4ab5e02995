package overview

import (
	"bytes"
	"encoding/csv"
	"io"
	"strings"
	"unicode/utf8"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/escape"
)

// Dialect is a way to write CSV.
type Dialect int

// The dialects.
const (
	Commas     Dialect = iota // with decimal points
	Semicolons                // with decimal commas, as Dutch Excel expects
)

// errorCell stands in place of a mark that the grader could not give.
const errorCell = "error"

// WriteCSV writes grades.csv: student, a column for each exercise, total, passed if the
// report has a pass mark, and notes if there is more to tell about any mark. Missing work
// is 0; where the grader failed, mark and total read "error".
func WriteCSV(w io.Writer, report *result.Report, dialect Dialect) error {
	t := newTable(report)
	withNotes := t.needsNotes()
	records := [][]string{dialect.header(t, withNotes)}
	for _, row := range t.rows {
		records = append(records, dialect.record(row, t.pass, withNotes))
	}

	var buf bytes.Buffer
	out := csv.NewWriter(&buf)
	if dialect == Semicolons {
		out.Comma = ';'
	}
	if err := out.WriteAll(records); err != nil {
		return err
	}
	// Excel reads UTF-8 only after a byte order mark, which many scripts take
	// for part of the first heading. ASCII reads the same without one.
	if bytes.ContainsFunc(buf.Bytes(), func(r rune) bool { return r >= utf8.RuneSelf }) {
		if _, err := io.WriteString(w, "\uFEFF"); err != nil {
			return err
		}
	}
	_, err := buf.WriteTo(w)
	return err
}

func (d Dialect) header(t table, withNotes bool) []string {
	header := []string{"student"}
	for _, ex := range t.exercises {
		header = append(header, d.text(ex.name))
	}
	header = append(header, "total")
	if t.pass != nil {
		header = append(header, "passed")
	}
	if withNotes {
		header = append(header, "notes")
	}
	return header
}

func (d Dialect) record(row row, pass *float64, withNotes bool) []string {
	record := []string{d.text(row.student)}
	for _, r := range row.results {
		record = append(record, d.mark(r))
	}
	if total, ok := row.total(); ok {
		record = append(record, d.number(total))
	} else {
		record = append(record, errorCell)
	}
	if pass != nil {
		record = append(record, row.passed(*pass))
	}
	if withNotes {
		record = append(record, d.text(row.notes()))
	}
	return record
}

func (d Dialect) mark(r *result.Result) string {
	switch {
	case r == nil:
		return ""
	case isUngraded(r):
		return errorCell
	}
	return d.number(r.Score)
}

func (d Dialect) number(x float64) string {
	if d == Semicolons {
		return decimalComma(x)
	}
	return decimal(x)
}

// text keeps s from being a formula, also in a spreadsheet that expects the
// other dialect and so starts a new cell in the middle of s.
func (d Dialect) text(s string) string {
	other := ";"
	if d == Semicolons {
		other = ","
	}
	parts := strings.Split(s, other)
	for i, part := range parts {
		parts[i] = escape.Cell(part)
	}
	return strings.Join(parts, other)
}
