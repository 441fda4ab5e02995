package advice

import (
	"go/ast"
	"slices"
	"strings"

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

		// An any inside the switch that asks for its type.
		{when: "…", with: both(stillAny, sharesCase), help: i18n.T(
			"In a case with several types, $x keeps the type any. Give each type a case of its own.",
			"In een case met meerdere types houdt $x het type any. Geef elk type een eigen case.")},
		{when: "…", with: both(stillAny, typedTwin), write: "$v", help: i18n.T(
			"$x itself keeps the type any. In this case, $v is the same value with the type of the case: use $v.",
			"$x zelf houdt het type any. In deze case is $v dezelfde waarde met het type van de case: gebruik $v.")},
		{when: "…", with: both(stillAny, unnamedSwitch), write: "$x := $x.(type)", help: i18n.T(
			"$x keeps the type any, unless the switch gives it the type of each case: switch $fix.",
			"$x houdt het type any, tenzij de switch er het type van elke case aan geeft: switch $fix.")},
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

// typeCase returns the innermost type switch around the error, and its case that holds the error.
func (s *site) typeCase() (*ast.TypeSwitchStmt, *ast.CaseClause) {
	if statement, ok := innermost[*ast.TypeSwitchStmt](s); ok {
		for _, clause := range statement.Body.List {
			if offsetOf(clause.Pos()) <= s.offset && s.offset < offsetOf(clause.End()) {
				return statement, clause.(*ast.CaseClause)
			}
		}
	}
	return nil, nil
}

// stillAny reports whether the error is about the any that a switch around it asks the type of, in
// a case that names a type. It makes that $x, and the variable of the switch $v, which can be empty.
func stillAny(s *site) bool {
	statement, clause := s.typeCase()
	if clause == nil || len(clause.List) == 0 {
		return false
	}
	m := cached(`^(?:(\S+)\s*:=\s*)?([\pL\d_]+)\.\(type\)$`).FindStringSubmatch(s.source(statement.Assign))
	if m == nil {
		return false
	}

	for _, name := range m[1:] {
		isAbout := func(reading string) bool { return strings.Contains(" "+reading, " "+name+" ‹any›") }
		if name != "" && slices.ContainsFunc(s.readings, isAbout) {
			s.vars["x"], s.vars["v"] = name, m[1]
			return true
		}
	}
	return false
}

func sharesCase(s *site) bool {
	_, clause := s.typeCase()
	return len(clause.List) > 1
}

// typedTwin reports whether the switch has a variable other than $x, and picks out $x.
func typedTwin(s *site) bool {
	return s.vars["v"] != "" && s.vars["v"] != s.vars["x"] && s.pick("$x", s.offset)
}

// unnamedSwitch reports whether the switch has no variable, and picks out its $x.(type).
func unnamedSwitch(s *site) bool {
	statement, _ := s.typeCase()
	s.pickNode(statement.Assign)
	return s.vars["v"] == ""
}
