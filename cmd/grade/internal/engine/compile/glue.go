package compile

import (
	"fmt"
	"go/ast"
	"go/token"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/engine/repair"
)

const (
	// stateVariable holds pointers to a submission's package variables.
	stateVariable = "Grade_state"
	// initFunction calls the init of a bundled submission, which with its
	// suffix is an ordinary function.
	initFunction = "Grade_init"
)

// glueHead starts the file that ties a package to the harness. That file comes
// first, so its variable is initialised first; it uses no predeclared name.
func glueHead(name, path string, imports ...string) []byte {
	return fmt.Appendf(nil, `package %s
import (%[2]sboot %[3]q; %[6]s)
var _ = %[2]sboot.Initialising(%[4]q)
var %[5]s = %[2]sboot.Broken
`, name, plan.Prefix, bootPath, path, repair.BrokenCall, strings.Join(imports, "; "))
}

// glueTail is a submission's own part of that file. It exports the variables, the
// main of a whole program and, if suffix is on the submission's names, its init.
func glueTail(packageName string, files []*gosrc.File, suffix string) (code []byte) {
	var variables []string
	for _, file := range files {
		for _, decl := range file.Syntax.Decls {
			if g, ok := decl.(*ast.GenDecl); ok && g.Tok == token.VAR {
				for _, name := range gosrc.DeclaredNames(g) {
					variables = append(variables, "&"+name+suffix)
				}
			}
			switch f, ok := decl.(*ast.FuncDecl); {
			case ok && packageName == "main" && gosrc.FuncName(f) == "main":
				code = fmt.Appendf(code, "var %s%s = main%[2]s\n", plan.MainFunction, suffix)
			case ok && suffix != "" && gosrc.FuncName(f) == "init":
				code = fmt.Appendf(code, "func %s%s() { init%[2]s() }\n", initFunction, suffix)
			}
		}
	}
	return fmt.Appendf(code, "var %s%s = []interface{}{%s}\n", stateVariable, suffix, strings.Join(variables, ", "))
}
