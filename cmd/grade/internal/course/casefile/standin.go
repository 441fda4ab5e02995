package casefile

import (
	"bytes"
	"io/fs"
	"path"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/text/textfile"
)

// InPlace is [Exercise] for grading exercises/<name> itself. That folder is
// then a solution, and must have no say in what is demanded of it. So the
// skeleton is the first there is of: its pristine copy, that of the same
// exercise in the built-in course, the reference's API, and the folder's own API.
func InPlace(fsys, builtIn fs.FS, name string) (*course.Exercise, error) {
	dir := path.Join("exercises", name)
	if _, err := fs.Stat(fsys, dir); err != nil || SkeletonDir(fsys, name) != dir {
		return Exercise(fsys, name)
	}
	if SameExercise(fsys, builtIn, name) {
		if skeleton, err := GoFiles(builtIn, dir); err == nil {
			return exercise(fsys, name, skeleton)
		}
	}
	// What cannot be read here is reported below, or else with the solution.
	work, _ := GoFiles(fsys, dir)
	reference, _ := GoFiles(fsys, path.Join("reference", name))
	if api := apiOf(reference, mentionedIn(fsys, name, work)); api != nil {
		return exercise(fsys, name, api)
	}
	ex, err := Exercise(fsys, name)
	// Checkers run beside the skeleton, and may need its given code.
	if api := apiOf(work, nil); err == nil && api != nil && ex.Checkers.Text == "" {
		return exercise(fsys, name, api)
	}
	return ex, err
}

// SameExercise reports whether builtIn has the exercise with the same cases,
// and its skeleton as the teacher wrote it. It need not have: a grade that is
// built in the course's own folder carries whatever a student has done there.
func SameExercise(fsys, builtIn fs.FS, name string) bool {
	theirs := caseSource(builtIn, name)
	if theirs == nil || !bytes.Equal(theirs, caseSource(fsys, name)) {
		return false
	}
	skeleton, _ := GoFiles(builtIn, path.Join("exercises", name))
	reference, _ := GoFiles(builtIn, path.Join("reference", name))
	stubs, written := signatures(skeleton)
	asked, _ := signatures(reference)
	return written == 0 && len(stubs) > 0 && slices.Equal(stubs, asked)
}

// LendReference gives ex the reference of the built-in exercise with the same
// cases, if its own course has nothing to answer generated cases with.
func LendReference(ex *course.Exercise, builtIn fs.FS) {
	if ex.Reference != nil || ex.Answers != nil {
		return
	}
	theirs := caseSource(builtIn, ex.Name)
	if ours, err := textfile.Decode(ex.Source); err != nil || theirs == nil || !bytes.Equal(ours, theirs) {
		return
	}
	ex.Reference, _ = GoFiles(builtIn, path.Join("reference", ex.Name))
	ex.Digest = digest(ex, map[string][]byte{"lent to": []byte(ex.Digest)})
}

func caseSource(fsys fs.FS, name string) []byte {
	paths, _ := caseFiles(fsys)
	text, _ := readText(fsys, paths[name], maxYAMLSize)
	return text
}

// mentionedIn returns a test for the names that the exercise seems to ask for,
// since a reference may export a helper of its own.
func mentionedIn(fsys fs.FS, name string, work []course.File) func(string) bool {
	statement, _ := readText(fsys, path.Join("exercises", name, "README.md"), maxYAMLSize)
	var text strings.Builder
	text.Write(caseSource(fsys, name))
	text.Write(statement)
	for _, file := range work {
		text.Write(file.Data)
	}
	return func(function string) bool { return strings.Contains(text.String(), function) }
}

// Started reports whether any function in ex's skeleton is more than a stub.
func Started(ex *course.Exercise) bool {
	_, written := signatures(ex.Skeleton)
	return written > 0
}
