package compile

import (
	"context"
	"fmt"
	"go/ast"
	"maps"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/host/toolchain"
)

const cachedStepsPath = "steps"

// Solo compiles a submission that could go into a bundle as a program's main
// package, over steps that are compiled once and cached. That saves a check one
// of its two runs of the compiler. It returns nil for anything out of the
// ordinary, which is left to [Compiler.Submission].
func (c *Compiler) solo(ctx context.Context, s course.Submission) *Package {
	in, _ := c.indirection(ctx)
	if in == nil {
		return nil
	}
	b := c.ordinary(ctx, s)
	// A type's name would show that the package is called main.
	if b == nil || slices.ContainsFunc(b.drafts, declaresType) {
		return nil
	}
	b.Path, b.mark, b.hasInit = "main", plan.BundleMark+"0", b.packageNames()["init"]
	steps := &member{Package: b.Package, plan: c.plan, indirect: true}
	archives, err := c.resolve(ctx, slices.Concat(b.imports, in.imports, steps.stepImports()))
	if err == nil {
		archives[cachedStepsPath], err = c.cachedSteps(ctx, in, steps, archives)
	}
	if err == nil {
		b.dir, err = c.cache.TempDir()
	}
	if err != nil {
		return nil
	}
	b.soloArchives = archives
	files := append([]course.File{{Name: "glue.go", Data: b.soloGlue(in)}}, b.renamed(0, "main")...)
	err = c.compileFiles(ctx, files, toolchain.Package{Path: b.Path, Dir: b.dir, TrimTo: plan.SourceFolder, Imports: archives, Out: b.archive()})
	if err != nil || !b.conforms(ctx) {
		b.Close()
		return nil
	}
	return b.Package
}

func declaresType(d *draft) bool {
	for n := range ast.Preorder(d.file) {
		if _, ok := n.(*ast.TypeSpec); ok {
			return true
		}
	}
	return false
}

// cachedSteps returns the archive of a package whose Run answers steps by
// calling the functions that it is given.
func (c *Compiler) cachedSteps(ctx context.Context, in *indirection, steps *member, archives map[string]string) (string, error) {
	run := fmt.Appendf(in.declarations(), "//go:noinline\nfunc Run(api %s) { %s = api; %sh.Serve(%s) }\n",
		apiType, plan.Alias(plan.SubmissionImport), plan.Prefix, tableFunction)
	files := []course.File{{Name: "run.go", Data: run}, {Name: "steps.go", Data: steps.source()}}
	key := cache.NewKey("steps", cache.BuildID(), c.tools.ID(), fmt.Sprint(c.target), string(run), string(files[1].Data))
	return c.cache.File(key, func(out string) error {
		return c.compileFiles(ctx, files, toolchain.Package{Path: cachedStepsPath, Imports: archives, Out: out})
	})
}

func (b *build) soloGlue(in *indirection) []byte {
	var fields strings.Builder
	for _, name := range append(slices.Sorted(maps.Keys(in.fields)), stateVariable) {
		fmt.Fprintf(&fields, "%s: %[1]s%s, ", name, b.mark)
	}
	const steps = plan.Prefix + "steps"
	glue := append(glueHead("main", b.Path, fmt.Sprintf("%s %q", steps, cachedStepsPath)), b.glueTail()...)
	if b.hasInit {
		glue = fmt.Appendf(glue, "func init() { %s%s() }\n", initFunction, b.mark)
	}
	return fmt.Appendf(glue, "func main() { %s.Run(%[1]s.%s{%s}) }\n", steps, apiType, fields.String())
}

// linkSolo links a package that [Compiler.Solo] made.
func (c *Compiler) linkSolo(ctx context.Context, p *Package, out string) (Linked, error) {
	rejection, err := rejected(c.tools.Link(ctx, toolchain.Program{Target: c.target, Main: p.archive(), Imports: p.soloArchives, Out: out}))
	if rejection != nil {
		return Linked{Refusal: toolFailure(rejection)}, nil
	}
	return Linked{Unfit: make([]map[int]string, 1)}, err
}
