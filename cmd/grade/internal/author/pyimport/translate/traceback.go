package translate

import (
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
	"example.com/grade/cmd/grade/internal/author/pyimport/session"
	"example.com/grade/cmd/grade/internal/course"
)

func raises(e *session.Example) bool { return strings.Contains(e.Shown, session.TracebackHeader) }

// exception returns the class and the message at the end of a traceback.
func exception(traceback string) (class, message string) {
	lines := strings.Split(traceback, "\n")[1:]
	start := slices.IndexFunc(lines, func(line string) bool {
		return line != "" && line[0] != ' ' && line[0] != '\t' && line[0] != '.'
	})
	if start < 0 {
		fail("the traceback names no exception")
	}
	class, message, _ = strings.Cut(strings.Join(lines[start:], "\n"), ":")
	return class, strings.TrimSpace(message)
}

// isPythonsOwn reports whether Python itself words an exception so. No solution in Go would.
func isPythonsOwn(class, message string) bool {
	if class == "KeyError" && !strings.Contains(message, " ") {
		return true // the key's repr
	}
	return slices.ContainsFunc([]string{
		"division by zero", "modulo by zero", "index out of range", "invalid literal for ", "could not convert string",
		"unsupported operand type", "not supported between instances", "object is not ", "object has no attribute",
		"math domain error", "[Errno ", "pop from empty", "arg is an empty sequence", "maximum recursion depth",
	}, func(words string) bool { return strings.Contains(message, words) })
}

// raising translates a statement that ends in an exception.
func (t *Translator) raising(n *python.Node) string {
	printed, traceback, _ := strings.Cut(t.example.Shown, session.TracebackHeader)
	class, message := exception(traceback)
	if printed != "" {
		t.expectOutput(strings.TrimSuffix(printed, "\n"))
	}
	// An assignment that fails binds nothing, and a print that fails prints nothing.
	if n.Kind == python.Assign && n.Text == "=" && n.Items[0].Kind == python.Name ||
		n.Callee() == "print" && len(n.Items) == 2 {
		n = n.Items[1]
	}
	var o operand
	t.scoped(func() { o = t.statement(n) })

	anyMessage := message == "" || t.example.Has("IGNORE_EXCEPTION_DETAIL") ||
		t.example.Has("ELLIPSIS") && strings.Contains(message, "...") ||
		isPythonsOwn(class, message)
	expected := course.Exactly(message)
	if anyMessage {
		expected = &course.Text{Match: course.Any}
	}
	switch {
	case class == "StopIteration" && isCommaOK(o):
		t.step.Want = &course.Literal{Text: "false"}
		return "hasValue(" + o.code + ")"
	case t.skeleton.Panics[o.callee] && !o.lifted:
		t.note("%s returns no error and its comment speaks of a panic, so an exception is taken to be a panic",
			o.callee.Name())
		t.step.Panic = expected
	case t.lifts:
		t.step.Error = expected
	default:
		fail("Python raises %s, but nothing that is called here returns an error", class)
	}
	return o.code
}
