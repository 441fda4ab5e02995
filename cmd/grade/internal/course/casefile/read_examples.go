package casefile

import (
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// exampleLine is a line of a fenced block, without the fence's indentation.
type exampleLine struct {
	text string
	pos  diag.Pos
}

// after returns what follows a marker and the space after it.
func (l exampleLine) after(marker string) (exampleLine, bool) {
	rest, ok := strings.CutPrefix(l.text+" ", marker+" ")
	l.text = strings.TrimSuffix(rest, " ")
	if ok {
		l.pos.Col += len(marker) + 1
	}
	return l, ok
}

// Examples returns the examples in a statement, which is Markdown with LF line ends.
// Each fenced block marked "go doctest" becomes one case. Positions and mistakes
// name the statement as file.
func Examples(file, statement string) ([]course.Case, error) {
	p := newParser(nil)
	var cases []course.Case
	lines := strings.Split(statement, "\n")
	for i := 0; i < len(lines); i++ {
		indent, fence, info := cutFence(lines[i])
		if fence == "" {
			continue
		}

		start := diag.Pos{File: file, Line: i + 1, Col: indent + 1}
		var block []exampleLine
		for i++; i < len(lines) && !closesFence(lines[i], fence); i++ {
			margin := min(indent, len(lines[i])-len(strings.TrimLeft(lines[i], " \t")))
			block = append(block, exampleLine{lines[i][margin:], diag.Pos{File: file, Line: i + 1, Col: margin + 1}})
		}

		if info != "go doctest" {
			continue
		}
		if i == len(lines) {
			p.errorf(start, "this example has no end; close it with %s", fence)
			break
		}
		cases = append(cases, p.example(start, block))
	}
	return cases, p.err()
}

// cutFence splits a line that opens or closes a fenced block; fence is "" for any other.
func cutFence(line string) (indent int, fence, info string) {
	text := strings.TrimLeft(line, " \t")
	if !strings.HasPrefix(text, "```") && !strings.HasPrefix(text, "~~~") {
		return 0, "", ""
	}
	info = strings.TrimLeft(text, text[:1])
	if text[0] == '`' && strings.Contains(info, "`") {
		return 0, "", ""
	}
	return len(line) - len(text), text[:len(text)-len(info)], strings.Join(strings.Fields(info), " ")
}

// closesFence reports whether line closes the block that the fence opening opened.
func closesFence(line, opening string) bool {
	_, fence, info := cutFence(line)
	return info == "" && strings.HasPrefix(fence, opening)
}

// example reads the lines of one fenced block as a case. Each >>> starts a step.
func (p *parser) example(start diag.Pos, lines []exampleLine) course.Case {
	c := course.Case{Pos: start, Points: 1}
	for len(lines) > 0 {
		end := 1
		for end < len(lines) && !startsStep(lines[end]) {
			end++
		}
		if step := trimBlank(lines[:end]); len(step) > 0 && startsStep(step[0]) {
			c.Steps = append(c.Steps, p.exampleStep(step))
		} else if len(step) > 0 {
			p.errorf(step[0].pos, "an example starts with `>>> ` and the Go to run")
		}
		lines = lines[end:]
	}

	if len(c.Steps) > 0 {
		c.Name = stepName(c.Steps[0])
	} else if len(p.errs) == 0 {
		p.errorf(start, "this example has no step; start one with `>>> `")
	}
	return c
}

func startsStep(line exampleLine) bool {
	_, ok := line.after(">>>")
	return ok
}

// trimBlank returns lines without the blank ones at the end.
func trimBlank(lines []exampleLine) []exampleLine {
	for len(lines) > 0 && isBlank(lines[len(lines)-1].text) {
		lines = lines[:len(lines)-1]
	}
	return lines
}

func joinLines(lines []exampleLine) string {
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = line.text
	}
	return strings.Join(texts, "\n")
}

// exampleStep reads one step: its line with >>>, the lines with ... that continue its Go, and
// then the expected outcome.
func (p *parser) exampleStep(lines []exampleLine) course.Step {
	first, _ := lines[0].after(">>>")
	code := []exampleLine{first}
	for _, line := range lines[1:] {
		more, ok := line.after("...")
		if !ok {
			break
		}
		code = append(code, more)
	}

	text := strings.TrimRight(joinLines(code), whitespace)
	step := course.Step{Pos: lines[0].pos, Run: course.Code{Text: text, Pos: first.pos, Block: true}}
	if text == "" {
		p.errorf(step.Pos, "there is no Go to run after this `>>>`")
	}
	p.checkGoCharacters(step.Run)
	step.Expect = p.exampleOutcome(lines[len(code):], strings.HasPrefix(text, "fmt.Print"))
	return step
}

// exampleOutcome reads the lines below a step's Go. Without a marker such as "error:" they are
// a value, or the output if prints says that the step calls fmt.Print or the like.
func (p *parser) exampleOutcome(lines []exampleLine, prints bool) course.Expect {
	if len(lines) == 0 {
		if prints {
			return course.Expect{Output: course.Exactly("")}
		}
		return course.Expect{}
	}

	if text, ok := textAfter("error:", lines); ok {
		return course.Expect{Error: course.Exactly(text)}
	}
	if text, ok := textAfter("panic:", lines); ok {
		return course.Expect{Panic: course.Exactly(text)}
	}
	if text, ok := textAfter("output:", lines); ok {
		return course.Expect{Output: course.Exactly(text)}
	}

	if prints {
		return course.Expect{Output: course.Exactly(joinLines(lines))}
	}
	return course.Expect{Want: new(p.literalDocument(joinLines(lines), lines[0].pos))}
}

// textAfter returns the text that follows a marker, on its line or below it.
func textAfter(marker string, lines []exampleLine) (string, bool) {
	first, ok := lines[0].after(marker)
	if isBlank(first.text) {
		return joinLines(lines[1:]), ok
	}
	return joinLines(append([]exampleLine{first}, lines[1:]...)), ok
}
