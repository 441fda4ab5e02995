package python

import (
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"
)

// maxDigits is Python's own limit on the length of an integer literal.
const maxDigits = 4300

func readNumber(text string) (Kind, string) {
	digits := strings.ToLower(strings.ReplaceAll(text, "_", ""))
	octal := len(digits) > 1 && digits[0] == '0' && isDigit(digits[1]) && strings.Trim(digits, "0") != "" // to Go only
	if len(digits) <= maxDigits && !octal {
		if n, ok := new(big.Int).SetString(digits, 0); ok {
			return Int, n.String()
		}
	}
	if _, err := strconv.ParseFloat(digits, 64); err != nil || !strings.ContainsAny(digits, ".e") ||
		strings.Contains(digits, "x") {
		refuse("%.20s is no integer or float", text)
	}
	return Float, digits
}

// text reads adjacent strings as one.
func (p *parser) text() *Node {
	start, kind := p.token.start, String
	var parts []*Node
	for p.token.kind == quoted {
		text := p.advance().text
		size := strings.IndexAny(text, `"'`)
		prefix, quote := strings.ToLower(text[:size]), openingQuote(text[size:])
		body := text[size+len(quote) : len(text)-len(quote)]
		switch {
		case strings.Contains(prefix, "f"):
			kind, parts = FString, append(parts, p.fields(body, prefix)...)
			continue
		case strings.Contains(prefix, "b") && kind == String:
			kind = Bytes
		}
		parts = append(parts, &Node{Kind: String, Text: unescape(body, prefix)})
	}
	if kind == FString {
		return p.node(start, kind, "", parts...)
	}
	var joined strings.Builder
	for _, part := range parts {
		joined.WriteString(part.Text)
	}
	return p.node(start, kind, joined.String())
}

// fields cuts the body of an f-string into text and fields.
func (p *parser) fields(body, prefix string) (parts []*Node) {
	for {
		i := strings.IndexAny(body, "{}")
		if i < 0 {
			return append(parts, &Node{Kind: String, Text: unescape(body, prefix)})
		}
		if i+1 < len(body) && body[i+1] == body[i] {
			parts, body = append(parts, &Node{Kind: String, Text: unescape(body[:i+1], prefix)}), body[i+2:]
			continue
		}
		field, rest := p.field(body[i:])
		parts, body = append(parts, &Node{Kind: String, Text: unescape(body[:i], prefix)}, field), rest
	}
}

func (p *parser) field(text string) (field *Node, rest string) {
	s := scanner{source: text}
	for t := s.next(); t.kind != end && text[0] == '{'; t = s.next() {
		if s.depth == 0 || s.depth == 1 && (t.text == ":" || t.text == "!") {
			format, rest, closed := strings.Cut(text[t.start:], "}")
			n, err := parse(text[1:t.start], p.nesting, (*parser).expressions)
			if err != nil || !closed {
				break
			}
			return &Node{Kind: Field, Text: format, Items: []*Node{n}, Source: n.Source}, rest
		}
	}
	refuse("a field of the f-string cannot be read")
	return nil, ""
}

func unescape(body, prefix string) string {
	if strings.Contains(prefix, "r") {
		return body
	}
	var out []byte
	for {
		before, after, found := strings.Cut(body, `\`)
		if out = append(out, before...); !found {
			return string(out)
		}
		isBytes := strings.Contains(prefix, "b")
		c, size := escape(after, isBytes)
		if body = after[size:]; c >= 0 && isBytes {
			out = append(out, byte(c))
		} else if c >= 0 {
			out = utf8.AppendRune(out, c)
		}
	}
}

// escape reads what follows a backslash. It is -1 for a line end, which vanishes.
func escape(text string, isBytes bool) (c rune, size int) {
	if text == "" {
		return '\\', 0
	}
	if i := strings.IndexByte(`\'"abfnrtv`, text[0]); i >= 0 {
		return rune("\\'\"\a\b\f\n\r\t\v"[i]), 1
	}
	switch first := text[0]; {
	case first == '\n':
		return -1, 1
	case '0' <= first && first <= '7':
		for ; size < min(3, len(text)) && '0' <= text[size] && text[size] <= '7'; size++ {
			c = c*8 + rune(text[size]-'0')
		}
		return c, size
	case first == 'x', !isBytes && (first == 'u' || first == 'U'):
		size = 1 + map[byte]int{'x': 2, 'u': 4, 'U': 8}[first]
		code, err := strconv.ParseUint(text[1:min(size, len(text))], 16, 31)
		if err != nil || size > len(text) || !utf8.ValidRune(rune(code)) {
			refuse(`a \%c escape gives no character`, first)
		}
		return rune(code), size
	case first == 'N' && !isBytes:
		refuse(`\N escapes are not translated`)
	}
	return '\\', 0
}
