package course

import (
	"path"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/text/diag"
)

// AllTests is the value of `test` that stands for every test that no other case names.
const AllTests = "*"

// Test is the Go test that a [TestCase] runs.
type Test struct {
	Pos diag.Pos // of the name
	// Name is a Test, Example or Fuzz function, followed by the names of any subtests, with
	// slashes between them. It is [AllTests] only until package store has read the tests.
	Name string
	// Package is the test's folder, relative to the exercise's. It is "" for that folder itself.
	Package    string
	PackagePos diag.Pos // zero if the case file does not have the key
	// FromAll means that the case is one of those that [AllTests] stands for.
	FromAll bool
	// Hidden means that the function is in one of the files of [Tests.Hidden].
	Hidden bool
}

// NamesPackage reports whether the case file gives t's package.
func (t *Test) NamesPackage() bool { return t.PackagePos != diag.Pos{} }

// Function returns the name of the function that t is, or that it is a subtest of.
func (t *Test) Function() string {
	function, _, _ := strings.Cut(t.Name, "/")
	return function
}

// Tests holds the teacher's Go tests and what they need. Every file is named by its path from
// the exercise's folder, and each list is sorted by name.
type Tests struct {
	// Visible holds the _test.go files in and below exercises/<name>.
	Visible []File
	// Hidden holds the _test.go files that only reference/<name> has.
	Hidden []File
	// HiddenData holds the files in testdata folders that only reference/<name> has. The others
	// are in [Exercise.Data].
	HiddenData []File
	// Helpers holds the packages that only serve the tests. They are always taken as the
	// teacher wrote them.
	Helpers []File
	// Unused lists the _test.go files that change no mark. It is also set without a [TestCase].
	Unused []UnusedTest

	// These two are set if [Exercise.AsksForTests]. Starter holds the _test.go files that a
	// student is given, and Model those of the reference, which stand for a student's own.
	Starter, Model []File
}

// UnusedTest is a _test.go file of the teacher's from which no case runs a test.
type UnusedTest struct {
	Path string // in the course
	// Shadowed means that it is the reference's, and differs from the skeleton's of the same name.
	Shadowed bool
}

// HasTests reports whether any of e's cases is a [TestCase].
func (e *Exercise) HasTests() bool {
	return slices.ContainsFunc(e.Cases, func(c Case) bool { return c.Kind() == TestCase })
}

// NeedsAPI reports whether the skeleton must compile and say what a submission has to declare.
// It need not if the exercise has Go tests, and no case has steps to check against it.
func (e *Exercise) NeedsAPI() bool {
	return !e.HasTests() || slices.ContainsFunc(e.Cases, func(c Case) bool {
		return len(c.Steps) > 0 || c.HasRule(Assertions)
	})
}

// Folder returns the folder of f, which is "" if its name has none.
func (f File) Folder() string {
	folder, _ := path.Split(f.Name)
	return strings.TrimSuffix(folder, "/")
}

// InFolder returns those of files that are directly in folder, with their names as they are.
func InFolder(files []File, folder string) (found []File) {
	for _, file := range files {
		if file.Folder() == folder {
			found = append(found, file)
		}
	}
	return found
}

// Suite identifies the Go tests that are built into one program: the visible ones of a
// package, or else all of that package.
type Suite struct {
	Package string
	Hidden  bool
}

// Suite returns the suite that t is run from.
func (t *Test) Suite() Suite { return Suite{Package: t.Package, Hidden: t.Hidden} }

// Files returns the _test.go files of a suite, sorted by name.
func (t *Tests) Files(s Suite) []File {
	files := InFolder(t.Visible, s.Package)
	if s.Hidden {
		files = append(files, InFolder(t.Hidden, s.Package)...)
	}
	slices.SortFunc(files, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	return files
}

// TestData returns the data files that the tests of a suite may read.
func (e *Exercise) TestData(s Suite) []File {
	if s.Hidden {
		return slices.Concat(e.Data, e.Tests.HiddenData)
	}
	return e.Data
}

// PackageFiles returns the files that are directly in folder, named without it.
func PackageFiles(files []File, folder string) []File {
	found := InFolder(files, folder)
	for i := range found {
		found[i].Name = path.Base(found[i].Name)
	}
	return found
}
