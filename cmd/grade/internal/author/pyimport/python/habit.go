package python

import (
	"strings"

	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// This file recognises code whose results a right solution in another language may not share.

var (
	testsSign     = lazyregexp.New(`(<|>=) *0 *(:|and|or)|\b0 *<=|[=!]= *-1\b`)
	comparesOrder = lazyregexp.New(`^(el)?if\b.*[<>].*:$`)
	assignment    = lazyregexp.New(`^([\w, ]+?) *= *([^=].*)$`)
	sortsByKey    = lazyregexp.New(`\b(min|max|sorted|sort) *\(.*\bkey *= *(lambda[^:]*: *[^( ]|\w+ *[,).])`)
)

// Floors reports whether the code may divide a negative number with //, % or divmod. Code that tests
// for such a number does not. Nor does a % count that fills in a string, or that stands in a test for
// equality, since that asks whether a number is divisible.
func (lines Lines) Floors() bool {
	if testsSign().MatchString(strings.Join(lines, "\n")) {
		return false
	}
	var before token
	for line, t := range lines.tokens {
		isTest := strings.Contains(line, "==") || strings.Contains(line, "!=")
		if t.text == "divmod" || t.kind == symbol && (strings.HasPrefix(t.text, "//") ||
			strings.HasPrefix(t.text, "%") && before.kind != quoted && !isTest) {
			return true
		}
		before = t
	}
	return false
}

// Ranks reports whether the code chooses or orders things by a score that several may share:
// with a key that is no tuple, or by keeping the best score so far together with what has it.
func (lines Lines) Ranks() bool {
	for i, line := range lines {
		if sortsByKey().MatchString(line) {
			return true
		}
		if !comparesOrder().MatchString(line) {
			continue
		}

		var names, values []string
		for _, next := range lines[i+1 : min(i+3, len(lines))] {
			m := assignment().FindStringSubmatch(next)
			if m == nil || strings.Contains(next, "input(") { // which is the loop's next turn
				break
			}
			names, values = append(names, strings.Split(m[1], ",")...), append(values, strings.Split(m[2], ",")...)
		}
		if len(names) > 1 && len(names) == len(values) && keepsBest(line, names, values) {
			return true
		}
	}
	return false
}

// keepsBest reports whether exactly one of the assignments gives a side of the condition to the other.
// Two such assignments swap them.
func keepsBest(condition string, names, values []string) bool {
	condition = strings.NewReplacer(" ", "", "<=", "<", ">=", "<", ">", "<").Replace(condition)
	count := 0
	for i, name := range names {
		name, value := strings.TrimSpace(name), strings.ReplaceAll(values[i], " ", "")
		if strings.Contains(condition, name+"<"+value) || strings.Contains(condition, value+"<"+name) {
			count++
		}
	}
	return count == 1
}
