package casefile

import (
	"strings"
	"unicode/utf8"
)

// value reads what follows a key or a dash, and returns an offset on its last line.
func (o *outline) value(at int) (end int, ok bool) {
	afterKey := at > 0 && o.src.text[at-1] == ':'
	at = o.skipProperties(at)
	text := o.src.restOfLine(at)
	if endsValue(text) {
		return at, true
	}

	o.open, o.inPlain = false, false
	switch c := text[0]; {
	case c == '"' || c == '\'':
		return o.quoted(at)
	case c == '[' || c == '{':
		return o.flow(at)
	case isBlockHead(text):
		return o.block(at)
	case c == '*':
		o.alias(at)
	case strings.IndexByte("|>!&@%`,]}", c) >= 0, strings.IndexByte("-?:", c) >= 0 && firstWord(text) == text[:1]:
		if !afterKey && c == '?' {
			return at, false // an explicit key
		}
		o.misread(at, "YAML gives a "+text[:1]+" at the start of text a meaning of its own")
	case !afterKey && startsWithOurKey(text) && o.gluedKey(at):
		return at, false
	default:
		o.inPlain = true
		o.plain(at)
	}
	return at, true
}

// startsWithOurKey reports whether text starts with a key of a case file and a colon.
func startsWithOurKey(text string) bool {
	key, _, found := strings.Cut(text, ":")
	return found && (caseLevel.takes(key) || fileLevel.takes(key))
}

// misread records that the text from an offset to the end of its line needs quotes, and why.
func (o *outline) misread(at int, why string) {
	text := strings.TrimSpace(o.src.restOfLine(at))
	if isCurlyQuoted(text) {
		o.parser.errorf(o.src.pos(at), curlyMessage, straighten(text))
		return
	}
	if before, _, found := strings.Cut(text, "  # "); found {
		text = before
	}
	o.parser.errorf(o.src.pos(at), "%s; %s", why, quoteIt(text))
}

// endsValue reports whether nothing but a comment is left of a line.
func endsValue(rest string) bool {
	rest = strings.TrimLeft(rest, " \t")
	return rest == "" || rest[0] == '#'
}

func firstWord(text string) string {
	if end := strings.IndexAny(text, " \t"); end >= 0 {
		return text[:end]
	}
	return text
}

// skipProperties returns the offset after any anchor and tag, and remembers the anchor.
func (o *outline) skipProperties(at int) int {
	for {
		rest := o.src.restOfLine(at)
		text := strings.TrimLeft(rest, " \t")
		at += len(rest) - len(text)
		word := firstWord(text)
		if strings.HasPrefix(word, "&") && isName(word[1:]) {
			o.anchors[word[1:]] = true
		} else if !isKnownTag(word) {
			return at
		}
		at += len(word)
	}
}

// alias checks that a value that starts with * is an alias for an earlier anchor.
func (o *outline) alias(at int) {
	text := o.src.restOfLine(at)
	name := firstWord(text)[1:]
	switch {
	case !isName(name) || !endsValue(text[1+len(name):]):
		o.misread(at, "YAML reads text that starts with * as an alias")
	case !o.anchors[name] && !strings.Contains(o.src.text[:at], "&"+name):
		o.misread(at, "YAML reads text that starts with * as an alias, and there is no &"+excerpt(name)+" above")
	default:
		o.anchors[name] = true
	}
}

// plain checks one line of text without quotes.
func (o *outline) plain(at int) {
	text, _, _ := strings.Cut(strings.ReplaceAll(o.src.restOfLine(at), "\t", " "), " #")
	if strings.Contains(text+" ", ": ") {
		o.misread(at, "YAML reads `: ` inside text as the end of a key")
	}
}

// isBlockHead reports whether text is | or >, with at most a sign and a digit.
func isBlockHead(text string) bool {
	head := firstWord(text)
	digits := strings.Trim(head[1:], "+-")
	return (head[0] == '|' || head[0] == '>') && endsValue(text[len(head):]) &&
		len(digits) <= 1 && len(head) <= len(digits)+2 && strings.Trim(digits, "123456789") == ""
}

// block checks the indentation of a block scalar, and returns an offset on its last line.
func (o *outline) block(head int) (end int, ok bool) {
	explicit := strings.ContainsAny(firstWord(o.src.restOfLine(head)), "123456789")
	end, indent := head, 0
	for at := o.src.nextLine(head); at < len(o.src.text); end, at = at, o.src.nextLine(at) {
		line := o.src.restOfLine(at)
		switch depth := indentation(line); {
		case depth == len(line):
		case strings.Trim(line, " \t") == "" && depth < indent:
			o.line(at)
		case depth <= o.indent(), depth < indent && line[depth] == '#':
			return end, true
		case line[depth] == '\t' && (indent == 0 && !explicit || depth < indent):
			o.parser.errorf(o.src.pos(at+depth), tabMessage)
			return at, false
		case depth < indent:
			if _, ok := o.spaces(at); ok {
				o.parser.errorf(o.src.pos(at+depth), "this line is indented less than the first line of its block; "+
					"if that line's extra spaces are part of the text, give the block's indentation in its head, "+
					"as in |2")
			}
			return at, false
		case indent == 0 && explicit:
			indent = o.indent() + 1
		case indent == 0:
			indent = depth
		}
	}
	return end, true
}

// quoted checks that the quoted scalar at an offset is closed, has valid escapes and ends its
// line.
func (o *outline) quoted(at int) (end int, ok bool) {
	end, closed := quotedEnd(o.src.text, at)
	oneLine := end <= o.src.lineEnd(at)
	switch {
	case oneLine && !endsValue(o.src.restOfLine(end)):
		o.misread(at, "YAML takes the first quote to open the text, and allows nothing after the one that closes it")
	case !closed || !oneLine && !endsValue(o.src.restOfLine(end)):
		advice := "close it"
		if last, _ := utf8.DecodeLastRuneInString(strings.TrimSpace(o.src.restOfLine(at))); isCurly(last) {
			advice = "curly quotes are no quotes to YAML, so close it with a straight one"
		}
		o.parser.errorf(o.src.pos(at), "this quote is not closed; %s", advice)
		return at, true
	default:
		if _, err := decodeYAML(o.src.text[at:end]); err != nil && o.src.text[at] == '"' {
			o.parser.errorf(o.src.pos(at),
				`between double quotes \ starts an escape, and YAML does not know this one; `+
					`write \\, or use single quotes`)
		}
	}
	return end, true
}

// flow checks the list or mapping in [ ] or { } that opens at an offset.
func (o *outline) flow(at int) (end int, ok bool) {
	opener := o.src.text[at : at+1]
	end, closed := o.flowEnd(at)
	switch {
	case !closed && strings.Count(o.src.restOfLine(at), opener) > maxDepth:
		return at, false
	case !closed:
		o.parser.errorf(o.src.pos(at), "this %s is not closed; close it, or if this is text, %s",
			opener, quoteIt(o.src.restOfLine(at)))
		return at, false
	case !endsValue(o.src.restOfLine(end)):
		o.misread(at, "YAML reads text that starts with "+opener+" as a list or a mapping")
		return end, true
	}

	// The brackets match, so let yaml.v3 check what is between them.
	inner := newSource(o.src.text[at:end], o.src.origin)
	if _, err := decodeYAML(inner.text); err != nil && !strings.Contains(err.Error(), "unknown anchor") {
		if strings.Contains(err.Error(), "max depth") {
			return at, false
		}
		if line := failingLine(inner, err); line > 1 {
			at += inner.starts[line-1] + indentation(inner.line(line))
		}
		o.parser.errorf(o.src.pos(at),
			"this is not a valid list or mapping; between [ ] or { }, put a comma after each item, "+
				"and quotes around text that starts with punctuation such as * > ! or that holds any of , : [ ] { }")
	}
	return end, true
}

// flowEnd returns the offset after the bracket that closes the one at start.
func (o *outline) flowEnd(start int) (end int, closed bool) {
	text := o.src.text
	depth, previous := 0, byte(',')
	for i := start; i < len(text); i++ {
		switch c := text[i]; {
		case isSpace(c):
			continue
		case c == '#' && isSpace(text[i-1]):
			i = o.src.lineEnd(i)
			continue
		case (c == '"' || c == '\'') && strings.IndexByte("[{,:", previous) >= 0:
			i, _ = quotedEnd(text, i)
			i--
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			if depth--; depth == 0 {
				return i + 1, true
			}
		}
		previous = text[i]
	}
	return len(text), false
}
