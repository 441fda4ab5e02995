package advice

import (
	"go/ast"
	"slices"

	"example.com/grade/cmd/grade/internal/text/i18n"
)

// switchRules are about what stands behind case.
func switchRules() []rule {
	return []rule{
		{when: "cannot use _ as value", match: "^ case _:", write: "default:", help: i18n.T(
			"Python's case _ is written default in Go.", "De case _ van Python schrijf je in Go als default.")},
		{when: "…", match: "^ case $list:", with: alternatives, write: "case $values:", needs: compiles, help: i18n.T(
			"The values of one case have commas between them, and not ||: $fix",
			"Tussen de waarden van één case staan komma's, en geen ||: $fix")},
		{when: "…bool", match: "^ case $y == $z:", with: both(switchesOnValue, comparesTag),
			write: "case $z:", needs: compiles, help: i18n.T(
				"switch $tag already compares $tag with each case. Write only the value: $fix",
				"switch $tag vergelijkt $tag al met elke case. Schrijf alleen de waarde: $fix")},
		{when: "cannot use … ‹bool› as", match: "^ case", with: switchesOnValue, help: i18n.T(
			"switch $tag compares $tag with the value of each case. For conditions, leave $tag out: "+
				"switch { case …: }.",
			"switch $tag vergelijkt $tag met de waarde van elke case. Voor voorwaarden laat je $tag weg: "+
				"switch { case …: }.")},
	}
}

// switchesOnValue reports whether the error is in the values of a case, in a switch on some value $tag.
func switchesOnValue(s *site) bool {
	clause, _ := innermost[*ast.CaseClause](s)
	statement, _ := innermost[*ast.SwitchStmt](s)
	if clause == nil || statement == nil || statement.Tag == nil || s.offset > offsetOf(clause.Colon) ||
		!slices.Contains(statement.Body.List, ast.Stmt(clause)) {
		return false
	}
	s.vars["tag"] = s.source(statement.Tag)
	return true
}

func comparesTag(s *site) bool { return s.vars["y"] == s.vars["tag"] }
