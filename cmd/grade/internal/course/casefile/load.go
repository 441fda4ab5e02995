// Package casefile reads a course into the model of package course. It is the only
// package that knows YAML, and so it also edits and spells case files.
//
// A mistake in a teacher's file is a [*diag.Error]; several are joined.
package casefile

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

const casesDir = "cases"

// Names lists a course's exercises, sorted. A course without any is an error.
func Names(fsys fs.FS) ([]string, error) {
	paths, err := caseFiles(fsys)
	return slices.Sorted(maps.Keys(paths)), err
}

// caseFiles maps each exercise's name to the path of its case file.
func caseFiles(fsys fs.FS) (map[string]string, error) {
	entries, err := fs.ReadDir(fsys, casesDir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fileError(casesDir, err)
	}
	paths := map[string]string{}
	for _, entry := range entries {
		ext := path.Ext(entry.Name())
		isYAML := strings.EqualFold(ext, ".yaml") || strings.EqualFold(ext, ".yml")
		if !isYAML || entry.IsDir() || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		name, file := strings.TrimSuffix(entry.Name(), ext), path.Join(casesDir, entry.Name())
		if other, ok := paths[name]; ok {
			return nil, diag.Errorf(diag.Pos{File: file}, "%s holds the cases of %s too; keep one of the two", other, name)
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

// Exercise reads everything that a course holds under name.
func Exercise(fsys fs.FS, name string) (*course.Exercise, error) { return exercise(fsys, name, nil) }

// exercise reads the skeleton too, unless it is given one.
func exercise(fsys fs.FS, name string, skeleton []course.File) (*course.Exercise, error) {
	paths, err := caseFiles(fsys)
	if err != nil {
		return nil, err
	}
	file, ok := paths[name]
	if !ok {
		return nil, unknownExercise(name, slices.Sorted(maps.Keys(paths)))
	}
	source, err := readFile(fsys, file, maxYAMLSize)
	if err != nil {
		return nil, fileError(file, err)
	}

	var skeletonErr error
	if skeleton == nil {
		skeleton, skeletonErr = readSkeleton(fsys, name, file)
	}
	p := newParser(fsys)
	p.noProgram = skeletonErr == nil && !isProgram(skeleton)
	ex, err := p.caseFile(name, file, source)
	if err = errors.Join(err, skeletonErr); err != nil {
		return nil, err
	}
	ex.Skeleton = skeleton
	if err := readCompanions(fsys, ex); err != nil {
		return nil, err
	}
	ex.Digest = digest(ex, p.files)
	return ex, nil
}

// Parse reads a case file alone. The files that it names come from fsys, the
// course, which may be nil. With no skeleton to say otherwise, steps may be
// those of a whole program.
func Parse(name string, source []byte, fsys fs.FS) (*course.Exercise, error) {
	p := newParser(fsys)
	ex, err := p.caseFile(name, path.Join(casesDir, name+".yaml"), source)
	if err != nil {
		return nil, err
	}
	ex.Digest = digest(ex, p.files)
	return ex, nil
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

func digest(ex *course.Exercise, named map[string][]byte) string {
	hash := sha256.New()
	add := func(role, name string, data []byte) {
		hash.Write(fmt.Appendf(nil, "%s %q %d\n", role, name, len(data)))
		hash.Write(data)
	}
	addAll := func(role string, files []course.File) {
		for _, file := range files {
			add(role, file.Name, file.Data)
		}
	}
	add("cases", ex.Name, ex.Source)
	for _, name := range slices.Sorted(maps.Keys(named)) {
		add("named", name, named[name])
	}
	addAll("skeleton", ex.Skeleton)
	addAll("data", ex.Data)
	addAll("reference", ex.Reference)
	add("answers", "", ex.Answers)
	return hex.EncodeToString(hash.Sum(nil))
}
