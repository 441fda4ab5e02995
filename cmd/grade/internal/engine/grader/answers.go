package grader

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// An answers file is this line, then a gzipped gob of []storedCase.
const (
	answersHeader   = "grade answers 1\n"
	maxAnswersBytes = 512 << 20
)

type storedCase struct {
	Fingerprint string
	Trials      []plan.Trial
}

// Gob numbers types in the order in which a process first meets them. Meeting
// these first makes the same answers the same bytes, so that handing out again
// changes no file.
func init() { _ = gob.NewEncoder(io.Discard).Encode([]storedCase{}) }

// fingerprint identifies a generated case by what gives its trials a meaning.
// Stored answers hold it, so what goes into it must never change.
func fingerprint(c *course.Case) string {
	parts := []string{c.Name}
	for _, step := range plan.Steps(c) {
		parts = append(parts, step.Run.Text)
	}
	for _, input := range plan.Inputs(c) {
		parts = append(parts, input.Name)
	}
	return cache.NewKey(parts...).String()
}

// StoredAnswers returns the content of cases/<name>.answers, by which students
// without the reference get the same verdicts. It holds the generated cases
// that are in public, the exercise as they get it. It is nil if there are none.
func (e *Exercise) StoredAnswers(ctx context.Context, public *course.Exercise) ([]byte, error) {
	var stored []storedCase
	for i := range e.Cases {
		c := &e.Cases[i]
		isPublic := func(other course.Case) bool { return other.Generate != nil && fingerprint(&other) == fingerprint(c) }
		if c.Generate == nil || c.Hidden || !slices.ContainsFunc(public.Cases, isPublic) {
			continue
		}
		trials, err := e.trialsOf(ctx, i)
		if err != nil {
			return nil, err
		}
		stored = append(stored, storedCase{fingerprint(c), trials})
	}
	if stored == nil {
		return nil, nil
	}
	out := bytes.NewBufferString(answersHeader)
	zipped := gzip.NewWriter(out)
	err := errors.Join(gob.NewEncoder(zipped).Encode(stored), zipped.Close())
	return out.Bytes(), err
}

func (e *Exercise) decodeAnswers() ([][]plan.Trial, error) {
	stored, err := readAnswers(e.Answers)
	byCase := make([][]plan.Trial, len(e.Cases))
	for i := range e.Cases {
		c := &e.Cases[i]
		k := slices.IndexFunc(stored, func(s storedCase) bool { return c.Generate != nil && s.Fingerprint == fingerprint(c) })
		if k < 0 {
			continue
		}
		byCase[i] = stored[k].Trials
		stored = slices.Delete(stored, k, k+1) // cases may look alike
		if slices.ContainsFunc(byCase[i], func(t plan.Trial) bool { return !fits(t, &e.plan.Cases[i]) }) {
			err = fmt.Errorf("the case %q has other steps", c.Name)
		}
	}
	if err != nil {
		return nil, i18n.Errorf("cases/%s.answers cannot be read (%v): get it again with grade init, or from your teacher",
			"cases/%s.answers is onleesbaar (%v): haal het opnieuw op met grade init, of bij je docent", e.Name, err)
	}
	return byCase, nil
}

func readAnswers(data []byte) (stored []storedCase, err error) {
	data, ok := bytes.CutPrefix(data, []byte(answersHeader))
	if !ok {
		return nil, errors.New("it is damaged, or from a newer grade")
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	// Read whole, so that the checksum is checked.
	if data, err = io.ReadAll(io.LimitReader(unzipped, maxAnswersBytes)); err == nil {
		err = gob.NewDecoder(bytes.NewReader(data)).Decode(&stored)
	}
	return stored, err
}

func fits(trial plan.Trial, c *plan.Case) bool {
	return len(trial.Items) > 0 && !slices.ContainsFunc(trial.Items, func(item plan.Item) bool {
		return item.Step < 0 || item.Step >= len(c.Steps) ||
			slices.ContainsFunc(item.Set, func(b plan.Binding) bool { return b.Input < 0 || b.Input >= len(c.Inputs) })
	})
}
