package casefile

import (
	"errors"
	"fmt"
	"go/scanner"
	"go/token"
	"io/fs"
	"path"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/host/disk"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/textfile"
)

// readFile reads a regular file of at most limit bytes.
func readFile(fsys fs.FS, name string, limit int64) ([]byte, error) {
	info, err := fs.Stat(fsys, name)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("not a regular file")
	case info.Size() > limit:
		return nil, tooLarge(limit)
	}
	return fs.ReadFile(fsys, name)
}

func tooLarge(limit int64) error {
	return fmt.Errorf("the file is larger than the limit of %s", formatSize(limit))
}

func readText(fsys fs.FS, name string, limit int64) ([]byte, error) {
	data, err := readFile(fsys, name, limit)
	if err != nil {
		return nil, err
	}
	return textfile.Decode(data)
}

func fileError(name string, err error) error {
	return diag.Errorf(diag.Pos{File: name}, "%v", disk.Cause(err))
}

// PristineDir is where a workspace or handout keeps a copy of exercises/<name>
// as the teacher wrote it. The go command ignores it.
func PristineDir(name string) string { return path.Join(".grade", "skeletons", name) }

// SkeletonDir returns the folder that declares the exercise. That is its
// pristine copy if there is one, for exercises/<name> is then a student's work.
func SkeletonDir(fsys fs.FS, name string) string {
	if info, err := fs.Stat(fsys, PristineDir(name)); err == nil && info.IsDir() {
		return PristineDir(name)
	}
	return path.Join("exercises", name)
}

func readSkeleton(fsys fs.FS, name, caseFile string) ([]course.File, error) {
	dir := SkeletonDir(fsys, name)
	files, err := GoFiles(fsys, dir)
	if err == nil && len(files) == 0 {
		err = diag.Errorf(diag.Pos{File: caseFile, Line: 1, Col: 1},
			"these cases have no skeleton: put the Go files that declare the exercise in %s/", dir)
	}
	return files, err
}

// GoFiles reads a folder's Go files, without tests; none if it is absent.
func GoFiles(fsys fs.FS, dir string) ([]course.File, error) {
	entries, err := fs.ReadDir(fsys, dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fileError(dir, err)
	}
	var files []course.File
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") || name[0] == '.' || name[0] == '_' {
			continue
		}
		data, err := readText(fsys, path.Join(dir, name), maxFileSize)
		if err != nil {
			return nil, fileError(path.Join(dir, name), err)
		}
		files = append(files, course.File{Name: name, Data: data})
	}
	return files, nil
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

	answers := path.Join(casesDir, ex.Name+".answers")
	if data, err := readFile(fsys, answers, maxFilesSize); err == nil {
		ex.Answers = data
	} else if !errors.Is(err, fs.ErrNotExist) {
		answersErr = fileError(answers, err)
	}
	return errors.Join(dataErr, referenceErr, answersErr, readStatement(fsys, ex))
}

func readStatement(fsys fs.FS, ex *course.Exercise) error {
	file := path.Join(SkeletonDir(fsys, ex.Name), "README.md")
	text, err := readText(fsys, file, maxYAMLSize)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return fileError(file, err)
	}
	ex.Statement = string(text)
	ex.Examples, err = examples(file, ex.Statement)
	return err
}

func readData(fsys fs.FS, dir string) ([]course.File, error) {
	var files []course.File
	size := 0
	err := fs.WalkDir(fsys, dir, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fileError(name, err)
		case entry.IsDir() && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case entry.IsDir() || !isData(entry.Name()):
			return nil
		}
		data, err := readFile(fsys, name, maxFileSize)
		if err != nil {
			return fileError(name, err)
		}
		files = append(files, course.File{Name: strings.TrimPrefix(name, dir+"/"), Data: data})
		if size += len(data); size > maxFilesSize || len(files) > maxDataFiles {
			return diag.Errorf(diag.Pos{File: dir}, "the data files are over the limit of %d files or %s together",
				maxDataFiles, formatSize(maxFilesSize))
		}
		return nil
	})
	return files, err
}

func isData(name string) bool {
	name = strings.ToLower(name)
	switch path.Ext(name) {
	case ".go", ".md", ".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp":
		return false
	}
	isEditorsCopy := strings.HasSuffix(name, "~") || name[0] == '#' && strings.HasSuffix(name, "#")
	return name[0] != '.' && !isEditorsCopy && !slices.Contains([]string{"go.mod", "go.sum", "thumbs.db", "desktop.ini"}, name)
}
