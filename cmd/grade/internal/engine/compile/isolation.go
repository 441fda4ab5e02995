package compile

import (
	"go/ast"
	"go/types"
	"math"
	"os"
	"slices"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
)

// maxSharedBytes bounds the code and the variables that a submission may
// bring into a program that others run too.
const maxSharedBytes = 1 << 20

// testedGrowth is how much larger an archive may be if it holds Go tests too.
const testedGrowth = 8

// assessIsolation sets p.selfContained, p.shareable and p.showsNames.
func (c *Compiler) assessIsolation(p *compiled) error {
	if p.source.Unread != nil {
		p.showsNames = true // it could do anything
		return nil
	}
	info, err := os.Stat(p.archive)
	if err != nil {
		return err
	}
	size := info.Size()
	if p.route == RouteBundled {
		size /= bundleSize
	}
	if p.tested {
		size /= testedGrowth
	}

	s := p.source.Checked
	p.selfContained = selfContained(s, c.repairer.RunsMain() || p.tested)
	p.showsNames = c.plan.ShowsNames || plan.ShowsNames(s.Info, s.Pkg)
	p.shareable = size < maxSharedBytes && variableBytes(s) < maxSharedBytes && sharesImports(p.imports) &&
		!reachesMemory(s) && (p.tested || !exportsFunctionVariable(s)) && !p.showsNames && !p.source.Irregular
	return nil
}

// sharesImports reports whether linking these packages in changes nothing for others.
func sharesImports(paths []string) bool {
	return !slices.ContainsFunc(paths, func(path string) bool {
		return !plan.SelfContained(path) && path != "os" && path != "log"
	})
}

// selfContained reports whether the code can leave nothing behind that no
// goroutine or variable of its own shows. A main that nothing calls is left
// out: students keep one to try their functions, and it reads input.
func selfContained(s gosrc.Checked, runsMain bool) bool {
	main := s.Lookup("main")
	for _, obj := range s.Info.Uses {
		runsMain = runsMain || obj == main
	}

	for _, file := range s.Files {
		for _, decl := range file.Decls {
			if (runsMain || decl != ast.Decl(s.DeclarationOf(main))) && plan.LeavesState(s.Info, decl, s.Pkg) {
				return false
			}
		}
	}
	return true
}

// reachesMemory reports whether the code can reach memory that is not its own.
func reachesMemory(s gosrc.Checked) bool { return uses(s, "NewAt", "SliceAt", "UnsafePointer") }

// uses reports whether the code names a standard function or method by one of names.
func uses(s gosrc.Checked, names ...string) bool {
	for _, obj := range s.Info.Uses {
		if obj.Pkg() != nil && obj.Pkg() != s.Pkg && slices.Contains(names, obj.Name()) {
			return true
		}
	}
	return false
}

// exportsFunctionVariable reports whether a function of the API may be a
// variable. Steps that are shared would not see it change.
func exportsFunctionVariable(s gosrc.Checked) bool {
	return slices.ContainsFunc(s.Pkg.Scope().Names(), func(name string) bool {
		v, ok := s.Pkg.Scope().Lookup(name).(*types.Var)
		if ok {
			_, ok = v.Type().Underlying().(*types.Signature)
		}
		return ok && v.Exported()
	})
}

// variableBytes estimates the memory that the package claims before it runs.
func variableBytes(s gosrc.Checked) int64 {
	sizes := types.SizesFor("gc", "amd64")
	var total int64
	for _, name := range s.Pkg.Scope().Names() {
		if v, ok := s.Pkg.Scope().Lookup(name).(*types.Var); ok {
			size := sizes.Sizeof(v.Type())
			if size < 0 || size > math.MaxInt32 {
				return math.MaxInt64
			}
			total += size
		}
	}
	return total
}
