package compile

import (
	"context"
	"os"
	"path/filepath"
	"sync"

	"example.com/grade/cmd/grade/internal/engine/repair"
	"example.com/grade/cmd/grade/internal/host/toolchain"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// A stepsControl remembers whether an exercise's steps are too much for the compiler, whoever's
// code they are built with. It is safe for concurrent use.
type stepsControl struct {
	mutex    sync.Mutex
	settled  bool
	tooHeavy error
}

// known returns the error of [Compiler.blameSteps], if that has already found one.
func (s *stepsControl) known() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.tooHeavy
}

// blameSteps is for a link that has failed with cause. If a tool has hit a limit, it builds the
// steps with the teacher's own skeleton. It returns an error unless that takes at most half of
// what the compiler is allowed, since only then is it the submission that is too large.
func (c *Compiler) blameSteps(ctx context.Context, cause error) error {
	if rejection, _ := rejected(cause); rejection == nil || rejection.Limit == toolchain.NoLimit {
		return nil
	}
	s := &c.stepsControl
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.settled {
		return s.tooHeavy
	}

	rejection, err := rejected(guarded(func() error { return c.linkSkeleton(ctx) }))
	if err != nil {
		return err
	}
	if s.settled = true; rejection != nil && rejection.Limit != toolchain.NoLimit {
		s.tooHeavy = i18n.Errorf(
			"the steps of %s are too much for the compiler, also with the skeleton: "+
				"split the exercise, or make its steps and helpers smaller",
			"de stappen van %s zijn te zwaar voor de compiler, ook met de startcode: "+
				"splits de oefening, of maak de stappen en hulpfuncties kleiner", c.exercise.Name)
	}
	return s.tooHeavy
}

// linkSkeleton builds a program of the skeleton, with half the usual limits on the steps.
func (c *Compiler) linkSkeleton(ctx context.Context) error {
	source, err := c.repairer.Parse(c.exercise.SkeletonSubmission(), repair.Teacher)
	if err != nil {
		return err
	}
	dir, err := c.guest.cache.TempDir()
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()

	pkg, err := c.compilePackage(ctx, source, c.newPath(), dir)
	if err != nil || source.Failed {
		return err
	}
	l, err := c.newLinker(ctx, []*compiled{pkg}, dir)
	if err != nil {
		return err
	}
	usual := toolchain.CompileLimits()
	l.limits = toolchain.Limits{CPU: usual.CPU / 2, Memory: usual.Memory / 2, FileSize: usual.FileSize / 2}
	return l.link(ctx, filepath.Join(dir, "program.exe"))
}
