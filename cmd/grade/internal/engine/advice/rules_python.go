package advice

import (
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/text/i18n"
)

// A counterpart says what Go has for one of Python's functions or methods.
type counterpart struct {
	// names are in lower case. Some are what other languages call the same thing.
	names string
	// args is a [pattern] for what stands between the parentheses of the call.
	args string
	// write is as in a [rule]. The value before the dot of a method is $x.
	write string
	// help replaces the usual sentence, which only shows the rewrite.
	help i18n.Text
}

// pythonRules are about Python's built-in functions, and the methods of its types.
func pythonRules() []rule {
	stringHelp := i18n.T(
		"A string has no methods in Go; functions do that work. For $name, write $fix.",
		"Een string heeft in Go geen methodes; functies doen dat werk. Schrijf voor $name: $fix.")
	sliceHelp := i18n.T(
		"A slice has no methods in Go; functions do that work. For $name, write $fix.",
		"Een slice heeft in Go geen methodes; functies doen dat werk. Schrijf voor $name: $fix.")
	mapHelp := i18n.T(
		"A map has no methods in Go. For $name, write $fix.",
		"Een map heeft in Go geen methodes. Schrijf voor $name: $fix.")
	letterHelp := i18n.T(
		"A character is a number in Go, and has no methods. For $name, write $fix.",
		"Een teken is in Go een getal, en heeft geen methodes. Schrijf voor $name: $fix.")

	table := slices.Concat(
		builtInRules(),
		methodRules("string", stringMethods(), stringHelp),
		methodRules("SLICE|ARRAY", sliceMethods(), sliceHelp),
		methodRules("MAP", mapMethods(), mapHelp),
		methodRules("CHAR", letterMethods(), letterHelp),
	)

	// Students who know where to look still expect Python's names there.
	for _, c := range stringMethods() {
		call := "strings.$name(" + strings.TrimSuffix("$x, "+c.args, ", ") + ")"
		table = append(table, c.rule("undefined: strings.$name", call,
			i18n.T("Package strings has no $name. Write $fix.", "Package strings heeft geen $name. Schrijf $fix.")))
	}

	const noMethod = "$x.$name undefined (type "
	return append(table, []rule{
		{when: noMethod + "‹string›", match: "$text.format($list)", with: formatString,
			write: "fmt.Sprintf($format)", help: i18n.T(
				"A string has no method format in Go. Use fmt.Sprintf, with %%v for each value: $fix.",
				"Een string heeft in Go geen methode format. Gebruik fmt.Sprintf, met %%v voor elke waarde: $fix.")},
		{when: noMethod + "‹string|SLICE|ARRAY|MAP›", match: "$x.$name", with: named("name", "length len size"),
			write: "len($x)", help: i18n.T(
				"Go asks for a length with a function: $fix.", "Go vraagt een lengte op met een functie: $fix.")},
		{when: noMethod + "‹NUMBER|bool›", match: "$x.$name()", with: named("name", "tostring string str"),
			write: "fmt.Sprint($x)", help: i18n.T(
				"A number has no methods in Go. Make a text of it with $fix.",
				"Een getal heeft in Go geen methodes. Maak er een tekst van met $fix.")},
		{when: noMethod + "‹string›", with: both(not(isPackageName), not(named("x", "string"))), help: i18n.T(
			"A string has no methods in Go. The functions for text are in package strings, which go doc strings lists.",
			"Een string heeft in Go geen methodes. "+
				"De functies voor tekst zitten in package strings; go doc strings toont ze.")},
		{when: noMethod + "‹SLICE›", help: i18n.T(
			"$x is a slice, which has no fields or methods. Work on its elements, as in $x[i], "+
				"or pass it to a function.",
			"$x is een slice, en die heeft geen velden of methodes. Werk met de elementen, zoals $x[i], "+
				"of geef die aan een functie mee.")},
		{when: noMethod + "‹MAP›", help: i18n.T(
			"$x is a map, which has no fields or methods. Read and set a value with $x[key].",
			"$x is een map, en die heeft geen velden of methodes. Een waarde lees en wijzig je met $x[sleutel].")},
		{when: "undefined: math.{inf|Infinity}", match: "math.$op", write: "math.Inf(1)", help: i18n.T(
			"Infinity is written $fix in Go. The largest int is math.MaxInt.",
			"Oneindig schrijf je in Go als $fix. De grootste int is math.MaxInt.")},
		{when: "undefined: random", match: "random.", help: i18n.T(
			`Go's random numbers come from import "math/rand/v2". There, rand.IntN(n) gives one from 0 to n-1.`,
			`Toevalsgetallen komen in Go uit import "math/rand/v2". `+
				`Daarin geeft rand.IntN(n) er een van 0 tot en met n-1.`)},
		{when: "$x ‹SLICE› cannot be ordered", match: "max($x)", write: "slices.Max($x)", help: extremeHelp()},
		{when: "$x ‹SLICE› cannot be ordered", match: "min($x)", write: "slices.Min($x)", help: extremeHelp()},
	}...)
}

func extremeHelp() i18n.Text {
	return i18n.T(
		"Go's max and min take loose values. For those in a slice, write $fix.",
		"De max en min van Go krijgen losse waarden. Voor die in een slice schrijf je $fix.")
}

// rule returns the rule that rewrites a call with c's name, which match describes.
func (c counterpart) rule(when, match string, help i18n.Text) rule {
	if !c.help.IsZero() {
		help = c.help
	}
	return rule{when: when, match: match, with: named("name", c.names), write: c.write, help: help}
}

func methodRules(types string, methods []counterpart, help i18n.Text) (table []rule) {
	for _, c := range methods {
		table = append(table, c.rule("$x.$name undefined (type ‹"+types+"›", "$x.$name("+c.args+")", help))
	}
	return table
}

func builtInRules() (table []rule) {
	help := i18n.T(
		"Unlike Python, Go has no function $name. Write $fix.",
		"Anders dan Python heeft Go geen functie $name. Schrijf $fix.")
	var all []string
	for _, c := range builtIns() {
		table, all = append(table, c.rule("undefined: $name", "$name("+c.args+")", help)), append(all, c.names)
	}

	return append(table,
		rule{when: "undefined: $name", match: "$name($a)", with: isException, write: "errors.New($a)", help: i18n.T(
			"Go has no exceptions such as $name. Make an error with $fix, and return it.",
			"Go heeft geen exceptions zoals $name. Maak een fout met $fix, en geef die terug.")},
		rule{when: "undefined: not", match: "not($cond)", write: "!($cond)", help: notHelp()},
		rule{when: "undefined: assert", match: "assert($cond)", help: assertHelp()},
		rule{when: "undefined: $name", match: "$name(", with: named("name", strings.Join(all, " ")), help: i18n.T(
			"Unlike Python, Go has no function $name. Look in the packages math, strconv, strings and slices, "+
				"or write it yourself.",
			"Anders dan Python heeft Go geen functie $name. Zoek in de packages math, strconv, strings en slices, "+
				"of schrijf die zelf.")})
}

func isException(s *site) bool {
	return strings.HasSuffix(s.vars["name"], "Error") && isOneOf(strings.TrimSuffix(s.vars["name"], "Error"),
		"Value Assertion Type Index Key Runtime ZeroDivision NotImplemented") || s.vars["name"] == "Exception"
}

func builtIns() []counterpart {
	loopHelp := i18n.T(
		"Go has no function $name. Write a loop: for _, x := range $a { … }, and keep the answer in a variable.",
		"Go heeft geen functie $name. Schrijf een lus: for _, x := range $a { … }, "+
			"en houd het antwoord bij in een variabele.")

	return []counterpart{
		{names: "str", args: "$a", write: "strconv.Itoa($a) | string($a) | fmt.Sprint($a)"},
		{names: "repr", args: "$a", write: `fmt.Sprintf("%#v", $a)`},
		{names: "float", args: `"inf"`, write: "math.Inf(1)"},
		{names: "float", args: "$a", write: "float64($a)", help: i18n.T(
			"Python's float is float64 in Go. float64(n) converts a number, and strconv.ParseFloat(s, "+
				"64) reads one from a text.",
			"De float van Python is in Go float64. float64(n) zet een getal om, en strconv.ParseFloat(s, "+
				"64) leest er een uit een tekst.")},
		{names: "abs", args: "$x", write: "math.Abs($x) | max($x, -$x)"},
		{names: "abs", args: "$a", write: "math.Abs($a) | max($a, -($a))"},
		{names: "round", args: "$a", write: "math.Round($a)"},
		{names: "round", args: "$a, $b", help: roundHelp()},
		{names: "pow", args: "$a, $b", write: "math.Pow($a, $b) | int(math.Pow(float64($a), float64($b)))"},
		{names: "ord", args: "$a", write: "int($a) | int([]rune($a)[0])"},
		{names: "chr", args: "$a", write: "string(rune($a)) | rune($a)"},
		{names: "bin", args: "$a", write: "strconv.FormatInt(int64($a), 2)"},
		{names: "hex", args: "$a", write: "strconv.FormatInt(int64($a), 16)"},
		{names: "divmod", args: "$x, $y", write: "$x/$y, $x%$y"},
		{names: "length size", args: "$a", write: "len($a)"},
		{names: "exit quit", args: "$a", write: "os.Exit($a)"},
		{names: "exit quit", write: "os.Exit(0)"},
		{names: "sorted", args: "$a", write: "slices.Sorted(slices.Values($a)) | slices.Sorted(maps.Keys($a))"},
		{names: "sorted", args: "$list", help: sortHelp()},
		{names: "reversed", args: "$a", help: reverseHelp()},
		{names: "list", args: "$a", write: "[]rune($a) | slices.Clone($a) | slices.Collect(maps.Keys($a))"},
		{names: "list", write: "[]int{} | []string{} | []float64{} | []rune{}"},
		{names: "dict", write: "map[string]int{} | map[rune]int{} | map[int]int{} | map[string]string{}"},
		{names: "set", args: "$more", help: setHelp()},
		{names: "sum all", args: "$a", help: loopHelp},
		{names: "filter", args: "$b, $a", help: loopHelp},
		{names: "zip", args: "$a, $b", help: zipHelp()},
		{names: "open", args: "$list", help: openHelp()},
		{names: "enumerate", args: "$a", write: "$a", help: i18n.T(
			"Go needs no enumerate: for i, x := range $a gives each index and its element.",
			"Go heeft enumerate niet nodig: for i, x := range $a geeft elke index met zijn element.")},
		{names: "input", args: "$more", help: i18n.T(
			"Go has no input. Print the question with fmt.Print. Then fmt.Scan(&x) reads a word or a number, and a "+
				"bufio.Scanner on os.Stdin a whole line.",
			"Go heeft geen input. Druk de vraag af met fmt.Print. Daarna leest fmt.Scan(&x) een woord of een getal, "+
				"en een "+
				"bufio.Scanner op os.Stdin een hele regel.")},
		{names: "isinstance", args: "$x, $a", help: i18n.T(
			"Go has no isinstance. For a value of type any, v, ok := $x.(string) says in ok whether it is a string, "+
				"and "+
				"switch v := $x.(type) tells several types apart.",
			"Go heeft geen isinstance. Bij een waarde van type any zegt v, "+
				"ok := $x.(string) in ok of het een string is, en "+
				"houdt switch v := $x.(type) meerdere types uit elkaar.")},
	}
}

func roundHelp() i18n.Text {
	return i18n.T(
		`Go's math.Round gives a whole number. For two decimals, write math.Round(x*100) / 100, or print with "%%.2f".`,
		`De math.Round van Go geeft een geheel getal. Voor twee decimalen schrijf je math.Round(x*100) / 100, `+
			`of druk je af met "%%.2f".`)
}

func sortHelp() i18n.Text {
	return i18n.T(
		"Go sorts a slice in its place, with slices.Sort. For another order, "+
			"give slices.SortFunc a function that compares.",
		"Go sorteert een slice ter plaatse, met slices.Sort. "+
			"Voor een andere volgorde geef je slices.SortFunc een functie die vergelijkt.")
}

func stringMethods() []counterpart {
	everyLetter := func(test string) i18n.Text {
		return i18n.T(
			"A string has no method $name in Go. Walk it with for _, c := range $x, "+
				"and test each character with %s(c).",
			"Een string heeft in Go geen methode $name. Doorloop die met for _, c := range $x, "+
				"en test elk teken met %s(c).", test)
	}

	return []counterpart{
		{names: "upper toupper touppercase", write: "strings.ToUpper($x)"},
		{names: "lower tolower tolowercase casefold", write: "strings.ToLower($x)"},
		{names: "strip trim trimspace", write: "strings.TrimSpace($x)"},
		{names: "strip trim", args: "$a", write: "strings.Trim($x, $a)"},
		{names: "lstrip", write: "strings.TrimLeftFunc($x, unicode.IsSpace)"},
		{names: "lstrip", args: "$a", write: "strings.TrimLeft($x, $a)"},
		{names: "rstrip", write: "strings.TrimRightFunc($x, unicode.IsSpace)"},
		{names: "rstrip", args: "$a", write: "strings.TrimRight($x, $a)"},
		{names: "split fields", write: "strings.Fields($x)"},
		{names: "split", args: "$a", write: "strings.Split($x, $a)"},
		{names: "split", args: "$a, $b", write: "strings.SplitN($x, $a, $b+1)"},
		{names: "splitlines", write: `strings.Split($x, "\n")`},
		{names: "join", args: "$a", write: "strings.Join($a, $x)"},
		{names: "replace replaceall", args: "$a, $b", write: "strings.ReplaceAll($x, $a, $b)"},
		{names: "replace", args: "$a, $b, $c", write: "strings.Replace($x, $a, $b, $c)"},
		{names: "startswith hasprefix", args: "$a", write: "strings.HasPrefix($x, $a)"},
		{names: "endswith hassuffix", args: "$a", write: "strings.HasSuffix($x, $a)"},
		{names: "removeprefix", args: "$a", write: "strings.TrimPrefix($x, $a)"},
		{names: "removesuffix", args: "$a", write: "strings.TrimSuffix($x, $a)"},
		{names: "find index indexof", args: "$a", write: "strings.Index($x, $a)"},
		{names: "rfind rindex", args: "$a", write: "strings.LastIndex($x, $a)"},
		{names: "count", args: "$a", write: "strings.Count($x, $a)"},
		{names: "contains includes", args: "$a", write: "strings.Contains($x, $a)"},
		{names: "partition", args: "$a", help: i18n.T(
			"A string has no method partition in Go. Write before, after, found := strings.Cut($x, $a).",
			"Een string heeft in Go geen methode partition. Schrijf voor, na, gevonden := strings.Cut($x, $a).")},
		{names: "capitalize", write: "strings.ToUpper($x[:1]) + strings.ToLower($x[1:])"},
		{names: "isupper", write: "($x == strings.ToUpper($x))"},
		{names: "islower", write: "($x == strings.ToLower($x))"},
		{names: "isspace", write: `(strings.TrimSpace($x) == "")`},
		{names: "isempty", write: `($x == "")`},
		{names: "isdigit isnumeric isdecimal", help: everyLetter("unicode.IsDigit")},
		{names: "isalpha isalnum", help: everyLetter("unicode.IsLetter")},
		{names: "zfill", args: "$a", write: `fmt.Sprintf("%0*s", $a, $x)`},
		{names: "rjust", args: "$a", write: `fmt.Sprintf("%*s", $a, $x)`},
		{names: "ljust", args: "$a", write: `fmt.Sprintf("%-*s", $a, $x)`},
		{names: "encode", args: "$more", write: "[]byte($x)"},
		{names: "length len size", write: "len($x)"},
		{names: "charat", args: "$a", write: "$x[$a]"},
		{names: "substring substr", args: "$a, $b", write: "$x[$a:$b]"},
		{names: "equals", args: "$y", write: "($x == $y)"},
		{names: "append", args: "$a", write: "$x += $a"},
		{names: "reverse reversed", help: reverseHelp()},
	}
}

func sliceMethods() []counterpart {
	return []counterpart{
		{names: "append add push", args: "$list", write: "$x = append($x, $list) | append($x, $list)"},
		{names: "append add push", args: "$list", help: i18n.T(
			"A slice has no methods in Go. Write $x = append($x, $list).",
			"Een slice heeft in Go geen methodes. Schrijf $x = append($x, $list).")},
		{names: "extend", args: "$a", write: "$x = append($x, $a...)"},
		{names: "insert", args: "$a, $b", write: "$x = slices.Insert($x, $a, $b)"},
		{names: "remove", args: "$a",
			write: "if i := slices.Index($x, $a); i >= 0 {\n\t$x = slices.Delete($x, i, i+1)\n}"},
		{names: "pop", help: i18n.T(
			"A slice has no method pop in Go. Take the last element with $x[len($x)-1], "+
				"and drop it with $x = $x[:len($x)-1].",
			"Een slice heeft in Go geen methode pop. Neem het laatste element met $x[len($x)-1], "+
				"en laat het weg met $x = $x[:len($x)-1].")},
		{names: "pop", args: "$a", write: "$x = slices.Delete($x, $a, $a+1)", help: i18n.T(
			"A slice has no method pop in Go. Take the element with $x[$a], and drop it with $fix.",
			"Een slice heeft in Go geen methode pop. Neem het element met $x[$a], en laat het weg met $fix.")},
		{names: "index indexof find", args: "$a", write: "slices.Index($x, $a)"},
		{names: "contains includes", args: "$a", write: "slices.Contains($x, $a)"},
		{names: "count", args: "$a", help: i18n.T(
			"A slice has no method count in Go. Walk it with for _, x := range $x, and count each x that equals $a.",
			"Een slice heeft in Go geen methode count. Doorloop die met for _, x := range $x, "+
				"en tel elke x die gelijk is aan $a.")},
		{names: "sort", write: "slices.Sort($x)"},
		{names: "sort", args: "$list", help: sortHelp()},
		{names: "reverse", write: "slices.Reverse($x)"},
		{names: "copy clone", write: "slices.Clone($x)"},
		{names: "clear", write: "$x = nil"},
		{names: "join", args: "$a", write: "strings.Join($x, $a)"},
		{names: "length len size", write: "len($x)"},
		{names: "isempty", write: "(len($x) == 0)"},
		{names: "get", args: "$a", write: "$x[$a]"},
	}
}

func mapMethods() []counterpart {
	foundHelp := i18n.T(
		"A map has no methods in Go. value, found := $x[$a] says in found whether it has the key.",
		"Een map heeft in Go geen methodes. waarde, gevonden := $x[$a] zegt in gevonden of de sleutel erin zit.")
	getHelp := i18n.T(
		"A map has no methods in Go. Write $fix: for a key that is missing, that gives the zero value.",
		"Een map heeft in Go geen methodes. Schrijf $fix: voor een sleutel die ontbreekt, geeft dat de nulwaarde.")

	return []counterpart{
		{names: "get", args: "$a", write: "$x[$a]", help: getHelp},
		{names: "get", args: "$a, 0", write: "$x[$a]", help: getHelp},
		{names: "get", args: `$a, ""`, write: "$x[$a]", help: getHelp},
		{names: "get setdefault", args: "$a, $b", help: foundHelp},
		{names: "has_key haskey contains containskey has", args: "$a", help: foundHelp},
		{names: "keys", write: "slices.Collect(maps.Keys($x))", help: i18n.T(
			"A map has no methods in Go. for key := range $x walks its keys, and $fix makes a slice of them.",
			"Een map heeft in Go geen methodes. for sleutel := range $x doorloopt de sleutels, "+
				"en $fix maakt er een slice van.")},
		{names: "values", write: "slices.Collect(maps.Values($x))", help: i18n.T(
			"A map has no methods in Go. for _, value := range $x walks its values, and $fix makes a slice of them.",
			"Een map heeft in Go geen methodes. for _, waarde := range $x doorloopt de waarden, "+
				"en $fix maakt er een slice van.")},
		{names: "items", write: "$x", help: i18n.T(
			"A map has no methods in Go. for key, value := range $x gives each key and its value.",
			"Een map heeft in Go geen methodes. for sleutel, waarde := range $x geeft elke sleutel met zijn waarde.")},
		{names: "pop remove delete discard", args: "$a", write: "delete($x, $a)"},
		{names: "update", args: "$a", write: "maps.Copy($x, $a)"},
		{names: "copy", write: "maps.Clone($x)"},
		{names: "clear", write: "clear($x)"},
		{names: "add", args: "$a", write: "$x[$a] = true"},
		{names: "put set", args: "$a, $b", write: "$x[$a] = $b"},
		{names: "length len size", write: "len($x)"},
	}
}

func letterMethods() []counterpart {
	return []counterpart{
		{names: "upper toupper", write: "unicode.ToUpper($x)"},
		{names: "lower tolower", write: "unicode.ToLower($x)"},
		{names: "isdigit isnumeric isdecimal", write: "unicode.IsDigit($x)"},
		{names: "isalpha isletter", write: "unicode.IsLetter($x)"},
		{names: "isalnum", write: "(unicode.IsLetter($x) || unicode.IsDigit($x))"},
		{names: "isupper", write: "unicode.IsUpper($x)"},
		{names: "islower", write: "unicode.IsLower($x)"},
		{names: "isspace", write: "unicode.IsSpace($x)"},
	}
}
