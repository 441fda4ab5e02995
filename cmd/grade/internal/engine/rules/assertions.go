package rules

import (
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// Assertion is a claim in a doc comment, such as DoubleLetter("appel") == true.
type Assertion struct {
	Text string        // as the student wrote it, without any remark after it
	Pos  token.Pos     // where Text starts
	Args []value.Value // one for each parameter: variadic arguments are one List
	Want value.Value   // the function's first result; for "!= true" it is false
}

// Assertions returns the assertions in the doc comment of the named function, in
// the order written. It does not check whether they are true. If the function is
// absent, both results are nil.
//
// malformed describes the first line that is meant as an assertion but cannot be
// read. Prose that merely mentions a call is reported there only if the comment has
// no assertion at all.
func Assertions(pkg gosrc.Checked, function string) (found []Assertion, malformed *Violation) {
	src := source(pkg)
	f := src.find(function)
	if f == nil || f.obj == nil {
		return nil, nil
	}
	sig, ok := f.obj.Type().Underlying().(*types.Signature)
	if !ok {
		return nil, nil
	}

	var doubtful *Violation
	for _, l := range commentLines(src.docGroups(f)) {
		for _, c := range findCalls(l.text, function) {
			a, err := c.read(sig)
			a.Pos = l.pos + token.Pos(c.start)
			switch {
			case err == nil:
				found = append(found, a)
			case c.general:
			case c.isIntended(l.text) && malformed == nil:
				malformed = unreadable(function, a.Pos, err)
			case doubtful == nil:
				doubtful = unreadable(function, a.Pos, err)
			}
		}
	}

	if len(found) == 0 && malformed == nil {
		return nil, doubtful
	}
	return found, malformed
}

// unreadable returns the violation for an assertion that cannot be read.
func unreadable(function string, pos token.Pos, why error) *Violation {
	return &Violation{i18n.T(
		"This assertion cannot be read: %v. The form is %s(arguments) == result, with plain values.",
		"Deze assertie is niet te lezen: %v. De vorm is %s(argumenten) == resultaat, met gewone waarden.",
		why, function), pos}
}

// mention is a call of the function in a comment.
type mention struct {
	start int    // the offset in the line
	text  string // from the function's name to the end of the line
	call  string // up to the closing parenthesis; "" if there is none
	// general means that the arguments are names, as in "F(s) == true if …".
	general bool
}

// maxMentions bounds the work on one line.
const maxMentions = 32

// findCalls returns the calls of function in one line of a comment.
func findCalls(text, function string) (found []mention) {
	for at := 0; len(found) < maxMentions; {
		i := strings.Index(text[at:], function)
		if i < 0 {
			break
		}
		m := mention{start: at + i, text: text[at+i:]}
		at = m.start + len(function)
		before, _ := utf8.DecodeLastRuneInString(text[:m.start])
		if unicode.IsLetter(before) || !strings.HasPrefix(strings.TrimLeft(text[at:], " "), "(") {
			continue
		}
		m.call = m.text[:closing(m.text, token.RPAREN)]
		m.general = m.call != "" && isGeneral(m.call[len(function):])
		found = append(found, m)
		at = max(at, m.start+len(m.call))
	}
	return found
}

// isGeneral reports whether an argument list holds a name or an ellipsis where
// a value would stand.
func isGeneral(args string) bool {
	all := tokens(args)
	for i, t := range all[:len(all)-1] {
		next := all[i+1].kind
		name := t.kind == token.IDENT &&
			!slices.Contains([]string{"true", "false", "nil", "none"}, strings.ToLower(t.text))
		if t.kind == token.ILLEGAL && t.text != "…" {
			return false
		}
		if t.kind == token.ILLEGAL || t.kind == token.ELLIPSIS ||
			(name && next != token.LBRACE && next != token.RBRACK && next != token.COLON) {
			return true
		}
	}
	return false
}

// lexeme is a token in the text of a comment.
type lexeme struct {
	kind token.Token
	text string
	end  int // the offset just after it
}

// tokens scans text as Go, whatever it holds. The last token is EOF.
func tokens(text string) (all []lexeme) {
	file := token.NewFileSet().AddFile("", -1, len(text))
	var s scanner.Scanner
	s.Init(file, []byte(text), nil, 0)
	for {
		pos, kind, lit := s.Scan()
		if lit == "" {
			lit = kind.String()
		}
		all = append(all, lexeme{kind, lit, min(file.Offset(pos)+len(lit), len(text))})
		if kind == token.EOF {
			return all
		}
	}
}

// closing returns the offset after the first outermost bracket of a kind, or 0.
func closing(text string, kind token.Token) int {
	depth := 0
	for _, t := range tokens(text) {
		switch t.kind {
		case token.LPAREN, token.LBRACE:
			depth++
		case token.RPAREN, token.RBRACE:
			if depth--; depth == 0 && t.kind == kind {
				return t.end
			}
		default:
		}
	}
	return 0
}

// isIntended reports whether m is meant as an assertion: it opens its line, perhaps
// after the word "assert", and a comparison follows it.
func (m mention) isIntended(line string) bool {
	before := words(line[:m.start])
	if len(before) > 1 || (len(before) == 1 && before[0] != "assert") {
		return false
	}
	if m.call == "" {
		return strings.Contains(m.text, "==")
	}
	rest := strings.TrimSpace(m.text[len(m.call):])
	return strings.HasPrefix(rest, "!=") || (strings.HasPrefix(rest, "=") && !strings.HasPrefix(rest, "=>"))
}

// read parses m as an assertion about a function with signature sig. The error is
// worded for the student. Pos is left for the caller to set.
func (m mention) read(sig *types.Signature) (a Assertion, err error) {
	parsed, err := parser.ParseExpr(m.call)
	call, ok := parsed.(*ast.CallExpr)
	if err != nil || !ok {
		return a, badSyntax(m.text)
	}

	rest := m.text[len(m.call):]
	after := tokens(rest)
	if (after[0].kind != token.EQL && after[0].kind != token.NEQ) || after[1].kind == token.ASSIGN {
		return a, i18n.Errorf("== must follow the call", "na de aanroep moet == staan")
	}
	want, length, err := firstLiteral(rest[after[0].end:])
	if err != nil {
		return a, err
	}

	a.Text = m.text[:len(m.call)+after[0].end+length]
	if a.Args, err = arguments(call, sig); err != nil {
		return a, err
	}
	if sig.Results().Len() == 0 {
		return a, i18n.Errorf("the function has no result", "de functie heeft geen resultaat")
	}
	if a.Want, err = literal(want, sig.Results().At(0).Type()); err != nil || after[0].kind == token.EQL {
		return a, err
	}

	// The operator is !=, which only names a result if that is a bool.
	if a.Want.Kind != value.Bool {
		return a, i18n.Errorf("!= does not say what the result is", "!= zegt niet wat het resultaat is")
	}
	a.Want.Text = strconv.FormatBool(a.Want.Text != "true")
	return a, nil
}

// badSyntax returns the error for text that is not Go, and guesses at its cause.
func badSyntax(text string) error {
	if strings.ContainsAny(text, "“”„‘’'") {
		return i18n.Errorf(
			`text goes in straight double quotes, as in "abc"`,
			`tekst staat tussen rechte dubbele aanhalingstekens, zoals "abc"`)
	}
	return i18n.Errorf(
		"a quote, comma, bracket or value is missing",
		"er ontbreekt een aanhalingsteken, komma, haakje of waarde")
}

// firstLiteral parses the value that text starts with; a remark may follow.
func firstLiteral(text string) (e ast.Expr, length int, err error) {
	all := tokens(text)
	if all[0].kind == token.SUB || all[0].kind == token.ADD {
		all = all[1:]
	}
	length = all[0].end
	if all[0].kind == token.LBRACK || all[0].kind == token.MAP || (len(all) > 1 && all[1].kind == token.LBRACE) {
		length = closing(text, token.RBRACE)
	} else if len(all) > 2 && all[1].kind.Precedence() > token.EQL.Precedence() && all[2].kind.IsLiteral() &&
		all[2].kind != token.IDENT {
		return nil, 0, i18n.Errorf(
			"the result must be one value, not a calculation",
			"het resultaat moet één waarde zijn, geen berekening")
	}

	length = len(strings.TrimSuffix(text[:length], ".")) // a full stop is no decimal point
	if e, err = parser.ParseExpr(text[:length]); err != nil {
		return nil, 0, badSyntax(text)
	}
	return e, length, nil
}

// arguments reads the arguments of call as values of the parameters' types.
func arguments(call *ast.CallExpr, sig *types.Signature) ([]value.Value, error) {
	args, count := call.Args, sig.Params().Len()
	if sig.Variadic() && !call.Ellipsis.IsValid() && len(args) >= count-1 {
		args = append(slices.Clip(args[:count-1]), &ast.CompositeLit{Elts: args[count-1:]})
	}
	if len(args) != count {
		return nil, i18n.Errorf(
			"the number of arguments must be %d, not %d",
			"het aantal argumenten moet %d zijn, niet %d", count, len(args))
	}

	values := make([]value.Value, count)
	for i, arg := range args {
		var err error
		if values[i], err = literal(arg, sig.Params().At(i).Type()); err != nil {
			return nil, err
		}
	}
	return values, nil
}
