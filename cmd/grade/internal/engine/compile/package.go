package compile

import (
	"cmp"
	"context"
	"path/filepath"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/engine/repair"
	"example.com/grade/cmd/grade/internal/host/toolchain"
)

// A compiled is a submission that has been through the compiler. If its source
// has Failed, only the tree is set beside it.
type compiled struct {
	source  *repair.Source
	tree    *tree    // nil for a submission that was renamed
	path    string   // the import path that the archive was compiled under
	archive string   // the compiler's output, which a bundle's submissions share
	imports []string // the paths that the archive imports

	selfContained bool // it keeps state only in its own variables
	shareable     bool // others can be linked with it and not notice
	showsNames    bool // it or the steps can see the names that it is compiled under
	tested        bool // it is compiled with Go tests
	reference     bool // it is the teacher's, so its program gets the checkers too

	shownAs      map[string]string // with showsNames, the name that each file has in tracebacks
	soloArchives map[string]string // for a main package, all that the linker needs

	// The rest is set for a submission that was renamed.
	route   Route  // RouteBundled or RouteSolo
	suffix  string // on its package-level names
	hasInit bool   // it declares an init, which the glue must call
}

// compilePackage repairs source and compiles it as a package of its own, with
// the given import path. Its files go in dir, which the caller removes.
func (c *Compiler) compilePackage(ctx context.Context, source *repair.Source, path, dir string) (*compiled, error) {
	author := repair.Student
	if path == referencePath {
		author = repair.Teacher
	}
	t, top := c.newTree(source.Submission, author, path, dir), &node{source: source, path: path}
	if err := t.build(ctx, "", top, packageCompiler{tree: t, node: top, name: c.plan.Package, dir: dir}); err != nil {
		return nil, err
	}
	if source.Failed {
		return &compiled{source: source, tree: t}, nil
	}

	p := &compiled{
		source: source, tree: t, path: path, archive: archiveIn(dir), imports: importsOf(source.Files),
		reference: path == referencePath,
	}
	if err := c.assessIsolation(p); err != nil {
		return nil, err
	}
	return p, c.restoreNames(ctx, p, dir)
}

// A packageCompiler is the [repair.Compiler] that runs Go's compiler on a package of a tree.
type packageCompiler struct {
	tree *tree
	node *node
	name string // of the package
	dir  string
}

func (c packageCompiler) Compile(ctx context.Context, files []*gosrc.File) (*repair.Rejection, error) {
	if rejection, err := c.checkImports(ctx, files); rejection != nil || err != nil {
		return rejection, err
	}
	t, pkg := c.tree, c.tree.describe(c.node, c.dir)
	glue := glueHead(c.name, "")
	if c.node.number == "" {
		glue = append(glueHead(c.name, pkg.Path), glueTail(c.name, files, "")...)
	}

	rejection, err := verdict(t.compiler.guest.compileWithGlue(ctx, pkg, glue, textsOf(files)))
	if rejection == nil && err == nil {
		t.archives[pkg.Path] = pkg.Out
	}
	return rejection, err
}

// checkImports provides what files import. It refuses them if any of that does not exist or compile.
func (c packageCompiler) checkImports(ctx context.Context, files []*gosrc.File) (*repair.Rejection, error) {
	refusal, err := c.tree.resolve(ctx, c.node, importsOf(files))
	if err != nil || refusal.IsZero() {
		return nil, err
	}
	return &repair.Rejection{Reason: refusal}, nil
}

func (c packageCompiler) CheckSyntax(ctx context.Context, files []*gosrc.File) (*repair.Rejection, error) {
	t := c.tree
	archives, err := t.compiler.guest.resolve(ctx, importsOf(files))
	if err != nil {
		return nil, err
	}
	pkg := toolchain.Package{Path: c.node.path, Dir: c.dir, Imports: archives, Out: filepath.Join(c.dir, "checked.a")}
	return verdict(t.compiler.guest.compileFiles(ctx, textsOf(files), pkg))
}

// verdict puts the compiler's error in the terms of package repair.
func verdict(err error) (*repair.Rejection, error) {
	rejection, err := rejected(err)
	if rejection == nil {
		return nil, err
	}
	r := &repair.Rejection{Reason: rejectionReason(rejection)}
	for _, m := range rejection.Messages {
		r.Messages = append(r.Messages, repair.Message(m))
	}
	return r, nil
}

// compileWithGlue compiles students' files and their glue as pkg, by default to archiveIn(pkg.Dir).
func (g *Guest) compileWithGlue(ctx context.Context, pkg toolchain.Package, glue []byte, files []course.File) error {
	pkg.TrimTo, pkg.Out = cmp.Or(pkg.TrimTo, plan.SourceFolder), cmp.Or(pkg.Out, archiveIn(pkg.Dir))
	return g.compileFiles(ctx, append([]course.File{{Name: "glue.go", Data: glue}}, files...), pkg)
}

func archiveIn(dir string) string { return filepath.Join(dir, "package.a") }

func textsOf(files []*gosrc.File) (texts []course.File) {
	for _, file := range files {
		texts = append(texts, course.File{Name: file.Name, Data: file.Text})
	}
	return texts
}

func importsOf(files []*gosrc.File) (paths []string) {
	for _, file := range files {
		paths = append(paths, gosrc.ImportPaths(file.Syntax)...)
	}
	return paths
}
