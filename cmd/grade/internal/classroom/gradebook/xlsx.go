package gradebook

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/xuri/excelize/v2"
)

// workbook is one sheet of an .xlsx file.
type workbook struct {
	data  []byte
	sheet string
	// percentages is filled by [percentCells].
	percentages map[[2]int]bool
}

func (w workbook) open() (*excelize.File, error) {
	const maxUnpacked = 4 * maxFile
	return excelize.OpenReader(bytes.NewReader(w.data), excelize.Options{RawCellValue: true, UnzipSizeLimit: maxUnpacked})
}

// readWorkbook takes the first sheet of those with the most known headers.
func readWorkbook(path string, data []byte, known vocabulary) (best *table, err error) {
	f, err := workbook{data: data}.open()
	if err != nil {
		return nil, fmt.Errorf("%s: neither CSV nor a readable .xlsx file: %w", path, err)
	}
	defer func() { err = errors.Join(err, f.Close()) }()
	most := -1
	for _, sheet := range f.GetSheetList() {
		cells, err := f.GetRows(sheet)
		if err != nil {
			return nil, fmt.Errorf("%s: sheet %q: %w", path, sheet, err)
		}
		rows := make([]row, len(cells))
		for i, line := range cells {
			for j := range line {
				line[j] = trimCell(line[j])
			}
			rows[i] = row{line: i + 1, cells: line}
		}
		if t, recognised := newTable(path, rows, known, nil); recognised > most {
			t.store = workbook{data, sheet, percentCells(f, sheet, t)}
			best, most = t, recognised
		}
	}
	if best == nil {
		return nil, fmt.Errorf("%s: neither CSV nor an .xlsx file with a sheet", path)
	}
	return best, nil
}

func (workbook) prefersComma() bool { return false }

func (w workbook) apply(edits []edit) (_ []byte, err error) {
	f, err := w.open()
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, f.Close()) }()
	for _, e := range edits {
		if err := w.set(f, e); err != nil {
			return nil, err
		}
	}

	// A formula's stored value is from before the marks. Not every spreadsheet
	// heeds the flag, but all work out a formula that has no value.
	if err := f.UpdateLinkedValue(); err != nil {
		return nil, err
	}
	if err := f.SetCalcProps(&excelize.CalcPropsOptions{FullCalcOnLoad: new(true)}); err != nil {
		return nil, err
	}
	out, err := f.WriteToBuffer()
	if err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

func (w workbook) set(f *excelize.File, e edit) error {
	cell, err := excelize.CoordinatesToCellName(e.column+1, e.row.line)
	if err != nil {
		return err
	}
	if number, ok := parseNumber(e.text); ok {
		return f.SetCellFloat(w.sheet, cell, number, -1, 64)
	}
	return f.SetCellStr(w.sheet, cell, e.text)
}
