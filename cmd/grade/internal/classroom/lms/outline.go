package lms

import (
	"bytes"
	"go/scanner"
	"go/token"
	"hash/fnv"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
)

// outline is what a Go file declares. It is made from tokens rather than a
// syntax tree, so that a file with mistakes still shows what it was meant for.
type outline struct {
	pkg      string
	declared map[string]declKind // "Name" or "Type.Method"
	used     map[string]bool     // every identifier
	stubs    int                 // times panic("TODO") occurs
	hasInit  bool
	isTest   bool   // it imports "testing" and declares a test, or has only examples
	tokens   uint64 // a hash that layout, comments and the package's name do not change

	constrained bool // by a go:build line
	ignored     bool // by "go:build ignore"
}

type declKind uint8

const (
	dataDecl declKind = iota + 1
	methodDecl
	funcDecl
)

type lexeme struct {
	tok       token.Token
	text      string
	lineStart bool
}

func outlineOf(src []byte) outline {
	o := outline{declared: map[string]declKind{}, used: map[string]bool{}}
	lexemes := o.lex(src)
	hash, depth, importsTesting := fnv.New64a(), 0, false
	for i, l := range lexemes {
		rest := lexemes[i+1:]
		if l.lineStart && l.tok == token.FUNC && at(rest, 0).tok == token.IDENT {
			depth = 0 // a brace was left open
		}
		switch l.tok {
		case token.LBRACE, token.LPAREN, token.LBRACK:
			depth++
		case token.RBRACE, token.RPAREN, token.RBRACK:
			depth = max(depth-1, 0)
		case token.IDENT:
			o.used[l.text] = true
			if l.text == "panic" && at(rest, 1).text == `"`+course.StubMessage+`"` {
				o.stubs++
			}
		case token.STRING:
			importsTesting = importsTesting || l.text == `"testing"`
		default:
			if depth == 0 && (i == 0 || l.lineStart || lexemes[i-1].tok == token.SEMICOLON) {
				o.declare(l.tok, rest)
			}
		}
		if i > 1 && l.tok != token.SEMICOLON {
			hash.Write(append([]byte(l.text), byte(l.tok)))
		}
	}
	o.tokens = hash.Sum64()
	o.isTest = strings.HasSuffix(o.pkg, "_test") || o.declaresTests(importsTesting)
	return o
}

func (o *outline) lex(src []byte) []lexeme {
	const maxLexemes = 200_000 // far past any source limit
	file := token.NewFileSet().AddFile("", -1, len(src))
	var s scanner.Scanner
	s.Init(file, src, nil, scanner.ScanComments)
	lexemes := make([]lexeme, 0, min(len(src)/4, maxLexemes))
	for len(lexemes) < maxLexemes {
		pos, tok, text := s.Scan()
		switch {
		case tok == token.EOF:
			return lexemes
		case tok != token.COMMENT:
			offset := file.Offset(pos)
			lexemes = append(lexemes, lexeme{tok, text, offset == 0 || bytes.HasSuffix(src[:offset], []byte("\n"))})
		case len(lexemes) == 0 && strings.HasPrefix(text, "//go:build "):
			o.constrained, o.ignored = true, strings.TrimSpace(text) == "//go:build ignore"
		}
	}
	return lexemes
}

func at(lexemes []lexeme, i int) lexeme {
	if i < len(lexemes) {
		return lexemes[i]
	}
	return lexeme{tok: token.EOF}
}

func (o *outline) declare(keyword token.Token, rest []lexeme) {
	switch next := at(rest, 0); {
	case keyword == token.PACKAGE && o.pkg == "" && next.tok == token.IDENT:
		o.pkg = next.text
	case keyword == token.FUNC && next.text == "init":
		o.hasInit = true
	case keyword == token.FUNC && next.tok == token.IDENT && next.text != "_":
		o.declared[next.text] = funcDecl
	case keyword == token.FUNC && next.tok == token.LPAREN:
		o.declareMethod(rest[1:])
	case keyword != token.TYPE && keyword != token.VAR && keyword != token.CONST:
	case next.tok == token.LPAREN:
		o.declareGroup(rest[1:])
	default:
		o.declareNames(rest)
	}
}

func (o *outline) declareMethod(receiver []lexeme) {
	const maxReceiver = 32
	typeName, inParameters := "", false
	for i, l := range receiver[:min(len(receiver), maxReceiver)] {
		switch {
		case l.tok == token.LBRACK:
			inParameters = true
		case l.tok == token.IDENT && !inParameters:
			typeName = l.text
		case l.tok == token.RPAREN:
			if name := at(receiver, i+1); name.tok == token.IDENT {
				o.declared[typeName+"."+name.text] = methodDecl
			}
			return
		}
	}
}

func (o *outline) declareGroup(specs []lexeme) {
	depth := 0
	for i, l := range specs {
		if l.lineStart && l.tok.IsKeyword() {
			return // the group was left open
		}
		if depth == 0 && (i == 0 || specs[i-1].tok == token.SEMICOLON) {
			o.declareNames(specs[i:])
		}
		switch l.tok {
		case token.LBRACE, token.LPAREN, token.LBRACK:
			depth++
		case token.RBRACE, token.RPAREN, token.RBRACK:
			if depth--; depth < 0 {
				return
			}
		default:
		}
	}
}

func (o *outline) declareNames(list []lexeme) {
	for i := 0; at(list, i).tok == token.IDENT; i += 2 {
		if list[i].text != "_" {
			o.declared[list[i].text] = dataDecl
		}
		if at(list, i+1).tok != token.COMMA {
			return
		}
	}
}

func (o *outline) declaresTests(importsTesting bool) bool {
	examples := 0
	for name, kind := range o.declared {
		if kind != funcDecl {
			continue
		}
		if importsTesting && (strings.HasPrefix(name, "Test") || strings.HasPrefix(name, "Benchmark") || strings.HasPrefix(name, "Fuzz")) {
			return true
		}
		if strings.HasPrefix(name, "Example") {
			examples++
		}
	}
	return examples > 0 && examples == len(o.declared)
}
