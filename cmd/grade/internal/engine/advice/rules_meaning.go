package advice

import (
	"go/ast"
	"strconv"
	"strings"
	"unicode"

	"example.com/grade/cmd/grade/internal/text/i18n"
)

// meaningRules are about type errors that a conversion would silence, while the student meant
// something else. The compiler cannot tell the two apart, so these come before [conversionRules].
func meaningRules() []rule {
	printHelp := i18n.T(
		"fmt.$word prints, and does not give the text back. Write $fix.",
		"fmt.$word drukt af, en geeft de tekst niet terug. Schrijf $fix.")

	return []rule{
		// Tests for emptiness.
		{when: "$x ‹SLICE|MAP› {==|!=} $y ‹›", with: both(named("y", `"" 0`), operation),
			write: "len($x) $op 0", help: emptyHelp()},
		{when: `$x ‹byte› {==|!=} "" ‹string›`, match: `$y[0] $op ""`, write: `$y $op ""`, needs: compiles, help: i18n.T(
			"$x is one character, which is never empty, and an empty text has no $x. Test the text itself: $fix.",
			"$x is één teken, dat nooit leeg is, en een lege tekst heeft geen $x. Test de tekst zelf: $fix.")},
		{when: `$x ‹CHAR› {==|!=} "" ‹string›`, help: i18n.T(
			"$x is one character, which is never empty. To know whether a text is long enough, test its len. "+
				"A space is written ' '.",
			"$x is één teken, dat nooit leeg is. Om te weten of een tekst lang genoeg is, test je de len. "+
				"Een spatie schrijf je als ' '.")},

		// Literals.
		{when: "cannot use $x ‹string› as ‹CHAR›", with: both(switchesOnValue, eachLetter),
			write: "$letters", needs: compiles, help: i18n.T(
				"A case does not look inside a text. List the characters, with commas between them: $fix.",
				"Een case kijkt niet in een tekst. Som de tekens op, met komma's ertussen: $fix.")},
		{when: "cannot use $x ‹string› as ‹CHAR›", with: isLongText, help: i18n.T(
			"$x has several characters, and here only one fits. To test whether a rune c is one of them, write "+
				"strings.ContainsRune($x, c). A longer piece of a text s is s[i:j].",
			"$x heeft meerdere tekens, en hier past er maar één. Of een rune c er een van is, test je met "+
				"strings.ContainsRune($x, c). Een langer stuk van een tekst s is s[i:j].")},
		{when: "cannot use $x ‹int› as ‹string› value in", with: isDigits, write: `"$x"`, help: i18n.T(
			"$x is a number, and here you need a text. Digits are a text when they stand between quotes: $fix.",
			"$x is een getal, en hier heb je een tekst nodig. Cijfers zijn een tekst als ze tussen "+
				"aanhalingstekens staan: $fix.")},
		{when: `cannot use "$number" ‹string› as ‹INT|FLOAT›`, with: quotedNumber, write: "$number", help: i18n.T(
			"Between quotes, digits are a text, and here you need a number. Leave out the quotes: $fix.",
			"Tussen aanhalingstekens zijn cijfers een tekst, en hier heb je een getal nodig. Laat ze weg: $fix.")},
		{when: "$x ‹INT|FLOAT› {==|!=} $y ‹string›", with: startsWithQuote("y"), help: i18n.T(
			"$x is a number, so it never equals the text $y. Compare it with a number, or compare $y with "+
				"the text that this number stands for.",
			"$x is een getal, en dus nooit gelijk aan de tekst $y. Vergelijk het met een getal, of vergelijk $y met "+
				"de tekst waar dit getal voor staat.")},

		// An element for a slice, or a slice for an element.
		{when: "cannot use $x ‹› as ‹string|SLICE› value in argument to $name", match: "$y[1]",
			with: both(isAll, callsItself), write: "$y[1:]", needs: compiles, help: i18n.T(
				"$x is only the second element. All but the first is $fix, with a colon.",
				"$x is alleen het tweede element. Alles behalve het eerste is $fix, met een dubbele punt.")},
		{when: "$x ‹byte› {==|!=} $y ‹string›", match: "$z[1:]", with: isRest, write: "$z[1]", needs: compiles,
			help: i18n.T(
				"$x is one character, and $y is all the rest of the text. The second character is $fix, without a colon.",
				"$x is één teken, en $y is de hele rest van de tekst. Het tweede teken is $fix, zonder dubbele punt.")},
		{when: "cannot use $x ‹string|SLICE› as ‹› value in argument to $name", match: "$name($y[1:])",
			with: inOtherFunction, write: "$self($y[1:])", needs: compiles, help: i18n.T(
				"$name takes one element, and $x is all the rest. For that, let $self call itself: $fix.",
				"$name krijgt één element, en $x is de hele rest. Laat $self zichzelf daarvoor aanroepen: $fix.")},
		{when: "$x ‹$from› + $y ‹$to=SLICE›", match: "$x + $y", with: holds("to", "from"),
			write: "append($to{$x}, $y...)", help: i18n.T(
				"Go cannot add to a slice with +. To put $x in front, write $fix.",
				"Go kan niet met + aan een slice toevoegen. Om $x vooraan te zetten, schrijf je $fix.")},
		{when: "cannot use $x ‹SLICE› as ‹string› value in argument to strings.{Contains|Index}",
			match: "strings.$op($x, $a)", write: "slices.$op($x, $a)", help: i18n.T(
				"strings.$op looks in one text. To look in a slice, write $fix.",
				"strings.$op zoekt in één tekst. Om in een slice te zoeken, schrijf je $fix.")},

		// Printing where the text itself is wanted.
		{when: "too many return values have (int, error)", match: "^ return fmt.Print|Println($a) $end",
			write: "return $a | return fmt.Sprint($a)", help: printHelp},
		{when: "{too many return values have (int, error)|multiple-value fmt.Print|" +
			"assignment mismatch: 1 variable but fmt.Print}", match: "fmt.Print|Printf|Println($list)",
			with:  translated("word", map[string]string{"Print": "Sprint", "Printf": "Sprintf", "Println": "Sprintln"}),
			write: "fmt.$go($list)", help: printHelp},
	}
}

func emptyHelp() i18n.Text {
	return i18n.T(
		"To know whether $x is empty, test its length: $fix.",
		"Om te weten of $x leeg is, test je de lengte: $fix.")
}

// operation picks out $x and $y with $op between them, in either order.
func operation(s *site) bool { return s.pick("$x $op $y", s.offset) || s.pick("$y $op $x", s.offset) }

func startsWithQuote(variable string) func(*site) bool {
	return func(s *site) bool { return strings.HasPrefix(s.vars[variable], `"`) }
}

// isRest reports whether $y is all of $z but its first element.
func isRest(s *site) bool { return s.vars["y"] == s.vars["z"]+"[1:]" }

func isDigits(s *site) bool { return cached(`^\d+$`).MatchString(s.vars["x"]) }

// quotedNumber reports whether $number is one, and picks it out with its quotes.
func quotedNumber(s *site) bool {
	number := s.vars["number"]
	return cached(`^-?(0|[1-9]\d*)$`).MatchString(number) && s.pick(`"`+number+`"`, s.offset)
}

// isLongText reports whether $x is a literal of more than one character.
func isLongText(s *site) bool {
	content, _ := strconv.Unquote(s.vars["x"])
	return len([]rune(content)) > 1
}

// eachLetter reports whether $x is a literal of several letters, and sets $letters to a list of their runes.
func eachLetter(s *site) bool {
	content, _ := strconv.Unquote(s.vars["x"])
	var letters []string
	for _, r := range content {
		if !unicode.IsLetter(r) {
			return false
		}
		letters = append(letters, strconv.QuoteRune(r))
	}
	s.vars["letters"] = strings.Join(letters, ", ")
	return len(letters) > 1
}

// callsItself reports whether $name is the function that the error is in.
func callsItself(s *site) bool {
	f, ok := innermost[*ast.FuncDecl](s)
	return ok && f.Name.Name == s.vars["name"]
}

// inOtherFunction reports whether the error is in a function $self, which calls the student's $name.
func inOtherFunction(s *site) bool {
	f, ok := innermost[*ast.FuncDecl](s)
	if ok {
		s.vars["self"] = f.Name.Name
	}
	return ok && !callsItself(s) && s.declaredFunction(s.vars["name"]) != nil
}
