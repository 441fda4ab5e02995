package session

import (
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
)

// prose reads the sessions in lines, and the assertions between them. In a
// block of code, a blank line does not end what is shown.
func (r *reader) prose(lines []line, isBlock bool) {
	r.opens = true
	defer r.doubtSilence(len(r.examples))
	for len(lines) > 0 {
		start := slices.IndexFunc(lines, line.prompts)
		if start < 0 {
			r.script(lines, false)
			return
		}
		r.script(lines[:start], false)
		lines = r.example(lines[start:], isBlock)
	}
}

// doubtSilence marks the examples from first on if none of them shows anything: those are
// calls to try, whose results may be anywhere.
func (r *reader) doubtSilence(first int) {
	if session := r.examples[first:]; !r.exact &&
		!slices.ContainsFunc(session, func(e Example) bool { return e.Shown != "" }) {
		for i := range session {
			session[i].Unsure = true
		}
	}
}

// example reads the example that lines start with, and returns the rest.
func (r *reader) example(lines []line, isBlock bool) []line {
	first := lines[0]
	var e Example
	e.Source, lines = statement(lines)
	e.Flags = directives(e.Source)
	lines = r.tags(&e, lines)

	size := slices.IndexFunc(lines, func(l line) bool {
		return l.prompts() || l.blank() && !isBlock || l.trimmed() == `"""` || l.trimmed() == "'''"
	})
	if size < 0 {
		size = len(lines)
	}
	shown := withoutTrailer(lines[:size])
	indent := first.indent()
	if slices.ContainsFunc(shown, func(l line) bool { return !l.blank() && !strings.HasPrefix(l.text, indent) }) {
		// Text from a web page often has only its first prompt indented.
		indent = ""
	}
	texts := make([]string, len(shown))
	for i, l := range shown {
		if l.trimmed() != "<BLANKLINE>" && !l.blank() {
			texts[i] = strings.TrimPrefix(l.text, indent)
		}
	}
	e.Shown = strings.Join(texts, "\n")
	if next := slices.IndexFunc(lines, func(l line) bool { return !l.blank() }); next >= 0 && e.Shown == "" {
		e.Unsure = !r.exact && !lines[next].prompts()
	}
	if strings.TrimSpace(e.Source) != "" {
		r.add(e, first.number)
	}
	if size < len(lines) && !lines[size].prompts() {
		size++
	}
	return lines[size:]
}

// statement reads the lines of one prompt.
func statement(lines []line) (source string, rest []line) {
	source, _ = lines[0].after(">>>")
	parts, rest := []string{source}, lines[1:]
	for len(rest) > 0 {
		if !strings.HasPrefix(rest[0].trimmed()+" ", "... ") {
			break
		}
		more, _ := rest[0].after("...")
		parts, rest = append(parts, more), rest[1:]
	}
	if len(parts) == 1 { // brackets may run on without the second prompt
		size := slices.IndexFunc(rest, line.prompts)
		if size < 0 {
			size = len(rest)
		}
		source = python.LogicalLine(source + "\n" + join(rest[:size]))
		return strings.TrimSpace(source), rest[min(strings.Count(source, "\n"), len(rest)):]
	}
	return strings.TrimSpace(strings.Join(parts, "\n")), rest
}

// withoutTrailer drops the blank lines, and the comments set off by them, that
// stand between two examples.
func withoutTrailer(lines []line) []line {
	size := len(lines)
	for i, l := range slices.Backward(lines) {
		if l.blank() {
			size = i
		} else if !strings.HasPrefix(l.trimmed(), "#") {
			break
		}
	}
	return lines[:size]
}

func directives(source string) (flags []string) {
	for text := range strings.Lines(source) {
		comment := text[strings.LastIndexByte(text, '#')+1:]
		list, ok := strings.CutPrefix(strings.TrimSpace(comment), "doctest:")
		if !ok {
			continue
		}
		for word := range strings.FieldsSeq(strings.ReplaceAll(list, ",", " ")) {
			if !strings.HasPrefix(word, "-") {
				flags = append(flags, strings.TrimPrefix(word, "+"))
			}
		}
	}
	return flags
}
