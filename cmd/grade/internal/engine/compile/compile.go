// Package compile turns submissions into programs that answer steps.
//
// A submission that does not compile is mended as far as can be: each faulty
// function gets a body that says so when a case reaches it.
package compile

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/host/toolchain"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// TeacherPath is the import path of the teacher's package.
const TeacherPath = "reference"

// Compiler compiles submissions to one exercise. It is safe for concurrent use.
type Compiler struct {
	*Guest
	exercise *course.Exercise
	plan     *plan.Plan
	skeleton []*draft
	serial   atomic.Int64

	apiOnce sync.Once
	api     *types.Package
	apiErr  error
}

// New returns a compiler for ex, whose skeleton the planner has accepted.
func New(guest *Guest, ex *course.Exercise, p *plan.Plan) (*Compiler, error) {
	c := &Compiler{Guest: guest, exercise: ex, plan: p}
	for _, file := range ex.Skeleton {
		d := &draft{text: file.Data}
		if err := d.parse(token.NewFileSet()); err != nil {
			return nil, fmt.Errorf("exercises/%s/%s: %w", ex.Name, file.Name, err)
		}
		c.skeleton = append(c.skeleton, d)
	}
	return c, nil
}

// Package is a compiled submission.
type Package struct {
	Path string // its import path
	// Failed means that no case can run; Reason or Diagnostics say why.
	Failed      bool
	Reason      i18n.Text
	Diagnostics []result.Diagnostic
	Source      checked
	// Broken holds the functions that are missing or do not compile.
	Broken map[string]bool
	// SelfContained means that it keeps state only in its own variables.
	SelfContained bool
	// Shareable means that others can be linked with it and not notice.
	Shareable bool

	submission course.Submission
	dir        string
	imports    []string
	mark       string // the suffix on its names, in a bundle
	hasInit    bool   // in a bundle
	// soloArchives is set for a package that is a program's main: all that it needs.
	soloArchives map[string]string
}

// Close removes the package's files.
func (p *Package) Close() {
	if !p.Bundled() {
		_ = os.RemoveAll(p.dir)
	}
}

func (p *Package) archive() string { return filepath.Join(p.dir, "package.a") }

func (c *Compiler) newPath() string { return fmt.Sprint("student", c.serial.Add(1)) }

func (c *Compiler) compile(ctx context.Context, s course.Submission, path string) (*Package, error) {
	b := c.newBuild(s, path)
	if b.Failed {
		return b.Package, nil
	}
	var err error
	if b.dir, err = c.cache.TempDir(); err != nil {
		return nil, err
	}
	if err := b.run(ctx); err != nil {
		b.Close()
		return nil, err
	}
	return b.Package, nil
}

func (c *Compiler) newBuild(s course.Submission, path string) *build {
	p := &Package{Path: path, submission: s, Broken: map[string]bool{}, Reason: s.Refusal, Failed: !s.Refusal.IsZero()}
	return &build{Compiler: c, Package: p, supplied: map[string]bool{}, removed: map[string]bool{}}
}

// skeletonTypes returns the API that submissions are held against.
func (c *Compiler) skeletonTypes(ctx context.Context) (*types.Package, error) {
	c.apiOnce.Do(func() {
		fset := token.NewFileSet()
		var files []*ast.File
		for _, d := range c.skeleton {
			file, _ := parser.ParseFile(fset, "", d.text, parser.SkipObjectResolution)
			files = append(files, file)
		}
		c.api, _, c.apiErr = c.tools.Check(context.WithoutCancel(ctx), "skeleton", fset, files, nil, nil)
	})
	return c.api, c.apiErr
}

// Locate returns the student's line at a place in a compiled file. It is the
// zero Location for code that the grader added.
func (p *Package) Locate(pos diag.Pos) result.Location {
	for i, file := range p.submission.Files {
		if pos.File != diskName(i) {
			continue
		}
		lines := strings.Split(string(file.Data), "\n")
		if pos.Line < 1 || pos.Line > len(lines) {
			break
		}
		const longest = 300
		line := lines[pos.Line-1]
		pos.File = filepath.ToSlash(filepath.Join(p.submission.Dir, file.Name))
		return result.Location{Pos: pos, Source: strings.ToValidUTF8(line[:min(len(line), longest)], "")}
	}
	return result.Location{}
}

// Unqualified takes the package's import path out of a compiler's message: it
// is the grader's own, and differs from run to run.
func (p *Package) Unqualified(message string) string {
	return strings.NewReplacer(strconv.Quote(p.Path)+".", "", p.Path+".", "").Replace(message)
}

// LocatePos is [Package.Locate] for a position in Source.
func (p *Package) LocatePos(pos token.Pos) result.Location {
	return p.Locate(position(p.Source.Fset, pos))
}

func position(fset *token.FileSet, pos token.Pos) diag.Pos {
	at := fset.PositionFor(pos, false)
	return gosrc.Pos(at)
}

// diskName keeps a student's file names away from the file system and the tools.
func diskName(index int) string { return fmt.Sprint(index, ".go") }

// rejected splits a tool's error into its verdict and the grader's own failure.
func rejected(err error) (*toolchain.Rejection, error) {
	if rejection, ok := errors.AsType[*toolchain.Rejection](err); ok {
		return rejection, nil
	}
	return nil, err
}
