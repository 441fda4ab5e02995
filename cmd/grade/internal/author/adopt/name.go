package adopt

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"example.com/grade/cmd/grade/internal/author/scaffold"
	"example.com/grade/cmd/grade/internal/text/fold"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// These lengths leave room for a number within what [scaffold.CheckName] allows.
const (
	maxName   = 56
	maxParent = 20
)

// leadingNumber matches "03 ", "3.1-" and "04a_" before a name, and the "03" of "03korting".
// It leaves "5bits" and "3d printer" alone.
var leadingNumber = lazyregexp.New(`^(?:(\d+(?:\.\d+)*|\d\d+[a-z])[\s._)-]+|(0\d+))(\pL.*|\d.*\pL.*|\d\d\d+)$`)

// withoutNumber splits a folder's name into its leading number, if it has one, and the rest.
func withoutNumber(folder string) (number, rest string) {
	m := leadingNumber().FindStringSubmatch(norm.NFC.String(folder))
	if m == nil || m[2] != "" && unicode.IsDigit(rune(m[3][0])) {
		return "", folder
	}
	return m[1] + m[2], m[3]
}

// plain returns text in the characters that a name can hold, cut to at most that many.
func plain(text string, most int) string {
	var name strings.Builder
	for _, r := range norm.NFC.String(text) {
		letters := fold.Squash(string(r))
		switch {
		case r == '_':
			name.WriteRune(r)
		case letters == "" || strings.ContainsFunc(letters, func(r rune) bool { return r > unicode.MaxASCII }):
			if !strings.HasSuffix(name.String(), "-") {
				name.WriteByte('-')
			}
		case unicode.IsUpper(r):
			name.WriteString(strings.ToUpper(letters))
		default:
			name.WriteString(letters)
		}
	}
	trimmed := strings.Trim(name.String(), "-_")
	return strings.TrimRight(trimmed[:min(len(trimmed), most)], "-_")
}

// spellings returns the names that a candidate may get, best first: its own, that with
// its parent folder's, and that with its number too.
func spellings(source string, c candidate) []string {
	dir := filepath.Join(source, filepath.FromSlash(c.dir))
	number, own := withoutNumber(filepath.Base(dir))
	own = cmp.Or(plain(cmp.Or(c.name, own), maxName), "oefening")
	_, parent := withoutNumber(filepath.Base(filepath.Dir(dir)))

	qualified := plain(plain(parent, maxParent)+"-"+own, maxName)
	return []string{own, qualified, plain(qualified+"-"+plain(number, 3), maxName+4)}
}

// names returns a name for each candidate. No two differ only in letter case.
func names(source string, candidates []candidate) []string {
	options := make([][]string, len(candidates))
	for i, c := range candidates {
		options[i] = spellings(source, c)
	}

	// All namesakes move on together, so that no name depends on the order of the folders.
	for moved := true; moved; {
		moved = false
		count := map[string]int{}
		for _, o := range options {
			count[strings.ToLower(o[0])]++
		}
		for i, o := range options {
			if len(o) > 1 && (count[strings.ToLower(o[0])] > 1 || scaffold.CheckName(o[0], nil) != nil) {
				options[i], moved = o[1:], true
			}
		}
	}

	list, taken := make([]string, len(candidates)), map[string]bool{}
	for i, o := range options {
		list[i] = o[0]
		for n := 2; taken[strings.ToLower(list[i])] || scaffold.CheckName(list[i], nil) != nil && n == 2; n++ {
			list[i] = fmt.Sprintf("%s-%d", o[0], n)
		}
		taken[strings.ToLower(list[i])] = true
	}
	return list
}
