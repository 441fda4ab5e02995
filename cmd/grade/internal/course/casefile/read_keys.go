package casefile

import (
	"fmt"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/text/diag"
)

// level is a kind of mapping in a case file, such as a case or a step.
type level struct {
	name    string   // what messages call it
	example string   // shown to a teacher who wrote something other than a mapping
	keys    []string // the keys that it takes
}

var (
	singleStepKeys = []string{
		"run", "want", "want_file", "error", "panic", "output", "stderr", "stdin", "files", "wrote",
		"tolerance", "unordered", "ignore", "args", "exit", "check", "mistakes",
	}
	stepKeys      = slices.Concat(singleStepKeys, []string{"repeat", "pick"})
	ruleKeys      = []string{"rule", "function", "calls", "at_least", "including", "settled", "cover", "catch"}
	testKeys      = []string{"test", "package", "partial"}
	generatorKeys = []string{"range", "one_of", "char", "text", "join", "list", "from", "expr"}

	fileLevel = level{"a case file", "cases: …", []string{
		"title", "limits", "imports", "helpers", "checkers", "withheld", "equivalent", "cases",
		"race", "network",
		"protected", "declares", "signatures",
	}}
	caseLevel = level{"a case", "run: F(1)", slices.Concat(
		[]string{"name", "points", "hint", "hidden", "race", "steps"}, stepKeys,
		[]string{"given", "where", "count"}, ruleKeys,
		testKeys)}
	stepLevel       = level{"a step", "run: F(1)", stepKeys}
	moveLevel       = level{"a move", "run: F(1)", slices.Concat([]string{"weight", "given", "steps"}, singleStepKeys)}
	limitsLevel     = level{"`limits`", "{case: 2s}", []string{"case", "total", "memory", "output", "source", "stack"}}
	importsLevel    = level{"`imports`", "{deny: [sort]}", []string{"allow", "deny"}}
	equivalentLevel = level{"an equivalent mutant", "function: F", []string{"function", "from", "to", "reason"}}
	mistakeLevel    = level{"a mistake", "{got: 1, hint: …}", []string{
		"got", "error", "panic", "output", "stderr", "exit", "hint",
	}}
	referenceLevel = level{"a reference to a file", "{file: in.txt}", []string{"file"}}
	generatorLevel = level{"a generator", "{range: 0..9}", slices.Concat(
		generatorKeys, []string{"length", "distinct", "type"})}
)

// otherWords pairs keys of other tools, and Dutch ones, with the key to suggest instead.
var otherWords = [][2]string{
	{"expect", "want"}, {"expected", "want"}, {"result", "want"}, {"return", "want"}, {"returns", "want"},
	{"stdout", "output"}, {"input", "stdin"}, {"tests", "cases"}, {"weight", "points"}, {"score", "points"},
	{"timeout", "case"}, {"time", "case"}, {"call", "run"}, {"description", "name"}, {"exception", "error"},
	{"naam", "name"}, {"punten", "points"}, {"stappen", "steps"}, {"want", "got"},
}

// vocabulary is what one kind of file knows about a key that is out of place.
type vocabulary struct {
	otherWords [][2]string // pairs of a word and the key to suggest for it
	homes      []level     // the levels to which a wrongly indented key may belong
}

var caseFileVocabulary = vocabulary{otherWords, []level{stepLevel, caseLevel, fileLevel}}

func (l level) takes(key string) bool { return slices.Contains(l.keys, key) }

// unknownKey says why the level does not take key, and how to fix that.
func (l level) unknownKey(key, value *node, known vocabulary) string {
	name := key.text
	if cause := oddSpace(name); cause != "" {
		return cause
	}

	unknown := fmt.Sprintf("unknown key %q", excerpt(name))
	if before, _, glued := strings.Cut(name, ":"); glued && l.takes(before) {
		return fmt.Sprintf("%s; put a space after `%s:`", unknown, before)
	}
	if key.inFlow && value.isEmpty() {
		return unknown + "; between { and } a comma ends the text before it, so put that text in quotes"
	}

	// Look for the key that was meant: a synonym, one of another level, or a near spelling.
	for _, pair := range known.otherWords {
		if pair[0] == name && l.takes(pair[1]) {
			return fmt.Sprintf("%s; did you mean `%s`?", unknown, pair[1])
		}
	}
	for _, home := range known.homes {
		if home.takes(name) {
			return fmt.Sprintf("%s in %s; it belongs to %s, so check its indentation", unknown, l.name, home.name)
		}
	}
	if nearest := diag.Nearest(name, l.keys); nearest != "" {
		return fmt.Sprintf("%s; did you mean `%s`?", unknown, nearest)
	}
	return fmt.Sprintf("%s; %s takes %s", unknown, l.name, strings.Join(l.keys, ", "))
}
