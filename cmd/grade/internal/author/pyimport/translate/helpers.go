package translate

import (
	_ "embed" // for the helpers
	"go/scanner"
	"go/token"
	"strings"
)

// helperSource has a function for each thing that Python does in an expression
// and Go does not. They are set apart by blank lines, and have none inside.
//
//go:embed helpers.txt
var helperSource string

func helperName(declaration string) string {
	_, rest, _ := strings.Cut(declaration, "func ")
	return rest[:strings.IndexAny(rest, "[(")]
}

// helper returns the declaration of the helper of that name, or "".
func helper(name string) string {
	for declaration := range strings.SplitSeq(helperSource, "\n\n") {
		if helperName(declaration) == name {
			return strings.TrimSpace(declaration)
		}
	}
	return ""
}

// Helpers returns the declarations that steps with this code need.
func Helpers(runs []string) string {
	used := map[string]bool{}
	for _, run := range runs {
		var s scanner.Scanner
		s.Init(token.NewFileSet().AddFile("", -1, len(run)), []byte(run), nil, 0)
		for _, tok, text := s.Scan(); tok != token.EOF; _, tok, text = s.Scan() {
			if tok == token.IDENT {
				used[text] = true
			}
		}
	}
	var needed []string
	for declaration := range strings.SplitSeq(helperSource, "\n\n") {
		if used[helperName(declaration)] {
			needed = append(needed, strings.TrimSpace(declaration))
		}
	}
	return strings.Join(needed, "\n\n")
}
