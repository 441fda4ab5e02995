package store

import (
	"errors"
	"fmt"
	"go/scanner"
	"go/token"
	"io/fs"
	"maps"
	"path"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/casefile"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// Exercise reads everything that the course fsys holds under name: the case file
// and the files that it names, the skeleton in [SkeletonDir] with its statement and
// data, the reference and the stored answers. Only the case file and the skeleton
// must be there. Each call returns a new exercise, which the caller owns.
func Exercise(fsys fs.FS, name string) (*course.Exercise, error) {
	return readExercise(fsys, name, nil)
}

// readExercise is [Exercise] with the given skeleton in place of the course's, unless that is nil.
func readExercise(fsys fs.FS, name string, skeleton []course.File) (*course.Exercise, error) {
	paths, err := caseFiles(fsys)
	if err != nil {
		return nil, err
	}
	file, ok := paths[name]
	if !ok {
		return nil, unknownExercise(name, slices.Sorted(maps.Keys(paths)))
	}
	source, err := casefile.ReadFile(fsys, file, casefile.MaxYAMLSize)
	if err != nil {
		return nil, fileError(file, err)
	}
	return assemble(fsys, name, file, source, skeleton)
}

// WithCases is [Exercise] for a case file that is not in the course yet.
func WithCases(fsys fs.FS, name string, source []byte) (*course.Exercise, error) {
	return assemble(fsys, name, path.Join(casefile.Dir, name+".yaml"), source, nil)
}

// assemble reads the exercise whose case file has that path and those contents.
func assemble(fsys fs.FS, name, file string, source []byte, skeleton []course.File) (*course.Exercise, error) {
	// The cases are read even without a skeleton, so that a teacher sees the mistakes of both.
	var skeletonErr error
	substituted := skeleton != nil
	if !substituted {
		skeleton, skeletonErr = readSkeleton(fsys, name, file)
	}
	ex, named, err := casefile.Read(casefile.Input{
		Name: name, Path: file, Source: source,
		Course: fsys, NoProgram: skeletonErr == nil && !isProgram(skeleton),
	})
	if err == nil && len(skeleton) == 0 && !ex.NeedsAPI() {
		// Go tests can ask for packages in subfolders only, or for files that students start themselves.
		_, skeletonErr = GoFiles(fsys, SkeletonDir(fsys, name))
	}
	if err = errors.Join(err, skeletonErr); err != nil {
		return nil, err
	}

	ex.Skeleton = skeleton
	if err := readCompanions(fsys, ex); err != nil {
		return nil, err
	}
	if err := readTrees(fsys, ex); err != nil {
		return nil, err
	}
	if !substituted && !hasPristineCopy(fsys, name) {
		if err := checkListedNames(fsys, ex); err != nil {
			return nil, err
		}
	}
	if substituted {
		ex.Tests.Starter = nil // the folder is the student's, and so are the tests in it
	}
	protect(ex, substituted)
	ex.Digest = ex.ComputeDigest(named)
	return ex, nil
}

// readSkeleton reads the Go files in [SkeletonDir]. If there are none, the error points at
// caseFile.
func readSkeleton(fsys fs.FS, name, caseFile string) ([]course.File, error) {
	dir := SkeletonDir(fsys, name)
	files, err := GoFiles(fsys, dir)
	if err == nil && len(files) == 0 {
		err = diag.Errorf(diag.Pos{File: caseFile, Line: 1, Col: 1},
			"these cases have no skeleton: put the Go files that declare the exercise in %s/", dir)
	}
	return files, err
}

// isProgram reports whether files are a package main with a func main. It only
// scans them, so that a file with a syntax error still gives the answer.
func isProgram(files []course.File) bool {
	return slices.ContainsFunc(files, func(file course.File) bool {
		var s scanner.Scanner
		s.Init(token.NewFileSet().AddFile("", -1, len(file.Data)), file.Data, nil, 0)
		for previous := token.ILLEGAL; previous != token.EOF; {
			_, tok, text := s.Scan()
			if previous == token.PACKAGE && text != "main" {
				return false
			}
			if previous == token.FUNC && text == "main" {
				return true
			}
			previous = tok
		}
		return false
	})
}

// readCompanions adds the parts of an exercise that may be absent.
func readCompanions(fsys fs.FS, ex *course.Exercise) error {
	var dataErr, referenceErr, answersErr error
	ex.Data, dataErr = readData(fsys, SkeletonDir(fsys, ex.Name))
	ex.Reference, referenceErr = GoFiles(fsys, path.Join("reference", ex.Name))

	answers := path.Join(casefile.Dir, ex.Name+".answers")
	if data, err := casefile.ReadFile(fsys, answers, casefile.MaxTotalSize); err == nil {
		ex.Answers = data
	} else if !errors.Is(err, fs.ErrNotExist) {
		answersErr = fileError(answers, err)
	}
	return errors.Join(dataErr, referenceErr, answersErr, readStatement(fsys, ex))
}

// readStatement sets ex.Statement and ex.Examples from the README.md beside the skeleton, if
// there is one.
func readStatement(fsys fs.FS, ex *course.Exercise) error {
	file := path.Join(SkeletonDir(fsys, ex.Name), "README.md")
	text, err := casefile.ReadText(fsys, file, casefile.MaxYAMLSize)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return fileError(file, err)
	}
	ex.Statement = string(text)
	ex.Examples, err = casefile.Examples(file, ex.Statement)
	return err
}

// Skeleton reads exercises/<name> alone, for an exercise whose case file is yet to
// be written. The result has only a Name, a Skeleton and Data. It is an error if the
// folder has no Go files.
func Skeleton(fsys fs.FS, name string) (*course.Exercise, error) {
	dir := path.Join("exercises", name)
	if !fs.ValidPath(name) || path.Base(dir) != name {
		return nil, fmt.Errorf("%q is no name for an exercise", name)
	}
	files, err := GoFiles(fsys, dir)
	if err != nil {
		return nil, err
	}
	if len(files) == 0 {
		return nil, noSkeleton(fsys, name)
	}
	data, err := readData(fsys, dir)
	return &course.Exercise{Name: name, Skeleton: files, Data: data}, err
}

// noSkeleton returns the error for an exercise without a skeleton, and suggests a folder with
// a similar name.
func noSkeleton(fsys fs.FS, name string) error {
	entries, _ := fs.ReadDir(fsys, "exercises") // without them there is only no suggestion
	var others []string
	for _, entry := range entries {
		if entry.IsDir() && entry.Name() != name {
			others = append(others, entry.Name())
		}
	}
	if nearest := diag.Nearest(name, others); nearest != "" {
		return fmt.Errorf("there is no skeleton in exercises/%s/; did you mean %s?", name, nearest)
	}
	return fmt.Errorf("there is no skeleton: put the Go files that declare the exercise in exercises/%s/", name)
}
