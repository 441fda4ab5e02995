package store

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course/casefile"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// Names returns the names of the exercises in the course fsys, sorted. Every
// cases/<name>.yaml or .yml is an exercise. It is an error if there is none, or if
// one name has two case files.
func Names(fsys fs.FS) ([]string, error) {
	paths, err := caseFiles(fsys)
	return slices.Sorted(maps.Keys(paths)), err
}

// caseFiles maps each exercise's name to the path of its case file.
func caseFiles(fsys fs.FS) (map[string]string, error) {
	entries, err := fs.ReadDir(fsys, casefile.Dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fileError(casefile.Dir, err)
	}

	paths := map[string]string{}
	for _, entry := range entries {
		ext := path.Ext(entry.Name())
		isYAML := strings.EqualFold(ext, ".yaml") || strings.EqualFold(ext, ".yml")
		if !isYAML || entry.IsDir() || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		name, file := strings.TrimSuffix(entry.Name(), ext), path.Join(casefile.Dir, entry.Name())
		if other, ok := paths[name]; ok {
			return nil, diag.Errorf(diag.Pos{File: file}, "%s holds the cases of %s too; keep one of the two",
				other, name)
		}
		paths[name] = file
	}

	if len(paths) == 0 {
		return nil, i18n.Errorf(
			"this course has no exercises: there is no cases/<name>.yaml",
			"deze cursus heeft geen oefeningen: er is geen cases/<naam>.yaml")
	}
	return paths, nil
}

func unknownExercise(name string, names []string) error {
	if nearest := diag.Nearest(name, names); nearest != "" {
		return i18n.Errorf(
			"there is no exercise %q; did you mean %s?",
			"er is geen oefening %q; bedoelde je %s?", name, nearest)
	}
	return i18n.Errorf(
		"there is no exercise %q; this course has %s",
		"er is geen oefening %q; deze cursus heeft %s", name, strings.Join(names, ", "))
}
