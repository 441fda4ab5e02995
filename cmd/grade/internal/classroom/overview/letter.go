package overview

import (
	"bytes"
	"cmp"
	"fmt"
	"html"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/escape"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

const letterHead = `<!doctype html>
<html lang="%s">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%s</title>
<style>%s</style>
</head>
<body>
<h1>%[2]s</h1>
`

// asText returns s as the content of an element.
func asText(s string) string { return html.EscapeString(escape.Visible(s)) }

// page returns a student's letter as a page, with the comments on lines in their code. It has
// no script, and needs no network.
func (l Letters) page(row row, pass *float64) ([]byte, error) {
	style, err := bundle("letter.css")
	if err != nil {
		return nil, err
	}
	var page bytes.Buffer
	title := l.Lang.T("Feedback for %s", "Feedback voor %s", row.student)
	fmt.Fprintf(&page, letterHead, asText(string(cmp.Or(l.Lang, i18n.English))), asText(title), style)
	if len(row.results) > 1 || pass != nil {
		fmt.Fprintf(&page, "<pre>%s</pre>\n", asText(overview(row, pass, l.Lang)))
	}

	for _, r := range row.forStudent() {
		var code bytes.Buffer
		if r.Review != nil {
			files, _ := l.Sources(&r) // without them, the comments stay in the text
			left := slices.Clone(r.Review.Comments)
			for i, file := range files[:min(len(files), len(r.Files))] {
				file.Name = r.Files[i].Path
				left = writeCommented(&code, file, left)
			}
			r.Review = &result.Review{Comments: left}
		}
		fmt.Fprintf(&page, "<h2>%s <small>%s</small></h2>\n<pre>%s</pre>\n%s",
			asText(cmp.Or(r.Title, r.Exercise)), asText(markInWords(&r).In(l.Lang)), asText(l.Feedback(r)), &code)
	}
	page.WriteString("</body>\n</html>\n")
	return page.Bytes(), nil
}

// writeCommented writes file if any of the comments is on it, and returns the others.
func writeCommented(page *bytes.Buffer, file course.File, comments []result.Comment) []result.Comment {
	if !slices.ContainsFunc(comments, func(c result.Comment) bool { return c.File == file.Name }) {
		return comments
	}

	fmt.Fprintf(page, "<h3>%s</h3>\n<ol>\n", asText(file.Name))
	for i, line := range strings.Split(strings.TrimSuffix(string(file.Data), "\n"), "\n") {
		fmt.Fprintf(page, "<li><code>%s</code>", asText(line))
		comments = slices.DeleteFunc(comments, func(c result.Comment) bool {
			isHere := c.File == file.Name && c.Line == i+1
			if isHere {
				fmt.Fprintf(page, "<p>%s</p>", asText(c.Text))
			}
			return isHere
		})
		page.WriteString("</li>\n")
	}
	page.WriteString("</ol>\n")
	return comments
}
