package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/escape"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// writeTAP writes TAP version 14, with a test for each case and a comment with each score.
func writeTAP(w io.Writer, r *result.Report, o Options) error {
	_, total := countStates(r.Results)
	fmt.Fprintf(w, "TAP version 14\n1..%d\n", total)

	escaper := strings.NewReplacer(`\`, `\\`, "#", `\#`)
	count := 0
	return eachWhole(r, func(res result.Result) error {
		var b strings.Builder
		for _, v := range verdicts(res, o) {
			count++
			name := escaper.Replace(escape.Line(shortTitle(res)) + ": " + v.name)
			switch v.state {
			case statePassed:
				fmt.Fprintf(&b, "ok %d - %s\n", count, name)
			case stateSkipped:
				fmt.Fprintf(&b, "ok %d - %s # SKIP\n", count, name)
			case stateFailed, stateUngraded:
				fmt.Fprintf(&b, "not ok %d - %s\n", count, name)
				writeTAPDiagnostics(&b, v)
			}
		}
		fmt.Fprintf(&b, "# %s: %s\n", escape.Line(shortTitle(res)), scoreText(o.Lang, res))
		_, err := io.WriteString(w, b.String())
		return err
	})
}

// writeTAPDiagnostics writes the YAML block of a failed test. The explanation stands behind a
// gutter, since lenient parsers act on "..." and "ok" however far they are indented.
func writeTAPDiagnostics(b *strings.Builder, v verdict) {
	fmt.Fprintf(b, "  ---\n  message: %s\n  status: %s\n", strconv.Quote(v.message), v.status)
	if v.state != stateUngraded {
		fmt.Fprintf(b, "  score: %s\n  max_score: %s\n",
			Points(i18n.English, v.Score), Points(i18n.English, v.MaxScore))
	}
	if v.detail != v.message {
		b.WriteString("  detail: |\n")
		for _, line := range lines(v.detail) {
			b.WriteString(strings.TrimRight("    "+gutter+line, " ") + "\n")
		}
	}
	b.WriteString("  ...\n")
}
