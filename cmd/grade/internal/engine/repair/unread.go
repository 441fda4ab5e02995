package repair

import (
	"context"
	"go/ast"
	"go/scanner"
	"go/types"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// This file deals with source that the compiler accepts, and that this program's own
// parser or type checker does not. That happens when the Go on the PATH is newer.

// repairUnparsed is [Source.Repair] for files of which some do not parse. If the
// compiler agrees, they have a syntax error. If not, they are repaired by what the
// parser could make of them, which is enough to enforce the policy.
func (s *Source) repairUnparsed(ctx context.Context, compiler Compiler) error {
	rejection, err := compiler.CheckSyntax(ctx, s.Files)
	if err != nil {
		return err
	}
	if rejection != nil && s.confirmsSyntaxError(rejection) {
		s.reportSyntax(rejection)
		s.advise(ctx, compiler, rejection)
		return nil
	}

	first := s.syntaxErrors[0]
	unread := s.unreadAt(Message{Pos: gosrc.Pos(first.Pos), Text: first.Msg})
	lenient, err := s.repairer.parse(s.Submission, s.author, true)
	switch readable := err == nil && len(lenient.syntaxErrors) == 0; {
	case !readable && rejection == nil:
		return unread
	case !readable:
		s.reportSyntax(rejection)
		s.advise(ctx, compiler, rejection)
		return nil
	}

	lenient.Path, lenient.Unread = s.Path, unread
	if *s = *lenient; s.Failed {
		return nil
	}
	if rejection != nil {
		return s.Repair(ctx, s.Path, compiler)
	}
	// The files were right as they stood, so only an edit can make them wrong.
	if err := s.Repair(ctx, s.Path, mustAccept{compiler, unread}); err != nil || !s.Failed {
		return err
	}
	return unread
}

// confirmsSyntaxError reports whether the compiler has found a syntax error too. Not
// all of those say so, but then they stand on the line that the parser names.
func (s *Source) confirmsSyntaxError(rejection *Rejection) bool {
	return len(rejection.Messages) == 0 || slices.ContainsFunc(rejection.Messages, func(m Message) bool {
		return isSyntaxError(m) || slices.ContainsFunc(s.syntaxErrors, func(e *scanner.Error) bool {
			return e.Pos.Filename == m.Pos.File && e.Pos.Line == m.Pos.Line
		})
	})
}

// mustAccept is a Compiler for which a rejection is the grader's own failure.
type mustAccept struct {
	Compiler
	failure error
}

func (c mustAccept) Compile(ctx context.Context, files []*gosrc.File) (*Rejection, error) {
	rejection, err := c.Compiler.Compile(ctx, files)
	if rejection != nil {
		return nil, c.failure
	}
	return nil, err
}

// noteUnread sets s.Unread if the type checker has not understood all of s.Checked,
// which the compiler has accepted.
func (s *Source) noteUnread(mistakes []types.Error) {
	for _, e := range mistakes {
		// A //go:build line for a newer Go is no sign that the file uses any of it.
		if s.Unread == nil && !strings.Contains(e.Msg, "requires newer Go version") {
			s.Unread = s.unreadAt(Message{Pos: s.position(e.Pos), Text: e.Msg})
		}
	}

	// What the standard library declares in a newer Go gives no error where it is used.
	for _, file := range s.Checked.Files {
		for n := range ast.Preorder(file) {
			id, _ := n.(*ast.Ident)
			f, ok := s.Checked.Info.Uses[id].(*types.Func)
			if ok && s.Unread == nil && f.Pkg() != s.Checked.Pkg && hasUnknownType(f.Origin().Type()) {
				s.Unread = s.unreadAt(Message{Pos: s.position(id.Pos()), Text: id.Name})
			}
		}
	}
}

// hasUnknownType reports whether the type checker could not work out a part of t.
func hasUnknownType(t types.Type) bool {
	return strings.Contains(t.String(), types.Typ[types.Invalid].String())
}

// unreadAt returns the error for code that this program cannot read at m.
func (s *Source) unreadAt(m Message) error {
	return i18n.Errorf(
		"the compiler accepts %v, but this grade cannot read it (%.200s); build grade with the Go that is on the PATH",
		"de compiler aanvaardt %v, maar deze grade kan dat niet lezen (%.200s); bouw grade met de Go uit het PATH",
		s.Locate(m.Pos).Pos, s.Unqualified(m.Text))
}
