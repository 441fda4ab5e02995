package advice

import (
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/text/i18n"
)

// literalRules are about Python's lists, dictionaries, sets and tuples.
func literalRules() []rule {
	listHelp := i18n.T(
		"Go's list is a slice. It names the type of its elements, and has them between braces: $fix.",
		"De lijst van Go is een slice. Die noemt het type van de elementen, en heeft ze tussen accolades: $fix.")
	mapHelp := i18n.T(
		"Go's dictionary is a map. It names the types of its keys and values before the braces, as in $fix.",
		"De dictionary van Go is een map. Die noemt de types van sleutels en waarden voor de accolades, zoals in $fix.")
	makeHelp := i18n.T(
		"Go cannot multiply a list. A slice of zeros is made with $fix.",
		"Go kan een lijst niet vermenigvuldigen. Een slice met nullen maak je met $fix.")
	emptyHelp := i18n.T(
		"Go cannot compare slices with ==. To test for an empty one, write $fix.",
		"Go kan slices niet vergelijken met ==. Of een slice leeg is, test je met $fix.")

	return []rule{
		{match: "$x == []", with: isBareList, write: "len($x) == 0", help: emptyHelp},
		{match: "$x != []", with: isBareList, write: "len($x) > 0", help: emptyHelp},
		{when: "… (type) is not an expression", match: "[0] * $x", write: "make([]int, $x)", help: makeHelp},
		{when: "…", match: "= [0] * $x", write: "= make([]int, $x)", help: makeHelp},
		{when: "…", match: ":= [0] * $x", write: ":= make([]int, $x)", help: makeHelp},
		{match: "[]$name[$more]", write: "[]$name{$more}", help: listHelp},
		{when: "{too many arguments in|missing argument in} conversion", match: "[]$name($more)",
			write: "[]$name{$more}", help: listHelp},
		{with: both(bareList, elementsOf("more")), write: "[]$type{$more}", help: listHelp},
		{when: "unexpected +, expected type", match: "[$list] + $y",
			write: "append([]string{$list}, $y...) | append([]int{$list}, $y...)", help: i18n.T(
				"Go's list is a slice, which names the type of its elements, and append joins two of them: $fix.",
				"De lijst van Go is een slice, die het type van de elementen noemt, en met append plak je er twee "+
					"aaneen: $fix.")},
		{when: "unexpected …, expected type", match: "$y + [$list]",
			write: "append($y, $list)", needs: compiles, help: i18n.T(
				"Go cannot add to a slice with +. Use append: $fix.",
				"Go kan niet met + aan een slice toevoegen. Gebruik append: $fix.")},
		{with: bareList, write: "[]int{$more} | []string{$more} | []float64{$more} | []rune{$more} | [][]int{$more}",
			help: listHelp},
		{with: bareList, help: i18n.T(
			"Go's list is a slice. It names the type of its elements, and has them between braces, as in []int{1, "+
				"2} or []string{}.",
			"De lijst van Go is een slice. Die noemt het type van de elementen, en heeft ze tussen accolades, "+
				"zoals in "+
				"[]int{1, 2} of []string{}.")},

		{when: "unexpected {, expected expression", match: "{$a: $b $more}", with: keysAndValues,
			write: "map[$type]$value{$a: $b$more}", help: mapHelp},
		{when: "unexpected {, expected expression", match: "{}", with: startsAtError,
			write: "map[string]int{} | map[rune]int{} | map[int]int{} | map[string]string{} | map[string]bool{}",
			help:  mapHelp},
		{when: "unexpected {, expected expression", match: "{$a, $list}", with: startsAtError, help: setHelp()},
		{when: "unexpected {, expected expression", with: followsAssignment, help: i18n.T(
			"In Go, a type stands before the braces: map[string]int{…} for a dictionary, and []int{…} for a list.",
			"In Go staat er een type voor de accolades: map[string]int{…} voor een dictionary, "+
				"en []int{…} voor een lijst.")},

		{when: "unexpected comma, expected )", match: "^ return ($list) $end", write: "return $list", help: i18n.T(
			"Go has no tuples. Several results stand behind return without parentheses: $fix.",
			"Go heeft geen tuples. Meerdere resultaten staan zonder haakjes achter return: $fix.")},
		{when: "unexpected comma, expected )", match: "($a, $list)", with: startsOperand, help: i18n.T(
			"Go has no tuples. Keep the values in variables of their own, "+
				"or together in a struct or an array such as [2]int{1, 2}.",
			"Go heeft geen tuples. Bewaar de waarden in aparte variabelen, "+
				"of samen in een struct of een array zoals [2]int{1, 2}.")},
	}
}

func setHelp() i18n.Text {
	return i18n.T(
		"Go has no sets. Use a map whose values are bool: seen := map[string]bool{}, and then seen[x] = true.",
		"Go heeft geen sets. Gebruik een map met bool als waarden: gezien := map[string]bool{}, "+
			"en dan gezien[x] = true.")
}

// bareList looks for square brackets that are neither an index nor part of a type, and
// makes what is between them $more.
func bareList(s *site) bool {
	line := matcher{s.text, s.lexemesAt(s.offset)}
	for i, l := range line.line {
		if l.text != "[" || line.continuesOperand(i) || line.at(i-1).text == "map" {
			continue
		}
		end := closing(line.line, i)
		if end < 0 {
			continue
		}
		if s.start, s.end, s.vars["more"] = l.start, line.line[end].end, line.code(i+1, end); isBareList(s) {
			return true
		}
	}
	return false
}

// isBareList reports whether no type follows the place that is picked out.
func isBareList(s *site) bool {
	return !cached(`^([\pL\[(]|\*\pL| +(int|string|float64|bool|rune|byte)\b)`).MatchString(s.text[s.end:])
}

func startsAtError(s *site) bool { return s.start == s.offset }

func startsOperand(s *site) bool {
	return s.start == 0 || !cached(`[\pL\d_)\]]$`).MatchString(s.text[s.start-1:s.start])
}

func followsAssignment(s *site) bool {
	return cached(`(^|[^=!<>])=\s*$|return\s*$`).MatchString(s.text[max(s.offset-20, 0):s.offset])
}

// elementsOf sets $type, if the items of a variable are literals of one type.
func elementsOf(variable string) func(*site) bool {
	return func(s *site) bool {
		s.vars["type"] = commonType(splitList(s.vars[variable]))
		return s.vars["type"] != ""
	}
}

// keysAndValues sets $type and $value to the types of the literals $a and $b.
func keysAndValues(s *site) bool {
	s.vars["type"], s.vars["value"] = commonType([]string{s.vars["a"]}), commonType([]string{s.vars["b"]})
	return s.vars["type"] != "" && s.vars["value"] != ""
}

// commonType returns the type of literals, or "" if they are not all literals of one type.
func commonType(items []string) (common string) {
	for _, item := range items {
		typ := ""
		if _, err := strconv.Atoi(item); err == nil {
			typ = "int"
		} else if _, err := strconv.ParseFloat(item, 64); err == nil && strings.Contains(item, ".") {
			typ = "float64"
		} else if _, err := strconv.Unquote(item); err == nil {
			typ = map[bool]string{true: "rune", false: "string"}[item[0] == '\'']
		} else if isOneOf(strings.ToLower(item), "true false") {
			typ = "bool"
		}

		switch {
		case common == "" && typ != "", common == "int" && typ == "float64":
			common = typ
		case typ == "" || typ != common && (common != "float64" || typ != "int"):
			return ""
		}
	}
	return common
}
