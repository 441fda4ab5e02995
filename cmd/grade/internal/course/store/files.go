package store

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/casefile"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/host/disk"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// maxDataFiles is how many data files an exercise may have. docs/case-file.md states it.
const maxDataFiles = 2000

func fileError(name string, err error) error {
	return diag.Errorf(diag.Pos{File: name}, "%v", disk.Cause(err))
}

// GoFiles reads the Go files directly in dir, sorted by name, as UTF-8 with LF line
// ends. It leaves out tests, and the files that the go command ignores for their
// leading dot or underscore. A folder that does not exist has no files.
func GoFiles(fsys fs.FS, dir string) ([]course.File, error) {
	entries, err := fs.ReadDir(fsys, dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fileError(dir, err)
	}

	var files []course.File
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() || path.Ext(name) != ".go" || gosrc.IsTestName(name) || name[0] == '.' || name[0] == '_' {
			continue
		}
		data, err := casefile.ReadText(fsys, path.Join(dir, name), casefile.MaxFileSize)
		if err != nil {
			return nil, fileError(path.Join(dir, name), err)
		}
		files = append(files, course.File{Name: name, Data: data})
	}
	return files, nil
}

// readData reads the data files in and below dir, named by their path from there.
func readData(fsys fs.FS, dir string) ([]course.File, error) {
	isModule := exists(fsys, path.Join(dir, "vendor", "modules.txt"))
	return readFiles(fsys, dir, func(name string) bool {
		return isData(path.Base(name)) && (!isModule || !strings.HasPrefix(name, "vendor/"))
	})
}

// readFiles reads the wanted files in and below dir, within the limits on data files. They are
// named, and wanted is asked, by their path from dir.
func readFiles(fsys fs.FS, dir string, wanted func(name string) bool) ([]course.File, error) {
	var files []course.File
	size := 0
	err := fs.WalkDir(fsys, dir, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fileError(name, err)
		case entry.IsDir() && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case entry.IsDir() || !wanted(strings.TrimPrefix(name, dir+"/")):
			return nil
		}

		data, err := casefile.ReadFile(fsys, name, casefile.MaxFileSize)
		if err != nil {
			return fileError(name, err)
		}
		files = append(files, course.File{Name: strings.TrimPrefix(name, dir+"/"), Data: data})
		if size += len(data); size > casefile.MaxTotalSize || len(files) > maxDataFiles {
			return diag.Errorf(diag.Pos{File: dir}, "the data files are over the limit of %d files or %s together",
				maxDataFiles, casefile.FormatSize(casefile.MaxTotalSize))
		}
		return nil
	})
	return files, err
}

// isData reports whether a file in a skeleton's folder is data. Code, the statement
// and its images, and what editors and systems leave behind are not.
func isData(name string) bool {
	name = strings.ToLower(name)
	switch path.Ext(name) {
	case ".go", ".md", ".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp":
		return false
	}
	isEditorsCopy := strings.HasSuffix(name, "~") || name[0] == '#' && strings.HasSuffix(name, "#")
	isToolsFile := slices.Contains([]string{"go.mod", "go.sum", "thumbs.db", "desktop.ini"}, name)
	return name[0] != '.' && !isEditorsCopy && !isToolsFile
}

// IsData reports whether a file in a skeleton's folder, named by its path from there, is
// copied into the working folder of every case.
func IsData(name string) bool { return isData(path.Base(name)) }
