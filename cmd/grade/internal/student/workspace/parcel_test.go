package workspace

import (
	"compress/gzip"
	"io"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/grade"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/store"
	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/host/sandbox"
	"example.com/grade/cmd/grade/internal/result"
)

func TestMain(m *testing.M) {
	sandbox.ServeIfChild()
	m.Run()
}

func TestParcels(t *testing.T) {
	c, err := cache.Open(t.TempDir())
	must(t, err)
	t.Cleanup(func() { _ = c.Close() })
	g, err := grader.New(t.Context(), c, grader.Config{Sandbox: sandbox.None, Seed: grader.DefaultSeed})
	must(t, err)
	t.Run("a handout holds no secret", func(t *testing.T) { testSecrets(t, g) })
	t.Run("a workspace gives the course's verdicts", func(t *testing.T) { testVerdicts(t, g) })
}

func prepare(t *testing.T, g *grader.Grader, fsys fs.FS, name string) *grader.Exercise {
	t.Helper()
	ex, err := store.Exercise(fsys, name)
	must(t, err)
	e, err := g.Prepare(t.Context(), ex)
	must(t, err)
	t.Cleanup(e.Close)
	return e
}

func handOut(t *testing.T, g *grader.Grader, fsys fs.FS, name, dir string) {
	t.Helper()
	p, err := Pack(t.Context(), fsys, prepare(t, g, fsys, name))
	must(t, err)
	must(t, open(t, dir).Handout([]*Parcel{p}, "1.26"))
}

// Whatever is for the teacher alone has SECRET in it, and what is to become so has LATER.
const secretCases = `
helpers: |
  func word() string { return "SECRET helper" }
checkers: |
  func same(s, answer string) string { return strings.Repeat("SECRET checker", len(answer)-len(s)) }
cases:
  - {run: Echo("open"), want: open}
  - {name: drawn, given: {s: [OPEN input]}, steps: [run: Echo(s)]}
  # SECRET comment
  - {name: SECRET name, hidden: true, hint: SECRET hint, run: Echo(word()), want: SECRET helper}
  - {run: Echo("SECRET checked"), check: same}
  - {hidden: true, given: {s: [SECRET input]}, steps: [run: Echo(s)]}
  - {hidden: true, run: Echo("a"), want_file: SECRET/want.yaml}
  - {name: LATER drawn, hidden: false, given: {s: [LATER input]}, steps: [run: Echo(s)]}
  - {hidden: false, run: Echo("LATER file"), want_file: LATER/want.yaml}
`

func testSecrets(t *testing.T, g *grader.Grader) {
	fsys := fstest.MapFS{}
	for name, text := range (tree{
		"cases/echo.yaml":             secretCases,
		"cases/SECRET/want.yaml":      "a",
		"cases/LATER/want.yaml":       "LATER file",
		"exercises/echo/echo.go":      "package echo\nfunc Echo(s string) string { panic(\"TODO\") }\n",
		"exercises/echo/echo_test.go": "package echo // SECRET test\n",
		"exercises/echo/.notes":       "SECRET notes",
		"exercises/echo/img/a.png":    "OPEN image",
		"reference/echo/echo.go":      "package echo\n// SECRET reference\nfunc Echo(s string) string { return s }\n",
	}) {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	dir := t.TempDir()
	search := func(wanted map[string]bool) {
		t.Helper()
		handOut(t, g, fsys, "echo", dir)
		text := everything(t, dir)
		for word, want := range wanted {
			if strings.Contains(text, word) != want {
				t.Errorf("the handout holds %q: %v, want %v", word, !want, want)
			}
		}
	}
	search(map[string]bool{"SECRET": false, "reference": false, "OPEN image": true, "LATER file": true, "withheld: 4": true})
	fsys["cases/echo.yaml"].Data = []byte(strings.ReplaceAll(secretCases, "hidden: false", "hidden: true"))
	search(map[string]bool{"SECRET": false, "LATER": false, "withheld: 6": true})
	if answers := unzipped(t, read(t, dir, "cases")["cases/echo.answers"]); !strings.Contains(answers, "OPEN input") {
		t.Error("the search cannot see into the answers")
	}
}

// everything returns the name of each file and folder in dir, and each content.
func everything(t *testing.T, dir string) string {
	var all strings.Builder
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		all.WriteString(name)
		return err
	}))
	for name, text := range read(t, dir, ".") {
		if strings.HasSuffix(name, ".answers") {
			text = unzipped(t, text)
		}
		all.WriteString(text)
	}
	return all.String()
}

func unzipped(t *testing.T, answers string) string {
	_, zipped, _ := strings.Cut(answers, "\n")
	r, err := gzip.NewReader(strings.NewReader(zipped))
	must(t, err)
	data, err := io.ReadAll(r)
	must(t, err)
	return string(data)
}

func testVerdicts(t *testing.T, g *grader.Grader) {
	dir := t.TempDir()
	handOut(t, g, grade.Course, "scrabble", dir)
	atSchool, atHome := prepare(t, g, grade.Course, "scrabble"), prepare(t, g, os.DirFS(dir), "scrabble")
	solutions := []course.Submission{atSchool.Spec.ReferenceSubmission()}
	for _, fault := range [][2]string{{">= n", "> n"}, {"'j', 'k'", "'k'"}, {"< 2", "< 3"}, {">= ScrabbleScore(", "> ScrabbleScore("}, {`"kiwi") == false`, `"kiwi") == true`}} {
		source := strings.Replace(string(atSchool.Spec.Reference[0].Data), fault[0], fault[1], 1)
		solutions = append(solutions, course.Submission{Files: []course.File{{Name: "a.go", Data: []byte(source)}}})
	}
	want := make([]result.Result, len(solutions))
	atSchool.GradeAll(t.Context(), solutions, grader.Options{NoShrink: true}, func(i int, r result.Result) { want[i] = r })
	atHome.GradeAll(t.Context(), solutions, grader.Options{NoShrink: true}, func(i int, got result.Result) {
		if got.Status != want[i].Status || (got.Status == result.StatusPassed) != (i == 0) {
			t.Fatalf("solution %d is %s at home, and %s at school", i, got.Status, want[i].Status)
		}
		for k, c := range got.Cases {
			if c.Status != want[i].Cases[k].Status {
				t.Errorf("solution %d, %s: %s at home, %s at school", i, c.Name, c.Status, want[i].Cases[k].Status)
			}
		}
	})
}
