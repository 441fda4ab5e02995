package gosrc

import (
	"bytes"
	"go/scanner"
	"go/token"
	"hash/fnv"
)

// Outline is what a Go file declares and mentions. It is made from tokens rather
// than a syntax tree, so that a file with mistakes still shows what it was meant for.
type Outline struct {
	Package  string              // "" if there is no package clause
	Declared map[string]DeclKind // by "Name" or "Type.Method"; without init and _
	Used     map[string]bool     // every identifier
	Stubs    int                 // how often the stub's panic occurs
	HasInit  bool                // it declares a func init
	Hash     uint64              // layout, comments and the package's name do not change it

	quotesTesting bool // the string "testing" occurs, as it does in an import
}

// DeclKind says what a top-level name declares. It is 0 for an undeclared name.
type DeclKind uint8

// The kinds of declaration.
const (
	DataDecl DeclKind = iota + 1 // a type, a variable or a constant
	MethodDecl
	FuncDecl
)

type lexeme struct {
	tok       token.Token
	text      string
	lineStart bool
}

// OutlineOf returns the outline of src, which need not be valid Go.
func OutlineOf(src []byte) Outline {
	o := Outline{Declared: map[string]DeclKind{}, Used: map[string]bool{}}
	lexemes := lex(src)
	hash, depth := fnv.New64a(), 0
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
			o.Used[l.text] = true
			if startsStub(lexemes[i:]) {
				o.Stubs++
			}
		case token.STRING:
			o.quotesTesting = o.quotesTesting || l.text == `"testing"`
		default:
			if depth == 0 && (i == 0 || l.lineStart || lexemes[i-1].tok == token.SEMICOLON) {
				o.declare(l.tok, rest)
			}
		}
		if i > 1 && l.tok != token.SEMICOLON {
			hash.Write(append([]byte(l.text), byte(l.tok)))
		}
	}
	o.Hash = hash.Sum64()
	return o
}

func lex(src []byte) []lexeme {
	const maxLexemes = 200_000 // far past any source limit
	file := token.NewFileSet().AddFile("", -1, len(src))
	var s scanner.Scanner
	s.Init(file, src, nil, 0)
	lexemes := make([]lexeme, 0, min(len(src)/4, maxLexemes))
	for len(lexemes) < maxLexemes {
		pos, tok, text := s.Scan()
		if tok == token.EOF {
			break
		}
		offset := file.Offset(pos)
		lexemes = append(lexemes, lexeme{tok, text, offset == 0 || bytes.HasSuffix(src[:offset], []byte("\n"))})
	}
	return lexemes
}

func at(lexemes []lexeme, i int) lexeme {
	if i < len(lexemes) {
		return lexemes[i]
	}
	return lexeme{tok: token.EOF}
}

func (o *Outline) declare(keyword token.Token, rest []lexeme) {
	switch next := at(rest, 0); {
	case keyword == token.PACKAGE && o.Package == "" && next.tok == token.IDENT:
		o.Package = next.text
	case keyword == token.FUNC && next.text == "init":
		o.HasInit = true
	case keyword == token.FUNC && next.tok == token.IDENT && next.text != "_":
		o.Declared[next.text] = FuncDecl
	case keyword == token.FUNC && next.tok == token.LPAREN:
		o.declareMethod(rest[1:])
	case keyword != token.TYPE && keyword != token.VAR && keyword != token.CONST:
	case next.tok == token.LPAREN:
		o.declareGroup(rest[1:])
	default:
		o.declareNames(rest)
	}
}

func (o *Outline) declareMethod(receiver []lexeme) {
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
				o.Declared[typeName+"."+name.text] = MethodDecl
			}
			return
		}
	}
}

func (o *Outline) declareGroup(specs []lexeme) {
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

func (o *Outline) declareNames(list []lexeme) {
	for i := 0; at(list, i).tok == token.IDENT; i += 2 {
		if list[i].text != "_" {
			o.Declared[list[i].text] = DataDecl
		}
		if at(list, i+1).tok != token.COMMA {
			return
		}
	}
}
