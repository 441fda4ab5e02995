package doctest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/doctest/python"
	"example.com/grade/cmd/grade/internal/doctest/translate"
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
	missing   *item // the example, left over, that was to set it
}

// A flow follows the things through the examples.
type flow struct {
	*translate.Translator
	shelf     *shelf
	variables map[string]*thing
	files     map[string]*file
	state     *thing // set once a call has been made for its effect alone
}

// follow gives each item its outcome, and returns the cases.
func follow(translator *translate.Translator, s *shelf, items []*item) [][]*item {
	translator.Restart()
	f := &flow{Translator: translator, shelf: s, variables: map[string]*thing{}, files: map[string]*file{}}
	for _, it := range items {
		it.outcome = outcome{group: &group{}}
		if it.Opens {
			f.state = nil
		}
		if it.skipped = skipReason(it); it.skipped == "" && !f.showsFile(it) {
			f.take(it)
		}
	}
	return cases(items)
}

func skipReason(it *item) string {
	switch {
	case it.Has("SKIP"), it.Has("NOEXEC"):
		return "the source does not run it either"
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
	shares := len(used) > 0 || len(files) > 0
	for _, file := range files {
		if file.changes || opens(it) {
			used = append(used, &file.thing)
		}
	}
	if f.state != nil {
		used = append(used, f.state)
	}

	if it.leftover = cmp.Or(it.refused, obstacle(used)); it.leftover == "" {
		f.translate(it, files)
	}
	if it.runs || !readsOnly(it) {
		for _, t := range used {
			f.share(it, t)
		}
	}
	for _, name := range bound {
		if f.variables[name] = (&thing{name: name, group: it.group, immutable: it.runs && f.Immutable(name)}); !it.runs {
			f.variables[name].missing = it
		}
	}
	for _, file := range files {
		file.touch(it)
	}
	if !shares && len(bound) == 0 && it.skipped == "" && forEffect(it) {
		if f.state = (&thing{name: "the state of the program", group: it.group}); !it.runs {
			f.state.missing = it
		}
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
	}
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
		it.Step, err = f.Step(it.Example, it.statements)
	}
	if err == nil {
		err = f.attach(it, files)
	}
	switch {
	case err != nil:
		it.Step, it.files, it.leftover = translate.Step{}, nil, err.Error()
	case it.Run == "":
		it.skipped = "Go needs no import here"
	default:
		// Without its check, a step is worth running only for what it changes.
		it.leftover, it.runs = it.Unchecked, it.Unchecked == "" || !readsOnly(it)
	}
}

// names returns the variables that an example binds and the names that it reads.
func names(it *item) (bound, read []string) {
	if it.unreadable != nil {
		read, _ = python.Mentions(it.Source)
		if len(read) > 1 && (read[0] == "def" || read[0] == "class") {
			return read[1:2], nil
		}
		return nil, read
	}
	for _, n := range it.statements {
		if n.Kind == python.Import {
			continue
		}
		if n.Kind == python.Assign && !strings.Contains(it.Shown, "Traceback") {
			targets := targetNames(n.Items[0])
			if bound = append(bound, targets...); targets != nil && n.Text == "=" {
				n = n.Items[1]
			}
		}
		read = append(read, freeNames(n)...)
	}
	return bound, read
}

func targetNames(target *python.Node) (names []string) {
	if target.Kind == python.Name {
		return []string{target.Text}
	}
	if target.IsSequence() || target.Kind == python.Starred {
		for _, item := range target.Items {
			names = append(names, targetNames(item)...)
		}
	}
	return names
}

func freeNames(n *python.Node) (names []string) {
	if n.Kind == python.Name {
		return []string{n.Text}
	}
	var local, outer []string
	switch n.Kind {
	case python.Lambda:
		local = targetNames(&python.Node{Kind: python.Tuple, Items: n.Items[:len(n.Items)-1]})
	case python.Comprehension:
		local, outer = targetNames(n.Items[1].Items[0]), freeNames(n.Items[1].Items[1])
	}
	for _, item := range n.Items {
		names = append(names, freeNames(item)...)
	}
	return append(outer, slices.DeleteFunc(names, func(name string) bool { return slices.Contains(local, name) })...)
}

// readsOnly reports whether an example surely changes no object and no file.
func readsOnly(it *item) bool {
	const harmless = " abs bool float hash id int isinstance len print repr round str type "
	for _, statement := range it.statements {
		for n := range statement.All() {
			if n.Kind == python.Assign && (n.Text != "=" || n.Items[0].Kind != python.Name) ||
				n.Kind == python.Call && !strings.Contains(harmless, " "+n.Callee()+" ") ||
				n.Kind == python.Comprehension { // which uses up a generator
				return false
			}
		}
	}
	return it.unreadable == nil
}

// forEffect reports whether an example that names no variable or file can only
// be there to change some other state, as reset() and random.seed(1) are.
func forEffect(it *item) bool {
	if it.runs {
		return it.Void && it.Exercises && !it.Expects() ||
			len(it.statements) > 0 && it.statements[0].Kind == python.Assign
	}
	if it.Support {
		return strings.Contains(it.Source, "seed(")
	}
	return !it.Script && it.Shown == "" && it.Checker == "" && !readsOnly(it)
}
