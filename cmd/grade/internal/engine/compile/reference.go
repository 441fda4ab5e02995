package compile

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"sync"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/repair"
	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// referencePath is the import path of the teacher's package.
const referencePath = "reference"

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
	// Nothing is compiled unless the cache lacks the program or the facts about it.
	var dir string
	defer func() { _ = os.RemoveAll(dir) }()
	compileOnce := sync.OnceValues(func() (*compiled, error) {
		parsed, err := c.repairer.Parse(source, repair.Teacher)
		if err != nil {
			return nil, err
		}
		if dir, err = c.guest.cache.TempDir(); err != nil {
			return nil, err
		}
		pkg, err := c.compilePackage(ctx, parsed, referencePath, dir)
		if err != nil {
			return nil, err
		}
		return pkg, sourceError(parsed, pkg.tree.diagnostics())
	})

	file, err := c.guest.cache.File(c.referenceKey("program"), func(out string) error {
		pkg, err := compileOnce()
		if err != nil {
			return err
		}
		return c.linkReference(ctx, pkg, out)
	})
	if err != nil {
		return nil, err
	}

	p, key := &Program{File: file}, c.referenceKey("facts")
	kept, _ := c.guest.cache.Get(key)
	if _, err := fmt.Sscanf(string(kept), "%t %q", &p.SelfContained, &p.Path); err == nil {
		return p, nil
	}
	pkg, err := compileOnce()
	if err != nil {
		return nil, err
	}
	p.SelfContained, p.Path = pkg.selfContained, pkg.path
	return p, c.guest.cache.Put(key, fmt.Appendf(nil, "%t %q", p.SelfContained, p.Path))
}

func (c *Compiler) referenceKey(part string) cache.Key {
	return cache.NewKey("reference", part, cache.BuildID(), c.guest.tools.ID(), fmt.Sprint(c.guest.target),
		c.exercise.Name, c.exercise.Digest)
}

// sourceError returns a [SourceError] if source has more than warnings, or else nil.
func sourceError(source *repair.Source, diagnostics []result.Diagnostic) error {
	var errs []error
	for _, d := range diagnostics {
		if d.File == "" {
			d.File = source.Submission.Dir
		}
		if !d.Warning {
			errs = append(errs, diag.Errorf(d.Pos, "%s", d.Message.EN))
		}
	}
	if source.Failed && errs == nil {
		errs = append(errs, diag.Errorf(diag.Pos{File: source.Submission.Dir}, "%s", source.Reason.EN))
	}
	if errs == nil {
		return nil
	}
	return SourceError{errors.Join(errs...)}
}

// linkReference links the teacher's package, with which every step must compile.
func (c *Compiler) linkReference(ctx context.Context, pkg *compiled, out string) error {
	dropped, err := c.link(ctx, []*compiled{pkg}, out)
	rejection, err := rejected(err)

	var reason string
	switch {
	case rejection != nil:
		reason = rejectionReason(rejection).EN
	case err != nil || len(dropped[0]) == 0:
		return err
	default:
		// The greatest, so that the message is the same in every run.
		reason = "a step does not compile with it: " + slices.Max(slices.Collect(maps.Values(dropped[0])))
	}
	return SourceError{diag.Errorf(diag.Pos{File: pkg.source.Submission.Dir}, "%s", reason)}
}
