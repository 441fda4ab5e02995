package casefile

import (
	"io"
	"strings"

	"gopkg.in/yaml.v3"
)

// explainSyntax reports why yaml.v3 refused src. That library names the line
// where the enclosing list or mapping starts, in terms of its grammar, so the
// cause is sought anew. If all that is wrong is a tab on a line without
// content, the documents are returned after all.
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
	line := failingLine(src, err)
	pos := src.place(line, indentation(src.line(line))+1)
	switch problem := yamlProblem(err); {
	case strings.Contains(problem, "max depth"):
		p.errorf(pos, tooDeep, maxDepth)
	case strings.HasPrefix(problem, "unknown anchor"):
		p.errorf(pos, "YAML reads text that starts with * as an alias (%s); put the text in quotes", excerpt(problem))
	default:
		p.errorf(pos, "this is not valid YAML (%s); check the indentation, and put text with punctuation in quotes", excerpt(problem))
	}
	return src, nil
}

func yamlProblem(err error) string {
	problem := strings.TrimPrefix(err.Error(), "yaml: ")
	if strings.HasPrefix(problem, "line ") {
		_, problem, _ = strings.Cut(problem, ": ")
	}
	return problem
}

// failingLine finds the line that makes yaml.v3 fail with err: the last that it
// read, less the few that it looks ahead.
func failingLine(src *source, err error) int {
	const lookahead = 4
	reader := &lineReader{text: maskQuestionMarks(src.text)}
	decoder := yaml.NewDecoder(reader)
	for failed := false; !failed; {
		failed = decoder.Decode(new(yaml.Node)) != nil
	}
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

// lineReader gives out at most a line at a time, and counts the lines it began.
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
