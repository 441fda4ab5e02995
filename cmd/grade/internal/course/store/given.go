package store

import (
	"errors"
	"fmt"
	"go/token"
	"io/fs"
	"path"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// checkListedNames returns the entries of `protected` and `declares` that name nothing
// in ex. A workspace or a handout has only a part of the teacher's files, and a
// substituted skeleton is not the teacher's, so call it for neither.
func checkListedNames(fsys fs.FS, ex *course.Exercise) error {
	var errs []error
	dir := SkeletonDir(fsys, ex.Name)
	var files []string
	for _, file := range ex.Skeleton {
		files = append(files, file.Name)
	}
	for _, name := range ex.Protected {
		if info, err := fs.Stat(fsys, path.Join(dir, name.Text)); err != nil || info.IsDir() {
			errs = append(errs, diag.Errorf(name.Pos, "there is no file %s in %s/%s",
				name.Text, dir, suggestion(name.Text, files)))
		}
	}

	if len(ex.Declares) == 0 {
		return errors.Join(errs...)
	}
	trees, mistakes := gosrc.Parse(token.NewFileSet(), "", slices.Concat(ex.Skeleton, ex.Reference), 0)
	var declared []string
	for _, tree := range trees {
		for _, decl := range tree.Decls {
			declared = append(declared, gosrc.DeclaredNames(decl)...)
		}
	}
	for _, name := range ex.Declares {
		if mistakes == nil && !slices.Contains(declared, name.Text) {
			errs = append(errs, diag.Errorf(name.Pos, "neither the skeleton nor the reference declares %s%s",
				name.Text, suggestion(name.Text, declared)))
		}
	}
	return errors.Join(errs...)
}

// suggestion returns the end of a message that proposes the nearest of names, or "".
func suggestion(name string, names []string) string {
	if nearest := diag.Nearest(name, names); nearest != "" {
		return fmt.Sprintf("; did you mean %s?", nearest)
	}
	return ""
}

// protect completes ex.Protected. If the skeleton is a substitute without bodies,
// only the reference still has the teacher's files, so they are taken from there.
func protect(ex *course.Exercise, substituted bool) {
	if ex.Protected == nil {
		ex.Protected = course.GivenFiles(ex.SkeletonSubmission().Source(), ex.ReferenceSubmission().Source())
		return
	}
	if !substituted {
		return
	}

	ex.Skeleton = slices.Clone(ex.Skeleton)
	ex.Protected = slices.DeleteFunc(ex.Protected, func(name course.Name) bool {
		named := func(file course.File) bool { return file.Name == name.Text }
		i, j := slices.IndexFunc(ex.Skeleton, named), slices.IndexFunc(ex.Reference, named)
		if i >= 0 && j >= 0 {
			ex.Skeleton[i] = ex.Reference[j]
		}
		return i < 0 || j < 0
	})
}
