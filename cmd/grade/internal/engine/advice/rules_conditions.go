package advice

import (
	"go/ast"
	"strings"

	"example.com/grade/cmd/grade/internal/text/i18n"
)

// conditionRules are about conditions that are no bool.
func conditionRules() []rule {
	truthHelp := i18n.T(
		"A condition in Go is true or false itself; unlike in Python, zero and empty do not count as false. "+
			"Write $fix.",
		"Een voorwaarde is in Go zelf true of false; anders dan in Python tellen nul en leeg niet als false. "+
			"Schrijf $fix.")
	eachSideHelp := i18n.T(
		"Each side of || is a whole comparison. Name the value again: $fix.",
		"Elke kant van || is een volledige vergelijking. Noem de waarde opnieuw: $fix.")
	compareHelp := i18n.T(
		"Compare gives a number: negative if the first is lower, 0 if they are equal, and positive if it is higher. "+
			"Test that number, as in $x < 0.",
		"Compare geeft een getal: negatief als de eerste lager is, 0 als ze gelijk zijn, en positief als die "+
			"hoger is. Test dat getal, zoals in $x < 0.")
	boolHelp := i18n.T(
		"In Go, a bool is true or false, without quotes, and no number or text counts as one. Write $fix.",
		"Een bool is in Go true of false, zonder aanhalingstekens, en geen getal of tekst telt daarvoor. "+
			"Schrijf $fix.")
	asBool := map[string]string{
		"0": "false", `"false"`: "false", `"False"`: "false", "1": "true", `"true"`: "true", `"True"`: "true",
	}
	const isSet = `$x != 0 | $x != "" | len($x) > 0 | $x != nil`

	return []rule{
		{when: "$x ‹bool› {<|<=|>|>=|==} $y ‹NUMBER|string›", with: chained,
			write: "$x && $middle $op $y", help: i18n.T(
				"Unlike Python, Go cannot chain comparisons. Join two with &&: $fix.",
				"Anders dan Python kan Go vergelijkingen niet aaneenrijgen. Verbind er twee met &&: $fix.")},
		{when: "$x ‹bool› $op $y ‹NUMBER|string›", with: both(named("op", "||"), lacksComparison),
			write: "$subject == $y", needs: compiles, help: eachSideHelp},
		{when: "operator || not defined on", match: "$y == ($list)", with: alternatives,
			write: "($tests)", needs: compiles, help: eachSideHelp},
		{when: "operator $op not defined on", with: named("op", "&& ||"), help: i18n.T(
			"In Go, $op stands only between values that are true or false, and does not choose one of two values. "+
				"Compare each side with something, as in n != 0, or write an if.",
			"In Go staat $op alleen tussen waarden die true of false zijn, en kiest het niet een van twee waarden. "+
				"Vergelijk elke kant met iets, zoals in n != 0, of schrijf een if.")},
		{when: "cannot use $x ‹int|string› as ‹bool› value in", with: translated("x", asBool),
			write: "$go", help: boolHelp},
		{when: "non-boolean condition", with: both(condition, isCompare), help: compareHelp},
		{when: "cannot use $x ‹int› as ‹bool›", with: isCompare, help: compareHelp},
		{when: "operator ! not defined on $x ‹int›", with: isCompare, help: compareHelp},
		{when: "$x ‹bool› {==|!=} $y ‹int|string›", with: both(translated("y", asBool), operation),
			write: "$x $op $go", help: boolHelp},
		{when: "$x ‹string|SLICE|MAP› == false ‹bool›", match: "$x == false",
			write: "len($x) == 0", help: truthHelp},
		{when: "cannot use $x ‹CHAR|string› as ‹bool› value in return", help: i18n.T(
			"The function's first line promises true or false, and $x is neither. Return true, false or a comparison.",
			"De eerste regel van de functie belooft true of false, en $x is geen van beide. "+
				"Geef true, false of een vergelijking terug.")},
		{when: "cannot use $x ‹NUMBER› as ‹bool› value in return", help: i18n.T(
			"The function's first line promises true or false, and $x is a number. Return the comparison that "+
				"you mean, such as $x == 0 or $x != 0.",
			"De eerste regel van de functie belooft true of false, en $x is een getal. Geef de vergelijking terug "+
				"die je bedoelt, zoals $x == 0 of $x != 0.")},
		{when: "non-boolean condition", with: condition, write: isSet, help: truthHelp},
		{when: "cannot use $x ‹NUMBER|string|SLICE|MAP|error|POINTER› as ‹bool›", with: inCondition,
			write: isSet, help: truthHelp},
		{when: "operator ! not defined on $x ‹›", match: "!$x",
			write: `$x == 0 | $x == "" | len($x) == 0 | $x == nil`, help: truthHelp},
		{when: "non-boolean condition", help: i18n.T(
			"A condition in Go is true or false itself. Compare the value with something, as in n != 0 or len(s) > 0.",
			"Een voorwaarde is in Go zelf true of false. Vergelijk de waarde met iets, "+
				"zoals in n != 0 of len(s) > 0.")},
		{when: "cannot use $x ‹bool› as ‹NUMBER›", help: i18n.T(
			"true and false are no numbers in Go. Write an if: if $x { … }.",
			"true en false zijn in Go geen getallen. Schrijf een if: if $x { … }.")},
		{when: "duplicate case $x ‹›", help: i18n.T(
			"This switch already has a case for $x. Keep one of the two.",
			"Deze switch heeft al een case voor $x. Houd er een van over.")},
		{when: "{break|continue} is not in a loop", help: i18n.T(
			"$op belongs inside a loop. To leave the function, write return.",
			"$op hoort in een lus. Om de functie te verlaten, schrijf je return.")},
	}
}

// condition makes the condition of the if or for at the error $x, and picks it out.
func condition(s *site) bool {
	for _, n := range s.path() {
		var cond ast.Expr
		switch n := n.(type) {
		case *ast.IfStmt:
			cond = n.Cond
		case *ast.ForStmt:
			cond = n.Cond
		}
		if cond != nil {
			s.pickNode(cond)
			s.vars["x"] = s.source(cond)
			return true
		}
	}
	return false
}

// chained reports whether $x is a comparison that is compared again. It picks out the
// whole chain, and sets $middle to the value that stands in both.
func chained(s *site) bool {
	_, op, middle := splitOperation(s.vars["x"])
	s.vars["middle"] = middle
	return isOneOf(op, "< <= > >= ==") && s.pick("$x $op $y", s.offset)
}

// lacksComparison reports whether $x ends in a test for equality. It picks out $y, and
// sets $subject to what is tested.
func lacksComparison(s *site) bool {
	subject, op, rest := splitOperation(s.vars["x"])
	if op == "||" {
		subject, op, _ = splitOperation(rest)
	}
	if op != "==" || !s.pick("$x || $y", s.offset) {
		return false
	}
	s.start, s.vars["subject"] = s.end-len(s.vars["y"]), subject
	return true
}

// alternatives reports whether $list is literals with || or | between them. It sets $values to
// them with commas, and $tests to a comparison of $y with each.
func alternatives(s *site) bool {
	var values, tests []string
	for i, l := range lex(s.vars["list"], 0) {
		switch {
		case i%2 == 0 && (l.isQuoted() || l.isNumber()):
			values, tests = append(values, l.text), append(tests, s.vars["y"]+" == "+l.text)
		case i%2 == 0 || !l.isOneOf("|| |"):
			return false
		}
	}
	s.vars["values"], s.vars["tests"] = strings.Join(values, ", "), strings.Join(tests, " || ")
	return len(values) > 1
}

func isCompare(s *site) bool { return cached(`\.Compare\(.*\)$`).MatchString(s.vars["x"]) }
