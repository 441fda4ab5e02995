// Package answers writes and reads cases/<name>.answers, the file that holds an
// exercise's generated trials with the reference's answers. With it, students
// who do not have the reference get the same verdicts as their teacher.
//
// The file is a header line, followed by a gzipped gob of the types in stored.go.
// It is a released format: every later version of grade must read it.
package answers

import (
	"bytes"
	"compress/gzip"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/host/cache"
)

const (
	header = "grade answers 1\n"
	// maxBytes bounds the unzipped content.
	maxBytes = 512 << 20
)

// Gob numbers types in the order in which a process first meets them. Meeting
// these first makes the same answers the same bytes, so that handing out again
// changes no file.
func init() { _ = gob.NewEncoder(io.Discard).Encode([]storedCase{}) }

// An Entry is a case that draws inputs, with its trials, or a Go test with the subtests
// that the reference passes.
type Entry struct {
	Case     *course.Case
	Trials   []plan.Trial
	Subtests []string
}

// Fingerprint identifies a case by what gives its trials a meaning: its name, the
// code of its steps and the names of its inputs, or else its Go test. Stored files hold it, so what
// goes into it must never change.
func Fingerprint(c *course.Case) string {
	parts := []string{c.Name}
	if c.Kind() == course.TestCase {
		parts = []string{"", c.Test.Package, c.Test.Name}
	}
	for _, step := range plan.Steps(c) {
		parts = append(parts, step.Run.Text)
	}
	for _, input := range plan.Inputs(c) {
		parts = append(parts, input.Name)
	}
	return cache.NewKey(parts...).String()
}

// Encode returns the content of a file that holds the entries.
func Encode(entries []Entry) ([]byte, error) {
	stored := convert(entries, func(e Entry) storedCase {
		return storedCase{Fingerprint: Fingerprint(e.Case), Trials: convert(e.Trials, storeTrial), Subtests: e.Subtests}
	})
	out := bytes.NewBufferString(header)
	zipped := gzip.NewWriter(out)
	err := errors.Join(gob.NewEncoder(zipped).Encode(stored), zipped.Close())
	return out.Bytes(), err
}

// Decode returns the trials that a file holds for each of the cases, in their
// order. A case has none if it draws no inputs, or has changed since the file was
// written. The error says why the file cannot be used.
func Decode(data []byte, cases []course.Case) ([][]plan.Trial, error) {
	stored, err := unpack(data)
	if err != nil {
		return nil, err
	}

	byCase := make([][]plan.Trial, len(cases))
	for i := range cases {
		c := &cases[i]
		fingerprint := Fingerprint(c)
		k := slices.IndexFunc(stored, func(s storedCase) bool { return s.Fingerprint == fingerprint })
		if k < 0 || !c.DrawsInputs() {
			continue
		}
		byCase[i] = convert(stored[k].Trials, storedTrial.load)
		stored = slices.Delete(stored, k, k+1) // two cases can have one fingerprint
		if !fit(byCase[i], c) {
			return nil, fmt.Errorf("the case %q has other steps", c.Name)
		}
	}
	return byCase, nil
}

// Subtests returns the subtests that a file holds for the Go test of c. It reports false if
// the file cannot be read, or does not have that test.
func Subtests(data []byte, c *course.Case) ([]string, bool) {
	stored, _ := unpack(data)
	if k := slices.IndexFunc(stored, func(s storedCase) bool { return s.Fingerprint == Fingerprint(c) }); k >= 0 {
		return stored[k].Subtests, true
	}
	return nil, false
}

func unpack(data []byte) (stored []storedCase, err error) {
	data, ok := bytes.CutPrefix(data, []byte(header))
	if !ok {
		return nil, errors.New("it is damaged, or from a newer grade")
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	// Read whole, so that the checksum is checked.
	if data, err = io.ReadAll(io.LimitReader(unzipped, maxBytes)); err == nil {
		err = gob.NewDecoder(bytes.NewReader(data)).Decode(&stored)
	}
	return stored, err
}

// fit reports whether the trials refer only to steps and inputs that c has.
func fit(trials []plan.Trial, c *course.Case) bool {
	steps, inputs := len(plan.Steps(c)), len(plan.Inputs(c))
	badBinding := func(b plan.Binding) bool { return b.Input < 0 || b.Input >= inputs }
	badItem := func(item plan.Item) bool {
		return item.Step < 0 || item.Step >= steps || slices.ContainsFunc(item.Set, badBinding)
	}
	return !slices.ContainsFunc(trials, func(t plan.Trial) bool {
		return len(t.Items) == 0 || slices.ContainsFunc(t.Items, badItem)
	})
}
