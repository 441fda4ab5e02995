package advice

import (
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// expressionRules are about operators and expressions as other languages write them.
func expressionRules() []rule {
	const contains = "slices.Contains($y, $a) | strings.Contains($y, $a) | strings.ContainsRune($y, $a) | " +
		"strings.ContainsRune($y, rune($a))"
	inHelp := i18n.T(
		"Go has no operator in. Here you write $fix.", "Go heeft geen operator in. Hier schrijf je $fix.")
	inMapHelp := i18n.T(
		"Go has no operator in. Ask a map for a second result, which says whether it has the key: $fix.",
		"Go heeft geen operator in. Vraag aan een map een tweede resultaat, dat zegt of de sleutel erin zit: $fix.")
	ternaryHelp := i18n.T(
		"Go has no if inside an expression. Write an if statement, with the return or the assignment in each branch.",
		"Go heeft geen if binnen een uitdrukking. Schrijf een if-opdracht, met in elke tak de return of de toewijzing.")
	compareHelp := i18n.T("Go writes this comparison as $fix.", "Go schrijft deze vergelijking als $fix.")
	printHelp := i18n.T(
		"Go has no keyword arguments. fmt.Print prints without a line end, and fmt.Printf as you tell it.",
		"Go kent geen argumenten met een naam. fmt.Print drukt af zonder regeleinde, "+
			"en fmt.Printf zoals jij het opgeeft.")

	return []rule{
		{match: "[$list for $more]", help: i18n.T(
			"Go has no comprehensions. Write a loop with for … range, and append each $list to a slice.",
			"Go heeft geen comprehensions. Schrijf een lus met for … range, "+
				"en voeg elke $list met append aan een slice toe.")},
		{match: "$a for $list in", help: i18n.T(
			"Go has no comprehensions or generators. Write a loop with for … range, "+
				"and build the result in a variable.",
			"Go heeft geen comprehensions of generators. Schrijf een lus met for … range, "+
				"en bouw het resultaat op in een variabele.")},
		{match: "lambda $more:", help: i18n.T(
			"Go has no lambda. Write a function without a name, with its types: func(a int) int { return … }.",
			"Go heeft geen lambda. Schrijf een functie zonder naam, met de types erbij: "+
				"func(a int) int { return … }.")},
		{match: "^ return $a if $cond else $b $end", write: "if $cond {\n\treturn $a\n}\nreturn $b", help: ternaryHelp},
		{match: "^ return $cond ? $a : $b $end", write: "if $cond {\n\treturn $a\n}\nreturn $b", help: ternaryHelp},
		{match: "^ $name := $a if $cond else $b $end",
			write: "$name := $b\nif $cond {\n\t$name = $a\n}", help: ternaryHelp},
		{match: "^ $name := $cond ? $a : $b $end",
			write: "$name := $b\nif $cond {\n\t$name = $a\n}", help: ternaryHelp},
		{match: "$x if $cond else $y", help: ternaryHelp},
		{match: "$x ? $a : $y", help: ternaryHelp},

		// Words for operators.
		{match: "$x is not $y", write: "$x != $y", help: i18n.T(
			"Go has no is not: write !=.", "Go heeft geen is not: schrijf !=.")},
		{match: "$x is $y", write: "$x == $y", help: i18n.T(
			"Go has no is: write ==.",
			"Go heeft geen is: schrijf ==.")},
		{match: "$x and|AND", write: "$x &&", help: i18n.T(
			"Python's and is written && in Go.", "De and van Python schrijf je in Go als &&.")},
		{match: "$x or|OR", write: "$x ||", help: i18n.T(
			"Python's or is written || in Go.", "De or van Python schrijf je in Go als ||.")},
		{match: "$a not in $y", write: "!" + strings.ReplaceAll(contains, " | ", " | !"), help: inHelp},
		{match: "if $a not in $y $end", write: "if _, found := $y[$a]; !found", needs: compiles, help: inMapHelp},
		{match: "$a in ($list)", with: elementsOf("list"), write: "slices.Contains([]$type{$list}, $a)", help: inHelp},
		{match: "$a in $y", write: contains, help: inHelp},
		{match: "if $a in $y $end", write: "if _, found := $y[$a]; found", needs: compiles, help: inMapHelp},
		{match: "$x not in $y", help: anyInHelp()},
		{match: "$x in $y", help: anyInHelp()},
		{match: "not $a", with: isCompound("a"), write: "!($a)", help: notHelp()},
		{match: "not $x", write: "!$x", help: notHelp()},

		// Signs.
		{when: "cannot use assignment", match: "$x = $y", write: "$x == $y", help: i18n.T(
			"A single = assigns. To compare, write ==.", "Eén = wijst toe. Om te vergelijken schrijf je ==.")},
		{match: "===", write: "==", help: compareHelp},
		{match: "!==", write: "!=", help: compareHelp},
		{match: "<>", write: "!=", help: compareHelp},
		{match: "=<", write: "<=", help: compareHelp},
		{match: "=>", with: inCondition, write: ">=", help: compareHelp},
		{match: "$x **= $a", write: "$x = math.Pow($x, $a)", help: i18n.T(
			"Go has no operator for a power. Use math.Pow, which works on float64.",
			"Go heeft geen operator voor een macht. Gebruik math.Pow, dat met float64 werkt.")},
		{with: floorDivision, write: "/", needs: parses, help: divisionHelp()},
		{when: "… is not used", with: floorDivision, write: "/", needs: compiles, help: divisionHelp()},
		{match: "$number $name", with: isOneWord, write: "$number*$name", needs: compiles, help: i18n.T(
			"A product needs its *: $fix.", "Een product heeft zijn * nodig: $fix.")},

		// Calls.
		{match: `fmt.Print|Println($list, end="")`, write: "fmt.Print($list)", help: printHelp},
		{match: `print($list, end="")`, write: "fmt.Print($list)", help: printHelp},
		{when: "unexpected = in argument list", match: ", end|sep =", help: printHelp},
		{match: "max|min($list, key = $more)", help: i18n.T(
			"Go's $word takes no key=. Walk the elements in a loop or by recursion, and keep the best one so far.",
			"De $word van Go krijgt geen key=. Doorloop de elementen met een lus of met recursie, "+
				"en houd het beste tot dan toe bij.")},
		{match: "sorted($list, key|reverse = $more)", help: sortHelp()},
		{match: "$x.sort|Sort($more key|reverse = $list)", help: sortHelp()},
		{when: "unexpected {=|:} in argument list", with: both(enclosingList, namesFields),
			write: "$name{$fields}", help: i18n.T(
				"A type is not called in Go, as a class is in Python. A value of it has its fields between braces, "+
					"each with a colon: $fix.",
				"Een type roep je in Go niet aan, zoals een klasse in Python. Een waarde ervan heeft de velden "+
					"tussen accolades, elk met een dubbele punt: $fix.")},
		{when: "unexpected = in composite literal", with: both(enclosingList, namesFields),
			write: "$name{$fields}", help: colonForEqualsHelp()},
		{when: "unexpected = in composite literal", match: "$x =", write: "$x:", help: colonForEqualsHelp()},
		{when: "unexpected = in argument list", match: "$name = $a", help: i18n.T(
			"Go has no keyword arguments. Leave out $name=, and give the values in the order of the parameters. "+
				"To compare, write ==.",
			"Go kent geen argumenten met een naam. Laat $name= weg, "+
				"en geef de waarden in de volgorde van de parameters. "+
				"Vergelijken doe je met ==.")},
		{match: "new $name()", write: "&$name{}", help: i18n.T(
			"A new value of a struct is written $fix in Go, with its fields between the braces.",
			"Een nieuwe waarde van een struct schrijf je in Go als $fix, met de velden tussen de accolades.")},
		{match: "map($a, $b)", help: i18n.T(
			"In Go, map is a dictionary and not a function. Write a loop with for _, x := range $b, "+
				"and append each result to a slice.",
			"In Go is map een dictionary en geen functie. Schrijf een lus met for _, x := range $b, "+
				"en voeg elk resultaat met append aan een slice toe.")},
		{match: "type($a)", help: i18n.T(
			`Go has no type(…). To act on the type of an any, write switch v := $a.(type) { case int: … }. `+
				`To see it, print it with %%T.`,
			`Go heeft geen type(…). Om per type van een any iets te doen, `+
				`schrijf je switch v := $a.(type) { case int: … }. `+
				`Om het te zien, druk je het af met %%T.`)},

		// Slices with a step.
		{match: "$x[::-1]", help: reverseHelp()},
		{when: "…index required in 3-index slice", help: i18n.T(
			"A slice expression has no step in Go. Write a loop, such as for i := 0; i < len(s); i += 2.",
			"Een slice-uitdrukking heeft in Go geen stap. Schrijf een lus, zoals for i := 0; i < len(s); i += 2.")},
	}
}

func anyInHelp() i18n.Text {
	return i18n.T(
		"Go has no operator in. Use slices.Contains($y, $x) for a slice and strings.Contains($y, $x) for a string. "+
			"For a map, _, found := $y[$x] tells.",
		"Go heeft geen operator in. Gebruik slices.Contains($y, $x) voor een slice en strings.Contains($y, "+
			"$x) voor een "+
			"string. Bij een map weet je het na _, found := $y[$x].")
}

func colonForEqualsHelp() i18n.Text {
	return i18n.T(
		"Between these braces, a field or a key gets its value with a colon, and not with =: $fix",
		"Tussen deze accolades krijgt een veld of een sleutel de waarde met een dubbele punt, en niet met =: $fix")
}

func notHelp() i18n.Text {
	return i18n.T("Python's not is written ! in Go.", "De not van Python schrijf je in Go als !.")
}

func divisionHelp() i18n.Text {
	return i18n.T(
		"In Go, // starts a comment. Divide with / or /=: between two ints, that drops the remainder.",
		"In Go begint // commentaar. Deel met / of /=: bij twee ints valt de rest dan weg.")
}

func reverseHelp() i18n.Text {
	return i18n.T(
		"Go cannot reverse in an expression. slices.Reverse turns a slice round in its place. For a string, make "+
			"letters := []rune(s) first, and string(letters) afterwards.",
		"Go kan niet omkeren in een uitdrukking. slices.Reverse keert een slice ter plaatse om. "+
			"Voor een string maak je "+
			"eerst letters := []rune(s), en achteraf string(letters).")
}

// isCompound reports whether a variable's code is more than one operand.
func isCompound(variable string) func(*site) bool {
	return func(s *site) bool {
		line := matcher{s.vars[variable], lex(s.vars[variable], 0)}
		ends := line.operandEnds(0)
		return len(ends) == 0 || ends[len(ends)-1] < len(line.line)
	}
}

// enclosingList picks out the innermost $name($list) or $name{$list} that holds the error.
func enclosingList(s *site) bool {
	line := matcher{s.text, s.lexemesAt(s.offset)}
	for i, l := range slices.Backward(line.line) {
		end := closing(line.line, i)
		if l.isOneOf("( {") && l.start < s.offset && s.offset < line.at(end).end {
			s.start, s.end = line.at(i-1).start, line.at(end).end
			s.vars["name"], s.vars["list"] = line.at(i-1).text, line.code(i+1, end)
			return line.at(i - 1).isName()
		}
	}
	return false
}

// namesFields reports whether $name is one of the student's structs. It sets $fields to $list as
// a literal has it, or to … unless every value has a name. The files need not parse.
func namesFields(s *site) bool {
	declares := func(f course.File) bool {
		return slices.ContainsFunc(cached(`([\pL\d_]+)\s+struct\s*\{`).FindAllSubmatch(f.Data, -1),
			func(m [][]byte) bool { return string(m[1]) == s.vars["name"] })
	}

	fields := splitList(s.vars["list"])
	for i, field := range fields {
		parts := lex(field, 0)
		if len(parts) < 3 || !parts[1].isOneOf("= :") {
			fields = []string{"…"}
			break
		}
		fields[i] = parts[0].text + ": " + field[parts[2].start:]
	}
	s.vars["fields"] = strings.Join(fields, ", ")
	return slices.ContainsFunc(s.files, declares)
}

func inCondition(s *site) bool {
	_, ok := matcher{s.text, s.lexemesAt(s.offset)}.nearest(parsePattern("if|for|return"), variables{}, s.offset)
	return ok
}

func isOneWord(s *site) bool { return !strings.Contains(s.text[s.start:s.end], " ") }

// floorDivision looks for a comment that follows an operand and reads like a divisor, on
// the error's line or the one above it.
func floorDivision(s *site) bool {
	for _, offset := range []int{s.offset, s.endOfCodeAbove()} {
		lexemes := s.lexemesAt(offset)
		if len(lexemes) == 0 {
			continue
		}
		last := lexemes[len(lexemes)-1]
		_, end := s.lineSpan(offset)
		rest := s.text[last.end:end]
		if (last.isName() || last.isNumber() || last.isOneOf(") ]")) && cached(`^ ?//=? ?[\w(]`).MatchString(rest) {
			s.start = last.end + strings.Index(rest, "//")
			s.end = s.start + len("//")
			return true
		}
	}
	return false
}
