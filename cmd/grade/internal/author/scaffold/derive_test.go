package scaffold

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/host/toolchain"
)

var update = flag.Bool("update", false, "rewrite the skeleton in testdata")

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func checked(t *testing.T, files ...course.File) *source {
	t.Helper()
	c, err := cache.Open(t.TempDir())
	check(t, err)
	t.Cleanup(func() { _ = c.Close() })
	tools, err := toolchain.Find(t.Context(), c, nil)
	check(t, err)
	s, err := typeCheck(t.Context(), tools, "", files)
	check(t, err)
	return s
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
	skeleton, err := derive(checked(t, reference...), []string{"given.go"})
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

func TestSampleCalls(t *testing.T) {
	s := checked(t, course.File{Name: "a.go", Data: []byte(`package p
type Row struct{}
func NewRow(names ...string) (*Row, error) { return nil, nil }
func (*Row) At(i int, c rune) {}
func First[T any](list []T) {}
func Upper[S ~string](s S) {}
func Each(f func(int)) {}
func private() {}
`)})
	want := []string{`NewRow("appel")`, `NewRow("appel").At(3, 'b')`, "First([]int{3, 1, 2})"}
	if diff := cmp.Diff(want, sampleCalls(s.pkg)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestPackageName(t *testing.T) {
	for name, want := range map[string]string{"02-Som_test": "somtest", "range": "oefening", "main": "oefening", "42": "oefening"} {
		if got := packageName(name); got != want {
			t.Errorf("packageName(%q) = %q, want %q", name, got, want)
		}
	}
}
