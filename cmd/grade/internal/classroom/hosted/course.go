package hosted

import (
	"io/fs"
	"maps"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/store"
)

// CourseFiles returns the files that make up an exercise: exactly those that
// loading it reads, so that no draft or other exercise's secret goes along.
func CourseFiles(fsys fs.FS, name string) ([]course.File, error) {
	r := recorder{fsys, map[string][]byte{}}
	if _, err := store.Exercise(r, name); err != nil {
		return nil, err
	}
	var files []course.File
	for _, name := range slices.Sorted(maps.Keys(r.read)) {
		files = append(files, course.File{Name: name, Data: r.read[name]})
	}
	return files, nil
}

type recorder struct {
	fs.FS
	read map[string][]byte
}

func (r recorder) ReadFile(name string) ([]byte, error) {
	data, err := fs.ReadFile(r.FS, name)
	if err == nil {
		r.read[name] = slices.Clone(data)
	}
	return data, err
}
