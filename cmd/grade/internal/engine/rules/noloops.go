package rules

import (
	"go/ast"

	"example.com/grade/cmd/grade/internal/text/i18n"
)

// checkNoLoops demands that neither f nor the code that it uses has a for statement
// or a backward goto. The functions in api are not looked into.
func checkNoLoops(src source, f *declared, api map[string]bool) *Violation {
	for _, used := range src.usedCode(f, api) {
		for n := range ast.Preorder(used.code) {
			if _, back := src.jumpsBack(n); !back && !is[*ast.ForStmt](n) && !is[*ast.RangeStmt](n) {
				continue
			}
			if used.name == f.name {
				return &Violation{i18n.T(
					"%s must be written without loops, but there is one here.",
					"%s moet zonder lussen geschreven zijn, maar hier staat er een.", f.name), n.Pos()}
			}
			return &Violation{i18n.T(
				"%s must be written without loops, but it uses %s, which has one here.",
				"%s moet zonder lussen geschreven zijn, maar gebruikt %s, en daarin staat hier een lus.",
				f.name, used.name), n.Pos()}
		}
	}
	return nil
}
