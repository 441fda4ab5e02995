package course

import (
	"slices"

	"example.com/grade/cmd/grade/internal/text/i18n"
)

// Submission is one solution to one exercise, in memory.
type Submission struct {
	// Dir is put before a file's name in messages, so that a student sees a
	// path that opens. It may be empty.
	Dir string
	// Files is the Go source, as UTF-8 without a BOM, sorted by name.
	Files []File
	// Packages is the Go source in subfolders, without tests, and Tests holds the student's own
	// _test.go files at any depth. Each file is named by its path from Dir, and is otherwise
	// as those in Files.
	Packages, Tests []File
	// Testdata holds the files in the testdata folders beside Tests, byte for byte, and named
	// likewise.
	Testdata []File
	// GoMod is the text of the submission's own go.mod, or nil. Only the module's path and its
	// version of Go are ever used.
	GoMod []byte
	// IsReference means that it is the result of [Exercise.ReferenceSubmission].
	IsReference bool
	// Refusal says why the submission fails as a whole before it is compiled, such as assembly
	// among its files or a size past the limit. It is zero if there is no such reason.
	Refusal i18n.Text
	// Notes tell what was left out or guessed in collecting the files.
	Notes []i18n.Text
	// Attention tells the teacher why these may not be the files to grade.
	Attention []i18n.Text
}

// Source returns the Go source of all of s's packages, without tests.
func (s Submission) Source() []File { return slices.Concat(s.Files, s.Packages) }

// WithSource returns s with files in the place of its [Submission.Source].
func (s Submission) WithSource(files []File) Submission {
	s.Files = InFolder(files, "")
	s.Packages = slices.DeleteFunc(slices.Clone(files), func(file File) bool { return file.Folder() == "" })
	return s
}

// ReferenceSubmission returns the exercise's reference as something to grade.
func (e *Exercise) ReferenceSubmission() Submission {
	return Submission{
		Dir: "reference/" + e.Name, Files: e.Reference, Packages: e.ReferencePackages,
		Tests: e.Tests.Model, Testdata: e.Tests.HiddenData, IsReference: true,
	}
}

// SkeletonSubmission returns the exercise's skeleton as something to grade.
func (e *Exercise) SkeletonSubmission() Submission {
	return Submission{Dir: "exercises/" + e.Name, Files: e.Skeleton, Packages: e.SkeletonPackages}
}

// HasReference reports whether the exercise has a reference, in its own folder or below it.
func (e *Exercise) HasReference() bool { return len(e.Reference)+len(e.ReferencePackages) > 0 }
