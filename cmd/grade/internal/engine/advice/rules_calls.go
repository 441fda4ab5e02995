package advice

import (
	"go/ast"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/text/i18n"
)

// callRules are about the number of arguments and results, and values that go nowhere.
func callRules() []rule {
	const hoisted = "$result, err := $x\nif err != nil {\n\t$fail\n}\n$before$result$after"
	hoistHelp := i18n.T(
		"$x gives two results, a value and an error, where only one fits. Put both in variables first, test err, "+
			"and go on with the value.",
		"$x geeft twee resultaten, een waarde en een error, waar er maar één past. Zet ze eerst in variabelen, "+
			"test err, en ga verder met de waarde.")
	elementsHelp := i18n.T(
		"Unlike Python, Go cannot unpack. Give each variable a value of its own: $fix.",
		"Anders dan Python kan Go niet uitpakken. Geef elke variabele een eigen waarde: $fix.")
	shorterHelp := i18n.T(
		"$name takes other arguments in Go than in Python. Here you need $fix.",
		"$name krijgt in Go andere argumenten dan in Python. Hier heb je $fix nodig.")

	return []rule{
		// Values that go nowhere.
		{when: "append($y,…) ‹› is not used", match: "append($y, $list)", write: "$y = append($y, $list)", help: i18n.T(
			"Unlike Python's append, Go's does not change the slice: it returns a longer one. Keep that: $fix.",
			"Anders dan in Python wijzigt append de slice niet: het geeft een langere terug. Bewaar die: $fix.")},
		{when: "$x ‹FUNC› is not used", write: "$x()", help: callHelp()},
		{when: "$x ‹› is not used", with: endsFunction, write: "return $x", needs: compiles, help: i18n.T(
			"A function gives its answer with return: $fix.",
			"Een functie geeft het antwoord terug met return: $fix.")},
		{when: "$x == $y ‹bool› is not used", match: "^ $x == $y", write: "$x = $y", help: i18n.T(
			"== only compares. To give $x a value, write a single =.",
			"== vergelijkt alleen. Om $x een waarde te geven, schrijf je één =.")},
		{when: "$x {+|-|*|/} $y ‹› is not used", match: "^ $x $op $y",
			write: "$x $op= $y", needs: compiles, help: i18n.T(
				"This works out a value, and does nothing with it. To change $x, write $fix.",
				"Dit berekent een waarde, en doet er niets mee. Om $x te wijzigen, schrijf je $fix.")},
		{when: "$x ‹› is not used", help: i18n.T(
			"This works out a value, and does nothing with it. Put it in a variable, return it or print it.",
			"Dit berekent een waarde, en doet er niets mee. Zet die in een variabele, "+
				"geef die terug met return of druk die af.")},
		{when: "$x (no value) used as value", match: "^ $y = $x $end", with: changesInPlace,
			write: "$x", help: inPlaceHelp()},
		{when: "$x (no value) used as value", with: changesInPlace, help: inPlaceHelp()},
		{when: "$x (no value) used as value", help: i18n.T(
			"$x returns nothing. Call it on a line of its own, or, if it is yours, give it a result in its first line.",
			"$x geeft niets terug. Roep het aan op een eigen regel of, als het van jou is, "+
				"geef het een resultaat op de eerste regel.")},

		// Several results.
		{when: "multiple-value $x ‹(…, error)›", with: both(isChained, both(hoist, onError)),
			write: hoisted, help: i18n.T(
				"$x gives a value and an error, "+
					"so Go cannot chain a call to it; the examples do that only to be short. "+
					"Put both in variables first, test err, and go on with the value.",
				"$x geeft een waarde en een error, dus Go kan er geen aanroep aan vastmaken; de voorbeelden doen dat "+
					"alleen om kort te blijven. Zet ze eerst in variabelen, test err, en ga verder met de waarde.")},
		{when: "multiple-value $x ‹(…, error)›", with: both(hoist, onError), write: hoisted, help: hoistHelp},
		{when: "multiple-value $x ‹$type›", help: i18n.T(
			"$x gives several values, $type, where one is needed. Put each in a variable first, on a line of its own.",
			"$x geeft meerdere waarden, $type, waar er één nodig is. Zet ze eerst elk in een variabele, "+
				"op een eigen regel.")},
		{when: "assignment mismatch: 1 variable but $name returns 2 values", match: "^ $y :=", with: secondIsError,
			write: "$y, err :=", help: secondHelp()},
		{when: "assignment mismatch: 1 variable but $name returns 2 values",
			with: both(secondIsError, both(wholeCall, both(hoist, onError))), write: hoisted, help: secondHelp()},
		{when: "assignment mismatch: … but $name returns 1 value", match: "^ $y, err|_|ok :=",
			write: "$y :=", help: oneResultHelp()},
		{when: "assignment mismatch: … but $name returns 1 value",
			with: named("name", "strings.split strings.fields"), help: unpackHelp()},
		{when: "assignment mismatch: … but $name returns 1 value", help: oneResultHelp()},
		{when: "assignment mismatch: $count variables but 1 value", match: "= $x $end", with: eachElement,
			write: "$elements", needs: compiles, help: elementsHelp},
		{when: "assignment mismatch: $count variables but 1 value", match: ":= $x $end", with: eachElement,
			write: "$elements", needs: compiles, help: elementsHelp},
		{when: "assignment mismatch", help: i18n.T(
			"There must be as many variables on the left as values on the right. "+
				"Write _ for a value that you do not need.",
			"Links moeten evenveel variabelen staan als rechts waarden. "+
				"Schrijf _ voor een waarde die je niet nodig hebt.")},

		// Returns.
		{when: "not enough return values have () want $type", help: i18n.T(
			"The function's first line promises $type, so every return must give that.",
			"De eerste regel van de functie belooft $type, dus elke return moet dat geven.")},
		{when: "not enough return values have (error)", match: "^ return $a $end", with: returnsError,
			write: "$return $a", help: i18n.T(
				"A return gives all the results, also when there is an error. Give empty values for the others: $fix.",
				"Een return geeft alle resultaten, ook als er een fout is. Geef lege waarden voor de andere: $fix.")},
		{when: "not enough return values", match: "^ return $list $end", with: returnsError,
			write: "return $list, nil", help: i18n.T(
				"This function also returns an error. If nothing went wrong, that is nil: $fix.",
				"Deze functie geeft ook een error terug. Als er niets misging, is die nil: $fix.")},
		{when: "too many return values have ($type) want ()", help: i18n.T(
			"The function's first line promises no result. To return one, "+
				"write its type behind the parameters; here that is $type.",
			"De eerste regel van de functie belooft geen resultaat. Om er een te geven, "+
				"zet je het type achter de parameters; hier is dat $type.")},
		{when: "too many return values have (…, error)", match: "^ return $x $end",
			with: both(lastOperand, both(hoist, onError)), write: hoisted, help: hoistHelp},
		{when: "too many return values have (…, nil) want $type", match: "^ return $list, nil $end",
			write: "return $list", help: resultsHelp()},
		{when: "too many return values have (string, …string) want (string)", match: "^ return $list $end",
			with: joinedWithPlus, write: "return $sum", needs: compiles, help: i18n.T(
				"Commas make several results, and the function returns one text. Join the pieces with +: $fix.",
				"Komma's maken meerdere resultaten, en de functie geeft één tekst terug. "+
					"Plak de stukken aaneen met +: $fix.")},
		{when: "{not enough|too many} return values have … want $type", help: resultsHelp()},
		{when: "missing return", with: endsInLooseValue, help: followsHelp()},
		{when: "missing return", with: printsLast, write: "return $list", needs: compiles, help: i18n.T(
			"The function must give its answer with return. Printing it is not the same.",
			"De functie moet het antwoord teruggeven met return. Afdrukken is niet hetzelfde.")},
		{when: "missing return", help: i18n.T(
			"Every way through the function must end in a return, also when no if or case applies, or a loop ends. "+
				"Go does not "+
				"work out that this cannot happen: add a return before this }.",
			"Elke weg door de functie moet eindigen met een return, ook als geen enkele if of case opgaat, "+
				"of een lus afloopt. Go "+
				"rekent niet uit dat dit niet kan: zet een return voor deze }.")},

		// Arguments.
		{when: "not enough arguments in call to $name have", match: "strings.Split($a)",
			write: "strings.Fields($a)", help: shorterHelp},
		{when: "not enough arguments in call to $name have", match: "strings.Trim($a)",
			write: "strings.TrimSpace($a)", help: shorterHelp},
		{when: "not enough arguments in call to $name have", match: "strings.Replace($list)",
			write: "strings.ReplaceAll($list)", needs: compiles, help: shorterHelp},
		{when: "too many arguments in call to math.Round", help: roundHelp()},
		{when: "too many arguments in call to errors.New", match: "errors.New($list)",
			write: "fmt.Errorf($list)", help: i18n.T(
				"errors.New takes one text. For values in the message, use fmt.Errorf, with %%v for each.",
				"errors.New krijgt één tekst. Voor waarden in de boodschap gebruik je fmt.Errorf, "+
					"met %%v voor elke waarde.")},
		{when: "too many arguments in call to $y.$name have", match: "$y.$name($y)",
			write: "$y.$name()", needs: compiles, help: i18n.T(
				"A method gets its receiver from before the dot, so it is no argument: $fix.",
				"Een methode krijgt de receiver van voor de punt, dus die is geen argument: $fix.")},
		{when: "not enough arguments in call to $name have", with: calleeTakesSelf, help: selfHelp()},
		{when: "{not enough|too many} arguments in call to $name have … want $type", help: i18n.T(
			"A call gives exactly the parameters that the function has, and none can be left out. "+
				"Those of $name are $type.",
			"Een aanroep geeft precies de parameters die de functie heeft, en je kunt er geen weglaten. "+
				"Die van $name zijn $type.")},
	}
}

func callHelp() i18n.Text {
	return i18n.T(
		"$x is the function itself. To call it, put parentheses behind it: $fix.",
		"$x is de functie zelf. Om die aan te roepen, zet je er haakjes achter: $fix.")
}

func inPlaceHelp() i18n.Text {
	return i18n.T(
		"$x changes the slice itself, and returns nothing. Put it on a line of its own, and use the slice after it.",
		"$x wijzigt de slice zelf, en geeft niets terug. Zet het op een eigen regel, en gebruik de slice daarna.")
}

func secondHelp() i18n.Text {
	return i18n.T(
		"$name gives a value and an error, where Python would raise one. Give each a variable, as in x, err := …, "+
			"and test "+
			"if err != nil.",
		"$name geeft een waarde en een error, waar Python een exception zou geven. Geef elk een variabele, "+
			"zoals in x, err := …, "+
			"en test if err != nil.")
}

func oneResultHelp() i18n.Text {
	return i18n.T(
		"$name() gives one value, so one variable stands on the left.",
		"$name() geeft één waarde, dus links staat één variabele.")
}

func unpackHelp() i18n.Text {
	return i18n.T(
		"$name gives one slice, and unlike Python, Go cannot unpack that. Put it in a variable, "+
			"and take [0] and [1] of it.",
		"$name geeft één slice, en anders dan Python kan Go die niet uitpakken. Zet die in een variabele, "+
			"en neem er [0] en [1] van.")
}

func resultsHelp() i18n.Text {
	return i18n.T(
		"A return gives exactly what the function's first line promises, and here that is $type.",
		"Een return geeft precies wat de eerste regel van de functie belooft, en hier is dat $type.")
}

func isChained(s *site) bool { return s.end >= 0 && strings.HasPrefix(s.text[s.end:], ".") }

func changesInPlace(s *site) bool {
	return cached(`^(sort\.|slices\.(Sort|Reverse))`).MatchString(s.vars["x"])
}

// endsFunction reports whether the error is in the last statement of a block, in a function with results.
func endsFunction(s *site) bool {
	block, ok := innermost[*ast.BlockStmt](s)
	return ok && len(block.List) > 0 && len(s.results()) > 0 &&
		offsetOf(block.List[len(block.List)-1].Pos()) <= s.offset
}

// endsInLooseValue reports whether the function's last statement is a value that goes nowhere.
// It sets $cause to that line.
func endsInLooseValue(s *site) bool {
	block, ok := innermost[*ast.BlockStmt](s)
	if !ok || len(block.List) == 0 {
		return false
	}
	line := s.lineNumber(offsetOf(block.List[len(block.List)-1].Pos()))
	s.vars["cause"] = strconv.Itoa(line)
	return slices.ContainsFunc(s.all, func(e Error) bool {
		return e.Pos.File == s.name && e.Pos.Line == line && strings.HasSuffix(e.Text, " is not used")
	})
}

// printsLast reports whether the function ends by printing. It picks out that call, and
// makes its argument $list.
func printsLast(s *site) bool {
	block, ok := innermost[*ast.BlockStmt](s)
	if !ok || len(block.List) == 0 {
		return false
	}
	last := offsetOf(block.List[len(block.List)-1].Pos())
	return s.pick("^ fmt.Println|Print($list) $end", last) || s.pick("^ print|println($list) $end", last)
}

// secondIsError reports whether the function $name is known to return an error last.
func secondIsError(s *site) bool {
	name := s.vars["name"]
	if f := s.declaredFunction(name[strings.LastIndexByte(name, '.')+1:]); f != nil && f.Type.Results != nil {
		return types.ExprString(f.Type.Results.List[len(f.Type.Results.List)-1].Type) == "error"
	}
	return cached(`^(strconv|os|io|fmt|time|json)\.|\.Read(String|Line)$`).MatchString(name)
}

// calleeTakesSelf reports whether the student's method $name has self for its first parameter.
func calleeTakesSelf(s *site) bool {
	name := s.vars["name"]
	f := s.declaredFunction(name[strings.LastIndexByte(name, '.')+1:])
	return f != nil && f.Recv != nil && s.takesSelf(f)
}

// wholeCall makes the call at the error $x, and picks it out.
func wholeCall(s *site) bool {
	statement, ok := innermost[*ast.AssignStmt](s)
	if ok {
		s.pickNode(statement.Rhs[0])
		s.vars["x"] = s.source(statement.Rhs[0])
	}
	return ok
}

// lastOperand narrows the place to rewrite to the $x that it ends with.
func lastOperand(s *site) bool {
	s.start = s.end - len(s.vars["x"])
	return true
}

// eachElement picks out $x, and sets $elements to the first $count of its elements.
func eachElement(s *site) bool {
	count, _ := strconv.Atoi(s.vars["count"])
	elements := make([]string, count)
	for i := range elements {
		elements[i] = s.vars["x"] + "[" + strconv.Itoa(i) + "]"
	}
	s.vars["elements"] = strings.Join(elements, ", ")
	return lastOperand(s)
}

// joinedWithPlus sets $sum to the items of $list with + between them.
func joinedWithPlus(s *site) bool {
	s.vars["sum"] = strings.Join(splitList(s.vars["list"]), " + ")
	return true
}

// hoist prepares to move the call that is picked out to a line above. It sets $result to a
// name for its value that is not in use.
func hoist(s *site) bool {
	for _, name := range []string{"result", "next", "last", "value"} {
		if !slices.ContainsFunc(s.locals(), func(l local) bool { return l.name == name }) {
			s.vars["result"] = name
			break
		}
	}
	return wholeLine(s)
}
