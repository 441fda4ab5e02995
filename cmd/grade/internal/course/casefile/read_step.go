package casefile

import (
	"go/token"
	"math"

	"example.com/grade/cmd/grade/internal/course"
)

const oneOutcome = "a step ends in a value, an error or a panic; keep one"

// step reads one step from m. given holds the generated variables that are in scope.
func (p *parser) step(item field, m mapping, given inputs) course.Step {
	s := course.Step{Pos: item.written.pos}
	if p.stepAt != nil {
		p.stepAt[s.Pos] = item.written
	}
	if m.has("repeat", "pick") {
		s.Repeat = p.repeat(m, given)
		return s
	}

	p.checkStepKeys(item, m)
	s.Expect = p.expect(m)
	for _, f := range m.fields {
		switch f.name() {
		case "run":
			s.Run = p.code(f)
		case "stdin":
			s.Stdin = new(p.content(f))
		case "files":
			s.Files = p.namedContents(f)
		case "args":
			s.Args = p.args(f)
		case "tolerance":
			s.Tolerance = new(p.number(f, math.MaxFloat64))
		case "unordered":
			s.Unordered = p.boolean(f)
		case "ignore":
			s.Ignore = p.leniency(f)
		case "check":
			s.Check = p.checker(f)
		case "mistakes":
			for _, item := range p.filledList(f) {
				s.Mistakes = append(s.Mistakes, p.mistake(item.value, m.has("run")))
			}
		}
	}
	return s
}

// checkStepKeys records the keys of a step that do not go together, and a missing `run`.
func (p *parser) checkStepKeys(item field, m mapping) {
	p.exclusive(m, oneOutcome, "want", "want_file", "error", "panic")
	p.exclusive(m, "the checker judges the step's value; keep one", "check", "want", "want_file", "error", "panic")
	switch {
	case m.has("run"):
		p.refuse(m, "is for a step that runs a whole program, and such a step has no `run`", "args", "exit")
	case !m.keysKnown:
	case p.noProgram || len(m.fields) == 0:
		advice := ""
		if m.has("stdin", "args", "exit") {
			advice = "; only a skeleton that is package main with a func main runs as a whole program"
		} else if item.name() == "steps" {
			advice = "; if these keys belong to the step above, remove the `- `"
		}
		p.errorf(item.written.pos, "this step has no `run`%s", advice)
	default:
		p.refuse(m, needsRun, "want", "want_file", "error", "panic")
	}
}

const needsRun = "needs `run`; a whole program is judged by `output`, `stderr`, `wrote`, `exit` and `check`"

// expect reads the outcome that a step expects, or that a mistake describes.
func (p *parser) expect(m mapping) course.Expect {
	var e course.Expect
	for _, f := range m.fields {
		switch f.name() {
		case "want", "got":
			e.Want = p.want(f)
		case "want_file":
			e.Want = p.wantFile(f)
		case "error":
			e.Error = p.message(f)
		case "panic":
			e.Panic = p.message(f)
		case "output":
			e.Output = p.printedText(f)
		case "stderr":
			e.Stderr = p.printedText(f)
		case "wrote":
			e.Wrote = p.namedContents(f)
		case "exit":
			e.Exit = new(p.integer(f, 0, 255))
		}
	}
	return e
}

func (p *parser) args(f field) []string {
	if !f.value.isList() {
		p.errorf(f.value.pos, "`args` takes a list, such as [-n, 3], but this is %s", describe(f.value))
		return nil
	}
	var args []string
	for _, item := range p.list(f) {
		args = append(args, p.text(item))
	}
	return args
}

// leniency reads `ignore`.
func (p *parser) leniency(f field) course.Leniency {
	var l course.Leniency
	for _, item := range p.oneOrMore(f) {
		switch p.choice(item, "trailing-space", "case", "numbers", "prompts") {
		case "trailing-space":
			l.TrailingSpace = true
		case "case":
			l.LetterCase = true
		case "numbers":
			l.Numbers = true
		case "prompts":
			l.Prompts = true
		}
	}
	return l
}

// checker reads `check`. Whether the function exists is decided when the Go is compiled.
func (p *parser) checker(f field) course.Code {
	code := p.code(f)
	if code.Text != "" && !token.IsIdentifier(code.Text) {
		p.errorf(f.value.pos, "`check` takes the name of a function in `checkers`, not %q", excerpt(code.Text))
	}
	return code
}

// mistake reads one item of `mistakes`. hasRun says whether its step has `run`.
func (p *parser) mistake(n *node, hasRun bool) course.Mistake {
	m := p.mapping(n, mistakeLevel)
	p.exclusive(m, oneOutcome, "got", "error", "panic")
	if hasRun {
		p.refuse(m, "is for a step that runs a whole program", "exit")
	} else if !p.noProgram {
		p.refuse(m, needsRun, "got", "error", "panic")
	}

	mistake := course.Mistake{Expect: p.expect(m)}
	if f, ok := p.require(m, "hint"); ok {
		mistake.Hint = p.filledProse(f)
	}
	if m.keysKnown && !m.has("got", "error", "panic", "output", "stderr", "exit") {
		p.errorf(n.pos,
			"a mistake needs the wrong outcome that its hint is for: `got`, `error`, `panic`, `output`, `stderr` or `exit`")
	}
	return mistake
}

// repeat reads a step that has `repeat` and `pick`.
func (p *parser) repeat(m mapping, given inputs) *course.Repeat {
	p.refuse(m, "cannot go with `repeat`; put it in one of the moves under `pick`", singleStepKeys...)
	r := &course.Repeat{}
	if f, ok := p.require(m, "repeat"); ok {
		r.Times = p.span(f, maxRepeat)
	}
	if f, ok := p.require(m, "pick"); ok {
		for _, item := range p.filledList(f) {
			r.Pick = append(r.Pick, p.move(item, given))
		}
	}
	return r
}

// move reads one item of `pick`. outer holds the generated variables of its case.
func (p *parser) move(item field, outer inputs) course.Move {
	m := p.mapping(item.value, moveLevel)
	move := course.Move{Pos: item.written.pos, Weight: 1}
	if f, ok := m.get("weight"); ok {
		move.Weight = p.integer(f, 1, maxWeight)
	}
	if f, ok := m.get("given"); ok {
		move.Given = p.given(f, outer)
	}

	move.Steps = p.steps(item, m, outer)
	for _, step := range move.Steps {
		if step.Repeat != nil {
			p.errorf(step.Pos, "a move cannot hold another `repeat`")
		}
	}
	if m.keysKnown && !m.has("steps") && len(move.Steps) == 0 {
		p.errorf(move.Pos, "this move has nothing to run; give it `run` or `steps`")
	}
	return move
}
