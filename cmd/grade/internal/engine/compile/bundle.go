package compile

import (
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/host/toolchain"
)

// bundleSize bounds the work that is lost when one source hits a compiler's limit.
const bundleSize = 34

// Bundles holds submissions that were compiled together.
//
// Starting the compiler costs as much as compiling a small solution. So those
// that only declare functions and inert variables become one package, each with
// a suffix on its names. Anything out of the ordinary, an error above all, is
// left to [Compiler.Submission].
type Bundles struct {
	// Packages has an entry for each submission: nil, or one that is Shareable
	// and can only be linked with others.
	Packages []*Package
	dirs     []string
}

// Close removes the bundles' files.
func (b *Bundles) Close() {
	for _, dir := range b.dirs {
		_ = os.RemoveAll(dir)
	}
}

// Bundled reports whether p's code shares a package with others'.
func (p *Package) Bundled() bool { return p.mark != "" && p.soloArchives == nil }

// Bundle compiles those of the submissions that can be compiled together.
func (c *Compiler) bundle(ctx context.Context, submissions []course.Submission) *Bundles {
	out := &Bundles{Packages: make([]*Package, len(submissions))}
	if in, _ := c.indirection(ctx); in == nil {
		return out
	}
	var candidates []*candidate
	for i, s := range submissions {
		if b := c.ordinary(ctx, s); b != nil {
			b.mark, b.hasInit = fmt.Sprint(plan.BundleMark, i), b.packageNames()["init"]
			candidates = append(candidates, &candidate{build: b, index: i, files: b.renamed(i, c.plan.Package)})
		}
	}
	for bundle := range slices.Chunk(candidates, bundleSize) {
		dir, err := c.cache.TempDir()
		if err != nil {
			break
		}
		out.dirs = append(out.dirs, dir)
		for _, member := range c.compileBundle(ctx, dir, bundle) {
			if member.conforms(ctx) {
				out.Packages[member.index] = member.Package
			}
		}
	}
	return out
}

// A candidate is a submission that may go into a bundle.
type candidate struct {
	*build
	index int
	files []course.File
}

// ordinary returns a started build, or nil if s cannot be bundled.
func (c *Compiler) ordinary(ctx context.Context, s course.Submission) *build {
	for _, file := range s.Files {
		// With the mark in its source, it could name another's functions.
		if _, err := parser.ParseFile(token.NewFileSet(), "", file.Data, parser.SkipObjectResolution); err != nil ||
			strings.Contains(string(file.Data), plan.BundleMark) {
			return nil
		}
	}
	b := c.newBuild(s, "")
	if len(s.Files) == 0 || b.Failed || b.start(ctx) != nil || b.Failed {
		return nil
	}
	if b.supplyMissing(); len(b.drafts) > len(s.Files) {
		return nil
	}
	names := b.packageNames()
	for _, d := range b.drafts {
		b.imports = append(b.imports, importsOf(d.file)...)
		if !canBundle(d.file, names) {
			return nil
		}
	}
	// A log can show the name of the file, which differs in a bundle.
	if !sharesImports(b.imports) || slices.Contains(b.imports, "log") {
		return nil
	}
	return b
}

func (b *build) packageNames() map[string]bool {
	names := map[string]bool{}
	for _, d := range b.drafts {
		for _, decl := range d.file.Decls {
			for _, name := range declaredNames(decl) {
				names[name] = true
			}
		}
	}
	return names
}

// renamed returns the files with the suffix on every identifier that is spelt
// as a package-level name. Locals get it too, so each hides what it hid before.
func (b *build) renamed(index int, packageName string) (files []course.File) {
	names := b.packageNames()
	for _, d := range b.drafts {
		twin := *d
		twin.replace(d.file.Name.Pos(), d.file.Name.End(), packageName)
		members := map[*ast.Ident]bool{d.file.Name: true}
		for n := range ast.Preorder(d.file) {
			switch n := n.(type) {
			case *ast.SelectorExpr:
				members[n.Sel] = true
			case *ast.Ident:
				if names[n.Name] && !members[n] {
					twin.replace(n.End(), n.End(), b.mark)
				}
			}
		}
		twin.apply()
		files = append(files, course.File{Name: fmt.Sprint(index, plan.BundleSeparator, d.name), Data: twin.text})
	}
	return files
}

// compileBundle returns the members that compiled.
func (c *Compiler) compileBundle(ctx context.Context, dir string, members []*candidate) []*candidate {
	path := c.newPath()
	const attempts = 2 // the first finds all type errors
	for range attempts {
		if len(members) < 2 {
			break
		}
		files, imports := []course.File{{Name: "glue.go", Data: glueHead(c.plan.Package, path)}}, []string(nil)
		for _, m := range members {
			m.Path, m.dir = path, dir
			files[0].Data = append(files[0].Data, m.glueTail()...)
			files, imports = append(files, m.files...), append(imports, m.imports...)
		}
		imports = slices.Compact(slices.Sorted(slices.Values(imports)))
		archives, err := c.resolve(ctx, imports)
		if err == nil {
			err = c.compileFiles(ctx, files, toolchain.Package{Path: path, Dir: dir, TrimTo: plan.SourceFolder, Imports: archives, Out: members[0].archive()})
		}
		if err == nil {
			// Linking any of them takes what all of them import.
			for _, m := range members {
				m.imports = slices.Clip(imports)
			}
			return members
		}
		rejection, _ := rejected(err)
		if rejection == nil || rejection.Limit != toolchain.NoLimit {
			break
		}
		members = slices.DeleteFunc(members, func(m *candidate) bool {
			return slices.ContainsFunc(rejection.Messages, func(message toolchain.Message) bool {
				return strings.HasPrefix(message.Pos.File, fmt.Sprint(m.index, plan.BundleSeparator))
			})
		})
	}
	return nil
}

// conforms reports whether a submission, which has compiled with a suffix, needs no mending.
func (b *build) conforms(ctx context.Context) bool {
	return b.conform(ctx) == nil && !b.edited(len(b.submission.Files)) && b.finish() == nil && b.Shareable
}
