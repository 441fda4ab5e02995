package grader

import (
	"strings"
	"testing"
)

func TestWantNamesTheStudentsConstant(t *testing.T) {
	t.Parallel()
	e := prepare(t, `
-- exercises/light/light.go --
package light
type Colour int
const ( Red Colour = iota; Green )
const Most = 10
type Lamp struct{ Shows Colour }
func Next(c Colour) Colour { panic("TODO") }
-- cases/light.yaml --
cases:
  - {run: Next(Red), want: Green, mistakes: [{got: Red, hint: It must change.}]}
  - {run: "[]Lamp{{Next(Green)}, {Next(Red)}}", want: [{Shows: Green}, {Shows: Red}], unordered: true}
  - {run: "map[Colour]float64{Next(Red): Most}", want: {Green: Most}}
`, Config{})

	const rest = "\nconst Most = 7\ntype Lamp struct{ Shows Colour }\nfunc Next(c Colour) Colour "
	const right = "{ if c == Red { return Green }; return Red }"
	results := gradeSources(t, e,
		"package light\ntype Colour int\nconst ( Red Colour = iota + 1; Green )"+rest+right,
		"package light\ntype Colour string\nconst Red, Green = `r`, `g`"+rest+right,
		"package light\ntype Colour int\nconst ( Green Colour = iota; Red )"+rest+"{ return 1 }")
	for i, want := range []string{"passed passed passed", "passed passed passed", "wrong wrong wrong"} {
		if got := statusesOf(results[i]); got != want {
			t.Fatalf("submission %d: got %s, want %s", i, got, want)
		}
	}
	if f := results[2].Cases[0].Failure; f.Want.Text != "Green" || f.Got.Text != "Red" || len(f.Hints) != 1 {
		t.Errorf("got %q, want %q, with the hints %v", f.Got.Text, f.Want.Text, f.Hints)
	}
}

func TestDefaultTolerances(t *testing.T) {
	t.Parallel()
	steps := map[string]string{
		"1e-12, want: 0":                           "passed",
		"-2e-12, want: 0":                          "wrong",
		"0.0, want: 1e-15":                         "wrong",
		"1.000000002, want: 1":                     "wrong",
		"float32(9e-7), want: 0":                   "passed",
		"float32(2e-6), want: 0":                   "wrong",
		"float32(3.3333335), want: 3.3333333":      "passed",
		"float32(3.33334), want: 3.3333333":        "wrong",
		"'[]float64{1, 1e-13}', want: [1, 0]":      "passed",
		"'[]float64{1, 0}', want: [1, 1e-13]":      "wrong",
		"any(float32(1.0000005)), want: 1":         "passed",
		"complex64(0.100001 + 1e-7i), want: 0.1":   "wrong",
		"complex64(0.10000005 + 1e-7i), want: 0.1": "passed",
		"1e-13, want: 0, tolerance: 1e-14":         "wrong",
	}
	archive, want := "-- exercises/f/f.go --\npackage f\nfunc F() {}\n-- cases/f.yaml --\ncases:\n", []string{}
	for step, status := range steps {
		archive, want = archive+"  - {run: "+step+"}\n", append(want, status)
	}
	got := statusesOf(gradeSource(t, prepare(t, archive, Config{}), "package f\nfunc F() {}"))
	if got != strings.Join(want, " ") {
		t.Errorf("%s got %s\nwant %s", archive, got, want)
	}
}
