package overview

import (
	"errors"
	"go/parser"
	"go/token"
	"io/fs"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/result"
)

func sourceFiles(texts ...string) []course.File {
	files := make([]course.File, len(texts))
	for i, text := range texts {
		files[i] = course.File{Name: string(rune('a'+i)) + ".go", Data: []byte(text)}
	}
	return files
}

func TestExportSources(t *testing.T) {
	sources := func(r *result.Result) ([]course.File, error) {
		if r.Exercise == "b" || r.Student > "F" {
			return nil, nil
		}
		return sourceFiles("package " + r.Student), nil
	}
	starter := func(exercise string) []course.File {
		return map[string][]course.File{"a": sourceFiles("package a")}[exercise]
	}
	files := folder{}
	must(t, ExportSources(files.put, eventfulClass(), sources, starter))
	equal(t, files, folder{
		"a/starter/starter.go":   "package a",
		"a/submissions/Amira.go": "package Amira",
		"a/submissions/Daan.go":  "package Daan",
		"a/submissions/Elif.go":  "package Elif",
		"a/info.csv": `filename,full_name,label,created_at,ignored
starter/starter.go,starter code,starter,,true
submissions/Amira.go,Amira,failed,,false
submissions/Daan.go,Daan,error,,false
submissions/Elif.go,Elif,failed (late),2026-03-02 09:14:00 +0100,false
`,
		"b/info.csv": "filename,full_name,label,created_at,ignored\n",
	})

	err := ExportSources(folder{}.put, eventfulClass(), func(*result.Result) ([]course.File, error) { return nil, fs.ErrNotExist }, starter)
	if !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), "Amira") {
		t.Errorf("got %v, want the cause and the student", err)
	}
}

func TestJoinedSourcesAreGo(t *testing.T) {
	joined := joinSources(sourceFiles(
		"// Package p.\npackage p // p\nimport \"fmt\"\nfunc A() { fmt.Println() } // no line end",
		"package p; import (\"os\"; \"io\"); func B() {}",
		"package p\n\n// C is documented.\nfunc C() {}\n",
		"package p",
	))
	file, err := parser.ParseFile(token.NewFileSet(), "", joined, parser.SkipObjectResolution)
	if err != nil {
		t.Fatalf("%v in\n%s", err, joined)
	}
	equal(t, len(file.Imports), 3)
	equal(t, len(file.Decls), 5)

	if broken := joinSources(sourceFiles("package p", "func lost(")); !strings.Contains(string(broken), "func lost(") {
		t.Errorf("a file that does not parse was dropped:\n%s", broken)
	}
}
