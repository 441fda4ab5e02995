package store

import (
	"bytes"
	"io/fs"
	"path"

	"example.com/grade"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/casefile"
	"example.com/grade/cmd/grade/internal/course/skeleton"
	"example.com/grade/cmd/grade/internal/text/textfile"
)

// LendReference returns ex with something to answer its generated cases, if it has
// neither a reference nor stored answers and the built-in course has an exercise of
// the same name with the same case file. The result is then a copy of ex with the
// built-in reference and a digest of its own. Otherwise it is ex, which never changes.
func LendReference(ex *course.Exercise) *course.Exercise {
	if ex.Reference != nil || ex.Answers != nil {
		return ex
	}
	theirs := caseSource(grade.Course, ex.Name)
	if ours, err := textfile.Decode(ex.Source); err != nil || theirs == nil || !bytes.Equal(ours, theirs) {
		return ex
	}

	lent := *ex
	lent.Reference, _ = GoFiles(grade.Course, path.Join("reference", ex.Name))
	lent.Digest = lent.ComputeDigest(map[string][]byte{"lent to": []byte(ex.Digest)})
	return &lent
}

// hasUntouchedCopy reports whether builtIn has the exercise of fsys with the same
// cases, and its skeleton as the teacher wrote it. It need not have: a grade that is
// built in the course's own folder carries whatever a student has done there.
func hasUntouchedCopy(builtIn, fsys fs.FS, name string) bool {
	theirs := caseSource(builtIn, name)
	if theirs == nil || !bytes.Equal(theirs, caseSource(fsys, name)) {
		return false
	}
	files, _ := GoFiles(builtIn, path.Join("exercises", name))
	reference, _ := GoFiles(builtIn, path.Join("reference", name))
	return skeleton.Untouched(files, reference)
}

// caseSource returns the text of an exercise's case file, or nil if it cannot be read.
func caseSource(fsys fs.FS, name string) []byte {
	paths, _ := caseFiles(fsys)
	text, _ := casefile.ReadText(fsys, paths[name], casefile.MaxYAMLSize)
	return text
}
