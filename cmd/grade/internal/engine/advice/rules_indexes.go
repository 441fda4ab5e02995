package advice

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// indexRules are about indexes and slice expressions.
func indexRules() []rule {
	negativeHelp := i18n.T(
		"Go has no negative indexes. Count back from the length: $fix.",
		"Go kent geen negatieve indexen. Tel terug vanaf de lengte: $fix.")
	const negative = "index -$number ‹› must not be negative"

	return []rule{
		{when: negative, match: "$y[-$number]", write: "$y[len($y)-$number]", help: negativeHelp},
		{when: negative, match: "$y[$more:-$number]", write: "$y[$more:len($y)-$number]", help: negativeHelp},
		{when: negative, match: "$y[-$number:$more]", write: "$y[len($y)-$number:$more]", help: negativeHelp},
		{when: "index $number out of bounds [0:$count]", help: i18n.T(
			"Indexes count from 0, and here they must be less than $count.",
			"Indexen tellen vanaf 0, en moeten hier kleiner zijn dan $count.")},
		{when: "index $x ‹FLOAT› must be integer", write: "int($x)", help: i18n.T(
			"An index is a whole number. Convert it: $fix.", "Een index is een geheel getal. Zet het om: $fix.")},
		{when: "{index|cannot convert} $x ‹string›", match: "$y[$x]", with: not(isInMap), help: i18n.T(
			"A slice or a string is indexed by a number. To look a value up by a text, you need a map, "+
				"such as map[string]int.",
			"Een slice of een string heeft een getal als index. Om een waarde op te zoeken met een tekst, "+
				"heb je een map nodig, "+
				"zoals map[string]int.")},
		{when: "cannot use $x ‹byte› as ‹string›", with: indexesAnElement, help: i18n.T(
			"$x is one character, and not a string. For all of that text, leave out the last index: $y. "+
				"For a string of that one character, write string($x).",
			"$x is één teken, en geen string. Voor die hele tekst laat je de laatste index weg: $y. "+
				"Voor een string van dat ene teken schrijf je string($x).")},
		{when: "cannot assign to struct field $x.$name in map", help: i18n.T(
			"A map gives a copy of its value. Change that and put it back: v := $x, then v.$name = …, then $x = v.",
			"Een map geeft een kopie van de waarde. Wijzig die en zet die terug: v := $x, dan v.$name = …, "+
				"dan $x = v.")},
		{when: "cannot assign to $x[…] (neither addressable", with: not(isCall), help: i18n.T(
			"A string cannot be changed. Make letters := []rune($x), change that, "+
				"and make a new one with string(letters).",
			"Een string kun je niet wijzigen. Maak letters := []rune($x), wijzig die, "+
				"en maak een nieuwe met string(letters).")},
		{when: "cannot assign to $x (neither addressable", with: isConstant, help: i18n.T(
			"$x is a constant, which never changes. Declare it with var instead of const.",
			"$x is een constante, en die verandert nooit. Declareer die met var in plaats van const.")},
		{when: "$x ‹› is not constant", match: "const", write: "var", help: i18n.T(
			"Only a number, a text or a bool that is known beforehand can be a const. Use var here.",
			"Alleen een getal, tekst of bool die vooraf vastligt, kan een const zijn. Gebruik hier var.")},
		{when: "cannot {index|slice} $x ‹INT›", help: digitsHelp()},
		{when: "cannot {index|slice} $x ‹CHAR›", help: i18n.T(
			"$x is already one character, so it has no elements. Use $x itself, or index the text that it came from.",
			"$x is al één teken, en heeft dus geen elementen. Gebruik $x zelf, of neem een index in de tekst "+
				"waar het uit komt.")},
		{when: "$x ‹INT› for built-in len", help: digitsHelp()},
		{when: "cannot {index|slice} $x ‹POINTER›", with: pointsToList,
			write: "(*$x)", needs: compiles, help: pointerHelp()},
		{when: "$x ‹POINTER› for built-in len", with: pointsToList, write: "*$x", needs: compiles, help: pointerHelp()},
		{when: "cannot {index|slice} $x ‹$type›", with: isOwnStruct, help: structHelp()},
		{when: "$x ‹$type› for built-in len", with: isOwnStruct, help: structHelp()},
		{when: "cannot index $x ‹FUNC›", match: "$x[$list]", write: "$x($list) | $x()[$list]", help: i18n.T(
			"$x is a function. Square brackets take an element, and parentheses make a call: $fix.",
			"$x is een functie. Vierkante haken nemen een element, en ronde haakjes maken een aanroep: $fix.")},
		{when: "cannot index $x ‹FUNC›", help: i18n.T(
			"$x is a function. Square brackets take an element, and parentheses make a call: $x(…).",
			"$x is een functie. Vierkante haken nemen een element, en ronde haakjes maken een aanroep: $x(…).")},
		{when: "cannot call $x ‹SLICE|ARRAY|MAP|string›", match: "$x($a)", write: "$x[$a]", help: i18n.T(
			"Parentheses call a function. An index or a key stands between square brackets: $fix.",
			"Ronde haakjes roepen een functie aan. Een index of een sleutel staat tussen vierkante haken: $fix.")},
		{when: "cannot call $x ‹›", match: "$x()", write: "$x", help: i18n.T(
			"$x is a value, and not a function. Leave out the parentheses.",
			"$x is een waarde, en geen functie. Laat de haakjes weg.")},
		{when: "cannot call $x ‹$type›", help: i18n.T(
			"$x is a variable of type $type here, and not a function. If a function has the same name, "+
				"rename the variable.",
			"$x is hier een variabele van type $type, en geen functie. Heeft een functie dezelfde naam, "+
				"hernoem dan de variabele.")},
	}
}

func digitsHelp() i18n.Text {
	return i18n.T(
		"$x is a number, which has no length or elements. To work with its digits, make a text of it: "+
			"strconv.Itoa($x).",
		"$x is een getal, en dat heeft geen lengte of elementen. Om met de cijfers te werken, maak je er tekst van: "+
			"strconv.Itoa($x).")
}

func isInMap(s *site) bool { return isMapNamed(s, s.vars["y"]) }

// indexesAnElement reports whether $x is like words[i][j], and makes words[i] $y.
func indexesAnElement(s *site) bool {
	e, _ := parser.ParseExpr(s.vars["x"])
	outer, ok := e.(*ast.IndexExpr)
	if ok {
		_, ok = outer.X.(*ast.IndexExpr)
		s.vars["y"] = types.ExprString(outer.X)
	}
	return ok
}

func isCall(s *site) bool { return strings.HasSuffix(s.vars["x"], ")") }

func isConstant(s *site) bool {
	for n := range ast.Preorder(s.parsed(s.index)) {
		g, ok := n.(*ast.GenDecl)
		if ok && g.Tok == token.CONST && slices.Contains(gosrc.DeclaredNames(g), s.vars["x"]) {
			return true
		}
	}
	return false
}
