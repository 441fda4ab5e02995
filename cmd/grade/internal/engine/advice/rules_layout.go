package advice

import (
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/text/i18n"
)

// layoutRules are about where brackets, commas and line ends go. They come last among the
// rules on syntax, and most give help only once their guess is proven.
func layoutRules() []rule {
	braceHelp := i18n.T(
		"A { stays on the line of its if, for or func, because Go ends a statement at the end of a line.",
		"Een { blijft op de regel van zijn if, for of func, want Go sluit een opdracht af aan het einde van de regel.")
	elseHelp := i18n.T(
		"else stands on one line with the } before it and the { after it: } else {.",
		"else staat op één regel met de } ervoor en de { erna: } else {.")
	operatorHelp := i18n.T(
		"Go ends a statement at the end of a line. To go on, put the $word at the end of the line before.",
		"Go sluit een opdracht af aan het einde van de regel. Om verder te gaan, "+
			"zet je de $word achteraan de vorige regel.")

	return []rule{
		{match: "^ { $eol", with: joinWithAbove, write: " {", needs: parses, help: braceHelp},
		{with: braceBelow, write: " {", needs: parses, help: braceHelp},
		{match: "^ else", with: both(closesAbove, joinWithAbove), write: " else", help: elseHelp},
		{when: "unexpected keyword else", match: "^ else", write: "} else", needs: parses, help: elseHelp},
		{match: "^ if|for $cond $eol", above: true, with: not(opensBlock), write: "$word $cond {", help: i18n.T(
			"In Go, the block of an $word always stands between braces. Write { at the end of its line, "+
				"and } where it ends.",
			"In Go staat het blok van een $word altijd tussen accolades. Schrijf { achteraan die regel, "+
				"en } waar het eindigt.")},
		{when: "unexpected …, expected {", match: "^ if $cond return|break|continue $more $eol", with: spaceBeforeMore,
			write: "if $cond {\n\t$word$more\n}", help: i18n.T(
				"In Go, the block of an if always stands between { and }, also for one statement.",
				"In Go staat het blok van een if altijd tussen { en }, ook bij één opdracht.")},
		{when: "unexpected { at end of statement", match: "$name{$more} {", with: inCondition,
			write: "($name{$more}) {", needs: parses, help: i18n.T(
				"Go takes the first { in a condition for the start of the block. Put the value in parentheses: "+
					"($name{$more}).",
				"Go houdt de eerste { in een voorwaarde voor het begin van het blok. Zet de waarde tussen haakjes: "+
					"($name{$more}).")},
		{with: leadingOperator, write: "$joined", needs: parses, help: operatorHelp},
		{when: "… is not used", with: leadingOperator, write: "$joined", needs: compiles, help: operatorHelp},

		// Brackets on one line.
		{when: "unexpected newline in …; possibly missing comma", with: both(not(hasOpenBracket), endOfLine),
			write: ",", needs: parses, help: i18n.T(
				"In a list of several lines, each line ends in a ',', the last one too.",
				"In een opsomming van meerdere regels eindigt elke regel op een ',', ook de laatste.")},
		{with: wrongCloser, write: "$closer", needs: parses, help: i18n.T(
			"The $opener on this line must be closed with $closer.",
			"De $opener op deze regel moet je sluiten met $closer.")},
		{with: hasOpenBracket, write: "$closer", needs: parses, help: i18n.T(
			"A $opener on this line is never closed: a $closer is missing.",
			"Een $opener op deze regel wordt nooit gesloten: er ontbreekt een $closer.")},
		{with: extraCloser, write: " ", needs: parses, help: i18n.T(
			"This line has a $closer too many, or lacks the bracket that it closes.",
			"Op deze regel staat een $closer te veel, of ontbreekt het haakje dat erbij hoort.")},
		{when: "unexpected {name|literal} … possibly missing comma", with: gapBeforeError,
			write: ", ", needs: compiles, help: i18n.T(
				"Two values stand side by side here. Put a ',' between them.",
				"Hier staan twee waarden naast elkaar. Zet er een ',' tussen.")},
		{when: "unexpected {name|literal}", match: "$text $x", write: "$text + $x", needs: compiles, help: plusHelp()},
		{when: "unexpected {name|literal}", match: "$x $text", write: "$x + $text", needs: compiles, help: plusHelp()},
		{when: "unexpected …, expected expression", with: followsOperator, help: i18n.T(
			"A value is missing behind the $word.", "Achter de $word ontbreekt een waarde.")},

		// Braces over the whole file.
		{when: "{unexpected EOF|unexpected name|unexpected keyword|unexpected ( |method has}",
			with: missingBrace, help: i18n.T(
				"A } is missing. Going by the indentation, it is the { on line $opened that is never closed.",
				"Er ontbreekt een }. "+
					"Afgaand op het inspringen is het de { op regel $opened die nooit gesloten wordt.")},
		{when: "unexpected EOF, expected }", help: i18n.T(
			"A closing } is missing somewhere above.", "Ergens hierboven ontbreekt een sluitende }.")},
		{when: outsideFunction, match: "^ }", help: i18n.T(
			"There is a } too many, here or above: the function has ended before this one.",
			"Er staat een } te veel, hier of hoger: de functie is voor deze al afgesloten.")},
		{when: outsideFunction, with: not(notIndented), help: i18n.T(
			"This line stands outside every function. If it belongs to the one above, that has a } too many, "+
				"or lacks a {.",
			"Deze regel staat buiten elke functie. Hoort die bij de functie erboven, "+
				"dan heeft die een } te veel of een { te weinig.")},
		{when: outsideFunction, help: i18n.T(
			"In Go, every statement stands inside a function. Outside one, a line starts with func, var, "+
				"const or type. "+
				"Move this line into a function, or delete it.",
			"In Go staat elke opdracht in een functie. Daarbuiten begint een regel met func, var, const of type. "+
				"Verplaats deze regel naar een functie, of wis hem.")},
	}
}

func plusHelp() i18n.Text {
	return i18n.T("Texts are joined with + between them.", "Teksten plak je aan elkaar met een + ertussen.")
}

// joinWithAbove extends the place to rewrite back to the end of the code above.
func joinWithAbove(s *site) bool {
	first := s.lexemesAt(s.offset)[0].start == s.start
	s.start = s.endOfCodeAbove()
	return first && s.start > 0 && !strings.Contains(s.text[s.start:s.end], "//")
}

func closesAbove(s *site) bool { return strings.HasSuffix(s.text[:s.endOfCodeAbove()], "}") }

// endOfLine picks out the empty place behind the code on the error's line.
func endOfLine(s *site) bool {
	ok := wholeLine(s)
	s.start = s.end
	return ok
}

// braceBelow picks out the line end and the { that stands alone on the next line.
func braceBelow(s *site) bool {
	if !endOfLine(s) {
		return false
	}
	brace := cached(`^\s*\n\s*\{`).FindString(s.text[s.end:])
	s.end += len(brace)
	return brace != ""
}

// opensBlock reports whether the condition $cond is not the whole head of its statement.
func opensBlock(s *site) bool {
	lexemes := lex(s.vars["cond"], 0)
	last := lexemes[len(lexemes)-1]
	return !last.isName() && !last.isNumber() && !last.isQuoted() && !last.isOneOf(") ] ++ --") ||
		strings.Contains(s.vars["cond"], " return")
}

// leadingOperator looks for an operator at the start of the line. It sets $word to that, and
// $joined to the line end before it with the operator moved up.
func leadingOperator(s *site) bool {
	lexemes := s.lexemesAt(s.offset)
	if len(lexemes) < 2 || !lexemes[0].isOneOf("&& || + - * / .") {
		return false
	}

	operator := lexemes[0].text
	s.start, s.end, s.vars["word"] = s.endOfCodeAbove(), lexemes[1].start, operator
	if s.vars["joined"] = " " + operator + "\n\t"; operator == "." {
		s.vars["joined"] = ".\n\t"
	}
	return s.start > 0
}

// firstUnmatched returns the first bracket on the error's line that closes none of that
// line, and the brackets that are open there or at the line's end. It leaves out braces.
func (s *site) firstUnmatched() (closer lexeme, open []lexeme) {
	for _, l := range s.lexemesAt(s.offset) {
		switch {
		case l.isOneOf("( ["):
			open = append(open, l)
		case !l.isOneOf(") ]"):
		case len(open) == 0 || closerOf(open[len(open)-1].text) != l.text:
			return l, open
		default:
			open = open[:len(open)-1]
		}
	}
	return lexeme{}, open
}

func wrongCloser(s *site) bool {
	closer, open := s.firstUnmatched()
	if closer.text == "" || len(open) == 0 {
		return false
	}
	s.start, s.end = closer.start, closer.end
	s.vars["opener"], s.vars["closer"] = open[len(open)-1].text, closerOf(open[len(open)-1].text)
	return true
}

func extraCloser(s *site) bool {
	closer, _ := s.firstUnmatched()
	s.start, s.end, s.vars["closer"] = closer.start, closer.end, closer.text
	return closer.text != ""
}

// hasOpenBracket looks for a bracket that its line does not close, and picks out the end of
// that line, before the brace of a block.
func hasOpenBracket(s *site) bool {
	closer, open := s.firstUnmatched()
	if closer.text != "" || len(open) == 0 || !endOfLine(s) {
		return false
	}
	if strings.HasPrefix(s.text[s.offset:], "}") {
		s.end = s.offset
	}
	s.start = len(strings.TrimRight(s.text[:s.end], "{ "))
	s.end = s.start
	s.vars["opener"], s.vars["closer"] = open[len(open)-1].text, closerOf(open[len(open)-1].text)
	return true
}

// followsOperator reports whether the error is at the end of some code that ends in an
// operator, and makes that $word.
func followsOperator(s *site) bool {
	m := cached(`(?:^|[^-+<>*/])(&&|\|\||[-+*/%<>]|[:=!<>]?=)\s*$`).
		FindStringSubmatch(s.text[max(s.offset-80, 0):s.offset])
	if m != nil {
		s.vars["word"] = m[1]
	}
	return m != nil && cached(`^([,)\]}]|return\b)`).MatchString(s.text[s.offset:])
}

func gapBeforeError(s *site) bool {
	s.start, s.end = len(strings.TrimRight(s.text[:s.offset], " ")), s.offset
	return true
}

// missingBrace reports whether a block is still open where the file ends or the next
// function starts. It sets $opened to the line of its brace.
func missingBrace(s *site) bool {
	atEnd := strings.TrimSpace(s.text[s.offset:]) == ""
	if !atEnd && !strings.HasPrefix(s.lineAt(s.offset), "func ") && !strings.HasPrefix(s.lineAt(s.offset), "type ") {
		return false
	}
	opened := s.unclosedBrace()
	s.vars["opened"] = strconv.Itoa(s.lineNumber(max(opened, 0)))
	return opened >= 0
}

// unclosedBrace returns the offset of the first { before the error's line whose block, going
// by the indentation, ends without a }. It is -1 if there is none, or if nothing is indented.
func (s *site) unclosedBrace() int {
	type block struct{ at, depth int }
	var open []block
	indented, stop := false, s.offset
	if strings.TrimSpace(s.text[stop:]) != "" {
		stop, _ = s.lineSpan(s.offset)
	}

	for start := 0; start < stop; start += len(s.lineAt(start)) + 1 {
		lexemes := s.lexemesAt(start)
		if len(lexemes) == 0 {
			continue
		}
		depth := len(strings.ReplaceAll(indentation(s.lineAt(start)), "\t", "    "))
		indented = indented || len(open) > 0 && depth > 0
		if n := len(open); n > 0 && indented && !lexemes[0].isOneOf("case default") &&
			(depth < open[n-1].depth || depth == open[n-1].depth && lexemes[0].text != "}") {
			return open[n-1].at
		}

		for _, l := range lexemes {
			if l.text == "{" {
				open = append(open, block{l.start, depth})
			} else if l.text == "}" && len(open) > 0 {
				open = open[:len(open)-1]
			}
		}
	}

	if len(open) == 0 || strings.HasSuffix(strings.TrimSpace(s.text[:stop]), "{") && stop < s.offset {
		return -1
	}
	return open[len(open)-1].at
}
