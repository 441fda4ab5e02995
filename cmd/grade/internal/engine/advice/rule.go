package advice

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/grade/cmd/grade/internal/text/i18n"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// A rule recognises one mistake. It fits an error if when, match and with all agree.
// They pick out pieces of the message and of the code, which write and help use as $name.
type rule struct {
	// when describes the compiler's message; see [compileForm]. A rule without one
	// is for any syntax error.
	when string
	// match is a [pattern] that the line must hold. The rewrite takes the place of what
	// it matches. Without one, that is the $x of the message.
	match string
	// above lets match look at the line of code before the error too.
	above bool
	// with looks further. It can add variables, or pick out another place to rewrite.
	with func(*site) bool

	// write is the rewrite. Where the right one depends on the types, it lists several,
	// with " | " between them.
	write string
	// help can also use $fix, the rewrite. If that is not known, the rule does not fit.
	help  i18n.Text
	needs proof
}

// A proof is what a rule's rewrite must achieve before its help is given.
type proof uint8

const (
	noProof  proof = iota // the mistake is certain
	parses                // the rule guesses at the syntax
	compiles              // the rule guesses at the types
)

// rules returns the table. Of the rules that fit an error, the first is used, so the more
// specific ones come first.
var rules = sync.OnceValue(func() []rule {
	return slices.Concat(
		textRules(), loopRules(), declarationRules(), statementRules(), expressionRules(),
		literalRules(), layoutRules(), scopeRules(), pythonRules(), nameRules(),
		switchRules(), rangeRules(), anyRules(), arithmeticRules(), orderRules(), conditionRules(), indexRules(),
		meaningRules(), conversionRules(), callRules())
})

func (r rule) ways() []string {
	if r.write == "" {
		return nil
	}
	return strings.Split(r.write, " | ")
}

// fit returns a copy of s with what r picks out of it, or nil if r does not fit.
func (r rule) fit(s *site) *site {
	if r.when == "" {
		if !s.syntax {
			return nil
		}
		return r.fitCode(s, variables{})
	}

	for _, reading := range s.readings {
		if vars, ok := matchForm(r.when, reading); ok {
			if fit := r.fitCode(s, vars); fit != nil {
				return fit
			}
		}
	}
	return nil
}

func (r rule) fitCode(s *site, vars variables) *site {
	fit := *s
	fit.vars = vars

	switch {
	case r.match != "":
		if !fit.pick(r.match, s.offset) && (!r.above || !fit.pick(r.match, s.endOfCodeAbove())) {
			return nil
		}
	case vars["x"] != "":
		fit.pick("$x", s.offset) // if it is not all on this line, there is no rewrite
	}

	if r.with != nil && !r.with(&fit) {
		return nil
	}
	return &fit
}

// pick looks for a pattern on the line that holds offset. If it is there, its variables
// are added, and it becomes the place to rewrite.
func (s *site) pick(text string, offset int) bool {
	found, ok := matcher{s.text, s.lexemesAt(offset)}.nearest(parsePattern(text), s.vars, offset)
	if ok {
		s.start, s.end, s.vars = found.start, found.end, maps.Clone(found.vars)
	}
	return ok
}

var variableSyntax = lazyregexp.New(`\$[a-z]+(\+1)?`)

// expand replaces the variables in text by their values, as show writes them. complete
// is false if one of them has no value. A $a+1 is worked out if $a is a number.
func (s *site) expand(text string, show func(string) string) (expanded string, complete bool) {
	complete = true
	expanded = variableSyntax().ReplaceAllStringFunc(text, func(variable string) string {
		name, plusOne := strings.CutSuffix(variable[1:], "+1")
		value, known := s.vars[name]
		complete = complete && known
		if n, err := strconv.Atoi(value); err == nil && plusOne {
			return strconv.Itoa(n + 1)
		}
		return show(value) + variable[1+len(name):]
	})
	return expanded, complete
}

func verbatim(code string) string { return code }

// explain returns help with its variables replaced.
func (s *site) explain(help i18n.Text) (i18n.Text, bool) {
	en, complete := s.expand(help.EN, shorten)
	nl, _ := s.expand(help.NL, shorten)
	return i18n.Text{EN: en, NL: nl}, complete
}

// shorten keeps a student's long expression from burying the help around it.
func shorten(code string) string {
	const longest = 90
	if letters := []rune(strings.Join(strings.Fields(code), " ")); len(letters) > longest {
		return string(letters[:longest-1]) + "…"
	} else if strings.Contains(code, "\n") {
		return string(letters)
	}
	return code
}

// named returns a test for [rule.with]: the variable's value is one of the words,
// whatever its capitals are.
func named(variable, words string) func(*site) bool {
	return func(s *site) bool { return isOneOf(strings.ToLower(s.vars[variable]), words) }
}

// both returns a test for [rule.with] that makes two, in this order.
func both(first, second func(*site) bool) func(*site) bool {
	return func(s *site) bool { return first(s) && second(s) }
}

// translated returns a test for [rule.with]: the variable's value is a key of table.
// It sets $go to what the table has for it.
func translated(variable string, table map[string]string) func(*site) bool {
	return func(s *site) (ok bool) {
		s.vars["go"], ok = table[s.vars[variable]]
		return ok
	}
}
