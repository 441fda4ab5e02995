package advice

import (
	"go/token"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/text/i18n"
)

const outsideFunction = "non-declaration statement"

// declarationRules are about the syntax of imports, functions, types and variables.
func declarationRules() []rule {
	return slices.Concat(importRules(), functionRules(), typeRules(), variableRules())
}

func importRules() []rule {
	return []rule{
		{when: "package statement must be first", help: i18n.T(
			"A Go file starts with its package line. Copy that from the skeleton, and put it before all other code.",
			"Een Go-bestand begint met de package-regel. Neem die over uit de startcode, "+
				"en zet die voor alle andere code.")},
		{match: "^ from math import $name", help: i18n.T(
			`Go has no from … import. Write import "math", and then its names with a capital, such as math.Sqrt.`,
			`Go heeft geen from … import. Schrijf import "math", en dan de namen met een hoofdletter, `+
				`zoals math.Sqrt.`)},
		{match: "^ from $x import", help: i18n.T(
			`Go has no from … import. Import a whole package, as in import "strings", and write strings.ToUpper.`,
			`Go heeft geen from … import. Importeer een heel package, zoals import "strings", `+
				`en schrijf strings.ToUpper.`)},
		{match: "^ import $name $eol", write: `import "$name"`, help: i18n.T(
			"In Go, the name of a package stands between double quotes: $fix.",
			"In Go staat de naam van een package tussen dubbele aanhalingstekens: $fix.")},
		{match: "^ import $text, $x $eol", write: "import (\n\t$text\n\t$x\n)", help: i18n.T(
			"Several imports stand in import ( … ), each on its own line and without commas.",
			"Meerdere imports staan in import ( … ), elk op een eigen regel en zonder komma's.")},
		{when: "unexpected comma in grouped declaration", match: "^ $list, $eol", write: "$list", help: i18n.T(
			"Leave out the comma: between these parentheses, each item has a line of its own.",
			"Laat de komma weg: tussen deze haakjes heeft elk onderdeel een eigen regel, zonder ',' erachter.")},
		{when: "{unexpected keyword import|imports must appear}", help: i18n.T(
			"Imports stand at the top of the file, right under the package line. Move this one there.",
			"Imports staan bovenaan in het bestand, vlak onder de package-regel. Verplaats deze daarheen.")},
	}
}

func functionRules() []rule {
	funcHelp := i18n.T(
		"A function starts with func in Go. Each parameter has its type behind it, the result's type follows, and the "+
			"body stands between braces: func $name(n int) int { … }.",
		"Een functie begint in Go met func. Achter elke parameter staat zijn type, "+
			"dan volgt het type van het resultaat, "+
			"en de code staat tussen accolades: func $name(n int) int { … }.")

	return []rule{
		{match: "^ def|function|fun|fn|Func $name($more) $eol", help: funcHelp},
		{match: "^ def|function|fun|fn|Func $name($more):", help: funcHelp},
		{when: outsideFunction, match: "^ def|function|fun|fn|Func $name", write: "func $name", help: funcHelp},
		{match: "^ def|function $name", help: funcHelp},
		{when: outsideFunction, match: "^ $list $name($more) {", with: startsWithType, help: funcHelp},
		{match: "^ func $k.$name(", help: i18n.T(
			"A method has no dot in its first line. Its receiver, a name and a type, stands between parentheses "+
				"before its own name: func (x *T) $name(…).",
			"Een methode heeft geen punt op de eerste regel. De receiver, een naam en een type, staat tussen haakjes "+
				"voor de eigen naam: func (x *T) $name(…).")},
		{match: "$name: $x", with: both(lineStartsWith("func "), insideParentheses), write: "$name $x", help: i18n.T(
			"A parameter's type follows its name without a colon: $fix.",
			"Het type van een parameter volgt op de naam, zonder dubbele punt: $fix.")},
		{match: ") -> None", with: lineStartsWith("func "), write: ")", help: i18n.T(
			"Go needs no -> None. A function without a result has nothing behind its parameters.",
			"Go heeft geen -> None nodig. Bij een functie zonder resultaat staat er niets achter de parameters.")},
		{match: ") -> $x", with: lineStartsWith("func "), write: ") $x", help: i18n.T(
			"The result's type follows the parameters without ->.",
			"Het type van het resultaat volgt op de parameters, zonder ->.")},
		{match: "): $x {", with: lineStartsWith("func "), write: ") $x {", help: i18n.T(
			"The result's type follows the parameters without a colon.",
			"Het type van het resultaat volgt op de parameters, zonder dubbele punt.")},
		{when: "unexpected = in parameter list", match: "$name $x = $a", write: "$name $x", help: i18n.T(
			"Go has no default values for parameters. Write $fix, and give $name in every call.",
			"Go kent geen standaardwaarden voor parameters. Schrijf $fix, en geef $name mee bij elke aanroep.")},
		{when: "unexpected = in parameter list", help: i18n.T(
			"Go has no default values for parameters. Give the parameter a type, and a value in every call.",
			"Go kent geen standaardwaarden voor parameters. Geef de parameter een type, "+
				"en een waarde bij elke aanroep.")},
		{when: "unexpected comma after top level", match: ") $a, $list {", write: ") ($a, $list) {", help: i18n.T(
			"Several results stand between parentheses: ($a, $list).",
			"Meerdere resultaten staan tussen haakjes: ($a, $list).")},
		{when: "unexpected name $name, expected (", match: "^ func $name(", with: isNested,
			write: "$name := func(", help: i18n.T(
				"A function inside another has no name after func. Put it in a variable, $name := func(…) { … }, "+
					"or move it out.",
				"Een functie in een andere heeft geen naam na func. Zet die in een variabele, $name := func(…) { … }, "+
					"of erbuiten.")},
	}
}

func typeRules() []rule {
	return []rule{
		{match: "^ class $name", write: "type $name struct", help: i18n.T(
			"Go has no classes. List the fields in type $name struct { … }, and write each method below it, as "+
				"func (x *$name) Name() { … }.",
			"Go heeft geen klassen. Som de velden op in type $name struct { … }, en schrijf elke methode eronder, als "+
				"func (x *$name) Naam() { … }.")},
		{match: "^ type|struct $name {", write: "type $name struct {", help: i18n.T(
			"A type with fields starts as type $name struct {.",
			"Een type met velden begint als type $name struct {.")},
		{when: "unexpected :, expected type", match: "^ $name: $list $eol", write: "$name $list", help: i18n.T(
			"A field's type follows its name without a colon: $fix.",
			"Het type van een veld volgt op de naam, zonder dubbele punt: $fix.")},
		{when: "unexpected comma in struct type", match: "^ $name $a, $eol", write: "$name $a", help: i18n.T(
			"Each field of a struct has a line of its own, without a ',' behind it.",
			"Elk veld van een struct heeft een eigen regel, zonder ',' erachter.")},
		{when: "unexpected {=|:=}…{expected type|in struct type}", help: i18n.T(
			"A struct lists only the names and types of its fields. Give them their values where you make one, "+
				"in its New function.",
			"Een struct somt alleen de namen en types van de velden op. Hun waarde geef je waar je er een maakt, "+
				"in de New-functie.")},
		{match: "int|string|float64|bool|rune|byte []", write: "[]$word", help: i18n.T(
			"The brackets of a slice come before the type in Go: $fix.",
			"De haken van een slice staan in Go voor het type: $fix.")},
	}
}

func variableRules() []rule {
	varHelp := i18n.T(
		"In Go, the name comes first and its type after it: $fix. With :=, the type follows from the value.",
		"In Go komt eerst de naam en dan het type: $fix. Met := volgt het type uit de waarde.")
	topHelp := i18n.T(
		"Outside a function, a variable is made with var: $fix …. Only inside one can you use := and =.",
		"Buiten een functie maak je een variabele met var: $fix …. Alleen in een functie kun je := en = gebruiken.")
	const types = "int|int64|string|String|float64|float|double|bool|boolean|rune|byte|char"

	return []rule{
		{with: keywordAsName, help: i18n.T(
			"$name is a keyword in Go, so it cannot be a name. Choose another one.",
			"$name is een sleutelwoord in Go, en kan dus geen naam zijn. Kies een andere.")},
		{match: "^ var|const $name $more :=", with: spaceBeforeMore, write: "$word $name$more =", help: i18n.T(
			"After $word comes =. Write either $fix …, or $name := … without $word.",
			"Na $word komt =. Schrijf ofwel $fix …, ofwel $name := … zonder $word.")},
		{match: "^ if __name__", help: i18n.T(
			"Go needs no test of __name__: a program starts in func main() { … }.",
			"Go heeft geen test op __name__ nodig: een programma begint in func main() { … }.")},
		{when: outsideFunction, match: "^ $name :=", with: notIndented, write: "var $name =", help: topHelp},
		{when: outsideFunction, match: "^ $name =", with: notIndented, write: "var $name =", help: topHelp},
		{match: "^ let $name =", write: "$name :=", help: i18n.T(
			"Go has no let. A new variable is made with :=.",
			"Go heeft geen let. Een nieuwe variabele maak je met :=.")},
		{match: "^ " + types + " $name =", write: "var $name $word =", help: varHelp},
		{match: "^ " + types + " $name :=", write: "var $name $word =", help: varHelp},
		{match: "^ " + types + " $name $end", write: "var $name $word", help: varHelp},
		{match: "^ $name " + types + " =", write: "var $name $word =", help: varHelp},
		{match: "^ $name " + types + " :=", write: "var $name $word =", help: varHelp},
		{when: "…", match: "^ $name: " + types + " =", write: "var $name $word =", help: varHelp},
		{match: "^ var $name: $x", write: "var $name $x", help: varHelp},
	}
}

func startsWithType(s *site) bool {
	return lex(s.vars["list"], 0)[0].isOneOf(
		"int string String void bool boolean float double float64 public private static")
}

// insideParentheses reports whether a parenthesis is open where the match starts.
func insideParentheses(s *site) bool {
	start, _ := s.lineSpan(s.start)
	return strings.Count(s.text[start:s.start], "(") > strings.Count(s.text[start:s.start], ")")
}

func notIndented(s *site) bool { return indentation(s.lineAt(s.offset)) == "" }

// isNested reports whether a function is meant to stand inside another. If it is not
// indented, the one before it more likely lacks a closing brace.
func isNested(s *site) bool { return !notIndented(s) || s.unclosedBrace() < 0 }

// spaceBeforeMore puts a space before $more, unless that is empty.
func spaceBeforeMore(s *site) bool {
	s.vars["more"] = strings.TrimRight(" "+s.vars["more"], " ")
	return true
}

// keywordAsName looks for a keyword that is used as a variable, and makes it $name.
func keywordAsName(s *site) bool {
	line := matcher{s.text, s.lexemesAt(s.offset)}
	for i, l := range line.line {
		if !token.IsKeyword(l.text) || l.isOneOf("if for else return switch case var") {
			continue
		}
		before, after := line.at(i-1), line.at(i+1)
		isParameter := before.isOneOf("( ,") && after.isOneOf("int string float64 bool rune , )") &&
			l.isOneOf("type default range go select package interface const map")
		isField := i == 0 && len(line.line) == 2 && after.isOneOf("int string float64 bool") && l.text != "chan"
		if after.isOneOf(":= = +=") || before.text == "var" || isParameter || isField {
			s.vars["name"] = l.text
			return true
		}
	}
	return false
}
