package casefile

import (
	"fmt"
	"io/fs"
	"path"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// Skeleton reads exercises/<name>/ alone, for an exercise whose case file is
// yet to be written. The result has a Name, a Skeleton and Data.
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

// Text spells text to follow "key: ": as a block whose lines have that
// indentation if it has several and a block keeps them whole, else as [Scalar] does.
func Text(text string, indent int) string {
	if block, ok := spellBlock(text, indent); ok {
		return block
	}
	return Scalar(text)
}
