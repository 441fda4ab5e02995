package casefile

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
)

// ErrAllHidden is the error of [WithoutHidden] for an exercise that has no case that students
// may see.
var ErrAllHidden = errors.New("every case is hidden or uses a checker")

// WithoutHidden returns ex's case file as students may have it. It removes the cases that are
// hidden or use a checker, the sections `checkers` and `equivalent`, the comments of all
// those, and the helpers that nothing needs any more. It adds the points of the removed cases
// to `withheld`, and writes out `protected`, which a course without a reference cannot work
// out. It also returns the files that the result still names, by their path in the course,
// such as "cases/groot/in.txt".
func WithoutHidden(ex *course.Exercise) (source []byte, files []string, err error) {
	e, err := newEditor(ex, string(ex.Source))
	if err == nil && !e.hasBlockLayout() {
		e, err = newEditor(ex, e.inBlockLayout())
	}
	if err != nil {
		return nil, nil, err
	}

	h := handout{editor: e, resolved: ex.Cases, top: e.parser.mapping(e.root, fileLevel)}
	worth, removed := h.removeCases()
	if len(e.model.Cases) == 0 {
		return nil, nil, ErrAllHidden
	}

	h.addProtected(ex.Protected)
	if removed > 0 || worth > 0 {
		h.setWithheld(course.AddPoints(e.model.Withheld, worth))
	}
	if removed > 0 || h.top.has("checkers") {
		h.setHelpers(NeededHelpers(e.model.Helpers.Text, slices.Concat(e.model.Cases, ex.Examples)))
	}
	h.removeKey("checkers")
	h.removeKey("equivalent")
	e.model.Checkers, e.model.Equivalent = course.Code{}, nil
	h.repairAliases()

	after, err := e.finish()
	if err != nil {
		return nil, nil, err
	}
	return []byte(after.src.text), slices.Sorted(maps.Keys(after.parser.files)), nil
}

// hasBlockLayout reports whether each top-level key and each case has lines of its own.
func (e *editor) hasBlockLayout() bool {
	for i := 0; i < len(e.root.items); i += 2 {
		key, value := e.root.items[i], e.root.items[i+1]
		if isMergeKey(key) || key.text == "cases" && (!value.isList() || value.isFlow()) {
			return false
		}
	}
	return !e.root.isFlow()
}

// inBlockLayout writes the file anew, with each top-level key and each case on a line of its
// own. The comments are lost, since it is not clear to which case they belong.
func (e *editor) inBlockLayout() string {
	var text strings.Builder
	for _, f := range e.parser.fields(e.root) {
		if f.name() != "cases" {
			text.WriteString(f.name() + ": " + e.parser.formatNode(f.value) + "\n")
			continue
		}
		text.WriteString("cases:\n")
		for _, item := range f.value.items {
			text.WriteString("  - " + e.parser.formatNode(item) + "\n")
		}
	}
	return text.String()
}

// handout is the state of [WithoutHidden].
type handout struct {
	editor   *editor
	resolved []course.Case // the cases as package store has completed them
	top      mapping       // the top-level keys of the file
	gone     []textRange   // the ranges of the source that have been removed or replaced
}

func (h *handout) remove(s textRange) {
	h.editor.replace(s.start, s.end, "")
	h.gone = append(h.gone, s)
}

func (h *handout) isGone(n *node) bool {
	return slices.ContainsFunc(h.gone, func(s textRange) bool { return s.holds(n.start) })
}

// isWithheld reports whether a handout leaves c out.
func isWithheld(c course.Case) bool {
	checked := false
	eachStep(c.Steps, func(step *course.Step) { checked = checked || step.Check.Text != "" })
	return c.Hidden || checked
}

// removeCases removes the withheld cases with their comments, and returns their points and
// their number.
func (h *handout) removeCases() (worth float64, count int) {
	f, _ := h.top.get("cases")
	parts := make([]textRange, len(f.value.items))
	previous := f.value.body
	for i, item := range f.value.items {
		parts[i] = textRange{h.editor.src.skip(previous, whitespace), item.end} // from its dash
		previous = item.end
	}
	owned := h.editor.src.withComments(parts, textRange{h.editor.src.nextLine(f.key.start), h.keyRange("cases").end})

	withheld, worth := h.withheldCases()
	var kept []course.Case
	for i, c := range h.editor.model.Cases {
		if withheld[i] {
			h.remove(owned[i])
		} else {
			kept = append(kept, c)
		}
	}
	if last := len(owned) - 1; withheld[last] && owned[last].end == len(h.editor.src.text) {
		h.removeBlankEnd(owned, withheld)
	}
	count, h.editor.model.Cases = len(withheld)-len(kept), kept
	return worth, count
}

// withheldCases reports for each case of the file whether it is left out, and returns the
// points that students then cannot earn. A `test: "*"` stays if it stands for any visible test.
func (h *handout) withheldCases() (withheld []bool, worth float64) {
	rest := h.resolved
	for _, c := range h.editor.model.Cases {
		n := min(1, len(rest))
		if c.Kind() == course.TestCase && c.Test.Name == course.AllTests {
			n = expansionOf(c, rest)
		}
		gone := true
		for _, one := range rest[:n] {
			if isWithheld(one) && !h.wouldReturn(one) {
				worth = course.AddPoints(worth, one.Points)
			} else {
				gone = false
			}
		}
		withheld, rest = append(withheld, gone), rest[n:]
	}
	return withheld, worth
}

// expansionOf returns how many of the first resolved cases all, a `test: "*"`, stands for.
func expansionOf(all course.Case, resolved []course.Case) (n int) {
	for ; n < len(resolved) && resolved[n].Kind() == course.TestCase; n++ {
		t := resolved[n].Test
		if !t.FromAll || t.Pos != resolved[0].Test.Pos || t.NamesPackage() != all.Test.NamesPackage() ||
			t.NamesPackage() && t.Package != all.Test.Package {
			break
		}
	}
	return n
}

// wouldReturn reports whether c runs a visible Go test that a `test: "*"` would take if c
// were left out, and for other points. Such a case stays; students have its test anyway.
func (h *handout) wouldReturn(c course.Case) bool {
	return c.Kind() == course.TestCase && !c.Test.Hidden && !strings.Contains(c.Test.Name, "/") &&
		slices.ContainsFunc(h.resolved, func(other course.Case) bool {
			return other.Kind() == course.TestCase && other.Test.FromAll && !other.Hidden &&
				(!other.Test.NamesPackage() || other.Test.Package == c.Test.Package)
		})
}

// removeBlankEnd drops the blank lines after the last case that stays.
func (h *handout) removeBlankEnd(owned []textRange, withheld []bool) {
	for i, gone := range slices.Backward(withheld) {
		if !gone {
			f, _ := h.top.get("cases")
			content := len(strings.TrimRight(h.editor.src.text[:owned[i].end], whitespace))
			h.editor.replace(h.editor.src.nextLine(max(content, f.value.items[i].end)), owned[i].end, "")
			return
		}
	}
}

// keyRange returns the lines of a top-level key, its value and its comments.
func (h *handout) keyRange(name string) textRange {
	parts := make([]textRange, len(h.top.fields))
	for i, f := range h.top.fields {
		parts[i] = textRange{h.editor.root.items[2*i].start, max(f.written.end, h.editor.root.items[2*i].end)}
	}
	owned := h.editor.src.withComments(parts,
		textRange{h.editor.src.commentsAbove(parts[0].start), len(h.editor.src.text)})
	return owned[slices.IndexFunc(h.top.fields, func(f field) bool { return f.name() == name })]
}

func (h *handout) removeKey(name string) {
	if h.top.has(name) {
		h.remove(h.keyRange(name))
	}
}

func (h *handout) replaceValue(f field, text string) {
	h.editor.replace(f.written.start, f.written.end, text)
	h.gone = append(h.gone, textRange{f.written.start, f.written.end})
}

// setWithheld sets the value of `withheld`, and adds that key above `cases` if it is not
// there.
func (h *handout) setWithheld(worth float64) {
	h.editor.model.Withheld = worth
	text := strconv.FormatFloat(worth, 'f', -1, 64)
	if f, ok := h.top.get("withheld"); ok {
		h.replaceValue(f, text)
		return
	}
	h.addKey("withheld", text)
}

// addProtected adds the key `protected`, if there are such files and the key is not there.
func (h *handout) addProtected(files course.Names) {
	if len(files) == 0 || h.top.has("protected") {
		return
	}
	h.editor.model.Protected = files
	var quoted []string
	for _, file := range files {
		quoted = append(quoted, strconv.Quote(file.Text))
	}
	h.addKey("protected", "["+strings.Join(quoted, ", ")+"]")
}

// addKey adds a top-level key above `cases`.
func (h *handout) addKey(name, value string) {
	at := h.keyRange("cases").start
	h.editor.replace(at, at, indented(name+": "+value, h.editor.root.items[0].pos.Col-1)+"\n")
}

// setHelpers sets the value of `helpers`, and removes that key if code is empty.
func (h *handout) setHelpers(code string) {
	f, _ := h.top.get("helpers")
	switch old := h.editor.model.Helpers; {
	case code == old.Text:
	case code == "":
		h.removeKey("helpers")
	case old.Block && f.written == f.value:
		h.replaceValue(f, "|\n"+indented(code, old.Pos.Col-1))
	default:
		h.replaceValue(f, Scalar(code))
	}
	h.editor.model.Helpers.Text = code
}

// repairAliases replaces each alias for a removed node by that node's value, and drops the
// anchors of scalars that have lost their last alias.
func (h *handout) repairAliases() {
	h.editor.root.walk(func(n *node) {
		if n.isMapping() {
			h.repairMerge(n)
		} else if n.target != nil && h.isGone(n.target) && !h.isGone(n) {
			h.editor.replace(n.start, n.end, h.editor.parser.formatNode(n))
		}
	})

	h.editor.root.walk(func(n *node) {
		inUse := slices.ContainsFunc(n.aliases, func(alias *node) bool { return !h.isGone(alias) })
		if n.isScalar() && len(n.aliases) > 0 && !inUse && !h.isGone(n) {
			at := n.start + strings.IndexByte(n.written(), '&')
			end := at + 1 + len(n.anchor)
			h.editor.replace(at, end+indentation(h.editor.src.restOfLine(end)), "")
		}
	})
}

// repairMerge writes out the merge key (<<) of the mapping n if it merges a removed node. It
// keeps only the keys that n does not set itself, so that no overridden value is given away.
func (h *handout) repairMerge(n *node) {
	var merge *node
	own := map[string]*node{}
	for i := 0; i < len(n.items); i += 2 {
		if own[n.items[i].resolve().text] = n.items[i]; isMergeKey(n.items[i]) {
			merge = n.items[i+1]
		}
	}
	if merge == nil || h.isGone(merge) {
		return
	}

	fromGone := false
	merge.walk(func(part *node) { fromGone = fromGone || part.target != nil && h.isGone(part.target) })
	if fromGone {
		f := field{key: own["<<"], value: merge.resolve(), written: merge}
		h.replaceValue(f, "{"+strings.Join(h.editor.parser.formatFields(h.editor.parser.merged(f, own)), ", ")+"}")
	}
}
