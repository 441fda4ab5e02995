package adopt

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"example.com/grade/cmd/grade/internal/author/verify"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/casefile"
	"example.com/grade/cmd/grade/internal/course/store"
	"example.com/grade/cmd/grade/internal/host/cache"
)

// files returns the draft's files by their path in the course. The case file comes
// last, so that an exercise whose writing is interrupted is no part of the course.
func (d *draft) files(name string) (files []course.File) {
	add := func(dir string, list []course.File) {
		for _, f := range list {
			files = append(files, course.File{Name: path.Join(dir, f.Name), Data: f.Data})
		}
	}
	add(path.Join("exercises", name), d.exercise)
	add(path.Join("reference", name), d.reference)
	add(".", d.others)
	add(casefile.Dir, []course.File{{Name: name + ".yaml", Data: d.caseFile}})
	return files
}

func (j *job) path(name string) string { return filepath.Join(j.Out, filepath.FromSlash(name)) }

// conflict returns the first of the files that the course has with other contents, or "".
func (j *job) conflict(files []course.File) string {
	for _, f := range files {
		if old, err := os.ReadFile(j.path(f.Name)); err == nil && !bytes.Equal(old, f.Data) {
			return f.Name
		}
	}
	return ""
}

// write writes those of the files that do not exist, and returns their names.
func (j *job) write(files []course.File) (written []string, err error) {
	for _, f := range files {
		file := j.path(f.Name)
		if _, err := os.Lstat(file); !errors.Is(err, fs.ErrNotExist) {
			if err != nil {
				return written, err
			}
			continue
		}
		if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
			return written, err
		}
		if err := cache.WriteFile(file, cache.Bytes(f.Data)); err != nil {
			return written, err
		}
		written = append(written, f.Name)
	}
	return written, nil
}

// remove takes back what write wrote, with the exercise's own folders that it leaves empty.
// The shared files stay, since another exercise may count on them by now.
func (j *job) remove(written []string, shared []course.File) {
	for _, name := range written {
		if slices.ContainsFunc(shared, func(f course.File) bool { return f.Name == name }) {
			continue
		}
		for ; path.Dir(name) != "."; name = path.Dir(name) {
			if os.Remove(j.path(name)) != nil {
				break
			}
		}
	}
}

// check reads a written exercise as the grader will, and runs its reference if it has
// one. It adds what it finds to o. The error says why the exercise cannot be used.
func (j *job) check(ctx context.Context, o *Outcome) error {
	ex, err := store.Exercise(os.DirFS(j.Out), o.Name)
	if err != nil {
		return err
	}
	prepared, err := j.grader.Prepare(ctx, ex)
	if err != nil {
		return err
	}
	defer prepared.Close()

	o.Cases, o.HasReference = len(prepared.Spec.Cases), ex.HasReference()
	switch {
	case !o.HasReference:
	case ex.HasTests():
		faults, doubts := verify.Summary(ctx, j.grader, ex)
		o.Leftovers, o.Checks = append(o.Leftovers, faults...), append(o.Checks, doubts...)
	default:
		o.Leftovers = append(o.Leftovers, verify.Failures(ctx, prepared)...)
	}
	return nil
}
