package python

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind uint8

const (
	end tokenKind = iota
	word
	number
	quoted   // a string with its prefix and quotes
	unclosed // a string that lacks its closing quote
	symbol
	newline // outside brackets
)

type token struct {
	kind       tokenKind
	text       string
	start, end int
}

// A scanner cuts any text into tokens; the parser refuses what is no Python.
type scanner struct {
	source string
	at     int
	depth  int // of brackets
}

func (s *scanner) next() token {
	s.skipSpace()
	start := s.at
	kind, size := s.measure(s.source[start:])
	s.at += size
	return token{kind, s.source[start:s.at], start, s.at}
}

func (s *scanner) skipSpace() {
	for s.at < len(s.source) {
		rest := s.source[s.at:]
		switch c, size := utf8.DecodeRuneInString(rest); {
		case c == '#':
			comment, _, _ := strings.Cut(rest, "\n")
			s.at += len(comment)
		case strings.HasPrefix(rest, "\\\n"):
			s.at += 2
		case unicode.IsSpace(c) && (c != '\n' || s.depth > 0):
			s.at += size
		default:
			return
		}
	}
}

func (s *scanner) measure(rest string) (tokenKind, int) {
	c, size := utf8.DecodeRuneInString(rest)
	switch {
	case rest == "":
		return end, 0
	case c == '\n':
		return newline, 1
	case isDigit(rest[0]) || c == '.' && len(rest) > 1 && isDigit(rest[1]):
		return number, numberSize(rest)
	case c == '"' || c == '\'':
		return stringSize(rest, 0)
	case c == '_' || unicode.IsLetter(c):
		size = len(rest) - len(strings.TrimLeftFunc(rest, inWord))
		if size <= 2 && size < len(rest) && (rest[size] == '"' || rest[size] == '\'') &&
			strings.Trim(rest[:size], "rbfuRBFU") == "" {
			return stringSize(rest, size)
		}
		return word, size
	case strings.ContainsRune("([{", c):
		s.depth++
	case strings.ContainsRune(")]}", c):
		s.depth = max(s.depth-1, 0)
	}
	for _, op := range [...]string{"**=", "//=", ">>=", "<<=", "...", "**", "//", "<<", ">>"} {
		if strings.HasPrefix(rest, op) {
			return symbol, len(op)
		}
	}
	if len(rest) > 1 && rest[1] == '=' && strings.ContainsRune("=!<>+-*/%&|^@", c) {
		size = 2
	}
	return symbol, size
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func inWord(c rune) bool { return c == '_' || unicode.IsLetter(c) || unicode.IsDigit(c) }

func numberSize(text string) int {
	hexadecimal := strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0X")
	for i := 1; i < len(text); i++ {
		c := text[i]
		sign := (c == '+' || c == '-') && !hexadecimal && (text[i-1] == 'e' || text[i-1] == 'E')
		if !sign && c != '.' && (c >= utf8.RuneSelf || !inWord(rune(c))) {
			return i
		}
	}
	return len(text)
}

func openingQuote(text string) string {
	if triple := strings.Repeat(text[:1], 3); strings.HasPrefix(text, triple) {
		return triple
	}
	return text[:1]
}

func stringSize(text string, prefix int) (tokenKind, int) {
	quote := openingQuote(text[prefix:])
	for i := prefix + len(quote); i < len(text); i++ {
		switch {
		case text[i] == '\\':
			i++
		case strings.HasPrefix(text[i:], quote):
			return quoted, i + len(quote)
		case text[i] == '\n' && len(quote) == 1:
			return unclosed, i
		}
	}
	return unclosed, len(text)
}

// LogicalLine returns the start of source up to the first line end that is
// outside brackets and strings. If a bracket is never closed, that is one line.
func LogicalLine(source string) string {
	s := scanner{source: source}
	for {
		switch t := s.next(); {
		case t.kind == newline, t.kind == end && s.depth == 0:
			return source[:t.start]
		case t.kind == end, t.kind == unclosed:
			line, _, _ := strings.Cut(source, "\n")
			return line
		}
	}
}

// Mentions returns the names, without attributes, and the strings in source,
// which need not be valid.
func Mentions(source string) (names, texts []string) {
	s := scanner{source: source}
	for previous, t := (token{}), s.next(); t.kind != end; previous, t = t, s.next() {
		if t.kind == word && previous.text != "." {
			names = append(names, t.text)
		}
		if t.kind == quoted {
			if n, err := Expression(t.text); err == nil && n.Kind == String {
				texts = append(texts, n.Text)
			}
		}
	}
	return names, texts
}

// OpensBlock reports whether a logical line is the head of a compound statement.
func OpensBlock(line string) bool {
	s := scanner{source: line}
	if !isBlockKeyword(s.next().text) {
		return false
	}
	for t := s.next(); t.kind != end; t = s.next() {
		if t.text == ":" && s.depth == 0 {
			return true
		}
	}
	return false
}

func isBlockKeyword(text string) bool {
	switch text {
	case "def", "class", "for", "while", "if", "elif", "else", "with", "try", "except", "finally", "async":
		return true
	}
	return false
}

func isKeyword(text string) bool {
	switch text {
	case "and", "or", "not", "in", "is", "as", "from", "import", "assert", "lambda",
		"del", "pass", "return", "raise", "yield", "await", "global", "nonlocal", "break", "continue":
		return true
	}
	return isBlockKeyword(text)
}
