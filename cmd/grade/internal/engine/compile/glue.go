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
// Without a path, the package is not the one whose start the harness waits for.
func glueHead(name, path string, imports ...string) []byte {
	code := fmt.Appendf(nil, "package %s\nimport (%sboot %q; %s)\n", name, plan.Prefix, bootPath, strings.Join(imports, "; "))
	if path != "" {
		code = fmt.Appendf(code, "var _ = %sboot.Initialising(%q)\n", plan.Prefix, path)
	}
	return fmt.Appendf(code, "var %s, %s = %sboot.Broken, %[3]sboot.Cover\n",
		repair.BrokenCall, repair.CoverCall, plan.Prefix)
}

// glueTail is a submission's own part of that file. It exports the variables, the
// main of a whole program and, if suffix is on the submission's names, its init.
func glueTail(packageName string, files []*gosrc.File, suffix string) (code []byte) {
	for _, file := range files {
		for _, decl := range file.Syntax.Decls {
			switch f, ok := decl.(*ast.FuncDecl); {
			case ok && packageName == "main" && gosrc.FuncName(f) == "main":
				code = fmt.Appendf(code, "var %s%s = main%[2]s\n", plan.MainFunction, suffix)
			case ok && suffix != "" && gosrc.FuncName(f) == "init":
				code = fmt.Appendf(code, "func %s%s() { init%[2]s() }\n", initFunction, suffix)
			}
		}
	}
	return append(code, glueState(stateVariable+suffix, files, suffix)...)
}

// glueState declares name as a list of pointers to the variables of files, whose names have suffix.
func glueState(name string, files []*gosrc.File, suffix string) []byte {
	var variables []string
	for _, file := range files {
		for _, decl := range file.Syntax.Decls {
			if g, ok := decl.(*ast.GenDecl); ok && g.Tok == token.VAR {
				for _, name := range gosrc.DeclaredNames(g) {
					variables = append(variables, "&"+name+suffix)
				}
			}
		}
	}
	return fmt.Appendf(nil, "var %s = []interface{}{%s}\n", name, strings.Join(variables, ", "))
}
