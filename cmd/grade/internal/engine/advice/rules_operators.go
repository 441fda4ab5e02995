package advice

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// operatorRules are about operators, conditions, indexes and ranges on values that do not take them.
func operatorRules() []rule {
	return slices.Concat(rangeRules(), anyRules(), arithmeticRules(), orderRules(), conditionRules(), indexRules())
}

func rangeRules() []rule {
	return []rule{
		{when: "…", with: indexForElement, write: "_, $v", needs: compiles, help: i18n.T(
			"With one variable, range gives the index, not the element as Python's for does. For the element, "+
				"write for _, $v := range ….",
			"Met één variabele geeft range de index, en niet het element zoals de for van Python. "+
				"Voor het element schrijf je "+
				"for _, $v := range ….")},
		{when: "…", with: swappedRange, write: "$v, $k", needs: compiles, help: i18n.T(
			"range gives the index first, and then the element: for $fix := range ….",
			"range geeft eerst de index, en dan het element: for $fix := range ….")},
		{when: "cannot use $x ‹int› as ‹string|CHAR› value in", with: countsElements,
			write: "$y[$x] | rune($y[$x])", help: i18n.T(
				"$x is a position in $y. What stands there is $fix.", "$x is een positie in $y. Wat daar staat, is $fix.")},
		{when: "range over $x ‹INT› permits only one", match: "_, $v := range",
			write: "$v := range", help: countingHelp()},
		{when: "range over $x ‹INT› permits only one", help: countingHelp()},
		{when: "cannot range over $x ‹FLOAT›", write: "int($x)", help: i18n.T(
			"A range counts only up to a whole number. Convert it first: $fix.",
			"Een range telt alleen tot een geheel getal. Zet het eerst om: $fix.")},
		{when: "cannot range over $x ‹POINTER›", with: pointsToList,
			write: "*$x", needs: compiles, help: pointerHelp()},
		{when: "cannot range over $x ‹$type›", with: isOwnStruct, help: structHelp()},
	}
}

func countingHelp() i18n.Text {
	return i18n.T(
		"A range over a number gives one value, which counts from 0: for i := range $x. For elements, "+
			"range over the slice itself.",
		"Een range over een getal geeft één waarde, die vanaf 0 telt: for i := range $x. "+
			"Voor elementen doe je range over de slice zelf.")
}

func pointerHelp() i18n.Text {
	return i18n.T(
		"$x is a pointer. A * gives what it points to: $fix.",
		"$x is een pointer. Een * geeft waar die naar wijst: $fix.")
}

func structHelp() i18n.Text {
	return i18n.T(
		"$x is a $type, a struct, and not a slice itself. Name the field that holds the elements, as in $x.field.",
		"$x is een $type, een struct, en zelf geen slice. Noem het veld waar de elementen in zitten, zoals $x.veld.")
}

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

func arithmeticRules() []rule {
	powerHelp := i18n.T(
		"Go has no operator for a power. Multiply, or use math.Pow, which works on float64: $fix.",
		"Go heeft geen operator voor een macht. Vermenigvuldig, of gebruik math.Pow, dat met float64 werkt: $fix.")
	appendHelp := i18n.T(
		"Go cannot add to a slice with +. Use append: $fix.",
		"Go kan niet met + aan een slice toevoegen. Gebruik append: $fix.")
	repeatHelp := i18n.T(
		"Unlike Python, Go cannot repeat with *. Write $fix.",
		"Anders dan Python kan Go niet herhalen met *. Schrijf $fix.")
	equalHelp := i18n.T(
		"Go cannot compare slices or maps with == or !=. Write $fix.",
		"Go kan slices en maps niet vergelijken met == of !=. Schrijf $fix.")
	logicHelp := i18n.T(
		"A single $op works on the bits of numbers. Between conditions, write $op$op.",
		"Eén $op werkt op de bits van getallen. Tussen voorwaarden schrijf je $op$op.")

	return []rule{
		{when: "cannot indirect", match: "$x ** 2", write: "$x * $x", help: powerHelp},
		{when: "cannot indirect", match: "$x ** $y",
			write: "math.Pow($x, $y) | int(math.Pow(float64($x), float64($y)))", help: powerHelp},
		{when: "cannot indirect", match: "**", help: i18n.T(
			"Go has no operator for a power. Use math.Pow(x, y), which works on float64.",
			"Go heeft geen operator voor een macht. Gebruik math.Pow(x, y), dat met float64 werkt.")},
		{when: "operator ^ not defined on $x ‹FLOAT›", match: "$x ^ $y", write: "math.Pow($x, $y)", help: powerHelp},
		{when: "cannot indirect $x ‹SLICE›", match: "*$x)", write: "$x...)", help: spreadHelp()},
		{when: "operator % not defined on $x ‹FLOAT›", match: "$x % $y", write: "math.Mod($x, $y)", help: i18n.T(
			"In Go, %% is only for whole numbers. For a float64, write $fix.",
			"In Go is %% alleen voor gehele getallen. Voor een float64 schrijf je $fix.")},
		{when: "operator $op not defined on … ‹bool›", with: named("op", "& |"), match: "$op",
			write: "$op$op", help: logicHelp},

		{when: "cannot use ~", match: "~$x", write: "!$x | ^$x", help: i18n.T(
			"Go has no operator ~. Write $fix.", "Go heeft geen operator ~. Schrijf $fix.")},
		{when: "$x ‹› $op $y ‹INT›", match: "len($x $op $y)", write: "len($x) $op $y", needs: compiles, help: i18n.T(
			"The ) of len stands too far to the right. Write $fix.",
			"Het ) van len staat te ver naar rechts. Schrijf $fix.")},

		// Strings.
		{when: "…", match: "$text % ($list)", with: hasVerb, write: "fmt.Sprintf($text, $list)", help: percentHelp()},
		{when: "…", match: "$text % $y", with: hasVerb, write: "fmt.Sprintf($text, $y)", help: percentHelp()},
		{when: "$x ‹string› * $y ‹INT›", match: "$x * $y", write: "strings.Repeat($x, $y)", help: repeatHelp},
		{when: "$x ‹string› * $y ‹INT›", match: "$y * $x", write: "strings.Repeat($x, $y)", help: repeatHelp},
		{when: "$x ‹rune› * $y ‹int›", match: "$text * $y",
			write: "strings.Repeat(string($x), $y)", needs: compiles, help: repeatHelp},
		{when: "operator - not defined on $x ‹string›", help: i18n.T(
			`Texts can only be joined, with +. To take a piece out, use strings.ReplaceAll($x, piece, ""). `+
				`To calculate, `+
				`read the number first with strconv.Atoi.`,
			`Teksten kun je alleen aan elkaar plakken, met +. Een stuk haal je eruit met strings.ReplaceAll($x, `+
				`stuk, ""). `+
				`Om te rekenen lees je eerst het getal met strconv.Atoi.`)},

		// Slices and maps.
		{when: "$x ‹SLICE› * $y ‹INT›", match: "$x * $y", write: "slices.Repeat($x, $y)", help: repeatHelp},
		{when: "operator + not defined on $x ‹SLICE›", match: "$x += $a",
			write: "$x = append($x, $a...)", help: appendHelp},
		{when: "operator + not defined on $x ‹SLICE›", match: "$x + $y", write: "append($x, $y...)", help: appendHelp},
		{when: "$x ‹SLICE› += $y ‹›", match: "$x += $y", write: "$x = append($x, $y)", help: appendHelp},
		{when: "$x ‹SLICE› + $y ‹›", match: "$x + $y", write: "append($x, $y)", help: appendHelp},
		{when: "$x ‹slice|map› {==|!=} $y ‹›", with: both(isEmptyLiteral, operation),
			write: "len($x) $op 0", help: emptyHelp()},
		{when: "$x ‹slice› == $y ‹›", match: "$x == $y", write: "slices.Equal($x, $y)", help: equalHelp},
		{when: "$x ‹slice› != $y ‹›", match: "$x != $y", write: "!slices.Equal($x, $y)", help: equalHelp},
		{when: "$x ‹map› == $y ‹›", match: "$x == $y", write: "maps.Equal($x, $y)", help: equalHelp},
		{when: "$x ‹map› != $y ‹›", match: "$x != $y", write: "!maps.Equal($x, $y)", help: equalHelp},
	}
}

func percentHelp() i18n.Text {
	return i18n.T(
		"Go formats with a function, not with %%: $fix.",
		"Go formatteert met een functie, niet met %%: $fix.")
}

func spreadHelp() i18n.Text {
	return i18n.T(
		"$x is a whole slice. To pass its elements one by one, write $x... with three dots behind it.",
		"$x is een hele slice. Om de elementen een voor een mee te geven, schrijf je $x... met drie punten erachter.")
}

// orderRules are about values that Python can order, or can be taught to, and Go cannot.
func orderRules() []rule {
	const (
		ordered    = "… {<|>|<=|>=} … (operator … not defined on "
		comparison = "$x $op $y"
	)
	sortFuncHelp := i18n.T(
		"Go orders only numbers and texts by itself. For a $type, use slices.SortFunc, slices.MinFunc or "+
			"slices.MaxFunc, with a function that compares two: func(a, b $type) int.",
		"Go ordent alleen getallen en teksten vanzelf. Voor een $type gebruik je slices.SortFunc, slices.MinFunc of "+
			"slices.MaxFunc, met een functie die er twee vergelijkt: func(a, b $type) int.")
	fieldsHelp := i18n.T(
		"Go orders only numbers and texts, and has no __lt__. Compare the fields that decide, one by one.",
		"Go ordent alleen getallen en teksten, en heeft geen __lt__. Vergelijk de velden die beslissen, een voor een.")

	return []rule{
		// Inside Compare itself, that call would compile and never end.
		{when: ordered, match: comparison, with: not(inCompare),
			write: "$x.Compare($y) $op 0", needs: compiles, help: i18n.T(
				"In Go, $op orders only numbers and texts, and calls no method by itself. Write $fix.",
				"In Go ordent $op alleen getallen en teksten, en roept het zelf geen methode aan. Schrijf $fix.")},
		{when: ordered + "slice", match: comparison, write: "slices.Compare($x, $y) $op 0", needs: compiles, help: i18n.T(
			"Unlike Python, Go cannot order slices with $op. Write $fix.",
			"Anders dan Python kan Go slices niet ordenen met $op. Schrijf $fix.")},
		{when: ordered + "struct", help: fieldsHelp},
		{when: ordered + "pointer", help: fieldsHelp},
		{when: "… ‹$type› cannot be ordered", with: isOwnStruct, help: fieldsHelp},
		{when: "$type does not satisfy …cmp….Ordered", match: "cmp.", with: isOwnStruct, help: fieldsHelp},
		{when: "$type does not satisfy …cmp….Ordered", with: isOwnStruct, help: sortFuncHelp},
		{when: "operator {+|-|*|/|%} not defined on $x ‹$type›", with: isOwnStruct, help: i18n.T(
			"$x is a $type, and Go has no $op for a struct. Calculate with its fields, or write a method that does.",
			"$x is een $type, en Go heeft geen $op voor een struct. Reken met de velden, "+
				"of schrijf een methode die dat doet.")},
	}
}

func inCompare(s *site) bool {
	f := s.function()
	return f != nil && f.Name.Name == "Compare"
}

func isCompare(s *site) bool { return cached(`\.Compare\(.*\)$`).MatchString(s.vars["x"]) }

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

func hasVerb(s *site) bool { return strings.Contains(s.vars["text"], "%") }

func isEmptyLiteral(s *site) bool { return strings.HasSuffix(s.vars["y"], "{}") }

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

func pointsToList(s *site) bool { return !isOwnStruct(s) }

// indexForElement looks for an int in the message that is the only variable of a range
// around the error. It makes that $v, and picks it out in the head of the loop.
func indexForElement(s *site) bool {
	for _, l := range s.locals() {
		loop, ok := l.by.(*ast.RangeStmt)
		if !ok || loop.Value != nil || !l.existsAt(s.offset) {
			continue
		}
		for _, reading := range s.readings {
			// A division by an index is more likely meant as one.
			isIndex := isOneOf(l.name, "i j k n") && strings.Contains(reading, "‹float")
			reading = " " + strings.TrimPrefix(reading, "cannot use ")
			isNamed := strings.Contains(reading, " "+l.name+" ‹int›") || strings.HasPrefix(reading, " "+l.name+".")
			if isNamed && !isIndex {
				s.pickNode(loop.Key)
				s.vars["v"] = l.name
				return true
			}
		}
	}
	return false
}

// swappedRange looks for a range around the error whose second variable is named like an index, while
// the message names one of the two. It makes them $k and $v, and picks them out.
func swappedRange(s *site) bool {
	for _, n := range s.path() {
		loop, ok := n.(*ast.RangeStmt)
		if !ok || loop.Value == nil {
			continue
		}
		k, v := s.source(loop.Key), s.source(loop.Value)
		message := " " + s.readings[0]
		if isOneOf(v, "i j index idx pos") && !isOneOf(k, "i j index idx pos") &&
			(strings.Contains(message, " "+k+" ‹int›") || strings.Contains(message, "index "+v+" ‹")) {
			s.start, s.end = offsetOf(loop.Key.Pos()), offsetOf(loop.Value.End())
			s.vars["k"], s.vars["v"] = k, v
			return true
		}
	}
	return false
}

// countsElements reports whether $x is the counter of a loop whose head holds len($y).
func countsElements(s *site) bool {
	return s.namesake(func(l local) bool {
		line := s.lineAt(l.at)
		length := cached(`^\s*for\b.*\blen\(([\pL\d_.]+)\)`).FindStringSubmatch(line)
		if length != nil {
			s.vars["y"] = length[1]
		}
		return length != nil && l.existsAt(s.offset)
	})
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

func isInMap(s *site) bool { return isMapNamed(s, s.vars["y"]) }
