package casefile

import (
	"strings"
	"testing"
)

func TestRulesAboutTheWholeSubmission(t *testing.T) {
	ex, err := Parse("x", []byte("cases:\n- rule: gofmt\n- rule: own-tests\n  cover: 80%\n  catch: 62,5 %\n"), nil)
	if err != nil {
		t.Fatal(err)
	}
	if own := ex.Cases[1].Rule; ex.Cases[0].Name != "gofmt" || own.Cover != 80 || own.Catch != 62.5 {
		t.Errorf("got the name %q and the rule %+v", ex.Cases[0].Name, own)
	}

	for keys, want := range map[string]string{
		"rule: vet, function: F":       "1:21: `function` is not for this rule",
		"rule: vet, cover: 80%":        "1:21: `cover` is for `rule: own-tests`",
		"rule: own-tests, cover: 0.8":  "1:34: `cover` takes a percentage",
		"rule: own-tests, catch: 101%": "1:34: `catch` takes a percentage",
		"rule: own-tests, catch: NaN%": "1:34: `catch` takes a percentage",
	} {
		if _, err := Parse("x", []byte("cases: [{"+keys+"}]"), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", keys, err, want)
		}
	}
}
