package grader

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/repro"
	"example.com/grade/cmd/grade/internal/host/testenv"
)

const reproCourse = `
-- cases/x.yaml --
helpers: |
  type stap struct{ n int }
  func (s stap) zet(t *Teller) { t.Tel(s.n) }
  func ongebruikt() {}
cases:
  - name: een sessie
    steps:
      - run: t := Nieuw(1)
      - {run: t.Tel(-1), error: negatief}
      - run: t := Nieuw(2).Tel(1)
      - run: stap{2}.zet(t)
      - {run: 'map[string][]*Teller{"a": {t}}', want: {a: [{N: 5}]}}
  - name: invoer en uitvoer
    files: {in.txt: "2"}
    stdin: "3"
    run: n, m := 0, 0; fmt.Scan(&n); fmt.Sscan(string(os.ReadFile("in.txt")), &m); fmt.Println(Nieuw(n).Tel(m).N)
    output: "5"
  - name: een fout
    run: Nieuw(1).Tel(0).Tel(-1)
    error: negatief
  - name: gegenereerd
    given: {ns: {list: 0..9, length: 1..4}}
    steps:
      - run: t := Nieuw(len(ns))
      - run: t.Tel(ns[0]).N
-- exercises/x/x.go --
package x

type Teller struct{ N int }

func Nieuw(n int) (*Teller, error) { panic("TODO") }

func (t *Teller) Tel(n int) (*Teller, error) { panic("TODO") }
-- reference/x/x.go --
package x

import "errors"

type Teller struct{ N int }

func Nieuw(n int) (*Teller, error) { return &Teller{n}, nil }

func (t *Teller) Tel(n int) (*Teller, error) {
	if n < 0 {
		return nil, errors.New("negatief")
	}
	t.N += n
	return t, nil
}
`

func TestReproductionFailsUntilTheCodeIsMended(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	e := prepare(t, reproCourse, Config{})
	right := string(e.Spec.Reference[0].Data)
	wrong := strings.NewReplacer("t.N += n", "t.N += 2 * n", "n < 0", "n < 0 && t.N != 1 || n < 0 && t.N == 1 && t.geteld == 0", "N int }", "N, geteld int }", "{n}", "{N: n}", "return t, nil", "t.geteld++; return t, nil").Replace(right)

	var tests []course.File
	for i, c := range e.Grade(t.Context(), submissionOf(e, wrong), Options{Reproduce: true}).Cases {
		if c.Failure == nil || !strings.HasPrefix(c.Failure.Test, repro.Header) || strings.Contains(c.Failure.Test, "ongebruikt") {
			t.Fatalf("%s is %s: %+v", c.Name, c.Status, c.Failure)
		}
		tests = append(tests, course.File{Name: fmt.Sprint(i), Data: []byte(c.Failure.Test)})
	}
	dir := t.TempDir()
	files := map[string]string{"go.mod": "module m\n\ngo 1.26\n"}
	for _, test := range tests {
		for name, solution := range map[string]string{"right": right, "wrong": wrong} {
			files[name+test.Name+"/x.go"], files[name+test.Name+"/"+repro.FileName] = solution, string(test.Data)
		}
	}
	for name, text := range files {
		file := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	cmd := exec.Command("go", "test", "-vet=off", "./...")
	cmd.Dir = dir
	out, _ := cmd.CombinedOutput()
	if strings.Count(string(out), "--- FAIL: TestRepro") != len(tests) || strings.Count(string(out), "ok  \tm/right") != len(tests) {
		t.Errorf("want %d tests to fail on the wrong solution and pass on the right one:\n%s", len(tests), out)
	}
}
