package advice

import (
	"go/ast"
	"strings"

	"example.com/grade/cmd/grade/internal/text/i18n"
)

// rangeRules are about a range over what has no elements, and about its two variables.
func rangeRules() []rule {
	return []rule{
		{when: "…", with: indexForElement, write: "_, $v", needs: compiles, help: i18n.T(
			"With one variable, range gives the index, not the element as Python's for does. For the element, "+
				"write for _, $v := range ….",
			"Met één variabele geeft range de index, en niet het element zoals de for van Python. "+
				"Voor het element schrijf je "+
				"for _, $v := range ….")},
		{when: "…", with: swappedRange, write: "$v, $k", needs: compiles, help: i18n.T(
			"range gives the index first, and then the element: for $fix := range ….",
			"range geeft eerst de index, en dan het element: for $fix := range ….")},
		{when: "cannot use $x ‹int› as ‹string|CHAR› value in", with: countsElements,
			write: "$y[$x] | rune($y[$x])", help: i18n.T(
				"$x is a position in $y. What stands there is $fix.", "$x is een positie in $y. Wat daar staat, is $fix.")},
		{when: "range over $x ‹INT› permits only one", match: "_, $v := range",
			write: "$v := range", help: countingHelp()},
		{when: "range over $x ‹INT› permits only one", help: countingHelp()},
		{when: "cannot range over $x ‹FLOAT›", write: "int($x)", help: i18n.T(
			"A range counts only up to a whole number. Convert it first: $fix.",
			"Een range telt alleen tot een geheel getal. Zet het eerst om: $fix.")},
		{when: "cannot range over $x ‹POINTER›", with: pointsToList,
			write: "*$x", needs: compiles, help: pointerHelp()},
		{when: "cannot range over $x ‹$type›", with: isOwnStruct, help: structHelp()},
	}
}

func countingHelp() i18n.Text {
	return i18n.T(
		"A range over a number gives one value, which counts from 0: for i := range $x. For elements, "+
			"range over the slice itself.",
		"Een range over een getal geeft één waarde, die vanaf 0 telt: for i := range $x. "+
			"Voor elementen doe je range over de slice zelf.")
}

func pointerHelp() i18n.Text {
	return i18n.T(
		"$x is a pointer. A * gives what it points to: $fix.",
		"$x is een pointer. Een * geeft waar die naar wijst: $fix.")
}

func structHelp() i18n.Text {
	return i18n.T(
		"$x is a $type, a struct, and not a slice itself. Name the field that holds the elements, as in $x.field.",
		"$x is een $type, een struct, en zelf geen slice. Noem het veld waar de elementen in zitten, zoals $x.veld.")
}

func pointsToList(s *site) bool { return !isOwnStruct(s) }

// indexForElement looks for an int in the message that is the only variable of a range
// around the error. It makes that $v, and picks it out in the head of the loop.
func indexForElement(s *site) bool {
	for _, l := range s.locals() {
		loop, ok := l.by.(*ast.RangeStmt)
		if !ok || loop.Value != nil || !l.existsAt(s.offset) {
			continue
		}
		for _, reading := range s.readings {
			// A division by an index is more likely meant as one.
			isIndex := isOneOf(l.name, "i j k n") && strings.Contains(reading, "‹float")
			reading = " " + strings.TrimPrefix(reading, "cannot use ")
			isNamed := strings.Contains(reading, " "+l.name+" ‹int›") || strings.HasPrefix(reading, " "+l.name+".")
			if isNamed && !isIndex {
				s.pickNode(loop.Key)
				s.vars["v"] = l.name
				return true
			}
		}
	}
	return false
}

// swappedRange looks for a range around the error whose second variable is named like an index, while
// the message names one of the two. It makes them $k and $v, and picks them out.
func swappedRange(s *site) bool {
	for _, n := range s.path() {
		loop, ok := n.(*ast.RangeStmt)
		if !ok || loop.Value == nil {
			continue
		}
		k, v := s.source(loop.Key), s.source(loop.Value)
		message := " " + s.readings[0]
		if isOneOf(v, "i j index idx pos") && !isOneOf(k, "i j index idx pos") &&
			(strings.Contains(message, " "+k+" ‹int›") || strings.Contains(message, "index "+v+" ‹")) {
			s.start, s.end = offsetOf(loop.Key.Pos()), offsetOf(loop.Value.End())
			s.vars["k"], s.vars["v"] = k, v
			return true
		}
	}
	return false
}

// countsElements reports whether $x is the counter of a loop whose head holds len($y).
func countsElements(s *site) bool {
	return s.namesake(func(l local) bool {
		line := s.lineAt(l.at)
		length := cached(`^\s*for\b.*\blen\(([\pL\d_.]+)\)`).FindStringSubmatch(line)
		if length != nil {
			s.vars["y"] = length[1]
		}
		return length != nil && l.existsAt(s.offset)
	})
}
