package batch

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/grade/cmd/grade/internal/classroom/gradebook"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/host/disk"
	"example.com/grade/cmd/grade/internal/result"
)

// A piece is a shard's folder, read.
type piece struct {
	dir string
	*record
}

// Merge joins the shards in dirs into the run that one machine would have made.
// What out leaves unsaid, it takes from the first shard. scratch is a folder
// that lasts as long as the Run.
func Merge(ctx context.Context, dirs []string, out *Output, scratch string) (*Run, error) {
	run, err := newRun(scratch)
	if err != nil {
		return nil, err
	}
	if err := run.merge(ctx, dirs, out); err != nil {
		return nil, errors.Join(err, run.Close())
	}
	return run.Marked(out.edits), nil
}

func (r *Run) merge(ctx context.Context, dirs []string, out *Output) error {
	var pieces []piece
	for _, dir := range dirs {
		if disk.Same(dir, out.Dir) {
			return fmt.Errorf("--out %s is one of the shards: give it a folder of its own", out.Dir)
		}
		p, err := readPiece(dir, r.details)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		pieces = append(pieces, p)
	}

	slices.SortStableFunc(pieces, func(a, b piece) int { return a.Shard.Index - b.Shard.Index })
	if err := cmp.Or(checkAlike(pieces), checkComplete(pieces), out.earlier.admitMerged(pieces)); err != nil {
		return err
	}
	if err := r.join(pieces); err != nil {
		return err
	}
	return r.adopt(pieces[0].Shard.form, out)
}

func readPiece(dir string, details shelf) (piece, error) {
	r, err := readResults(dir, details)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return piece{}, fmt.Errorf("%s has no %s: it is no shard, or its grading did not finish", dir, resultsFile)
	case err != nil:
		return piece{}, err
	case r.Shard == nil:
		return piece{}, fmt.Errorf("%s is no shard: it was written without --shard", dir)
	case !r.Shard.valid() || len(r.Shard.Positions) != len(r.Students) || !r.isWhole():
		return piece{}, errDamaged(dir)
	}
	return piece{dir, r}, nil
}

// readResults reads the results.json in dir, and shelves the details of its results.
func readResults(dir string, details shelf) (*record, error) {
	var results []result.Result
	var shelving error
	r, err := readRecord(filepath.Join(dir, resultsFile), func(one result.Result) {
		one, err := details.put(one)
		results, shelving = append(results, one), cmp.Or(shelving, err)
	})
	if err = cmp.Or(err, shelving); err != nil {
		return nil, err
	}
	r.Results = results
	return r, nil
}

func errDamaged(dir string) error {
	return fmt.Errorf("%s is damaged: its results are not those of its students", filepath.Join(dir, resultsFile))
}

func (r *record) isWhole() bool {
	if len(r.Exercises) == 0 || len(r.Results) != len(r.Students)*len(r.Exercises) {
		return false
	}
	for i, one := range r.Results {
		if one.Student != r.Students[i/len(r.Exercises)].Name || one.Exercise != r.Exercises[i%len(r.Exercises)].Name {
			return false
		}
	}
	return true
}

// A setting is something that all shards of a run have in common.
type setting struct {
	name, value string
	digest      bool // the value tells people nothing
}

func (r *record) settings() []setting {
	var names []string
	for _, ex := range r.Exercises {
		names = append(names, ex.Name)
	}
	deadline := "none"
	if !r.Deadline.IsZero() {
		deadline = r.Deadline.Format(time.RFC3339)
	}
	term, _ := json.Marshal(r.Term) // it was read from JSON
	settings := []setting{
		{name: "the number of shards", value: fmt.Sprint(r.Shard.Count)},
		{name: "the exercises", value: strings.Join(names, " ")},
		{name: "the version of grade", value: r.Grader},
		{name: "the version of Go", value: r.Toolchain},
		{name: "the sandbox", value: r.Sandbox},
		{name: "the seed", value: fmt.Sprint(r.Seed)},
		{name: "the deadline", value: deadline},
		{"the term", string(term), true},
		{"the gradebook", r.Shard.Gradebook + r.Shard.Column, true},
		{"the list of students", fmt.Sprint(r.Shard.Class, r.Shard.ClassSize), true},
		{"the adjustments", r.Shard.Adjustments, true},
	}
	for _, ex := range r.Exercises {
		settings = append(settings, setting{"the cases, skeleton or reference of " + ex.Name, ex.Digest, true})
	}
	return settings
}

func checkAlike(pieces []piece) error {
	first := pieces[0].settings()
	for _, p := range pieces[1:] {
		for i, s := range p.settings() {
			if s == first[i] {
				continue
			}
			what := s.name
			if !s.digest {
				what += fmt.Sprintf(" (%s and %s)", first[i].value, s.value)
			}
			return fmt.Errorf("%s and %s are not shards of one run: they differ in %s", pieces[0].dir, p.dir, what)
		}
	}
	return nil
}

// checkComplete needs the pieces in order.
func checkComplete(pieces []piece) error {
	count := pieces[0].Shard.Count
	present := make([]bool, count+1)
	for i, p := range pieces {
		if present[p.Shard.Index] {
			return fmt.Errorf("shard %v is given twice: as %s and as %s", p.Shard.Shard, pieces[i-1].dir, p.dir)
		}
		present[p.Shard.Index] = true
	}
	var absent []string
	for index := 1; index <= count; index++ {
		if !present[index] {
			absent = append(absent, Shard{index, count}.String())
		}
	}
	switch len(absent) {
	case 0:
		return nil
	case 1:
		return fmt.Errorf("shard %s is missing", absent[0])
	}
	return fmt.Errorf("the shards %s are missing", someOf(absent))
}

// join puts the pieces' students back in the class's order.
func (r *Run) join(pieces []piece) error {
	type seat struct {
		from     piece
		index    int
		position int
	}
	var seats []seat
	r.record = *pieces[0].record
	r.Shard, r.Students, r.Results = nil, nil, nil
	for _, p := range pieces {
		if err := r.takeSources(p); err != nil {
			return fmt.Errorf("%s: %w; grade that shard again", filepath.Join(p.dir, sourcesFile), err)
		}
		for e, ex := range p.Exercises {
			r.Exercises[e].Control = cmp.Or(r.Exercises[e].Control, ex.Control)
		}
		for i, position := range p.Shard.Positions {
			seats = append(seats, seat{p, i, position})
		}
	}
	slices.SortFunc(seats, func(a, b seat) int { return a.position - b.position })
	for i, s := range seats {
		if s.position != i {
			break
		}
		r.Students, r.Results = append(r.Students, s.from.Students[s.index]), append(r.Results, s.from.resultsOf(s.index)...)
	}
	if size := pieces[0].Shard.ClassSize; len(r.Students) != size || len(seats) != size {
		return fmt.Errorf("the shards are damaged: they do not hold each of the %d students once", size)
	}
	return nil
}

func (r *Run) takeSources(p piece) error {
	if _, err := r.sources.readZip(filepath.Join(p.dir, sourcesFile)); err != nil {
		return disk.Cause(err)
	}
	for _, one := range p.Results {
		for _, file := range one.Files {
			if _, ok := r.sources.find(file.SHA256); !ok {
				return fmt.Errorf("it lacks %s of %s", file.Path, one.Student)
			}
		}
	}
	return nil
}

// adopt takes over the settings of the shards or of an earlier run, and reads the gradebook.
func (r *Run) adopt(p form, out *Output) (err error) {
	out.Lang, out.Semicolons = cmp.Or(out.Lang, p.Lang), out.Semicolons || p.Semicolons
	path, options := out.Gradebook, gradebook.Options{Exercises: r.outlines(), Column: cmp.Or(out.Column, p.Column), Deadline: r.Deadline}
	for _, ex := range r.Exercises {
		if r.Term != nil && options.Deadline.IsZero() {
			options.Deadline = r.Term.Rules(ex.Name).Deadline
		}
	}
	for _, name := range p.Others {
		options.Others = append(options.Others, &course.Exercise{Name: name})
	}
	if path == "" && p.Gradebook != "" {
		if path, err = r.sources.extract(p.Gradebook, gradebookStem+filepath.Ext(filepath.Base(p.Extension))); err != nil {
			return err
		}
	}

	r.form = form{Column: options.Column, Others: p.Others, Lang: out.Lang, Semicolons: out.Semicolons}
	switch {
	case path != "":
		if r.book, err = gradebook.Read(path, options); err == nil {
			r.form.Extension = bookExtension(path)
			r.form.Gradebook, err = r.keepFile(path)
		}
	case out.Column != "":
		err = errColumnAlone
	}
	return err
}
