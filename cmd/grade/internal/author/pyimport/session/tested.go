package session

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
)

// A suite reads a test suite of TESTed, Dodona's judge for many languages: its YAML form,
// and the JSON form that this is short for.
type suite struct {
	*reader
	namespace string // the module by which an expression may name what is the student's
	fuel      int    // bounds what aliases can make of a small file
}

// A scope is what a level of a suite passes on to the levels in it.
type scope struct {
	language string       // of the expressions; "" for TESTed's own, which are Python's
	configs  []*yaml.Node // outermost first
	files    []*yaml.Node
	isFull   bool   // the test is in the JSON form
	unread   string // why its tests cannot be imported
}

var errTooLarge = errors.New("with its aliases written out, the suite is too large")

func (r *reader) suite(text string) error {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		return fmt.Errorf("this is no TESTed suite: %w", err)
	}
	if len(document.Content) == 0 {
		return nil
	}

	r.exact = true
	s, root := &suite{reader: r, fuel: 5_000_000}, document.Content[0]
	s.namespace = cmp.Or(textOf(s.get(root, "namespace")), "submission")
	outer, tabs := s.deepen(scope{language: textOf(s.get(root, "language"))}, root), root
	if root.Kind != yaml.SequenceNode {
		tabs = s.get(root, "tabs", "units")
	}
	for _, tab := range s.list(tabs) {
		s.tab(tab, s.deepen(outer, tab))
	}
	if s.fuel < 0 {
		return errTooLarge
	}
	return nil
}

// resolve follows an alias. It returns nil once the suite has proved too large.
func (s *suite) resolve(n *yaml.Node) *yaml.Node {
	if n != nil && n.Kind == yaml.AliasNode {
		n = n.Alias
	}
	if n != nil {
		s.fuel -= 1 + len(n.Content) + len(n.Value)/16
	}
	if s.fuel < 0 {
		return nil
	}
	return n
}

// get returns the value of the first of the keys that a mapping has, or nil. As in TESTed, null counts as absent.
func (s *suite) get(n *yaml.Node, keys ...string) *yaml.Node {
	const deepest = 8 // of merge keys
	for level, maps := 0, []*yaml.Node{n}; level < deepest; level++ {
		var merged []*yaml.Node
		for _, m := range maps {
			if m = s.resolve(m); m == nil || m.Kind != yaml.MappingNode {
				continue
			}
			for pair := range slices.Chunk(m.Content, 2) {
				if pair[0].Tag == "!!merge" {
					merged = append(append(merged, pair[1]), s.list(pair[1])...)
				} else if slices.Contains(keys, pair[0].Value) && pair[1].Tag != "!!null" {
					return s.resolve(pair[1])
				}
			}
		}
		maps = merged
	}
	return nil
}

func (s *suite) list(n *yaml.Node) (items []*yaml.Node) {
	if n = s.resolve(n); n == nil || n.Kind != yaml.SequenceNode {
		return nil
	}
	for _, item := range n.Content {
		if item = s.resolve(item); item != nil {
			items = append(items, item)
		}
	}
	return items
}

func textOf(n *yaml.Node) string {
	if n == nil {
		return ""
	}
	return n.Value
}

func isMapping(n *yaml.Node) bool { return n != nil && n.Kind == yaml.MappingNode }

func (s *suite) deepen(outer scope, level *yaml.Node) scope {
	outer.configs = append(slices.Clip(outer.configs), s.get(level, "config"))
	outer.files = append(slices.Clip(outer.files), s.list(s.get(level, "files", "link_files"))...)
	if code := textOf(s.get(s.get(s.get(level, "before"), "python"), "data")); strings.Contains(code, "seed(") {
		outer.unread = "it depends on Python's random numbers"
	} else if strings.TrimSpace(code) != "" {
		outer.unread = "Python code runs before it"
	}
	return outer
}

func (s *suite) tab(tab *yaml.Node, in scope) {
	for _, test := range s.list(s.get(tab, "testcases", "scripts")) {
		s.opens = true
		s.test(test, in)
	}
	contexts := s.list(s.get(tab, "contexts", "cases"))
	for _, run := range s.list(s.get(tab, "runs")) {
		if main := s.get(run, "run"); textOf(s.get(s.get(main, "input"), "main_call")) == "true" {
			s.opens = true
			s.test(main, in)
		}
		contexts = append(contexts, s.list(s.get(run, "contexts"))...)
	}
	for _, context := range contexts {
		s.opens = true
		inner := s.deepen(in, context)
		for _, test := range s.list(s.get(context, "testcases", "script")) {
			s.test(test, inner)
		}
	}
}

func (s *suite) test(test *yaml.Node, in scope) {
	in = s.deepen(in, test)
	e := Example{Unread: in.unread, Returned: true}
	input, output := test, test
	if full := s.get(test, "input"); full != nil {
		input, output, in.isFull = full, s.get(test, "output"), true
	}

	s.input(&e, input, in)
	s.files(&e, test, output, in)
	s.streams(&e, output, in)
	s.outcome(&e, output, in)
	if !e.Program && e.Printed != nil && e.Shown == "" {
		e.Shown, e.Printed, e.Returned, e.Flags = *e.Printed, nil, false, []string{"STDOUT"}
	}
	for pair := range slices.Chunk(test.Content, 2) {
		const known = " << arguments config description exception exit_code expression file files input input_files " +
			"link_files output output_files return return_raw statement stderr stdin stdout "
		if isMapping(test) && !strings.Contains(known, " "+pair[0].Value+" ") {
			e.Unread = fmt.Sprintf("TESTed has no key %q", pair[0].Value)
		}
	}
	if tag := s.unknownTag(test, 0); tag != "" {
		e.Unread = "the tag " + tag + " cannot be read"
	}
	s.add(e, test.Line)
}

// unknownTag returns the first tag in n that TESTed does not have, or "". Its value is not what it seems.
func (s *suite) unknownTag(n *yaml.Node, depth int) string {
	if n = s.resolve(n); n == nil || depth > maxNesting {
		return ""
	}
	if name := strings.TrimPrefix(n.Tag, "!"); !strings.HasPrefix(name, "!") && typeOf(name) == "" &&
		!slices.Contains([]string{"", "expression", "oracle", "path"}, name) {
		return n.Tag
	}
	for _, child := range n.Content {
		if tag := s.unknownTag(child, depth+1); tag != "" {
			return tag
		}
	}
	return ""
}

// input reads what a test runs.
func (s *suite) input(e *Example, test *yaml.Node, in scope) {
	if stdin := s.get(test, "stdin"); stdin != nil && (!in.isFull || isMapping(stdin)) {
		e.Stdin = new(withLineEnd(s.content(e, stdin)))
	}
	code := s.get(test, "expression", "statement")
	switch {
	case s.get(test, "variable", "name") != nil:
		e.Source, e.Script = s.serialized(test, 0), s.get(test, "variable") != nil
		return
	case code == nil:
		e.Program = true
		for _, argument := range s.list(s.get(test, "arguments")) {
			e.Args = append(e.Args, argument.Value)
		}
		return
	case isMapping(code):
		e.Source = textOf(s.get(code, "python"))
	case in.language == "python":
		e.Source = code.Value
	case in.language == "" || in.language == "tested":
		e.Source = withoutCasts(code.Value)
	}
	if name, _, assigns := strings.Cut(e.Source, "="); assigns && strings.TrimSpace(name) == s.namespace {
		s.namespace = "" // from here on it is a variable
	}
	if e.Source = strings.TrimSpace(python.Unqualify(e.Source, s.namespace)); e.Source == "" {
		e.Source, e.Unread = code.Value, "it is not written in Python"
	}
	e.Script = s.get(test, "statement") != nil && s.get(test, "return", "return_raw", "exception") == nil
}

func withLineEnd(text string) string {
	if text == "" || strings.HasSuffix(text, "\n") {
		return text
	}
	return text + "\n"
}

// content returns the text that n holds or names.
func (s *suite) content(e *Example, n *yaml.Node) string {
	var name string
	switch data := s.get(n, "content", "data"); {
	case n.Kind == yaml.SequenceNode, data != nil && data.Kind != yaml.ScalarNode,
		isMapping(n) && data == nil && s.get(n, "path") == nil:
		e.Unread = "it has a list or a mapping where TESTed takes text"
		return ""
	case !isMapping(n) && n.Tag != "!path":
		return n.Value
	case !isMapping(n):
		name = n.Value
	case data == nil:
		name = textOf(s.get(n, "path"))
	case data.Tag == "!path" || textOf(s.get(n, "type")) == "file":
		name = data.Value
	default:
		return data.Value
	}
	return s.file(e, name)
}

func (s *suite) file(e *Example, name string) string {
	for _, dir := range []string{"", "../workdir/"} {
		if text, err := s.source.text(dir + name); err == nil && filepath.IsLocal(name) {
			return text
		}
	}
	e.Unread = fmt.Sprintf("there is no text file %s beside the suite", name)
	return ""
}

// files reads the files that a test is given, and those that it is to write.
func (s *suite) files(e *Example, test, output *yaml.Node, in scope) {
	for _, f := range slices.Concat(in.files, s.list(s.get(test, "input_files"))) {
		file := File{Name: textOf(s.get(f, "name", "path")), Paths: []string{textOf(s.get(f, "url"))}}
		if s.get(f, "content") != nil {
			file.Content = new(withLineEnd(s.content(e, f)))
		}
		e.Files = append(e.Files, file)
	}

	written := s.get(output, "file", "output_files")
	if name := s.get(written, "location", "actual_path"); name != nil {
		content := s.file(e, textOf(s.get(written, "content", "expected_path")))
		e.Files = append(e.Files, File{Name: name.Value, Content: &content, Written: true})
	}
	for _, f := range append(s.list(written), s.list(s.get(written, "data"))...) {
		e.Files = append(e.Files, File{Name: textOf(s.get(f, "path")), Content: new(s.content(e, f)), Written: true})
	}
	if written != nil {
		s.compare(e, written, in, "file", "output_files")
	}
}

// streams reads what a test is to print.
func (s *suite) streams(e *Example, output *yaml.Node, in scope) {
	stream := func(name string) *string {
		n := s.get(output, name)
		if n == nil || in.isFull && !isMapping(n) { // the JSON form has words for "not checked"
			return nil
		}
		s.compare(e, n, in, name)
		// TESTed reads an unquoted 1.50 or true as a value, and expects it as Python prints that.
		switch cmp.Or(s.get(n, "data"), n).Tag {
		case "!!float":
			e.Ignore.Numbers = true
		case "!!bool":
			e.Ignore.LetterCase = true
		}
		return new(strings.TrimSuffix(s.content(e, n), "\n"))
	}
	// TESTed expects nothing to be printed where a suite does not say.
	if e.Printed, e.Stderr = stream("stdout"), stream("stderr"); e.Program && e.Printed == nil && !in.isFull {
		e.Printed = new("")
	}
}

// compare reads how a channel is compared: by its oracle, or by its own options and those that it inherits.
func (s *suite) compare(e *Example, channel *yaml.Node, in scope, names ...string) {
	options := []*yaml.Node{s.get(channel, "config"), s.get(s.get(channel, "oracle", "evaluator"), "options")}
	for _, config := range slices.Backward(in.configs) {
		options = append(options, s.get(config, names...))
	}
	option := func(name string) string {
		for _, o := range options {
			if n := s.get(o, name); n != nil {
				return scalar(n)
			}
		}
		return ""
	}

	e.Checker = cmp.Or(e.Checker, s.oracle(channel))
	e.Ignore.TrailingSpace = e.Ignore.TrailingSpace || option("ignoreWhitespace") == "True"
	e.Ignore.LetterCase = e.Ignore.LetterCase || option("caseInsensitive") == "True"
	if option("tryFloatingPoint") == "True" {
		e.Ignore.Numbers = true
		if digits, err := strconv.Atoi(cmp.Or(option("roundTo"), "3")); err == nil &&
			option("applyRounding") == "True" {
			e.Tolerance = math.Pow10(-max(digits, -100))
		}
	}
}

// oracle returns the name of the code that judges a channel, or "" if TESTed itself does.
func (s *suite) oracle(channel *yaml.Node) string {
	oracle := s.get(channel, "oracle", "evaluator")
	kind := cmp.Or(textOf(oracle), textOf(s.get(oracle, "type")), "builtin")
	if kind == "builtin" {
		return ""
	}
	return cmp.Or(textOf(s.get(channel, "file")), textOf(s.get(s.get(oracle, "function"), "file")), "a "+kind+" oracle")
}

// outcome reads how a test is to end.
func (s *suite) outcome(e *Example, output *yaml.Node, in scope) {
	switch value := s.get(output, "return"); {
	case value != nil && (value.Tag == "!oracle" || s.get(value, "oracle") != nil && s.get(value, "value") != nil):
		if e.Checker = cmp.Or(e.Checker, s.oracle(value)); s.get(value, "value") != nil {
			e.Shown = s.value(s.get(value, "value"), 0)
		}
	case value != nil:
		e.Shown = s.value(value, 0)
	case s.get(output, "return_raw") != nil:
		raw := s.get(output, "return_raw")
		e.Checker, e.Shown = cmp.Or(e.Checker, s.oracle(raw)), withoutCasts(textOf(cmp.Or(s.get(raw, "value"), raw)))
	case isMapping(s.get(output, "result")):
		result := s.get(output, "result")
		e.Checker, e.Shown = cmp.Or(e.Checker, s.oracle(result)), s.serialized(s.get(result, "value"), 0)
	}

	if exit := s.get(output, "exit_code"); exit != nil {
		var err error
		if e.Exit, err = strconv.Atoi(textOf(cmp.Or(s.get(exit, "value"), exit))); err != nil && !in.isFull {
			e.Unread = "its exit_code is no number"
		} else if e.Exit != 0 && !e.Program {
			e.Unread = "a function that ends the program cannot be a step"
		}
	}
	if exception := s.get(output, "exception"); exception != nil && (!in.isFull || isMapping(exception)) {
		class := cmp.Or(textOf(s.get(s.get(exception, "types"), "python")), "Exception")
		message := cmp.Or(s.get(exception, "message"), s.get(s.get(exception, "exception"), "message"), exception)
		if e.Shown = TracebackHeader + "\n" + class + ": " + message.Value; e.Program {
			e.Unread = "the program is to end with a Python exception"
		}
	}
}
