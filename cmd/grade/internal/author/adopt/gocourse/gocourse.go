// Package gocourse turns the exercises of an existing Go course into those of this grader.
//
// [FindTrack] and [FindTree] find the exercises, and [Exercise.Convert] takes each through
// these stages:
//
//	exercism.go, tree.go  say which folders are exercises
//	original.go, tags.go  sort an exercise's files into skeleton, solution, tests and data
//	module.go             gives it a go.mod, and the packages that it shares with others
//	code.go, infer.go     work out from the source which cases and keys it needs
//	quickfeed.go          reads the points, and gates.go the demands of a linter
//	trial.go              runs the solution, for what only a run can tell
//	derive.go             makes a skeleton where the course has only solutions
//	casefile.go           writes the case file
//
// Nothing of the source is run but its Go tests, and those only by the grader.
package gocourse

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/grader"
)

// Source is the course to read.
type Source struct {
	Files fs.FS
	// Solutions is a parallel tree of solutions, or nil.
	Solutions fs.FS
	// Top holds the folder that [Top] returned, and Path is where Files is in it.
	Top  fs.FS
	Path string
}

// Top returns the folder whose go.mod and linter settings apply to the absolute folder dir.
// That is dir itself, unless dir is a part of a course.
func Top(dir string) string {
	has := func(dir string, names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool {
			_, err := os.Stat(filepath.Join(dir, name))
			return err == nil
		})
	}
	for above := dir; !has(dir, "go.mod") && !has(above, ".git") && above != filepath.Dir(above); {
		if above = filepath.Dir(above); has(above, "go.mod") {
			return above
		}
	}
	if parent := filepath.Dir(dir); !has(dir, ".git") && has(dir, "go.mod") && has(parent, linterFiles...) {
		return parent
	}
	return dir
}

// Exercise is an exercise that has been found, and is not read yet.
type Exercise struct {
	Dir string // its folder in the source, with slashes
	// Name is the name that the source gives it, or "" if it has only its folder's.
	Name string

	source *Source
	read   func() (*original, error)
}

// Converted is an exercise in the grader's form.
type Converted struct {
	// Skeleton and Reference are named from exercises/<name> and reference/<name>, and Shared
	// from the top of the course. Other exercises may have the same shared files.
	Skeleton, Reference, Shared []course.File
	CaseFile                    []byte

	// Tests counts the source's tests, and Kept those of them that are cases.
	Tests, Kept int
	Remarks
}

// Remarks are what a teacher must know about a conversion.
type Remarks struct {
	Leftovers []string // what was lost
	Checks    []string // guesses to look at
	Notes     []string // what needs no action, in words that fit many exercises
}

func (r *Remarks) leftOver(format string, args ...any) {
	r.Leftovers = append(r.Leftovers, fmt.Sprintf(format, args...))
}

func (r *Remarks) check(format string, args ...any) {
	r.Checks = append(r.Checks, fmt.Sprintf(format, args...))
}

// A conversion is one run of [Exercise.Convert].
type conversion struct {
	*original
	name   string
	grader *grader.Grader

	module module
	code   *code
	plan   plan
}

// Convert reads e, and returns it as an exercise of that name. It runs e's solution, if there
// is one. The error says why e cannot be adopted; the result may then still count its tests.
func (e *Exercise) Convert(ctx context.Context, g *grader.Grader, name string) (*Converted, error) {
	c, err := e.start(name)
	if err != nil {
		return nil, err
	}
	c.grader = g

	err = c.infer()
	if err == nil {
		err = c.try(ctx)
	}
	if err == nil && len(c.plan.tests) == 0 {
		err = c.withoutTests()
	}
	if err != nil {
		return &Converted{Tests: c.plan.found}, err
	}

	c.note()
	return c.converted(&c.plan), nil
}

// start reads e and its module.
func (e *Exercise) start(name string) (*conversion, error) {
	o, err := e.read()
	if err != nil {
		return nil, err
	}
	m, err := findModule(e.source, o, name)
	if err != nil {
		return nil, err
	}
	return &conversion{original: o, name: name, module: m, code: parseCode(o, &m)}, nil
}

// withoutTests returns why an exercise of which no test is kept cannot be adopted, or nil if
// the tests that students write are enough.
func (c *conversion) withoutTests() error {
	if !c.plan.ownTests || course.InFolder(c.skeleton, "") == nil {
		return errors.New("none of its tests can be kept: " + slices.Concat(c.Leftovers, c.Checks, []string{"it has none"})[0])
	}
	if c.plan.cover == 0 {
		c.leftOver("only the student's own tests are run, so nothing shows that a solution is right; add cases")
	}
	return nil
}

// converted returns the exercise as it stands, with the case file for p.
func (c *conversion) converted(p *plan) *Converted {
	goMod, shared := c.module.files(len(p.allowedModules) > 0)
	skeleton := slices.Concat(c.skeleton, c.tests, c.data, goMod)
	if c.statement != nil {
		skeleton = append(skeleton, course.File{Name: "README.md", Data: c.statement})
	}
	reference := slices.Concat(c.solution, c.hidden)
	if p.ownTests {
		reference = append(reference, c.ownVersions...)
	}
	if c.solutionModule != "" && c.solutionModule != c.module.path && c.solution != nil {
		reference = append(reference, course.File{Name: "go.mod", Data: []byte("module " + c.solutionModule + "\n")})
	}
	return &Converted{
		Skeleton: skeleton, Reference: reference, Shared: shared, CaseFile: p.caseFile(c.title, c.protected()),
		Tests: p.found, Kept: p.kept(), Remarks: c.Remarks,
	}
}

// note adds the remarks that follow from the finished plan.
func (c *conversion) note() {
	if c.plan.race {
		c.Notes = append(c.Notes, "Goroutines are started, so the cases have `race: true`. That needs a C compiler, "+
			"and cannot be graded under wasm, which batch uses on macOS and Windows.")
	}
	if c.gates.otherLinters {
		c.Notes = append(c.Notes, "The course runs linters for which there is no rule. Only gofmt and go vet are carried over.")
	}
	if c.code.hasBenchmarks {
		c.Notes = append(c.Notes, "Benchmarks are handed out, but earn no points.")
	}
	if c.statement == nil {
		c.Notes = append(c.Notes, "No statement was found. Write one in exercises/<name>/README.md.")
	}
}
