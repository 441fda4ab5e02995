// Package escape makes untrusted text, such as a student's name or output, safe to write. The
// result cannot control a terminal, issue a command in a CI log, run as a formula in a
// spreadsheet, or lead out of a folder.
//
// [Text], [Line] and [Visible] are for terminals and logs, [Cell] is for CSV files, and
// [FileName] for paths. The first four write a character as Go writes it in a string, so that
// a string literal still means the same afterwards. Applying a function to its own result
// changes nothing.
package escape

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Text returns s for a terminal or a log. It applies [Visible], and also escapes whatever a CI
// service would read as a command, however the lines are indented later.
func Text(s string) string {
	lines := strings.Split(Visible(s), "\n")
	for i, line := range lines {
		lines[i] = disarm(line)
	}
	return strings.Join(lines, "\n")
}

// Line is like [Text] for text that must stay on one line: it also escapes line feeds and
// tabs.
func Line(s string) string {
	s = strings.ReplaceAll(s, "\n", `\n`)
	return disarm(Visible(strings.ReplaceAll(s, "\t", `\t`)))
}

// Visible returns s with Go escapes in place of invalid UTF-8 and of the characters that have
// an effect instead of a shape. Those are control characters (and so escape sequences),
// direction overrides, zero-width characters and Unicode's line separators. Line feeds and
// tabs are kept. The result is also valid text in XML and YAML.
func Visible(s string) string {
	var b strings.Builder
	copied := 0
	for i := 0; i < len(s); {
		r, size := utf8.DecodeRuneInString(s[i:])
		if Hidden(r) || r == utf8.RuneError && size == 1 {
			quoted := strconv.QuoteToASCII(s[i : i+size])
			b.WriteString(s[copied:i])
			b.WriteString(quoted[1 : len(quoted)-1])
			copied = i + size
		}
		i += size
	}
	if copied == 0 {
		return s
	}
	return b.String() + s[copied:]
}

// Accents returns s with a Go escape in place of each accent that is a character of its own,
// where Unicode also has one character for the accented letter. The two look the same.
func Accents(s string) string {
	if norm.NFC.IsNormalString(s) {
		return s
	}

	var b strings.Builder
	for s != "" {
		letter := s[:norm.NFC.NextBoundaryInString(s, true)]
		s = s[len(letter):]
		if !norm.NFC.IsNormalString(letter) {
			_, base := utf8.DecodeRuneInString(letter)
			quoted := strconv.QuoteToASCII(letter[base:])
			letter = letter[:base] + quoted[1:len(quoted)-1]
		}
		b.WriteString(letter)
	}
	return b.String()
}

// Hidden reports whether [Visible] escapes r.
func Hidden(r rune) bool {
	if r < utf8.RuneSelf {
		return r == 0x7f || r < ' ' && r != '\n' && r != '\t'
	}
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp, unicode.Noncharacter_Code_Point)
}

// disarm escapes whatever a CI service would read as a command in one line.
func disarm(line string) string { return disarmBrackets(disarmColons(line)) }

// disarmColons escapes the start of a GitHub command, "::name::", which is obeyed after any
// white space. A row of colons, as in a drawing, is not a command and is kept.
func disarmColons(line string) string {
	rest, ok := strings.CutPrefix(strings.TrimLeftFunc(line, unicode.IsSpace), "::")
	if !ok || rest == "" || !isLetter(rest[0]) {
		return line
	}
	return strings.Replace(line, "::", `:\x3a`, 1)
}

// disarmBrackets escapes the bracket of "##[", "##vso[" and "##teamcity[", which CI services
// obey anywhere in a line.
func disarmBrackets(line string) string {
	if !strings.Contains(line, "##") {
		return line
	}

	var b strings.Builder
	for {
		before, after, found := strings.Cut(line, "[")
		b.WriteString(before)
		if !found {
			return b.String()
		}
		name := strings.TrimRightFunc(before, func(r rune) bool { return r < utf8.RuneSelf && isLetter(byte(r)) })
		if strings.HasSuffix(name, "##") {
			b.WriteString(`\x5b`)
		} else {
			b.WriteByte('[')
		}
		line = after
	}
}

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }
