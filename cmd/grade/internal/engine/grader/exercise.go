package grader

import (
	"context"
	"errors"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/compile"
	"example.com/grade/cmd/grade/internal/engine/oracle"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/engine/planner"
	"example.com/grade/cmd/grade/internal/engine/prepared"
	"example.com/grade/cmd/grade/internal/engine/run"
)

// Exercise is an exercise that is ready to grade. It is safe for concurrent use,
// and nothing that its fields point to may be changed.
type Exercise struct {
	Spec   *course.Exercise // what it was prepared from
	Grader *Grader          // what prepared it
	Oracle *oracle.Oracle   // runs its reference and its checkers

	prepared *prepared.Exercise
	guests   guests
	compiler *compile.Compiler
	drawn    drawnTrials
	twin     lenientTwin
	subtests referenceSubtests

	raceCompiler *compile.Compiler // nil if no case has `race`
}

// Prepare checks the cases of spec against its skeleton. Mistakes in the cases are
// diag.Error values, joined; a skeleton that does not compile gives an
// [oracle.UnsoundError]. Close the exercise after use.
func (g *Grader) Prepare(ctx context.Context, spec *course.Exercise) (*Exercise, error) {
	g = g.graderFor(spec)
	p, err := cached(g.cache, g.key("plan", spec.Name, spec.Digest), func() (*plan.Plan, error) {
		return planner.Plan(ctx, g.tools, spec)
	})
	if _, ok := errors.AsType[planner.SkeletonError](err); ok {
		err = oracle.UnsoundError{Err: err}
	}
	if err != nil {
		return nil, err
	}

	guests := g.guests
	if spec.GivesInput() {
		guests = g.interactive
	}
	compiler, err := compile.New(guests.plain, spec, p)
	if err != nil {
		return nil, err
	}
	if err := compiler.Fetch(ctx); err != nil {
		return nil, err
	}
	e := &Exercise{Spec: spec, Grader: g, prepared: prepared.New(spec, p), guests: guests, compiler: compiler}
	if spec.LooksForRaces() {
		if e.raceCompiler, err = compile.New(guests.race, spec, p); err != nil {
			return nil, err
		}
	}
	e.Oracle = oracle.New(e.prepared, e.buildReference)
	return e, nil
}

// Close ends the reference's process, if there is one.
func (e *Exercise) Close() {
	e.Oracle.Close()
	e.twin.close()
}

// buildReference builds the program that the oracle runs.
func (e *Exercise) buildReference(ctx context.Context) (run.Program, error) {
	source := e.Spec.ReferenceSubmission()
	if e.Spec.Reference == nil {
		source = e.Spec.SkeletonSubmission()
	}
	p, err := e.compiler.BuildReference(ctx, source)
	if mistakes, ok := errors.AsType[compile.SourceError](err); ok {
		err = oracle.UnsoundError{Err: mistakes.Unwrap()}
	}
	if err != nil {
		return run.Program{}, err
	}
	return e.runnable(p, e.Spec.Limits), nil
}

// runnable adds to a built program all that it takes to run it.
func (e *Exercise) runnable(p *compile.Program, limits course.Limits) run.Program {
	return run.Program{
		File: p.File, Index: p.Index, Path: p.Path, SelfContained: p.SelfContained,
		Name: e.Spec.Name, Limits: limits, Data: e.Spec.Data, Types: e.prepared.Plan.Types,
		Race: p.Race, Loopback: e.Spec.Network == course.Loopback,
		Mode: e.Grader.config.Sandbox, Cache: e.Grader.cache, TimeZones: e.Grader.tools.TimeZones(),
	}
}

// WarmLibrary compiles the whole standard library as e's programs need it, for a platform
// on which there is no time, or no room, to compile what a student happens to import.
func (e *Exercise) WarmLibrary(ctx context.Context) error {
	err := e.guests.plain.WarmLibrary(ctx)
	if err == nil && e.raceCompiler != nil && e.Grader.tools.CanRace(ctx) == nil {
		err = e.guests.race.WarmLibrary(ctx)
	}
	return err
}
