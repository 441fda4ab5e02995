package hosted

import (
	"context"
	"io/fs"
	"maps"
	"path"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/store"
	"example.com/grade/cmd/grade/internal/engine/deps"
	"example.com/grade/cmd/grade/internal/host/toolchain"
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

// AddModules puts the modules that the exercises need among s.Files, in vendor folders, so
// that the set-up works offline. holds says how much of the course those files are.
func (s *Settings) AddModules(ctx context.Context, tools *toolchain.Toolchain, holds Access) error {
	vendored, err := deps.Vendor(ctx, tools, s.Exercises)
	if err != nil {
		return err
	}
	for _, ex := range s.Exercises {
		dir, files := ex.Module.Dir, s.Files[ex.Name]
		if holds == Handout && dir != "." {
			dir = store.PristineDir(ex.Name)
		}
		for _, file := range vendored[ex.Module.Dir] {
			file.Name = path.Join(dir, file.Name)
			files = append(slices.DeleteFunc(files, func(old course.File) bool { return old.Name == file.Name }), file)
		}
		s.Files[ex.Name] = files
	}
	return nil
}
