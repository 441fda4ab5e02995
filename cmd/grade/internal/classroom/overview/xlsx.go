package overview

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/xuri/excelize/v2"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/escape"
)

// sheet is a worksheet with a row for each student.
type sheet struct {
	name        string
	columns     []column
	usualWidth  int // setting the width of n columns one by one takes excelize n³ steps
	headerLines int
	cells       func(row, styles) []any // values as excelize takes them
}

type column struct {
	heading string
	width   int
	numeric bool
}

// WriteXLSX writes grades.xlsx: a sheet of marks with notes, and a sheet with
// the points for each case. It holds no formulas.
func WriteXLSX(w io.Writer, report *result.Report) (err error) {
	book := excelize.NewFile()
	defer func() { err = errors.Join(err, book.Close()) }()

	t := newTable(report)
	sheets := append([]sheet{gradesSheet(t)}, casesSheets(t)...)
	styles, err := newStyles(book)
	if err != nil {
		return err
	}
	if err := book.SetSheetName(book.GetSheetName(0), sheets[0].name); err != nil {
		return err
	}
	for _, s := range sheets[1:] {
		if _, err := book.NewSheet(s.name); err != nil {
			return err
		}
	}
	for _, s := range sheets {
		if err := s.write(book, t.rows, styles); err != nil {
			return fmt.Errorf("sheet %s: %w", s.name, err)
		}
	}
	packed, err := book.WriteToBuffer()
	if err != nil {
		return err
	}
	return writeSortedZip(w, packed.Bytes())
}

func (s sheet) write(book *excelize.File, rows []row, styles styles) error {
	usual := excelize.SheetPropsOptions{DefaultColWidth: new(float64(s.usualWidth))}
	if err := book.SetSheetProps(s.name, &usual); err != nil {
		return err
	}
	out, err := book.NewStreamWriter(s.name)
	if err != nil {
		return err
	}
	if err := s.writeHeader(out, styles); err != nil {
		return err
	}
	for i, row := range rows {
		if err := out.SetRow("A"+strconv.Itoa(i+2), s.cells(row, styles)); err != nil {
			return err
		}
	}
	return out.Flush()
}

func (s sheet) writeHeader(out *excelize.StreamWriter, styles styles) error {
	const lineHeight, padding = 15, 5
	header := make([]any, len(s.columns))
	for i, c := range s.columns {
		style := styles.heading
		if c.numeric {
			style = styles.numericHeading
		}
		header[i] = excelize.Cell{StyleID: style, Value: escape.Visible(c.heading)}
		if c.width == s.usualWidth {
			continue
		}
		if err := out.SetColWidth(i+1, i+1, float64(c.width)); err != nil {
			return err
		}
	}
	frozen := excelize.Panes{Freeze: true, XSplit: 1, YSplit: 1, TopLeftCell: "B2", ActivePane: "bottomRight"}
	if err := out.SetPanes(&frozen); err != nil {
		return err
	}
	return out.SetRow("A1", header, excelize.RowOpts{Height: float64(max(1, s.headerLines)*lineHeight + padding)})
}

// styles holds the numbers by which a workbook knows its cell styles.
type styles struct {
	heading, numericHeading, literal, total, failed, missing, fault int
}

func newStyles(book *excelize.File) (styles, error) {
	const textFormat = 49 // "@": stays text, also after it is edited
	var errs []error
	add := func(style excelize.Style) int {
		id, err := book.NewStyle(&style)
		errs = append(errs, err)
		return id
	}
	font := func(color string, bold bool) *excelize.Font {
		return &excelize.Font{Family: "Calibri", Size: 11, Color: color, Bold: bold}
	}
	fill := func(color string) excelize.Fill {
		return excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{color}}
	}
	right := &excelize.Alignment{Horizontal: "right", WrapText: true}
	s := styles{
		heading:        add(excelize.Style{Font: font("000000", true), Fill: fill("E1EDFB")}),
		numericHeading: add(excelize.Style{Font: font("000000", true), Fill: fill("E1EDFB"), Alignment: right}),
		literal:        add(excelize.Style{NumFmt: textFormat}),
		total:          add(excelize.Style{Font: font("000000", true)}),
		failed:         add(excelize.Style{Fill: fill("FDE3C8")}),
		missing:        add(excelize.Style{Font: font("5A6472", false), Alignment: right}),
		fault:          add(excelize.Style{Font: font("A8350C", true), Alignment: right}),
	}
	return s, errors.Join(errs...)
}

// text needs no guard against formulas: in a workbook a cell has a type.
func (s styles) text(text string) any {
	if text == "" {
		return nil
	}
	return excelize.Cell{StyleID: s.literal, Value: escape.Visible(text)}
}

// writeSortedZip copies an archive with its entries in order of name, since
// excelize writes streamed sheets in the random order of a map.
func writeSortedZip(w io.Writer, archive []byte) error {
	in, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		return err
	}
	slices.SortFunc(in.File, func(a, b *zip.File) int { return cmp.Compare(a.Name, b.Name) })
	out := zip.NewWriter(w)
	for _, file := range in.File {
		if err := out.Copy(file); err != nil {
			return err
		}
	}
	return out.Close()
}
