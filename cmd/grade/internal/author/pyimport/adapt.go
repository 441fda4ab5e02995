package pyimport

import (
	"maps"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
	"example.com/grade/cmd/grade/internal/author/pyimport/session"
	"example.com/grade/cmd/grade/internal/author/pyimport/translate"
)

// adapt rewrites the examples whose meaning depends on the skeleton.
func (s *suite) adapt(skeleton translate.Skeleton) {
	if skeleton.IsProgram() {
		s.readDialogues(skeleton)
	}
	s.inlineFunctions(func(name string) bool { return declares(skeleton, name) })
}

// readDialogues takes >>> as the mark of what is typed, in each block that names nothing
// of a program's skeleton. Such a block becomes one run of the program.
func (s *suite) readDialogues(skeleton translate.Skeleton) {
	var items []*item
	for rest := s.items; len(rest) > 0; {
		size := 1 + slices.IndexFunc(rest[1:], func(it *item) bool { return it.Opens })
		if size == 0 {
			size = len(rest)
		}
		block := rest[:size]
		rest = rest[size:]

		if slices.ContainsFunc(block, func(it *item) bool { return !it.isTyped(skeleton) }) {
			items = append(items, block...)
			continue
		}
		// A blank line opens no block, but after output it does start the next run.
		for len(block) > 0 {
			run, size := dialogue(block)
			items, block = append(items, run), block[size:]
		}
	}
	s.items = items
}

// isTyped reports whether an example may be a line of input.
func (it *item) isTyped(skeleton translate.Skeleton) bool {
	names, _ := python.Mentions(it.Source)
	isCode := slices.ContainsFunc(names, func(name string) bool { return declares(skeleton, name) })
	return !it.Program && !it.Script && !it.Returned && !it.Has("STDOUT") && it.Unread == "" &&
		(!isCode || !strings.ContainsAny(it.Source, "(="))
}

// dialogue returns the run that a block starts with, and the number of examples that it stands for.
func dialogue(block []*item) (run *item, size int) {
	first := block[0]
	e := &session.Example{Place: first.Place, Opens: true, Program: true, Language: first.Language}
	e.Doubts = []string{">>> is taken to mark what is typed, and each line below it to be printed"}
	var typed, printed []string
	for i, it := range block {
		if typed = append(typed, it.Source); it.Shown != "" {
			printed = append(printed, it.Shown)
		}
		if i+1 < len(block) && it.Shown != "" && block[i+1].Line > it.Line+strings.Count(it.Shown, "\n")+2 {
			break
		}
	}
	if e.Stdin, e.Printed = new(strings.Join(typed, "\n")+"\n"), new(strings.Join(printed, "\n")); printed == nil {
		e.Unread = "no output is shown right under it"
	}
	return &item{Example: e, source: first.source}, len(typed)
}

// inlineFunctions writes out, where it is used, each function of the tests' own that only
// returns an expression. A step has lambdas, whose types follow from their use, but no definitions.
func (s *suite) inlineFunctions(isExercises func(name string) bool) {
	lambdas, typedIn := map[string]*python.Node{}, map[string]bool{}
	for _, f := range s.own.Functions {
		if lambda := f.Lambda(); lambda != nil && !isExercises(f.Name) {
			lambdas[f.Name] = lambda
		}
	}

	for _, it := range s.items {
		name, lambda := it.defines()
		if lambda != nil && !isExercises(name) {
			lambdas[name], typedIn[name], it.inlined = substitute(lambda, lambdas, typedIn), true, true
			continue
		}
		for i, statement := range it.statements {
			it.statements[i] = substitute(statement, lambdas, typedIn)
		}
		bound, _ := names(it)
		for _, name := range bound {
			delete(lambdas, name)
		}
	}
}

// defines returns the function that an example defines, if it only returns an expression.
func (it *item) defines() (name string, lambda *python.Node) {
	if len(it.statements) == 1 && it.statements[0].Kind == python.Assign {
		if parts := it.statements[0].Items; parts[0].Kind == python.Name && parts[1].Kind == python.Lambda {
			return parts[0].Text, parts[1]
		}
	}
	if it.unreadable != nil && strings.HasPrefix(it.Source, "def ") {
		if functions := python.Outline(it.Source).Functions; len(functions) == 1 {
			return functions[0].Name, functions[0].Lambda()
		}
	}
	return "", nil
}

// substitute returns n with values for names. A name that is called is replaced only if it
// is in callable, and if its arguments can be written twice.
func substitute(n *python.Node, values map[string]*python.Node, callable map[string]bool) *python.Node {
	const largest = 500 // functions that use each other could double at each step
	if len(values) == 0 {
		return n
	}
	if value := values[n.Text]; n.Kind == python.Name && value != nil && countUpTo(value, largest) < largest {
		return value
	}

	out, first := *n, 0
	switch n.Kind {
	case python.Assign, python.Call:
		if n.Items[0].Kind == python.Name {
			first = 1
		}
	case python.Lambda, python.Comprehension:
		free := freeNames(n)
		values = maps.Clone(values)
		maps.DeleteFunc(values, func(name string, _ *python.Node) bool { return !slices.Contains(free, name) })
	}
	out.Items = slices.Clone(n.Items)
	for i := first; i < len(n.Items); i++ {
		out.Items[i] = substitute(n.Items[i], values, callable)
	}

	lambda := values[n.Callee()]
	if lambda == nil || !callable[n.Callee()] || len(lambda.Items) != len(n.Items) ||
		countUpTo(lambda, largest) >= largest {
		return &out
	}
	arguments := map[string]*python.Node{}
	for i, argument := range out.Items[1:] {
		if argument.Kind != python.Name && !argument.IsLiteral() {
			return &out
		}
		arguments[lambda.Items[i].Text] = argument
	}
	return substitute(lambda.Items[len(lambda.Items)-1], arguments, nil)
}

func countUpTo(n *python.Node, most int) (count int) {
	for range n.All() {
		if count++; count == most {
			break
		}
	}
	return count
}
