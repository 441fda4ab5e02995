// Package casefile reads, checks and edits case files: the YAML in which a
// teacher writes an exercise's cases. It is the only package that knows YAML.
// Finding a case file in a course, and the rest of its exercise, is left to
// package store.
//
// [Parse] and [Read] turn a case file into the model of package course, and
// [Examples] does the same for the examples in a statement. [Fill] and
// [WithoutHidden] change a case file and keep its comments and layout. [Scalar],
// [Text] and [Flow] write single values for callers that compose a new file.
// [ReadDocument] reads a teacher's other YAML files with the same care.
//
// A mistake in a teacher's file is a [*diag.Error] that names its line and column.
// Several mistakes are joined into one error, in the order of the file.
//
// The source files form three groups. The yaml_*.go files turn text into a tree of
// nodes and explain why text is not valid YAML. The read_*.go files turn those
// nodes into the model, starting at read_exercise.go; read_keys.go lists the keys.
// The edit*.go files write YAML. All three report mistakes through the type in
// parser.go, and keep to the limits in bounds.go.
package casefile

import (
	"io/fs"
	"path"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/textfile"
)

// Dir is the folder of a course that holds its case files. The paths that a case
// file names start there too.
const Dir = "cases"

// Input is a case file to read, with what is known of its surroundings.
type Input struct {
	Name   string // the exercise's name
	Path   string // the file's path in the course, as mistakes name it
	Source []byte // the file's contents, in any encoding that package textfile reads

	// Course holds the files that the cases name. If it is nil, naming one is a mistake.
	Course fs.FS
	// NoProgram says that the skeleton is not a whole program, so every step needs `run`.
	NoProgram bool
}

// Read reads a case file into a new exercise, which has no skeleton, reference or
// digest yet. It also returns the contents of the files that the cases name, by
// their path in the course. If the file has mistakes, it returns only those.
func Read(in Input) (ex *course.Exercise, named map[string][]byte, err error) {
	text, err := textfile.Decode(in.Source)
	if err != nil {
		return nil, nil, diag.Errorf(diag.Pos{File: in.Path, Line: 1, Col: 1}, "%v", err)
	}

	p := newParser(in.Course)
	p.noProgram = in.NoProgram
	ex = &course.Exercise{Name: in.Name, Path: in.Path, Source: text}
	p.read(string(text), ex)
	if err := p.err(); err != nil {
		return nil, nil, err
	}
	return ex, p.files, nil
}

// Parse reads source as cases/<name>.yaml, and returns an exercise that consists of
// those cases alone, with its digest. The files that the cases name come from fsys,
// the course, which may be nil. Steps may be those of a whole program, since there
// is no skeleton to say otherwise.
func Parse(name string, source []byte, fsys fs.FS) (*course.Exercise, error) {
	ex, named, err := Read(Input{Name: name, Path: path.Join(Dir, name+".yaml"), Source: source, Course: fsys})
	if err != nil {
		return nil, err
	}
	ex.Digest = ex.ComputeDigest(named)
	return ex, nil
}
