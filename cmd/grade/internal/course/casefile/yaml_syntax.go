package casefile

import (
	"io"
	"strings"

	"gopkg.in/yaml.v3"
)

// explainSyntax records why yaml.v3 refused src with err, and returns no documents. That
// library names the line where the enclosing list or mapping starts, in the terms of its
// grammar, so an [outline] looks for the real cause first. If the only fault is a tab on a
// line without content, explainSyntax returns the source with spaces for those tabs, and its
// documents.
func (p *parser) explainSyntax(src *source, err error) (*source, []*yaml.Node) {
	before := len(p.errs)
	o := outline{parser: p, src: src, anchors: map[string]bool{}, open: true}
	o.read()
	if len(p.errs) > before {
		return src, nil
	}

	if len(o.idleTabs) > 0 {
		text := []byte(src.text)
		for _, offset := range o.idleTabs {
			text[offset] = ' '
		}
		src = newSource(string(text), src.origin)
		var documents []*yaml.Node
		if documents, err = decodeYAML(src.text); err == nil {
			return src, documents
		}
	}

	// The outline found no cause, so pass on yaml.v3's own words.
	line := failingLine(src, err)
	pos := src.place(line, indentation(src.line(line))+1)
	switch problem := yamlProblem(err); {
	case strings.Contains(problem, "max depth"):
		p.errorf(pos, tooDeep, maxDepth)
	case strings.HasPrefix(problem, "unknown anchor"):
		p.errorf(pos, "YAML reads text that starts with * as an alias (%s); put the text in quotes", excerpt(problem))
	default:
		p.errorf(pos, "this is not valid YAML (%s); check the indentation, and put text with punctuation in quotes",
			excerpt(problem))
	}
	return src, nil
}

// yamlProblem returns the message of an error of yaml.v3 without its prefix and line number.
func yamlProblem(err error) string {
	problem := strings.TrimPrefix(err.Error(), "yaml: ")
	if strings.HasPrefix(problem, "line ") {
		_, problem, _ = strings.Cut(problem, ": ")
	}
	return problem
}

// failingLine returns the number of the line that makes yaml.v3 fail with err. That is the
// last line that it read, less the few that it reads ahead.
func failingLine(src *source, err error) int {
	const lookahead = 4
	reader := &lineReader{text: maskQuestionMarks(src.text)}
	decoder := yaml.NewDecoder(reader)
	for failed := false; !failed; {
		failed = decoder.Decode(new(yaml.Node)) != nil
	}

	// Drop lines from the end for as long as the error stays the same.
	line := min(max(reader.lines, 1), len(src.starts))
	for tries := 0; line > 1 && tries < lookahead; line-- {
		if text := strings.TrimSpace(src.line(line)); text == "" || text[0] == '#' {
			continue
		}
		if _, earlier := decodeYAML(src.text[:src.starts[line-1]]); earlier == nil || earlier.Error() != err.Error() {
			break
		}
		tries++
	}
	return line
}

// lineReader is an io.Reader that returns at most one line at a time, and counts the lines
// that it has started.
type lineReader struct {
	text    string
	lines   int
	midLine bool
}

func (r *lineReader) Read(buffer []byte) (int, error) {
	if r.text == "" {
		return 0, io.EOF
	}
	if !r.midLine {
		r.lines++
	}
	n := min(len(buffer), len(r.text))
	end := strings.IndexByte(r.text[:n], '\n')
	if r.midLine = end < 0; !r.midLine {
		n = end + 1
	}
	copy(buffer, r.text[:n])
	r.text = r.text[n:]
	return n, nil
}
