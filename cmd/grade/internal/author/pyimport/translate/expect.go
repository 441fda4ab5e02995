package translate

import (
	"go/types"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
	"example.com/grade/cmd/grade/internal/course"
)

// last translates an example's last statement, with what is expected of it.
func (t *Translator) last(n *python.Node) (run string) {
	e := t.example
	if assertion := unittest(n); assertion != nil {
		n = assertion
	}
	switch {
	case raises(e):
		return t.raising(n)
	case n.Kind == python.Assert:
		if e.Shown != "" {
			fail("an assertion shows nothing")
		}
		return t.assertion(n.Items[0])
	case e.Script || n.Kind == python.Assign || n.Kind == python.Import:
		o := t.statement(n)
		t.step.Void = n.Kind == python.Call && len(resultsOf(o)) == 0
		t.expectOutput(e.Shown)
		return o.code
	case e.Shown == "True" && e.Checker == "" && (n.Kind == python.Compare || t.isClose(n)):
		return t.assertion(n)
	case n.Callee() == "print" && t.resolve("print") == nil:
		return t.printing(n)
	}
	o := t.results(n)
	if t.step.Void, run = len(resultsOf(o)) == 0, o.code; e.Shown == "" {
		t.notUpdated(o, n)
	}
	t.checking(func() { run = t.shown(o, n) })
	return run
}

// checking runs expect. If that fails, the step still runs, but is left unchecked.
func (t *Translator) checking(expect func()) {
	if t.example.Checker != "" {
		t.step.Unchecked = "its result is judged by Python code: " + t.example.Checker
	} else if err := t.try(expect); err != nil {
		t.step.Unchecked = err.Error()
	}
}

func (t *Translator) expectOutput(text string) {
	switch e := t.example; {
	case e.Has("ELLIPSIS") && strings.Contains(text, "..."):
		fail("output with ... in it cannot be compared")
	case e.Has("NORMALIZE_WHITESPACE") && text != "":
		t.note("output is compared with its white space, whatever NORMALIZE_WHITESPACE says")
	}
	if text == "" && !t.example.Has("STDOUT") {
		return
	}
	t.step.Output = wholeText(text)
}

// wholeText expects a text that lacks its final line end.
func wholeText(text string) *course.Text {
	if strings.HasSuffix(text, "\n") {
		text += "\n" // or the blank line would pass for the optional line end
	}
	return course.Exactly(text)
}

// shown reads the lines under an expression as what it prints, its value, or both.
func (t *Translator) shown(o operand, n *python.Node) (run string) {
	e := t.example
	prints := e.Has("STDOUT") && !e.Has("REPR")
	switch {
	case len(resultsOf(o)) == 0 && e.Has("RETURN"):
		t.expectOutput(withoutNone(e.Shown))
		return o.code
	case len(resultsOf(o)) == 0:
		t.returnedInPython(n)
		t.expectOutput(e.Shown)
		return o.code
	case prints && !e.Has("RETURN"):
		return t.returnedInGo(o, n)
	case e.Shown == "":
		return t.nothingShown(o, n)
	}
	lines := strings.Split(e.Shown, "\n")
	if prints && len(lines) > 1 {
		return t.printedAndReturned(o, n, lines)
	}
	err := t.try(func() { run = t.expectText(o, n, e.Shown) })
	if err != nil && (len(lines) == 1 || t.try(func() { run = t.printedAndReturned(o, n, lines) }) != nil) {
		fail("%v", err)
	}
	return run
}

// returnedInPython looks at what is shown under a call that has no result in Go.
// That is taken to be printed, unless it is surely a value.
func (t *Translator) returnedInPython(call *python.Node) {
	e := t.example
	shown, err := python.Expression(e.Shown)
	switch isString := err == nil && shown.Kind == python.String; {
	case e.Has("STDOUT") || e.Shown == "":
	case e.Returned && (isString || e.Printed != nil):
		fail("Python returns a value, but %s has no result in Go", brief(call))
	case e.Returned || isString:
		t.note("a function that returns a value in Python has no result in Go, so it is taken to print that value")
	}
}

// returnedInGo expects of a call with a result what the source has it print.
func (t *Translator) returnedInGo(o operand, n *python.Node) (run string) {
	text := t.example.Shown
	if text == "" || o.callee == nil || isChainable(o) || t.skeleton.Proposed {
		t.expectOutput(text)
		return o.code
	}
	err := t.try(func() {
		if run = o.code; o.typ == stringType {
			t.step.Want = quoted(text)
		} else {
			run = t.expectText(o, n, text)
		}
		t.note("%s returns a value while the source expects printing, so that value is compared", o.callee.Name())
	})
	if err != nil {
		t.note("%s returns a value while the source expects printing, so it has to print as well", o.callee.Name())
		t.expectOutput(text)
		return o.code
	}
	return run
}

// nothingShown expects None of an expression under which nothing is shown, if there is evidence for that.
func (t *Translator) nothingShown(o operand, n *python.Node) (run string) {
	switch {
	case isChainable(o) && (!t.skeleton.Proposed || t.returnsSelf(o.callee)):
		t.noteReading("%s returns a value of its own type, which is not checked where the source shows none",
			o.callee.Name())
		t.step.Void = true
		return o.code
	case t.example.Unsure:
		fail("nothing is shown right under it, which need not mean that it gives None")
	}
	return t.expectValue(o, n, &python.Node{Kind: python.None, Source: "None"})
}

// isChainable reports whether o calls a method that returns a value of its receiver's type.
func isChainable(o operand) bool {
	if o.callee == nil || o.callee.Signature().Recv() == nil || len(resultsOf(o)) != 1 {
		return false
	}
	return types.Identical(pointee(o.typ), pointee(o.callee.Signature().Recv().Type()))
}

func (t *Translator) returnsSelf(method *types.Func) bool {
	def := t.definition(method)
	return def == nil ||
		slices.ContainsFunc(def.Body.Returns(), func(n *python.Node) bool { return n.Source == "self" })
}

func withoutNone(text string) string {
	if text == "None" {
		return ""
	}
	return strings.TrimSuffix(text, "\nNone")
}

// notUpdated refuses a call that changes a list in Python, and in Go seems to
// return the new one instead.
func (t *Translator) notUpdated(o operand, call *python.Node) {
	for _, argument := range call.Items {
		if v := t.variables[argument.Text]; argument.Kind == python.Name && v != nil && is[*types.Slice](v.typ) &&
			types.Identical(v.typ, o.typ) {
			fail("Python shows no result, so it may change %s, but Go returns a new %s", argument.Text, t.spell(o.typ))
		}
	}
}

// printedAndReturned takes the last line as the value. Dodona's files also have
// it as the first.
func (t *Translator) printedAndReturned(o operand, n *python.Node, lines []string) (run string) {
	last := len(lines) - 1
	err := t.try(func() {
		t.expectOutput(strings.Join(lines[:last], "\n"))
		run = t.expectText(o, n, lines[last])
	})
	if err != nil && !t.example.Has("RETURN") {
		fail("%v", err)
	} else if err != nil {
		t.expectOutput(strings.Join(lines[1:], "\n"))
		run = t.expectText(o, n, lines[0])
	}
	return run
}

// printing translates print(…). Go prints a bool, a float or a collection in
// another way than Python, so such a value is compared as a value.
func (t *Translator) printing(n *python.Node) (run string) {
	text := t.example.Shown
	if len(n.Items) == 2 && n.Items[1].Kind != python.Keyword {
		argument := n.Items[1]
		switch o := t.results(argument); {
		case len(resultsOf(o)) == 0:
			t.checking(func() { t.expectOutput(withoutNone(text)) })
			return o.code
		case text == "None" && o.typ != stringType, !isText(resultsOf(o)[0]) || len(resultsOf(o)) > 1 && !isCommaOK(o):
			run = o.code
			t.checking(func() { run = t.printedValue(o, argument, text) })
			return run
		case text == "None" && o.callee != nil:
			t.noteEmptyNone()
			t.step.Want = &course.Literal{Quoted: true}
			return o.code
		}
	}
	run = t.print(n.Items[1:]).code
	t.checking(func() {
		if t.expectOutput(text); t.step.Output == nil {
			t.step.Output = course.Exactly(text)
		}
	})
	return run
}

func isText(typ types.Type) bool {
	return printsAlike(typ) || describes(typ) || isCharacter(typ) || method(typ, 0, "GoString") != nil
}

func (t *Translator) printedValue(o operand, n *python.Node, text string) (run string) {
	err := t.try(func() { run = t.expectText(o, n, text) })
	switch lines := strings.Split(text, "\n"); {
	case err == nil:
	case types.IsInterface(o.typ):
		t.step.Output = course.Exactly(text)
		return "fmt.Println(" + o.code + ")"
	case len(lines) > 1:
		return t.printedAndReturned(o, n, lines)
	default:
		fail("%v", err)
	}
	return run
}

// assertion translates a condition that is to hold. Where one side is a
// literal, that becomes the want, so that a student sees both values.
func (t *Translator) assertion(n *python.Node) (run string) {
	if actual, expected := t.sides(n); actual != nil {
		o := t.results(actual)
		if t.isOpaque(o.typ) && expected.Kind != python.None && !isStandard(o.typ, "math/big", "Int") {
			return t.holds(n) // what an object equals says nothing of its repr
		}
		err := t.try(func() { run = t.expectValue(o, actual, expected) })
		if err == nil {
			return run
		}
		if t.try(func() { run = t.holds(n) }) != nil {
			fail("%v", err)
		}
		return run
	}
	return t.holds(n)
}

func (t *Translator) holds(n *python.Node) string {
	want := "true"
	if n.Kind == python.Unary && n.Text == "not" {
		n, want = n.Items[0], "false"
	}
	run := t.truth(n).code
	t.step.Want = &course.Literal{Text: want}
	return run
}

func (t *Translator) isClose(n *python.Node) bool {
	return n.Kind == python.Call && len(n.Items) > 2 &&
		slices.Contains([]string{"math.isclose", "isclose"}, t.dotted(n.Items[0]))
}

// sides returns the two sides of a test for equality with a literal, or nil.
func (t *Translator) sides(n *python.Node) (actual, expected *python.Node) {
	var options []*python.Node
	switch {
	case t.isClose(n):
		actual, expected, options = n.Items[1], n.Items[2], n.Items[3:]
	case n.Kind == python.Compare && (n.Text == "==" || n.Text == "is" && n.Items[1].Kind <= python.Bool):
		actual, expected = n.Items[0], n.Items[1]
	default:
		return nil, nil
	}
	if actual.IsLiteral() {
		actual, expected = expected, actual
	}
	if expected.Kind == python.Call && len(expected.Items) > 1 &&
		slices.Contains([]string{"pytest.approx", "approx"}, t.dotted(expected.Items[0])) {
		expected, options = expected.Items[1], expected.Items[2:]
	}
	if !expected.IsLiteral() {
		return nil, nil
	}
	t.step.Tolerance = givenTolerance(expected, options)
	return actual, expected
}

// unittest returns self.assertEqual(a, b) and its like as an assertion, else nil.
func unittest(n *python.Node) *python.Node {
	if n.Kind != python.Call || len(n.Items) < 2 || !strings.HasPrefix(n.Items[0].Source, "self.assert") {
		return nil
	}
	name, first := strings.TrimPrefix(n.Items[0].Text, "assert"), n.Items[1]
	operator := map[string]string{
		"Equal": "==", "AlmostEqual": "==", "ListEqual": "==", "DictEqual": "==", "NotEqual": "!=",
		"In": "in", "NotIn": "not in", "Less": "<", "Greater": ">",
	}[name]
	condition := first
	switch {
	case name == "False":
		condition = &python.Node{Kind: python.Unary, Text: "not", Items: n.Items[1:2]}
	case name == "IsNone":
		condition = &python.Node{Kind: python.Compare, Text: "is",
			Items: []*python.Node{first, {Kind: python.None, Source: "None"}}}
	case operator != "" && len(n.Items) > 2 && (name != "AlmostEqual" || len(n.Items) == 3 && n.Items[2].IsLiteral()):
		condition = &python.Node{Kind: python.Compare, Text: operator, Items: n.Items[1:3]}
	case name != "True":
		fail("this use of assert%s is not translated", name)
	}
	return &python.Node{Kind: python.Assert, Items: []*python.Node{condition}}
}
