package compile

import (
	"context"
	"path/filepath"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/engine/repair"
	"example.com/grade/cmd/grade/internal/host/toolchain"
)

// A compiled is a submission that has been through the compiler. If its source
// has Failed, nothing else is set.
type compiled struct {
	source  *repair.Source
	path    string   // the import path that the archive was compiled under
	archive string   // the compiler's output, which a bundle's submissions share
	imports []string // the standard packages that the archive imports

	selfContained bool // it keeps state only in its own variables
	shareable     bool // others can be linked with it and not notice
	showsNames    bool // it or the steps can see the names that it is compiled under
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
	compiler := packageCompiler{guest: c.guest, name: c.plan.Package, path: path, dir: dir}
	if err := source.Repair(ctx, path, compiler); err != nil {
		return nil, err
	}
	if source.Failed {
		return &compiled{source: source}, nil
	}

	p := &compiled{
		source: source, path: path, archive: archiveIn(dir), imports: importsOf(source.Files),
		reference: path == referencePath,
	}
	if err := c.assessIsolation(p); err != nil {
		return nil, err
	}
	return p, c.restoreNames(ctx, p, dir)
}

// A packageCompiler is the [repair.Compiler] that runs Go's compiler.
type packageCompiler struct {
	guest      *Guest
	name, path string // of the package
	dir        string
}

func (c packageCompiler) Compile(ctx context.Context, files []*gosrc.File) (*repair.Rejection, error) {
	archives, err := c.guest.resolve(ctx, importsOf(files))
	if err != nil {
		return nil, err
	}
	glue := append(glueHead(c.name, c.path), glueTail(c.name, files, "")...)
	pkg := toolchain.Package{Path: c.path, Dir: c.dir, Imports: archives}
	return verdict(c.guest.compileWithGlue(ctx, pkg, glue, textsOf(files)))
}

func (c packageCompiler) CheckSyntax(ctx context.Context, files []*gosrc.File) (*repair.Rejection, error) {
	archives, err := c.guest.resolve(ctx, importsOf(files))
	if err != nil {
		return nil, err
	}
	pkg := toolchain.Package{Path: c.path, Dir: c.dir, Imports: archives, Out: archiveIn(c.dir)}
	return verdict(c.guest.compileFiles(ctx, textsOf(files), pkg))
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

// compileWithGlue compiles students' files and their glue as pkg, to archiveIn(pkg.Dir).
func (g *Guest) compileWithGlue(ctx context.Context, pkg toolchain.Package, glue []byte, files []course.File) error {
	pkg.TrimTo, pkg.Out = plan.SourceFolder, archiveIn(pkg.Dir)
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
