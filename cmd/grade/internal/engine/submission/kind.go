package submission

import (
	"bytes"
	"go/build"
	"go/parser"
	"go/token"
	"io"
	"path"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/submission/filename"
	"example.com/grade/cmd/grade/internal/host/toolchain"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// kind is what a file's name says that it is.
type kind int

const (
	kindOther    kind = iota // no part of a solution
	kindGo                   // x.go
	kindTest                 // x_test.go
	kindMisnamed             // x.go.txt, as Notepad saves it
	kindForeign              // what the go command would assemble, link or give to cgo
)

// kindOf returns the kind of the file with the given name, ignoring letter case.
func kindOf(name string) kind {
	base := strings.ToLower(path.Base(name))
	// What macOS, Emacs and Office leave beside a file.
	for _, prefix := range []string{"._", ".#", "~$", ".~"} {
		if strings.HasPrefix(base, prefix) {
			return kindOther
		}
	}

	switch {
	case gosrc.IsTestNameInAnyCase(base):
		return kindTest
	case strings.HasSuffix(base, ".go"):
		return kindGo
	case strings.HasSuffix(base, ".go.txt"):
		return kindMisnamed
	}
	if filename.Classify(base) == filename.Foreign {
		return kindForeign
	}
	return kindOther
}

func isBlank(f course.File) bool { return len(bytes.TrimSpace(f.Data)) == 0 }

// whyGoSkips returns why the go command would not build f, or nothing. The
// Dutch has the word order of a clause after "omdat".
func whyGoSkips(f course.File) i18n.Text {
	base := path.Base(f.Name)
	base = strings.TrimSuffix(base, path.Ext(base)) + ".go"
	switch {
	case base[0] == '_' || base[0] == '.':
		return i18n.T("its name starts with %q", "de naam met %q begint", base[:1])
	case !builds(base, []byte("package p")):
		return i18n.T("its name marks it as meant for another system", "de naam zegt dat het voor een ander systeem is")
	case !builds(base, f.Data):
		return i18n.T("its //go:build line excludes it", "de //go:build-regel het uitsluit")
	}
	return i18n.Text{}
}

// builds reports whether the Go on the PATH would build the file for linux/amd64. It
// uses that system on every machine, so that a mark does not depend on who grades.
// A file whose constraints cannot be read counts as built, so that the compiler
// refuses it.
func builds(name string, source []byte) bool {
	context := build.Context{
		GOOS: "linux", GOARCH: "amd64", Compiler: "gc",
		OpenFile: func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(source)), nil },
	}
	if bytes.Contains(source, []byte("go1.")) {
		context.ReleaseTags = toolchain.ReleaseTags() // which takes a process
	}
	match, err := context.MatchFile("", name)
	return match || err != nil
}

// isSolution reports whether f starts as Go source that is not a test.
func isSolution(f course.File) bool {
	file, _ := parser.ParseFile(token.NewFileSet(), "", f.Data, parser.ImportsOnly|parser.SkipObjectResolution)
	return file.Name.Name != "" && !gosrc.HasTestHeader(file)
}
