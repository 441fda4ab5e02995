package cli

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"example.com/grade"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/casefile"
	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/host/disk"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// inPlace reports whether a target is the course's own exercises/<name>, or a file of it.
func (c *courseInUse) inPlace(name string, targets []target) bool {
	dir := filepath.Join(c.dir, "exercises", name)
	return c.dir != "" && slices.ContainsFunc(targets, func(t target) bool {
		return t.exercise == name && (disk.Same(t.path, dir) || !isDir(t.path) && disk.Same(filepath.Dir(t.path), dir))
	})
}

// loadFor reads the exercises that targets solve, each once and in the course's order.
func (c *courseInUse) loadFor(targets []target) ([]*course.Exercise, error) {
	var exercises []*course.Exercise
	var errs []error
	for _, name := range c.names {
		var ex *course.Exercise
		var err error
		switch {
		case c.inPlace(name, targets):
			ex, err = casefile.InPlace(c.fsys, grade.Course, name)
		case slices.ContainsFunc(targets, func(t target) bool { return t.exercise == name }):
			ex, err = casefile.Exercise(c.fsys, name)
		default:
			continue
		}
		exercises, errs = append(exercises, ex), append(errs, err)
	}
	return exercises, errors.Join(errs...)
}

// prepareFor is [app.prepare] for what [courseInUse.loadFor] read.
func (a *app) prepareFor(ctx context.Context, g *grader.Grader, c *courseInUse, targets []target, exercises []*course.Exercise) ([]*grader.Exercise, error) {
	prepared, errs := make([]*grader.Exercise, len(exercises)), make([]error, len(exercises))
	inParallel(len(exercises), func(i int) { prepared[i], errs[i] = c.ready(ctx, g, exercises[i], targets) })
	return prepared, a.adopt(prepared, errs)
}

// ready prepares ex. If it is not nil, close it after use.
func (c *courseInUse) ready(ctx context.Context, g *grader.Grader, ex *course.Exercise, targets []target) (*grader.Exercise, error) {
	casefile.LendReference(ex, grade.Course)
	e, err := g.Prepare(ctx, ex)
	if err != nil && c.inPlace(ex.Name, targets) && casefile.SkeletonDir(c.fsys, ex.Name) != casefile.PristineDir(ex.Name) {
		e, err = c.asItIs(ctx, g, ex, err)
	}
	if err != nil {
		return nil, err
	}
	return e, nil
}

// asItIs takes exercises/<name> for the skeleton after all, since the cases do
// not fit its stand-in: the reference may lag behind, or be absent.
func (c *courseInUse) asItIs(ctx context.Context, g *grader.Grader, standIn *course.Exercise, misfit error) (*grader.Exercise, error) {
	ex, err := casefile.Exercise(c.fsys, standIn.Name)
	if err != nil {
		return nil, misfit
	}
	e, err := g.Prepare(ctx, ex)
	_, unsound := errors.AsType[grader.UnsoundError](err)
	_, standInUnsound := errors.AsType[grader.UnsoundError](misfit)
	switch {
	case err == nil || ctx.Err() != nil:
		return e, err
	case ex.Reference != nil && !standInUnsound:
		return nil, misfit
	case unsound || casefile.Started(ex):
		return nil, errors.Join(err, i18n.Errorf(
			"This course has no separate copy of the skeleton, so exercises/%s itself says what is asked. If you changed that, mend the syntax and put back the names and signatures that you were given.",
			"Deze cursus heeft geen aparte kopie van de startcode, dus exercises/%s zegt zelf wat er gevraagd is. Heb je daar iets veranderd? Herstel dan de syntaxis, en zet de gegeven namen en signaturen terug.", ex.Name))
	}
	return nil, err
}
