package casefile

import (
	goparser "go/parser"
	"go/scanner"
	"go/token"
	"strings"
	"unicode"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"example.com/grade/cmd/grade/internal/course"
)

// code reads Go source. It records only what YAML or a word processor did to the source;
// whether it is valid Go is decided by package planner.
func (p *parser) code(f field) course.Code {
	n := f.value
	if n.isScalar() && isBlank(n.text) {
		p.emptyValue(f, "")
		return course.Code{}
	}
	if !p.isText(f) {
		return course.Code{}
	}

	code := codeOf(n)
	p.checkGoCharacters(code)
	if n.isPlain() {
		if comment := n.comment(); comment != "" && endsInsideLiteral(n.text) {
			p.errorf(n.posAt(n.end), "YAML reads ` #` as the start of a comment, which cuts this Go short; %s",
				quoteIt(n.text+comment))
		}
		if n.anchor != "" && len(n.aliases) == 0 && !isGo(n.text) && isGo(n.written()) {
			p.errorf(n.pos, anchorMessage, quoteIt(n.written()))
		}
	}
	if joinsLines(n) && (!isGo(n.text) && isGo(n.lines()) || commentSwallowsLine(n.lines())) {
		p.errorf(n.pos, "YAML joins these lines of Go into one; write `%s: |` above them", f.name())
	}
	return code
}

// codeOf returns a scalar's text without the blank lines around it, and the
// place of its first character.
func codeOf(n *node) course.Code {
	if !n.isBlock() {
		start := n.body
		if n.isQuoted() {
			start++
		}
		for start < n.end && isSpace(n.src.text[start]) {
			start++
		}
		return course.Code{Text: strings.Trim(n.text, whitespace), Pos: n.posAt(start)}
	}

	// In a block, the code starts on the first line below the head that is not blank.
	margin := len(n.text) - len(strings.TrimLeft(n.text, whitespace))
	text := n.text[strings.LastIndexByte(n.text[:margin], '\n')+1:]
	line := n.src.nextLine(n.body)
	for line < n.end && strings.Trim(n.src.restOfLine(line), whitespace) == "" {
		line = n.src.nextLine(line)
	}
	indent := max(indentation(n.src.restOfLine(line))-indentation(text), 0)
	return course.Code{
		Text:  strings.TrimRight(text, whitespace),
		Pos:   n.src.pos(line + indent),
		Block: n.style&yaml.LiteralStyle != 0,
	}
}

// lines returns a plain or folded scalar with the line ends that it was written with.
func (n *node) lines() string {
	if n.isBlock() {
		return n.src.text[min(n.src.nextLine(n.body), n.end):n.end]
	}
	return n.src.text[n.body:n.end]
}

// joinsLines reports whether YAML has joined lines of the scalar n that are apart in the file.
func joinsLines(n *node) bool {
	return (n.isPlain() || n.style&yaml.FoldedStyle != 0) &&
		strings.Count(n.lines(), "\n") > strings.Count(strings.TrimSpace(n.text), "\n")
}

// commentSwallowsLine reports whether joining the lines of code would make one of them part of
// a // comment.
func commentSwallowsLine(code string) (found bool) {
	scanGo(code, func(offset int, tok token.Token, text string) {
		found = found || tok == token.COMMENT && strings.HasPrefix(text, "//") && strings.Contains(code[offset:], "\n")
	})
	return found
}

// isGo reports whether text is statements or declarations.
func isGo(text string) bool {
	for _, file := range []string{"package p; func _() {" + text + "\n}", "package p;" + text} {
		if _, err := goparser.ParseFile(token.NewFileSet(), "", file, goparser.SkipObjectResolution); err == nil {
			return true
		}
	}
	return false
}

// scanGo visits the tokens of code, comments included, whatever is wrong with it.
func scanGo(code string, visit func(offset int, tok token.Token, text string)) {
	file := token.NewFileSet().AddFile("", -1, len(code))
	var s scanner.Scanner
	s.Init(file, []byte(code), nil, scanner.ScanComments)
	for pos, tok, text := s.Scan(); tok != token.EOF; pos, tok, text = s.Scan() {
		visit(file.Offset(pos), tok, text)
	}
}

// endsInsideLiteral reports whether code stops inside a string or a rune.
func endsInsideLiteral(code string) (inside bool) {
	scanGo(code+" #", func(offset int, tok token.Token, text string) {
		inside = inside || (tok == token.STRING || tok == token.CHAR) && offset+len(text) > len(code)
	})
	return inside
}

// checkGoCharacters records the first curly quote or special space in code that is not inside
// a string or a comment.
func (p *parser) checkGoCharacters(code course.Code) {
	if !strings.ContainsFunc(code.Text, func(c rune) bool { return isCurly(c) || isOddSpace(c) }) {
		return
	}

	reported := false
	scanGo(code.Text, func(offset int, tok token.Token, text string) {
		first, _ := utf8.DecodeRuneInString(code.Text[offset:])
		last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, ")]}, "))
		unclosed := (tok == token.STRING || tok == token.CHAR) && !strings.HasSuffix(text[1:], text[:1])
		switch {
		case reported:
			return
		case isCurly(first), unclosed && isCurly(last):
			p.errorf(code.At(offset), `Go has no curly quotes; write straight ones, " or '`)
		case isOddSpace(first):
			p.errorf(code.At(offset), oddSpaceMessage, first)
		default:
			return
		}
		reported = true
	})
}

// isOddSpace reports whether c is a special space, such as a non-breaking or a zero-width one.
func isOddSpace(c rune) bool {
	return c > unicode.MaxASCII && unicode.IsSpace(c) || c == '\u200B' || c == '\u2060'
}
