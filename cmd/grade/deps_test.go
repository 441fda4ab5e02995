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

// tiers is the architecture, lowest tier first. A package may import those of
// lower tiers, and those of its own only where that says so. A subpackage
// counts as its parent. Tests may import anything.
var tiers = []struct {
	name      string
	eachOther bool
	packages  string
}{
	{"data", true, "diag i18n course result value wire observed plan want class syntax"},
	{"tools", true, "disk textfile cache sandbox gate harness toolchain term safe markdown"},
	{"stages", false, "load planner collect compile run judge rules generate repro report intake gradebook classreport"},
	{"grader", false, "grader"},
	{"drivers", false, "batch watch verify doctest workspace scaffold platform"},
	{"commands", false, "cli"},
	{"main", false, "main"},
}

// owners names the one package that may know a library.
var owners = map[string]string{
	"gopkg.in/yaml.v3":         "load",
	"github.com/yuin/goldmark": "markdown",
	"golang.org/x/term":        "term",
}

// tierOf returns -1 for a package that is in no tier.
func tierOf(pkg string) int {
	for i, tier := range tiers {
		if slices.Contains(strings.Fields(tier.packages), pkg) {
			return i
		}
	}
	return -1
}

// objection returns why pkg may not import the path imported, or "".
func objection(pkg, imported string) string {
	for library, owner := range owners {
		if strings.HasPrefix(imported+"/", library+"/") && pkg != owner {
			return "only " + owner + " may"
		}
	}
	rest, internal := strings.CutPrefix(imported, internalPrefix)
	other, _, _ := strings.Cut(rest, "/")
	from, to := tierOf(pkg), tierOf(other)
	if !internal || other == pkg || to < from || to == from && tiers[from].eachOther {
		return ""
	}
	return "the tier " + tiers[from].name + " may not import from the tier " + tiers[to].name
}

func TestImportsFollowTheTiers(t *testing.T) {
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
	pkg, _, _ := strings.Cut(strings.TrimPrefix(path.Dir(name), "internal/"), "/")
	if pkg == "." {
		pkg = "main"
	}
	if tierOf(pkg) < 0 {
		t.Errorf("%s: package %s is in no tier", name, pkg)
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
		{"result", internalPrefix + "diag", true},
		{"result", internalPrefix + "cache", false},
		{"judge", internalPrefix + "run", false},
		{"report", internalPrefix + "report/html", true},
		{"batch", internalPrefix + "cli", false},
		{"markdown", "github.com/yuin/goldmark/ast", true},
		{"report", "github.com/yuin/goldmark/ast", false},
		{"cli", "gopkg.in/yaml.v3", false},
	} {
		if why := objection(c.pkg, c.imported); (why == "") != c.allowed {
			t.Errorf("%s importing %s: objection %q, want allowed = %v", c.pkg, c.imported, why, c.allowed)
		}
	}
}
