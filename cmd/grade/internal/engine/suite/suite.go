// Package suite fits the teacher's Go tests to a submission. A [Suite] holds the test
// files of one package, and [Suite.For] makes the copy that is compiled with one
// submission. No edit moves a line.
//
// Tests that are in the package itself share its scope with the student's code, so
// names.go keeps the two from reaching or clashing with each other. drop.go edits out
// what the compiler refuses, so that this costs only the tests that reach it.
// guard.go keeps a submission from changing what the tests rely on.
// embed.go finds the files that the tests embed.
//
// The package starts no process and writes no file.
package suite

import (
	"bytes"
	"cmp"
	"fmt"
	"go/token"
	"path"
	"slices"
	"strings"
	"sync"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
)

// Folder starts the name of every test file, as it is compiled.
const Folder = "tests"

// A Suite holds the test files of one package. It is safe for concurrent use.
type Suite struct {
	// Package is the name of the package under test, or "" if only the student can tell.
	Package string
	// Tests lists the functions that cases run, and Main is TestMain, or nil.
	Tests []Function
	Main  *Function
	// SelfContained means that the tests keep state only in the variables of their package.
	SelfContained bool
	// ShowsNames means that they may see the import path of the package, or the names of its files.
	ShowsNames bool
	// Embedded holds the files for each pattern of the tests' go:embed directives.
	Embedded map[string][]course.File

	fset               *token.FileSet
	internal, external []*gosrc.File
	solution           func() solutionNames
}

// A Function is a test, with the package that declares it.
type Function struct {
	Test     gosrc.Test
	External bool // it is in the package whose name ends in _test
}

// New reads a suite of ex. It fails if one of its files does not parse.
func New(ex *course.Exercise, id course.Suite) (*Suite, error) {
	skeleton := course.InFolder(ex.SkeletonSubmission().Source(), id.Package)
	reference := course.InFolder(ex.ReferenceSubmission().Source(), id.Package)
	s := &Suite{fset: token.NewFileSet(), SelfContained: true}
	s.solution = sync.OnceValue(func() solutionNames { return namesOf(skeleton, reference) })

	var external string
	for _, given := range ex.Tests.Files(id) {
		file := &gosrc.File{Name: path.Join(Folder, path.Base(given.Name)), Text: given.Data}
		if err := file.Parse(s.fset); err != nil {
			return nil, fmt.Errorf("%s: %w", ex.Name, err)
		}
		name, isExternal := strings.CutSuffix(file.Syntax.Name.Name, "_test")
		if isExternal {
			s.external, external = append(s.external, file), name
		} else {
			s.internal, s.Package = append(s.internal, file), name
		}

		s.SelfContained = s.SelfContained && selfContained(file)
		s.ShowsNames = s.ShowsNames || showsNames(file)
		for _, test := range gosrc.Tests(file.Syntax) {
			runsIt := func(c course.Case) bool {
				return c.Kind() == course.TestCase && c.Test.Suite() == id && c.Test.Function() == test.Name
			}
			if f := (Function{test, isExternal}); test.Kind == gosrc.MainFunction {
				s.Main, s.SelfContained = &f, false
			} else if slices.ContainsFunc(ex.Cases, runsIt) {
				s.Tests = append(s.Tests, f)
			}
		}
	}

	var available []course.File
	for _, file := range ex.TestData(id) {
		if name, ok := strings.CutPrefix(file.Name, id.Package+"/"); ok || id.Package == "" {
			available = append(available, course.File{Name: name, Data: file.Data})
		}
	}
	s.Embedded = embedded(slices.Concat(s.internal, s.external), available)
	s.Package = cmp.Or(s.Package, gosrc.PackageOf(skeleton), gosrc.PackageOf(reference), external)
	return s, nil
}

// selfContained is [plan.LeavesState], negated, for a file of which no types are known.
func selfContained(file *gosrc.File) bool {
	for _, importPath := range gosrc.ImportPaths(file.Syntax) {
		if !plan.SelfContained(importPath) && importPath != "testing" && importPath != "testing/quick" {
			return false
		}
	}
	return !gosrc.AssignsToImport(file.Syntax) &&
		!containsAny(file, ".AfterFunc(", "fmt.Scan", "rand.Seed(", ".NewAt(", ".TempDir(", ".ArtifactDir(", ".Chdir(")
}

// showsNames is [plan.ShowsNames] for a file of which no types are known.
func showsNames(file *gosrc.File) bool {
	return containsAny(file, "runtime.Caller", "FuncForPC", ".Stack(", "PkgPath", "shortfile", "longfile", "AddSource",
		`"runtime/pprof"`, `"encoding/gob"`, "TopFunction(", "AnyFunction(")
}

func containsAny(file *gosrc.File, texts ...string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return bytes.Contains(file.Text, []byte(text)) })
}

// Imports returns the paths that the suite's files import.
func (s *Suite) Imports() (paths []string) {
	for _, file := range slices.Concat(s.internal, s.external) {
		paths = append(paths, gosrc.ImportPaths(file.Syntax)...)
	}
	return paths
}

// Tests is a suite as it is compiled with one submission. It is not safe for concurrent use.
type Tests struct {
	Suite *Suite
	// Internal holds the files in the package itself, and External those in its _test package.
	Internal, External []*gosrc.File
	// Suffix makes a name that the student's code does not have. It is never "".
	Suffix string

	fset     *token.FileSet
	renamed  map[string]bool // the tests' names that have the suffix
	shadowed map[string]bool // the student's names that get it
	reasons  []Reason        // see drop.go
	removed  map[string]int  // by name, the reason why a declaration was taken out
}

// For returns the tests for a submission whose package has these files, which must be parsed.
// The error is the grader's own failure.
func (s *Suite) For(student []*gosrc.File) (*Tests, error) {
	t := &Tests{
		Suite: s, Internal: copies(s.internal), External: copies(s.external),
		fset: token.NewFileSet(), removed: map[string]int{},
	}
	t.separate(student)
	t.hideFlags()
	return t, t.apply(slices.Concat(t.Internal, t.External))
}

// Name returns the name under which f is declared in t's files.
func (t *Tests) Name(f *Function) string {
	if t.renamed[f.Test.Name] && !f.External {
		return f.Test.Name + t.Suffix
	}
	return f.Test.Name
}

func copies(files []*gosrc.File) (copied []*gosrc.File) {
	for _, file := range files {
		copied = append(copied, new(*file))
	}
	return copied
}

// apply makes the pending edits of files, and parses those that had any.
func (t *Tests) apply(files []*gosrc.File) error {
	if err := gosrc.ApplyEdits(t.fset, files); err != nil {
		return fmt.Errorf("editing the tests: %w", err)
	}
	return nil
}
