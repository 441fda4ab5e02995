package advice

import (
	"maps"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// A pattern describes a piece of one line of code, such as "for $v in range($a)". White
// space in it does not count. It is made of:
//
//	code            that same code
//	if|for          one of these words, which becomes $word
//	^               the start of a statement
//	$end            the end of a statement, or of the head of a block
//	$eol            the end of the line
//	$name $k $v $i  one name
//	$text           one literal in quotes
//	$number         one number
//	$x $y $z        an operand, such as a.b[i] or f(1, 2)
//	$a $b $c        an expression without && and ||
//	$list $cond     any code with balanced brackets
//	$more           the same, or nothing
//
// A variable that already has a value, from the compiler's message or from earlier in the
// pattern, stands for that code.
type pattern []lexeme

// variables holds the pieces of a message or of code that a rule has picked out, by name.
type variables map[string]string

var patternLexemes = lazyregexp.New(`\$\w+|\w+(?:\|\w+)+|` + lexemeSyntax)

// startOfStatement stands for a ^ at the start of a pattern. Elsewhere that is Go's operator.
const startOfStatement = "$start"

func parsePattern(text string) pattern {
	if rest, ok := strings.CutPrefix(text, "^ "); ok {
		text = startOfStatement + " " + rest
	}
	return lexWith(patternLexemes(), text, 0)
}

// A matcher holds one line against patterns.
type matcher struct {
	file string
	line []lexeme
}

// A match is a piece of the line that fits a pattern.
type match struct {
	start, end int // its bytes in the file
	vars       variables
}

// nearest returns the match of p that is nearest to an offset in the file. Of those
// that are equally near, it is the one that starts first.
func (m matcher) nearest(p pattern, known variables, offset int) (best match, ok bool) {
	distance := func(x match) int { return max(x.start-offset, offset-x.end, 0) }
	for i, first := range m.line {
		if i > 0 && m.line[i-1].text == "." {
			continue
		}
		if end, vars := m.from(p, i, known); end > i {
			if found := (match{first.start, m.line[end-1].end, vars}); !ok || distance(found) < distance(best) {
				best, ok = found, true
			}
		}
	}
	return best, ok
}

// from matches p at index i of the line. It returns the index after the match, or -1.
func (m matcher) from(p pattern, i int, vars variables) (int, variables) {
	if len(p) == 0 {
		return i, vars
	}

	name, isVariable := strings.CutPrefix(p[0].text, "$")
	if value, known := vars[name]; isVariable && known {
		end, _ := m.from(lex(value, 0), i, variables{})
		if end < 0 {
			return -1, nil
		}
		vars = maps.Clone(vars)
		vars[name] = m.code(i, end) // as the student wrote it
		return m.from(p[1:], end, vars)
	}
	if !isVariable {
		name = "word"
	}

	for _, end := range slices.Backward(m.ends(p[0].text, i)) {
		more := vars
		if isVariable || isChoice(p[0].text) {
			more = maps.Clone(vars)
			more[name] = m.code(i, end)
		}
		if end, more = m.from(p[1:], end, more); end >= 0 {
			return end, more
		}
	}
	return -1, nil
}

func isChoice(item string) bool {
	return len(item) > 2 && item[0] != '"' && strings.Contains(item, "|")
}

func (m matcher) code(from, to int) string {
	if from == to {
		return ""
	}
	return m.file[m.line[from].start:m.line[to-1].end]
}

// at returns the lexeme at index i, which is empty past either end of the line.
func (m matcher) at(i int) lexeme {
	if i < 0 || i >= len(m.line) {
		return lexeme{}
	}
	return m.line[i]
}

// ends returns, in rising order, the indexes at which an item of a pattern can end if it starts at i.
func (m matcher) ends(item string, i int) []int {
	var fits bool
	here, end := m.at(i), i+1
	switch item {
	case startOfStatement:
		end, fits = i, i == 0 || m.at(i-1).isOneOf("{ } ;")
	case "$eol":
		end, fits = i, i == len(m.line)
	case "$end":
		end, fits = i, i == len(m.line) || here.isOneOf("{ } ;") || here.text == ":" && i == len(m.line)-1
	case "$name", "$k", "$v", "$i":
		fits = here.isName()
	case "$text":
		fits = here.isQuoted()
	case "$number":
		fits = here.isNumber()
	case "$x", "$y", "$z":
		return m.operandEnds(i)
	case "$a", "$b", "$c":
		return m.runEnds(i, ", ; : := = += -= *= /= %= ? && || if else for return case range var "+pythonOperators)
	case "$list", "$cond":
		return m.runEnds(i, "")
	case "$more", "…": // the compiler writes {…} for the elements of a literal
		return append([]int{i}, m.runEnds(i, "")...)
	default:
		fits = here.text == item || isChoice(item) && slices.Contains(strings.Split(item, "|"), here.text)
	}

	if !fits {
		return nil
	}
	return []int{end}
}

// operandEnds returns the ends of an operand and of each selector, call and index behind it.
func (m matcher) operandEnds(i int) (ends []int) {
	switch first := m.at(i); {
	case first.isName(), first.isNumber(), first.isQuoted():
		i++
	case first.isOneOf("( [") && !m.continuesOperand(i):
		i = closing(m.line, i) + 1
	default:
		return nil
	}

	for i > 0 {
		ends = append(ends, i)
		switch next := m.at(i); {
		case next.text == "." && m.at(i+1).text == "(":
			i = closing(m.line, i+1) + 1
		case next.text == "." && m.at(i+1).isName():
			i += 2
		case next.tight && next.isOneOf("( [ {"):
			i = closing(m.line, i) + 1
		case next.tight && next.isName() && m.at(i-1).text == "]":
			i++
		default:
			return ends
		}
	}
	return ends
}

// continuesOperand reports whether the bracket at i opens the arguments or the index of what is before it.
func (m matcher) continuesOperand(i int) bool {
	before := m.at(i - 1)
	return m.at(i).tight && (before.isName() || before.isQuoted() || before.isOneOf(") ]"))
}

// runEnds returns the ends of code with balanced brackets that has none of the stops
// outside those brackets. It never takes in the brace of a block.
func (m matcher) runEnds(i int, stops string) (ends []int) {
	for from := i; i < len(m.line); {
		l := m.line[i]
		if l.isOneOf(stops) || l.text == "{" && !l.tight && i > from || strings.HasPrefix(l.text, "#") {
			break
		}
		if i = closing(m.line, i) + 1; i == 0 {
			break
		}
		ends = append(ends, i)
	}
	return ends
}
