package repair

import (
	"errors"
	"go/scanner"
	"go/token"
	"go/types"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/advice"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// An Author is who wrote a submission.
type Author uint8

// The authors. The exercise's rules on imports apply only to a student.
const (
	Student Author = iota
	Teacher
)

// A Source is one submission before, during and after its repair. Its fields are
// for reading only. It is not safe for concurrent use until Repair has returned.
type Source struct {
	Submission course.Submission // as it was handed in
	Path       string            // the import path that Repair or Accept was given

	// Files holds the submission's files, as "0.go", "1.go" and so on, and then
	// those with declarations from the skeleton.
	Files []*gosrc.File
	// Checked is the package as the compiler first accepted it, which is before
	// the edits that fit it to the skeleton's API. It is not valid if Failed is set.
	Checked gosrc.Checked
	// Unread, if not nil, says that the source is in a newer Go than this program
	// knows. It can be run, but Checked is incomplete and no verdict may rest on it.
	Unread error

	// Imported holds the types of the submission's other packages, by import path. The caller
	// sets it, and its [Compiler] fills it.
	Imported map[string]*types.Package

	// Failed means that no case can run. Reason, Diagnostics or both say why,
	// once Repair has returned.
	Failed      bool
	Reason      i18n.Text
	Diagnostics []result.Diagnostic
	// Broken holds the broken functions, by their names: "Name" or "Type.Method".
	Broken map[string]bool
	// Withheld holds the broken functions that have no stand-in, since the student's
	// own code could notice one. A step that names one must not be run.
	Withheld map[string]bool
	// Deviations holds what to say of each function that was kept although its signature
	// is not the skeleton's, should a step not compile with it.
	Deviations []result.Diagnostic
	// Irregular means that the package may lack a part of the skeleton's API, or have
	// it in another form. Each step must then be compiled against this very package.
	Irregular bool
	// Altered lists the protected declarations that were put back.
	Altered []Alteration

	repairer     *Repairer
	author       Author
	fset         *token.FileSet
	adviser      advice.Adviser
	unadvised    []unadvised
	syntaxErrors scanner.ErrorList      // the first of each file that has any
	origins      map[*gosrc.File]string // the name of each file for its author
	written      []*gosrc.File          // Files before any repair

	round     int  // counted from 0
	repaired  bool // the compiler's errors have been edited out at least once
	conformed bool // the files have been held against the skeleton's API

	supplied map[string]bool // the names that were taken from the skeleton, or are never to be
	started  map[part]bool   // the skeleton's anonymous parts that were taken
	aside    map[string]bool // the skeleton's names that mean something else here

	removed  map[string]bool // the names whose declarations were taken out
	refused  map[string]bool // those of them that the student declared
	unset    map[string]bool // those of them that only an initialiser could have changed
	neverRun []part          // removed initialisers whose effects are yet to be traced
}

// Parse reads a submission, and gives it the skeleton's package name. The result
// has Failed set if the submission has a Refusal, a syntax error, or an import or
// directive that is not allowed. The error is the grader's own failure.
func (r *Repairer) Parse(submission course.Submission, author Author) (*Source, error) {
	return r.parse(submission, author, false)
}

// parse is Parse, with a choice of [gosrc.File.Lenient].
func (r *Repairer) parse(submission course.Submission, author Author, lenient bool) (*Source, error) {
	s := r.newSource(submission, author)
	if !submission.Refusal.IsZero() {
		s.Failed, s.Reason = true, submission.Refusal
		return s, nil
	}

	for i, handedIn := range submission.Files {
		file := &gosrc.File{Name: diskName(i), Text: handedIn.Data, Lenient: lenient}
		s.Files, s.origins[file] = append(s.Files, file), handedIn.Name
		if list, ok := errors.AsType[scanner.ErrorList](file.Parse(s.fset)); ok {
			s.syntaxErrors = append(s.syntaxErrors, list[0])
			continue
		}
		s.enforcePolicy(file)
		// Any package name will do, and none may show in what is printed.
		if name := file.Syntax.Name; name.Name != r.plan.Package {
			file.Replace(name.Pos(), name.End(), r.plan.Package)
		}
	}

	if len(s.syntaxErrors) > 0 {
		s.Failed = true
		return s, nil
	}
	return s, gosrc.ApplyEdits(s.fset, s.Files)
}

func (r *Repairer) newSource(submission course.Submission, author Author) *Source {
	return &Source{
		Submission: submission, repairer: r, author: author, fset: token.NewFileSet(),
		Broken: map[string]bool{}, Withheld: map[string]bool{}, origins: map[*gosrc.File]string{},
		supplied: map[string]bool{}, started: map[part]bool{}, aside: map[string]bool{},
		removed: map[string]bool{}, refused: map[string]bool{}, unset: map[string]bool{},
	}
}

// handedIn returns those of s.Files that are the student's.
func (s *Source) handedIn() []*gosrc.File { return s.Files[:len(s.Submission.Files)] }
