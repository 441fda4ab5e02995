package batch

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"example.com/grade/cmd/grade/internal/classroom/policy"
	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/result"
)

// A record is what results.json holds: a report, and who and what it is about.
// It holds no time of day and no path of the machine's, so it can be compared.
type record struct {
	Version   int          `json:"version"`
	Grader    string       `json:"grader"`
	Toolchain string       `json:"toolchain"`
	Sandbox   string       `json:"sandbox"`
	Seed      uint64       `json:"seed"`
	Deadline  time.Time    `json:"deadline,omitzero"`
	Term      *policy.Term `json:"term,omitempty"`
	Exercises []exercise   `json:"exercises"`
	Shard     *part        `json:"shard,omitempty"`
	Warnings  []string     `json:"warnings,omitempty"` // about the class as a whole
	Students  []student    `json:"students"`

	// Results has, for each student, one for each exercise, with its details shelved. They are
	// written and read one at a time, since as text they can take gigabytes.
	Results []result.Result `json:"-"`
}

type exercise struct {
	Name     string        `json:"name"`
	Title    string        `json:"title"`
	MaxScore float64       `json:"max_score"`
	Digest   string        `json:"digest"`
	Skeleton []result.File `json:"skeleton"`
	Control  string        `json:"control,omitempty"` // a warning, if the reference did not pass
}

type student struct {
	roster.Student
	Warnings []string `json:"warnings,omitempty"`
}

// Report returns the results, with their hidden detail, which may be shelved.
func (r *record) Report() *result.Report {
	report := &result.Report{
		Version: r.Version, Grader: r.Grader, Toolchain: r.Toolchain, Sandbox: r.Sandbox, Seed: r.Seed,
		Results: r.Results,
	}
	if r.Term != nil {
		report.Pass = r.Term.Pass
	}
	return report
}

// resultsOf returns the results of the i'th student.
func (r *record) resultsOf(i int) []result.Result {
	return r.Results[i*len(r.Exercises):][:len(r.Exercises)]
}

func (r *record) grades(name string) bool {
	return slices.ContainsFunc(r.Exercises, func(ex exercise) bool { return ex.Name == name })
}

func (r *record) roster() []roster.Student {
	students := make([]roster.Student, len(r.Students))
	for i, s := range r.Students {
		students[i] = s.Student
	}
	return students
}

// outlines returns as much of the exercises as a gradebook needs.
func (r *record) outlines() []*course.Exercise {
	outlines := make([]*course.Exercise, len(r.Exercises))
	for i, ex := range r.Exercises {
		outlines[i] = &course.Exercise{Name: ex.Name, Title: ex.Title}
	}
	return outlines
}

// AllWarnings returns those about the class, the references and each student.
func (r *Run) AllWarnings() []string {
	warnings := slices.Concat(r.controlWarnings(), r.Warnings, r.strays)
	for _, s := range r.Students {
		for _, warning := range s.Warnings {
			warnings = append(warnings, s.Name+": "+warning)
		}
	}
	return warnings
}

// attention returns a line for each attention of each result that no marker has checked.
func (r *record) attention() (lines []string) {
	for i := range r.Results {
		if !r.Results[i].NeedsAttention() {
			continue
		}
		for _, text := range r.Results[i].Attention {
			lines = append(lines, fmt.Sprintf("%s: %s: %s", r.Results[i].Student, r.Results[i].Exercise, text.EN))
		}
	}
	return lines
}

func (r *record) encode(w io.Writer) error {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(r); err != nil {
		return err
	}
	text.Truncate(text.Len() - len("\n}\n"))
	text.WriteString(",\n  \"results\": [")
	encoder.SetIndent("    ", "  ")
	for i := range r.Results {
		if i > 0 {
			text.WriteByte(',')
		}
		text.WriteString("\n    ")
		whole, err := r.Results[i].Whole()
		if err != nil {
			return err
		}
		if err := encoder.Encode(&whole); err != nil {
			return err
		}
		text.Truncate(text.Len() - len("\n"))
		if _, err := text.WriteTo(w); err != nil {
			return err
		}
	}
	text.WriteString("\n  ]\n}\n")
	_, err := text.WriteTo(w)
	return err
}

// readRecord reads a results.json, and hands each result to visit as a T.
func readRecord[T any](path string, visit func(T)) (*record, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	r, err := decodeRecord(json.NewDecoder(bufio.NewReaderSize(f, 1<<16)), visit)
	if err == nil && r.Version != result.Version {
		err = fmt.Errorf("its version is %d, not %d", r.Version, result.Version)
	}
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	if err != nil {
		return nil, fmt.Errorf("%s cannot be read as results: %w", path, err)
	}
	return r, nil
}

func decodeRecord[T any](d *json.Decoder, visit func(T)) (*record, error) {
	fields := map[string]json.RawMessage{}
	err := each(d, '{', func() error {
		key, err := d.Token()
		if err != nil {
			return err
		}
		if key != "results" {
			var value json.RawMessage
			err = d.Decode(&value)
			fields[fmt.Sprint(key)] = value
			return err
		}
		return each(d, '[', func() error {
			var one T
			err := d.Decode(&one)
			if err == nil {
				visit(one)
			}
			return err
		})
	})
	if err != nil {
		return nil, err
	}
	var r record
	rest, err := json.Marshal(fields)
	return &r, cmp.Or(err, json.Unmarshal(rest, &r))
}

// each calls read for every member of the object or array that comes next.
func each(d *json.Decoder, open json.Delim, read func() error) error {
	token, err := d.Token()
	if err == nil && token != open {
		err = fmt.Errorf("expected %v", open)
	}
	for err == nil && d.More() {
		err = read()
	}
	if err == nil {
		_, err = d.Token()
	}
	return err
}
