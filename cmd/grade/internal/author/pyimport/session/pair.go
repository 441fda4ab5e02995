package session

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// A trailer is the end of an .out file of Dodona's Python judge, below a line of hyphens.
type trailer struct {
	settings map[string]string
	checker  bool // it defines a function that judges the output
	versions []version
}

var trailerStart = lazyregexp.New(`(?im)^-{3,}[ \t]*\n\s*(<LANGUAGE|<DEFINITION|` +
	`(tab name|time limit|continue upon [a-z ]+|` +
	`python [a-z ]+|block count|(in|out)put block size|blockwise execution|comparison|ignore fp rounding|` +
	`(case|field order|line order) sensitive|field separator|used output channel|independent examples|` +
	`show line numbers)[ \t]*:)`)

// cutTrailer splits an .out file into the output that it expects, and its trailer.
func cutTrailer(text string) (output string, t trailer) {
	t.settings = map[string]string{}
	at := trailerStart().FindStringIndex(text)
	if at == nil {
		// Hyphens with nothing below them are a trailer, unless the output draws lines itself.
		if body, rest, ok := strings.Cut("\n"+text, "\n---"); ok && strings.Trim(rest, "-\n ") == "" {
			return strings.TrimPrefix(body, "\n"), t
		}
		return text, t
	}

	settings, definition, defines := strings.Cut(text[at[0]:], "<DEFINITION>")
	_, after, _ := strings.Cut(definition, "</DEFINITION>")
	settings += after
	for line := range strings.Lines(settings) {
		if key, value, ok := strings.Cut(line, ":"); ok && !strings.Contains(key, "<") {
			t.settings[strings.ToLower(strings.TrimSpace(key))] = strings.TrimSpace(value)
		}
	}
	t.checker, t.versions = defines, readVersions(settings)
	return text[:at[0]], t
}

func (t *trailer) isOff(setting string) bool { return strings.EqualFold(t.settings[setting], "false") }

// pair reads an .in file with the .out file beside it, if there is one. The two hold
// a session and its settings, or a program's input and output.
func (r *reader) pair(input string) error {
	out, err := r.source.text(strings.TrimSuffix(r.source.Name(), ".in") + ".out")
	if err != nil && !isMissing(err) {
		return err
	}
	output, t := cutTrailer(out)
	lines := split(input, 1)
	r.version = r.choose(t.versions)

	if err == nil && !isSession(lines, output) {
		r.runs(lines, r.version.text(output), t)
		return nil
	}
	r.exact = true
	r.prose(lines, false)
	for i := range r.examples {
		e := &r.examples[i]
		if r.version.apply(e); !e.Has("STDOUT") && !e.Has("RETURN") && !e.Has("REPR") {
			e.Flags = append(e.Flags, channels(t.settings["used output channel"])...)
		}
		e.Returned = !e.Has("STDOUT")
	}
	return nil
}

// isSession reports whether an .in file holds doctests. Its .out file then expects no
// output, unless that is left from the exercise that it was copied from.
func isSession(input []line, output string) bool {
	first := slices.IndexFunc(input, line.prompts)
	return first >= 0 &&
		(strings.TrimSpace(output) == "" || isEmpty(input[:first]) && strings.ContainsAny(input[first].text, "(="))
}

// channels returns the flags that stand for the setting "used output channel".
func channels(setting string) []string {
	if !strings.Contains(setting, "stdout") {
		return nil
	}
	return strings.Fields(strings.ToUpper(setting))
}

// runs adds a run of the program for each block of its input.
func (r *reader) runs(input []line, output string, t trailer) {
	inputs, outputs := [][]line{withoutEnd(input)}, [][]line{withoutEnd(split(output, 1))}
	if t.settings["block count"] == "multi" {
		inputs = blocks(inputs[0], t.settings["input block size"])
		outputs = blocks(outputs[0], t.settings["output block size"])
	}
	// Blank lines between the blocks may be doubled, and a last block that is empty leaves no trace.
	if filled := slices.DeleteFunc(slices.Clone(outputs), isEmpty); len(outputs) != len(inputs) {
		if outputs = filled; len(inputs) > len(outputs) {
			inputs = slices.DeleteFunc(inputs, isEmpty)
		}
	}
	if len(inputs) != len(outputs) {
		r.add(Example{Program: true, Unread: fmt.Sprintf(
			"by its settings, the input has %d blocks and the output %d", len(inputs), len(outputs))}, 1)
		return
	}

	for i, block := range inputs {
		e := Example{Program: true, Printed: new(strings.Trim(join(outputs[i]), "\n"))}
		if typed := join(block); len(inputs) > 1 || strings.TrimSpace(typed) != "" {
			e.Stdin = new(typed + "\n")
		}
		t.judge(&e)
		if r.opens = true; len(block) > 0 {
			r.add(e, block[0].number)
		} else {
			r.add(e, 1)
		}
	}
}

func isEmpty(block []line) bool { return strings.TrimSpace(join(block)) == "" }

// withoutEnd drops the empty line that follows a text's last line end.
func withoutEnd(lines []line) []line {
	if last := len(lines) - 1; last >= 0 && lines[last].text == "" {
		return lines[:last]
	}
	return lines
}

// blocks cuts lines into blocks of a size, which is a number, "first line" or "ends with …".
func blocks(lines []line, size string) (list [][]line) {
	if mark, ok := strings.CutPrefix(size, "ends with"); ok {
		return blocksUpTo(lines, strings.TrimSpace(mark))
	}
	fixed, _ := strconv.Atoi(size)
	for len(lines) > 0 && (len(lines) >= fixed && fixed > 1 || !isEmpty(lines[:1]) || !isEmpty(lines)) {
		n := fixed
		if fixed <= 0 {
			count, _ := strconv.Atoi(lines[0].trimmed())
			n = 1 + min(max(count, 0), len(lines))
		}
		n = min(n, len(lines))
		list, lines = append(list, lines[:n]), lines[n:]
	}
	return list
}

// blocksUpTo cuts lines at each that is mark. Such a line belongs to its block only if the last block has one too.
func blocksUpTo(lines []line, mark string) (list [][]line) {
	isMark := func(l line) bool { return l.text == mark }
	if !slices.ContainsFunc(lines, isMark) { // else a line of spaces is data
		isMark = func(l line) bool { return l.trimmed() == mark }
	}
	ends := len(lines) > 0 && isMark(lines[len(lines)-1])
	for len(lines) > 0 {
		i := slices.IndexFunc(lines, isMark)
		switch {
		case i < 0:
			return append(list, lines)
		case ends:
			list = append(list, lines[:i+1])
		default:
			list = append(list, lines[:i])
		}
		lines = lines[i+1:]
	}
	return list
}

// judge says in e how the trailer has output compared.
func (t *trailer) judge(e *Example) {
	e.Ignore.TrailingSpace = true
	e.Ignore.LetterCase, e.Unordered = t.isOff("case sensitive"), t.isOff("line order sensitive")
	if exponent, err := strconv.Atoi(strings.TrimPrefix(t.settings["ignore fp rounding"], "number ")); err == nil {
		e.Tolerance = math.Pow10(min(exponent, 100))
	}

	comparison := cmp.Or(t.settings["comparison"], "ignore extra whitespace")
	switch spaced := strings.Contains(*e.Printed, "  ") || strings.Contains(*e.Printed, "\t"); {
	case t.checker:
		e.Checker = "customEvaluate"
	case t.isOff("field order sensitive"):
		e.Doubts = append(e.Doubts, "Dodona took the words of a line in any order, and here their order counts")
	case comparison == "ignore whitespace", comparison == "ignore extra whitespace" && spaced:
		e.Doubts = append(e.Doubts, "Dodona did not count the spaces within a line, and here they count")
	}
}
