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

// How a submission that is the main package knows the steps.
const (
	cachedStepsPath   = "steps"
	cachedStepsName   = plan.Prefix + cachedStepsPath
	cachedStepsImport = cachedStepsName + ` "` + cachedStepsPath + `"`
)

// compileSolo compiles a candidate in dir as a program's main package, over steps
// that are compiled once and cached. The error is the grader's own failure.
func (c *Compiler) compileSolo(ctx context.Context, dir string, in *indirection, m *candidate) error {
	// A type's name would show that the package is called main.
	if slices.ContainsFunc(m.source.Files, declaresType) {
		return nil
	}

	imports := importsOf(m.source.Files)
	archives, err := c.soloArchives(ctx, in, imports, false)
	if err != nil {
		return err
	}

	pkg := toolchain.Package{Path: "main", Dir: dir, Imports: archives}
	m.rejection, err = rejected(c.guest.compileWithGlue(ctx, pkg, c.soloGlue(in, m), m.files))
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

// soloArchives returns the archives for a main package with the given imports, those
// of the steps among them. For the reference, the steps include the checkers.
func (c *Compiler) soloArchives(ctx context.Context, in *indirection, imports []string, reference bool,
) (map[string]string, error) {
	steps := &stepFile{plan: c.plan, indirect: true, reference: reference}
	archives, err := c.guest.resolve(ctx, slices.Concat(imports, in.imports, steps.imports()))
	if err != nil {
		return nil, err
	}
	archives[cachedStepsPath], err = c.cachedSteps(ctx, in, steps, archives)
	return archives, err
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
	glue := glueHead("main", "main", cachedStepsImport)
	glue = append(glue, glueTail(c.plan.Package, m.source.Files, m.suffix)...)
	if m.hasInit() {
		glue = fmt.Appendf(glue, "func init() { %s%s() }\n", initFunction, m.suffix)
	}
	return fmt.Appendf(glue, "func main() { %s }\n", in.runCall(m.suffix))
}

// runCall returns the call that hands the cached steps the functions with suffix on their names.
func (in *indirection) runCall(suffix string) string {
	var fields strings.Builder
	for _, name := range append(slices.Sorted(maps.Keys(in.fields)), stateVariable) {
		fmt.Fprintf(&fields, "%s: %[1]s%s, ", name, suffix)
	}
	return fmt.Sprintf("%s.Run(%[1]s.%s{%s})", cachedStepsName, apiType, fields.String())
}

// linkSolo links a submission that was compiled as the main package.
func (c *Compiler) linkSolo(ctx context.Context, p *compiled, out string) error {
	program := toolchain.Program{Target: c.guest.target, Main: p.archive, Imports: p.soloArchives, Out: out}
	return c.guest.tools.Link(ctx, program)
}
