package casefile

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
)

// ErrAllHidden means that an exercise has no case that students may see.
var ErrAllHidden = errors.New("every case is hidden or uses a checker")

// WithoutHidden returns the case file that students may have. Gone are the cases
// that are hidden or use a checker, `checkers` and `equivalent`, each with its
// comments, and the helpers that nothing left needs; `withheld` says what those
// cases were worth. The files that it still names are listed by their path in
// the course, such as "cases/groot/in.txt".
func WithoutHidden(ex *course.Exercise) (source []byte, files []string, err error) {
	e, err := newEditor(ex, string(ex.Source))
	if err == nil && !e.hasBlockLayout() {
		e, err = newEditor(ex, e.inBlockLayout())
	}
	if err != nil {
		return nil, nil, err
	}
	h := handout{editor: e, top: e.mapping(e.root, fileLevel)}
	worth, removed := h.removeCases()
	if len(e.model.Cases) == 0 {
		return nil, nil, ErrAllHidden
	}
	if removed > 0 {
		h.setWithheld(course.AddPoints(e.model.Withheld, worth))
	}
	if removed > 0 || h.top.has("checkers") {
		h.setHelpers(neededHelpers(e.model.Helpers.Text, slices.Concat(e.model.Cases, ex.Examples)))
	}
	h.removeKey("checkers")
	h.removeKey("equivalent")
	e.model.Checkers, e.model.Equivalent = course.Code{}, nil
	h.mendAliases()

	after, err := e.finish()
	if err != nil {
		return nil, nil, err
	}
	return []byte(after.src.text), slices.Sorted(maps.Keys(after.files)), nil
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

// inBlockLayout spells the file anew. Its comments are lost, as it is not clear
// to which case they belong.
func (e *editor) inBlockLayout() string {
	var text strings.Builder
	for _, f := range e.fields(e.root) {
		if f.name() != "cases" {
			text.WriteString(f.name() + ": " + e.spellNode(f.value) + "\n")
			continue
		}
		text.WriteString("cases:\n")
		for _, item := range f.value.items {
			text.WriteString("  - " + e.spellNode(item) + "\n")
		}
	}
	return text.String()
}

// handout is an editor that takes things out.
type handout struct {
	*editor
	top  mapping
	gone []stretch
}

func (h *handout) remove(s stretch) {
	h.replace(s.start, s.end, "")
	h.gone = append(h.gone, s)
}

func (h *handout) isGone(n *node) bool {
	return slices.ContainsFunc(h.gone, func(s stretch) bool { return s.holds(n.start) })
}

func isWithheld(c course.Case) bool {
	checked := false
	eachStep(c.Steps, func(step *course.Step) { checked = checked || step.Check.Text != "" })
	return c.Hidden || checked
}

func (h *handout) removeCases() (worth float64, count int) {
	f, _ := h.top.get("cases")
	parts := make([]stretch, len(f.value.items))
	previous := f.value.body
	for i, item := range f.value.items {
		parts[i] = stretch{h.src.skip(previous, whitespace), item.end} // from its dash
		previous = item.end
	}
	owned := h.src.withComments(parts, stretch{h.src.nextLine(f.key.start), h.keyStretch("cases").end})
	for i, c := range h.model.Cases {
		if isWithheld(c) {
			h.remove(owned[i])
			worth, count = course.AddPoints(worth, c.Points), count+1
		}
	}
	if last := len(owned) - 1; isWithheld(h.model.Cases[last]) && owned[last].end == len(h.src.text) {
		h.removeBlankEnd(owned)
	}
	h.model.Cases = slices.DeleteFunc(h.model.Cases, isWithheld)
	return worth, count
}

// removeBlankEnd drops the blank lines after the last case that stays.
func (h *handout) removeBlankEnd(owned []stretch) {
	for i, c := range slices.Backward(h.model.Cases) {
		if !isWithheld(c) {
			f, _ := h.top.get("cases")
			content := len(strings.TrimRight(h.src.text[:owned[i].end], whitespace))
			h.replace(h.src.nextLine(max(content, f.value.items[i].end)), owned[i].end, "")
			return
		}
	}
}

// keyStretch returns the lines of a top-level key, its value and its comments.
func (h *handout) keyStretch(name string) stretch {
	parts := make([]stretch, len(h.top.fields))
	for i, f := range h.top.fields {
		parts[i] = stretch{h.root.items[2*i].start, max(f.written.end, h.root.items[2*i].end)}
	}
	owned := h.src.withComments(parts, stretch{h.src.commentsAbove(parts[0].start), len(h.src.text)})
	return owned[slices.IndexFunc(h.top.fields, func(f field) bool { return f.name() == name })]
}

func (h *handout) removeKey(name string) {
	if h.top.has(name) {
		h.remove(h.keyStretch(name))
	}
}

func (h *handout) replaceValue(f field, text string) {
	h.replace(f.written.start, f.written.end, text)
	h.gone = append(h.gone, stretch{f.written.start, f.written.end})
}

func (h *handout) setWithheld(worth float64) {
	h.model.Withheld = worth
	text := strconv.FormatFloat(worth, 'f', -1, 64)
	if f, ok := h.top.get("withheld"); ok {
		h.replaceValue(f, text)
		return
	}
	at := h.keyStretch("cases").start
	h.replace(at, at, indented("withheld: "+text, h.root.items[0].pos.Col-1)+"\n")
}

func (h *handout) setHelpers(code string) {
	f, _ := h.top.get("helpers")
	switch old := h.model.Helpers; {
	case code == old.Text:
	case code == "":
		h.removeKey("helpers")
	case old.Block && f.written == f.value:
		h.replaceValue(f, "|\n"+indented(code, old.Pos.Col-1))
	default:
		h.replaceValue(f, Scalar(code))
	}
	h.model.Helpers.Text = code
}

// mendAliases writes out what the aliases that stay take from parts that are
// gone, and drops the anchors that lost their last alias.
func (h *handout) mendAliases() {
	h.root.walk(func(n *node) {
		if n.isMapping() {
			h.mendMerge(n)
		} else if n.target != nil && h.isGone(n.target) && !h.isGone(n) {
			h.replace(n.start, n.end, h.spellNode(n))
		}
	})
	h.root.walk(func(n *node) {
		inUse := slices.ContainsFunc(n.aliases, func(alias *node) bool { return !h.isGone(alias) })
		if n.isScalar() && len(n.aliases) > 0 && !inUse && !h.isGone(n) {
			at := n.start + strings.IndexByte(n.written(), '&')
			end := at + 1 + len(n.anchor)
			h.replace(at, end+indentation(h.src.restOfLine(end)), "")
		}
	})
}

// mendMerge keeps, of what n merges from a part that is gone, only the keys
// that n does not set itself.
func (h *handout) mendMerge(n *node) {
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
		h.replaceValue(f, "{"+strings.Join(h.spellFields(h.merged(f, own)), ", ")+"}")
	}
}
