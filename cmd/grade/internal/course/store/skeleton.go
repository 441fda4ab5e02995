package store

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"example.com/grade"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/casefile"
	"example.com/grade/cmd/grade/internal/course/skeleton"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// This file decides which skeleton applies, that is, which Go files say what an
// exercise asks for. Normally those are the ones in exercises/<name>. But a student
// may solve the exercise in that very folder, and a solution must have no say in
// what is demanded of it. For such a solution in place, the skeleton is the first
// of these that there is:
//
//  1. the pristine copy that a workspace or a handout keeps, which also applies to
//     every other solution;
//  2. that of the same exercise in the built-in course;
//  3. the API of the reference;
//  4. the API of the folder itself, unless the exercise has checkers;
//  5. the folder as it is.
//
// An exercise with nothing but Go tests goes from 2 to 5.
// If the cases turn out not to fit 2, 3 or 4, [Course.Prepare] falls back on 5.
// To start an exercise anew, only 1 and 2 will do: see [Course.Pristine].

// PristineDir returns the folder, relative to the course, in which a workspace or a
// handout keeps a copy of exercises/<name> as the teacher wrote it. The go command
// ignores that folder.
func PristineDir(name string) string { return path.Join(".grade", "skeletons", name) }

// SkeletonDir returns the folder of the course fsys that holds an exercise's skeleton,
// statement and data. That is the pristine copy if there is one, since
// exercises/<name> is then a student's work, and exercises/<name> otherwise.
func SkeletonDir(fsys fs.FS, name string) string {
	if hasPristineCopy(fsys, name) {
		return PristineDir(name)
	}
	return path.Join("exercises", name)
}

func hasPristineCopy(fsys fs.FS, name string) bool {
	info, err := fs.Stat(fsys, PristineDir(name))
	return err == nil && info.IsDir()
}

// Pristine returns a course that has the named exercise as the teacher wrote it: c
// itself if it keeps a pristine copy, or else the built-in course if that has the
// same exercise. It reports false if neither does.
func (c *Course) Pristine(name string) (fs.FS, bool) {
	switch {
	case hasPristineCopy(c.FS, name):
		return c.FS, true
	case hasUntouchedCopy(grade.Course, c.FS, name):
		return grade.Course, true
	}
	return nil, false
}

// readInPlace is [Exercise] for a solution in place.
func (c *Course) readInPlace(name string) (*course.Exercise, error) {
	dir := path.Join("exercises", name)
	if _, err := fs.Stat(c.FS, dir); err != nil || hasPristineCopy(c.FS, name) {
		return Exercise(c.FS, name)
	}

	if hasUntouchedCopy(grade.Course, c.FS, name) {
		if files, err := GoFiles(grade.Course, dir); err == nil {
			return readExercise(c.FS, name, files)
		}
	}

	// Go tests say for themselves what they ask for.
	isOther := func(c course.Case) bool { return c.Kind() != course.TestCase }
	ex, err := Exercise(c.FS, name)
	if err == nil && !slices.ContainsFunc(ex.Cases, isOther) {
		return ex, nil
	}

	// What cannot be read here is reported below, or else with the solution.
	work, _ := GoFiles(c.FS, dir)
	reference, _ := GoFiles(c.FS, path.Join("reference", name))
	if api := skeleton.API(reference, mentionedIn(c.FS, name, work)); api != nil {
		return readExercise(c.FS, name, api)
	}

	// Checkers run beside the skeleton, and may need its given code.
	if api := skeleton.API(work, nil); err == nil && api != nil && ex.Checkers.Text == "" {
		return readExercise(c.FS, name, api)
	}
	return ex, err
}

// mentionedIn returns a test for the names that the exercise seems to ask for,
// since a reference may export a helper of its own.
func mentionedIn(fsys fs.FS, name string, work []course.File) func(string) bool {
	statement, _ := casefile.ReadText(fsys, path.Join("exercises", name, "README.md"), casefile.MaxYAMLSize)
	var text strings.Builder
	text.Write(caseSource(fsys, name))
	text.Write(statement)
	for _, file := range work {
		text.Write(file.Data)
	}
	return func(function string) bool { return strings.Contains(text.String(), function) }
}

// A Preparer is what [Course.Prepare] needs of the grader.
type Preparer struct {
	// Try makes an exercise ready to grade, or returns why its cases and its Go do
	// not go together. The caller keeps what it made.
	Try func(*course.Exercise) error
	// BlamesGo reports whether an error of Try lies with the exercise's own Go, such
	// as a skeleton that does not compile, rather than with its cases.
	BlamesGo func(error) bool
}

// Prepare calls p.Try with ex, which [Course.LoadFor] read for the same solutions,
// after [LendReference]. If that fails on a skeleton that was substituted for a
// solution in place, it tries once more with exercises/<name> as it is, since the
// reference may lag behind the cases or be absent.
//
// The result is nil if the last try succeeded. Otherwise it is the error that
// tells the user most.
func (c *Course) Prepare(ctx context.Context, ex *course.Exercise, solutions []Solution, p Preparer) error {
	firstErr := p.Try(LendReference(ex))
	if firstErr == nil || !c.solvedInPlace(ex.Name, solutions) || hasPristineCopy(c.FS, ex.Name) {
		return firstErr
	}

	asItIs, err := Exercise(c.FS, ex.Name)
	if err != nil {
		return firstErr
	}
	switch err = p.Try(asItIs); {
	case err == nil || ctx.Err() != nil:
		return err
	case asItIs.Reference != nil && !p.BlamesGo(firstErr):
		return firstErr
	case p.BlamesGo(err) || skeleton.Started(asItIs.Skeleton):
		return errors.Join(err, i18n.Errorf(
			"This course has no separate copy of the skeleton, so exercises/%s itself says what is asked. "+
				"If you changed that, mend the syntax and put back the names and signatures that you were given.",
			"Deze cursus heeft geen aparte kopie van de startcode, dus exercises/%s zegt zelf wat er gevraagd is. "+
				"Heb je daar iets veranderd? Herstel dan de syntaxis, en zet de gegeven namen en signaturen terug.",
			ex.Name))
	}
	return err
}
