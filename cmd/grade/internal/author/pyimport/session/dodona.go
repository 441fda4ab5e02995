package session

import (
	"html"
	"slices"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// A tag is one of those that Dodona's Python judge reads under a statement.
type tag struct {
	name       string
	attributes map[string]string
	body       *string
}

// sticky holds what tags have said of all the examples that follow.
type sticky struct {
	language string
	judging  Judging
}

var (
	openingTag = lazyregexp.New(`^<(FILE|LANGUAGE|DEFINITION|OUTPUTPROCESSOR|NAMESPACE)` +
		`((?:\s+\w+=(?:"[^"]*"|'[^']*'))*)\s*(/?)>(.*)$`)
	attribute = lazyregexp.New(`(\w+)=("[^"]*"|'[^']*')`)
)

// tags reads the tags that lines start with into e, and returns the rest.
func (r *reader) tags(e *Example, lines []line) []line {
	if e.Has("CLEARSTICKY") {
		r.dodona.judging = Judging{}
	}
	if e.Language = r.dodona.language; !e.Has("NOSTICKY") {
		e.Judging = r.dodona.judging
	}
	var written []string
	for {
		t, rest, ok := readTag(lines)
		if !ok {
			break
		}
		lines = rest
		switch t.name {
		case "FILE":
			e.Files = append(e.Files, File{Name: t.attributes["name"],
				Paths: []string{t.attributes["src"], t.attributes["href"]}, Content: t.body})
		case "LANGUAGE":
			if e.Language = r.version.excludes(t.attributes["code"]); t.attributes["sticky"] != "" {
				r.dodona.language = e.Language
			}
		case "OUTPUTPROCESSOR":
			if written = append(written, e.add(t.body)); t.attributes["sticky"] != "" {
				r.dodona.judging.add(t.body)
			}
		}
	}
	for _, name := range written {
		if i := slices.IndexFunc(e.Files, func(f File) bool { return f.Name == name && f.Content != nil }); i >= 0 {
			e.Files[i].Written = true
		} else if name != "" {
			e.Checker = "FileContentChecker"
		}
	}
	return lines
}

func readTag(lines []line) (t tag, rest []line, ok bool) {
	if len(lines) == 0 || !strings.HasPrefix(lines[0].trimmed(), "<") {
		return t, nil, false
	}
	match := openingTag().FindStringSubmatch(lines[0].trimmed())
	if match == nil {
		return t, nil, false
	}
	t = tag{name: match[1], attributes: attributes(match[2])}
	closing := "</" + t.name + ">"
	if match[3] == "/" {
		return t, lines[1:], true
	}
	if body, closed := strings.CutSuffix(match[4], closing); closed {
		t.body = &body
		return t, lines[1:], true
	}
	var body strings.Builder
	for i, l := range lines[1:] {
		if l.trimmed() == closing {
			t.body = new(body.String())
			return t, lines[i+2:], true
		}
		body.WriteString(strings.TrimPrefix(l.text, lines[0].indent()) + "\n")
	}
	return t, nil, false
}

func attributes(text string) map[string]string {
	values := map[string]string{}
	for _, pair := range attribute().FindAllStringSubmatch(text, -1) {
		values[pair[1]] = html.UnescapeString(pair[2][1 : len(pair[2])-1])
	}
	return values
}

// add takes in an output processor, and returns the file that it compares, if any.
func (j *Judging) add(processor *string) (file string) {
	if processor == nil {
		return ""
	}
	call, err := python.Expression(*processor)
	switch {
	case err != nil || call.Callee() == "":
		j.Checker = "an output processor"
	case call.Callee() == "FileContentChecker" && len(call.Items) == 2 && call.Items[1].Kind == python.String:
		return call.Items[1].Text
	case call.Callee() != "OutputProcessor" && call.Callee() != "DefaultProcessor":
		j.Checker = call.Callee()
	default:
		for _, argument := range call.Items[1:] {
			if argument.Kind == python.Keyword && argument.Text == "precision" && argument.Items[0].Kind == python.Int {
				j.Tolerance, _ = strconv.ParseFloat("1e-"+argument.Items[0].Text, 64)
			} else if argument.Text != "expected_type" {
				j.Checker = call.Source
			}
		}
	}
	return ""
}
