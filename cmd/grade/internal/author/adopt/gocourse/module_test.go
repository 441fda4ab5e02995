package gocourse

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func TestAnExerciseBecomesAModule(t *testing.T) {
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"go.mod": "module course.test/v2\ngo 1.24\nrequire lib.test/x v1.0.0\n" +
			"require near.test/y v0.0.0\nreplace near.test/y => ./y\n",
		"y/go.mod":               "module near.test/y\n",
		"y/y.go":                 "package y\n",
		"help/help.go":           "package help\nimport _ \"near.test/y\"\n",
		"vendor/modules.txt":     "# lib.test/x v1.0.0\n",
		"vendor/lib.test/x/x.go": "package x\n",
		"plain/a_test.go":        "package a\nimport _ \"course.test/v2/help\"\nfunc Test() {}\n",
		"vendored/a_test.go":     "package a\nimport (_ \"course.test/v2/help\"; _ \"lib.test/x\")\nfunc Test() {}\n",
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	exercises, err := FindTree(sourceOf(files))
	if err != nil || len(exercises) != 2 {
		t.Fatalf("%d exercises, %v", len(exercises), err)
	}

	// Each entry is the name of a file, and a piece of its text. With "!", the file must lack that.
	for i, wants := range [][]string{{
		"go.mod: module course.test/v2/plain\n\ngo 1.24\n",
		"go.mod: course.test/v2 v2.0.0",
		"go.mod: near.test/y => ../../shared/near.test/y",
		"go.mod: !lib.test/x",
		"shared/course.test/v2/help/help.go: package help",
		"shared/near.test/y/go.mod: module near.test/y",
	}, {
		"go.mod: lib.test/x v1.0.0",
		"vendor/lib.test/x/x.go: package x",
		"vendor/course.test/v2/help/help.go: package help",
		"vendor/modules.txt: ## explicit; go 1.24\ncourse.test/v2/help\n",
	}} {
		c, err := exercises[i].start("x")
		if err != nil {
			t.Fatal(err)
		}
		own, shared := c.module.files(false)
		all := slices.Concat(own, shared)
		for _, want := range wants {
			name, piece, _ := strings.Cut(want, ": ")
			piece, lacks := strings.CutPrefix(piece, "!")
			if j := named(all, name); j < 0 {
				t.Errorf("%s has no %s", exercises[i].Dir, name)
			} else if strings.Contains(string(all[j].Data), piece) == lacks {
				t.Errorf("%s: want %q, got:\n%s", exercises[i].Dir, want, all[j].Data)
			}
		}
	}
}
