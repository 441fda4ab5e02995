// Package workspace writes what students get of a course, and keeps it up to
// date without losing their work.
//
// A workspace and a handout are both laid out as a course. Beside that, .grade
// holds the pristine skeletons, the backups, and a manifest of what was
// written, by which a file that somebody edited is told from one that is merely old.
package workspace

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/casefile"
	"example.com/grade/cmd/grade/internal/course/store"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/grader"
)

// A Parcel is all that students may have of one exercise.
type Parcel struct {
	Name string
	// Visible and Withheld are the worth of the cases that it holds and lacks.
	Visible, Withheld float64
	// HasCases is false if every case is hidden.
	HasCases bool

	files map[string][]byte // by their path in the course
}

// Pack leaves out of e what only the teacher may see. Its course is fsys.
func Pack(ctx context.Context, fsys fs.FS, e *grader.Exercise) (*Parcel, error) {
	same := func(a, b course.File) bool { return bytes.Equal(a.Data, b.Data) }
	if e.Spec.HasReference() && slices.EqualFunc(e.Spec.SkeletonSubmission().Source(), e.Spec.ReferenceSubmission().Source(), same) {
		return nil, fmt.Errorf("%s holds the reference, which students may not have: put the skeleton back", exerciseDir(e.Spec.Name))
	}
	p := &Parcel{Name: e.Spec.Name, Withheld: course.AddPoints(e.Spec.MaxScore(), e.Spec.Withheld), files: map[string][]byte{}}
	skeleton, err := SkeletonFiles(fsys, e.Spec)
	if err != nil {
		return nil, err
	}
	for _, file := range skeleton {
		p.addToSkeleton(file)
	}
	if err := p.addModule(fsys, e.Spec, strings.TrimPrefix(e.Grader.Toolchain().Language(""), "go")); err != nil {
		return nil, err
	}
	if err := p.addCases(ctx, fsys, e); err != nil && !errors.Is(err, casefile.ErrAllHidden) {
		return nil, err
	}
	return p, nil
}

// addToSkeleton adds a file to the student's folder, and to its pristine copy.
func (p *Parcel) addToSkeleton(file course.File) {
	p.files[path.Join(exerciseDir(p.Name), file.Name)] = file.Data
	p.files[path.Join(store.PristineDir(p.Name), file.Name)] = file.Data
}

// Files returns what p holds, sorted by their path in the course.
func (p *Parcel) Files() []course.File {
	var files []course.File
	for _, name := range slices.Sorted(maps.Keys(p.files)) {
		files = append(files, course.File{Name: name, Data: p.files[name]})
	}
	return files
}

func (p *Parcel) addCases(ctx context.Context, fsys fs.FS, e *grader.Exercise) error {
	source, named, err := casefile.WithoutHidden(e.Spec)
	if err != nil {
		return err
	}
	public, err := casefile.Parse(e.Spec.Name, source, fsys)
	if err != nil {
		return err
	}
	p.files[e.Spec.Path] = source
	p.HasCases, p.Visible, p.Withheld = true, course.AddPoints(p.Withheld, -public.Withheld), public.Withheld
	for _, name := range named {
		if strings.HasPrefix(name, "reference/") {
			return fmt.Errorf("a visible case of %s names %s, which students may not have", e.Spec.Path, name)
		}
		if p.files[name], err = fs.ReadFile(fsys, name); err != nil {
			return err
		}
	}
	answers, err := e.StoredAnswers(ctx, public)
	if answers != nil {
		p.files[path.Join("cases", e.Spec.Name+".answers")] = answers
	}
	return err
}

// SkeletonFiles returns what a student's folder for ex starts with: its code,
// data, statement and images, the visible Go tests if a case runs those, and a go.mod of its own
// if it needs that.
func SkeletonFiles(fsys fs.FS, ex *course.Exercise) ([]course.File, error) {
	dir := store.SkeletonDir(fsys, ex.Name)
	files := slices.Concat(ex.SkeletonSubmission().Source(), ex.Tests.Visible, ex.Data)
	if ex.Module.Dir == dir {
		module, err := moduleFiles(ex)
		if err != nil {
			return nil, err
		}
		files = append(files, module...)
	}

	err := fs.WalkDir(fsys, dir, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (strings.HasPrefix(entry.Name(), ".") || name == dir+"/vendor" && ex.Module.Vendor != nil):
			return fs.SkipDir
		case entry.IsDir() || !isStatement(entry.Name()):
			return nil
		}
		data, err := fs.ReadFile(fsys, name)
		files = append(files, course.File{Name: strings.TrimPrefix(name, dir+"/"), Data: data})
		return err
	})
	return files, err
}

func isStatement(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".md", ".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp":
		return name[0] != '.'
	}
	return false
}

func exerciseDir(name string) string { return path.Join("exercises", name) }

// isCode reports whether file is where a student writes the named exercise.
func isCode(name, file string) bool {
	inside, ok := strings.CutPrefix(file, exerciseDir(name)+"/")
	folders := strings.Split(inside, "/")
	isOther := func(folder string) bool { return !gosrc.IsPackageFolder(folder) }
	return ok && strings.EqualFold(path.Ext(file), ".go") && !slices.ContainsFunc(folders[:len(folders)-1], isOther)
}

// isShared reports whether file is the teacher's, but one that students may well add to.
func isShared(file string) bool {
	return gosrc.IsTestName(file) || path.Base(file) == "go.mod" || path.Base(file) == "go.sum"
}
