package gate

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// What the gate does is tested by package sandbox, in real guests.

func TestSourceIsComplete(t *testing.T) {
	want, err := filepath.Glob("*.go")
	if err != nil {
		t.Fatal(err)
	}
	want = slices.DeleteFunc(want, func(name string) bool {
		return name == "source.go" || strings.HasSuffix(name, "_test.go")
	})
	if got, _ := fs.Glob(Source, "*"); !slices.Equal(got, want) {
		t.Errorf("Source has %v, want %v", got, want)
	}
}

// Each import is linked into every student's program, and runs before the gate.
func TestImportsStayFew(t *testing.T) {
	names, _ := fs.Glob(Source, "*")
	for _, name := range names {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			t.Fatal(err)
		}
		for _, spec := range file.Imports {
			if !slices.Contains([]string{`"runtime"`, `"strconv"`, `"syscall"`, `"unsafe"`}, spec.Path.Value) {
				t.Errorf("%s imports %s", name, spec.Path.Value)
			}
		}
	}
}
