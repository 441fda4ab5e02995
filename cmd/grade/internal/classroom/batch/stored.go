package batch

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/classroom/marking"
	"example.com/grade/cmd/grade/internal/classroom/overview"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/host/disk"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// A form is what it takes, beside the results and their sources, to write a run's files.
type form struct {
	Gradebook  string    `json:"gradebook,omitempty"` // its hash among the sources
	Extension  string    `json:"gradebook_extension,omitempty"`
	Column     string    `json:"column,omitempty"`
	Others     []string  `json:"other_exercises,omitempty"`
	Lang       i18n.Lang `json:"language"`
	Semicolons bool      `json:"semicolons,omitempty"`
}

// keep writes what [Reopen] needs beside results.json: the code that counts, and the form.
func (w *writer) keep(ctx context.Context) error {
	if w.Shard != nil {
		return nil
	}
	hashes := []string{w.form.Gradebook}
	for i := range w.Results {
		for _, file := range w.Results[i].Files {
			hashes = append(hashes, file.SHA256)
		}
	}
	form, err := json.Marshal(w.form)
	if err != nil {
		return err
	}
	return w.folder.write(ctx, keptFile, func(out io.Writer) error { return w.sources.writeZipOf(out, hashes, form) })
}

// Reopen returns the run whose files are in out's folder, so that it can be marked by hand and
// written again. What out leaves unsaid, it takes from that run. scratch is a folder that lasts
// as long as the Run.
func Reopen(out *Output, scratch string) (*Run, error) {
	run, err := newRun(scratch)
	if err != nil {
		return nil, err
	}
	if err := run.reopen(out); err != nil {
		return nil, errors.Join(err, run.Close())
	}
	return run, nil
}

func (r *Run) reopen(out *Output) error {
	record, err := readResults(out.Dir, r.details)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s has no %s: name the folder that was the --out of grade batch", out.Dir, resultsFile)
	case err != nil:
		return err
	case record.Shard != nil:
		return fmt.Errorf("%s is one shard of a class: join the shards with grade merge first", out.Dir)
	case !record.isWhole():
		return errDamaged(out.Dir)
	}

	r.record, r.reopened = *record, true
	form, err := r.readKept(out)
	if err != nil {
		return err
	}
	return r.adopt(form, out)
}

// readKept fills the store with what [writer.keep] wrote.
func (r *Run) readKept(out *Output) (f form, err error) {
	path := filepath.Join(out.Dir, keptFile)
	text, err := r.sources.readZip(path)
	if errors.Is(err, fs.ErrNotExist) {
		return r.salvage(out)
	}
	if err = cmp.Or(err, json.Unmarshal(text, &f)); err != nil {
		return f, fmt.Errorf("%s cannot be read: %w; run grade batch again", path, disk.Cause(err))
	}
	return f, nil
}

// salvage serves a folder without keptFile, as earlier releases wrote them. It takes the code
// from the class page, the gradebook from its filled copy, and the rest from how files look.
func (r *Run) salvage(out *Output) (f form, err error) {
	page, _ := os.ReadFile(filepath.Join(out.Dir, pageFile)) // without it, there is no code to show
	for text := range overview.PackedSources(page) {
		if _, err := r.sources.put([]byte(text)); err != nil {
			return f, err
		}
	}

	marks, _ := os.ReadFile(filepath.Join(out.Dir, csvFile))
	f.Semicolons = strings.HasPrefix(strings.TrimPrefix(string(marks), "\uFEFF"), "student;")
	if letters, _ := os.ReadDir(filepath.Join(out.Dir, feedbackFolder)); len(letters) > 0 {
		letter, _ := os.ReadFile(filepath.Join(out.Dir, feedbackFolder, letters[0].Name()))
		f.Lang = overview.LanguageOf(string(letter))
	}

	entries, _ := os.ReadDir(out.Dir)
	if i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return stem(e.Name()) == gradebookStem }); i >= 0 {
		f.Extension = filepath.Ext(entries[i].Name())
		f.Gradebook, err = r.keepFile(filepath.Join(out.Dir, entries[i].Name()))
	}
	return f, err
}

// Files returns the code that was graded for one of the run's results, in the order of its Files.
func (r *Run) Files(one *result.Result) ([]course.File, error) { return r.sources.getFiles(one.Files) }

// Marked returns a copy of r in which the given edits take the place of those that r has. The
// copy shares r's scratch files, so only r is to be closed.
func (r *Run) Marked(edits *marking.Log) *Run {
	marked := *r
	marked.Results = slices.Clone(r.Results)
	edits.Follow(r.roster(), r.Results)
	marked.strays = edits.Apply(marked.Results, r.Files)
	for i := range marked.Results {
		if b := marked.Results[i].Breakdown; r.Term == nil && b != nil && len(b.Changes) == 0 {
			marked.Results[i].Breakdown = nil // its last change was removed
		}
	}
	return &marked
}
