// Package i18n holds messages in English and Dutch, and finds out which language the user
// reads.
//
// There is no catalogue of translations. Both wordings stand side by side in the call of [T]
// or [Errorf] that makes a message, and a [Text] keeps both, so that a stored result can be
// shown in either language. [Detect] and [Parse] choose the language.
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

// T formats a message in both languages, as [fmt.Sprintf] does. The formats must be string
// literals with the same verbs, which a test checks for the whole program. An argument that is
// a [Text], or an error made by [Errorf], is inserted in the matching language.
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

// Verbatim returns a Text that is s in every language. It is for text that is not the grader's
// own, such as a compiler's message.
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

// localError is the error that [Errorf] returns.
type localError struct {
	text   Text
	causes []error
}

func (e *localError) Error() string   { return e.text.EN }
func (e *localError) Unwrap() []error { return e.causes }

// Errorf returns an error with a message in both languages, for errors that a student may see.
// Its Error method gives the English, and [Describe] gives both. It wraps every argument that
// is an error; format those with %v, not %w.
func Errorf(en, nl string, args ...any) error {
	e := &localError{text: T(en, nl, args...)}
	for _, arg := range args {
		if cause, ok := arg.(error); ok {
			e.causes = append(e.causes, cause)
		}
	}
	return e
}

// Describe returns err's message in both languages. The part that [Errorf] made is translated,
// and any text that was wrapped around it stays in English.
func Describe(err error) Text {
	text := Verbatim(err.Error())
	if local, ok := errors.AsType[*localError](err); ok {
		text.NL = strings.Replace(text.NL, local.text.EN, local.text.NL, 1)
	}
	return text
}
