package casefile

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"gopkg.in/yaml.v3"
)

// This file refuses text that is valid YAML, but that YAML reads differently from
// what the teacher meant, such as an expected output that a # cuts short.

const (
	anchorMessage   = "YAML reads text that starts with & as an anchor; %s"
	curlyMessage    = "curly quotes are no quotes to YAML; write straight ones: %s"
	oddSpaceMessage = "this line has a non-breaking or other special space (%U); replace it with an ordinary space"
	curlyQuotes     = "“”„‘’‚"
)

// quoteIt returns the advice for text that YAML does not read as text, with the text in quotes
// if it is short.
func quoteIt(text string) string {
	text = strings.TrimSpace(text)
	if len(text) > 200 {
		return "put the text in quotes"
	}
	return "put the text in quotes: " + quote(text)
}

func isCurly(c rune) bool { return c > unicode.MaxLatin1 && strings.ContainsRune(curlyQuotes, c) }

// oddSpace returns the message for the first special space in text, or "" if it has none.
func oddSpace(text string) string {
	for _, c := range text {
		if isOddSpace(c) {
			return fmt.Sprintf(oddSpaceMessage, c)
		}
	}
	return ""
}

// comment returns the comment after n on its last line, with the space before it.
func (n *node) comment() string {
	rest := n.src.restOfLine(n.end)
	if strings.HasPrefix(strings.TrimLeft(rest, " \t"), "#") {
		return strings.TrimRight(rest, " \t")
	}
	return ""
}

// checkExact records the ways in which YAML may have changed a scalar of which every character
// counts. isValue says that n is an expected value, where a number is complete as it stands;
// in other text, a number may be the start of something longer.
func (p *parser) checkExact(n *node, isValue bool) {
	if n.isBlock() && n.text == "" && (isValue || n.style&yaml.FoldedStyle != 0) {
		p.errorf(n.pos, "YAML reads text that starts with %c as the head of a block, and this one is empty; %s",
			n.src.text[n.body], quoteIt(n.written()))
	}

	if !n.isPlain() {
		return
	}
	p.checkDelimiters(n)
	if n.anchor != "" && len(n.aliases) == 0 && (!isValue || !looksLikeValue(n.text)) {
		p.errorf(n.pos, anchorMessage, quoteIt(firstLine(n.written())))
	}
	if comment := n.comment(); comment != "" && cutsShort(n.text, comment, isValue) {
		p.reportCutShort(n, comment)
	}
	if !isValue && !n.inFlow && joinsLines(n) && isBlank(n.src.text[n.src.lineStart(n.start):n.start]) {
		p.errorf(n.pos, "YAML joins these lines into one; write | after the key to keep them apart, or > to join them")
	}
}

// cutsShort reports whether what YAML takes for a comment may be the rest of text.
// After a number or the like it is not. After other text, only a comment that is
// set apart, by two spaces before the # and words after it, is beyond doubt.
func cutsShort(text, comment string, isValue bool) bool {
	gap, remark, _ := strings.Cut(comment, "#")
	spaced := remark != "" && isSpace(remark[0])
	if looksLikeValue(text) {
		return isNumberSign(comment) || !isValue && (!spaced || strings.Trim(remark, "# ") == "")
	}
	return gap == " " || !spaced || !strings.ContainsFunc(remark, unicode.IsLetter)
}

// isNumberSign reports whether a comment is rather the " #3" of "exercise #3".
func isNumberSign(comment string) bool {
	return len(comment) > 2 && comment[:2] == " #" && unicode.IsDigit(rune(comment[2]))
}

// looksLikeValue reports whether text reads as a number, a duration, a boolean or null.
func looksLikeValue(text string) bool {
	_, notInt := strconv.ParseInt(text, 0, 64)
	_, notFloat := strconv.ParseFloat(strings.Replace(text, ".", "", 1), 64) // .inf and .nan too
	_, notDuration := time.ParseDuration(text)
	return notInt == nil || notFloat == nil || notDuration == nil || spellsNull(text) ||
		strings.EqualFold(text, "true") || strings.EqualFold(text, "false")
}

// reportCutShort records that the comment after n is probably the rest of its text.
func (p *parser) reportCutShort(n *node, comment string) {
	p.errorf(n.posAt(n.end+strings.IndexByte(comment, '#')),
		"YAML reads ` #` as the start of a comment, which cuts the text short; %s, or if it is a comment, only %s",
		quoteIt(n.text+comment), quote(excerpt(n.text)))
}

// checkClosed refuses a quote that only a later key's quote closes: yaml.v3 reads
// on past the indentation, and takes the keys in between for text.
func (p *parser) checkClosed(f field) {
	n := f.value
	if !n.isQuoted() || n.inFlow || n != f.written {
		return
	}
	for at := n.src.nextLine(n.body); at < n.end; at = n.src.nextLine(at) {
		line := n.src.restOfLine(at)
		if indentation(line) < f.key.pos.Col && startsWithOurKey(strings.TrimLeft(line, "- ")) {
			p.errorf(n.pos, "this quote is only closed on line %d, so YAML reads the keys in between as text; close it",
				n.src.pos(n.end).Line)
			return
		}
	}
}

// checkProse is checkExact for a name or a hint. No mark depends on those, so it refuses only
// what is certainly a mistake.
func (p *parser) checkProse(n *node) {
	if !n.isPlain() {
		return
	}
	if isCurlyQuoted(n.text) {
		p.errorf(n.pos, curlyMessage, straighten(n.text))
	}
	if comment := n.comment(); isNumberSign(comment) {
		p.reportCutShort(n, comment)
	}
}

// checkDelimiters refuses characters at the ends of plain text that look like
// quotes or like white space, and are part of it.
func (p *parser) checkDelimiters(n *node) {
	if !n.isPlain() {
		return
	}
	first, size := utf8.DecodeRuneInString(n.text)
	last, _ := utf8.DecodeLastRuneInString(n.text)
	opens := size < len(n.text) && strings.ContainsRune("“„‘", first)
	if opens || isCurlyQuoted(n.text) {
		p.errorf(n.pos, curlyMessage+"; to keep the curly ones, put straight ones around them", straighten(n.text))
	} else if cause := oddSpace(string([]rune{first, last})); cause != "" {
		p.errorf(n.pos, "%s", cause)
	}
}

// isCurlyQuoted reports whether text is one quotation that opens with a curly quote.
func isCurlyQuoted(text string) bool {
	first, size := utf8.DecodeRuneInString(text)
	last, lastSize := utf8.DecodeLastRuneInString(text[size:])
	return isCurly(first) && (isCurly(last) || last == '"' || last == '\'') &&
		!strings.ContainsAny(text[size:len(text)-lastSize], "“„‘")
}

// straighten returns text in straight quotes instead of curly ones, shortened for a message.
func straighten(text string) string {
	return quote(excerpt(strings.Trim(text, curlyQuotes+`"'`)))
}
