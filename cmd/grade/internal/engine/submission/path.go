package submission

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/host/disk"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// Path makes a submission of one file, or of the files directly in a folder. It
// takes the files that Go would build for linux/amd64 or, if there are none, the
// next best, such as x.go.txt. It follows no link out of the folder, and opens only
// regular files. Of limits it uses Source, where 0 stands for the default.
//
// Faults of the student's are not errors. Source that is too large or cannot be
// decoded, and C or assembly, set the submission's Refusal. Without Go source, the
// submission has no files, and a note that says why. The error is for a path or
// file that could not be read.
func Path(path string, limits course.Limits) (course.Submission, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return course.Submission{}, unreadable(path, err)
	case info.IsDir():
		return fromFolder(path, limits)
	case info.Mode().IsRegular():
		return fromFile(path, limits)
	}
	return course.Submission{}, i18n.Errorf("%s is not a file or a folder", "%s is geen bestand of map", path)
}

// fromFile makes a submission of one file. Since the user chose it, its content
// decides if its name is not that of a Go file.
func fromFile(path string, limits course.Limits) (course.Submission, error) {
	name := filepath.Base(path)
	open := func() (*os.File, error) { return os.Open(path) }
	file := entry{name: name, kind: kindOf(name), read: reader(path, open)}
	if file.kind == kindOther {
		file.kind = kindMisnamed
	}
	sub, err := gather([]entry{file}, limits)
	sub.Dir = displayDir(filepath.Dir(path))
	if isEmpty(sub) {
		sub.Notes = append(sub.Notes, noSource([]entry{file}))
	}
	return sub, err
}

// fromFolder makes a submission of the files directly in dir.
func fromFolder(dir string, limits course.Limits) (course.Submission, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return course.Submission{}, unreadable(dir, err)
	}
	defer root.Close()

	entries, notes, err := list(root)
	if err != nil {
		return course.Submission{}, unreadable(dir, err)
	}
	sub, err := gather(entries, limits)
	if err != nil {
		return course.Submission{}, err
	}
	sub.Dir, sub.Notes = displayDir(dir), append(notes, sub.Notes...)
	if !isEmpty(sub) {
		return sub, nil
	}

	note := noSource(entries)
	if below := sourceBelow(root.FS()); below != "" {
		note = i18n.T(
			"the .go files are in the subfolder %s; they must be in the folder itself",
			"de .go-bestanden staan in de submap %s; ze moeten in de map zelf staan", below)
	}
	sub.Notes = append(sub.Notes, note)
	return sub, nil
}

// displayDir returns dir as messages put it before a file's name: "" for the
// current folder.
func displayDir(dir string) string {
	if dir = filepath.Clean(dir); dir == "." {
		return ""
	}
	return dir
}

// list returns the files in root that may matter, and notes those it won't open.
func list(root *os.Root) (entries []entry, notes []i18n.Text, err error) {
	found, err := fs.ReadDir(root.FS(), ".")
	if err != nil {
		return nil, nil, err
	}

	for _, f := range found {
		name := f.Name()
		if kindOf(name) == kindOther || f.IsDir() {
			continue
		}

		target, mode := name, f.Type()
		if mode&fs.ModeSymlink != 0 {
			target, mode = resolve(root, name)
		}
		switch {
		case mode&fs.ModeSymlink != 0:
			notes = append(notes, i18n.T(
				"%s is left out, because it is a link that leads to no file in the submission",
				"%s telt niet mee, want het is een koppeling die niet naar een bestand in de inzending leidt", name))
		case mode&^fs.ModeIrregular != 0: // to Windows, a file in OneDrive may be irregular
			notes = append(notes, i18n.T(
				"%s is left out, because it is not an ordinary file",
				"%s telt niet mee, want het is geen gewoon bestand", name))
		default:
			open := func() (*os.File, error) { return root.Open(target) }
			read := reader(filepath.Join(root.Name(), name), open)
			entries = append(entries, entry{name: name, kind: kindOf(name), read: read})
		}
	}
	return entries, notes, nil
}

// resolve returns the name and type of what a link leads to. The type remains
// that of a link if it leads nowhere, or out of root.
func resolve(root *os.Root, link string) (target string, mode fs.FileMode) {
	target, err := filepath.Rel(realPath(root.Name()), realPath(filepath.Join(root.Name(), link)))
	if err != nil {
		return "", fs.ModeSymlink
	}
	info, err := root.Lstat(target)
	if err != nil {
		return "", fs.ModeSymlink
	}
	return target, info.Mode().Type()
}

// realPath returns path as an absolute path without links, or else "".
func realPath(path string) string {
	path, err := filepath.Abs(path)
	if err == nil {
		path, _ = filepath.EvalSymlinks(path)
	}
	return path
}

// sourceBelow returns a subfolder with Go source, if a short search finds one.
func sourceBelow(fsys fs.FS) (dir string) {
	left := 2000
	_ = fs.WalkDir(fsys, ".", func(name string, f fs.DirEntry, err error) error {
		left--
		switch {
		case left < 0:
			return fs.SkipAll
		case err != nil, f.IsDir() && name != "." && strings.HasPrefix(f.Name(), "."):
			return fs.SkipDir
		case !f.IsDir() && kindOf(name) == kindGo && strings.Contains(name, "/"):
			dir = filepath.Dir(filepath.FromSlash(name))
			return fs.SkipAll
		}
		return nil
	})
	return dir
}

// reader returns the read function of an [entry]. path names the file in errors.
func reader(path string, open func() (*os.File, error)) func(most int64) ([]byte, error) {
	return func(most int64) ([]byte, error) {
		f, err := open()
		if err != nil {
			return nil, unreadable(path, err)
		}
		defer f.Close()
		data, err := io.ReadAll(io.LimitReader(f, most))
		if err != nil {
			return nil, unreadable(path, err)
		}
		return data, nil
	}
}

func unreadable(path string, err error) error {
	return i18n.Errorf("cannot read %s: %v", "kan %s niet lezen: %v", path, disk.Cause(err))
}
