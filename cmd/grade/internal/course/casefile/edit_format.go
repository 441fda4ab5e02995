package casefile

import (
	"encoding/base64"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/grade/cmd/grade/internal/course"
)

// Scalar formats text on one line, to follow "key: " outside [ ] and { }. It has
// quotes only if it would otherwise be misread, or be read as another value.
func Scalar(s string) string { return formatText(s, false) }

// Text formats text to follow "key: ": as a block whose lines have that
// indentation if it has several and a block keeps them whole, else as [Scalar] does.
func Text(text string, indent int) string {
	if block, ok := formatBlock(text, indent); ok {
		return block
	}
	return Scalar(text)
}

// Flow formats a value on one line, to follow "key: " outside [ ] and { }. It
// reads back the same, except that text that needs quotes comes back as Quoted.
func Flow(l course.Literal) string { return formatLiteral(l, false) }

// formatText is [Scalar] for any place. inFlow says that the text will stand inside [ ] or {
// }.
func formatText(text string, inFlow bool) string {
	wordForValue := slices.Contains([]string{"nil", "yes", "no", "on", "off"}, strings.ToLower(text))
	if wordForValue || looksLikeValue(text) || !canBePlain(text, inFlow) {
		return quote(text)
	}
	return text
}

// formatLiteral is [Flow] for any place. inFlow says that the value will stand inside [ ] or {
// }.
func formatLiteral(l course.Literal, inFlow bool) string {
	parts := make([]string, len(l.Items))
	for i, item := range l.Items {
		parts[i] = formatLiteral(item, true)
	}

	switch {
	case l.Kind == course.List:
		return "[" + strings.Join(parts, ", ") + "]"
	case l.Kind == course.Mapping:
		for i, key := range l.Keys {
			parts[i] = formatEntry(formatLiteral(key, true), parts[i])
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case l.Kind == course.Null && l.Text == "":
		return "null"
	case l.Kind == course.Scalar && (l.Quoted || spellsNull(l.Text) || !canBePlain(l.Text, inFlow)):
		return quote(l.Text)
	}
	return l.Text
}

// formatEntry joins a key and a value, both already formatted, into an entry for between { and
// }.
func formatEntry(key, value string) string {
	const longestImplicitKey = 1000 // YAML looks at most 1024 characters ahead for the colon
	if len(key) > longestImplicitKey {
		key = "? " + key
	}
	if value == "" {
		return key
	}
	return key + ": " + value
}

// formatNode formats the value of n on one line, without aliases, anchors or comments.
func (p *parser) formatNode(n *node) string {
	switch n = n.resolve(); {
	case n.isMapping():
		return "{" + strings.Join(p.formatFields(p.fields(n)), ", ") + "}"
	case n.isList():
		items := make([]string, len(n.items))
		for i, item := range n.items {
			items[i] = p.formatNode(item)
		}
		return "[" + strings.Join(items, ", ") + "]"
	case n.isPlain() && (n.text == "" || canBePlain(n.text, true)):
		return n.text
	}
	if n.isMessage {
		return quote(n.message())
	}
	return quote(n.text)
}

func (p *parser) formatFields(fields []field) []string {
	entries := make([]string, len(fields))
	for i, f := range fields {
		entries[i] = formatEntry(p.formatNode(f.key), p.formatNode(f.value))
	}
	return entries
}

// formatBlock formats text of several lines as a block whose lines have that
// indentation; ok is false if a block would hide or lose some of it.
func formatBlock(text string, indent int) (block string, ok bool) {
	body, ended := strings.CutSuffix(text, "\n")
	lines := strings.Split(body, "\n")
	if len(lines) < 2 || isBlank(lines[0]) || isBlank(lines[len(lines)-1]) || isSpace(text[0]) {
		return "", false
	}
	for _, line := range lines {
		if !isPrintable(strings.ReplaceAll(line, "\t", " ")) || strings.TrimRight(line, " \t") != line {
			return "", false
		}
	}
	if ended {
		return "|\n" + indented(body, indent), true
	}
	return "|-\n" + indented(body, indent), true
}

// indented returns text with indent spaces before each line that is not empty.
func indented(text string, indent int) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if line != "" {
			lines[i] = strings.Repeat(" ", indent) + line
		}
	}
	return strings.Join(lines, "\n")
}

func isPrintable(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, func(c rune) bool { return !unicode.IsPrint(c) })
}

// canBePlain reports whether YAML reads text back unchanged if it is written without quotes.
func canBePlain(text string, inFlow bool) bool {
	first, _ := utf8.DecodeRuneInString(text)
	switch {
	case text == "" || text == "<<" || !isPrintable(text) || strings.TrimSpace(text) != text:
		return false
	case strings.ContainsRune("?:,[]{}#&*!|>'\"%@`"+curlyQuotes, first):
		return false
	case strings.HasPrefix(text+" ", "- ") || strings.HasPrefix(text, "---") || strings.HasPrefix(text, "..."):
		return false
	case strings.Contains(text+" ", ": ") || strings.Contains(text, " #"):
		return false
	}
	return !inFlow || !strings.ContainsAny(text, ",[]{}:?")
}

// quote returns text in whichever quotes need the fewest escapes.
func quote(text string) string {
	switch {
	case !utf8.ValidString(text):
		return "!!binary " + base64.StdEncoding.EncodeToString([]byte(text))
	case isPrintable(text) && strings.Count(text, `"`)+strings.Count(text, `\`) > strings.Count(text, "'"):
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	}
	return strconv.Quote(text) // for valid UTF-8, YAML knows all of Go's escapes
}
