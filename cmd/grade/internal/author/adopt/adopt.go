// Package adopt writes a course from one that was made for another tool.
//
// Each kind of source has a file here, and a line in the table kinds. A kind
// finds the exercises in a source, and converts each to a draft. All the rest is
// shared: naming the exercises, writing them, checking them as the grader will,
// and the table that says how far each has got.
package adopt

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.com/grade/cmd/grade/internal/author/adopt/gocourse"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/host/disk"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// Request says what to adopt, and where to.
type Request struct {
	Source    string    // the folder to read, which is never changed
	Solutions string    // a parallel tree of solutions, or ""
	Out       string    // the course to write, which need not exist
	Lang      i18n.Lang // of the statements, where a source has several
	// Progress, unless nil, is told how many exercises there are, and then of each that is done.
	// It is never called twice at the same time.
	Progress func(done, total int)
}

// A kind is one kind of source.
type kind struct {
	name string // as in "it is not a Dodona repository"
	// find returns the exercises in the job's source, or none if that is not of this kind.
	find func(ctx context.Context, j *job) ([]candidate, error)
}

// kinds lists the kinds of source. The first that finds an exercise is the source's kind.
var kinds = []kind{
	{"an Exercism track", findGo(gocourse.FindTrack)},
	{"a Dodona repository", findDodona},
	{"a tree of Go packages with tests", findGo(gocourse.FindTree)},
}

// A job is one run of [Adopt], as a kind sees it.
type job struct {
	Request // with absolute paths, in which no link is left
	grader  *grader.Grader
	// source and solutions hold those folders. A link cannot lead out of them, so a
	// stranger's repository cannot put the teacher's own files in a course.
	// solutions is nil if the request names none.
	source, solutions fs.FS
	// top holds topDir, which is the source, or else the course of which the source is a part.
	top    fs.FS
	topDir string
}

// A candidate is an exercise that a kind has found.
type candidate struct {
	dir string // its folder in the source, with slashes; "." for the source itself
	// name, if not empty, is used instead of the folder's name, and keeps a leading number.
	name string
	// convert makes the exercise, which is to have the given name. An error leaves it
	// out of the course, and is shown as the reason. Candidates are converted concurrently.
	convert func(ctx context.Context, name string) (*draft, error)
}

// A draft is an exercise that is not written yet. Files are named by their path in their folder.
type draft struct {
	exercise  []course.File // exercises/<name>: the skeleton, README.md, images and data
	reference []course.File // reference/<name>; may be empty
	caseFile  []byte        // cases/<name>.yaml
	others    []course.File // what it may share with other exercises, by its path in the course

	Findings
}

// Findings says how complete an exercise is.
type Findings struct {
	// Steps counts the source's tests, and Kept those of them that the case file has.
	Steps, Kept int
	// Leftovers says what was lost or is wrong. Any of these makes the adoption incomplete.
	Leftovers []string
	// Checks are guesses that the teacher should look at.
	Checks []string
	// Notes need no action. One that several exercises have is shown once.
	Notes []string
}

// Outcome is what became of one exercise.
type Outcome struct {
	Name string
	Dir  string // its folder in the source, with slashes
	// LeftOut says why the course does not have the exercise, or is empty if it does.
	LeftOut      string
	Cases        int
	HasReference bool
	Findings
}

// Adopted is the result of [Adopt].
type Adopted struct {
	Out       string    // the course, as the request names it
	Exercises []Outcome // in the source's order
}

// Complete reports whether every exercise was written with nothing left over.
func (a *Adopted) Complete() bool {
	for _, o := range a.Exercises {
		if o.LeftOut != "" || len(o.Leftovers) > 0 {
			return false
		}
	}
	return true
}

// Adopt writes the exercises of r.Source into the course r.Out. It replaces no file.
// An exercise that cannot be adopted is no error, but an [Outcome] that says why.
func Adopt(ctx context.Context, g *grader.Grader, r Request) (*Adopted, error) {
	j := &job{Request: r, grader: g}
	closeRoots, err := j.open()
	defer closeRoots()
	if err != nil {
		return nil, err
	}
	candidates, err := j.find(ctx, r.Source)
	if err != nil {
		return nil, err
	}

	adopted := &Adopted{Out: r.Out, Exercises: make([]Outcome, len(candidates))}
	progress := newCounter(r.Progress, len(candidates))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, name := range names(j.Source, candidates) {
		group.Go(func() (err error) {
			defer progress.add()
			adopted.Exercises[i], err = j.adopt(ctx, candidates[i], name)
			return err
		})
	}
	return adopted, group.Wait()
}

// open resolves the request's paths and opens its folders. The function that it returns is never nil.
func (j *job) open() (closeRoots func(), err error) {
	var roots []*os.Root
	closeRoots = func() {
		for _, root := range roots {
			_ = root.Close() // they were only read
		}
	}
	out, err := resolve(j.Out)
	if err != nil {
		return closeRoots, err
	}

	openFolder := func(dir *string) (fs.FS, error) {
		root, err := os.OpenRoot(*dir)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", *dir, disk.Cause(err))
		}
		roots = append(roots, root)
		resolved, err := resolve(*dir)
		if inside, relErr := filepath.Rel(resolved, out); err == nil && relErr == nil && filepath.IsLocal(inside) {
			return nil, fmt.Errorf("%s is in %s, which adopt does not change: give --out a folder outside it", j.Out, *dir)
		}
		*dir = resolved
		return root.FS(), err
	}
	if j.source, err = openFolder(&j.Source); err == nil && j.Solutions != "" {
		j.solutions, err = openFolder(&j.Solutions)
	}
	j.Out = out
	if err != nil {
		return closeRoots, err
	}

	j.topDir = gocourse.Top(j.Source)
	top, err := os.OpenRoot(j.topDir)
	if err != nil {
		return closeRoots, fmt.Errorf("%s: %w", j.topDir, disk.Cause(err))
	}
	roots, j.top = append(roots, top), top.FS()
	return closeRoots, nil
}

// resolve returns path as an absolute one without links. Its last elements need not exist.
func resolve(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	resolved, err := filepath.EvalSymlinks(path)
	if parent := filepath.Dir(path); errors.Is(err, fs.ErrNotExist) && parent != path {
		resolved, err = resolve(parent)
		return filepath.Join(resolved, filepath.Base(path)), err
	}
	return resolved, err
}

// find returns the exercises of the first kind that has any. Messages call the source shown.
func (j *job) find(ctx context.Context, shown string) ([]candidate, error) {
	var tried []string
	for _, k := range kinds {
		if candidates, err := k.find(ctx, j); err != nil || len(candidates) > 0 {
			return candidates, err
		}
		tried = append(tried, k.name)
	}
	return nil, fmt.Errorf("there is no exercise in %s: it is not %s or %s, nor one exercise of such a source",
		shown, strings.Join(tried[:len(tried)-1], ", "), tried[len(tried)-1])
}

// adopt converts, writes and checks one exercise. The error is a failure of the machine's.
func (j *job) adopt(ctx context.Context, c candidate, name string) (Outcome, error) {
	o := Outcome{Name: name, Dir: c.dir}
	d, err := c.convert(ctx, name)
	if d != nil {
		o.Steps = d.Steps
	}
	if err != nil {
		o.LeftOut = err.Error()
		return o, ctx.Err()
	}

	files := d.files(name)
	if taken := j.conflict(files); taken != "" {
		o.LeftOut = taken + " exists already with other contents, and is not replaced"
		return o, nil
	}
	written, err := j.write(files)
	if err != nil {
		j.remove(written, d.others)
		return o, err
	}

	o.Findings = d.Findings
	if err := j.check(ctx, &o); err != nil {
		// One exercise that does not load would stop every command on the whole course.
		j.remove(written, d.others)
		o = Outcome{Name: name, Dir: c.dir, LeftOut: err.Error(), Findings: Findings{Steps: d.Steps}}
	}
	return o, ctx.Err()
}
