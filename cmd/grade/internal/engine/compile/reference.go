package compile

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// A SourceError means that the teacher's own code does not build. It wraps one
// diag.Error for each mistake.
type SourceError struct{ error }

// Unwrap returns the mistakes, joined.
func (e SourceError) Unwrap() error { return e.error }

// BuildReference returns the program of the teacher's own code, with the
// checkers in it. The source is the exercise's reference, or its skeleton if it
// has none; the exercise's rules on imports do not apply to it.
//
// The program is kept in the cache, which owns its file. Only File, Path and
// SelfContained are set. Mistakes in the source come as a [SourceError].
func (c *Compiler) BuildReference(ctx context.Context, source course.Submission) (*Program, error) {
	var pkg *Package
	compileOnce := func() (err error) {
		if pkg == nil {
			pkg, err = c.compile(ctx, source, TeacherPath)
		}
		if err == nil {
			err = compileProblem(source, pkg)
		}
		return err
	}
	defer func() {
		if pkg != nil {
			pkg.Close()
		}
	}()

	file, err := c.cache.File(c.referenceKey("program"), func(out string) error {
		if err := compileOnce(); err != nil {
			return err
		}
		linked, err := c.link(ctx, []*Package{pkg}, out)
		if err == nil {
			err = linkProblem(source, linked)
		}
		return err
	})
	if err != nil {
		return nil, err
	}

	key := c.referenceKey("self-contained")
	kept, _ := c.cache.Get(key)
	selfContained, err := strconv.ParseBool(string(kept))
	if err != nil {
		if err := compileOnce(); err != nil {
			return nil, err
		}
		selfContained = pkg.SelfContained
		if err := c.cache.Put(key, strconv.AppendBool(nil, selfContained)); err != nil {
			return nil, err
		}
	}
	return &Program{File: file, Path: TeacherPath, SelfContained: selfContained}, nil
}

func (c *Compiler) referenceKey(part string) cache.Key {
	return cache.NewKey("reference", part, cache.BuildID(), c.tools.ID(), fmt.Sprint(c.target), c.exercise.Name, c.exercise.Digest)
}

func compileProblem(source course.Submission, pkg *Package) error {
	var errs []error
	for _, d := range pkg.Diagnostics {
		if d.File == "" {
			d.File = source.Dir
		}
		if !d.Warning {
			errs = append(errs, diag.Errorf(d.Pos, "%s", d.Message.EN))
		}
	}
	if pkg.Failed && errs == nil {
		errs = append(errs, diag.Errorf(diag.Pos{File: source.Dir}, "%s", pkg.Reason.EN))
	}
	if errs == nil {
		return nil
	}
	return SourceError{errors.Join(errs...)}
}

func linkProblem(source course.Submission, linked Linked) error {
	reason := linked.Refusal.EN
	for _, unfit := range linked.Unfit {
		for _, why := range unfit {
			reason = max(reason, "a step does not compile with it: "+why)
		}
	}
	if reason == "" {
		return nil
	}
	return SourceError{diag.Errorf(diag.Pos{File: source.Dir}, "%s", reason)}
}
