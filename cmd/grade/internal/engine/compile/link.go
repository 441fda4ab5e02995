package compile

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/host/toolchain"
)

// link writes a program to out that can answer for each of the packages.
//
// For each package it returns the shapes of the steps that do not compile with it,
// and the compiler's reason. The error is a [*toolchain.Rejection] if the packages
// are to blame that there is no program.
func (c *Compiler) link(ctx context.Context, packages []*compiled, out string) ([]map[int]string, error) {
	dropped := make([]map[int]string, len(packages))
	if packages[0].soloArchives != nil {
		return dropped, c.linkSolo(ctx, packages[0], out)
	}

	dir, err := c.guest.cache.TempDir()
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()

	l, err := c.newLinker(ctx, packages, dir)
	if err == nil {
		err = l.link(ctx, out)
	}
	if err != nil {
		return nil, err
	}
	for i, steps := range l.steps {
		dropped[i] = steps.droppedShapes()
	}
	return dropped, nil
}

// A linker compiles the steps and the main package of one program, and links it.
// The step files are all in package main, unless stepPackages or indirect is set.
type linker struct {
	plan      *plan.Plan
	guest     *Guest
	dir       string
	packages  []*compiled
	steps     []*stepFile       // one for each package
	archives  map[string]string // by import path
	importMap map[string]string // see [tree]
	limits    toolchain.Limits  // on compiling the steps; zero for the usual ones

	compatible bool // the exercise has `signatures: compatible`

	stepPackages bool         // each step file is a package of its own
	indirect     *indirection // if not nil, the first step file serves all packages
	outline      *outlining   // if not nil, step files start as outlined ones
}

func (c *Compiler) newLinker(ctx context.Context, packages []*compiled, dir string) (l *linker, err error) {
	l = &linker{plan: c.plan, guest: c.guest, dir: dir, packages: packages}
	l.compatible = c.exercise.Signatures == course.CompatibleSignatures
	if len(packages) > 1 {
		l.stepPackages = c.plan.OwnPackage
		if l.indirect, err = c.indirection(ctx); err != nil {
			return nil, err
		}
	}
	if len(packages) > 1 && l.indirect == nil {
		if l.outline, err = c.outlining(ctx); err != nil {
			return nil, err
		}
	}

	var std []string
	if l.indirect != nil {
		std = slices.Clone(l.indirect.imports)
	} else if l.outline != nil {
		std = slices.Clone(l.outline.imports)
	}
	for i, p := range packages {
		steps := &stepFile{
			plan: c.plan, name: fmt.Sprint("steps", i, ".go"), path: p.path,
			reference: p.reference, indirect: l.indirect != nil, dropped: map[int]string{},
		}
		if !c.plan.OwnPackage && !steps.indirect && !p.showsNames {
			steps.suffix = fmt.Sprint("_", i)
		}
		if l.outline != nil {
			steps.plan, steps.outlined = l.outline.personal, true
		}
		l.steps, std = append(l.steps, steps), append(std, p.imports...)
	}

	if l.archives, err = c.guest.resolve(ctx, append(std, l.steps[0].imports()...)); err != nil {
		return nil, err
	}
	for _, p := range packages {
		l.archives[p.path] = p.archive
	}
	if t := packages[0].tree; t != nil && len(packages) == 1 {
		// A step that needs a package which is refused does not compile.
		if _, err := t.resolve(ctx, &node{}, l.steps[0].imports()); err != nil {
			return nil, err
		}
		maps.Copy(l.archives, t.archives)
		l.importMap = t.importMap
	}
	return l, nil
}

// stepsPath is the import path of a step file that is a package of its own.
func stepsPath(steps *stepFile) string { return steps.path + "steps" }

func (l *linker) link(ctx context.Context, out string) error {
	inMain, files := l.steps, []course.File{{Name: "main.go", Data: l.mainSource()}}
	if l.indirect != nil {
		inMain, files = inMain[:1], append(files, course.File{Name: "indirect.go", Data: l.indirect.source(l.packages)})
	}
	if l.outline != nil {
		files = append(files, course.File{Name: "shared.go", Data: l.outline.shared})
	}
	if l.stepPackages {
		inMain = nil
		for _, steps := range l.steps {
			if err := l.compileSteps(ctx, stepsPath(steps), []*stepFile{steps}); err != nil {
				return err
			}
		}
	}

	if err := l.compileSteps(ctx, "main", inMain, files...); err != nil {
		return err
	}
	program := toolchain.Program{Target: l.guest.target, Main: l.archives["main"], Imports: l.archives, Out: out}
	return l.guest.tools.Link(ctx, program)
}

// compileSteps compiles step files and more files as the package path. It leaves
// out units until the rest compiles.
func (l *linker) compileSteps(ctx context.Context, path string, steps []*stepFile, more ...course.File) error {
	out := filepath.Join(l.dir, path+".a")
	for {
		files := slices.Clone(more)
		for _, f := range steps {
			files = append(files, course.File{Name: f.name, Data: f.source()})
		}
		// Steps only make calls: inlining would cost more than it saves.
		err := l.guest.compileFiles(ctx, files, toolchain.Package{
			Path: path, Dir: l.dir, Imports: l.archives, ImportMap: l.importMap,
			Out: out, Flags: []string{"-l"}, Limits: l.limits,
		})
		rejection, _ := rejected(err)
		if rejection == nil {
			l.archives[path] = out
			return err
		}

		if l.restoreSteps(rejection) {
			continue
		}
		if fitted, err := l.fitSteps(ctx, rejection); err != nil {
			return err
		} else if fitted {
			continue
		}

		dropped := false
		for _, message := range rejection.Messages {
			dropped = slices.ContainsFunc(steps, func(f *stepFile) bool { return f.drop(message) }) || dropped
		}
		// Steps that all share cannot be dropped for one.
		if !dropped || l.indirect != nil {
			return err
		}
	}
}

// restoreSteps gives the whole steps to each outlined file that the compiler has refused,
// and reports whether there was one. Only those can be fitted or dropped one by one.
func (l *linker) restoreSteps(rejection *toolchain.Rejection) (changed bool) {
	for _, f := range l.steps {
		if f.outlined && f.isBlamed(rejection) {
			f.plan, f.outlined, changed = l.plan, false, true
		}
	}
	return changed
}

// fitSteps fits each step file that the compiler has refused for the first time to its
// submission, and reports whether that changed any.
func (l *linker) fitSteps(ctx context.Context, rejection *toolchain.Rejection) (changed bool, err error) {
	for i, f := range l.steps {
		if !f.isBlamed(rejection) || f.fitted != nil || f.indirect {
			continue
		}
		fitted, err := l.guest.fit(ctx, f, l.packages[i].source, l.compatible)
		if err != nil {
			return false, err
		}
		changed = changed || fitted
	}
	return changed, nil
}

// mainSource returns the file whose main serves the tables of the steps.
func (l *linker) mainSource() []byte {
	imports := []string{`_ "unsafe"`, fmt.Sprintf("%sh %q", plan.Prefix, harnessPath)}
	var tables []string
	var packages [][]string
	for i, f := range l.steps {
		table, paths := tableFunction+f.suffix, []string{f.path}
		if l.stepPackages {
			imports = append(imports, fmt.Sprintf("%sp%d %q", plan.Prefix, i, stepsPath(f)))
			table, paths = fmt.Sprint(plan.Prefix, "p", i, ".", table), append(paths, stepsPath(f))
		}
		tables, packages = append(tables, table), append(packages, paths)
	}
	return fmt.Appendf(nil, "package main\nimport (%s)\nfunc main() { %sh.Serve(%s) }\n%s",
		strings.Join(imports, "; "), plan.Prefix, strings.Join(tables, ", "), initTasks(packages))
}

// initTasks returns the code that lists the runtime's record of the initialisers of each
// submission's packages, so that the harness can mark those of the other submissions as done.
// It is "" for a program that is not shared.
func initTasks(packages [][]string) string {
	if len(packages) < 2 {
		return ""
	}
	var words, tasks []string
	for _, paths := range packages {
		var task []string
		for _, path := range paths {
			word := plan.Alias(path) + "_task"
			code := fmt.Sprintf("//go:linkname %s %s..inittask\nvar %[1]s uint32", word, path)
			if !slices.Contains(words, code) {
				words = append(words, code)
			}
			task = append(task, "&"+word)
		}
		tasks = append(tasks, "{"+strings.Join(task, ", ")+"}")
	}
	return fmt.Sprintf("%s\n//go:linkname %stasks %s.InitTasks\nvar %[2]stasks = [][]*uint32{%[4]s}\n",
		strings.Join(words, "\n"), plan.Prefix, bootPath, strings.Join(tasks, ", "))
}
