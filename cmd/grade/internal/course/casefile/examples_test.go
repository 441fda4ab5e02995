package casefile

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/text/diag"
)

func TestExamples(t *testing.T) {
	statement := strings.ReplaceAll(`''''markdown
'''go doctest
geen voorbeeld
'''
''''
1. Zo:
   '''go doctest
   >>> k := Rij(
   ...   1)
   >>> k.Som()
   [1, a]

   >>> fmt.Println(k)
   ** 3S

   ><
   >>> k.Toon()
   output:
   a
   >>> fmt.Println(k.Weg(9))
   error: ongeldige kaart
   >>> k.Stuk()
   panic: oei
   '''
`, "'", "`")
	got, err := Examples("exercises/som/README.md", statement)
	if err != nil {
		t.Fatal(err)
	}
	want := []course.Case{{Name: "k := Rij(", Points: 1, Steps: []course.Step{
		{Run: code("k := Rij(\n  1)")},
		{Run: code("k.Som()"), Expect: course.Expect{Want: &course.Literal{Kind: course.List, Items: []course.Literal{{Text: "1"}, {Text: "a"}}}}},
		{Run: code("fmt.Println(k)"), Expect: course.Expect{Output: course.Exactly("** 3S\n\n><")}},
		{Run: code("k.Toon()"), Expect: course.Expect{Output: course.Exactly("a")}},
		{Run: code("fmt.Println(k.Weg(9))"), Expect: course.Expect{Error: course.Exactly("ongeldige kaart")}},
		{Run: code("k.Stuk()"), Expect: course.Expect{Panic: course.Exactly("oei")}},
	}}}
	if diff := cmp.Diff(want, got, ignorePlaces); diff != "" {
		t.Fatal(diff)
	}
	steps := got[0].Steps
	places := []diag.Pos{steps[0].Run.At(len("k := Rij(\n  ")), steps[1].Want.Items[1].Pos}
	if got := fmt.Sprint(places); got != "[exercises/som/README.md:9:10 exercises/som/README.md:11:8]" {
		t.Errorf("got the positions %s", got)
	}
}

func TestExamplesRefused(t *testing.T) {
	for block, says := range map[string]string{
		"```": "1:1: this example has no step", "F()\n```": "2:1: an example starts", ">>> F()": "1:1: this example has no end",
		">>>\n```": "2:1: there is no Go", ">>> F()\n** 3S\n```": "3:1: YAML reads",
	} {
		if _, err := Examples("README.md", "```go doctest\n"+block); !strings.HasPrefix(fmt.Sprint(err), "README.md:"+says) {
			t.Errorf("%s\ngot %v, want %q", block, err, says)
		}
	}
}
