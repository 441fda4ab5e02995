package advice

import (
	"strings"

	"example.com/grade/cmd/grade/internal/text/i18n"
)

// arithmeticRules are about arithmetic on values that do not take it.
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

func hasVerb(s *site) bool { return strings.Contains(s.vars["text"], "%") }

func isEmptyLiteral(s *site) bool { return strings.HasSuffix(s.vars["y"], "{}") }
