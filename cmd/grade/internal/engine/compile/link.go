package compile

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/host/toolchain"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// Linked is what came of linking a program.
type Linked struct {
	// Refusal is set if the submissions are to blame that there is no program.
	Refusal i18n.Text
	// Unfit holds, for each submission, the shapes that do not compile with
	// it, and the compiler's reason.
	Unfit []map[int]string
}

// Link writes a program to out that can answer for each of the packages.
// Linking takes as long for dozens of packages as for one.
func (c *Compiler) link(ctx context.Context, packages []*Package, out string) (Linked, error) {
	if packages[0].soloArchives != nil {
		return c.linkSolo(ctx, packages[0], out)
	}
	dir, err := c.cache.TempDir()
	if err != nil {
		return Linked{}, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	l := linker{Compiler: c, dir: dir, apart: c.plan.OwnPackage && len(packages) > 1}
	var std []string
	if len(packages) > 1 {
		if l.indirect, err = c.indirection(ctx); err != nil {
			return Linked{}, err
		}
	}
	if l.indirect != nil {
		std = slices.Clone(l.indirect.imports)
	}
	for i, p := range packages {
		m := &member{Package: p, plan: c.plan, file: fmt.Sprint("steps", i, ".go"), teacher: p.Path == TeacherPath, dropped: map[int]string{}}
		if m.indirect = l.indirect != nil; !c.plan.OwnPackage && !m.indirect {
			m.suffix = fmt.Sprint("_", i)
		}
		l.members = append(l.members, m)
		std = append(std, p.imports...)
	}
	if l.archives, err = c.resolve(ctx, append(std, l.members[0].stepImports()...)); err != nil {
		return Linked{}, err
	}
	for _, p := range packages {
		l.archives[p.Path] = p.archive()
	}
	rejection, err := rejected(l.link(ctx, out))
	if rejection != nil {
		return Linked{Refusal: toolFailure(rejection)}, nil
	}
	var linked Linked
	for _, m := range l.members {
		unfit := map[int]string{}
		for i, reason := range m.dropped {
			if unit := c.plan.Units[i]; unit.Kind == plan.Shape {
				unfit[unit.Index] = reason
			}
		}
		linked.Unfit = append(linked.Unfit, unfit)
	}
	return linked, err
}

type linker struct {
	*Compiler
	dir      string
	members  []*member
	apart    bool         // each member's steps are a package of their own
	indirect *indirection // or else, if not nil, the first member's serve all
	archives map[string]string
}

func stepsPath(m *member) string { return m.Path + "steps" }

func (l *linker) link(ctx context.Context, out string) error {
	inMain, files := l.members, []course.File{{Name: "main.go", Data: l.mainSource()}}
	if l.indirect != nil {
		inMain, files = inMain[:1], append(files, course.File{Name: "indirect.go", Data: l.indirect.source(l.members)})
	}
	if l.apart {
		inMain = nil
		for _, m := range l.members {
			if err := l.compileSteps(ctx, stepsPath(m), []*member{m}); err != nil {
				return err
			}
		}
	}
	if err := l.compileSteps(ctx, "main", inMain, files...); err != nil {
		return err
	}
	return l.tools.Link(ctx, toolchain.Program{Target: l.target, Main: l.archives["main"], Imports: l.archives, Out: out})
}

// compileSteps leaves out units until the rest compiles.
func (l *linker) compileSteps(ctx context.Context, path string, members []*member, more ...course.File) error {
	out := filepath.Join(l.dir, path+".a")
	for {
		files := slices.Clone(more)
		for _, m := range members {
			files = append(files, course.File{Name: m.file, Data: m.source()})
		}
		// Steps only make calls: optimising them would cost more than it saves.
		err := l.compileFiles(ctx, files, toolchain.Package{Path: path, Dir: l.dir, Imports: l.archives, Out: out, Flags: []string{"-N", "-l"}})
		rejection, _ := rejected(err)
		if rejection == nil {
			l.archives[path] = out
			return err
		}
		dropped := false
		for _, message := range rejection.Messages {
			dropped = slices.ContainsFunc(members, func(m *member) bool { return m.drop(message) }) || dropped
		}
		// Steps that all share cannot be dropped for one.
		if !dropped || l.indirect != nil {
			return err
		}
	}
}

func (l *linker) mainSource() []byte {
	imports := []string{`_ "unsafe"`, fmt.Sprintf("%sh %q", plan.Prefix, harnessPath)}
	var tables, words, tasks []string
	for i, m := range l.members {
		table, paths := tableFunction+m.suffix, []string{m.Path}
		if l.apart {
			imports = append(imports, fmt.Sprintf("%sp%d %q", plan.Prefix, i, stepsPath(m)))
			table, paths = fmt.Sprint(plan.Prefix, "p", i, ".", table), append(paths, stepsPath(m))
		}
		tables = append(tables, table)
		var task []string
		for _, path := range paths {
			word := plan.Prefix + path
			if code := fmt.Sprintf("//go:linkname %s %s..inittask\nvar %[1]s uint32", word, path); !slices.Contains(words, code) {
				words = append(words, code)
			}
			task = append(task, "&"+word)
		}
		tasks = append(tasks, "{"+strings.Join(task, ", ")+"}")
	}
	source := fmt.Sprintf("package main\nimport (%s)\nfunc main() { %sh.Serve(%s) }\n",
		strings.Join(imports, "; "), plan.Prefix, strings.Join(tables, ", "))
	if len(l.members) > 1 {
		source += fmt.Sprintf("%s\n//go:linkname %stasks %s.InitTasks\nvar %[2]stasks = [][]*uint32{%[4]s}\n",
			strings.Join(words, "\n"), plan.Prefix, bootPath, strings.Join(tasks, ", "))
	}
	return []byte(source)
}
