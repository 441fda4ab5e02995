package session

import (
	"regexp"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// original is Dodona's word for the language that the tests themselves are written in.
const original = "notdetected"

// A version says how the tests read in one natural language. The zero version changes nothing.
type version struct {
	code  string // such as "nl"
	rules []rule
}

// A rule replaces a name or a piece of text.
type rule struct {
	kind, from, to string
	pattern        *regexp.Regexp // what to replace in text; nil for a name that only code has
}

var (
	languageTag    = lazyregexp.New(`(?s)<LANGUAGE\s+code=["'](\w+)["']\s*>(.*?)</LANGUAGE>`)
	ruleTag        = lazyregexp.New(`<(\w+)((?:\s+\w+=(?:"[^"]*"|'[^']*'))*)\s*/?>`)
	groupReference = lazyregexp.New(`\\(\d)`)
)

// readVersions reads the LANGUAGE tags of a trailer.
func readVersions(text string) (versions []version) {
	for _, language := range languageTag().FindAllStringSubmatch(text, -1) {
		v := version{code: language[1]}
		for _, tag := range ruleTag().FindAllStringSubmatch(language[2], -1) {
			values := attributes(tag[2])
			if r := (rule{kind: tag[1], from: values["from"], to: values["to"]}); r.from != "" {
				v.rules = append(v.rules, r.compiled())
			}
		}
		versions = append(versions, v)
	}
	return versions
}

func (r rule) compiled() rule {
	pattern := regexp.QuoteMeta(r.from)
	switch r.kind {
	case "function", "method", "kwarg":
		return r
	case "regex":
		pattern, r.to = r.from, groupReference().ReplaceAllString(strings.ReplaceAll(r.to, "$", "$$"), "$${$1}")
	case "class", "token":
		pattern = `\b` + pattern + `\b`
	}
	r.pattern, _ = regexp.Compile(pattern) // a rule that only Python can read changes nothing
	return r
}

// choose returns the version whose names are declared, as Dodona does. If names do not
// decide, it returns that in the language that is asked for.
func (r *reader) choose(versions []version) version {
	chosen, best := version{code: r.source.Language}, 0
	for _, v := range versions {
		score := 0
		if v.code == r.source.Language {
			score = 1
		}
		for _, rule := range v.rules {
			if declares := r.source.Declares; declares == nil || rule.kind != "function" && rule.kind != "class" {
				continue
			} else if from, to := declares(rule.from), declares(rule.to); to && !from {
				score += 2
			} else if from && !to {
				score -= 2
			}
		}
		if score > best {
			chosen, best = v, score
		} else if score < 0 && chosen.code == v.code {
			chosen = version{}
		}
	}
	return chosen
}

// excludes returns the code of a LANGUAGE tag if that leaves out this version, and else "".
func (v version) excludes(code string) string {
	list, negated := strings.CutPrefix(code, "!")
	own := v.code
	if v.rules == nil {
		own = original
	}
	if codes := strings.Fields(list); list == "" || slices.Contains(codes, own) != negated {
		return ""
	}
	return code
}

// text returns text as it reads in this version.
func (v version) text(text string) string {
	for _, r := range v.rules {
		switch {
		case r.pattern == nil:
		case r.kind == "regex":
			text = r.pattern.ReplaceAllString(text, r.to)
		default:
			text = r.pattern.ReplaceAllLiteralString(text, r.to)
		}
	}
	return text
}

// apply rewrites an example as it reads in this version.
func (v version) apply(e *Example) {
	if v.rules == nil {
		return
	}
	e.Source = v.text(python.Rename(e.Source, func(before, name, after string) string {
		for _, r := range v.rules {
			fits := r.kind == "function" || r.kind == "method" && before == "." || r.kind == "kwarg" && after == "="
			if fits && r.from == name {
				return r.to
			}
		}
		return name
	}))
	if before, traceback, ok := strings.Cut(e.Shown, TracebackHeader); ok {
		e.Shown = v.text(before) + TracebackHeader + v.text(traceback)
	} else {
		e.Shown = v.text(e.Shown)
	}
	for i, file := range e.Files {
		e.Files[i].Name, e.Files[i].Paths = v.text(file.Name), slices.Concat(file.Paths, []string{file.Name})
	}
}
