package pyimport

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/grade/cmd/grade/internal/author/pyimport/statement"
	"example.com/grade/cmd/grade/internal/text/fold"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// This file holds the cases against the statement, which is all that a student has.

var (
	formatting = lazyregexp.New(`\{[^{}]*\}|%[-\d.]*[sdf]`)
	numeral    = lazyregexp.New(`-?\d+(\.\d+)?(e[-+]\d+)?`)
)

// form returns a line without its numbers, and letters returns it without all but its letters.
func form(line string) string { return numeral().ReplaceAllString(strings.TrimSpace(line), "0") }

func letters(line string) string { return fold.Squash(numeral().ReplaceAllString(line, "")) }

const differs = "the statement shows %.70q where a case expects %.70q"

// otherResult returns a sentence if the statement shows another result for a step than a case expects.
func (s *suite) otherResult(examples *suite) []string {
	results := map[string]string{}
	for _, it := range examples.items {
		if it.standsAlone() {
			results[it.Run] = it.Shown
		}
	}
	for _, it := range s.items {
		result, ok := results[it.Run]
		if ok && it.standsAlone() && !it.Has("RETURN") &&
			letters(result)+numbersOf(result) != letters(it.Shown)+numbersOf(it.Shown) {
			return []string{fmt.Sprintf(differs, result, it.Shown)}
		}
	}
	return nil
}

// otherBlock returns a sentence if a block of the statement shows a case's whole output, but with
// other punctuation or spacing. A block that is some case's input, or its exact output, is right.
func (s *suite) otherBlock(text *statement.Statement) []string {
	content := func(block string) string {
		return fmt.Sprint(strings.Count(block, "\n"), letters(block), numbersOf(block))
	}
	outputs, right := map[string]string{}, map[string]bool{}
	for _, it := range s.items {
		if it.runs && it.Output != nil {
			output := strings.TrimSpace(it.Output.Value)
			outputs[content(output)], right[output] = output, true
			right[strings.TrimSpace(*cmp.Or(it.Stdin, new("")))] = true
		}
	}

	for _, part := range text.Parts {
		block := strings.TrimSpace(part.Text)
		output, ok := outputs[content(block)]
		if !part.IsCode || !ok || right[block] || letters(block)+numbersOf(block) == "" {
			continue
		}
		expected := strings.Split(output, "\n")
		for i, line := range strings.Split(block, "\n") {
			if !strings.EqualFold(form(line), form(expected[i])) {
				return []string{fmt.Sprintf(differs, line, expected[i])}
			}
		}
	}
	return nil
}

// otherLine returns a sentence if the cases expect a sentence that the statement shows with other
// punctuation, spacing or letter case, or one that is unlike all others and that it does not show.
func (s *suite) otherLine(text *statement.Statement) []string {
	forms, alike := map[string]bool{}, map[string]string{}
	for _, part := range text.Parts {
		for line := range strings.SplitSeq(part.Text, "\n") {
			if forms[form(line)] = true; part.IsCode && !isShort(line) && !strings.ContainsAny(line[:1], `>"[{`) {
				alike[letters(line)] = line
			}
		}
	}

	all, stated, unusual := letters(text.String()), 0, []string{}
	for _, it := range s.items {
		if !it.runs || it.Output == nil {
			continue
		}
		for line := range strings.SplitSeq(it.Output.Value, "\n") {
			switch like, words := alike[letters(line)], len(strings.Fields(line)); {
			case forms[form(line)]:
				stated++
			case like != "" && words > 1 && strings.Count(form(like), "0") == strings.Count(form(line), "0"):
				return []string{fmt.Sprintf(differs, like, line)}
			case words > 3 && line != strings.ToUpper(line) && !strings.Contains(all, letters(line)):
				unusual = append(unusual, line)
			}
		}
	}
	const rare = 5 // where more lines than one in so many are unlike the statement's, their words vary with the input
	if len(unusual) > 0 && len(unusual)*rare <= stated {
		return []string{fmt.Sprintf("a case expects %.70q, and the statement shows no such line", unusual[0])}
	}
	return nil
}

// standsAlone reports whether an example is a step that shows a result in a set order, and uses no variable or file.
func (it *item) standsAlone() bool {
	return it.runs && it.Shown != "" && len(it.statements) == 1 && it.callee() != "" &&
		len(freeNames(it.statements[0])) == 1 && !strings.Contains(it.Shown, "{") && it.Files == nil && it.files == nil
}

// numbersOf returns the numbers in text, to six digits.
func numbersOf(text string) (numbers string) {
	for _, digits := range numeral().FindAllString(text, -1) {
		f, _ := strconv.ParseFloat(digits, 64) // out of range is infinite
		numbers += fmt.Sprintf(" %.6g", f)
	}
	return numbers
}

// unstated returns a sentence if the cases expect fixed text that the statement does not
// give. A student could only learn that text by failing.
func (s *suite) unstated(text string) []string {
	const shown = 3
	stated := plainText(text)
	var missing []string
	for _, it := range s.items {
		if !it.runs {
			continue
		}
		expected := append(texts(&it.Translation), stringsOf(&it.Translation)...)
		all, given := plainText(strings.Join(expected, "\n")), plainText(it.input())
		for _, phrase := range s.phrases(all) {
			if strings.Contains(all, phrase) && !strings.Contains(stated, phrase) && !strings.Contains(given, phrase) &&
				!slices.Contains(missing, phrase) {
				missing = append(missing, phrase)
			}
		}
	}
	if len(missing) == 0 {
		return nil
	}

	list := strings.Trim(fmt.Sprintf("%.60q", missing[:min(len(missing), shown)]), "[]")
	if len(missing) > shown {
		list += fmt.Sprintf(" and %d more", len(missing)-shown)
	}
	return []string{"cases expect text that the statement does not give: " + list}
}

// phrases returns the fixed pieces of text that may be in what is expected: the solution's
// strings, or if there are none the expected words.
func (s *suite) phrases(expected string) []string {
	if s.literals == nil && len(s.solution.Texts()) == 0 {
		words := strings.FieldsFunc(expected, func(r rune) bool { return !unicode.IsLetter(r) })
		return slices.DeleteFunc(words, func(word string) bool {
			return isShort(word) || word == strings.ToUpper(word)
		})
	}
	if s.literals == nil {
		s.literals = []string{}
		for _, text := range s.solution.Texts() {
			for line := range strings.Lines(formatting().ReplaceAllString(text, "\n")) {
				if phrase := plainText(line); !isShort(phrase) {
					s.literals = append(s.literals, phrase)
				}
			}
		}
	}
	return s.literals
}

func isShort(phrase string) bool {
	return len(slices.DeleteFunc([]rune(phrase), func(r rune) bool { return !unicode.IsLetter(r) })) < 3
}

// plainText drops what Markdown and white space add to a text.
func plainText(text string) string {
	return strings.Join(strings.Fields(strings.NewReplacer("*", "", "`", "", `\n`, " ", `\`, "").Replace(text)), " ")
}
