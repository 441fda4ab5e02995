package escape

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxFileName leaves room for a suffix within the 255 bytes of most file systems.
const maxFileName = 120

// FileName returns s as one element of a path that means the same on Linux, macOS and Windows.
// The result is never empty, a hidden file, the name of a device, or something that a command
// would read as a flag. Different names can give the same result, so the caller must check for
// clashes.
func FileName(s string) string {
	s = strings.Map(func(r rune) rune {
		if Hidden(r) || unicode.IsControl(r) || r == utf8.RuneError || strings.ContainsRune(`<>:"/\|?*`, r) {
			return '_'
		}
		return r
	}, s)
	s = trimName(strings.TrimLeftFunc(s, unicode.IsSpace))
	if s == "" || isDevice(s) || strings.IndexAny(s, ".-~") == 0 {
		s = trimName("_" + s)
	}
	return s
}

// trimName cuts s to length, and drops the final dots and spaces that Windows would.
func trimName(s string) string {
	if len(s) > maxFileName {
		s = strings.ToValidUTF8(s[:maxFileName], "")
	}
	return strings.TrimRight(s, ". ")
}

// isDevice reports whether Windows reserves name, which it does with any extension.
func isDevice(name string) bool {
	stem, _, _ := strings.Cut(name, ".")
	stem = strings.ToUpper(strings.TrimRight(stem, " "))
	if strings.HasPrefix(stem, "COM") || strings.HasPrefix(stem, "LPT") {
		return utf8.RuneCountInString(stem) == 4 && strings.ContainsAny(stem[3:], "0123456789¹²³")
	}
	return slices.Contains([]string{"CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"}, stem)
}
