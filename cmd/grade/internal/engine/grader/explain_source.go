package grader

import (
	"go/types"
	"slices"
	"strings"
	"unicode"

	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// formattingHelp explains a recursion that goes round through package fmt, as when a String
// method prints its own receiver. For any other frames it returns the zero text.
func (x explainer) formattingHelp(frames []observed.Frame) i18n.Text {
	recurring := slices.DeleteFunc(slices.Clone(frames), func(f observed.Frame) bool { return f.Count <= 1 })
	for _, method := range recurring {
		for _, at := range recurring {
			callee, variable := x.program.Source.FormatsItself(at.Function, at.Line, method.Function)
			if callee == "" {
				continue
			}
			_, name, _ := strings.Cut(method.Function, ".")
			return i18n.T(
				"To show %s, %s calls its method %s, which then comes to this line again. "+
					"Give %[2]s the fields of %[1]s, or convert it to a plain type first.",
				"Om %s te tonen roept %s de methode %s aan, en die komt dan weer bij deze regel. "+
					"Geef %[2]s de velden van %[1]s, of zet de waarde eerst om naar een gewoon type.",
				variable, callee, name)
		}
	}
	return i18n.Text{}
}

// typesNamedIn returns where the student declares the types that text names.
func (x explainer) typesNamedIn(text string) (trace []result.Location) {
	words := strings.FieldsFunc(text, func(r rune) bool {
		return r != '_' && !unicode.In(r, unicode.Letter, unicode.Digit)
	})
	for i, word := range words {
		t, ok := x.program.Source.Lookup(word).(*types.TypeName)
		if ok && t.Exported() && slices.Index(words, word) == i {
			trace = append(trace, x.traceAt(t.Pos(), "")...)
		}
	}
	return trace
}
