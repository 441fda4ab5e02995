// Package escape keeps users' text text: whatever a student prints or is called,
// it steers no terminal, CI log, spreadsheet or file system.
//
// Characters are written as Go writes them in a string, so that a string
// literal still means the same afterwards. Every function is idempotent.
package escape

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Text returns s for a terminal or a log: [Visible], and with nothing that a
// CI service reads as a command, however its lines are indented.
func Text(s string) string {
	lines := strings.Split(Visible(s), "\n")
	for i, line := range lines {
		lines[i] = disarmBrackets(disarmColons(line))
	}
	return strings.Join(lines, "\n")
}

// Line is [Text] for what must stay on one line: it also spells out line ends
// and tabs.
func Line(s string) string {
	s = strings.ReplaceAll(s, "\n", `\n`)
	return Text(strings.ReplaceAll(s, "\t", `\t`))
}

// Visible spells out invalid UTF-8 and every character that acts instead of
// shows, but for line feeds and tabs: controls, and with them escape sequences,
// direction overrides, zero-width characters and Unicode's line separators.
// What it returns is also valid text in XML and YAML.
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

// Hidden reports whether [Visible] spells r out.
func Hidden(r rune) bool {
	if r < utf8.RuneSelf {
		return r == 0x7f || r < ' ' && r != '\n' && r != '\t'
	}
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp, unicode.Noncharacter_Code_Point)
}

// disarmColons breaks GitHub's "::name::", which counts after any white space.
// A row of colons, as in a drawing, is no command and stays.
func disarmColons(line string) string {
	rest, ok := strings.CutPrefix(strings.TrimLeftFunc(line, unicode.IsSpace), "::")
	if !ok || rest == "" || !isLetter(rest[0]) {
		return line
	}
	return strings.Replace(line, "::", `:\x3a`, 1)
}

// disarmBrackets breaks "##[", "##vso[" and "##teamcity[", which count
// anywhere in a line.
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
