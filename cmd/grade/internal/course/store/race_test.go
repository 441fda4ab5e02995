package store

import (
	"testing"
	"testing/fstest"
)

func TestTheTagRaceChoosesTheTests(t *testing.T) {
	test := func(constraint, name string) *fstest.MapFile {
		source := "//go:build " + constraint + "\n\npackage x\nimport \"testing\"\nfunc " + name + "(*testing.T) {}\n"
		return &fstest.MapFile{Data: []byte(source)}
	}
	for race, want := range map[string]string{"true": "TestWith", "false": "TestWithout"} {
		ex, err := Exercise(fstest.MapFS{
			"cases/x.yaml":          {Data: []byte("race: " + race + "\ncases: [{test: '*'}]")},
			"exercises/x/x.go":      {Data: []byte("package x\n")},
			"exercises/x/a_test.go": test("race", "TestWith"),
			"exercises/x/b_test.go": test("!race", "TestWithout"),
		}, "x")
		if err != nil {
			t.Fatal(err)
		}
		if len(ex.Cases) != 1 || ex.Cases[0].Name != want {
			t.Errorf("with race: %s the cases are %+v, want only %s", race, ex.Cases, want)
		}
	}
}
