package advice

import "example.com/grade/cmd/grade/internal/text/i18n"

// loopRules are about loops as other languages write them.
func loopRules() []rule {
	whileHelp := i18n.T(
		"Go has no while: its for takes a condition too. Write $fix { … }.",
		"Go heeft geen while: for werkt ook met een voorwaarde. Schrijf $fix { … }.")
	countHelp := i18n.T(
		"Unlike Python's, Go's range has no start and no step. Give for a start, a condition and a step: $fix.",
		"Anders dan in Python heeft range in Go geen begin en geen stap. Geef for een begin, "+
			"een voorwaarde en een stap: $fix.")
	mapHelp := i18n.T(
		"Go has no for … in, and a map has no methods. A range over it gives each key and its value: $fix.",
		"Go heeft geen for … in, en een map heeft geen methodes. "+
			"Een range erover geeft elke sleutel met zijn waarde: $fix.")
	headHelp := i18n.T(
		"The head of a for has no parentheses and no type in Go, and makes its variable with :=. Write $fix.",
		"De kop van een for heeft in Go geen haakjes en geen type, en maakt zijn variabele met :=. Schrijf $fix.")
	elementHelp := i18n.T(
		"Go has no for … in. A range gives each index and its element, and _ drops the index: $fix.",
		"Go heeft geen for … in. Een range geeft elke index met zijn element, en _ laat de index weg: $fix.")

	table := []rule{
		{match: "^ while True|true $end", write: "for", help: whileHelp},
		{match: "^ while ($cond) $end", write: "for $cond", help: whileHelp},
		{match: "^ while $cond $end", write: "for $cond", help: whileHelp},
		{match: "^ do {", above: true, help: i18n.T(
			"Go has no do … while. Write for { … }, with if … { break } at its end.",
			"Go heeft geen do … while. Schrijf for { … }, met if … { break } aan het einde.")},
	}

	for _, head := range []string{"^ for $i in range", "^ for $i := range"} {
		table = append(table,
			rule{match: head + "($a, $b, -1)", write: "for $i := $a; $i > $b; $i--", help: countHelp},
			rule{match: head + "($a, $b, -$c)", write: "for $i := $a; $i > $b; $i -= $c", help: countHelp},
			rule{match: head + "($a, $b, $c)", write: "for $i := $a; $i < $b; $i += $c", help: countHelp},
			rule{match: head + "($a, $b)", write: "for $i := $a; $i < $b; $i++", help: countHelp},
			rule{match: head + " $a, $b $end", write: "for $i := $a; $i < $b; $i++", help: countHelp})
	}

	return append(table, []rule{
		{match: "^ for _ in range($a)", write: "for range $a", help: i18n.T(
			"Go has no for … in. To do something a number of times, write $fix.",
			"Go heeft geen for … in. Om iets een aantal keer te doen, schrijf je $fix.")},
		{match: "^ for $i in range($a)", write: "for $i := range $a", help: i18n.T(
			"Go has no for … in. To count from 0, write $fix.",
			"Go heeft geen for … in. Om vanaf 0 te tellen, schrijf je $fix.")},
		{match: "^ for $list in range $a $end", write: "for $list := range $a", help: i18n.T(
			"Go has no for … in: before range comes :=. With one variable you get the index, "+
				"and with two the element too.",
			"Go heeft geen for … in: voor range staat :=. Met één variabele krijg je de index, "+
				"met twee ook het element.")},
		{match: "^ for $i, $v in enumerate($a)", write: "for $i, $v := range $a", help: i18n.T(
			"Go has no for … in, and needs no enumerate. A range gives each index and its element: $fix.",
			"Go heeft geen for … in, en heeft enumerate niet nodig. Een range geeft elke index met zijn element: "+
				"$fix.")},
		{match: "^ for $k, $v in $x.items()", write: "for $k, $v := range $x", help: mapHelp},
		{match: "^ for $k in $x.keys()", write: "for $k := range $x", help: mapHelp},
		{match: "^ for $v in $x.values()", write: "for _, $v := range $x", help: mapHelp},
		{match: "^ for $v in reversed($a)", write: "for _, $v := range slices.Backward($a)", help: i18n.T(
			"Go has no for … in, and no reversed. To walk a slice from its end, write $fix.",
			"Go heeft geen for … in, en geen reversed. Om een slice van achteren af te doorlopen, schrijf je $fix.")},
		{match: "^ for $k, $v in zip($a, $b)", help: zipHelp()},
		{match: "^ for $k in $x $end", with: isMap, write: "for $k := range $x", help: i18n.T(
			"Go has no for … in. A range over a map gives its keys: $fix.",
			"Go heeft geen for … in. Een range over een map geeft de sleutels: $fix.")},
		{match: "^ for|foreach $v in $a $end", write: "for _, $v := range $a", help: elementHelp},
		{match: "^ for|foreach ($v in $a) $end", write: "for _, $v := range $a", help: elementHelp},
		{match: "^ for $k, $v in $a $end", write: "for $k, $v := range $a", help: i18n.T(
			"Go has no for … in. A range gives each index and its element, or each key and its value: $fix.",
			"Go heeft geen for … in. Een range geeft elke index met zijn element, of elke sleutel met zijn waarde: "+
				"$fix.")},
		{match: "^ for ($x $v : $a) $end", write: "for _, $v := range $a", help: i18n.T(
			"A loop over the elements uses range in Go. It gives each index too, which _ drops: $fix.",
			"Een lus over de elementen gebruikt in Go range. Die geeft ook elke index, en _ laat die weg: $fix.")},

		{match: "^ for $list := $a $end", when: "cannot use … as value", write: "for $list := range $a", help: i18n.T(
			"The word range is missing: $fix.", "Het woord range ontbreekt: $fix.")},
		{match: "^ for $list range $a $end", when: "unexpected keyword range",
			write: "for $list := range $a", help: i18n.T(
				"The variables of a loop are made with := before range: $fix.",
				"De variabelen van een lus maak je met := voor range: $fix.")},
		{match: "^ for (int|var|let $i = $a; $list) $end", write: "for $i := $a; $list", help: headHelp},
		{match: "^ for int|var|let $i = $a; $list $end", write: "for $i := $a; $list", help: headHelp},
		{match: "^ for ($cond; $list) $end", write: "for $cond; $list", help: headHelp},
		{match: "^ for $i := $a, $b, $c $end", write: "for $i := $a; $b; $c", help: i18n.T(
			"The three parts of a for have semicolons between them: $fix.",
			"Tussen de drie delen van een for staan puntkomma's: $fix.")},
		{match: "^ for $i := $a; $b {", write: "for $i := $a; $b; $i++ {", help: i18n.T(
			"A for with a start has three parts: the start, the condition and a step such as $i++.",
			"Een for met een begin heeft drie delen: het begin, de voorwaarde en een stap zoals $i++.")},
	}...)
}

func zipHelp() i18n.Text {
	return i18n.T(
		"Go has no zip. Walk over the indexes with for i := range $a, and take $a[i] and $b[i].",
		"Go heeft geen zip. Doorloop de indexen met for i := range $a, en neem $a[i] en $b[i].")
}

// isMap reports whether the file declares $x as a map. The compiler cannot tell here,
// since a loop over a map's values compiles as well as one over its keys.
func isMap(s *site) bool { return isMapNamed(s, s.vars["x"]) }

func isMapNamed(s *site, operand string) bool {
	lexemes := lex(operand, 0)
	name := lexemes[len(lexemes)-1].text
	for _, m := range cached(`([\pL\d_]+)\s*(?::?=\s*(?:make\()?)?map\[`).FindAllStringSubmatch(s.text, -1) {
		if m[1] == name {
			return true
		}
	}
	return false
}
