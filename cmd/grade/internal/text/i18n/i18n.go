// Package i18n holds text in English and Dutch.
//
// Both wordings stand side by side where a message is made, and travel
// together, so a stored result can be shown in either language.
package i18n

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Lang is a language that messages exist in.
type Lang string

// The languages. The zero Lang reads as English.
const (
	English Lang = "en"
	Dutch   Lang = "nl"
)

// Text is one message in every language.
type Text struct {
	EN string `json:"en"`
	NL string `json:"nl"`
}

// T formats a message in both languages. The formats must be literals with the
// same verbs, which a test checks. An argument that is a [Text], or an error
// made by [Errorf], is put in in the matching language.
func T(en, nl string, args ...any) Text {
	return Text{EN: English.T(en, nl, args...), NL: Dutch.T(en, nl, args...)}
}

// T formats a message, as the function [T] does, in this language only.
func (l Lang) T(en, nl string, args ...any) string {
	local := slices.Clone(args)
	for i, arg := range local {
		switch arg := arg.(type) {
		case Text:
			local[i] = arg.In(l)
		case error:
			local[i] = Describe(arg).In(l)
		}
	}
	return fmt.Sprintf(Text{EN: en, NL: nl}.In(l), local...)
}

// Verbatim wraps text that is not the grader's own, such as a compiler's.
func Verbatim(s string) Text { return Text{EN: s, NL: s} }

// In returns the wording for l.
func (t Text) In(l Lang) string {
	if l == Dutch {
		return t.NL
	}
	return t.EN
}

// IsZero reports whether there is no message.
func (t Text) IsZero() bool { return t == Text{} }

type localError struct {
	text   Text
	causes []error
}

func (e *localError) Error() string   { return e.text.EN }
func (e *localError) Unwrap() []error { return e.causes }

// Errorf returns an error that a student may see. It wraps every argument that
// is an error; format those with %v.
func Errorf(en, nl string, args ...any) error {
	e := &localError{text: T(en, nl, args...)}
	for _, arg := range args {
		if cause, ok := arg.(error); ok {
			e.causes = append(e.causes, cause)
		}
	}
	return e
}

// Describe returns err's message, translated as far as [Errorf] made it.
func Describe(err error) Text {
	text := Verbatim(err.Error())
	if local, ok := errors.AsType[*localError](err); ok {
		text.NL = strings.Replace(text.NL, local.text.EN, local.text.NL, 1)
	}
	return text
}
