package compile

import (
	"cmp"
	"context"
	"fmt"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/deps"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/engine/repair"
	"example.com/grade/cmd/grade/internal/host/toolchain"
)

// A Solution is a submission that has been repaired once, to be built with one plan after
// another. Their steps become a file of its own package, and so see all its names. No API is
// demanded of it: a function has the signature that the student wrote.
//
// It is not safe for concurrent use. The caller must close it.
type Solution struct {
	// Program is what is known before linking. It may be Refused, and never has a File.
	Program *Program

	compiler *Compiler
	pkg      *compiled
	top      *node
	dir      string
}

// Open repairs a student's solution to ex, for guest's target. The error is the grader's own failure.
func Open(ctx context.Context, guest *Guest, ex *course.Exercise, submission course.Submission) (*Solution, error) {
	name := cmp.Or(gosrc.PackageOf(ex.Skeleton), gosrc.PackageOf(submission.Files), "unnamed")
	c := newCompiler(guest, ex, &plan.Plan{Package: name})
	if err := c.Fetch(ctx); err != nil {
		return nil, err
	}
	dir, err := guest.cache.TempDir()
	if err != nil {
		return nil, err
	}

	s := &Solution{compiler: c, dir: dir}
	if err := guarded(func() error { return s.repair(ctx, submission) }); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Solution) repair(ctx context.Context, submission course.Submission) error {
	const path = plan.SubmissionImport
	c := s.compiler
	repairer, err := c.packageRepairer("", c.plan.Package)
	if err != nil {
		return err
	}
	source, err := repairer.Parse(submission, repair.Student)
	if err != nil {
		return err
	}

	t := c.newTree(submission, repair.Student, path, s.dir)
	s.top, s.pkg = &node{source: source, path: path}, &compiled{source: source, tree: t, path: path}
	if err := t.build(ctx, "", s.top, packageCompiler{tree: t, node: s.top, name: c.plan.Package, dir: s.dir}); err != nil {
		return err
	}
	if source.Failed {
		s.Program = refused(s.pkg, source.Reason)
		return nil
	}
	s.pkg.selfContained = source.Unread == nil && len(t.packages) == 1 && selfContained(source.Checked, true)
	s.Program = s.pkg.program()
	return nil
}

// Close removes the files of s and of its program.
func (s *Solution) Close() { _ = os.RemoveAll(s.dir) }

// Deps returns the packages that the exercise provides.
func (s *Solution) Deps() *deps.Set { return s.compiler.deps }

// Imported returns the types of the solution's other packages, by import path.
func (s *Solution) Imported() map[string]*types.Package { return maps.Clone(s.pkg.tree.imported) }

// SyntaxErrors returns what Go's compiler says of the syntax of a file that imports nothing.
func (s *Solution) SyntaxErrors(ctx context.Context, file course.File) ([]toolchain.Message, error) {
	// A second file that does not parse keeps the compiler from going on to the types.
	stop := course.File{Name: "~" + file.Name, Data: []byte("package p; )")}
	pkg := toolchain.Package{Path: "syntax", Dir: s.dir, Out: filepath.Join(s.dir, "syntax.a")}
	rejection, err := rejected(s.compiler.guest.compileFiles(ctx, []course.File{file, stop}, pkg))
	if rejection == nil {
		return nil, err
	}
	return slices.DeleteFunc(rejection.Messages, func(m toolchain.Message) bool { return m.Pos.File != file.Name }), nil
}

// Build returns a program that runs the steps of p, or one that is Refused. It is valid until
// the next call. The error is the grader's own failure.
func (s *Solution) Build(ctx context.Context, p *plan.Plan) (*Program, error) {
	steps := &stepFile{plan: p, name: "steps.go", inside: true, dropped: map[int]string{}}
	file := filepath.Join(s.dir, "program.exe")
	rejection, err := rejected(guarded(func() error { return s.link(ctx, steps, file) }))
	switch {
	case err != nil:
		return nil, err
	case rejection != nil:
		return refused(s.pkg, rejectionReason(rejection)), nil
	}
	return linked(s.pkg, file, 0, false, steps.droppedShapes()), nil
}

func (s *Solution) link(ctx context.Context, steps *stepFile, out string) error {
	g, t, files, name := s.compiler.guest, s.pkg.tree, s.pkg.source.Files, s.compiler.plan.Package
	// A step that needs a package which is refused does not compile.
	if _, err := t.resolve(ctx, s.top, append(importsOf(files), steps.imports()...)); err != nil {
		return err
	}

	pkg := t.describe(s.top, s.dir)
	glue := append(glueHead(name, pkg.Path), glueTail(name, files, "")...)
	for again := true; again; {
		all := append(textsOf(files), course.File{Name: steps.name, Data: steps.source()})
		err := g.compileWithGlue(ctx, pkg, glue, all)
		again = false
		if rejection, _ := rejected(err); rejection != nil {
			for _, message := range rejection.Messages {
				again = steps.drop(message) || again
			}
		}
		if err != nil && !again {
			return err
		}
	}
	t.archives[pkg.Path] = pkg.Out

	source := fmt.Appendf(nil, "package main\nimport (h %q; s %q)\nfunc main() { h.Serve(s.%s) }\n",
		harnessPath, pkg.Path, tableFunction)
	main := toolchain.Package{Path: "main", Dir: s.dir, Imports: t.archives, Out: filepath.Join(s.dir, "main.a")}
	if err := g.compileFiles(ctx, []course.File{{Name: "main.go", Data: source}}, main); err != nil {
		return err
	}
	return g.tools.Link(ctx, toolchain.Program{Target: g.target, Main: main.Out, Imports: t.archives, Out: out})
}
