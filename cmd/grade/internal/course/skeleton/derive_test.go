package skeleton

import (
	"flag"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/host/testenv"
)

var update = flag.Bool("update", false, "rewrite the skeleton in testdata")

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// checked returns files as a package, and fails the test if they do not compile.
func checked(t *testing.T, files ...course.File) *Package {
	t.Helper()
	fset, info := token.NewFileSet(), NewInfo()
	syntax, mistakes := gosrc.Parse(fset, "", files, parser.ParseComments)
	if mistakes != nil {
		t.Fatal(mistakes)
	}
	config := types.Config{Importer: testenv.Importer()}
	pkg, err := config.Check("exercise", fset, syntax, info)
	check(t, err)
	return &Package{Source: files, Syntax: syntax, Types: pkg, Info: info}
}

func TestDerive(t *testing.T) {
	const golden = "testdata/derive.txtar"
	archive, err := txtar.ParseFile(golden)
	check(t, err)
	want := string(txtar.Format(archive))
	archive.Files = slices.DeleteFunc(archive.Files, func(f txtar.File) bool { return strings.HasPrefix(f.Name, "skeleton/") })
	var reference []course.File
	for _, f := range archive.Files {
		reference = append(reference, course.File{Name: strings.TrimPrefix(f.Name, "reference/"), Data: f.Data})
	}
	skeleton, err := Derive(checked(t, reference...), []string{"given.go"})
	check(t, err)
	for _, f := range skeleton {
		archive.Files = append(archive.Files, txtar.File{Name: "skeleton/" + f.Name, Data: f.Data})
	}
	if got := txtar.Format(archive); *update {
		check(t, os.WriteFile(golden, got, 0o666))
	} else if diff := cmp.Diff(want, string(got)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	checked(t, skeleton...)
}
