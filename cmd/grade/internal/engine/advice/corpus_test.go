package advice

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/host/cache/cachetest"
	"example.com/grade/cmd/grade/internal/host/sandbox"
	"example.com/grade/cmd/grade/internal/host/toolchain"
)

var findTools func(*testing.T) *toolchain.Toolchain

func TestMain(m *testing.M) {
	sandbox.ServeIfChild()
	c, remove := cachetest.Open()
	defer remove()
	findTools = func(t *testing.T) *toolchain.Toolchain {
		t.Helper()
		tools, err := toolchain.Find(t.Context(), c, nil)
		if err != nil {
			t.Fatal(err)
		}
		return tools
	}
	m.Run()
}

// A mistake is one example in testdata. Its lines are code, apart from these:
//
//	? TEXT   the help must hold this text in both languages; without one, there must be no help
//	> LINE   a line that must be shown as rewritten
//
// The code is the body of a function, unless its name ends in (declarations) or (file).
type mistake struct {
	name, source, needle, rewritten string
}

const surroundings = `
type Card struct {
	Name string
	open bool
}

func NewCard(name string) (*Card, error) { return &Card{Name: name}, nil }
func (c *Card) Turn() (*Card, error)     { return c, nil }
func (c *Card) Score() int               { return 1 }
func use(...any)                         {}

`

const head = "func f(n int, x float64, s string, r rune, ok bool, " +
	"xs []int, words []string, m map[string]int, v any, c *Card) {\n"

func readMistakes(t testing.TB) (mistakes []mistake) {
	t.Helper()
	files, _ := filepath.Glob("testdata/*.txtar")
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, entry := range txtar.Parse(data).Files {
			m := mistake{name: strings.TrimSuffix(filepath.Base(file), ".txtar") + "/" + entry.Name}
			var code, rewritten []string
			for line := range strings.Lines(string(entry.Data)) {
				if needle, ok := strings.CutPrefix(line, "? "); ok {
					m.needle = strings.TrimSuffix(needle, "\n")
				} else if text, ok := strings.CutPrefix(line, "> "); ok {
					rewritten = append(rewritten, strings.TrimSpace(text))
				} else {
					code = append(code, line)
				}
			}
			m.source, m.rewritten = complete(entry.Name, strings.Join(code, "")), strings.Join(rewritten, "\n")
			mistakes = append(mistakes, m)
		}
	}
	return mistakes
}

// complete makes a file of an example's code.
func complete(name, code string) string {
	if strings.HasSuffix(name, "(file)") {
		return code
	}
	if !strings.HasSuffix(name, "(declarations)") {
		code = head + code + "}\n"
	}

	var imports strings.Builder
	for name := range strings.FieldsSeq("errors fmt math slices strconv strings unicode") {
		if strings.Contains(code, name+".") {
			imports.WriteString(`import "` + name + "\"\n")
		}
	}
	return "package p\n\n" + imports.String() + surroundings + code
}

// realCompiler returns a [Compiler] that runs Go's own.
func realCompiler(t *testing.T, tools *toolchain.Toolchain) Compiler {
	t.Helper()
	dir := t.TempDir()
	archives, err := tools.Archives(t.Context(), toolchain.Host, strings.Fields(
		"bufio errors fmt maps math math/rand/v2 os slices sort strconv strings time unicode unicode/utf8"))
	if err != nil {
		t.Fatal(err)
	}

	return func(files []course.File) (found []Error, ok bool) {
		pkg := toolchain.Package{Path: "p", Dir: dir, Imports: archives, Out: filepath.Join(dir, "p.a")}
		for _, file := range files {
			pkg.Files = append(pkg.Files, file.Name)
			if err := os.WriteFile(filepath.Join(dir, file.Name), file.Data, 0o600); err != nil {
				t.Fatal(err)
			}
		}
		err := tools.Compile(t.Context(), pkg)
		rejection, ok := err.(*toolchain.Rejection) //nolint:errorlint // it is not wrapped
		if err != nil && !ok {
			t.Fatal(err)
		}
		if ok {
			for _, m := range rejection.Messages {
				found = append(found, Error(m))
			}
		}
		return found, true
	}
}

func filesOf(source string) []course.File { return []course.File{{Name: "0.go", Data: []byte(source)}} }
