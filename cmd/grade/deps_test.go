package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

const internalPrefix = "example.com/grade/cmd/grade/internal/"

// layers is the architecture, lowest layer first. A package may import only
// packages of lower layers, so those of one layer know nothing of each other.
// A subpackage that is not listed counts as its parent. Tests may import anything.
var layers = []string{
	// Text, in two languages, and where it is read from and shown.
	"text/i18n text/diag text/escape text/fold text/abridge text/lazyregexp",
	"text/textfile text/term",
	"text/markdown",

	// What is linked into a student's program. See also selfContained.
	"guest/value guest/gate",
	"guest/wire",
	"guest/harness",
	"guest/gotest guest",

	// The models that everything else passes around.
	"course",
	"result engine/gosrc",

	// The machine.
	"host/disk host/cache host/testenv",
	"host/sandbox",
	"host/toolchain",

	// Reading a course.
	"course/casefile course/skeleton",
	"course/store",

	// The engine: its data, its stages, and the grader that joins them.
	"engine/observed engine/want",
	"engine/plan",
	"engine/advice",
	"engine/repair engine/deps",
	"engine/suite",
	"engine/planner engine/generate engine/submission engine/compile engine/run engine/judge engine/rules engine/repro",
	"engine/prepared engine/answers engine/mutate engine/cover",
	"engine/oracle",
	"engine/grader",

	"report",

	// What the three kinds of user do with the engine.
	"classroom/roster",
	"classroom/lms classroom/gradebook classroom/overview",
	"classroom/policy",
	"classroom/marking",
	"classroom/batch classroom/hosted author/scaffold author/verify author/pyimport student/workspace student/watch",
	"student/try",

	"author/adopt classroom/review",

	"cli",
	"main",
}

// selfContained is the folder whose packages may import only each other and the
// standard library, because the grader compiles them from embedded source.
const selfContained = "guest/"

// owners names the packages that may know a library.
var owners = map[string]string{
	"gopkg.in/yaml.v3":         "course/casefile author/pyimport author/adopt", // the last two for other tools' files
	"github.com/yuin/goldmark": "text/markdown",
	"golang.org/x/term":        "text/term",
}

// layerOf returns the listed package that pkg is or belongs to, and its layer.
// The layer is -1 if there is none. The packages under course are all listed.
func layerOf(pkg string) (listed string, layer int) {
	for listed = pkg; listed != "." && (listed != "course" || pkg == "course"); listed = path.Dir(listed) {
		layer = slices.IndexFunc(layers, func(names string) bool { return slices.Contains(strings.Fields(names), listed) })
		if layer >= 0 {
			return listed, layer
		}
	}
	return "", -1
}

// objection returns why pkg may not import the path imported, or "".
func objection(pkg, imported string) string {
	pkg, from := layerOf(pkg)
	for library, owner := range owners {
		if strings.HasPrefix(imported+"/", library+"/") && !slices.Contains(strings.Fields(owner), pkg) {
			return "only these may: " + owner
		}
	}

	other, internal := strings.CutPrefix(imported, internalPrefix)
	domain, _, _ := strings.Cut(imported, "/")
	if strings.HasPrefix(pkg, selfContained) && strings.Contains(domain, ".") && !strings.HasPrefix(other, selfContained) {
		return "it would not be there in a student's program"
	}
	if other, to := layerOf(other); internal && other != pkg && to >= from {
		return other + " is not in a lower layer than " + pkg
	}
	return ""
}

func TestImportsFollowTheLayers(t *testing.T) {
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "testdata":
			return fs.SkipDir
		case strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go"):
			checkImports(t, name)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func checkImports(t *testing.T, name string) {
	t.Helper()
	pkg := strings.TrimPrefix(path.Dir(name), "internal/")
	if pkg == "." {
		pkg = "main"
	}
	if _, layer := layerOf(pkg); layer < 0 {
		t.Errorf("%s: package %s is in no layer", name, pkg)
		return
	}

	file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
	if err != nil {
		t.Fatal(err)
	}
	for _, spec := range file.Imports {
		if why := objection(pkg, strings.Trim(spec.Path.Value, "\"`")); why != "" {
			t.Errorf("%s imports %s: %s", name, spec.Path.Value, why)
		}
	}
}

func TestObjections(t *testing.T) {
	for _, c := range []struct {
		pkg, imported string
		allowed       bool
	}{
		{"result", internalPrefix + "text/diag", true},
		{"result", internalPrefix + "host/cache", false},
		{"course", internalPrefix + "course/casefile", false},
		{"engine/judge", internalPrefix + "engine/run", false},
		{"author/pyimport", internalPrefix + "author/pyimport/python", true},
		{"classroom/batch", internalPrefix + "cli", false},
		{"guest/harness", internalPrefix + "guest/wire", true},
		{"guest/harness", internalPrefix + "text/i18n", false},
		{"guest/gate", "golang.org/x/sys/unix", false},
		{"text/markdown", "github.com/yuin/goldmark/ast", true},
		{"report", "github.com/yuin/goldmark/ast", false},
		{"cli", "gopkg.in/yaml.v3", false},
	} {
		if why := objection(c.pkg, c.imported); (why == "") != c.allowed {
			t.Errorf("%s importing %s: objection %q, want allowed = %v", c.pkg, c.imported, why, c.allowed)
		}
	}
}
