package gradebook

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/fold"
)

const maxFile = 64 << 20

// table is a CSV file or a worksheet, from its header down.
type table struct {
	path   string
	header row // without cells if none was found
	rows   []row
	store  store
}

type row struct {
	line  int
	cells []string // trimmed
	spans []span   // where each cell is in a CSV file
}

// store is the file behind a table.
type store interface {
	// apply returns the file with nothing changed but the edits.
	apply(edits []edit) ([]byte, error)
	// prefersComma reports whether its user probably writes 7,5.
	prefersComma() bool
}

// edit sets a cell. Edits come in the order of the file.
type edit struct {
	row    row
	column int
	text   string
}

// cell returns "" for a column that is absent.
func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// isEmpty also holds for a rule of dashes or the like.
func (r row) isEmpty() bool {
	return !slices.ContainsFunc(r.cells, func(cell string) bool { return fold.Squash(cell) != "" })
}

// isRemark reports whether r is a comment or a row of totals.
func (r row) isRemark() bool {
	const summaries vocabulary = "total totals totaal average gemiddelde mean median mediaan sum"
	return summaries.has(r.cell(0)) && !strings.ContainsFunc(strings.Join(r.cells[1:], ""), unicode.IsLetter) || strings.HasPrefix(r.cell(0), "# ")
}

// vocabulary lists the squashed headers that one kind of column may have.
type vocabulary string

func (v vocabulary) has(header string) bool {
	return slices.Contains(strings.Fields(string(v)), fold.Squash(header))
}

// find returns the column whose header comes first in v, or -1.
func (t *table) find(v vocabulary) int {
	for name := range strings.FieldsSeq(string(v)) {
		if i := slices.IndexFunc(t.header.cells, vocabulary(name).has); i >= 0 {
			return i
		}
	}
	return -1
}

func (t *table) errorf(r row, format string, args ...any) error {
	return diag.Errorf(diag.Pos{File: t.path, Line: r.line}, format, args...)
}

// readTable takes as the header the early row with the most headers in known.
func readTable(path string, known vocabulary) (*table, error) {
	data, err := readFile(path)
	if err != nil {
		return nil, err
	}
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return readWorkbook(path, data, known)
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return nil, fmt.Errorf("%s: this is an old or locked Excel file: save it as CSV or as .xlsx without a password", path)
	}
	return readCSV(path, data, known)
}

func readFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(f, maxFile+1))
	if len(data) > maxFile {
		err = fmt.Errorf("%s: larger than %d MB", path, maxFile>>20)
	}
	return data, errors.Join(err, f.Close())
}

// newTable also returns the number of headers that it recognised.
func newTable(path string, rows []row, known vocabulary, s store) (t *table, recognised int) {
	const maxTitleRows = 30
	rows = slices.DeleteFunc(rows, row.isEmpty)
	t = &table{path: path, rows: rows, store: s}
	for i, r := range rows[:min(len(rows), maxTitleRows)] {
		count := 0
		for _, cell := range r.cells {
			if known.has(cell) {
				count++
			}
		}
		if count > recognised {
			t.header, t.rows, recognised = r, rows[i+1:], count
		}
	}
	t.rows = slices.DeleteFunc(t.rows, func(r row) bool { return r.isRemark() || slices.Equal(r.cells, t.header.cells) })
	return t, recognised
}

// overflow returns the first row that has more cells than the header.
func (t *table) overflow() (row, bool) {
	for _, r := range t.rows {
		if n := max(len(t.header.cells), 1); len(r.cells) > n && strings.Join(r.cells[n:], "") != "" {
			return r, true
		}
	}
	return row{}, false
}

// trimCell also gives full-width digits and brackets their usual form.
func trimCell(text string) string {
	return strings.TrimSpace(strings.Trim(width.Fold.String(text), "\ufeff\u200b"))
}
