package casefile

import (
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/course"
)

func TestKeysAboutTheAPI(t *testing.T) {
	ex, err := Parse("x", []byte(withTop("protected: ./mock.go\ndeclares: [A, T.M]\nsignatures: compatible")), nil)
	if err != nil {
		t.Fatal(err)
	}
	if !ex.Protected.Has("mock.go") || !ex.Declares.Has("T.M") || ex.Signatures != course.CompatibleSignatures {
		t.Errorf("got %v, %v and %q", ex.Protected, ex.Declares, ex.Signatures)
	}

	for line, want := range map[string]string{
		"protected:":           ":1:1: `protected` is empty",
		"protected: [../a.go]": ":1:13: `protected` takes files of the skeleton",
		"declares: A, B":       ":1:11: `declares` takes a list of names",
		"signatures: exakt":    ":1:13: `signatures` cannot be \"exakt\"; did you mean `exact`?",
	} {
		_, err := Parse("x", []byte(line+"\ncases: [{run: F()}]"), nil)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", line, err, want)
		}
	}
}

func TestAHandoutKeepsTheHelpersOfSettled(t *testing.T) {
	ex, err := Parse("x", []byte(`helpers: |
  func small(n int) bool { return n < 9 }
  func secret() int { return 7 }
cases:
  - {rule: assertions, function: F, settled: small(n)}
  - {run: F(secret()), hidden: true}
`), nil)
	if err != nil {
		t.Fatal(err)
	}
	source, _, err := WithoutHidden(ex)
	if text := string(source); err != nil || !strings.Contains(text, "func small") || strings.Contains(text, "secret") {
		t.Errorf("got %v and:\n%s", err, text)
	}
}

func TestAHandoutRemembersWhatIsProtected(t *testing.T) {
	ex, err := Parse("x", []byte("cases:\n  - run: F()\n"), nil)
	if err != nil {
		t.Fatal(err)
	}
	ex.Protected = course.Names{{Text: "mock.go"}}
	source, _, err := WithoutHidden(ex)
	if err != nil {
		t.Fatal(err)
	}
	if public, err := Parse("x", source, nil); err != nil || !public.Protected.Has("mock.go") {
		t.Errorf("got %v and:\n%s", err, source)
	}
}
