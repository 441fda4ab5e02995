package scaffold

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/skeleton"
	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/host/toolchain"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func checked(t *testing.T, files ...course.File) *skeleton.Package {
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
	want := []string{`NewRow("apple")`, `NewRow("apple").At(3, 'b')`, "First([]int{3, 1, 2})"}
	if diff := cmp.Diff(want, sampleCalls(i18n.English, s.Types)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestPackageName(t *testing.T) {
	for name, want := range map[string]string{"02-Som_test": "somtest", "range": "oefening", "main": "oefening", "42": "oefening"} {
		if got := PackageName(name); got != want {
			t.Errorf("PackageName(%q) = %q, want %q", name, got, want)
		}
	}
}
