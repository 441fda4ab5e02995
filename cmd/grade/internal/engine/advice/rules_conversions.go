package advice

import (
	"go/ast"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/grade/cmd/grade/internal/text/i18n"
)

// conversionRules are about a value of one type where another is needed. For an operator,
// both sides are tried, so the order of the rules decides which of them is converted.
func conversionRules() []rule {
	quotesHelp := i18n.T(
		`In Go, 'a' is one character, a rune, and "a" is a text, a string. Here you need $fix.`,
		`In Go is 'a' één teken, een rune, en "a" een tekst, een string. Hier heb je $fix nodig.`)
	errorHelp := i18n.T(
		"A text is not an error in Go. Make one of it: $fix.", "Een tekst is in Go geen error. Maak er een van: $fix.")
	numberHelp := i18n.T(
		"Go never mixes two kinds of number: $x is of type $from, and here you need $to. Convert it: $fix.",
		"Go mengt nooit twee soorten getallen: $x is van type $from, en hier heb je $to nodig. Zet het om: $fix.")
	textHelp := i18n.T(
		"Go does not turn a number into a text by itself. Write $fix, where Python has str.",
		"Go maakt van een getal niet vanzelf een tekst. Schrijf $fix, waar Python str heeft.")
	parseHelp := i18n.T(
		"A text does not become a number by a conversion in Go, because that can fail. Read it with $fix, "+
			"which gives the "+
			"number and an error.",
		"Een tekst wordt in Go geen getal door een omzetting, want dat kan mislukken. "+
			"Lees die met $fix; dat geeft het getal "+
			"en een error.")
	frontHelp := i18n.T(
		"append takes a slice first, and then what goes behind it. To put $x in front, write $fix.",
		"append krijgt eerst een slice, en dan wat erachter komt. Om $x vooraan te zetten, schrijf je $fix.")
	arrayHelp := i18n.T(
		"$x is an array, whose length is part of its type. $x[:] makes a slice of it. Without a length in its [], "+
			"it is a slice at once.",
		"$x is een array, en de lengte hoort bij het type. $x[:] maakt er een slice van. "+
			"Zonder lengte in de [] is het meteen een slice.")
	firstHelp := i18n.T(
		"$x is a string, and here you need one character. Its first is $fix, and for _, "+
			"c := range $x gives them all.",
		"$x is een string, en hier heb je één teken nodig. Het eerste is $fix, en for _, "+
			"c := range $x geeft ze allemaal.")
	joinHelp := i18n.T(
		"$x is a slice of texts, and here you need one text. Join them with $fix, or take one with $x[i].",
		"$x is een slice van teksten, en hier heb je één tekst nodig. Plak ze aaneen met $fix, "+
			"of neem er een met $x[i].")

	return []rule{
		// Functions that were not called.
		{when: "cannot use $x ‹FUNC› as", write: "$x()", needs: compiles, help: callHelp()},

		// A conversion would compile here, and most likely give a wrong answer.
		{when: "cannot use $x ‹$from› as ‹$to› value in argument to $name",
			with: both(not(requoted('\'')), otherFunctionFits), help: i18n.T(
				"$name takes a value of type $to, and $x is of type $from. Give it one, or call $other, which takes that.",
				"$name krijgt een waarde van type $to, en $x is van type $from. Geef er zo een, of roep $other aan, "+
					"dat die wel aanneemt.")},
		{when: "cannot use $x ‹› as ‹$to=SLICE|MAP› value in return", with: named("x", `"" false`),
			write: "nil", help: i18n.T(
				"The function returns a $to, and an empty one is written nil.",
				"De functie geeft een $to terug, en een lege schrijf je als nil.")},
		{when: "cannot use $x ‹int› as ‹string› value in return", help: i18n.T(
			"The function's first line promises a text, and $x is a number. Return the text that is asked for. "+
				"If that is the digits of this number, write strconv.Itoa($x).",
			"De eerste regel van de functie belooft een tekst, en $x is een getal. Geef de gevraagde tekst terug. "+
				"Zijn dat de cijfers van dit getal, schrijf dan strconv.Itoa($x).")},
		{when: "cannot use $x ‹string› as ‹int› value in return", help: i18n.T(
			"The function's first line promises a number, and $x is a text. Return the number that is asked for. "+
				"If the text holds its digits, strconv.Atoi reads them.",
			"De eerste regel van de functie belooft een getal, en $x is een tekst. Geef het gevraagde getal terug. "+
				"Staan de cijfers ervan in de tekst, dan leest strconv.Atoi die.")},

		// Errors and nil.
		{when: "cannot use … in return statement", match: "^ return $a, $b $end", with: errorFirst,
			write: "return $b, $a", needs: compiles, help: i18n.T(
				"The results must come in the order of the function's first line, with the error last.",
				"De resultaten moeten in de volgorde van de eerste regel van de functie staan, "+
					"met de error achteraan.")},
		{when: "cannot convert $x ‹string› to ‹error›", match: "error($x)", write: "errors.New($x)", help: errorHelp},
		{when: "cannot use $x ‹string› as ‹error›", match: `$y == $x`,
			write: "$y != nil && $y.Error() == $x", help: messageHelp()},
		{when: `cannot use "" ‹string› as ‹error›`, match: `""`, write: "nil", help: noErrorHelp()},
		{when: "cannot use fmt.Sprintf(… ‹string› as ‹error›", match: "fmt.Sprintf", write: "fmt.Errorf", help: i18n.T(
			"A text is not an error in Go. fmt.Errorf works like fmt.Sprintf, and makes an error.",
			"Een tekst is in Go geen error. fmt.Errorf werkt zoals fmt.Sprintf, en maakt een error.")},
		{when: "cannot use $x ‹string› as ‹error›", write: "errors.New($x)", help: errorHelp},
		{when: "cannot use $x ‹bool|int› as ‹error›", with: named("x", "false 0"), write: "nil", help: noErrorHelp()},
		{when: "cannot use $y ‹error› as ‹string›", match: "$y", write: "$y.Error()", help: messageHelp()},
		{when: "cannot use nil…as ‹$to›", match: "nil", with: zeroValue, write: "$zero", help: i18n.T(
			"Unlike Python's None, nil does not fit every type. The empty value of type $to is $zero.",
			"Anders dan de None van Python past nil niet bij elk type. De lege waarde van type $to is $zero.")},
		{when: "use of untyped nil", help: i18n.T(
			"nil does not say what type a variable has. Declare it with var and a type, as in var x []int: "+
				"it then starts empty.",
			"nil zegt niet welk type een variabele heeft. Declareer die met var en een type, zoals var x []int: "+
				"dan begint die leeg.")},

		// Characters.
		{when: "cannot use $x ‹string› as ‹CHAR›", with: requoted('\''), write: "$text", help: quotesHelp},
		{when: "cannot use $x ‹rune› as ‹string›", with: requoted('"'), write: "$text", help: quotesHelp},
		{when: "cannot use $x ‹byte› as ‹rune›", write: "rune($x)", help: i18n.T(
			"An index in a string gives a byte, and here you need a rune. Convert it with $fix, "+
				"or walk the string with "+
				"for _, c := range s, which also knows letters such as é.",
			"Een index in een string geeft een byte, en hier heb je een rune nodig. Zet die om met $fix, "+
				"of doorloop de string "+
				"met for _, c := range s; dat kent ook letters zoals é.")},
		{when: "cannot use $x ‹$from=CHAR› as ‹string›", write: "string($x)", help: i18n.T(
			"$x is one character, a $from, and unlike in Python that is not a string. Make a string of it: $fix.",
			"$x is één teken, een $from, en anders dan in Python is dat geen string. Maak er een string van: $fix.")},
		{when: "cannot convert $x ‹string› to ‹rune›", match: "rune($x)", write: "[]rune($x)[0]", help: firstHelp},
		{when: "cannot use $x ‹string› as ‹CHAR›", write: "[]rune($x)[0]", help: firstHelp},
		{when: "cannot use $x ‹[]rune|[]byte› as ‹string›", write: "string($x)", help: i18n.T(
			"$x is a slice of characters. Make a string of it: $fix.",
			"$x is een slice van tekens. Maak er een string van: $fix.")},

		// Texts and numbers.
		{when: "cannot convert $x ‹string› to ‹INT›", match: "$name($x)", write: "strconv.Atoi($x)", help: parseHelp},
		{when: "cannot convert $x ‹string› to ‹FLOAT›", match: "$name($x)",
			write: "strconv.ParseFloat($x, 64)", help: parseHelp},
		{when: "cannot convert $x ‹FLOAT|bool› to ‹string›", match: "string($x)",
			write: "fmt.Sprint($x)", help: textHelp},
		{when: "cannot convert $x ‹[]string› to ‹string›", match: "string($x)",
			write: `strings.Join($x, "")`, help: joinHelp},
		{when: "$x ‹string› {==|!=|<|>|<=|>=|-|/} $y ‹INT|FLOAT›", help: i18n.T(
			"$x is a text and $y is a number. First work out the number that you mean: with len($x), "+
				"with a function of your own, or with strconv.Atoi if the text holds digits.",
			"$x is een tekst en $y is een getal. Bereken eerst het getal dat je bedoelt: met len($x), "+
				"met een eigen functie, of met strconv.Atoi als er cijfers in de tekst staan.")},
		{when: "cannot use $x ‹int› as ‹string› value in assignment", help: i18n.T(
			"Unlike in Python, a variable keeps its type: this one holds a text, and $x is a number. Keep the number "+
				"in a variable of its own. If you want its digits, write strconv.Itoa($x).",
			"Anders dan in Python houdt een variabele hetzelfde type: in deze zit een tekst, en $x is een getal. "+
				"Bewaar het getal in een eigen variabele. Wil je de cijfers ervan, schrijf dan strconv.Itoa($x).")},
		{when: "cannot use $x ‹int› as ‹string› value in", help: i18n.T(
			"$x is a number, and here you need a text. Give the text that you mean. "+
				"If that is the digits of this number, write strconv.Itoa($x).",
			"$x is een getal, en hier heb je een tekst nodig. Geef de tekst die je bedoelt. "+
				"Zijn dat de cijfers van dit getal, schrijf dan strconv.Itoa($x).")},
		{when: "$x ‹INT› + $y ‹string›", match: "^ return", with: returnsNumber, help: i18n.T(
			"$y is a text, which cannot be added to a number. First work out the number that it stands for.",
			"$y is een tekst, en die kun je niet bij een getal optellen. Bereken eerst het getal waar die voor staat.")},
		{when: "cannot use $x ‹int› as ‹string›", write: "strconv.Itoa($x)", help: textHelp},
		{when: "cannot use $x ‹INT|FLOAT|bool› as ‹string›", write: "fmt.Sprint($x)", help: textHelp},
		{when: "cannot use $x ‹string› as ‹INT›", help: i18n.T(
			"$x is a text, and here you need a number. If it holds digits, read them with n, err := strconv.Atoi($x). "+
				"If it is a name, look its number up in a map, or keep it in a variable or field of type string.",
			"$x is een tekst, en hier heb je een getal nodig. Staan er cijfers in, lees die dan met "+
				"n, err := strconv.Atoi($x). Is het een naam, zoek het getal dan op in een map, of bewaar de naam "+
				"in een variabele of veld van type string.")},
		{when: "cannot use $x ‹string› as ‹FLOAT›", write: "strconv.ParseFloat($x, 64)", help: parseHelp},

		// Numbers.
		{when: "cannot use $x ‹› as ‹$to=NUMBER›…(overflows)", help: i18n.T(
			"Unlike in Python, a number has limits in Go, and $x lies outside those of $to. Use a type that holds it, "+
				"or package math/big.",
			"Anders dan in Python heeft een getal in Go grenzen, en $x valt buiten die van $to. Neem een type waar "+
				"het in past, of package math/big.")},
		{when: "$x ‹FLOAT› truncated to", match: "$y * $x", write: "float64($y) * $x", help: decimalHelp()},
		{when: "$x ‹FLOAT› truncated to", match: "$x * $y", write: "$x * float64($y)", help: decimalHelp()},
		{when: "$x ‹FLOAT› truncated to", match: "$y / $x", write: "float64($y) / $x", help: decimalHelp()},
		{when: "$x ‹FLOAT› truncated to", help: wholeHelp()},
		{when: "cannot use $x ‹FLOAT› as ‹INT›…(truncated)", help: wholeHelp()},
		{when: "$x ‹INT› {+=|-=|*=|/=} $y ‹FLOAT›", help: i18n.T(
			"$x is an int and $y a float64, and Go never mixes them. A variable keeps the type of its first value, "+
				"so start $x at "+
				"0.0 to give it decimals. Or drop those with int($y).",
			"$x is een int en $y een float64, en Go mengt die nooit. "+
				"Een variabele houdt het type van de eerste waarde, dus laat $x "+
				"op 0.0 beginnen om decimalen te krijgen. Of laat ze vallen met int($y).")},
		{when: "cannot use $x ‹$from=INT|CHAR› as ‹$to=FLOAT›", match: "$a / $y",
			with: both(named("from", "int"), isAll), write: "$to($a) / $to($y)", help: i18n.T(
				"A division of two ints gives an int in Go, without its remainder. Convert them before you divide: "+
					"$fix.",
				"Een deling van twee ints geeft in Go een int, zonder de rest. Zet ze om voor je deelt: $fix.")},
		{when: "cannot use $x ‹$from=INT|CHAR› as ‹$to=FLOAT|time.Duration›", write: "$to($x)", help: numberHelp},
		{when: "cannot use $x ‹CHAR› as ‹$to=INT›", with: not(isCalculation), help: i18n.T(
			"$x is a character, and here you need a number. $to($x) is its code, such as 97 for 'a', and "+
				"$to($x - '0') is the value of a digit. Any other value comes from a function or a map of your own.",
			"$x is een teken, en hier heb je een getal nodig. $to($x) is de code, zoals 97 voor 'a', en "+
				"$to($x - '0') is de waarde van een cijfer. Elke andere waarde haal je uit een eigen functie of map.")},
		{when: "cannot use $x ‹$from=CHAR› as ‹$to=INT›", write: "$to($x)", help: numberHelp},
		{when: "cannot use $x ‹$from=NUMBER› as ‹$to=NUMBER›", write: "$to($x)", help: numberHelp},

		// Pointers and interfaces.
		{when: "cannot use $x ‹$from› as ‹$to=POINTER›", with: pointsTo("to", "from"), write: "&$x", help: i18n.T(
			"Here you need a pointer, a $to, and $x is the value itself. Put & before it: $fix.",
			"Hier heb je een pointer nodig, een $to, en $x is de waarde zelf. Zet er & voor: $fix.")},
		{when: "cannot use &$x ‹$from› as ‹$to›", match: "&$x", with: pointsTo("from", "to"), write: "$x", help: i18n.T(
			"Here you need the value itself, a $to, and not a pointer to it. Leave out the &.",
			"Hier heb je de waarde zelf nodig, een $to, en geen pointer ernaar. Laat de & weg.")},
		{when: "cannot use $x ‹$from› as ‹$to›", with: pointsTo("from", "to"), write: "*$x", help: pointerHelp()},
		{when: "cannot use $x ‹›…(method $name has pointer receiver)", write: "&$x", help: i18n.T(
			"The method $name has a pointer receiver, so only a pointer has it. Put & before the value: $fix.",
			"De methode $name heeft een pointer receiver, dus alleen een pointer heeft die. Zet & voor de waarde: "+
				"$fix.")},
		{when: "cannot use $x ‹$from› as ‹$to›…(missing method $name)", help: i18n.T(
			"A $to needs a method $name, and $from has none. Write it with exactly that name, or use another value.",
			"Een $to heeft een methode $name nodig, en $from heeft er geen. Schrijf die met precies die naam, "+
				"of gebruik een andere waarde.")},

		// Slices.
		{when: "cannot use $x ‹SLICE› as ‹› value in argument to append", match: "$x)",
			write: "$x...)", needs: compiles, help: spreadHelp()},
		{when: "invalid append:…have $x ‹$type›", match: "append($x, $y...)",
			write: "append([]$type{$x}, $y...)", needs: compiles, help: frontHelp},
		{when: "invalid append:…have $x ‹$type›", match: "append($x, $y)",
			write: "append([]$type{$x}, $y...)", needs: compiles, help: frontHelp},
		{when: "invalid append:…have $x ‹string›", match: "append($x, $a)", write: "$x + $a", help: i18n.T(
			"append is for slices. Texts are joined with +: $fix.",
			"append is voor slices. Teksten plak je aaneen met +: $fix.")},
		{when: "invalid append:…have $x ‹$type›", match: "append($x, $a)",
			write: "append([]$type{$x}, $a...) | append([]$type{$x}, $a)", help: frontHelp},
		{when: "cannot use … in argument to strings.Join", match: "strings.Join($a, $b)",
			write: "strings.Join($b, $a)", needs: compiles, help: i18n.T(
				"Unlike in Python, the slice comes first and the separator after it: $fix.",
				"Anders dan in Python komt eerst de slice en dan het scheidingsteken: $fix.")},
		{when: "cannot use $x ‹[]int› as ‹[]string›", help: i18n.T(
			"$x holds numbers, and here you need texts. Fill a []string in a loop, with strconv.Itoa for each number.",
			"In $x zitten getallen, en hier heb je teksten nodig. Vul een []string in een lus, "+
				"met strconv.Itoa voor elk getal.")},
		{when: "cannot use $x ‹[]string› as ‹string›", help: i18n.T(
			`$x is a slice of texts, and here you need one text. Take one, such as $x[0], or join them all `+
				`with strings.Join($x, " ").`,
			`$x is een slice van teksten, en hier heb je één tekst nodig. Neem er een, zoals $x[0], of plak ze `+
				`allemaal aaneen met strings.Join($x, " ").`)},
		{when: "cannot use $x ‹ARRAY› as ‹SLICE›", write: "$x[:]", help: arrayHelp},
		{when: "in call to slices.$name, S (type […]…) does not satisfy", match: "slices.$name($x,",
			write: "slices.$name($x[:],", needs: compiles, help: arrayHelp},
		{when: "in call to slices.$name, S (type []$type) does not satisfy", match: "slices.$name($x, $a)",
			with: named("name", "contains index binarysearch"), help: i18n.T(
				"The elements of $x are of type $type, so $a must be of that type too. "+
					"One character c becomes a string with string(c), and an any gives its value with .($type).",
				"De elementen van $x zijn van type $type, dus $a moet ook van dat type zijn. "+
					"Van één teken c maak je een string met string(c), en een any geeft de waarde met .($type).")},
		{when: "…[…]…does not satisfy ~[]E", match: "slices.$name($x)",
			write: "slices.$name($x[:])", needs: compiles, help: arrayHelp},
		{when: "cannot use $x ‹SLICE› as ‹$to=ARRAY›", write: "$to($x)", needs: compiles, help: i18n.T(
			"$x is a slice, and here you need an array of a fixed length. $fix copies its first elements into one.",
			"$x is een slice, en hier heb je een array met een vaste lengte nodig. "+
				"$fix kopieert de eerste elementen daarin.")},
		{when: "cannot use $x ‹$from› as ‹$to=SLICE›", with: holds("to", "from"), write: "$to{$x}", help: i18n.T(
			"Here you need a slice, and $x is one element. $fix is a slice with only that, "+
				"and append adds it to another.",
			"Hier heb je een slice nodig, en $x is één element. $fix is een slice met alleen dat, "+
				"en append voegt het aan een andere toe.")},
		{when: "cannot use $x ‹$from=SLICE› as ‹$to›", with: holds("from", "to"), help: i18n.T(
			"$x is a whole slice, and here you need one element of it, such as $x[0].",
			"$x is een hele slice, en hier heb je er één element van nodig, zoals $x[0].")},
		{when: "cannot use $x ‹$from=SLICE› as ‹$to=SLICE›", help: i18n.T(
			"A $from never becomes a $to by itself. Make a new $to, and append the elements to it in a loop.",
			"Een $from wordt nooit vanzelf een $to. Maak een nieuwe $to, "+
				"en voeg de elementen er in een lus aan toe met append.")},
		{when: "invalid array length $x", help: i18n.T(
			"The length of an array must be a constant. For one that is only known later, make a slice, "+
				"as in make([]int, $x).",
			"De lengte van een array moet een constante zijn. Ken je die pas later, maak dan een slice, "+
				"zoals make([]int, $x).")},
		{when: "make($type) expects 2 or 3", match: "make($type)", write: "make($type, 0)", help: i18n.T(
			"make needs the length of the slice too. An empty one is $fix.",
			"make heeft ook de lengte van de slice nodig. Een lege is $fix.")},
		{when: "$x (type) is not an expression", with: isListType, write: "$x{}", help: i18n.T(
			"$x is only a type. An empty value of it is written $fix.",
			"$x is alleen een type. Een lege waarde ervan schrijf je als $fix.")},
		{when: "$type (type) is not an expression", with: isOwnStruct, help: i18n.T(
			"$type is a type, and here you need a value. Name the variable that holds yours, "+
				"or make a new one with $type{…}.",
			"$type is een type, en hier heb je een waarde nodig. Noem de variabele waar de jouwe in zit, "+
				"of maak een nieuwe met $type{…}.")},
		{when: "$x (type) is not an expression", help: i18n.T(
			"$x is a type, and here you need a value. A variable of that type is made with var name $x.",
			"$x is een type, en hier heb je een waarde nodig. Een variabele van dat type maak je met var naam $x.")},

		// Structs, and functions as arguments.
		{when: "cannot use $x ‹$type› as ‹$to=NUMBER|string|bool›", with: isOwnStruct, help: i18n.T(
			"$x is a whole $type, and here you need a value of type $to. Take the field that you mean, "+
				"as in $x.field, or call a method that gives it.",
			"$x is een hele $type, en hier heb je een waarde van type $to nodig. Neem het veld dat je bedoelt, "+
				"zoals $x.veld, of roep een methode aan die het geeft.")},
		{when: "cannot use $x ‹NUMBER|string|bool› as ‹$type› value in argument", with: isOwnStruct, help: i18n.T(
			"Here you need a whole $type, and $x is none. Make one with $type{…}, with its fields between the braces.",
			"Hier heb je een hele $type nodig, en $x is er geen. Maak er een met $type{…}, "+
				"met de velden tussen de accolades.")},
		{when: "cannot use $x ‹NUMBER|string|bool› as ‹$type› value in assignment", with: isOwnStruct, help: i18n.T(
			"The left side is a whole $type, and $x is none. Name the field that must change behind it, with a dot, "+
				"or make a new one with $type{…}.",
			"Links staat een hele $type, en $x is er geen. Zet het veld dat moet veranderen erachter, met een punt, "+
				"of maak een nieuwe met $type{…}.")},
		{when: "in call to slices.$name, type func(…does not match",
			with: named("name", "sortfunc sortstablefunc sortedfunc minfunc maxfunc"), help: i18n.T(
				"slices.$name takes a function of two elements that returns an int: negative if the first comes "+
					"first, 0 for a tie, and otherwise positive. cmp.Compare(a, b) gives that for numbers and texts.",
				"slices.$name krijgt een functie van twee elementen die een int geeft: negatief als het eerste vooraan "+
					"komt, 0 bij gelijkheid, en anders positief. cmp.Compare(a, b) geeft dat voor getallen en teksten.")},

		{when: "cannot use $x ‹$from› as ‹$to› value in argument", help: i18n.T(
			"The function takes a value of type $to in this place, and $x is of type $from. "+
				"Check the order of the arguments too.",
			"De functie krijgt op deze plaats een waarde van type $to, en $x is van type $from. "+
				"Kijk ook de volgorde van de argumenten na.")},
		{when: "cannot use $x ‹$from› as ‹$to› value in return", help: i18n.T(
			"The function's first line promises a result of type $to here, and $x is of type $from.",
			"De eerste regel van de functie belooft hier een resultaat van type $to, en $x is van type $from.")},
		{when: "cannot use $x ‹$from› as ‹$to› value in assignment", with: assignsToPart, help: i18n.T(
			"Unlike in Python, an element or a field holds one type. This one is of type $to, and $x of type $from.",
			"Anders dan in Python past er in een element of veld maar één type. Dit is van type $to, "+
				"en $x van type $from.")},
		{when: "cannot use $x ‹$from› as ‹$to› value in assignment", help: i18n.T(
			"Unlike in Python, a variable keeps its type. This one is of type $to, and $x of type $from. "+
				"Use a new variable for it.",
			"Anders dan in Python houdt een variabele hetzelfde type. Deze is van type $to, en $x van type $from. "+
				"Neem er een nieuwe variabele voor.")},
	}
}

func messageHelp() i18n.Text {
	return i18n.T(
		"An error is not a text. Its message is $y.Error(), and whether there is one you test with $y != nil.",
		"Een error is geen tekst. De boodschap is $y.Error(), en of er een is, test je met $y != nil.")
}

func noErrorHelp() i18n.Text {
	return i18n.T("If nothing went wrong, the error is nil.", "Als er niets misging, is de error nil.")
}

func decimalHelp() i18n.Text {
	return i18n.T(
		"$y is a whole number, and Go never mixes that with decimals. Convert it first: $fix.",
		"$y is een geheel getal, en Go mengt dat nooit met kommagetallen. Zet het eerst om: $fix.")
}

func wholeHelp() i18n.Text {
	return i18n.T(
		"$x has decimals, and goes with a whole number here. Make that one a float64: convert it with float64(…), "+
			"or start it at 0.0.",
		"$x heeft decimalen, en hoort hier bij een geheel getal. Maak daar een float64 van: "+
			"zet het om met float64(…), of begin op 0.0.")
}

// errorFirst reports whether the function returns an error last, and $a looks like one.
func errorFirst(s *site) bool {
	isError, a, b := cached(`^(err|fmt\.Errorf)`).MatchString, s.vars["a"], s.vars["b"]
	return returnsError(s) && !isError(b) && (isError(a) || a == "nil" && b != "nil")
}

// otherFunctionFits looks for a function of the student's that returns what $name does, and
// takes one value of type $from. It makes that $other. The one with the error does not count.
func otherFunctionFits(s *site) bool {
	called := s.declaredFunction(s.vars["name"])
	around, _ := innermost[*ast.FuncDecl](s)
	if called == nil || called.Type.Params.NumFields() != 1 {
		return false
	}

	for _, decl := range s.declarations() {
		f, ok := decl.(*ast.FuncDecl)
		if ok && f != around && f.Recv == nil && slices.Equal(typesOf(f.Type.Params), []string{s.vars["from"]}) &&
			slices.Equal(typesOf(f.Type.Results), typesOf(called.Type.Results)) {
			s.vars["other"] = f.Name.Name
			return true
		}
	}
	return false
}

func zeroValue(s *site) bool {
	s.vars["zero"] = zeroOf(s.vars["to"])
	return s.vars["zero"] != "nil"
}

// requoted reports whether $x is a literal of one character, and sets $text to it in other quotes.
func requoted(quote byte) func(*site) bool {
	return func(s *site) bool {
		content, err := strconv.Unquote(s.vars["x"])
		if s.vars["text"] = strconv.Quote(content); quote == '\'' {
			letter, _ := utf8.DecodeRuneInString(content)
			s.vars["text"] = strconv.QuoteRune(letter)
		}
		return err == nil && utf8.RuneCountInString(content) == 1
	}
}

// isAll reports whether the match is the whole of $x.
func isAll(s *site) bool {
	return strings.ReplaceAll(s.text[s.start:s.end], " ", "") == strings.ReplaceAll(s.vars["x"], " ", "")
}

func pointsTo(pointer, target string) func(*site) bool {
	return func(s *site) bool { return s.vars[pointer] == "*"+s.vars[target] }
}

func holds(slice, element string) func(*site) bool {
	return func(s *site) bool { return s.vars[slice] == "[]"+s.vars[element] }
}

func isListType(s *site) bool {
	return zeroOf(s.vars["x"]) == "nil" && strings.Contains(s.vars["x"], "[")
}

func isCalculation(s *site) bool {
	_, op, _ := splitOperation(s.vars["x"])
	return op != "?"
}

// assignsToPart reports whether the assignment at the error is to an element or a field.
func assignsToPart(s *site) bool {
	statement, ok := innermost[*ast.AssignStmt](s)
	return ok && strings.ContainsAny(s.source(statement.Lhs[0]), "[.")
}

func returnsNumber(s *site) bool { return slices.Equal(s.results(), []string{"int"}) }
