package compile

import (
	"cmp"
	"context"
	"fmt"
	"go/types"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/engine/repair"
	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/host/toolchain"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// A tree holds the packages of one submission that go into one program. It starts from one
// of them, the top, and builds the others when they are first imported. Each is repaired
// on its own, and gets the top's import path with a number after it.
type tree struct {
	compiler   *Compiler
	submission course.Submission
	author     repair.Author
	path, dir  string // of the top
	language   string // see [toolchain.Package]
	boot       bootKind
	// trueNames gives the packages and their files the names that plain Go would.
	trueNames bool
	// hidden means that the program has hidden tests, and so may have the helpers that only they use.
	hidden bool

	packages map[string]*node // by folder
	count    int              // of the numbers given out
	// archives holds all that the packages need, by the paths under which it was compiled.
	// importMap leads to those from the paths that are written, and so does imported.
	archives, importMap map[string]string
	imported            map[string]*types.Package
}

// A node is a package of a tree.
type node struct {
	source  *repair.Source
	path    string            // the import path that it is compiled under
	shownAs map[string]string // see [toolchain.Package]
	number  string            // "" for the top
	built   bool              // it can be imported
	usesTop bool              // it imports the top, directly or not
}

func (c *Compiler) newTree(s course.Submission, author repair.Author, path, dir string) *tree {
	return &tree{
		compiler: c, submission: s, author: author, path: path, dir: dir, packages: map[string]*node{},
		archives: map[string]string{}, importMap: map[string]string{}, imported: map[string]*types.Package{},
	}
}

// resolve adds the archives for the imports of the package from to t. It returns why the first
// of them that is the submission's cannot be had. The compiler will miss all those.
func (t *tree) resolve(ctx context.Context, from *node, imports []string) (refusal i18n.Text, err error) {
	c := t.compiler
	var outside []string
	var refusals []i18n.Text
	for _, importPath := range imports {
		folder, own := c.exercise.Module.FolderOf(importPath, t.submission)
		if !own || c.deps.IsStd(importPath) {
			outside = append(outside, importPath)
			continue
		}

		delete(t.importMap, importPath)
		switch n, err := t.node(ctx, folder); {
		case err != nil:
			return refusal, err
		case n == nil:
			refusals = append(refusals, noPackage(importPath))
		case n.source.Failed:
			from.usesTop = from.usesTop || n.usesTop
			refusals = append(refusals, i18n.T(
				"The package %s does not compile.", "Het package %s compileert niet.", importPath))
		case !n.built:
			refusals = append(refusals, i18n.T(
				"Packages may not import each other in a circle, as they do with %s.",
				"Packages mogen elkaar niet in een kring importeren, zoals met %s gebeurt.", importPath))
		default:
			from.usesTop = from.usesTop || n.usesTop || n.number == ""
			t.importMap[importPath], t.imported[importPath] = n.path, n.source.Checked.Pkg
		}
	}

	archives, err := c.outside(ctx, t.boot, outside)
	maps.Copy(t.archives, archives)
	for _, importPath := range outside {
		if t.archives[importPath] == "" && c.exercise.Module.Provides(importPath) {
			refusals = append(refusals, noPackage(importPath))
		}
	}
	if len(refusals) > 0 {
		refusal = refusals[0]
	}
	return refusal, err
}

func noPackage(importPath string) i18n.Text {
	return i18n.T("There is no package %s.", "Er is geen package %s.", importPath)
}

// node returns the package in folder, and builds it if it is new. It is nil if there is none.
func (t *tree) node(ctx context.Context, folder string) (*node, error) {
	if n := t.packages[folder]; n != nil {
		return n, nil
	}
	s, author := t.packageIn(folder)
	if len(s.Files) == 0 {
		return nil, nil
	}

	c := t.compiler
	name := cmp.Or(gosrc.PackageOf(course.InFolder(c.exercise.SkeletonSubmission().Source(), folder)),
		gosrc.PackageOf(s.Files), "unnamed")
	repairer, err := c.packageRepairer(folder, name)
	if err != nil {
		return nil, err
	}
	source, err := repairer.Parse(s, author)
	if err != nil {
		return nil, err
	}

	t.count++
	n := &node{source: source, number: strconv.Itoa(t.count)}
	if n.path = path.Join(t.path, n.number); t.trueNames {
		n.path, n.shownAs = path.Join(c.truePath(), folder), shownNames(source)
	}
	dir := filepath.Join(t.dir, n.number)
	if err := os.Mkdir(dir, 0o700); err != nil {
		return nil, err
	}
	return n, t.build(ctx, folder, n, packageCompiler{tree: t, node: n, name: name, dir: dir})
}

// build repairs and compiles n as the package in folder.
func (t *tree) build(ctx context.Context, folder string, n *node, compiler repair.Compiler) error {
	t.packages[folder], n.source.Imported = n, t.imported
	err := n.source.Repair(ctx, n.path, compiler)
	n.built = err == nil && !n.source.Failed
	return err
}

// packageIn returns the package in folder as a submission of its own, and who wrote it. That is
// the teacher for a helper of the tests, and for a package that the student has left out.
func (t *tree) packageIn(folder string) (course.Submission, repair.Author) {
	ex, s, author := t.compiler.exercise, t.submission, t.author
	files := course.PackageFiles(s.Source(), folder)
	helper := course.PackageFiles(ex.Tests.Helpers, folder)
	if helper != nil && t.boot == testBoot && (t.hidden || course.InFolder(ex.SkeletonPackages, folder) != nil) {
		files, author = helper, repair.Teacher
	} else if files == nil && folder != "" {
		files, author = course.PackageFiles(ex.SkeletonPackages, folder), repair.Teacher
	}
	if s.Files = files; folder != "" {
		s.Dir = filepath.Join(s.Dir, folder)
	}
	return s, author
}

// forgetUsersOfTop makes t build those packages again, since the top has changed.
func (t *tree) forgetUsersOfTop() {
	maps.DeleteFunc(t.packages, func(_ string, n *node) bool {
		if n.usesTop && n.number != "" {
			delete(t.archives, n.path)
		}
		return n.usesTop && n.number != ""
	})
}

// nodes returns the packages of t by folder, the top first.
func (t *tree) nodes() (nodes []*node) {
	for _, folder := range slices.Sorted(maps.Keys(t.packages)) {
		if n := t.packages[folder]; n.number == "" {
			nodes = slices.Insert(nodes, 0, n)
		} else {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// diagnostics returns what is wrong with all the packages.
func (t *tree) diagnostics() (all []result.Diagnostic) {
	for _, n := range t.nodes() {
		all = append(all, n.source.Diagnostics...)
	}
	return all
}

// describe returns what the compiler needs to know of n, whose files are in dir.
func (t *tree) describe(n *node, dir string) toolchain.Package {
	return toolchain.Package{
		Path: n.path, Dir: dir, TrimTo: path.Join(plan.SourceFolder, n.number), Out: archiveIn(dir),
		Imports: t.archives, ImportMap: t.importMap, Language: t.language, ShownAs: n.shownAs,
	}
}

// packageRepairer returns the repairer that demands no API of the package in folder.
func (c *Compiler) packageRepairer(folder, name string) (r *repair.Repairer, err error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	key := [2]string{folder, name}
	if c.repairers[key] == nil {
		c.repairers[key], err = repair.ForPackage(c.exercise, folder, name, c.deps)
	}
	return c.repairers[key], err
}

// Fetch downloads the modules that the exercise needs and that are missing. Call it before
// any submission is read.
func (c *Compiler) Fetch(ctx context.Context) error {
	_, err := c.deps.Modules(ctx)
	return err
}

// outside returns the archives of the guest packages, and of those imports that are standard,
// shared by the course or part of a module, with all that they depend on.
func (c *Compiler) outside(ctx context.Context, boot bootKind, imports []string) (map[string]string, error) {
	archives, err := c.guest.resolveFor(ctx, boot, imports)
	if err != nil || !slices.ContainsFunc(imports, func(path string) bool { return !c.deps.IsStd(path) }) {
		return archives, err
	}
	return archives, c.addDependencies(ctx, imports, archives)
}

// addDependencies adds the archives of those imports that are shared or part of a module.
func (c *Compiler) addDependencies(ctx context.Context, imports []string, archives map[string]string) error {
	modules, err := c.deps.Modules(ctx)
	if err != nil {
		return err
	}
	provided, err := modules.Archives(ctx, c.guest.target, imports)
	if err != nil {
		return err
	}
	maps.Copy(archives, provided)

	for _, importPath := range imports {
		if _, begun := archives[importPath]; !begun && c.exercise.Module.Shared[importPath] != nil {
			archives[importPath] = "" // in a cycle, the compiler misses it
			if archives[importPath], err = c.sharedArchive(ctx, importPath, archives); err != nil {
				return err
			}
		}
	}
	return nil
}

// sharedArchive compiles a package that the exercise shares with the rest of its course, or
// finds it in the cache. It adds what that package depends on to archives.
func (c *Compiler) sharedArchive(ctx context.Context, importPath string, archives map[string]string) (string, error) {
	m, g := &c.exercise.Module, c.guest
	files := m.Shared[importPath]
	imports := gosrc.Imports(files)
	std, err := g.tools.Archives(ctx, g.target, imports)
	if maps.Copy(archives, std); err == nil {
		err = c.addDependencies(ctx, imports, archives)
	}
	if err != nil {
		return "", err
	}

	key := cache.NewKey("shared", g.tools.ID(), fmt.Sprint(g.target), c.exercise.Digest, importPath)
	archive, err := g.cache.File(key, func(out string) error {
		return g.compileFiles(ctx, course.PackageFiles(files, files[0].Folder()), toolchain.Package{
			Path: importPath, Imports: archives, Out: out, Language: g.tools.Language(m.GoVersion),
		})
	})
	if err != nil {
		// Not wrapped: a rejection here is no verdict on a submission.
		return "", fmt.Errorf("%s does not compile: %s", files[0].Folder(), err.Error())
	}
	return archive, nil
}
