package rules

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/text/i18n"
)

// minWords is how many words of the student's own make a description.
const minWords = 2

// checkDocumented demands that the doc comment of f has at least [minWords] words
// of description, apart from the function's name and the lines that the skeleton
// already had.
func checkDocumented(src source, f *declared, start skeleton) *Violation {
	var given strings.Builder
	for _, file := range start {
		for _, g := range file.Comments {
			given.WriteString(phrase(g.Text()))
		}
	}

	name := f.name[strings.LastIndexByte(f.name, '.')+1:]
	own, kept := 0, false
	lines := commentLines(src.docGroups(f))
	for _, l := range lines {
		switch {
		case !isDescription(l.text, name):
		case strings.Contains(given.String(), phrase(l.text)):
			kept = true
		default:
			own += len(slices.DeleteFunc(words(l.text), func(w string) bool { return strings.EqualFold(w, name) }))
		}
	}

	switch {
	case own >= minWords:
		return nil
	case kept:
		return &Violation{i18n.T(
			"%s needs a doc comment in your own words; this one was already there.",
			"%s heeft een doc-commentaar in je eigen woorden nodig; dit stond er al.", f.name), lines[0].pos}
	case len(lines) > 0:
		return &Violation{i18n.T(
			"The doc comment of %s must say in a sentence what the function does.",
			"Het doc-commentaar van %s moet in een zin zeggen wat de functie doet.", f.name), lines[0].pos}
	}
	return &Violation{i18n.T(
		"%s needs a doc comment: a comment right above the function that says what it does.",
		"%s heeft een doc-commentaar nodig: commentaar vlak boven de functie dat zegt wat die doet.", f.name), f.pos}
}

// isDescription reports whether a line of a comment is prose, rather than an
// assertion, a heading, a reminder or a directive.
func isDescription(text, function string) bool {
	if _, directive := ast.ParseDirective(token.NoPos, "//"+text); directive {
		return false
	}
	if calls := findCalls(text, function); len(calls) > 0 && !calls[0].general {
		text = text[:calls[0].start]
	}
	w := words(text)
	if len(w) == 0 || w[0] == "todo" || w[0] == "fixme" || w[0] == "assert" {
		return false
	}
	return len(w) > 3 || !strings.HasSuffix(strings.TrimSpace(text), ":")
}

// phrase returns the words of text with a space on either side of each, so that
// texts can be compared however they are wrapped or punctuated.
func phrase(text string) string { return " " + strings.Join(words(text), " ") + " " }
