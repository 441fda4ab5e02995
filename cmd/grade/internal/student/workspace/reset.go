package workspace

import (
	"path"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
)

// Reset makes dir/exercises/<name> start anew from the skeleton's files. Edited
// files and the student's own Go move to a new backup, whose folder it returns:
// "" if there were none. Other files, such as notes, stay.
func Reset(dir, name string, skeleton []course.File) (backupDir string, err error) {
	f := folder(dir)
	want := map[string]string{}
	files := f.code(name)
	for _, file := range skeleton {
		at := path.Join(exerciseDir(name), file.Name)
		want[at], files = checksum(file.Data), append(files, at)
	}
	saved := &backup{folder: f, exercise: name}
	var edited []string
	for _, file := range files {
		now, err := f.checksum(file)
		if err != nil {
			return "", err
		}
		if now != "" && now != want[file] {
			edited = append(edited, file)
		}
	}
	if len(edited) > 0 {
		// With all of its code, the backup can be graded as it is.
		edited = append(edited, f.code(name)...)
		slices.Sort(edited)
	}
	for _, file := range slices.Compact(edited) {
		if err := saved.take(file); err != nil {
			return saved.place(), err
		}
	}
	for _, file := range skeleton {
		if err := f.write(path.Join(exerciseDir(name), file.Name), file.Data); err != nil {
			return saved.place(), err
		}
	}
	return saved.place(), nil
}
