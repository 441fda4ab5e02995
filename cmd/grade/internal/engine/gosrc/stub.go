package gosrc

import (
	"go/ast"
	"go/types"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
)

// This file decides whether a function is not written yet: whether it is still
// the [course.Stub] that a skeleton gave it. Each rule says who follows it.

// IsStubPanic reports whether message is exactly the one with which a stub
// panics. Every panic that happens while a step runs is judged by it.
func IsStubPanic(message string) bool { return message == course.StubMessage }

// ResemblesStubPanic reports whether message is one that people write in a stub,
// such as "todo: later" or "Not implemented". Rule cases, which read the source
// instead of running it, go by it.
func ResemblesStubPanic(message string) bool {
	message = strings.ToLower(message)
	return strings.Contains(message, "todo") || strings.Contains(message, "mplement")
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
// token is the stub's message. It gives [Outline.Stubs].
func startsStub(lexemes []lexeme) bool {
	return at(lexemes, 0).text == "panic" && at(lexemes, 2).text == `"`+course.StubMessage+`"`
}
