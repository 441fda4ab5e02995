package scaffold

import (
	"fmt"
	"go/token"
	"slices"
	"strings"
	"unicode"

	"example.com/grade/cmd/grade/internal/text/escape"
)

const maxNameLength = 64

// CheckName refuses a name that would trouble a file system, the go command or
// grade check, in a course that has the exercises in existing.
func CheckName(name string, existing []string) error {
	allowed := func(r rune) bool { return r <= unicode.MaxASCII && isAlphanumeric(r) || r == '-' || r == '_' }
	reserved := []string{"cases", "exercises", "reference", "internal", "testdata", "vendor"}
	twin := slices.IndexFunc(existing, func(other string) bool { return other != name && strings.EqualFold(other, name) })
	switch {
	case slices.Contains(existing, name):
		return nil
	case name == "" || len(name) > maxNameLength || !isAlphanumeric(rune(name[0])) || strings.ContainsFunc(name, func(r rune) bool { return !allowed(r) }):
		return fmt.Errorf("%q cannot name an exercise: use at most %d of a-z, A-Z, 0-9, - and _, and start with a letter or digit", name, maxNameLength)
	case escape.FileName(name) != name || slices.Contains(reserved, strings.ToLower(name)):
		return fmt.Errorf("%q cannot name an exercise: a folder of that name means something else to grade, Go or Windows", name)
	case twin >= 0:
		return fmt.Errorf("%q cannot name an exercise: on macOS and Windows it is the same as %s", name, existing[twin])
	}
	return nil
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// PackageName returns the Go package for an exercise of that name. It also names the
// package's file, so it has no _ that could make that a test.
func PackageName(name string) string {
	pkg := strings.TrimLeft(strings.ToLower(strings.NewReplacer("-", "", "_", "").Replace(name)), "0123456789")
	if !token.IsIdentifier(pkg) || pkg == "main" || pkg == "init" {
		return "oefening"
	}
	return pkg
}

func title(name string) string {
	return strings.ToUpper(name[:1]) + strings.NewReplacer("-", " ", "_", " ").Replace(name[1:])
}
