package cli

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"example.com/grade/cmd/grade/internal/classroom/lms"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/store"
	"example.com/grade/cmd/grade/internal/host/disk"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// A target is something to grade as an exercise.
type target struct {
	exercise string
	path     string
	builtIn  bool      // path is inside the built-in course
	work     *lms.Work // what was chosen, if path is a student's whole folder
}

// submission reads t as a solution to ex. others is as for [lms.Path].
func (t target) submission(ctx context.Context, ex *course.Exercise, others func() []*course.Exercise) (
	course.Submission, error,
) {
	if t.work != nil {
		return t.work.In(t.path)
	}
	if !t.builtIn {
		return lms.Path(ctx, t.path, ex, others)
	}
	if path.Dir(t.path) == "reference" {
		return course.Submission{Dir: t.path, Files: ex.Reference}, nil
	}
	return course.Submission{Dir: t.path, Files: ex.Skeleton}, nil
}

// outlines returns a function that reads the named exercises of c, once, so that work for
// them is recognised. One with a mistake has only its name: next week's draft stops nobody.
func outlines(c *store.Course, names []string) func() []*course.Exercise {
	return sync.OnceValue(func() (exercises []*course.Exercise) {
		for _, name := range names {
			ex, err := store.Exercise(c.FS, name)
			if err != nil {
				ex = &course.Exercise{Name: name}
			}
			exercises = append(exercises, ex)
		}
		return exercises
	})
}

// otherOutlines returns the [outlines] of the exercises of c that are not among asked.
func otherOutlines(c *store.Course, asked []string) []*course.Exercise {
	isAsked := func(name string) bool { return slices.Contains(asked, name) }
	return outlines(c, slices.DeleteFunc(slices.Clone(c.Names), isAsked))()
}

// solutions returns the targets as the course knows them.
func solutions(targets []target) []store.Solution {
	all := make([]store.Solution, len(targets))
	for i, t := range targets {
		all[i] = store.Solution{Exercise: t.exercise, Path: t.path}
	}
	return all
}

// A finder works out what a user's arguments mean.
type finder struct {
	*app
	course *store.Course
	only   []string // from --exercise
}

// targets returns what args name; without args, the exercise that the user
// stands in, or else all.
func (a *app) targets(ctx context.Context, c *store.Course, args, only []string) ([]target, error) {
	for _, name := range only {
		if !c.Has(name) {
			return nil, c.Unknown(name)
		}
	}
	f := finder{a, c, only}
	if len(args) == 0 {
		return f.byDefault()
	}
	var targets []target
	for _, arg := range args {
		found, err := f.byArgument(ctx, arg)
		if err != nil {
			return nil, err
		}
		for _, t := range found {
			same := func(other target) bool { return other.exercise == t.exercise && other.path == t.path }
			if !slices.ContainsFunc(targets, same) {
				targets = append(targets, t)
			}
		}
	}
	return targets, nil
}

func (f finder) wanted() []string {
	if len(f.only) > 0 {
		return f.only
	}
	return f.course.Names
}

func (f finder) byDefault() ([]target, error) {
	here, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	for dir := here; dir != f.course.Dir && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if name := f.named(dir); slices.Contains(f.wanted(), name) && (dir == here || filepath.Base(filepath.Dir(dir)) == "exercises") {
			return []target{{exercise: name, path: shortPath(dir)}}, nil
		}
	}
	if len(f.only) == 1 && here != f.course.Dir && f.named(here) == "" && hasGoFiles(".") {
		return []target{{exercise: f.only[0], path: "."}}, nil
	}
	if found := f.inside("."); f.course.Dir == "" && len(found) > 0 {
		return found, nil
	}
	return f.inCourse("exercises", f.wanted()), nil
}

func (f finder) byArgument(ctx context.Context, arg string) ([]target, error) {
	_, err := os.Stat(arg)
	if here, _ := os.Getwd(); f.course.Has(arg) && (err != nil || here == f.course.Dir || !hasGoFiles(arg)) {
		if len(f.only) > 0 && !slices.Contains(f.only, arg) {
			return nil, i18n.Errorf("%s is not the exercise that --exercise names", "%s is niet de oefening die --exercise noemt", arg)
		}
		if err != nil || f.course.Dir != "" {
			return f.inCourse("exercises", []string{arg}), nil
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		return f.absent(arg)
	} else if err != nil {
		return nil, err
	}
	absolute, err := filepath.Abs(arg)
	if err != nil {
		return nil, err
	}
	name, inner := f.named(absolute), f.inside(arg)
	if name == "" && !isDir(arg) {
		name = f.named(filepath.Dir(absolute))
	}
	switch {
	case len(inner) > 0 && (!hasGoFiles(arg) || name == "" && len(f.only) != 1 || absolute == f.course.Dir):
		if !f.isOfCourse(absolute) {
			if inner, err = f.asHandin(ctx, arg, inner); err != nil {
				return nil, err
			}
		}
		f.warnOfAbsent(arg, inner)
		return inner, nil
	case len(f.only) == 1:
		name = f.only[0]
	case name == "" || !slices.Contains(f.wanted(), name):
		return nil, f.unnamed(arg)
	}
	return []target{{exercise: name, path: arg}}, nil
}

// absent looks in the course for a path that is not where the user stands.
func (f finder) absent(arg string) ([]target, error) {
	slashed := path.Clean(filepath.ToSlash(arg))
	folder, name, _ := strings.Cut(slashed, "/")
	if _, err := fs.Stat(f.course.FS, slashed); err == nil && (folder == "exercises" || folder == "reference") {
		if name == "" {
			return f.inCourse(folder, f.wanted()), nil
		}
		if f.course.Has(name) {
			return f.inCourse(folder, []string{name}), nil
		}
	}
	if strings.ContainsAny(slashed, "/.") || len(f.only) > 0 {
		return nil, i18n.Errorf("there is no file or folder %s", "er is geen bestand of map %s", arg)
	}
	return nil, f.course.Unknown(arg)
}

func (f finder) unnamed(arg string) error {
	suggestion := "NAME"
	if nearest := f.course.Nearest(strings.TrimSuffix(filepath.Base(arg), ".go")); nearest != "" {
		suggestion = nearest
	}
	if entries, err := os.ReadDir(arg); err == nil && len(entries) == 0 {
		return i18n.Errorf("the folder %s is empty", "de map %s is leeg", arg)
	}
	return i18n.Errorf("%s is not named after an exercise (%s): say which it is with --exercise %s",
		"%s is niet genoemd naar een oefening (%s): zeg welke het is met --exercise %s", arg, listing(f.course.Names), suggestion)
}

// named returns the exercise that a file or folder is named after, or "".
func (f finder) named(file string) string {
	base := filepath.Base(file)
	if strings.EqualFold(filepath.Ext(base), ".go") {
		base = base[:len(base)-len(".go")]
	}
	if f.course.Has(base) {
		return base
	}
	if i := slices.IndexFunc(f.course.Names, func(name string) bool { return strings.EqualFold(name, base) }); i >= 0 {
		return f.course.Names[i]
	}
	return ""
}

// inside returns the exercises in a folder, or in the exercises/ that it holds. For one
// that is a mere file, the target is the folder, since that may hold its helpers.
func (f finder) inside(dir string) (found []target) {
	if nested := filepath.Join(dir, "exercises"); isDir(nested) {
		dir = nested
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		file := filepath.Join(dir, entry.Name())
		t := target{exercise: f.named(file), path: file}
		if !slices.Contains(f.wanted(), t.exercise) {
			continue
		}
		if !isDir(file) {
			t.path = dir
		}
		if (t.path == file || filepath.Ext(file) != "") && !slices.Contains(found, t) {
			found = append(found, t)
		}
	}
	return found
}

// isOfCourse reports whether dir is the course, its exercises/ or its reference/.
func (f finder) isOfCourse(dir string) bool {
	is := func(folder string) bool { return disk.Same(dir, filepath.Join(f.course.Dir, folder)) }
	return f.course.Dir != "" && slices.ContainsFunc([]string{".", "exercises", "reference"}, is)
}

// asHandin returns the targets in a student's folder, given those that go by their names.
// As in a batch, the work for an exercise may lie anywhere in that folder.
func (f finder) asHandin(ctx context.Context, dir string, named []target) (found []target, err error) {
	wanted, others := outlines(f.course, f.wanted())(), otherOutlines(f.course, f.wanted())
	handin, err := lms.One(ctx, dir, lms.Options{Exercises: wanted, Others: others})
	if err != nil {
		return nil, err
	}

	for i, name := range f.wanted() {
		work := &handin.Work[i]
		if work.Missing.IsZero() || slices.ContainsFunc(named, func(t target) bool { return t.exercise == name }) {
			found = append(found, target{exercise: name, path: dir, work: work})
		}
	}
	return found, nil
}

func (f finder) warnOfAbsent(dir string, found []target) {
	absent := slices.DeleteFunc(slices.Clone(f.wanted()), func(name string) bool {
		return slices.ContainsFunc(found, func(t target) bool { return t.exercise == name })
	})
	if len(absent) > 0 {
		f.warn(i18n.T("%s has nothing for %s", "%s heeft niets voor %s", dir, listing(absent)))
	}
}

// inCourse returns the named exercises under the course's exercises/ or reference/.
// The built-in course has no folder, so one where the user stands comes first.
func (f finder) inCourse(folder string, names []string) (found []target) {
	for _, name := range names {
		t := target{exercise: name, path: shortPath(filepath.Join(f.course.Dir, folder, name))}
		if f.course.Dir == "" && !isDir(t.path) {
			t.path, t.builtIn = path.Join(folder, name), true
		}
		if t.builtIn || folder == "exercises" || isDir(t.path) {
			found = append(found, t)
		}
	}
	if folder == "exercises" && slices.ContainsFunc(found, func(t target) bool { return t.builtIn }) {
		f.warn(i18n.T("there is no solution here, so this grades the built-in skeleton; %s",
			"hier staat geen oplossing, dus dit kijkt de ingebouwde startcode na; %s", wayToWorkspace()))
	}
	return found
}

func hasGoFiles(dir string) bool {
	entries, _ := os.ReadDir(dir)
	return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(filepath.Ext(e.Name()), ".go") })
}
