package repair

import (
	"context"
	"go/token"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/advice"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/result"
)

// An unadvised is a compiler's message that was reported, and has no help yet.
type unadvised struct {
	diagnostic int // its index in [Source.Diagnostics]
	message    Message
}

// advise gives help with the messages of rejection that were reported. Call it before
// the edits of that round are made, while the files are still those that were refused.
func (s *Source) advise(ctx context.Context, compiler Compiler, rejection *Rejection) {
	// Help is not worth a student's mark, should one of its many rules have a fault.
	defer func() { s.unadvised, _ = nil, recover() }()

	s.adviser.Allowed = func(path string) bool { return s.importRefusal(path).IsZero() }
	s.adviser.Compile = func(files []course.File) ([]advice.Error, bool) {
		parsed := make([]*gosrc.File, len(files))
		for i, file := range files {
			parsed[i] = &gosrc.File{Name: file.Name, Text: file.Data}
			_ = parsed[i].Parse(token.NewFileSet()) // the compiler says what is wrong
		}
		r, err := compiler.CheckSyntax(ctx, parsed)
		return s.errorsOf(r), err == nil && (r == nil || len(r.Messages) > 0)
	}

	files := make([]course.File, len(s.Files))
	for i, file := range s.Files {
		files[i] = course.File{Name: file.Name, Data: file.Text}
	}
	all := s.errorsOf(rejection)
	for _, u := range s.unadvised {
		given := s.adviser.Advise(files, all, advice.Error{Pos: u.message.Pos, Text: s.plainText(u.message)})
		d := &s.Diagnostics[u.diagnostic]
		if d.Help = given.Help; given.Rewrite != nil && s.isAsWritten(u.message.Pos.File, given.Rewrite) {
			d.Rewrite = given.Rewrite
		}
	}
}

func (s *Source) errorsOf(r *Rejection) (errs []advice.Error) {
	if r != nil {
		for _, m := range r.Messages {
			errs = append(errs, advice.Error{Pos: m.Pos, Text: s.plainText(m)})
		}
	}
	return errs
}

// isAsWritten reports whether no repair has touched the lines that r replaces.
func (s *Source) isAsWritten(name string, r *result.Rewrite) bool {
	for i, handedIn := range s.Submission.Files {
		if name == diskName(i) {
			was, is := strings.Split(string(handedIn.Data), "\n"), strings.Split(string(s.Files[i].Text), "\n")
			return r.Through <= min(len(was), len(is)) && slices.Equal(was[r.Line-1:r.Through], is[r.Line-1:r.Through])
		}
	}
	return false
}
