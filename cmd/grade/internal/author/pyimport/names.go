package pyimport

import (
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
	"example.com/grade/cmd/grade/internal/course"
)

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

// callee returns what an example's last statement calls, or "".
func (it *item) callee() string {
	if len(it.statements) == 0 {
		return ""
	}
	return it.statements[len(it.statements)-1].Callee()
}

func printers(items []*item) map[string]bool {
	found := map[string]bool{}
	for _, it := range items {
		if it.callee() != "" && it.Shown != "" && !strings.Contains(it.Shown, "Traceback") {
			found[it.callee()] = true
		}
	}
	return found
}

// expectSilence makes a test of a call that shows nothing, where other calls of
// that function print.
func (f *flow) expectSilence(it *item) {
	if it.Void && !it.Script && !it.Unsure && !it.Expects() && it.Unchecked == "" && f.printers[it.callee()] {
		it.Output = course.Exactly("")
	}
}

// forEffect reports whether an example that names no variable or file can only
// be there to change some other state, as reset() and random.seed(1) are.
func (f *flow) forEffect(it *item) bool {
	if it.runs {
		return it.Void && it.Exercises && it.Shown == "" && !it.Expects() ||
			len(it.statements) > 0 && it.statements[0].Kind == python.Assign
	}
	if seeds := strings.Contains(it.Source, "seed("); seeds || it.Support {
		return seeds
	}
	if it.unreadable != nil {
		return !it.Script && it.Shown == "" && python.OpensBlock(it.Source)
	}
	return !it.Script && it.Shown == "" && it.Checker == "" && len(it.statements) > 0 && !readsOnly(it) &&
		!f.Returns(it.statements[0].Callee())
}
