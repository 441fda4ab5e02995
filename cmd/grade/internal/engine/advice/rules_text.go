package advice

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"example.com/grade/cmd/grade/internal/text/i18n"
)

// textRules are about single characters, comments and quotes.
func textRules() []rule {
	return []rule{
		// What comes along when code is pasted.
		{with: pasted(invisible), write: "$line", help: i18n.T(
			"This line holds an invisible character, $code, "+
				"such as the no-break space that comes along when you paste "+
				"from a PDF or a web page. Delete the white space where the ^ points, and retype it.",
			"Op deze regel staat een onzichtbaar teken, $code, zoals de harde spatie die meekomt als je plakt uit "+
				"een pdf of een webpagina. Wis de witruimte waar het ^ naar wijst, en typ die opnieuw.")},
		{with: pasted(curlyQuote), write: "$line", help: i18n.T(
			`$char ($code) is a curly quote, as a PDF or a word processor has them. Go needs straight ones: `+
				`retype it as $plain.`,
			`$char ($code) is een gekruld aanhalingsteken, zoals in een pdf of een tekstverwerker. Go wil rechte: `+
				`typ het opnieuw als $plain.`)},
		{match: "$x²", write: "$x*$x", help: i18n.T(
			"Go has no raised digits for a power. Write $fix.",
			"Go kent geen verhoogde cijfers voor een macht. Schrijf $fix.")},
		{with: pasted(lookAlike), write: "$line", help: lookAlikeHelp()},
		{when: "undefined: ", with: pasted(ligature), write: "$line", help: lookAlikeHelp()},
		{match: "^ >>> $list $eol", write: "$list", help: i18n.T(
			">>> is the prompt in the examples, and no part of the code. Leave it out.",
			">>> is de prompt in de voorbeelden, en hoort niet bij de code. Laat die weg.")},
		{with: lineStartsWith("```"), help: i18n.T(
			"A line with ``` marks code in a chat or on a web page, and is not Go. Delete those lines.",
			"Een regel met ``` markeert code in een chat of op een webpagina, en is geen Go. Wis die regels.")},

		// Comments.
		{with: hashComment, write: "//$comment", help: i18n.T(
			"A comment starts with // in Go, where Python has #.",
			"Commentaar begint in Go met //, waar Python # heeft.")},
		{with: docstring, write: "// $comment", help: i18n.T(
			"Go has no docstrings. Start each line of a comment with //, and put it above the function.",
			"Go heeft geen docstrings. Begin elke regel commentaar met //, en zet het boven de functie.")},
		{with: tripleQuotes, help: i18n.T(
			"Go has no triple quotes. A text of several lines stands between backquotes: `…`.",
			"Go kent geen drievoudige aanhalingstekens. Een tekst van meerdere regels staat tussen backticks: `…`.")},

		// Quotes.
		{match: "f|F $text", with: formatString, write: "fmt.Sprintf($format)", help: i18n.T(
			"Go has no f-strings. Use fmt.Sprintf, with %%v in the text for each value and the values behind it: $fix.",
			"Go heeft geen f-strings. Gebruik fmt.Sprintf, "+
				"met %%v in de tekst voor elke waarde en de waarden erachter: $fix.")},
		{match: "r|R $text", with: unquoted, write: "`$content`", help: i18n.T(
			"A raw string stands between backquotes in Go: $fix.",
			"Een raw string staat in Go tussen backticks: $fix.")},
		{with: singleQuotes, write: "$text", help: i18n.T(
			"In Go, single quotes hold exactly one character, a rune such as 'a'. A text takes double quotes: $fix.",
			"In Go staat tussen enkele aanhalingstekens precies één teken, een rune zoals 'a'. "+
				"Een tekst krijgt dubbele: $fix.")},
		{when: "unknown escape", with: unknownEscape, write: `\\`, help: i18n.T(
			`In a text, \ starts a code such as \n. Write \\ for a backslash itself.`,
			`In een tekst begint \ een code zoals \n. Schrijf \\ voor een backslash zelf.`)},
		{match: "$text $name", with: innerQuotes, write: "$text", needs: parses, help: i18n.T(
			`A " ends the text. Write \" for a quote inside it.`,
			`Een " sluit de tekst af. Schrijf \" voor een aanhalingsteken in de tekst.`)},
		{with: unclosedQuote, write: `$quote`, help: i18n.T(
			"The text on this line has no closing $quote. It must end on the line where it starts.",
			"De tekst op deze regel heeft geen sluitende $quote. Die moet eindigen op de regel waar hij begint.")},

		// Other characters.
		{match: `\ $eol`, write: " ", help: i18n.T(
			`Go needs no \ to go on with a line. End the line with an operator or a comma instead.`,
			`Go heeft geen \ nodig om een regel voort te zetten. `+
				`Laat de regel eindigen op een operator of een komma.`)},
		{match: "^ @ $name", help: i18n.T(
			"Go has no decorators. Delete the line with @$name.",
			"Go heeft geen decorators. Wis de regel met @$name.")},
		{when: "invalid digit … in octal literal", match: "$number", with: withoutZeros, write: "$number", help: i18n.T(
			"A number that starts with 0 is octal in Go. Write $fix.",
			"Een getal dat met 0 begint, is in Go octaal. Schrijf $fix.")},
		{when: "assignment mismatch: 1 variable but 2 values", with: decimalComma, write: "$number", help: i18n.T(
			"A number has a decimal point in Go, not a comma: $fix.",
			"Een kommagetal schrijf je in Go met een punt: $fix.")},
	}
}

func lookAlikeHelp() i18n.Text {
	return i18n.T(
		"$char ($code) is not what the keyboard types, and probably came with text that you pasted. "+
			"Retype it as $plain.",
		"$char ($code) is niet wat het toetsenbord typt, en kwam wellicht mee met geplakte tekst. "+
			"Typ het opnieuw als $plain.")
}

// A retyper returns what a person would type for a character, if that is of its kind.
type retyper func(rune) (plain string, ok bool)

func invisible(r rune) (string, bool) {
	if unicode.Is(unicode.Cf, r) {
		return "", true
	}
	return " ", r >= utf8.RuneSelf && unicode.IsSpace(r)
}

func curlyQuote(r rune) (string, bool) {
	if strings.ContainsRune("“”„‟″«»", r) {
		return `"`, true
	}
	return "'", strings.ContainsRune("‘’‚′´", r)
}

func lookAlike(r rune) (string, bool) {
	plain, ok := map[rune]string{
		'–': "-", '—': "-", '−': "-", '‐': "-", '‑': "-", '×': "*", '∗': "*", '·': "*", '÷': "/", '⁄': "/",
		'≤': "<=", '≥': ">=", '≠': "!=", '≔': ":=", '←': "<-", '∣': "|",
	}[r]
	if ok {
		return plain, true
	}
	return ligature(r)
}

// ligature is for the characters that stand for plain ones, such as ﬁ, … and full-width letters.
func ligature(r rune) (string, bool) {
	plain := norm.NFKC.String(string(r))
	return plain, r >= utf8.RuneSelf && len(plain) == utf8.RuneCountInString(plain)
}

// pasted looks for characters of one kind outside the line's texts and comments. It sets
// $char, $code and $plain for the first, and $line to the line with all of them retyped.
func pasted(retype retyper) func(*site) bool {
	return func(s *site) bool {
		var line strings.Builder
		s.start, s.end = s.lineSpan(s.offset)
		from := s.start
		for _, l := range s.lexemesAt(s.offset) {
			for i, r := range l.text {
				plain, ok := retype(r)
				if !ok || l.isQuoted() || l.text[0] == '#' {
					continue
				}
				if from == s.start {
					s.vars["char"], s.vars["code"], s.vars["plain"] = string(r), fmt.Sprintf("%U", r), plain
				}
				line.WriteString(s.text[from:l.start+i] + plain)
				from = l.start + i + utf8.RuneLen(r)
			}
		}
		s.vars["line"] = line.String() + s.text[from:s.end]
		return from > s.start
	}
}

func lineStartsWith(prefix string) func(*site) bool {
	return func(s *site) bool { return strings.HasPrefix(strings.TrimSpace(s.lineAt(s.offset)), prefix) }
}

// pickLexeme makes the first lexeme on the error's line that passes a test the place to rewrite.
func (s *site) pickLexeme(test func(lexeme) bool) (lexeme, bool) {
	for _, l := range s.lexemesAt(s.offset) {
		if test(l) {
			s.start, s.end = l.start, l.end
			return l, true
		}
	}
	return lexeme{}, false
}

func hashComment(s *site) bool {
	l, ok := s.pickLexeme(func(l lexeme) bool { return l.text[0] == '#' })
	s.vars["comment"] = strings.TrimPrefix(l.text, "#")
	return ok
}

func tripleQuotes(s *site) bool {
	_, ok := s.pickLexeme(func(l lexeme) bool {
		return strings.HasPrefix(l.text, `"""`) || strings.HasPrefix(l.text, "'''")
	})
	return ok
}

// docstring looks for triple quotes at the start of the line. It sets $comment if they end there too.
func docstring(s *site) bool {
	if !tripleQuotes(s) || s.lexemesAt(s.offset)[0].start != s.start {
		return false
	}
	if s.end-s.start >= len(`""""""`) {
		s.vars["comment"] = s.text[s.start+3 : s.end-3]
	}
	return true
}

// unquoted sets $content to $text without its quotes.
func unquoted(s *site) bool {
	text := s.vars["text"]
	s.vars["content"] = text[1 : len(text)-1]
	return true
}

// doubleQuoted returns a literal in either of Python's quotes as Go writes it.
func doubleQuoted(literal string) string {
	if literal[0] != '\'' {
		return literal
	}
	return `"` + strings.NewReplacer(`\'`, "'", `\"`, `\"`, `"`, `\"`).Replace(literal[1:len(literal)-1]) + `"`
}

// singleQuotes looks for a text in single quotes, and sets $text to it in double ones.
func singleQuotes(s *site) bool {
	l, ok := s.pickLexeme(func(l lexeme) bool {
		_, err := strconv.Unquote(l.text)
		return l.isQuoted() && l.text[0] == '\'' && (err != nil || l.text == "''")
	})
	if ok {
		s.vars["text"] = doubleQuoted(l.text)
	}
	return ok
}

// formatString sets $format to the arguments of fmt.Sprintf for the $text of an f-string,
// or for that of a call of format with the values $list.
func formatString(s *site) bool {
	values, given := []string{""}, splitList(s.vars["list"])
	field := cached(`\{\{|\}\}|%|\{([^{}:]*)(?::([^{}]*))?\}`)
	values[0] = field.ReplaceAllStringFunc(doubleQuoted(s.vars["text"]), func(written string) string {
		if other, ok := map[string]string{"{{": "{", "}}": "}", "%": "%%"}[written]; ok {
			return other
		}

		m := field.FindStringSubmatch(written)
		value, verb := strings.ReplaceAll(m[1], `\"`, `"`), m[2]
		if i, err := strconv.Atoi(value); err == nil && i < len(given) {
			value = given[i]
		} else if value == "" && len(values) <= len(given) {
			value = given[len(values)-1]
		}
		values = append(values, value)

		verb = strings.NewReplacer("<", "-", ">", "").Replace(verb)
		if !cached(`[a-zA-Z]$`).MatchString(verb) {
			verb += "v"
		}
		return "%" + verb
	})
	s.vars["format"] = strings.Join(values, ", ")
	return true
}

func unknownEscape(s *site) bool {
	s.start, s.end = s.offset-1, s.offset
	return s.offset > 0 && s.text[s.start] == '\\'
}

// innerQuotes takes the first and the last quote on the line for those of one text, if
// a word stands right behind a quote. It sets $text to that, with the others escaped.
func innerQuotes(s *site) bool {
	_, end := s.lineSpan(s.start)
	line := s.text[s.start:end]
	last, behind := strings.LastIndexByte(line, '"'), len(s.vars["text"])
	if line[0] != '"' || last < behind || line[behind] == ' ' {
		return false
	}
	s.end, s.vars["text"] = s.start+last+1, `"`+strings.ReplaceAll(line[1:last], `"`, `\"`)+`"`
	return true
}

// unclosedQuote looks for a quote without a partner, and picks out where that most likely goes.
func unclosedQuote(s *site) bool {
	l, ok := s.pickLexeme(func(l lexeme) bool { return l.isOneOf(`" '`) })
	if ok {
		_, end := s.lineSpan(l.start)
		s.start = max(len(strings.TrimRight(s.text[:end], " \t\r){,;")), l.end)
		s.end, s.vars["quote"] = s.start, l.text
	}
	return ok
}

func withoutZeros(s *site) bool {
	s.vars["number"] = strings.TrimLeft(s.vars["number"], "0")
	return true
}

func decimalComma(s *site) bool {
	m := cached(`^(\d+),(\d+)`).FindStringSubmatch(s.text[s.offset:])
	if m != nil {
		s.start, s.end, s.vars["number"] = s.offset, s.offset+len(m[0]), m[1]+"."+m[2]
	}
	return m != nil
}
