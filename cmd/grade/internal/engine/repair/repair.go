// Package repair turns a submission into source that compiles and has the API of
// the exercise's skeleton, so that one mistake costs only the cases that reach it.
// It says what it found in diagnostics. No edit moves a line.
//
// [Repairer.Parse] checks the imports and directives (policy.go). [Source.Repair]
// puts back the declarations of protected files (protect.go), and then works in
// rounds, until a round changes nothing:
//
//  1. The exported names that the submission lacks are taken from the skeleton
//     (supply.go, copy.go), and the compiler runs.
//  2. If it misses given code, that is supplied too. Anything else that it refuses
//     is reported and edited out (errors.go).
//  3. Once it accepts the files, they are type-checked. Code to which those edits
//     have given another meaning is edited out too (fallout.go, startup.go).
//  4. What is left is held against the skeleton's API (conform.go).
//
// A function that is missing, does not compile or has the wrong signature is
// called broken. It gets a stand-in, whose body reports this when it runs
// (broken.go), unless the student's own code could notice that (dynamic.go). So does
// a refused method that the standard library looks for, such as String (sought.go).
//
// Outside protected files, code that the compiler accepts keeps its meaning, and is
// edited in these ways only. The package gets the skeleton's name, and directives
// become plain comments. A function with the wrong signature or receiver is renamed,
// to make room for one that the steps can call. A type that the steps must name gets
// an exported alias.
//
// Source in a newer Go than this program can parse is repaired too (unread.go).
//
// The package starts no process and writes no file. Its caller provides the
// [Compiler] and the [TypeChecker].
package repair

import (
	"context"
	"slices"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// maxRounds bounds the runs of the compiler for one submission.
const maxRounds = 20

// A Compiler gives its verdict on a package's files. Each method returns nil if
// it accepts them. An error is the grader's own failure, and ends the repair.
type Compiler interface {
	// Compile compiles files that are all parsed, together with a declaration of
	// [BrokenCall]. It must bound the time and memory that this takes.
	Compile(ctx context.Context, files []*gosrc.File) (*Rejection, error)
	// CheckSyntax compiles files that may not parse, without any glue, only for its messages.
	// What it makes of them is never run.
	CheckSyntax(ctx context.Context, files []*gosrc.File) (*Rejection, error)
}

// A Rejection is a compiler's refusal of a package.
type Rejection struct {
	Messages []Message
	// Reason is what the student is told if no message leads to a repair.
	Reason i18n.Text
	// Mend, if not nil, edits the files that the compiler adds to the source's, so that the
	// messages about those go away. It reports whether it could.
	Mend func() bool
}

// A Message is one error, in the words of Go's compiler.
type Message struct {
	Pos  diag.Pos // its File is the Name of a gosrc.File
	Text string
}

// Repair edits s until compiler accepts it and it has the skeleton's API, or else
// sets s.Failed. Unless it fails, the last call of compiler.Compile was for s.Files
// as they are now. path is the import path under which they are compiled.
//
// Call it at most once. The error is the grader's own failure.
func (s *Source) Repair(ctx context.Context, path string, compiler Compiler) error {
	s.Path = path
	if len(s.syntaxErrors) > 0 {
		return s.repairUnparsed(ctx, compiler)
	}
	if s.Failed {
		return nil
	}

	if _, err := s.repairer.API(ctx); err != nil {
		return err
	}
	if err := s.restoreProtected(); err != nil {
		return err
	}

	for ; s.round < maxRounds && !s.Failed; s.round++ {
		s.supply(s.isDue)
		rejection, err := compiler.Compile(ctx, s.inBuildOrder())
		switch {
		case err != nil:
			return err
		case rejection != nil:
			if slices.ContainsFunc(rejection.Messages, isSyntaxError) || !s.supplyMissed(rejection) {
				s.removeErrors(rejection)
				s.advise(ctx, compiler, rejection)
			}
		case s.conformed:
			return nil
		default:
			// Only now is it safe to type-check in this process, which has no limits.
			files := len(s.Files)
			if err := s.typeCheck(ctx); err != nil {
				return err
			}
			if s.removeFallout(); !s.edited(files) {
				s.conform()
			}
			if !s.edited(files) {
				return nil
			}
		}
		if gosrc.ApplyEdits(s.fset, s.Files) != nil {
			break
		}
	}

	s.Failed = true
	if len(s.Diagnostics) == 0 && s.Reason.IsZero() {
		s.Reason = i18n.T("The code does not compile.", "De code compileert niet.")
	}
	return nil
}

// Accept takes the place of [Source.Repair] for a source that is [Source.Complete]
// and that the caller has compiled in some other way, under the import path.
// It returns a type-checked copy of s, or nil if s needs a repair after all.
//
// It leaves s as it is, so Repair can still follow. The error is the grader's own failure.
func (s *Source) Accept(ctx context.Context, path string) (*Source, error) {
	c := s.repairer.newSource(s.Submission, s.author)
	c.Path, c.fset = path, s.fset
	for _, file := range s.Files {
		c.Files = append(c.Files, new(*file))
	}

	if _, err := s.repairer.API(ctx); err != nil {
		return nil, err
	}
	if err := c.typeCheck(ctx); err != nil {
		return nil, err
	}
	if c.conform(); c.edited(len(s.Files)) || c.Irregular {
		return nil, nil
	}
	return c, nil
}

// Intact reports whether [Source.Repair] found nothing to repair.
func (s *Source) Intact() bool {
	return !s.Failed && !s.Irregular && s.round == 0 && len(s.Files) == len(s.Submission.Files)
}

// edited reports whether there are pending edits, or more than the given number of files.
func (s *Source) edited(files int) bool {
	return len(s.Files) > files || slices.ContainsFunc(s.Files, (*gosrc.File).Edited)
}
