package compile

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/engine/repair"
	"example.com/grade/cmd/grade/internal/host/toolchain"
)

// bundleSize bounds the work that is lost when one source hits a compiler's limit.
const bundleSize = 34

// A candidate is a submission that was renamed, for a bundle or to be built solo.
// The fast path sets pkg if it succeeds, and rejection if the compiler refuses.
type candidate struct {
	source *repair.Source // never changed, so that the plain route can start from it
	prefix string         // on the names of its files
	suffix string         // on its package-level names
	files  []course.File

	pkg       *compiled
	rejection *toolchain.Rejection
}

// newCandidate renames source, with an index that no other in its bundle has, for
// the named package. It returns nil to decline a source that is not simple enough.
func newCandidate(source *repair.Source, index int, packageName string) *candidate {
	if len(source.Files) == 0 || !source.Complete() || !canRename(source.Files) ||
		!sharesImports(importsOf(source.Files)) {
		return nil
	}

	m := &candidate{source: source, prefix: fmt.Sprint(index, plan.BundleSeparator)}
	m.suffix = fmt.Sprint(plan.BundleMark, index)
	m.files = rename(source.Files, packageName, m.suffix)
	for i := range m.files {
		m.files[i].Name = m.prefix + m.files[i].Name
	}
	return m
}

func (m *candidate) hasInit() bool { return gosrc.PackageNames(m.source.Files)["init"] }

// compileBundle compiles candidates as one package in dir. It leaves out those in
// which the compiler finds an error, and tries once more. The error is the
// grader's own failure.
func (c *Compiler) compileBundle(ctx context.Context, dir string, candidates []*candidate) error {
	const attempts = 2 // the first finds all type errors
	path := c.newPath()
	for attempt := 1; len(candidates) > 1; attempt++ {
		imports, err := c.compileTogether(ctx, path, dir, candidates)
		rejection, err := rejected(err)
		if err != nil {
			return err
		}
		if rejection == nil {
			// Linking any of them takes what all of them import.
			p := compiled{route: RouteBundled, archive: archiveIn(dir), imports: imports}
			for _, m := range candidates {
				err = errors.Join(err, c.accept(ctx, m, path, p))
			}
			return err
		}

		giveUp := attempt == attempts || rejection.Limit != toolchain.NoLimit
		var rest []*candidate
		for _, m := range candidates {
			inItsFiles := func(message toolchain.Message) bool { return strings.HasPrefix(message.Pos.File, m.prefix) }
			if giveUp || slices.ContainsFunc(rejection.Messages, inItsFiles) {
				m.rejection = rejection
			} else {
				rest = append(rest, m)
			}
		}
		candidates = rest
	}
	return nil
}

// compileTogether runs the compiler once on a bundle, and returns what that imports.
func (c *Compiler) compileTogether(ctx context.Context, path, dir string, bundle []*candidate) ([]string, error) {
	glue := glueHead(c.plan.Package, path)
	var files []course.File
	var imports []string
	for _, m := range bundle {
		glue = append(glue, glueTail(c.plan.Package, m.source.Files, m.suffix)...)
		files, imports = append(files, m.files...), append(imports, importsOf(m.source.Files)...)
	}
	imports = slices.Compact(slices.Sorted(slices.Values(imports)))

	archives, err := c.guest.resolve(ctx, imports)
	if err != nil {
		return nil, err
	}
	return imports, c.guest.compileWithGlue(ctx, toolchain.Package{Path: path, Dir: dir, Imports: archives}, glue, files)
}

// accept completes p for a candidate that has compiled, and makes it m.pkg.
// It declines one that needs a repair after all, or that is not shareable.
func (c *Compiler) accept(ctx context.Context, m *candidate, path string, p compiled) (err error) {
	if p.source, err = m.source.Accept(ctx, path); p.source == nil {
		return err
	}
	p.path, p.suffix, p.hasInit = path, m.suffix, m.hasInit()
	if err = c.assessIsolation(&p); p.shareable {
		m.pkg = &p
	}
	return err
}
