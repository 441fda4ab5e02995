package lms

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"

	"example.com/grade/cmd/grade/internal/engine/submission/filename"
)

// decodeName returns a file's name as composed UTF-8 without control characters.
// A zip does not say which old code page it uses, so the one that gives the
// most letters is taken.
func decodeName(raw string) string {
	name := raw
	if !utf8.ValidString(raw) {
		best := -1
		for _, page := range []*charmap.Charmap{charmap.CodePage437, charmap.Windows1252, charmap.CodePage850} {
			text, _ := page.NewDecoder().String(raw) // every byte has a meaning
			if score := letterScore(text); score > best {
				name, best = text, score
			}
		}
	}
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, name))
}

func letterScore(s string) (score int) {
	for _, r := range s {
		if unicode.Is(unicode.Latin, r) {
			score++
			if unicode.IsLower(r) {
				score++
			}
		}
	}
	return score
}

// isLitter reports whether a system or a tool left the file, not a person.
func isLitter(name string) bool {
	switch strings.ToLower(name) {
	case "__macosx", "thumbs.db", "desktop.ini", "node_modules", "vendor", "$recycle.bin":
		return true
	case ".go":
		return false
	}
	if strings.HasPrefix(name, ". ") {
		return false // platforms give someone with a single name a dot for the other
	}
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$")
}

func (n *node) is(c filename.Class) bool { return n.kind == fileNode && filename.Classify(n.name) == c }

// stem returns the name by which a folder, or a file, would stand for someone.
func (n *node) stem() string {
	if n.kind == fileNode {
		return filename.Stem(n.name)
	}
	return n.name
}

// looksLikePerson accepts "Jan Peeters", "Anne van der Meer" and "Jan Peeters-1".
func looksLikePerson(name string) bool {
	if base, n := filename.SplitCopyNumber(name); n > 0 && strings.HasPrefix(name[len(base):], "-") {
		name = base
	}
	words := strings.Fields(name)
	if len(words) < 2 || strings.ContainsAny(name, "0123456789_") || filename.HasWord(name, filename.ProjectWords+filename.WrapperWords+filename.BackupWords) {
		return false
	}
	first, _ := utf8.DecodeRuneInString(name)
	return unicode.IsLetter(first) && !unicode.IsLower(first) && strings.ContainsFunc(words[len(words)-1], func(r rune) bool {
		return unicode.IsLetter(r) && !unicode.IsLower(r)
	})
}
