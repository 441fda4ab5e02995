package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"unicode/utf16"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/escape"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// editorPartSize is how many bytes one part of a message may have, such as a call or a value.
const editorPartSize = 300

// writeEditor writes each problem on one line, as "file:line:column: error: message", which is
// what editors read from a compiler. All other lines are indented, and give the scores.
func writeEditor(w io.Writer, r *result.Report, o Options) error {
	var b strings.Builder
	for _, res := range r.Results {
		for _, a := range annotations(res, o) {
			level, file := "error", a.at.File
			if a.warning {
				level = "warning"
			}
			if file == "" && len(res.Files) > 0 {
				file = res.Files[0].Path // an editor drops a problem that has no place
			}
			if strings.HasPrefix(file, ":") {
				file = "./" + file // a CI service could take the line for a command
			}

			message := cmp.Or(a.brief, strings.Join(strings.Fields(a.text), " "))
			line := "  " + message
			if file != "" {
				line = fmt.Sprintf("%s:%d:%d: %s: %s", file, max(a.at.Line, 1), editorColumn(a.at), level, message)
			}
			b.WriteString(escape.Line(line) + "\n")
		}
		if res.Status != result.StatusError {
			b.WriteString(escape.Line("  "+shortTitle(res)+": "+scoreText(o.Lang, res)) + "\n")
		}
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// editorColumn returns the column of at in UTF-16 code units, as editors count, and not in bytes.
func editorColumn(at result.Location) int {
	if at.Col < 1 || at.Col > len(at.Source)+1 {
		return max(at.Col, 1)
	}
	return len(utf16.Encode([]rune(at.Source[:at.Col-1]))) + 1
}

// briefDiagnostic returns d's message and help in short. It is not escaped.
func briefDiagnostic(l i18n.Lang, d result.Diagnostic) string {
	oneLine := func(code string) string { return strings.Join(strings.Fields(code), " ") }
	parts := []string{oneLine(d.Message.In(l)), labelled(l.T("wanted", "gevraagd"), d.Want), d.Help.In(l)}
	if d.Rewrite != nil && !strings.Contains(d.Rewrite.Source, "\n") {
		parts = append(parts, labelled(l.T("try", "probeer"), strings.TrimSpace(d.Rewrite.Source)))
	}
	return joinParts(parts)
}

// briefFailure returns why c failed in short. It is not escaped.
func briefFailure(l i18n.Lang, r result.Result, c result.Case) string {
	parts := []string{c.Name + ": " + headline(l, r, c)}
	if f := c.Failure; f != nil {
		if f.Call != c.Name {
			parts = append(parts, clip(f.Call, editorPartSize))
		}
		parts = append(parts, labelled(l.T("message", "melding"), strings.TrimSpace(f.Log)),
			labelled(l.T("expected", "verwacht"), briefOutcome(f.Want)),
			labelled(l.T("got", "gekregen"), briefOutcome(f.Got)), f.Help.In(l))
	}
	return joinParts(parts)
}

func briefOutcome(o *result.Outcome) string {
	switch {
	case o == nil:
		return ""
	case o.Aspect == result.AspectError, o.Aspect == result.AspectPanic:
		return string(o.Aspect) + ": " + o.Text
	case o.Aspect == result.AspectOutput, o.Aspect == result.AspectStderr, o.Aspect == result.AspectFile:
		return `"` + strings.TrimSuffix(o.Text, "\n") + `"`
	}
	return o.Text
}

// labelled returns text behind its label, or "" if there is no text.
func labelled(label, text string) string {
	if text == "" {
		return ""
	}
	return label + " " + clip(text, editorPartSize)
}

func joinParts(parts []string) string {
	var filled []string
	for _, part := range parts {
		if part != "" {
			filled = append(filled, part)
		}
	}
	return strings.Join(filled, " · ")
}
