package casefile

import (
	"sort"
	"strings"
	"unicode/utf8"

	"example.com/grade/cmd/grade/internal/text/diag"
)

// source is YAML text with an index of its lines. It converts between byte offsets in the text
// and positions in the file, of which the text may be only a part.
type source struct {
	text   string
	origin diag.Pos // of the first character; every line starts in its column
	starts []int    // the offset of each line

	// The last answer of offset, which keeps a very long line from taking
	// quadratic time.
	lastLine, lastCol, lastOffset int
}

func newSource(text string, origin diag.Pos) *source {
	origin.Line, origin.Col = max(origin.Line, 1), max(origin.Col, 1)
	s := &source{text: text, origin: origin, starts: []int{0}}
	for i := range len(text) {
		if text[i] == '\n' {
			s.starts = append(s.starts, i+1)
		}
	}
	return s
}

// place turns a line and column of the text, from 1, into a position in the file.
func (s *source) place(line, col int) diag.Pos {
	return diag.Pos{File: s.origin.File, Line: s.origin.Line + line - 1, Col: s.origin.Col + col - 1}
}

// pos returns the position in the file of an offset in the text.
func (s *source) pos(offset int) diag.Pos {
	return s.place(s.lineOf(offset), s.column(offset)+1)
}

// offset returns the offset of a line and a column of the text. Both count from 1, and the
// column counts characters.
func (s *source) offset(line, col int) int {
	if line > len(s.starts) {
		return len(s.text)
	}
	if line != s.lastLine || col < s.lastCol {
		s.lastLine, s.lastCol, s.lastOffset = line, 1, s.starts[max(line, 1)-1]
	}
	for ; s.lastCol < col && s.lastOffset < len(s.text); s.lastCol++ {
		_, size := utf8.DecodeRuneInString(s.text[s.lastOffset:])
		s.lastOffset += size
	}
	return s.lastOffset
}

// lineOf returns the number, from 1, of the line that holds offset.
func (s *source) lineOf(offset int) int { return sort.SearchInts(s.starts, offset+1) }

func (s *source) lineStart(offset int) int { return s.starts[s.lineOf(offset)-1] }

// lineEnd returns the offset of the line end that follows offset, or of the text's end.
func (s *source) lineEnd(offset int) int {
	if line := s.lineOf(offset); line < len(s.starts) {
		return s.starts[line] - 1
	}
	return len(s.text)
}

// nextLine returns the offset of the line after offset's, or of the text's end.
func (s *source) nextLine(offset int) int { return min(s.lineEnd(offset)+1, len(s.text)) }

// line returns the line with that number, from 1, without its end.
func (s *source) line(number int) string { return s.restOfLine(s.starts[number-1]) }

func (s *source) restOfLine(offset int) string { return s.text[offset:s.lineEnd(offset)] }

// column counts the characters before offset on its line.
func (s *source) column(offset int) int {
	return utf8.RuneCountInString(s.text[s.lineStart(offset):offset])
}

// skip returns the offset of what follows comments and the characters in set.
func (s *source) skip(offset int, set string) int {
	for offset < len(s.text) {
		switch c := s.text[offset]; {
		case c == '#':
			offset = s.lineEnd(offset)
		case strings.IndexByte(set, c) >= 0:
			offset++
		default:
			return offset
		}
	}
	return offset
}

const whitespace = " \t\n"

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\n' }

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

func indentation(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

// excerpt shortens a teacher's text to what fits in a message.
func excerpt(text string) string {
	const most = 60
	count := 0
	for i := range text {
		if count++; count > most {
			return text[:i] + "…"
		}
	}
	return text
}
