package compile

import (
	"cmp"
	"context"
	"fmt"
	"go/ast"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/engine/repair"
	"example.com/grade/cmd/grade/internal/host/toolchain"
)

// restoreNames compiles p once more in dir, if it can see its own names, so that
// those are the ones that plain Go would give it. Its files get the names that they
// were handed in with. A whole program becomes the program's main package, and any
// other gets the exercise's import path.
func (c *Compiler) restoreNames(ctx context.Context, p *compiled, dir string) error {
	if !p.showsNames {
		return nil
	}
	p.shownAs = shownNames(p.source)

	// The steps cannot import a main package, so it has to hand them its functions.
	if c.plan.Package == "main" && !exportsFunctionVariable(p.source.Checked) {
		in, err := c.indirection(ctx)
		if err != nil {
			return err
		}
		if in != nil {
			// A function may fit the steps without having the skeleton's very type.
			if rejection, err := rejected(c.compileAsMain(ctx, dir, in, p)); rejection == nil {
				return err
			}
		}
	}

	top := p.tree.packages[""]
	p.path = c.truePath()
	top.path, top.shownAs = p.path, p.shownAs
	pkg := p.tree.describe(top, dir)
	p.tree.archives[p.path] = pkg.Out
	glue := append(glueHead(c.plan.Package, p.path), glueTail(c.plan.Package, p.source.Files, "")...)
	return c.guest.compileWithGlue(ctx, pkg, glue, textsOf(p.source.Files))
}

// truePath returns the import path of the exercise's package, unless the program has
// another use for that.
func (c *Compiler) truePath() string {
	own := cmp.Or(c.exercise.Module.Path, c.exercise.Name)
	taken := append(c.guest.tools.Std(), "main", "unsafe", "go", "type", plan.HarnessImport)
	if slices.Contains(taken, own) || strings.HasPrefix(own, guestPath) {
		return "exercises/" + own
	}
	return own
}

// shownNames returns the name that each of source's own files was handed in with, by its
// name on disk. Characters that would confuse the compiler or a traceback are replaced.
func shownNames(source *repair.Source) map[string]string {
	safe := func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`;>\`, r) {
			return '_'
		}
		return r
	}
	names := map[string]string{}
	for i, file := range source.Submission.Files[:min(len(source.Submission.Files), len(source.Files))] {
		name := strings.Map(safe, path.Base(file.Name))
		for slices.Contains(slices.Collect(maps.Values(names)), name) {
			name = "_" + name
		}
		names[source.Files[i].Name] = name
	}
	return names
}

// compileAsMain compiles p in dir as a program's main package, as the route solo does,
// but with all its names intact.
//
// The runtime starts with the student's main. So that first calls a hook, which on
// its first call serves the steps, and on later ones, from a step, does nothing.
func (c *Compiler) compileAsMain(ctx context.Context, dir string, in *indirection, p *compiled) error {
	archives, err := c.soloArchives(ctx, in, p.imports, p.reference)
	if err != nil {
		return err
	}

	const hook = plan.Prefix + "serve"
	glue := append(glueHead("main", "main"), glueTail("main", p.source.Files, "")...)
	glue = fmt.Appendf(glue, "var %s = func() {}\n", hook)
	// This init comes last, since one of the student's own may call main.
	last := fmt.Appendf(nil, "package main\nimport %s\nfunc init() { %s = func() { %[2]s = func() {}; %s } }\n",
		cachedStepsImport, hook, in.runCall(""))
	if !gosrc.PackageNames(p.source.Files)["main"] {
		last = fmt.Appendf(last, "func main() { %s() }\n", hook)
	}

	var files []course.File
	for _, original := range p.source.Files {
		file := *original
		for _, decl := range file.Syntax.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && gosrc.FuncName(f) == "main" && f.Body != nil {
				file.Replace(f.Body.Lbrace+1, f.Body.Lbrace+1, hook+"();")
			}
		}
		file.Apply()
		files = append(files, course.File{Name: file.Name, Data: file.Text})
	}
	files = append(files, course.File{Name: "serve.go", Data: last})

	pkg := toolchain.Package{Path: "main", Dir: dir, Imports: archives, ShownAs: p.shownAs}
	if err := c.guest.compileWithGlue(ctx, pkg, glue, files); err != nil {
		return err
	}
	p.path, p.soloArchives = "main", archives
	return nil
}
