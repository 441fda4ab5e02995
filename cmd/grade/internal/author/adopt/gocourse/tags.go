package gocourse

import (
	"bytes"
	"go/build"
	"go/build/constraint"
	"io"
	"path"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// teacherTags are the build tags behind which courses keep their solutions and hidden tests.
var teacherTags = []string{
	"solution", "solutions", "sol", "solved", "answer", "answers", "reference", "oplossing",
	"private", "hidden", "teacher", "instructor", "grading", "grader", "autograder",
}

// An audience says in whose build a Go file is.
type audience uint8

const (
	everyone  audience = iota
	students           // the teacher's tags take it out
	teachers           // only those put it in
	elsewhere          // it is for another system, or for a tool
	nobody             // it needs a tag of unknown meaning
)

func audienceOf(f course.File) audience {
	plain, tagged := isBuilt(f, "linux", "amd64"), isBuilt(f, "linux", "amd64", teacherTags...)
	switch {
	case plain && tagged:
		return everyone
	case plain:
		return students
	case tagged:
		return teachers
	case isBuilt(f, "windows", "amd64") || isBuilt(f, "darwin", "arm64") || isBuilt(f, "js", "wasm") ||
		isBuilt(f, "linux", "arm64", "tools", "race", "cgo"):
		return elsewhere
	}
	return nobody
}

func isBuilt(f course.File, system, architecture string, tags ...string) bool {
	context := build.Context{
		GOOS: system, GOARCH: architecture, Compiler: "gc", ReleaseTags: build.Default.ReleaseTags, BuildTags: tags,
		OpenFile: func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(f.Data)), nil },
	}
	match, err := context.MatchFile("", path.Base(f.Name))
	return match || err != nil
}

var packageClause = lazyregexp.New(`(?m)^package\s`)

// header returns what comes before the package clause.
func header(f course.File) []byte {
	if at := packageClause().FindIndex(f.Data); at != nil {
		return f.Data[:at[0]]
	}
	return nil
}

// withoutConstraint returns f without its build constraints, if it is only in the teachers' build.
func withoutConstraint(f course.File) course.File {
	if audienceOf(f) != teachers {
		return f
	}
	head := header(f)
	lines := slices.DeleteFunc(slices.Collect(bytes.Lines(head)), func(line []byte) bool {
		text := string(bytes.TrimSpace(line))
		return constraint.IsGoBuild(text) || constraint.IsPlusBuild(text)
	})
	f.Data = bytes.TrimLeft(append(bytes.Join(lines, nil), f.Data[len(head):]...), "\n")
	return f
}

var leaveAlone = lazyregexp.New(`(?i)\b(do not|don't) (edit|change|modify)\b|\bniet (wijzigen|aanpassen)\b`)

// isGiven reports whether the head of f says that students must not change it: in words, or with
// the build constraint !change.
func isGiven(f course.File) bool {
	return leaveAlone().Match(header(f)) && !bytes.Contains(f.Data, []byte("TODO")) || !isBuilt(f, "linux", "amd64", "change")
}
