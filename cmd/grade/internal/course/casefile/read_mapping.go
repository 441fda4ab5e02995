package casefile

import (
	"slices"
	"strings"
)

// field is a key with its value, with aliases resolved. An item of a list is a field too; it
// has the key of the list, so that messages can name it.
type field struct {
	key, value *node
	written    *node // the value, or the alias that stands for it
}

func (f field) name() string { return f.key.text }

// mapping is a YAML mapping whose keys have been checked against a level. It holds only the
// fields with known keys.
type mapping struct {
	node   *node
	level  level
	fields []field
	// keysKnown reports that the node is a mapping, and that all its keys are known. If not, a
	// key that seems to be missing is probably the misspelt one, and is not reported as well.
	keysKnown bool
}

// get returns the first field that has one of the names.
func (m mapping) get(names ...string) (field, bool) {
	for _, f := range m.fields {
		if slices.Contains(names, f.name()) {
			return f, true
		}
	}
	return field{}, false
}

func (m mapping) has(names ...string) bool {
	_, ok := m.get(names...)
	return ok
}

// filled is like get, but reports false for a key whose value is null or blank.
func (m mapping) filled(name string) (field, bool) {
	f, ok := m.get(name)
	return f, ok && !f.value.isNull() && (!f.value.isScalar() || !isBlank(f.value.text))
}

// require is like m.get, but records a mistake if the key is missing.
func (p *parser) require(m mapping, name string) (field, bool) {
	f, ok := m.get(name)
	if !ok && m.keysKnown {
		p.errorf(m.node.pos, "%s needs `%s`", m.level.name, name)
	}
	return f, ok
}

// refuse records a mistake for each of the named keys that m has. The message is the key,
// followed by why.
func (p *parser) refuse(m mapping, why string, names ...string) {
	for _, f := range m.fields {
		if slices.Contains(names, f.name()) {
			p.errorf(f.key.pos, "`%s` %s", f.name(), why)
		}
	}
}

// exclusive records a mistake if m has more than one of the named keys.
func (p *parser) exclusive(m mapping, why string, names ...string) {
	first, _ := m.get(names...)
	for _, f := range m.fields {
		if f != first && slices.Contains(names, f.name()) {
			p.errorf(f.key.pos, "`%s` cannot go with `%s`: %s", f.name(), first.name(), why)
		}
	}
}

// mapping reads n as a mapping of level l, and records each key that l does not take.
func (p *parser) mapping(n *node, l level) mapping {
	m := mapping{node: n, level: l, keysKnown: n.isMapping()}
	if !n.isMapping() {
		p.notMapping(n, l)
		return m
	}

	for _, f := range p.fields(n) {
		if l.takes(f.name()) {
			m.fields = append(m.fields, f)
			continue
		}
		m.keysKnown = false
		if len(p.errs) < 100*maxMistakesShown { // suggestions take time
			p.errorf(f.key.pos, "%s", l.unknownKey(f.key, f.value, p.vocabulary))
		}
	}
	return m
}

// notMapping records that n should have been a mapping of level l, with the likely cause.
func (p *parser) notMapping(n *node, l level) {
	key, _, glued := strings.Cut(n.text, ":")
	if cause := oddSpace(n.text); cause != "" {
		p.errorf(n.pos, "%s", cause)
	} else if glued && n.isPlain() && l.takes(key) {
		p.errorf(n.pos, "put a space after `%s:`", key)
	} else {
		p.errorf(n.pos, "%s is made of keys and values, such as `%s`, but this is %s", l.name, l.example, describe(n))
	}
}

// describe names the kind of n for a message.
func describe(n *node) string {
	switch {
	case n.isList():
		return "a list"
	case n.isMapping():
		return "a mapping"
	case n.isEmpty():
		return "empty"
	}
	return "text"
}

// fields returns the entries of the mapping n in order. It refuses repeated keys, and replaces
// a merge key (<<) by the entries that it brings in.
func (p *parser) fields(n *node) []field {
	fields := make([]field, 0, len(n.items)/2)
	seen := make(map[string]*node, len(n.items)/2)
	mergeAt := -1
	for i := 0; i+1 < len(n.items); i += 2 {
		key := n.items[i]
		f := field{key: key.resolve(), value: n.items[i+1].resolve(), written: n.items[i+1]}
		if f.key.isScalar() {
			if first, repeated := seen[f.name()]; repeated {
				p.repeatedKey(key, first)
				continue
			}
			seen[f.name()] = key
		}
		if isMergeKey(f.key) {
			mergeAt = len(fields)
		}
		fields = append(fields, f)
	}

	if mergeAt >= 0 {
		fields = slices.Replace(fields, mergeAt, mergeAt+1, p.merged(fields[mergeAt], seen)...)
	}
	return fields
}

func isMergeKey(key *node) bool { return key.isPlain() && key.text == "<<" }

func (p *parser) repeatedKey(key, first *node) {
	name, advice := key.resolve().text, "keep one of the two"
	if name == "run" || name == "name" {
		advice = "start each step and each case with `- `"
	}
	p.errorf(key.pos, "repeated key %q, first on line %d; %s", excerpt(name), first.pos.Line, advice)
}

// merged returns the fields that a merge key brings and that are not yet seen.
func (p *parser) merged(merge field, seen map[string]*node) []field {
	var fields []field
	for _, from := range p.oneOrMore(merge) {
		if !from.value.isMapping() {
			p.errorf(from.written.pos, "`<<` merges mappings, but this is %s", describe(from.value))
			continue
		}
		for _, f := range p.fields(from.value) {
			if seen[f.name()] == nil {
				seen[f.name()] = f.key
				fields = append(fields, f)
			}
		}
	}
	return fields
}

// list returns the items of f's value, which must be a list.
func (p *parser) list(f field) []field {
	if !f.value.isList() {
		if cause := oddSpace(f.value.src.restOfLine(f.value.src.lineStart(f.value.start))); cause != "" {
			p.errorf(f.value.pos, "%s", cause)
		}
		p.errorf(f.value.pos, "`%s` takes a list, but this is %s; start each item with `- `",
			f.name(), describe(f.value))
		return nil
	}

	items := make([]field, len(f.value.items))
	for i, item := range f.value.items {
		items[i] = field{key: f.key, value: item.resolve(), written: item}
	}
	return items
}

// filledList is like list, but an empty list is a mistake.
func (p *parser) filledList(f field) []field {
	if f.value.isEmpty() || f.value.isList() && len(f.value.items) == 0 {
		p.errorf(f.key.pos, "`%s` is empty; list at least one item", f.name())
		return nil
	}
	return p.list(f)
}

// oneOrMore is like list, but also accepts a single item that is not in a list.
func (p *parser) oneOrMore(f field) []field {
	if f.value.isList() {
		return p.list(f)
	}
	return []field{f}
}

// entries returns the fields of a mapping whose keys the teacher chooses.
func (p *parser) entries(f field, example string) []field {
	if !f.value.isMapping() {
		p.notMapping(f.value, level{name: "`" + f.name() + "`", example: example})
		return nil
	}
	return slices.DeleteFunc(p.fields(f.value), func(entry field) bool {
		if !entry.key.isScalar() {
			p.errorf(entry.key.pos, "a key in `%s` is text, but this is %s", f.name(), describe(entry.key))
		}
		return !entry.key.isScalar()
	})
}
