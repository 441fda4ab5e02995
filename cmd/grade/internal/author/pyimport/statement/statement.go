// Package statement turns the description of a Dodona exercise, which is HTML or Kramdown,
// into plain Markdown whose blocks of code can be replaced.
package statement

import (
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/table"

	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// A Statement is prose and blocks of code, in their order.
type Statement struct {
	Parts []*Part
	// HadScript reports whether the description had a script, which is dropped.
	HadScript bool
}

// A Part is a stretch of prose, or a block of code.
type Part struct {
	IsCode bool
	Info   string // of a block: its language
	Text   string // without a final line end; of a block, without its fences and margin
	margin string // of a block: what stands before each of its lines in a list or a quotation
}

var (
	opening = lazyregexp.New("^([ \t>]*)(```+|~~~+)[ \t]*([^`]*)$")
	pre     = lazyregexp.New(`(?is)<pre[\s>].*?</pre>`)
	// attributes matches Kramdown's {: .class key="value"}, and not the {:.2f} of a Python format.
	attributes = lazyregexp.New(`\{:\s*(?:[.#][A-Za-z][\w-]|[\w-]+=|:\w)(?:"[^"\n]*"|[^}\n])*?\}`)
	ownLine    = lazyregexp.New(`(?m)^[ \t>]*` + attributesPlace + `[ \t]*(\n|$)`)
	darkImage  = lazyregexp.New(`!\[[^\n]*?\]\([^\n]*?\)\{:[^}\n]*dark-only[^}\n]*\}|<img[^>]*dark-only[^>]*>`)
	active     = lazyregexp.New(`(?is)<script[\s>].*?</script>|<style[\s>].*?</style>|<!--.*?-->`)
	codeSpan   = lazyregexp.New("`[^`\n]+`")
	link       = lazyregexp.New(`\]\(\s*(?:<([^>\n]+)>|([^)"\n]+?))\s*(?:"[^\n]*?"\s*)?\)|` +
		`\b(?:src|href)=["']([^"'\n]+)["']|(?m)^\[[^\]\n]+\]:\s*(\S+)`)
	blankLines = lazyregexp.New(`\n{3,}`)
)

// attributesPlace stands where attributes were, until it is known whether they had a line of their own.
const attributesPlace = "\x00"

// FromHTML reads a description in HTML.
func FromHTML(html string) (*Statement, error) {
	markdown, err := toMarkdown(html)
	if err != nil {
		return nil, err
	}
	return &Statement{Parts: split(markdown), HadScript: strings.Contains(html, "<script")}, nil
}

func toMarkdown(html string) (string, error) {
	c := converter.NewConverter(
		converter.WithPlugins(base.NewBasePlugin(), commonmark.NewCommonmarkPlugin(), table.NewTablePlugin(
			table.WithHeaderPromotion(true), table.WithNewlineBehavior(table.NewlineBehaviorPreserve))),
		converter.WithEscapeMode(converter.EscapeModeDisabled), // which would spoil formulas
	)
	markdown, err := c.ConvertString(darkImage().ReplaceAllString(html, ""))
	if err != nil {
		return "", fmt.Errorf("its HTML cannot be read: %w", err)
	}
	return markdown, nil
}

// FromMarkdown reads a description in Kramdown, and drops what only Dodona shows.
func FromMarkdown(markdown string) *Statement {
	s := &Statement{}
	for _, part := range split(markdown) {
		if part.IsCode {
			s.Parts = append(s.Parts, part)
			continue
		}
		s.HadScript = s.HadScript || strings.Contains(part.Text, "<script")
		text := active().ReplaceAllString(darkImage().ReplaceAllString(part.Text, ""), "")
		text = outsideCode(text, func(prose string) string {
			return attributes().ReplaceAllString(prose, attributesPlace)
		})
		text = strings.ReplaceAll(ownLine().ReplaceAllString(text, ""), attributesPlace, "")
		text = pre().ReplaceAllStringFunc(text, func(html string) string {
			if block, err := toMarkdown(html); err == nil {
				return "\n" + block + "\n"
			}
			return html
		})
		s.Parts = append(s.Parts, split(text)...)
	}
	return s
}

// outsideCode applies change to what stands between the code spans of prose.
func outsideCode(prose string, change func(string) string) string {
	var out strings.Builder
	done := 0
	for _, span := range codeSpan().FindAllStringIndex(prose, -1) {
		if strings.Count(prose[done:span[0]], "{:") > strings.Count(prose[done:span[0]], "}") {
			continue // it is in a caption
		}
		out.WriteString(change(prose[done:span[0]]) + prose[span[0]:span[1]])
		done = span[1]
	}
	return out.String() + change(prose[done:])
}

func split(markdown string) (parts []*Part) {
	lines := strings.Split(markdown, "\n")
	start := 0
	for i := 0; i < len(lines); i++ {
		if strings.HasPrefix(strings.TrimSpace(lines[i]), "<script") { // in which nothing opens a block
			for i < len(lines)-1 && !strings.Contains(lines[i], "</script>") {
				i++
			}
		}
		block, size := fenced(lines[i:])
		if block == nil && (i == 0 || strings.TrimSpace(lines[i-1]) == "") {
			block, size = indented(lines[i:])
		}
		if block == nil {
			continue
		}
		if i > start {
			parts = append(parts, &Part{Text: strings.Join(lines[start:i], "\n")})
		}
		parts, start = append(parts, block), i+size
		i = start - 1
	}
	if start < len(lines) {
		parts = append(parts, &Part{Text: strings.Join(lines[start:], "\n")})
	}
	return parts
}

// fenced returns the fenced block that lines start with and its number of lines, or nil.
func fenced(lines []string) (*Part, int) {
	m := opening().FindStringSubmatch(lines[0])
	if m == nil {
		return nil, 0
	}
	language, _, _ := strings.Cut(strings.TrimSpace(m[3]), "?") // Dodona's console?lang=python&prompt=>>>
	block := &Part{IsCode: true, Info: language, margin: m[1]}
	var body []string
	for _, line := range lines[1:] {
		if rest := strings.Trim(line, " \t>"); strings.HasPrefix(rest, m[2]) && strings.Trim(rest, m[2][:1]) == "" {
			break
		}
		text, ok := strings.CutPrefix(line, block.margin)
		if !ok && strings.HasPrefix(block.margin, line) {
			text = ""
		}
		body = append(body, text)
	}
	block.Text = strings.Join(body, "\n")
	return block, min(len(body)+2, len(lines))
}

// indented is fenced for a session that is set off by indentation.
func indented(lines []string) (*Part, int) {
	margin, _, isSession := strings.Cut(lines[0], ">>>")
	if !isSession || strings.TrimSpace(margin) != "" || len(margin) < 4 && margin != "\t" {
		return nil, 0
	}
	var body []string
	for _, line := range lines {
		text, ok := strings.CutPrefix(line, margin)
		if !ok {
			break
		}
		body = append(body, text)
	}
	return &Part{IsCode: true, Text: strings.Join(body, "\n")}, len(body)
}

// String returns the statement as Markdown.
func (s *Statement) String() string {
	var texts []string
	for _, part := range s.Parts {
		if !part.IsCode {
			texts = append(texts, blankLines().ReplaceAllString(part.Text, "\n\n"))
			continue
		}
		fence := "```"
		for strings.Contains(part.Text, fence) {
			fence += "`"
		}
		for line := range strings.SplitSeq(fence+part.Info+"\n"+part.Text+"\n"+fence, "\n") {
			texts = append(texts, part.margin+line)
		}
	}
	return strings.Trim(strings.Join(texts, "\n"), "\n") + "\n"
}

// Links returns the paths of the files that the prose shows or links to, in the description's own folder or below it.
func (s *Statement) Links() (paths []string) {
	for _, part := range s.Parts {
		if part.IsCode {
			continue
		}
		for _, m := range link().FindAllStringSubmatch(codeSpan().ReplaceAllString(part.Text, "code"), -1) {
			u, err := url.Parse(strings.Join(m[1:], ""))
			if err != nil || u.Scheme != "" || u.Host != "" {
				continue
			}
			name := path.Clean(u.Path)
			if path.Ext(name) != "" && !strings.ContainsAny(name[:1], "./") && !slices.Contains(paths, name) {
				paths = append(paths, name)
			}
		}
	}
	return paths
}

// Spans returns the code spans of the prose, without their backticks.
func (s *Statement) Spans() (spans []string) {
	s.ReplaceSpans(func(_, span string) string {
		spans = append(spans, span)
		return span
	})
	return spans
}

// ReplaceSpans replaces each code span of the prose by what replace gives, which is also told the word before it.
func (s *Statement) ReplaceSpans(replace func(word, span string) string) {
	for _, part := range s.Parts {
		if part.IsCode {
			continue
		}
		var out strings.Builder
		done := 0
		for _, at := range codeSpan().FindAllStringIndex(part.Text, -1) {
			before := strings.TrimRight(part.Text[done:at[0]], " \n*")
			word := before[strings.LastIndexAny(before, " \n*")+1:]
			out.WriteString(part.Text[done:at[0]] + "`" + replace(word, part.Text[at[0]+1:at[1]-1]) + "`")
			done = at[1]
		}
		part.Text = out.String() + part.Text[done:]
	}
}
