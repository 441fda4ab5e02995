package gosrc

import (
	"go/ast"
	"go/types"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// This file decides whether a function is not written yet. A student's code is held
// against [IsStubPanic]. A teacher's code is a stub only where it has [course.Stub],
// since given code and references may panic with any other words.

// stubWords matches the messages that people write in a stub. A "todo list" and a
// type that "does not implement" something are not among them.
var stubWords = lazyregexp.New(`^TODO\b|(?i:(^|: )to ?-?do\s*($|[^\pL\s])|\btodo implement|` +
	`\bnot[ _]?(yet )?implemented\b|\bunimplemented\b|\b(please|to) implement\b|^implement\b|` +
	`\bto be implemented\b|\bniet ge[iï]mplementeerd\b|\bte implementeren\b|^implementeer\b)`)

// IsStubPanic reports whether message is one with which a stub panics, such as
// "TODO", "todo: later" or "Not implemented". It decides for steps that run, for rule
// cases and for the choice of files alike.
func IsStubPanic(message string) bool {
	const longest = 200
	return message != "" && len(message) <= longest && stubWords().MatchString(message)
}

// IsStub reports whether the body of f is [course.Stub] and nothing else. It
// tells a skeleton's stubs from its given code when the exercise is loaded.
func IsStub(f *ast.FuncDecl) bool {
	if f.Body == nil || len(f.Body.List) != 1 {
		return false
	}
	only, ok := f.Body.List[0].(*ast.ExprStmt)
	return ok && types.ExprString(only.X) == course.Stub
}

// ContainsStub reports whether [course.Stub] occurs anywhere in the text of a
// function's body, even in a comment. A skeleton's function for which that holds
// is not supplied to a submission that lacks it.
func ContainsStub(body string) bool { return strings.Contains(body, course.Stub) }

// startsStub reports whether lexemes start with a call of panic whose first
// token is a stub's message. It gives [Outline.Stubs].
func startsStub(lexemes []lexeme) bool {
	if at(lexemes, 0).text != "panic" {
		return false
	}
	message, err := strconv.Unquote(at(lexemes, 2).text)
	return err == nil && IsStubPanic(message)
}
