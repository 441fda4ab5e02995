package pyimport

import (
	"cmp"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
	"example.com/grade/cmd/grade/internal/author/pyimport/session"
	"example.com/grade/cmd/grade/internal/author/pyimport/translate"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// This file finds what a right solution in Go would fail, although the one in Python passes.
// It loosens such a comparison if it can, and else notes it.

var (
	pythonsFloat = lazyregexp.New(`\d\.0\b|\d\.\d{10}|\d{7}\.\d|\de[-+]\d\d`)
	pythonsBool  = lazyregexp.New(`\b(True|False)\b`)
	pythonsValue = lazyregexp.New(`\bNone\b|<class '|[\[({](-?[\d.]+|'[^']*')(, |: )|\['[^']*'\]`)
	hugeNumber   = lazyregexp.New(`(^|[^\d.])(9[3-9]\d{17}|[1-9]\d{19})`)
	spaceAtEnd   = lazyregexp.New(`(?m)[ \t]$|\n\n$`)
	negative     = lazyregexp.New(`(^|[\s(\[{,=:])-[1-9]`)
	constructor  = lazyregexp.New(`\b[A-Z]\w*\(`)
)

func (s *suite) drawsNumbers() bool { return s.solution.Uses("random", "randint", "secrets") }

func (s *suite) readsClock() bool { return s.solution.Uses("today", "now", "localtime") }

// texts returns what a step is to print and to write.
func texts(step *translate.Translation) (list []string) {
	for _, text := range []*course.Text{step.Output, step.Stderr} {
		if text != nil {
			list = append(list, text.Value)
		}
	}
	for _, file := range step.Wrote {
		list = append(list, string(file.Data))
	}
	return list
}

func comparesText(step *translate.Translation) bool { return len(texts(step)) > 0 }

// makeFair settles how each step's text is compared, and notes what remains to trip a right solution.
func (s *suite) makeFair() {
	// One 4.0 shows that the floats are spelled by Python, and not by a format that the statement gives.
	floats := slices.ContainsFunc(s.items, func(it *item) bool {
		return slices.ContainsFunc(texts(&it.Translation), pythonsFloat().MatchString)
	})
	rounds, doubts := s.solution.Uses("round"), s.doubts()
	passesDict := slices.ContainsFunc(s.items, (*item).passesDict) && !s.solution.Uses("sorted", "sort")
	floors, results := s.solution.Floors(), map[string]string{}
	for _, it := range s.items {
		if !it.runs {
			continue
		}
		it.Notes = slices.Concat(it.Notes, it.Doubts, doubts)
		if floors && it.passesNegative() {
			it.Notes = append(it.Notes, "a test has a negative number, and the Python solution divides: "+
				"its // and % round down, and Go's / and % round toward zero")
		}
		if it.startsAfresh() && it.Judging == (session.Judging{Ignore: it.Ignore}) { // compared without leeway
			if before, ok := results[it.input()]; ok && before != it.result() {
				it.Notes = append(it.Notes, "an earlier test has the same input, and expects another result")
			}
			results[it.input()] = it.result()
		}
		if comparesText(&it.Translation) {
			it.loosen(floats || rounds)
		}
		if it.spellsAsPython() {
			it.Notes = append(it.Notes,
				"an expected string has a float or a bool as Python spells it, such as 4.0 or True")
		}
		if passesDict && showsOrder(&it.Translation) {
			it.Notes = append(it.Notes, "a result may follow the order of a dict, and a Go map has none")
		}
	}
}

func (it *item) passesNegative() bool {
	return negative().MatchString(it.Source + " " + strings.Join(it.Args, " ") + " " + *cmp.Or(it.Stdin, new("")))
}

// startsAfresh reports whether an example's result can depend on nothing but its input.
func (it *item) startsAfresh() bool {
	return it.Opens && it.standsAlone() || it.Program && it.Files == nil && it.files == nil
}

// spellsAsPython reports whether a string or a message that a step expects has a value in
// it that Go's fmt would spell otherwise, and that the step has not passed as text.
func (it *item) spellsAsPython() bool {
	_, given := python.Mentions(it.Source)
	return slices.ContainsFunc(stringsOf(&it.Translation), func(text string) bool {
		spelled := cmp.Or(pythonsFloat().FindString(text), pythonsBool().FindString(text))
		return spelled != "" && !strings.Contains(strings.Join(given, " "), spelled)
	})
}

// stringsOf returns the strings and the messages that a step expects.
func stringsOf(step *translate.Translation) (list []string) {
	for _, message := range []*course.Text{step.Error, step.Panic} {
		if message != nil {
			list = append(list, message.Value)
		}
	}
	var add func(course.Literal)
	add = func(value course.Literal) {
		if value.Quoted {
			list = append(list, value.Text)
		}
		for _, item := range value.Items {
			add(item)
		}
	}
	if step.Want != nil {
		add(*step.Want)
	}
	return list
}

// passesDict reports whether an example writes out a dict of several entries.
func (it *item) passesDict() bool {
	for _, statement := range it.statements {
		for n := range statement.All() {
			if n.Kind == python.Dict && len(n.Items) > 2 {
				return true
			}
		}
	}
	return false
}

// showsOrder reports whether a step expects several things in an order.
func showsOrder(step *translate.Translation) bool {
	if want := step.Want; want != nil {
		return want.Kind == course.List && len(want.Items) > 1 && !step.Unordered ||
			want.Quoted && strings.ContainsAny(want.Text, ",\n")
	}
	return slices.ContainsFunc(texts(step), func(text string) bool { return strings.ContainsAny(text, ",\n") })
}

// doubts returns what the solution does that one in Go may do otherwise.
func (s *suite) doubts() (doubts []string) {
	if s.solution.Uses("round") {
		doubts = append(doubts, "the Python solution rounds, and Go's math.Round takes a half elsewhere; "+
			"fmt's %.2f and the like round as Python does")
	}
	if s.drawsNumbers() {
		doubts = append(doubts,
			"the Python solution draws random numbers, so a case may expect one of several right results")
	}
	if s.solution.Ranks() {
		doubts = append(doubts,
			"the Python solution picks or sorts by a score, so the statement must say how a tie is broken")
	}
	if s.readsClock() {
		doubts = append(doubts,
			"the Python solution reads the clock, so a case may hold only on the day that it was made")
	}
	if s.solution.Uses("getcwd", "listdir", "scandir", "abspath", "environ") {
		doubts = append(doubts,
			"the Python solution looks at its folder or its environment, which differ from Dodona's")
	}
	return doubts
}

func (it *item) loosen(floats bool) {
	step := &it.Translation
	text := strings.Join(texts(step), "\n")
	it.ignore = it.Ignore
	it.ignore.Prompts = step.Output != nil && it.Stdin != nil
	it.ignore.Numbers = it.ignore.Numbers || floats && strings.ContainsAny(text, "0123456789")
	it.ignore.LetterCase = it.ignore.LetterCase || pythonsBool().MatchString(text)
	it.ignore.TrailingSpace = it.ignore.TrailingSpace || spaceAtEnd().MatchString(text)
	if step.Want == nil {
		step.Tolerance, step.Unordered = it.Judging.Tolerance, it.Judging.Unordered && step.Output != nil
	}

	if step.TextOf != "" {
		return // the exercise's own String method has made the text
	}
	if pythonsValue().MatchString(text) {
		it.Notes = append(it.Notes, "the output has None or a collection as Python prints it, which Go does otherwise")
	}
	if hugeNumber().MatchString(text + " " + *cmp.Or(it.Stdin, new(""))) {
		it.Notes = append(it.Notes, "the input or the output has a number that is too large for an int")
	}
	if step.Output != nil && strings.HasPrefix(step.Output.Value, "\n") {
		it.Notes = append(it.Notes, "the output starts with a blank line, which a statement easily hides")
	}
}
