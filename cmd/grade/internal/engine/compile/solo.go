package compile

import (
	"context"
	"fmt"
	"go/ast"
	"maps"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/host/toolchain"
)

// cachedStepsPath is the import path of the steps in a solo program.
const cachedStepsPath = "steps"

// compileSolo compiles a candidate in dir as a program's main package, over steps
// that are compiled once and cached. The error is the grader's own failure.
func (c *Compiler) compileSolo(ctx context.Context, dir string, in *indirection, m *candidate) error {
	// A type's name would show that the package is called main.
	if slices.ContainsFunc(m.source.Files, declaresType) {
		return nil
	}

	steps, imports := &stepFile{plan: c.plan, indirect: true}, importsOf(m.source.Files)
	archives, err := c.guest.resolve(ctx, slices.Concat(imports, in.imports, steps.imports()))
	if err != nil {
		return err
	}
	if archives[cachedStepsPath], err = c.cachedSteps(ctx, in, steps, archives); err != nil {
		return err
	}

	m.rejection, err = rejected(c.guest.compileWithGlue(ctx, "main", dir, c.soloGlue(in, m), m.files, archives))
	if m.rejection != nil || err != nil {
		return err
	}
	p := compiled{route: RouteSolo, archive: archiveIn(dir), imports: imports, soloArchives: archives}
	return c.accept(ctx, m, "main", p)
}

func declaresType(file *gosrc.File) bool {
	for n := range ast.Preorder(file.Syntax) {
		if _, ok := n.(*ast.TypeSpec); ok {
			return true
		}
	}
	return false
}

// cachedSteps returns the archive of a package whose Run answers steps by
// calling the functions that it is given.
func (c *Compiler) cachedSteps(ctx context.Context, in *indirection, steps *stepFile,
	archives map[string]string,
) (string, error) {
	run := fmt.Appendf(in.declarations(), "//go:noinline\nfunc Run(api %s) { %s = api; %sh.Serve(%s) }\n",
		apiType, plan.Alias(plan.SubmissionImport), plan.Prefix, tableFunction)
	files := []course.File{{Name: "run.go", Data: run}, {Name: "steps.go", Data: steps.source()}}

	key := cache.NewKey("steps", cache.BuildID(), c.guest.tools.ID(), fmt.Sprint(c.guest.target),
		string(run), string(files[1].Data))
	return c.guest.cache.File(key, func(out string) error {
		return c.guest.compileFiles(ctx, files, toolchain.Package{Path: cachedStepsPath, Imports: archives, Out: out})
	})
}

// soloGlue returns the glue of a solo program, whose main hands m's functions to the steps.
func (c *Compiler) soloGlue(in *indirection, m *candidate) []byte {
	var fields strings.Builder
	for _, name := range append(slices.Sorted(maps.Keys(in.fields)), stateVariable) {
		fmt.Fprintf(&fields, "%s: %[1]s%s, ", name, m.suffix)
	}

	const steps = plan.Prefix + "steps"
	glue := glueHead("main", "main", fmt.Sprintf("%s %q", steps, cachedStepsPath))
	glue = append(glue, glueTail(c.plan.Package, m.source.Files, m.suffix)...)
	if m.hasInit() {
		glue = fmt.Appendf(glue, "func init() { %s%s() }\n", initFunction, m.suffix)
	}
	return fmt.Appendf(glue, "func main() { %s.Run(%[1]s.%s{%s}) }\n", steps, apiType, fields.String())
}

// linkSolo links a package that compileSolo made.
func (c *Compiler) linkSolo(ctx context.Context, p *compiled, out string) error {
	program := toolchain.Program{Target: c.guest.target, Main: p.archive, Imports: p.soloArchives, Out: out}
	return c.guest.tools.Link(ctx, program)
}
