package advice

import (
	"go/token"
	"strings"

	"example.com/grade/cmd/grade/internal/text/i18n"
)

// statementRules are about statements as other languages write them.
func statementRules() []rule {
	elseIfHelp := i18n.T(
		"Go writes $word as else if, on the line of the closing brace: } else if … {.",
		"Go schrijft $word als else if, op de regel van de sluitende accolade: } else if … {.")
	raiseHelp := i18n.T(
		"Go has no exceptions. A function returns its error as its last result: $fix.",
		"Go heeft geen exceptions. Een functie geeft de fout terug als laatste resultaat: $fix.")
	tryHelp := i18n.T(
		"Go has no try, except or catch. A call returns its error, which you test: x, "+
			"err := f() and then if err != nil { … }.",
		"Go heeft geen try, except of catch. Een aanroep geeft de fout terug, en die test je: x, err := f() en dan "+
			"if err != nil { … }.")
	valuesHelp := i18n.T(
		"A case lists its values without brackets: $fix", "Een case somt de waarden op zonder haakjes: $fix")
	colonHelp := i18n.T(
		"A block stands between { and } in Go; a colon and indentation mean nothing. Write { for the colon, "+
			"and } where "+
			"the block ends.",
		"Een blok staat in Go tussen { en }; een dubbele punt en inspringen betekenen niets. "+
			"Schrijf { in plaats van de "+
			"dubbele punt, en } waar het blok eindigt.")

	return []rule{
		{match: "^ elif|elsif|elseif $cond $end", write: "else if $cond", help: elseIfHelp},
		{match: "^ else", with: closesLoop, help: i18n.T(
			"A for has no else in Go. Put that code after the loop, and skip it with a return or a bool "+
				"where the loop finds what it looks for.",
			"Een for heeft in Go geen else. Zet die code na de lus, en sla die over met een return of een bool "+
				"als de lus vindt wat ze zoekt.")},
		{match: "^ else $cond {", with: not(startsWith("cond", "if")), write: "else if $cond {", help: i18n.T(
			"else takes no condition. With one, write else if.",
			"else krijgt geen voorwaarde. Met een voorwaarde schrijf je else if.")},
		{match: "^ $name", with: capitalKeyword, write: "$keyword", help: i18n.T(
			"Go's keywords have no capital: write $keyword.",
			"De sleutelwoorden van Go hebben geen hoofdletter: schrijf $keyword.")},
		{match: "^ match $x $end", write: "switch $x", help: i18n.T(
			"Python's match is called switch in Go.", "De match van Python heet in Go switch.")},

		// Exceptions.
		{match: "^ throw|raise errors.New($list)", with: returnsError,
			write: "$return errors.New($list)", help: raiseHelp},
		{match: "^ throw|raise $more $name($a)", with: returnsError, write: "$return errors.New($a)", help: raiseHelp},
		{match: "^ throw|raise $list", with: returnsError, help: i18n.T(
			`Go has no exceptions. A function returns its error as its last result: $return errors.New("…").`,
			`Go heeft geen exceptions. Een functie geeft de fout terug als laatste resultaat: `+
				`$return errors.New("…").`)},
		{match: "^ throw|raise $list", help: i18n.T(
			`Go has no exceptions. A function that can fail has a last result of type error, `+
				`and returns errors.New("…"). `+
				`This one has none; panic("…") would stop the program.`,
			`Go heeft geen exceptions. Een functie die kan mislukken heeft als laatste resultaat een error, en geeft `+
				`errors.New("…") terug. Deze heeft er geen; panic("…") zou het programma stoppen.`)},
		{match: "^ try|finally $end", above: true, help: tryHelp},
		{match: "^ except|catch $more $end", help: tryHelp},
		{match: "^ assert $cond, $text", with: returnsError,
			write: "if !($cond) {\n\t$return errors.New($text)\n}", help: i18n.T(
				"Go has no assert. Test the condition yourself, and return an error: $fix.",
				"Go heeft geen assert. Test de voorwaarde zelf, en geef een fout terug: $fix.")},
		{match: "^ assert $cond $end", help: assertHelp()},

		// Python's other keywords.
		{match: "^ del $x[$a]", write: "delete($x, $a) | $x = slices.Delete($x, $a, $a+1)", help: i18n.T(
			"Go has no del. Write $fix.", "Go heeft geen del. Schrijf $fix.")},
		{match: "^ del $x", help: i18n.T(
			"Go has no del. A key leaves a map with delete(m, key), and an element a slice with slices.Delete.",
			"Go heeft geen del. Een sleutel haal je uit een map met delete(m, sleutel), "+
				"een element uit een slice met slices.Delete.")},
		{match: "^ global|nonlocal $name", help: i18n.T(
			"Go needs no $word: = changes a variable from outside the function too. Delete this line.",
			"Go heeft geen $word nodig: = wijzigt ook een variabele van buiten de functie. Wis deze regel.")},
		{match: "^ with open($list)", help: openHelp()},
		{match: "^ yield $x", help: i18n.T(
			"Go has no yield statement. Collect the values in a slice with append, and return that.",
			"Go heeft geen yield-opdracht. Verzamel de waarden met append in een slice, en geef die terug.")},
		{match: "^ print|println $text $more $end", write: "fmt.Println($text$more)", help: i18n.T(
			"Printing is a call in Go: $fix.", "Afdrukken is in Go een aanroep: $fix.")},

		// Assignments.
		{match: "^ $x = $y = $a $end", write: "$x, $y = $a, $a", help: i18n.T(
			"An assignment has no value in Go, so you cannot chain them. Write $fix.",
			"Een toewijzing heeft in Go geen waarde, dus je kunt er geen twee aan elkaar koppelen. Schrijf $fix.")},
		{match: "^ ++$x $end", write: "$x++", help: i18n.T(
			"In Go, ++ comes after the variable: $fix.", "In Go staat ++ achter de variabele: $fix.")},
		{match: "^ --$x $end", write: "$x--", help: i18n.T(
			"In Go, -- comes after the variable: $fix.", "In Go staat -- achter de variabele: $fix.")},
		{when: "unexpected {++|--}", match: "$x $op", help: i18n.T(
			"$x$op is a statement in Go, and has no value. Put it on a line of its own.",
			"$x$op is in Go een opdracht, en heeft geen waarde. Zet die op een eigen regel.")},

		// Blocks.
		{match: "^ if|for|else|switch|func|type $more: $eol", with: spaceBeforeMore,
			write: "$word$more {", help: colonHelp},
		{when: "{unexpected :|else must be}", match: "^ if|for|else $more: $list $eol", with: spaceBeforeMore,
			write: "$word$more {\n\t$list\n}", help: colonHelp},
		{match: "^ case [$list]:", write: "case $list:", help: valuesHelp},
		{match: "^ case ($list):", write: "case $list:", needs: compiles, help: valuesHelp},
		{when: "unexpected {, expected :", match: "^ case $list {", help: i18n.T(
			"A case ends in a colon and has no braces: case $list:",
			"Een case eindigt op een dubbele punt en heeft geen accolades: case $list:")},
	}
}

func assertHelp() i18n.Text {
	return i18n.T(
		`Go has no assert. Test the condition yourself: if !($cond) { … }, `+
			`with a panic or the return of an error inside.`,
		`Go heeft geen assert. Test de voorwaarde zelf: if !($cond) { … }, `+
			`met daarin een panic of de return van een fout.`)
}

func openHelp() i18n.Text {
	return i18n.T(
		"Go has no open. Read a whole file with data, err := os.ReadFile(name), and write one with os.WriteFile.",
		"Go heeft geen open. Een heel bestand lees je met data, err := os.ReadFile(naam), "+
			"en schrijf je met os.WriteFile.")
}

func not(test func(*site) bool) func(*site) bool { return func(s *site) bool { return !test(s) } }

func startsWith(variable, word string) func(*site) bool {
	return func(s *site) bool { return lex(s.vars[variable], 0)[0].text == word }
}

// closesLoop reports whether, going by the indentation, the block before the error is that of a for.
func closesLoop(s *site) bool {
	depth := len(indentation(s.lineAt(s.offset)))
	for start, _ := s.lineSpan(s.offset); start > 0; start, _ = s.lineSpan(start - 1) {
		above := s.lexemesAt(start - 1)
		if len(above) > 0 && len(indentation(s.lineAt(start-1))) <= depth && (len(above) > 1 || above[0].text != "}") {
			return above[0].text == "for"
		}
	}
	return false
}

// capitalKeyword reports whether $name is a keyword with capitals, and sets $keyword.
func capitalKeyword(s *site) bool {
	s.vars["keyword"] = strings.ToLower(s.vars["name"])
	rest := strings.TrimLeft(s.text[s.end:], " ")
	return token.IsKeyword(s.vars["keyword"]) && !isOneOf(s.vars["keyword"], "type map range default select") &&
		!cached(`^(:?=|\.|,|:)`).MatchString(rest)
}
