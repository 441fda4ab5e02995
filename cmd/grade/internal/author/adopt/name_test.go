package adopt

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/grade/cmd/grade/internal/author/scaffold"
)

func TestNames(t *testing.T) {
	folders := [][2]string{
		{".", "cursus"},
		{"01 basis/03 korting", "korting"},
		{"01 basis/04 5bits", "5bits"},
		{"3d printer", "3d-printer"},
		{"2048", "2048"},
		{"1.2-Coördinaat in één vlak!", "Coordinaat-in-een-vlak"},
		{"07pe\u0301age_nord", "peage_nord"},
		{"02 selectie/01 som", "selectie-som"},
		{"04a functies/01 Som", "functies-Som"},
		{"lussen/02 tafel", "lussen-tafel-02"},
		{"lussen/03 tafel", "lussen-tafel-03"},
		{"a/toets/bol", "toets-bol"},
		{"b/toets/bol", "toets-bol-2"},
		{"week/cases", "week-cases"},
		{"数", "oefening"},
	}
	var candidates []candidate
	var want []string
	for _, f := range folders {
		candidates, want = append(candidates, candidate{dir: f[0]}), append(want, f[1])
	}
	if diff := cmp.Diff(want, names("/home/cursus", candidates)); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

// FuzzNames holds that any two folders get two names that an exercise can have.
func FuzzNames(f *testing.F) {
	f.Add("01 a/con", "02 a/CON")
	f.Add(strings.Repeat("é", 80), strings.Repeat("e", 90))
	f.Fuzz(func(t *testing.T, a, b string) {
		list := names("/", []candidate{{dir: a}, {dir: b}})
		for i, name := range list {
			if err := scaffold.CheckName(name, list[:i]); err != nil || list[0] == list[1] {
				t.Errorf("%q and %q are named %q: %v", a, b, list, err)
			}
		}
	})
}
