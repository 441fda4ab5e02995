package pyimport

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
	"example.com/grade/cmd/grade/internal/author/pyimport/translate"
	"example.com/grade/cmd/grade/internal/course"
)

// A group is a set of examples that must run in one case, and of the things
// that they share.
type group struct {
	parent *group
	// spoiler is an example that is left over and may have changed those things.
	spoiler *item
}

func (g *group) root() *group {
	for g.parent != nil {
		if g.parent.parent != nil {
			g.parent = g.parent.parent
		}
		g = g.parent
	}
	return g
}

// join adds g to a new example's group.
func (g *group) join(into *group) {
	if root := g.root(); root != into.root() {
		root.parent = into.root()
	}
}

// A thing is what examples can share: a variable, a file, or the exercise's
// own hidden state.
type thing struct {
	name      string
	group     *group
	immutable bool
	missing   *item    // the example, left over, that was to set it
	sources   []*thing // what that example used, of which it may be a part
}

// A flow follows the things through the examples.
type flow struct {
	*translate.Translator
	shelf     *shelf
	variables map[string]*thing
	files     map[string]*file
	printers  map[string]bool // the callees under which some example shows lines
	state     *thing          // set once a call has been made for its effect alone
	remembers bool            // any call may leave something behind for the next
}

// follow gives each item its outcome, and returns the cases.
func (s *suite) follow(translator *translate.Translator, shelf *shelf) [][]*item {
	f := &flow{Translator: translator, shelf: shelf, printers: printers(s.items), remembers: s.remembers()}
	for i, it := range s.items {
		if i == 0 || it.source != s.items[i-1].source {
			translator.Restart()
			f.variables, f.files, f.state = map[string]*thing{}, map[string]*file{}, nil
		}
		if it.Program {
			clear(f.files) // each run has a folder of its own
		}
		it.outcome = outcome{group: &group{}}
		if it.Opens {
			f.state = nil
		}
		if it.skipped = skipReason(it); it.skipped == "" && !f.showsFile(it) {
			f.take(it)
		}
	}
	return cases(s.items)
}

func skipReason(it *item) string {
	switch {
	case it.Has("SKIP"), it.Has("NOEXEC"):
		return "the source does not run it either"
	case it.inlined:
		return "the function is written out where it is used"
	case it.Language != "":
		return "it is only for the version of the exercise in the language " + it.Language
	}
	return ""
}

func (f *flow) take(it *item) {
	bound, read := names(it)
	var used []*thing
	for _, name := range read {
		if v := f.variables[name]; v != nil {
			used = append(used, v)
		}
	}
	files := f.filesOf(it)
	shares := (len(used) > 0 || len(files) > 0) && !f.callsUnknown(it)
	for _, file := range files {
		if file.changes || opens(it) {
			used = append(used, &file.thing)
		}
	}

	if it.leftover = cmp.Or(it.Unread, it.refused, obstacle(used)); it.leftover == "" {
		f.translate(it, files)
	}
	if f.state != nil && it.Exercises {
		if reason := obstacle([]*thing{f.state}); reason != "" {
			it.outcome = outcome{group: it.group, leftover: reason}
		}
		used = append(used, f.state)
	}
	if it.runs || !readsOnly(it) {
		for _, t := range used {
			f.share(it, t)
		}
	}
	for _, name := range bound {
		v := &thing{name: name, group: it.group, immutable: it.runs && f.Immutable(name)}
		if f.variables[name] = v; !it.runs {
			v.missing, v.sources = it, used
		}
	}
	for _, file := range files {
		file.touch(it)
	}
	if !it.Program && (f.remembers && it.Calls || !shares && len(bound) == 0 && it.skipped == "" && f.forEffect(it)) {
		f.changeState(it)
		if f.remembers {
			it.Notes = append(it.Notes,
				"the exercise seems to remember its earlier calls, so these stay together in a case")
		}
	}
}

func (f *flow) changeState(it *item) {
	switch {
	case f.state != nil && f.state.missing != nil:
	case it.runs:
		f.state = &thing{name: "the state of the program", group: it.group}
	default:
		f.state = &thing{name: "the state of the program", group: it.group, missing: it}
	}
}

// share makes it one with the examples that have used t. If it cannot run, what
// they have made may differ from here on.
func (f *flow) share(it *item, t *thing) {
	root := t.group.root()
	switch {
	case it.runs:
		it.group.root().spoiler = cmp.Or(it.group.root().spoiler, root.spoiler)
		root.join(it.group)
	case t.immutable && it.unreadable != nil:
		t.missing = cmp.Or(t.missing, it)
	case !t.immutable && t != f.state:
		root.spoiler = cmp.Or(root.spoiler, it)
		sources := t.sources
		t.sources = nil
		for _, source := range sources {
			f.share(it, source)
		}
	}
}

// callsUnknown reports whether an example calls a function that was defined in
// Python, which may do anything.
func (f *flow) callsUnknown(it *item) bool {
	return slices.ContainsFunc(it.statements, func(n *python.Node) bool {
		v := f.variables[n.Callee()]
		return v != nil && v.missing != nil
	})
}

// obstacle returns why an example that uses these things cannot be translated, or "".
func obstacle(used []*thing) string {
	for _, t := range used {
		if t.missing != nil {
			t.missing.needed = true
			return fmt.Sprintf("%s comes from %s, which is left over", t.name, t.missing.Place)
		}
		if spoiler := t.group.root().spoiler; spoiler != nil && !t.immutable {
			spoiler.needed = true
			return fmt.Sprintf("%s may have been changed by %s, which is left over", t.name, spoiler.Place)
		}
	}
	return ""
}

func (f *flow) translate(it *item, files []*file) {
	err := it.unreadable
	if err != nil && !python.OpensBlock(it.Source) {
		err = fmt.Errorf("it cannot be read as Python: %w", err)
	}
	if err == nil {
		it.Translation, err = f.Step(it.Example, it.statements)
	}
	if err == nil && it.lacksRepr {
		it.Expect = course.Expect{}
		it.Unchecked = "the String method of " + it.ReprOf +
			" cannot give both this repr and what print shows; add a GoString method"
	}
	if err == nil {
		f.expectSilence(it)
		err = f.attach(it, files)
	}
	switch {
	case err != nil:
		it.Translation, it.files, it.leftover = translate.Translation{}, nil, err.Error()
	case it.Program:
		it.leftover, it.runs = it.Unchecked, it.Unchecked == ""
	case it.Run == "":
		it.skipped = "Go needs no import here"
	default:
		// Without its check, a step is worth running only for what it changes.
		it.leftover, it.runs = it.Unchecked, it.Unchecked == "" || !readsOnly(it)
	}
}
