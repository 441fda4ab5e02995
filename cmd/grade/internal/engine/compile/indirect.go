package compile

import (
	"context"
	"fmt"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/plan"
)

// An indirection lets the submissions of one program share their steps, which
// are then compiled once instead of once for each. Where the steps would import
// the submission, they find a struct of function values under the same name.
// That takes an exercise of plain functions, with no types of its own.
type indirection struct {
	fields  map[string]string // each function that steps use, and its type
	imports []string
}

// indirection returns the exercise's indirection, or nil if it does not allow one.
// It is worked out once, and must not be changed.
func (c *Compiler) indirection(ctx context.Context) (*indirection, error) {
	c.indirectOnce.Do(func() {
		c.indirectErr = guarded(func() error {
			api, err := c.repairer.API(ctx)
			if err == nil && !c.stepsImportMore() {
				c.indirect = newIndirection(c.plan, api)
			}
			return err
		})
	})
	return c.indirect, c.indirectErr
}

func newIndirection(p *plan.Plan, api *types.Package) *indirection {
	if p.OwnPackage {
		return nil
	}

	in := &indirection{fields: map[string]string{}}
	use := regexp.MustCompile(plan.Alias(plan.SubmissionImport) + `\.([\pL\pN_]+)`)
	for _, unit := range p.Units {
		for _, match := range use.FindAllStringSubmatch(unit.Code, -1) {
			if match[1] == plan.MainFunction {
				in.fields[match[1]] = "func()"
			} else if f, ok := api.Scope().Lookup(match[1]).(*types.Func); !ok || !in.add(f) {
				return nil
			}
		}
	}
	return in
}

// add gives f a field, and reports whether f has the same type in every submission.
func (in *indirection) add(f *types.Func) bool {
	plain := f.Signature().TypeParams() == nil
	in.fields[f.Name()] = types.TypeString(f.Type(), func(pkg *types.Package) string {
		plain = plain && pkg != f.Pkg()
		in.imports = append(in.imports, pkg.Path())
		return plan.Alias(pkg.Path())
	})
	return plain
}

// apiType is the type of the struct of function values.
const apiType = "Grade_API"

// declarations starts a file that declares the struct, and has the given imports too.
func (in *indirection) declarations(imports ...string) []byte {
	imports = append(imports, fmt.Sprintf("%sh %q", plan.Prefix, harnessPath))
	for _, path := range in.imports {
		imports = append(imports, fmt.Sprintf("%s %q", plan.Alias(path), path))
	}
	slices.Sort(imports)

	code := fmt.Appendf(nil, "package main\nimport (%s)\ntype %s struct {\n",
		strings.Join(slices.Compact(imports), "; "), apiType)
	for _, name := range slices.Sorted(maps.Keys(in.fields)) {
		code = fmt.Appendf(code, "%s %s\n", name, in.fields[name])
	}
	return fmt.Appendf(code, "%s []any\ninit func()\n}\nvar %s %s\n",
		stateVariable, plan.Alias(plan.SubmissionImport), apiType)
}

// source returns the file that fills the struct for the submission that runs.
// Its tables are data, which costs the compiler next to nothing.
func (in *indirection) source(packages []*compiled) []byte {
	var imports []string
	var apis, states strings.Builder
	for _, p := range packages {
		alias := plan.Alias(p.path)
		imports = append(imports, fmt.Sprintf("%s %q", alias, p.path))
		apis.WriteString("{")
		for _, name := range slices.Sorted(maps.Keys(in.fields)) {
			fmt.Fprintf(&apis, "%s: %s.%[1]s%[3]s, ", name, alias, p.suffix)
		}
		if p.hasInit {
			fmt.Fprintf(&apis, "init: %s.%s%s", alias, initFunction, p.suffix)
		}
		apis.WriteString("},\n")
		fmt.Fprintf(&states, "&%s.%s%s,\n", alias, stateVariable, p.suffix)
	}

	return fmt.Appendf(in.declarations(imports...), `var %[1]sapis = []%[2]s{
%[3]s}
var %[1]sstates = []*[]any{
%[4]s}
func init() {
	%[5]s = %[1]sapis[%[1]sh.Selected()]
	%[5]s.%[6]s = *%[1]sstates[%[1]sh.Selected()]
	if %[5]s.init != nil {
		%[5]s.init()
	}
}
`, plan.Prefix, apiType, apis.String(), states.String(), plan.Alias(plan.SubmissionImport), stateVariable)
}
