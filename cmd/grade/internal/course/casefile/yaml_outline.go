package casefile

import (
	"strings"
	"unicode/utf8"
)

// outline finds out why a file is not valid YAML. It reads the file as its author would: line
// by line, each with a key or a dash and then a value. It only records mistakes, and never
// decides what a valid file means. Its methods take and return offsets in src, and their
// result ok is false if it is pointless to read on.
type outline struct {
	parser  *parser
	src     *source
	anchors map[string]bool // the names of the anchors seen so far

	columns  []column // the lists and mappings that are open
	open     bool     // the last key or dash has no value yet
	inPlain  bool     // the last value is plain text, which a deeper line continues
	idleTabs []int    // offsets of tabs that indent nothing, or a comment
}

// column is a list or a mapping that is open, with the indentation of its dashes or keys.
type column struct {
	indent int
	isList bool
}

const tabMessage = "YAML allows no tab in indentation; indent this line with spaces"

// read checks every line. It goes on after a faulty value, but stops at faulty indentation,
// which makes what follows meaningless.
func (o *outline) read() {
	for at := 0; at < len(o.src.text) && len(o.parser.errs) < maxMistakesShown; {
		end, ok := o.line(at)
		if !ok {
			return
		}
		at = o.src.nextLine(end)
	}
}

// line reads what starts on the line at start, and returns an offset on its last line.
func (o *outline) line(start int) (end int, ok bool) {
	line := o.src.restOfLine(start)
	if content := strings.TrimLeft(line, " \t"); content == "" || content[0] == '#' {
		for i := range len(line) - len(content) {
			if line[i] == '\t' {
				o.idleTabs = append(o.idleTabs, start+i)
			}
		}
		return start, true
	}

	if marker := strings.TrimSpace(line); marker == "---" || marker == "..." || strings.HasPrefix(line, "%YAML") {
		o.columns, o.open = nil, true
		return start, true
	}
	if strings.HasPrefix(line, "```") {
		o.parser.errorf(o.src.pos(start), "this is a Markdown fence, not YAML; remove the line")
		return start, true
	}

	// A line has any number of dashes, then perhaps a key, then a value.
	at, ok := o.spaces(start)
	for ok && o.isDash(at) {
		if ok = o.enter(at, true); ok {
			at, ok = o.spaces(at + 1)
		}
	}
	if !ok {
		return start, false
	}

	if after := o.afterKey(at); after >= 0 {
		if !o.enter(at, false) {
			return start, false
		}
		at = after
	} else if !o.open {
		return start, o.stray(at)
	}
	return o.value(at)
}

// isDash reports whether the dash of a list item stands at an offset.
func (o *outline) isDash(at int) bool {
	after, _ := utf8.DecodeRuneInString(o.src.text[at+1:])
	return o.src.text[at] == '-' && (after == ' ' || after == '\t' || after == '\n' || isOddSpace(after))
}

// spaces skips indentation, which must be of ordinary spaces.
func (o *outline) spaces(at int) (end int, ok bool) {
	at += indentation(o.src.restOfLine(at))
	switch c, _ := utf8.DecodeRuneInString(o.src.text[at:]); {
	case c == '\t':
		o.parser.errorf(o.src.pos(at), tabMessage)
	case isOddSpace(c):
		o.parser.errorf(o.src.pos(at), oddSpaceMessage, c)
	default:
		return at, true
	}
	return at, false
}

// afterKey returns the offset after the key and colon at an offset; -1 if there are none.
func (o *outline) afterKey(at int) int {
	line := o.src.restOfLine(at) + " "
	var end int
	switch line[0] {
	case '"', '\'':
		end, _ = quotedEnd(line, 0)
	case '[', '{', '#':
		return -1
	default:
		line = strings.ReplaceAll(line, "\t", " ")
		end = strings.Index(line, ": ")
		if end < 0 || strings.Contains(line[:end], " #") ||
			strings.ContainsAny(line[:end], "({[") && len(o.columns) > 0 {
			return -1
		}
	}

	if end += indentation(line[end:]); !strings.HasPrefix(line[end:], ": ") {
		return -1
	}
	return at + end + 1
}

// enter fits the dash or key at an offset into the open lists and mappings: it opens a deeper
// one, or continues one and closes those inside it. If neither is possible, it records the
// mistake and returns false.
func (o *outline) enter(at int, isList bool) bool {
	here := column{o.src.column(at), isList}
	depth := len(o.columns)
	// A list may stand at the same indentation as the key that it belongs to.
	listUnderKey := depth > 0 && here.indent == o.indent() && isList && !o.columns[depth-1].isList
	if o.open && (depth == 0 || here.indent > o.indent() || listUnderKey) {
		o.columns, o.inPlain = append(o.columns, here), false
		return len(o.columns) <= maxDepth
	}

	for i := depth - 1; i >= 0; i-- {
		if o.columns[i] == here {
			o.columns, o.open, o.inPlain = o.columns[:i+1], true, false
			return true
		}
	}

	switch {
	case o.inPlain && here.indent > o.indent():
		o.parser.errorf(o.src.pos(at), "this line is indented too far, so YAML reads it as more of the text above; "+
			"line it up, or write | after the key for text of several lines")
	case isList:
		o.parser.errorf(o.src.pos(at), "this `- ` does not line up with a list above it; check its indentation")
	default:
		o.parser.errorf(o.src.pos(at),
			"this key does not line up with the keys above it; "+
				"check its indentation, and that an item starts with `- `")
	}
	return false
}

// indent returns the indentation of the innermost open list or mapping, or -1.
func (o *outline) indent() int {
	if len(o.columns) == 0 {
		return -1
	}
	return o.columns[len(o.columns)-1].indent
}

// stray checks a line without a key or a dash, where no value is expected. It reports whether
// the line continues the plain text above it, which is the only valid case.
func (o *outline) stray(at int) bool {
	line := o.src.restOfLine(at)
	if o.inPlain && o.src.column(at) > o.indent() {
		o.plain(at)
		return true
	}
	if strings.HasPrefix(line, "? ") || strings.HasPrefix(line, ": ") {
		return false // an explicit key: YAML, but beyond this reading
	}
	if !o.gluedKey(at) {
		o.parser.errorf(o.src.pos(at),
			"this line is not `key: value`; for text of several lines, write | after the key and indent them under it")
	}
	return false
}

// gluedKey reports whether a key stands at an offset with no ordinary space after its colon,
// and if so records the mistake.
func (o *outline) gluedKey(at int) bool {
	line := o.src.restOfLine(at)
	key, rest, found := strings.Cut(line, ":")
	next, _ := utf8.DecodeRuneInString(rest)
	switch {
	case !found || !isName(key):
		return false
	case isOddSpace(next):
		o.parser.errorf(o.src.pos(at+len(key)+1), oddSpaceMessage, next)
	default:
		o.parser.errorf(o.src.pos(at), "put a space after `%s:`", excerpt(key))
	}
	return true
}

// isName reports whether text can be the name of an anchor, as every key of ours can.
func isName(text string) bool {
	return text != "" && strings.Trim(strings.ToLower(text), "abcdefghijklmnopqrstuvwxyz0123456789_-") == ""
}
