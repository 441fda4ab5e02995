package casefile

import (
	"go/token"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
)

var ruleKinds = []string{
	string(course.Recursive), string(course.NoLoops), string(course.Forbid),
	string(course.Documented), string(course.Assertions), string(course.Unchanged),
	string(course.Gofmt), string(course.Vet), string(course.OwnTests),
}

// rule reads the rule of a case, or returns nil if the case has none.
func (p *parser) rule(m mapping) *course.Rule {
	f, ok := m.get("rule")
	if !ok {
		if m.keysKnown {
			p.refuse(m, "belongs to a `rule`, and this case has none", ruleKeys...)
		}
		return nil
	}

	r := &course.Rule{Kind: course.RuleKind(p.choice(f, ruleKinds...))}
	if r.Kind == "" {
		return r
	}
	m.level.name = "the rule " + string(r.Kind)
	if !r.Kind.IsAboutFunction() {
		r.Pos = f.value.pos
		p.refuse(m, "is not for this rule, which is about the whole submission", "function")
	} else if f, ok := p.require(m, "function"); ok {
		r.Function, r.Pos = p.functionName(f), codeOf(f.value).Pos
	}

	if r.Kind != course.Forbid {
		p.refuse(m, "is for `rule: forbid`", "calls")
	} else if f, ok := p.require(m, "calls"); ok {
		r.Calls = p.calls(f)
	}

	if r.Kind != course.OwnTests {
		p.refuse(m, "is for `rule: own-tests`", "cover", "catch")
	} else {
		r.Cover, r.Catch = p.percentage(m, "cover"), p.percentage(m, "catch")
	}

	if r.Kind != course.Assertions {
		p.refuse(m, "is for `rule: assertions`", "at_least", "including", "settled")
		return r
	}
	r.AtLeast = 1
	if f, ok := m.get("at_least"); ok {
		r.AtLeast = p.integer(f, 1, 1000)
	}
	if f, ok := m.get("settled"); ok {
		r.Settled = p.code(f)
	}
	if f, ok := m.get("including"); ok {
		for _, entry := range p.entries(f, "a short word: len(s) < 2") {
			r.Including = append(r.Including, course.Requirement{Description: entry.name(), Holds: p.code(entry)})
		}
	}
	return r
}

// percentage reads the value of key, such as 80%. It is 0 if m lacks that key.
func (p *parser) percentage(m mapping, key string) float64 {
	f, ok := m.get(key)
	if !ok {
		return 0
	}
	text := p.scalar(f)
	number, hasSign := strings.CutSuffix(text, "%")
	value, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(number), ",", ".", 1), 64)
	if inRange := value >= 0 && value <= 100; hasSign && err == nil && inRange {
		return value
	}
	p.errorf(f.value.pos, "`%s` takes a percentage from 0%% to 100%%, such as 80%%, not %q", key, excerpt(text))
	return 0
}

// calls reads the names that `rule: forbid` forbids.
func (p *parser) calls(f field) []string {
	items := p.oneOrMore(f)
	if len(items) == 0 {
		p.errorf(f.key.pos, "`calls` is empty; list at least one")
	}

	var calls []string
	for _, item := range items {
		call := p.scalar(item)
		name := call
		if prefix, wild := strings.CutSuffix(call, "*"); wild && prefix != "" {
			name = prefix + "X" // the star stands for any ending
		}
		for part := range strings.SplitSeq(strings.ReplaceAll(name, "/", "."), ".") {
			if !token.IsIdentifier(part) && !token.IsKeyword(part) {
				p.errorf(item.value.pos, "`calls` takes names such as append, sort.Ints or sort.*, not %q",
					excerpt(call))
			}
		}
		calls = append(calls, call)
	}
	return calls
}
