package compile

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/repair"
	"example.com/grade/cmd/grade/internal/engine/suite"
	"example.com/grade/cmd/grade/internal/host/toolchain"
)

// A tested is a submission's package, compiled together with a suite of Go tests.
type tested struct {
	pkg   *compiled
	tests *suite.Tests // nil if the source failed before it was compiled
	// externalPath is the import path of the _test package, or "" if there is none.
	externalPath string
}

// stateName names the list of the variables of p's package, or of its _test package. The names
// differ, since the one may import the other with a dot.
func (p *tested) stateName(external bool) string {
	if external {
		return stateVariable + "X" + p.tests.Suffix
	}
	return stateVariable + p.tests.Suffix
}

// suite returns one of the exercise's suites, which is read once.
func (c *Compiler) suite(id course.Suite) (s *suite.Suite, err error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.suites[id] == nil {
		c.suites[id], err = suite.New(c.exercise, id)
	}
	return c.suites[id], err
}

// compileTested repairs a submission, and compiles it with a suite. Its files go in dir.
func (c *Compiler) compileTested(
	ctx context.Context, s course.Submission, author repair.Author, id course.Suite, dir string,
) (*tested, error) {
	tests, err := c.suite(id)
	if err != nil {
		return nil, err
	}
	compile := func(trueNames bool) (*tested, error) {
		dir := filepath.Join(dir, strconv.FormatBool(trueNames))
		t := c.newTree(s, author, c.newPath(), dir)
		t.boot, t.trueNames, t.language = testBoot, trueNames, c.guest.tools.Language(c.exercise.Module.GoVersionFor(s))
		t.hidden = id.Hidden
		if err := os.MkdirAll(filepath.Join(dir, suite.Folder), 0o700); err != nil {
			return nil, err
		}
		return t.buildTested(ctx, tests, id.Package)
	}

	p, err := compile(tests.ShowsNames)
	if err == nil && p.pkg.showsNames && !tests.ShowsNames {
		return compile(true)
	}
	return p, err
}

// buildTested builds the package in folder with its tests, as the top of t.
func (t *tree) buildTested(ctx context.Context, tests *suite.Suite, folder string) (*tested, error) {
	own, author := t.packageIn(folder)
	name := cmp.Or(tests.Package, gosrc.PackageOf(own.Files), "unnamed")
	repairer, err := t.compiler.packageRepairer(folder, name)
	if err != nil {
		return nil, err
	}
	source, err := repairer.Parse(own, author)
	if err != nil {
		return nil, err
	}

	top := &node{source: source, path: t.path}
	if t.trueNames {
		top.path, top.shownAs = path.Join(t.compiler.truePath(), folder), shownNames(source)
	}
	p := &tested{pkg: &compiled{source: source, tree: t, path: top.path, archive: archiveIn(t.dir), shownAs: top.shownAs}}
	compiler := testCompiler{plain: packageCompiler{tree: t, node: top, name: name, dir: t.dir}, suite: tests, out: p}
	if err := t.build(ctx, folder, top, compiler); err != nil || source.Failed {
		return p, err
	}
	return p, t.compiler.assessTested(p.pkg, tests)
}

// assessTested is assessIsolation for a package with its tests, and all the others in its tree.
func (c *Compiler) assessTested(p *compiled, tests *suite.Suite) error {
	t := p.tree
	selfContained, shareable := tests.SelfContained && len(t.packages) == 1, !t.trueNames
	for _, n := range t.nodes() {
		if !n.built {
			continue
		}
		// What the tests import is in the program anyway.
		imports := slices.DeleteFunc(importsOf(n.source.Files), func(path string) bool {
			return t.importMap[path] != "" || slices.Contains(tests.Imports(), path)
		})
		one := &compiled{source: n.source, archive: t.archives[n.path], imports: imports, tested: true}
		if err := c.assessIsolation(one); err != nil {
			return err
		}
		selfContained, shareable = selfContained && one.selfContained, shareable && one.shareable
		p.showsNames = p.showsNames || one.showsNames
	}
	p.selfContained, p.shareable = selfContained, shareable
	return nil
}

// A testCompiler is the [repair.Compiler] that compiles a package with its Go tests, and
// then its _test package.
type testCompiler struct {
	plain packageCompiler
	suite *suite.Suite
	out   *tested
}

func (c testCompiler) CheckSyntax(ctx context.Context, files []*gosrc.File) (*repair.Rejection, error) {
	return c.plain.CheckSyntax(ctx, files)
}

func (c testCompiler) Compile(ctx context.Context, files []*gosrc.File) (rejection *repair.Rejection, err error) {
	p, t, top := c.out, c.plain.tree, c.plain.node
	if p.tests == nil {
		if p.tests, err = c.suite.For(files); err != nil {
			return nil, err
		}
		if t.author == repair.Student {
			if err := p.tests.Guard(t.compiler.exercise, t.submission); err != nil {
				return nil, err
			}
		}
	}
	if files, err = p.tests.Unshadow(files); err != nil {
		return nil, err
	}

	top.built = false
	t.forgetUsersOfTop()
	if rejection, err = c.plain.checkImports(ctx, files); rejection != nil || err != nil {
		return rejection, err
	}
	pkg := t.describe(top, t.dir)
	rejection, err = c.compile(ctx, glueHead(c.plain.name, top.path), pkg, slices.Concat(files, p.tests.Internal))

	if top.built = rejection == nil && err == nil; top.built && len(p.tests.External) > 0 {
		p.externalPath = top.path + "_test"
		pkg.Path, pkg.Out = p.externalPath, filepath.Join(t.dir, "external.a")
		rejection, err = c.compile(ctx, glueHead(c.plain.name+"_test", ""), pkg, p.tests.External)
	}

	if rejection != nil {
		for i := range rejection.Messages {
			rejection.Messages[i].Text = strings.ReplaceAll(rejection.Messages[i].Text, p.tests.Suffix, "")
		}
		rejection.Mend = func() bool { return p.tests.Drop(rejection.Messages) }
	}
	return rejection, err
}

// compile compiles files, among which are tests, after the head of their glue. If the tests
// import a package that is refused, the compiler misses it, which costs only those that use it.
func (c testCompiler) compile(
	ctx context.Context, glue []byte, pkg toolchain.Package, files []*gosrc.File,
) (*repair.Rejection, error) {
	t := c.plain.tree
	if _, err := t.resolve(ctx, c.plain.node, importsOf(files)); err != nil {
		return nil, err
	}

	state := c.out.stateName(pkg.Path == c.out.externalPath)
	glue, pkg.Bare = append(glue, glueState(state, files, "")...), suite.Folder
	var err error
	if pkg.Flags, err = embedFlags(pkg.Dir, c.suite.Embedded); err != nil {
		return nil, err
	}
	rejection, err := verdict(t.compiler.guest.compileWithGlue(ctx, pkg, glue, textsOf(files)))
	if rejection == nil && err == nil {
		t.archives[pkg.Path] = pkg.Out
	}
	return rejection, err
}

// embedFlags writes the files for go:embed patterns to dir, and returns the compiler's flags for them.
func embedFlags(dir string, embedded map[string][]course.File) ([]string, error) {
	if len(embedded) == 0 {
		return nil, nil
	}
	config := struct {
		Patterns map[string][]string
		Files    map[string]string
	}{map[string][]string{}, map[string]string{}}
	for pattern, files := range embedded {
		for _, file := range files {
			config.Patterns[pattern] = append(config.Patterns[pattern], file.Name)
			if config.Files[file.Name] != "" {
				continue
			}
			config.Files[file.Name] = fmt.Sprint("embedded", len(config.Files))
			if err := os.WriteFile(filepath.Join(dir, config.Files[file.Name]), file.Data, 0o600); err != nil {
				return nil, err
			}
		}
	}

	text, err := json.Marshal(config)
	if err != nil {
		return nil, err
	}
	const name = "embed.json"
	return []string{"-embedcfg", name}, os.WriteFile(filepath.Join(dir, name), text, 0o600)
}

// linkTests writes a program to out that can run the tests of each of the packages.
func (c *Compiler) linkTests(ctx context.Context, packages []*tested, out string) error {
	main := out + ".a"
	defer os.Remove(main)
	fuzzes := slices.ContainsFunc(packages[0].tests.Suite.Tests, func(f suite.Function) bool {
		return f.Test.Kind == gosrc.FuzzFunction
	})
	archives, err := c.compileTestMain(ctx, packages, main, fuzzes)
	if rejection, _ := rejected(err); rejection != nil && !fuzzes {
		// A newer Go may ask for a method that gotest.Idle lacks.
		archives, err = c.compileTestMain(ctx, packages, main, true)
	}
	if err != nil {
		return err
	}

	return c.guest.tools.Link(ctx, toolchain.Program{
		Target: c.guest.target, Main: main, Imports: archives, Out: out,
		Language: packages[0].pkg.tree.language, Test: true,
	})
}

// compileTestMain compiles [testMain] to out, and returns the archives to link it with.
func (c *Compiler) compileTestMain(
	ctx context.Context, packages []*tested, out string, testDeps bool,
) (map[string]string, error) {
	var std []string
	if testDeps {
		std = append(std, toolchain.TestDeps)
	}
	archives, err := c.guest.resolveFor(ctx, testBoot, std)
	if err != nil {
		return nil, err
	}
	for _, p := range packages {
		for path, archive := range p.pkg.tree.archives {
			archives[path] = cmp.Or(archives[path], archive)
		}
	}

	return archives, c.guest.compileFiles(ctx, []course.File{{Name: "main.go", Data: testMain(packages, testDeps)}},
		toolchain.Package{Path: "main", Imports: archives, Out: out, Flags: []string{"-N", "-l"}, Unwatched: true})
}

// testMainHead starts the main package of a program of tests. The type deps is what package
// testing is given: the methods of gotest.Hooks, and for the rest those of the type filled in.
const testMainHead = `
type fallback struct{ %s }

type deps struct {
	*gotest.Hooks
	fallback
}

func start(h *gotest.Hooks, t []testing.InternalTest, f []testing.InternalFuzzTarget, e []testing.InternalExample) *testing.M {
	return testing.MainStart(deps{Hooks: h}, t, nil, f, e)
}
`

// testMain returns the main package that serves the tests of the packages. It names the test
// functions itself, so there is no list of them that a student's code could change.
// With testDeps it uses go test's own support, without which it cannot run a Fuzz function.
func testMain(packages []*tested, testDeps bool) []byte {
	imports := []string{`_ "unsafe"`, `"testing"`, strconv.Quote(harnessPath), strconv.Quote(gotestPath)}
	fallback := "gotest.Idle"
	if testDeps {
		imports, fallback = append(imports, strconv.Quote(toolchain.TestDeps)), "testdeps.TestDeps"
	}

	var tables strings.Builder
	var paths [][]string
	for i, p := range packages {
		alias := map[bool]string{false: fmt.Sprint("p", i), true: fmt.Sprint("x", i)}
		imports = append(imports, fmt.Sprintf("%s %q", alias[false], p.pkg.path))
		state := alias[false] + "." + p.stateName(false)
		var own []string
		for _, n := range p.pkg.tree.nodes() {
			own = append(own, n.path)
		}
		if p.externalPath != "" {
			imports, own = append(imports, fmt.Sprintf("%s %q", alias[true], p.externalPath)), append(own, p.externalPath)
			state += ", " + alias[true] + "." + p.stateName(true)
		}
		paths = append(paths, own)

		fmt.Fprintf(&tables, "func() *harness.Table { return gotest.Suite{Start: start, State: [][]any{%s}, ", state)
		if f := p.tests.Suite.Main; f != nil {
			fmt.Fprintf(&tables, "Main: %s.%s, ", alias[f.External], p.tests.Name(f))
		}
		tables.WriteString("Tests: []gotest.Test{\n")
		for _, f := range p.tests.Suite.Tests {
			field := map[gosrc.TestKind]string{
				gosrc.TestFunction: "Test", gosrc.FuzzFunction: "Fuzz", gosrc.ExampleFunction: "Example",
			}[f.Test.Kind]
			fmt.Fprintf(&tables, "{Name: %q, %s: %s.%s, Output: %q, Unordered: %t},\n",
				f.Test.Name, field, alias[f.External], p.tests.Name(&f), f.Test.Output, f.Test.Unordered)
		}
		tables.WriteString("}}.Table() },\n")
	}
	return fmt.Appendf(nil, "package main\nimport (%s)\n%sfunc main() { harness.Serve(\n%s) }\n%s",
		strings.Join(imports, "; "), fmt.Sprintf(testMainHead, fallback), tables.String(), initTasks(paths))
}
