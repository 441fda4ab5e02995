package overview

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"io/fs"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/escape"
)

var (
	//go:embed page/head.html
	pageHead string
	//go:embed page/*.css page/*.js
	pageFiles embed.FS
)

// chunkSize is how many students' work is packed together: enough for what
// their code has in common to compress, few enough to unpack at a click.
const chunkSize = 32

// Page is what the teacher's page needs beside the report.
type Page struct {
	Title    string   // by default "Class report"
	Warnings []string // about the run as a whole
	Sources  Sources
	Feedback Feedback // gets results with their hidden detail
	// Mask, if it is set, takes what gives r's student away out of feedback and files' names.
	Mask func(r *result.Result, text string) string
	// Live makes it the page of grade review, which can mark, and asks its server for the work.
	Live bool
}

// WritePage writes index.html, one file that needs no network. It shows hidden
// cases and everyone's code, so it is for the teacher alone.
func WritePage(w io.Writer, report *result.Report, page Page) error {
	styles := []string{"base.css", "overview.css", "roster.css", "work.css", "print.css"}
	scripts := []string{
		"dom.js", "data.js", "address.js", "code.js", "charts.js", "mistakes.js", "work.js",
		"grid.js", "columns.js", "search.js", "roster.js", "main.js",
	}
	policy := ""
	if page.Live {
		styles, scripts = append(styles, liveStyles...), slices.Insert(scripts, len(scripts)-1, liveScripts...)
		policy = "; connect-src 'self'"
	}
	style, err := bundle(styles...)
	if err != nil {
		return err
	}
	script, err := bundle(scripts...)
	if err != nil {
		return err
	}
	t := newTable(report)
	// JSON escapes "<", so no text can end the element that holds it.
	summary, err := marshalSummary(report, t, page.Warnings)
	if err != nil {
		return err
	}

	out := bufio.NewWriter(w) // keeps the first error for Flush
	fmt.Fprint(out, strings.NewReplacer(
		"{{policy}}", contentPolicy(style, script)+policy,
		"{{title}}", html.EscapeString(escape.Visible(cmp.Or(page.Title, "Class report"))),
		"{{style}}", style,
	).Replace(pageHead))
	fmt.Fprintf(out, "<script type=\"application/json\" id=\"summary\">%s</script>\n", summary)
	for i, rows := range slices.Collect(slices.Chunk(t.rows, chunkSize)) {
		if page.Live {
			break
		}
		fmt.Fprintf(out, "<script type=\"application/octet-stream\" id=\"work-%d\">", i)
		if err := page.pack(out, rows); err != nil {
			return err
		}
		fmt.Fprint(out, "</script>\n")
	}
	fmt.Fprintf(out, "<script>%s</script>\n</body>\n</html>\n", script)
	return out.Flush()
}

// bundle joins files of the page, in order.
func bundle(names ...string) (string, error) {
	var all []byte
	for _, name := range names {
		data, err := fs.ReadFile(pageFiles, "page/"+name)
		if err != nil {
			return "", err
		}
		all = append(append(all, '\n'), data...)
	}
	return string(all), nil
}

// contentPolicy allows exactly this style and this script, and forbids the
// script to turn text into markup.
func contentPolicy(style, script string) string {
	hash := func(s string) string {
		sum := sha256.Sum256([]byte(s))
		return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	return "default-src 'none'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'; " +
		"style-src " + hash(style) + "; script-src " + hash(script)
}

// pack writes the rows' work as JSON, by student and exercise, in gzip and base64.
func (p Page) pack(w io.Writer, rows []row) error {
	text := base64.NewEncoder(base64.StdEncoding, w)
	packed := gzip.NewWriter(text) // keeps the first error for Close
	separator := "["
	for _, row := range rows {
		works, err := p.marshalWork(row)
		if err != nil {
			return err
		}
		fmt.Fprintf(packed, "%s%s", separator, works)
		separator = ","
	}
	fmt.Fprintln(packed, "]")
	return cmp.Or(packed.Close(), text.Close())
}

// marshalWork returns one student's work as JSON, by exercise.
func (p Page) marshalWork(row row) ([]byte, error) {
	row, err := row.whole()
	if err != nil {
		return nil, err
	}
	works := make([]*work, len(row.results))
	for i, r := range row.results {
		works[i] = p.workOf(r)
	}
	return json.Marshal(works)
}
