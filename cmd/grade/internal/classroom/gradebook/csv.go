package gradebook

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/textfile"
)

const bom = "\ufeff"

// csvFile keeps a file's own bytes, so that writing changes only what it must.
type csvFile struct {
	text      []byte            // as on disk, or as UTF-8 if the file is wide
	wide      encoding.Encoding // UTF-16 or UTF-32; else nil
	delimiter byte
}

type span struct{ start, end int }

func readCSV(path string, data []byte, known vocabulary) (*table, error) {
	decoded, err := textfile.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	file := csvFile{text: data}
	if bytes.IndexByte(data, 0) >= 0 {
		if file, err = widen(data, decoded); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	var best *table
	var bestErr error
	bestScore := -1
	for _, file.delimiter = range delimiters(decoded) {
		rows, err := file.parse(path)
		t, recognised := newTable(path, rows, known, file)
		score := 2 * recognised
		if _, ragged := t.overflow(); !ragged || len(t.header.cells) > 1 {
			score++
		}
		if score > bestScore {
			best, bestErr, bestScore = t, err, score
		}
	}
	if r, ragged := best.overflow(); ragged && bestErr == nil && best.header.cells != nil {
		bestErr = best.errorf(r, "this row has more cells than the header: put a cell that holds the separator, such as \"7,5\", in double quotes")
	}
	return best, bestErr
}

func delimiters(text []byte) []byte {
	first, _, _ := bytes.Cut(text, []byte("\n"))
	if declared, ok := bytes.CutPrefix(bytes.TrimLeft(first, `"`), []byte("sep=")); ok && len(declared) > 0 && declared[0] < utf8.RuneSelf {
		return declared[:1]
	}
	return []byte(",;\t|")
}

// widen finds the encoding that gives the text which the file is known to hold.
func widen(data, decoded []byte) (csvFile, error) {
	for _, wide := range []encoding.Encoding{
		unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM), utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM),
	} {
		text, _ := wide.NewDecoder().Bytes(data) // a wrong guess shows below
		if again, _ := textfile.Decode(text); bytes.Equal(again, decoded) && bytes.IndexByte(text, 0) < 0 {
			return csvFile{text: text, wide: wide}, nil
		}
	}
	return csvFile{}, errors.New("its encoding is not known: save it as UTF-8")
}

// parse returns the rows up to any mistake.
func (f csvFile) parse(path string) ([]row, error) {
	text, lineStarts := f.plainLines()
	rows, err := f.parseLines(text, lineStarts, false)
	if errors.Is(err, csv.ErrBareQuote) { // as in: Jan "Jantje" Peeters
		rows, err = f.parseLines(text, lineStarts, true)
	}
	if bad, ok := errors.AsType[*csv.ParseError](err); ok {
		err = diag.Errorf(diag.Pos{File: path, Line: bad.StartLine}, "a double quote is not closed, or text follows the closing one")
	}
	return rows, err
}

// plainLines returns the text, less any byte order mark, with each lone CR made
// a line feed, and the offset in f.text of each line.
func (f csvFile) plainLines() (text []byte, lineStarts []int) {
	text = slices.Clone(bytes.TrimLeft(f.text, bom))
	skipped := len(f.text) - len(text)
	lineStarts = []int{skipped}
	for i, c := range text {
		if c == '\n' || c == '\r' && (i+1 == len(text) || text[i+1] != '\n') {
			text[i] = '\n'
			lineStarts = append(lineStarts, skipped+i+1)
		}
	}
	return text, lineStarts
}

func (f csvFile) parseLines(text []byte, lineStarts []int, lazy bool) ([]row, error) {
	r := csv.NewReader(bytes.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.LazyQuotes, r.TrimLeadingSpace = rune(f.delimiter), -1, lazy, f.delimiter != '\t'
	var rows []row
	for {
		cells, err := r.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		}
		if err != nil {
			return rows, err
		}
		next := row{cells: cells, spans: make([]span, len(cells))}
		next.line, _ = r.FieldPos(0)
		end := len(bytes.TrimRight(f.text[:lineStarts[0]+int(r.InputOffset())], "\r\n"))
		for i := range slices.Backward(cells) {
			line, col := r.FieldPos(i)
			start := min(lineStarts[line-1]+col-1, end)
			next.spans[i], cells[i] = span{start, end}, trimCell(decodeCell(cells[i]))
			end = max(bytes.LastIndexByte(f.text[:start], f.delimiter), 0)
		}
		if !strings.HasPrefix(cells[0], "sep=") {
			rows = append(rows, next)
		}
	}
}

func decodeCell(raw string) string {
	if utf8.ValidString(raw) {
		return raw
	}
	text, _ := charmap.Windows1252.NewDecoder().String(raw) // every byte has a meaning
	return text
}

func (f csvFile) prefersComma() bool { return f.delimiter == ';' }

func (f csvFile) apply(edits []edit) ([]byte, error) {
	var out []byte
	copied, line, width := 0, 0, 0
	for _, e := range edits {
		if e.row.line != line {
			line, width = e.row.line, len(e.row.spans)
		}
		at := e.row.spans[min(e.column, len(e.row.spans)-1)]
		wasQuoted := bytes.HasPrefix(f.text[at.start:at.end], []byte(`"`))
		if e.column >= len(e.row.spans) {
			at.start, wasQuoted = at.end, false
		}
		out = append(out, f.text[copied:at.start]...)
		for ; width <= e.column; width++ {
			out = append(out, f.delimiter)
		}
		out = append(out, f.encodeCell(e.text, wasQuoted)...)
		copied = at.end
	}
	out = append(out, f.text[copied:]...)
	if f.wide != nil {
		return f.wide.NewEncoder().Bytes(out)
	}
	return out, nil
}

func (f csvFile) encodeCell(text string, quoted bool) string {
	if quoted || strings.ContainsAny(text, "\"\r\n"+string(rune(f.delimiter))) {
		text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	if isASCII := utf8.RuneCountInString(text) == len(text); !isASCII && !utf8.Valid(f.text) {
		text, _ = encoding.ReplaceUnsupported(charmap.Windows1252.NewEncoder()).String(text) // cannot fail
	}
	return text
}
