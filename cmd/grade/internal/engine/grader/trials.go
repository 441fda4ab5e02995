package grader

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/answers"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/engine/prepared"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// drawnTrials holds the trials of the cases that draw inputs, with the reference's
// answers. All submissions get the same ones.
type drawnTrials struct {
	mutex  sync.Mutex
	byCase [][]plan.Trial // nil until they are worked out
}

// Generate works out the generated cases now, rather than when the first
// submission needs them, so that a mistake in them stops all grading. They come
// from the reference, or else from the exercise's stored answers.
func (e *Exercise) Generate(ctx context.Context) (err error) {
	e.drawn.mutex.Lock()
	defer e.drawn.mutex.Unlock()
	drawsInputs := func(c *prepared.Case) bool { return c.Spec.DrawsInputs() }
	if e.drawn.byCase != nil || !slices.ContainsFunc(e.prepared.Cases, drawsInputs) {
		return nil
	}

	if e.Spec.Reference == nil && e.Spec.Answers != nil {
		if e.drawn.byCase, err = answers.Decode(e.Spec.Answers, e.Spec.Cases); err != nil {
			return i18n.Errorf(
				"cases/%s.answers cannot be read (%v): get it again with grade init, or from your teacher",
				"cases/%s.answers is onleesbaar (%v): haal het opnieuw op met grade init, of bij je docent",
				e.Spec.Name, err)
		}
		return nil
	}

	g := e.Grader
	key := g.key("trials", e.Spec.Name, e.Spec.Digest, fmt.Sprint(g.config.Seed))
	e.drawn.byCase, err = cached(g.cache, key, func() ([][]plan.Trial, error) { return e.drawAll(ctx) })
	return err
}

func (e *Exercise) drawAll(ctx context.Context) (_ [][]plan.Trial, err error) {
	byCase := make([][]plan.Trial, len(e.prepared.Cases))
	for _, c := range e.prepared.Cases {
		if !c.Spec.DrawsInputs() {
			continue
		}
		if byCase[c.Index], err = e.Oracle.Draw(ctx, c, e.Grader.config.Seed); err != nil {
			return nil, err
		}
	}
	return byCase, nil
}

// trialsOf returns the trials of a case that draws inputs. If nothing can say what
// the case should give, the error is an ungradableError.
func (e *Exercise) trialsOf(ctx context.Context, c *prepared.Case) ([]plan.Trial, error) {
	if err := e.Generate(ctx); err != nil {
		return nil, err
	}
	if trials := e.drawn.byCase[c.Index]; len(trials) > 0 {
		return trials, nil
	}
	return nil, ungradableError{i18n.Errorf(
		"%s has generated cases, which need reference/%s or up-to-date answers in cases/%[2]s.answers, "+
			"as grade init and grade handout write them",
		"%s heeft gegenereerde tests; die vragen reference/%s of actuele antwoorden in cases/%[2]s.answers, "+
			"zoals grade init en grade handout ze schrijven",
		e.Spec.Path, e.Spec.Name)}
}

// StoredAnswers returns the content of cases/<name>.answers for public, which is
// the exercise as students get it. It holds the subtests of the visible Go tests, and
// the visible generated cases that public has too, and is nil if there are none.
func (e *Exercise) StoredAnswers(ctx context.Context, public *course.Exercise) ([]byte, error) {
	handedOut := map[string]bool{}
	for i := range public.Cases {
		if c := &public.Cases[i]; c.DrawsInputs() {
			handedOut[answers.Fingerprint(c)] = true
		}
	}

	var entries []answers.Entry
	for _, c := range e.prepared.Cases {
		if c.Kind == course.TestCase && !c.Spec.Test.Hidden {
			subtests, _, err := e.subtestsOf(ctx, c)
			if err != nil {
				return nil, err
			}
			if subtests != nil {
				entries = append(entries, answers.Entry{Case: c.Spec, Subtests: subtests})
			}
			continue
		}
		if !c.Spec.DrawsInputs() || c.Spec.Hidden || !handedOut[answers.Fingerprint(c.Spec)] {
			continue
		}
		trials, err := e.trialsOf(ctx, c)
		if err != nil {
			return nil, err
		}
		entries = append(entries, answers.Entry{Case: c.Spec, Trials: trials})
	}
	if entries == nil {
		return nil, nil
	}
	return answers.Encode(entries)
}
