// Package pyimport imports Python tests as a case file.
//
// Package session finds the examples in a file, and package translate turns
// each into Go. This package follows what the examples share, to group them
// into cases and to leave over whatever builds on an example that is left over.
// Before a case file is handed out, it is loaded and planned as in grading.
package pyimport

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
	"example.com/grade/cmd/grade/internal/author/pyimport/session"
	"example.com/grade/cmd/grade/internal/author/pyimport/translate"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/casefile"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/planner"
	"example.com/grade/cmd/grade/internal/host/toolchain"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// Request says what to import.
type Request struct {
	Sources []session.Source
	// Solution is the exercise's solution in Python, if there is one. It is only read, for
	// default arguments and for what Go cannot do likewise.
	Solution string
}

// Remark says something of one example.
type Remark struct {
	session.Place
	Text string
}

// Imported is a case file, and how complete it is.
type Imported struct {
	// YAML loads and type-checks, unless Cases is 0: it then has only comments.
	YAML       []byte
	Cases      int
	Steps      int      // examples that are tests, or that tests build on
	Translated int      // those of them that the case file has
	Skipped    int      // examples that are no tests, such as imports
	Leftovers  []Remark // with the reason
	Notes      []Remark // choices to check, each at the first example that needed it
}

// An item is an example on its way into the case file.
type item struct {
	*session.Example
	source     *session.Source
	statements []*python.Node
	unreadable error  // why there are no statements
	refused    string // what the grader has against its translation
	checker    string // Python code that judged it, and that its expected value now stands in for
	lacksRepr  bool   // it shows a repr that its type's String method cannot give
	inlined    bool   // it defines a function that is written out where it is used
	outcome
}

// An outcome is what one attempt makes of an example.
type outcome struct {
	translate.Translation
	files    []course.File
	ignore   course.Leniency
	leftover string // the reason
	skipped  string // the reason
	runs     bool   // it is a step, though perhaps left over for lack of its check
	needed   bool   // a test depends on it
	group    *group
}

// Import translates the tests of a request for an exercise, of which it needs
// only the name, the skeleton and the data files.
func Import(ctx context.Context, tools *toolchain.Toolchain, ex *course.Exercise, r Request) (*Imported, error) {
	skeleton, err := checkSkeleton(ctx, tools, ex)
	if err != nil {
		return nil, err
	}
	s, err := read(r, func(name string) bool { return declares(skeleton, name) })
	if err != nil {
		return nil, err
	}
	return s.translate(ctx, tools, ex, skeleton)
}

func declares(skeleton translate.Skeleton, name string) bool {
	return slices.ContainsFunc(skeleton.Scope().Names(), func(declared string) bool {
		return python.Fold(declared) == python.Fold(name)
	})
}

// translate gives each item its outcome, and returns a case file that the grader accepts.
func (s *suite) translate(
	ctx context.Context, tools *toolchain.Toolchain, ex *course.Exercise, skeleton translate.Skeleton,
) (*Imported, error) {
	skeleton.Python = s.definitions
	s.adapt(skeleton)
	var statements [][]*python.Node
	for _, it := range s.items {
		statements = append(statements, it.statements)
	}

	translator, shelf := translate.New(skeleton, statements), newShelf(ex.Data, s.items)
	for {
		cases := s.follow(translator, shelf)
		if s.refuseReprs() {
			continue
		}
		s.makeFair()
		doc := s.write(cmp.Or(ex.Title, ex.Name), cases)
		if doc.Cases == 0 {
			return &doc.Imported, nil
		}
		if err := verify(ctx, tools, ex, doc.YAML); err == nil {
			return &doc.Imported, nil
		} else if !doc.refuse(err) {
			return nil, fmt.Errorf("%s gives no valid case file: %w", s.origin, err)
		}
	}
}

func checkSkeleton(ctx context.Context, tools *toolchain.Toolchain, ex *course.Exercise) (translate.Skeleton, error) {
	// The planner knows which mistakes in a skeleton leave its API unclear.
	if err := verify(ctx, tools, ex, []byte("cases: [{run: 'true'}]")); err != nil {
		return translate.Skeleton{}, err
	}
	fset := token.NewFileSet()
	files, mistakes := gosrc.Parse(fset, path.Join("exercises", ex.Name), ex.Skeleton, parser.ParseComments)
	if mistakes != nil {
		return translate.Skeleton{}, &mistakes[0]
	}
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}}
	pkg, _, err := tools.Check(ctx, ex.Name, fset, files, info, nil)
	skeleton := translate.Skeleton{Package: pkg, Panics: map[*types.Func]bool{}}
	for _, file := range files {
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && speaksOfPanic(f.Doc.Text()) {
				if function, ok := info.Defs[f.Name].(*types.Func); ok {
					skeleton.Panics[function] = true
				}
			}
		}
	}
	return skeleton, err
}

func speaksOfPanic(comment string) bool {
	comment = strings.ToLower(comment)
	return strings.Contains(comment, "panic") || strings.Contains(comment, "paniek") ||
		strings.Contains(comment, "panike")
}

// verify reads a case file as the grader will.
func verify(ctx context.Context, tools *toolchain.Toolchain, ex *course.Exercise, caseFile []byte) error {
	const maxCaseFile = 4 << 20
	if len(caseFile) > maxCaseFile {
		return errors.New("it would be over the limit of 4 MB; import the tests in parts")
	}
	loaded, err := casefile.Parse(ex.Name, caseFile, nil)
	if err != nil {
		return err
	}
	loaded.Skeleton = ex.Skeleton
	_, err = planner.Plan(ctx, tools, loaded)
	return err
}

// refuse marks the examples that the mistakes in err are about, and reports
// whether there were any. In a case only the first counts, since the others may
// follow from it.
func (d *document) refuse(err error) bool {
	mistakes := []error{err}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		mistakes = joined.Unwrap()
	}
	seen := map[*group]bool{}
	for _, err := range mistakes {
		if mistake, ok := errors.AsType[*diag.Error](err); ok {
			if it := d.owners[mistake.Pos.Line]; it != nil && !seen[it.group.root()] {
				it.refused, seen[it.group.root()] = "in Go, "+mistake.Cause, true
			}
		}
	}
	return len(seen) > 0
}
