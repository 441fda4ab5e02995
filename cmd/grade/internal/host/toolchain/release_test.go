package toolchain

import (
	"bytes"
	"os"
	"os/exec"
	"slices"
	"testing"

	"example.com/grade/cmd/grade/internal/host/cache"
)

func TestReleaseTagsAreThoseOfTheGoCommand(t *testing.T) {
	t.Setenv("GOTOOLCHAIN", "local")
	list := exec.Command("go", "list", "-f", `{{join context.ReleaseTags " "}}`, "unsafe")
	list.Dir, list.Stderr = t.TempDir(), os.Stderr
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	same := func(a string, b []byte) bool { return a == string(b) }
	if got := ReleaseTags(); !slices.EqualFunc(got, bytes.Fields(out), same) {
		t.Errorf("got %v, want %s", got, out)
	}
}

// On macOS, the linker writes LC_UUID only for a program that has a build ID.
func TestAProgramHasABuildID(t *testing.T) {
	tools := find(t)
	p := mainPackage(t, tools, "a.go", "func main() {}")
	program := must(os.ReadFile(must(build(t.Context(), tools, p))))
	if id := cache.NewKey(tools.ID(), string(must(os.ReadFile(p.Out)))); !bytes.Contains(program, []byte(id.String())) {
		t.Error("the program does not hold its build ID")
	}
}
