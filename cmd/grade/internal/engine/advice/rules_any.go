package advice

import (
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// anyRules are about a value of type any that is used as what it holds.
func anyRules() []rule {
	switchHelp := i18n.T(
		"$x has the type any, so Go does not know what is in it. Ask first, "+
			"with switch v := $x.(type) { case []string: … }. "+
			"In each case, v has that type.",
		"$x heeft het type any, dus Go weet niet wat erin zit. Vraag het eerst, "+
			"met switch v := $x.(type) { case []string: … }. "+
			"In elke case heeft v dat type.")
	assertHelp := i18n.T(
		"$x has the type any, so Go does not know what is in it. $x.($type) takes out the $type, "+
			"and panics on anything else. "+
			"To test first, write v, ok := $x.($type), or switch v := $x.(type).",
		"$x heeft het type any, dus Go weet niet wat erin zit. $x.($type) haalt er een $type uit, "+
			"en geeft anders een panic. "+
			"Eerst testen kan met v, ok := $x.($type), of met switch v := $x.(type).")
	someHelp := i18n.T(
		"In Go, any is a type and not Python's function. Join the tests with ||, or look for one that is true "+
			"in a loop with for … range.",
		"In Go is any een type, en niet de functie van Python. Verbind de testen met ||, of zoek er een die true is "+
			"in een lus met for … range.")
	testHelp := i18n.T(
		"$x.($list) gives the value itself. A second result says whether it has that type: $fix.",
		"$x.($list) geeft de waarde zelf. Een tweede resultaat zegt of die dat type heeft: $fix.")
	asInt := func(s *site) bool {
		s.vars["type"] = "int"
		return true
	}

	return []rule{
		{when: "cannot use any(… ‹any› as ‹bool›", match: "any($a)", help: someHelp},
		{when: "operator ! not defined on any(", match: "any($a)", help: someHelp},
		{when: "non-boolean condition", match: "^ if|for any($a) $end", help: someHelp},
		{when: "non-boolean condition", match: "if $x.($list) $end", write: "if _, ok := $x.($list); ok", help: testHelp},
		{when: "operator ! not defined on", match: "if !$x.($list) $end",
			write: "if _, ok := $x.($list); !ok", help: testHelp},
		{when: "…", match: "if $x.(type) == $a $end", write: "if _, ok := $x.($a); ok", needs: compiles, help: i18n.T(
			".(type) works only in a switch. To test for one type, ask for a second result: $fix.",
			".(type) werkt alleen in een switch. Om op één type te testen, vraag je een tweede resultaat: $fix.")},
		{when: "$name (type) is not an expression", match: "if $x == $name $end",
			write: "if _, ok := $x.($name); ok", needs: compiles, help: i18n.T(
				"$name is a type, and == compares values. To test whether $x holds that type, write $fix.",
				"$name is een type, en == vergelijkt waarden. Om te testen of $x dat type bevat, schrijf je $fix.")},
		{when: "cannot {range over|index|slice} $x ‹any›", help: switchHelp},
		{when: "$x ‹any› for built-in", help: switchHelp},
		{when: "$x.$name undefined (type ‹any›", help: switchHelp},
		{when: "cannot convert $x ‹any› to ‹$type›", match: "$type($x)", write: "$x.($type)", help: assertHelp},
		{when: "cannot use $x ‹any› as ‹$type›", write: "$x.($type)", help: assertHelp},
		{when: "index $x ‹any› must be integer", with: asInt, write: "$x.(int)", help: assertHelp},
		{when: "$x {<|>|<=|>=} … (operator … not defined on interface)", with: asInt,
			write: "$x.(int)", needs: compiles, help: assertHelp},
		{when: "… {<|>|<=|>=} $x (operator … not defined on interface)", with: asInt,
			write: "$x.(int)", needs: compiles, help: assertHelp},
		{when: "… {<|>|<=|>=} … (operator … not defined on interface)", help: i18n.T(
			"Go cannot use $op on a value of type any. Take the number out first, with n, ok := value.(int), "+
				"or in a switch v := value.(type), and compare that.",
			"Go kan $op niet gebruiken op een waarde van type any. Haal eerst het getal eruit, met "+
				"n, ok := value.(int) of in een switch v := value.(type), en vergelijk dat.")},
		{when: "operator … not defined on $x ‹any›", help: switchHelp},
		{when: "…use of .(type) outside type switch", match: "$x.(type)", help: i18n.T(
			".(type) works only in a switch: switch v := $x.(type) { case int: … }. For one type, write v, "+
				"ok := $x.(int).",
			".(type) werkt alleen in een switch: switch v := $x.(type) { case int: … }. Voor één type schrijf je v, "+
				"ok := $x.(int).")},
		{when: "$x ‹NUMBER› is not an interface", match: "$x.($name)",
			write: "$name($x)", needs: compiles, help: i18n.T(
				"$x.($name) is only for a value of type any. To convert a number, write $fix.",
				"$x.($name) is alleen voor een waarde van type any. Om een getal om te zetten, schrijf je $fix.")},
		{when: "$x ‹$type› is not an interface", help: i18n.T(
			"Go already knows that $x is a $type. Asking for its type with .(…) is only for a value of type any.",
			"Go weet al dat $x een $type is. Naar het type vragen met .(…) is alleen voor een waarde van type any.")},
	}
}
