package cli

import (
	"context"
	"errors"
	"os"
	"runtime"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/store"
	"example.com/grade/cmd/grade/internal/engine/compile"
	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/engine/oracle"
	"example.com/grade/cmd/grade/internal/host/sandbox"
)

// engineFlags are the flags of every command that runs code.
type engineFlags struct {
	sandbox   string
	seed      uint64
	linkApart bool // only batch has a flag for it
	needsRace bool // a case with `race` is an error without the detector, whoever's code it runs
}

func defaultEngine() *engineFlags {
	return &engineFlags{sandbox: string(sandbox.Auto), seed: grader.DefaultSeed}
}

func (a *app) engineFlags(cmd *cobra.Command) *engineFlags {
	f := defaultEngine()
	cmd.Flags().StringVar(&f.sandbox, "sandbox", f.sandbox, a.lang.T(
		"the `kind` of sandbox: auto, native, wasm or none", "het `soort` sandbox: auto, native, wasm of none"))
	cmd.Flags().Uint64Var(&f.seed, "seed", f.seed, a.lang.T(
		"the `number` that decides the inputs of generated cases", "het `getal` dat de invoer van gegenereerde tests bepaalt"))
	_ = cmd.RegisterFlagCompletionFunc("sandbox", cobra.FixedCompletions([]string{"auto", "native", "wasm", "none"}, cobra.ShellCompDirectiveNoFileComp))
	return f
}

// Whose code a grader runs.
const (
	ownCode       = false
	strangersCode = true
)

// grader returns a grader that is set up as the flags and the environment say.
func (a *app) grader(ctx context.Context, f *engineFlags, strangers bool) (*grader.Grader, error) {
	mode, err := grader.ChooseSandbox(sandbox.Mode(f.sandbox), strangers)
	if err != nil {
		return nil, err
	}
	c, err := a.openCache()
	if err != nil {
		return nil, err
	}

	config := grader.Config{Sandbox: mode, Seed: f.seed, Notify: a.warn, RaceOptional: !strangers && !f.needsRace}
	if f.linkApart {
		config.Strategy = compile.Apart
	}
	if err := a.applyDebug(&config, os.Getenv(debugVariable)); err != nil {
		return nil, err
	}
	return grader.New(ctx, c, config)
}

// prepare checks the exercises' cases and works out the generated ones. It
// reports the mistakes of all.
func (a *app) prepare(ctx context.Context, g *grader.Grader, exercises []*course.Exercise) ([]*grader.Exercise, error) {
	prepared, errs := make([]*grader.Exercise, len(exercises)), make([]error, len(exercises))
	inParallel(len(exercises), func(i int) {
		if prepared[i], errs[i] = g.Prepare(ctx, store.LendReference(exercises[i])); errs[i] == nil {
			errs[i] = prepared[i].Generate(ctx)
		}
	})
	return prepared, a.adopt(prepared, errs)
}

// prepareFor checks the cases of the exercises that [store.Course.LoadFor] read for
// the targets. It reports the mistakes of all.
func (a *app) prepareFor(ctx context.Context, g *grader.Grader, c *store.Course, targets []target, exercises []*course.Exercise) ([]*grader.Exercise, error) {
	prepared, errs := make([]*grader.Exercise, len(exercises)), make([]error, len(exercises))
	inParallel(len(exercises), func(i int) { prepared[i], errs[i] = prepareOne(ctx, g, c, targets, exercises[i]) })
	return prepared, a.adopt(prepared, errs)
}

// prepareOne is [app.prepareFor] for one exercise, which the caller must close.
func prepareOne(ctx context.Context, g *grader.Grader, c *store.Course, targets []target, ex *course.Exercise) (*grader.Exercise, error) {
	var prepared *grader.Exercise
	err := c.Prepare(ctx, ex, solutions(targets), store.Preparer{
		Try: func(candidate *course.Exercise) (err error) {
			prepared, err = g.Prepare(ctx, candidate)
			return err
		},
		BlamesGo: oracle.IsUnsound,
	})
	if err != nil {
		return nil, err
	}
	return prepared, nil
}

// adopt has the exercises closed when the command ends, and joins their errors.
func (a *app) adopt(prepared []*grader.Exercise, errs []error) error {
	seen := map[string]bool{}
	for i, e := range prepared {
		if e != nil {
			a.onClose(e.Close)
		}
		// A fault of the machine's is the same for every exercise.
		if err := errs[i]; err != nil {
			if seen[err.Error()] {
				errs[i] = nil
			}
			seen[err.Error()] = true
		}
	}
	return errors.Join(errs...)
}

// inParallel calls work for all of 0 up to n, whatever becomes of the others.
func inParallel(n int, work func(i int)) {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range n {
		group.Go(func() error {
			work(i)
			return nil
		})
	}
	_ = group.Wait()
}
