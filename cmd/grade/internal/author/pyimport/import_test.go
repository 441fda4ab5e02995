package pyimport

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/grade/cmd/grade/internal/author/pyimport/session"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/casefile"
	"example.com/grade/cmd/grade/internal/course/store"
	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/host/cache/cachetest"
	"example.com/grade/cmd/grade/internal/host/sandbox"
	"example.com/grade/cmd/grade/internal/result"
)

var update = flag.Bool("update", false, "rewrite the golden files")

var (
	engine *grader.Grader
	winkel *course.Exercise // whose skeleton is also its solution
)

func TestMain(m *testing.M) {
	sandbox.ServeIfChild()
	c, remove := cachetest.Open()
	defer remove()
	engine = must(grader.New(context.Background(), c, grader.Config{Sandbox: sandbox.None, Seed: grader.DefaultSeed}))
	winkel = must(store.Skeleton(os.DirFS("testdata/course"), "winkel"))
	m.Run()
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func importText(t *testing.T, path, text string) (*Imported, error) {
	return Import(t.Context(), engine.Toolchain(), winkel, request(path, text))
}

func request(path, text string) Request {
	source := session.Source{Path: path, Data: []byte(text), Files: os.DirFS("."),
		Dir: filepath.ToSlash(filepath.Dir(path))}
	return Request{Sources: []session.Source{source}}
}

// grade grades the solution with an imported case file.
func grade(t *testing.T, imported *Imported) result.Result {
	ex := must(casefile.Parse("winkel", imported.YAML, nil))
	ex.Skeleton = winkel.Skeleton
	prepared := must(engine.Prepare(t.Context(), ex))
	defer prepared.Close()
	return prepared.Grade(t.Context(), prepared.Spec.SkeletonSubmission(), grader.Options{})
}

// TestImport holds each source against its golden file, and grades with it:
// all that is translated must be true of the solution.
func TestImport(t *testing.T) {
	for name, leftovers := range map[string]int{"values.txt": 0, "leftovers.txt": 22, "dodona.in": 2, "script.py": 4} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join("testdata", name)
			imported := must(importText(t, path, string(must(os.ReadFile(path)))))
			if *update {
				must(0, os.WriteFile(path+".golden", imported.YAML, 0o666))
			}
			if diff := cmp.Diff(string(must(os.ReadFile(path+".golden"))), string(imported.YAML)); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
			if len(imported.Leftovers) != leftovers {
				t.Errorf("%d left over, want %d", len(imported.Leftovers), leftovers)
			}
			r := grade(t, imported)
			if r.Status != result.StatusPassed || len(r.Cases) != imported.Cases {
				t.Errorf("%s with %d of %d cases: %v", r.Status, len(r.Cases), imported.Cases, r.Reason)
			}
			for _, c := range r.Cases {
				if c.Score != c.MaxScore {
					t.Errorf("%s: %s", c.Name, c.Status)
				}
			}
		})
	}
}

// A translation that checked nothing would pass the test above.
func TestFalseExamplesFail(t *testing.T) {
	examples := []string{
		"omtrek(1)\n6.2832", "omtrek(1e-9)\n7e-09", "zoek(['a'], 'a')", "zoek([], 'a')\n-1", "delers(4)\n{1, 4}",
		"delers(6)\n[1, 2, 3, 6]", "Geld(1) >= Geld(2)\nTrue", "Geld(1)\nGeld(2)", "print(is_klinker('a'))\nFalse",
		"woorden('a')", "luid(1)\nstil\n2", "letters('ab')\n{'a'}", "assert woorden('')",
		"Mand('An').leg_in('ui')\nTraceback (most recent call last):\nValueError",
	}
	imported := must(importText(t, "false.txt", ">>> "+strings.Join(examples, "\n>>> ")))
	if r := grade(t, imported); r.Score != 0 || len(r.Cases) != len(examples) {
		t.Errorf("%v points in %d cases, want none in %d:\n%s", r.Score, len(r.Cases), len(examples), imported.YAML)
	}
}

func TestSilenceOfAFunctionThatPrints(t *testing.T) {
	imported := must(importText(t, "silent.txt", ">>> kader('')\n>>> kader('a')\n  a\n<BLANKLINE>\na\n"))
	if r := grade(t, imported); r.Score != 1 || len(r.Cases) != 2 || r.Cases[0].Status != result.Wrong {
		t.Errorf("%v points in %d cases, want only the second of two to pass:\n%s", r.Score, len(r.Cases),
			imported.YAML)
	}
}

func TestLongSession(t *testing.T) {
	var text strings.Builder
	text.WriteString(">>> mand = Mand('An')\n")
	for i := range 600 {
		fmt.Fprintf(&text, ">>> len(mand) + %d\n%[1]d\n", i)
	}
	if imported := must(importText(t, "long.txt", text.String())); imported.Translated != 601 || imported.Cases != 1 {
		t.Error(imported.Summary())
	}
}

// FuzzImport holds that any source with a test in it gives a case file that
// the grader accepts, as Import itself checks, or only comments.
func FuzzImport(f *testing.F) {
	for _, name := range []string{"values.txt", "leftovers.txt"} {
		examples := strings.Split(string(must(os.ReadFile(filepath.Join("testdata", name)))), ">>> ")
		for i := 1; i+4 <= len(examples); i += 4 {
			f.Add(">>> " + strings.Join(examples[i:i+4], ">>> "))
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := read(request("fuzz.txt", text), nil); err != nil {
			return
		}
		if _, err := importText(t, filepath.Join("testdata", "fuzz.txt"), text); err != nil {
			t.Error(err)
		}
	})
}
