package gocourse

import (
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"example.com/grade/cmd/grade/internal/course"
)

func sourceOf(files fs.FS) *Source { return &Source{Files: files, Top: files, Path: "."} }

func TestWhichFoldersAreExercises(t *testing.T) {
	for name, c := range map[string]struct{ files, want string }{
		"one package":         {"go.mod a.go a_test.go sub/b.go sub/b_test.go", "."},
		"a flat tree":         {"go.mod README.md a/a_test.go b/b_test.go", "a b"},
		"weeks":               {"go.mod w1/a/a_test.go w2/a/a_test.go", "w1/a w2/a"},
		"one statement":       {"go.mod w1/README.md w1/a/a_test.go w1/b/b_test.go", "w1"},
		"a statement each":    {"go.mod w/README.md w/a/README.md w/a/a_test.go w/b/README.md w/b/b_test.go", "w/a w/b"},
		"a module each":       {"a/go.mod a/x/x_test.go a/y/y_test.go b/go.mod b/b_test.go", "a b"},
		"an assignment":       {"go.mod l/assignment.yml l/a/README.md l/a/a_test.go l/b/README.md l/b/b_test.go", "l"},
		"one program":         {"go.mod main.go>m/a>m/b a/a_test.go b/b_test.go", "."},
		"one builds on other": {"go.mod a/a_test.go b/b.go>m/a b/b_test.go c/c_test.go", "a b c"},
		"a helper":            {"go.mod a/a_test.go>m/h h/h.go>testing h/h_test.go", "a"},
		"tests at the top":    {"go.mod all_test.go a/README.md a/a_test.go", ". a"},
		"without tests":       {"go.mod a/a_test.go b/README.md b/b.go tool/main.go", "a b"},
		"learners' copies":    {"go.mod a/a.go a/a_test.go a/submissions/x/README.md a/submissions/x/a_test.go", "a"},
		"what go passes over": {"go.mod a/a_test.go vendor/v/v_test.go _old/a_test.go testdata/a_test.go", "a"},
		"no tests":            {"go.mod README.md a.go", ""},
	} {
		t.Run(name, func(t *testing.T) {
			files := fstest.MapFS{}
			for file := range strings.FieldsSeq(c.files) {
				parts := strings.Split(file, ">") // its name, and its imports
				text := "package p\n"
				for _, imported := range parts[1:] {
					text += "import \"" + imported + "\"\n"
				}
				if strings.HasSuffix(parts[0], "_test.go") {
					text += "func Test(*testing.T) {}\n"
				}
				if strings.HasSuffix(file, "go.mod") {
					text = "module m\n"
				}
				files[parts[0]] = &fstest.MapFile{Data: []byte(text)}
			}

			exercises, err := FindTree(sourceOf(files))
			var dirs []string
			for _, e := range exercises {
				dirs = append(dirs, e.Dir)
			}
			if got := strings.Join(dirs, " "); err != nil || got != c.want {
				t.Errorf("got %q, %v; want %q", got, err, c.want)
			}
		})
	}
}

// TestInference converts the one exercise in each archive of testdata, without running it.
// The archive's comment is what must come of it, with a line that lists the files.
func TestInference(t *testing.T) {
	archives, _ := filepath.Glob("testdata/*.txtar")
	if len(archives) == 0 {
		t.Fatal("there are no archives")
	}
	for _, name := range archives {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for variant, save := range map[string]func(string) string{
			"plain":   func(text string) string { return text },
			"windows": func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
		} {
			t.Run(filepath.Base(name)+"/"+variant, func(t *testing.T) {
				files := fstest.MapFS{}
				for _, f := range archive.Files {
					files[f.Name] = &fstest.MapFile{Data: []byte(save(string(f.Data)))}
				}
				if diff := cmp.Diff(string(archive.Comment), describe(t, sourceOf(files))); diff != "" {
					t.Errorf("(-want +got):\n%s", diff)
				}
			})
		}
	}
}

func describe(t *testing.T, s *Source) string {
	exercises, err := FindTree(s)
	if err != nil || len(exercises) != 1 {
		t.Fatalf("%d exercises, %v", len(exercises), err)
	}
	c, err := exercises[0].start("x")
	if err == nil {
		err = c.infer()
	}
	if err != nil {
		return "error: " + err.Error() + "\n"
	}

	converted := c.converted(&c.plan)
	text := string(converted.CaseFile)
	for _, list := range []struct {
		label string
		files []course.File
	}{{"skeleton:", converted.Skeleton}, {"reference:", converted.Reference}, {"shared:", converted.Shared}} {
		text += list.label
		for _, f := range list.files {
			text += " " + f.Name
		}
		text += "\n"
	}
	for _, leftover := range converted.Leftovers {
		text += "left over: " + leftover + "\n"
	}
	return text
}

func TestGates(t *testing.T) {
	for _, c := range []struct {
		file, text string
		want       gates
	}{
		{".golangci.yml", "", gates{vet: true, otherLinters: true}},
		{".golangci.yml", "linters: {disable-all: true, enable: [gofumpt]}", gates{gofmt: true}},
		{".golangci.yml", "linters: {disable: [govet]}", gates{otherLinters: true}},
		{".golangci.yaml", "linters: {default: none, enable: [govet]}\nformatters: {enable: [gofmt]}", gates{gofmt: true, vet: true}},
		{".gitlab-ci.yml", "- go vet ./... # gofmt comes later\n- go test -v -race ./...", gates{vet: true, race: true}},
		{"Makefile", "go vet ./...", gates{}},
	} {
		if got := readGates(fstest.MapFS{c.file: {Data: []byte(c.text)}}, "week1/sum"); got != c.want {
			t.Errorf("%s with %q: got %+v, want %+v", c.file, c.text, got, c.want)
		}
	}
}

func TestLimitsFollowTheSolution(t *testing.T) {
	for took, want := range map[time.Duration]string{
		5 * time.Millisecond:   "",
		300 * time.Millisecond: "case: 6s",
		5 * time.Second:        "case: 30s, total: 90s",
	} {
		c := conversion{plan: plan{limits: course.DefaultLimits}}
		c.fitTimes([]outcome{{took: took}})
		if got := strings.Join(c.plan.limitEntries(), ", "); got != want {
			t.Errorf("after %v: got %q, want %q", took, got, want)
		}
	}
}
