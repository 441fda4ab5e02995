package advice

import (
	"go/token"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// A lexeme is a word, a literal or an operator. Go's own scanner will not do here,
// because the lines that need advice are partly Python.
type lexeme struct {
	text       string
	start, end int  // its bytes in the file
	tight      bool // no white space comes before it
}

const lexemeSyntax = `//.*|/\*.*?\*/|#.*|` +
	`""".*?"""|'''.*?'''|"""|'''|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|` + "`[^`]*`|" +
	`\d[\d_]*(?:\.\d+)?(?:[eE][-+]?\d+)?|[\pL_][\pL\d_]*|` +
	`>>>|\.\.\.|===|!==|\*\*=?|&&|\|\||\+\+|--|<<|>>|<-|->|=>|=<|<>|[-+*/%&|^:=!<>]=|\S`

var codeLexemes = lazyregexp.New(lexemeSyntax)

// lex returns the lexemes of one line that starts at offset in its file, without Go's comments.
func lex(line string, offset int) []lexeme { return lexWith(codeLexemes(), line, offset) }

func lexWith(syntax *regexp.Regexp, line string, offset int) (lexemes []lexeme) {
	end := -1
	for _, span := range syntax.FindAllStringIndex(line, -1) {
		text := line[span[0]:span[1]]
		if !strings.HasPrefix(text, "//") && !strings.HasPrefix(text, "/*") {
			lexemes = append(lexemes, lexeme{text, offset + span[0], offset + span[1], span[0] == end})
			end = span[1]
		}
	}
	return lexemes
}

// isOneOf reports whether l is one of the words, which have spaces between them.
func (l lexeme) isOneOf(words string) bool { return isOneOf(l.text, words) }

func isOneOf(word, words string) bool {
	return word != "" && !strings.Contains(word, " ") && strings.Contains(" "+words+" ", " "+word+" ")
}

// pythonOperators are names in Go, but never the names that a student means.
const pythonOperators = "and or not in is lambda"

func (l lexeme) isName() bool { return token.IsIdentifier(l.text) && !l.isOneOf(pythonOperators) }

func (l lexeme) isNumber() bool {
	first, _ := utf8.DecodeRuneInString(l.text)
	return unicode.IsDigit(first)
}

// isQuoted reports whether l is a text or a character, in any kind of quotes.
func (l lexeme) isQuoted() bool { return len(l.text) > 1 && strings.ContainsAny(l.text[:1], "\"'`") }

// closing returns the index of the bracket that closes lexemes[open], or -1.
func closing(lexemes []lexeme, open int) int {
	var expected []string
	for i := open; i < len(lexemes); i++ {
		switch l := lexemes[i]; {
		case l.isOneOf("( [ {"):
			expected = append(expected, closerOf(l.text))
		case l.isOneOf(") ] }"):
			if len(expected) == 0 || expected[len(expected)-1] != l.text {
				return -1
			}
			expected = expected[:len(expected)-1]
		}
		if len(expected) == 0 {
			return i
		}
	}
	return -1
}

func closerOf(opener string) string { return map[string]string{"(": ")", "[": "]", "{": "}"}[opener] }

// splitList returns the items of code that has commas between them.
func splitList(code string) (items []string) {
	lexemes, from := lex(code, 0), 0
	for i := 0; i < len(lexemes); i++ {
		if lexemes[i].text == "," {
			items, from = append(items, strings.TrimSpace(code[from:lexemes[i].start])), lexemes[i].end
		}
		i = max(i, closing(lexemes, i))
	}
	if last := strings.TrimSpace(code[from:]); last != "" {
		items = append(items, last)
	}
	return items
}
