package batch

import (
	"context"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/classroom/overview"
	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/host/disk"
	"example.com/grade/cmd/grade/internal/report"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// A writer makes a run's files.
type writer struct {
	*Run
	out     *Output
	folder  *folder
	summary *Summary
}

// Write writes the run's files, each whole or not at all. results.json comes
// last, so that a run that stops half way is compared with the same marks again.
func (r *Run) Write(ctx context.Context, out *Output) (*Summary, error) {
	if err := out.claim(); err != nil {
		return nil, err
	}
	f, err := openFolder(out.Dir)
	if err != nil {
		return nil, err
	}
	w := &writer{r, out, f, &Summary{Warnings: r.AllWarnings(), Attention: r.attention(), run: r, dir: out.Dir}}
	for _, step := range []func(context.Context) error{
		w.gradebook, w.marks, w.feedback, w.moodle, w.page, w.export, w.keep, w.results,
	} {
		if err := step(ctx); err != nil {
			_ = f.ledger.Close()
			return nil, err
		}
	}
	if r.carried > 0 {
		w.summary.warn(fmt.Sprintf("--adjust was not given: kept %s from %s", counted(r.carried, "adjustment"), out.earlier.path))
	}
	w.summary.warn(out.earlier.losses(&r.record)...)
	w.summary.changes, w.summary.regraded = out.earlier.changes(&r.record), out.earlier.overlaps(&r.record)
	w.summary.Warnings = w.summary.Warnings[r.announced:]
	return w.summary, f.finish()
}

// moodleAdvice is needed because Moodle skips a mark that has changed since the worksheet
// was downloaded, and both feedback files and an earlier upload count as a change.
const moodleAdvice = `In Moodle, upload %s first, and any feedback files after it. Tick
"Allow updating records that have been modified more recently in Moodle than in
the spreadsheet", or Moodle skips whoever has a newer mark or feedback.`

func (w *writer) gradebook(ctx context.Context) error {
	if w.book == nil || w.Shard != nil {
		return nil
	}
	filled, err := w.book.Fill(w.roster(), w.Results)
	if err != nil {
		return err
	}
	warnings := slices.Concat(w.book.Warnings, filled.Warnings)
	for i := range warnings { // they may name a scratch copy
		warnings[i] = strings.ReplaceAll(warnings[i], w.sources.dir+string(filepath.Separator), "")
	}
	if len(filled.NotInBook) > 0 {
		warnings = append(warnings, "the gradebook has no row for: "+strings.Join(filled.NotInBook, "; "))
	}
	if len(filled.NotInClass) > 0 {
		warnings = append(warnings, "these rows of the gradebook match no student, and are unchanged: "+strings.Join(filled.NotInClass, "; "))
	}
	w.summary.warn(warnings...)
	name := gradebookStem + w.form.Extension
	if w.book.Platform == roster.Moodle {
		w.summary.advice = fmt.Sprintf(moodleAdvice, name)
	}
	w.summary.list(name, fmt.Sprintf("to upload: %d of %s marked in %q", filled.Marked, counted(len(w.book.Roster), "row"), strings.Join(w.book.Columns(), ", ")))
	return w.folder.put(ctx, name, filled.Data)
}

func (w *writer) marks(ctx context.Context) error {
	dialect := overview.Commas
	if w.out.Semicolons {
		dialect = overview.Semicolons
	}
	if err := w.folder.write(ctx, csvFile, func(out io.Writer) error { return overview.WriteCSV(out, w.Report(), dialect) }); err != nil {
		return err
	}
	w.summary.list(csvFile, "the marks; "+workbookFile+" has each case's too")
	return w.folder.write(ctx, workbookFile, func(out io.Writer) error { return overview.WriteXLSX(out, w.Report()) })
}

// textWidth fits a mail, and half of the teacher's page.
const textWidth = 80

func text(o report.Options) overview.Feedback {
	o.Width = textWidth
	return func(r result.Result) string {
		var b strings.Builder
		_ = report.Text(&b, r, o) // a Builder takes everything
		return b.String()
	}
}

func (w *writer) feedback(ctx context.Context) error {
	w.summary.list(feedbackFolder+"/", "a file for each student")
	if err := w.folder.prepare(feedbackFolder); err != nil {
		return err
	}
	put := func(name string, data []byte) error { return w.folder.put(ctx, path.Join(feedbackFolder, name), data) }
	return overview.WriteFeedback(put, w.Report(), w.letters())
}

func (w *writer) letters() overview.Letters {
	return overview.Letters{Lang: w.out.Lang, Feedback: text(report.Options{Lang: w.out.Lang}), Sources: w.Files}
}

func (w *writer) moodle(ctx context.Context) error {
	prefixes := map[string]string{}
	for _, s := range w.Students {
		if s.MoodlePrefix != "" {
			prefixes[s.Name] = s.MoodlePrefix
		}
	}
	if len(prefixes) == 0 || w.Shard != nil {
		return nil
	}
	w.summary.list(moodleFile, "to upload after the marks: the same feedback, for Moodle")
	return w.folder.write(ctx, moodleFile, func(out io.Writer) error {
		prefix := func(student string) string { return prefixes[student] }
		return overview.WriteMoodleFeedback(out, w.Report(), w.letters(), prefix)
	})
}

// Page returns what the class page needs beside the run's report.
func (r *Run) Page(warnings []string) overview.Page {
	page := overview.Page{
		Warnings: warnings, Sources: r.Files,
		Feedback: text(report.Options{Lang: i18n.English, ShowHidden: true}),
	}
	if len(r.Exercises) == 1 {
		page.Title = r.Exercises[0].Title
	}
	return page
}

func (w *writer) page(ctx context.Context) error {
	page := w.Page(w.summary.Warnings)
	w.summary.list(pageFile, "for you alone: what went wrong most, and everyone's code")
	return w.folder.write(ctx, pageFile, func(out io.Writer) error { return overview.WritePage(out, w.Report(), page) })
}

func (w *writer) export(ctx context.Context) (err error) {
	if w.out.Export == "" {
		if w.reopened {
			w.folder.retain(func(name string) bool {
				return strings.Contains(name, "/") && path.Dir(name) != feedbackFolder
			})
		}
		return nil
	}
	skeletons := map[string][]course.File{}
	for _, ex := range w.Exercises {
		if skeletons[ex.Name], err = w.sources.getFiles(ex.Skeleton); err != nil {
			return err
		}
	}
	fill := func(f *folder) error {
		put := func(name string, data []byte) error { return f.put(ctx, name, data) }
		return overview.ExportSources(put, w.Report(), w.Files, func(exercise string) []course.File {
			return skeletons[exercise]
		})
	}
	w.summary.export = w.out.Export
	if disk.Same(w.out.Export, w.out.Dir) {
		return fill(w.folder)
	}
	f, err := openFolder(w.out.Export)
	if err != nil {
		return err
	}
	if err := fill(f); err != nil {
		_ = f.ledger.Close()
		return err
	}
	return f.finish()
}

func (w *writer) results(ctx context.Context) error {
	if w.Shard != nil {
		if err := w.folder.write(ctx, sourcesFile, w.sources.writeZip); err != nil {
			return err
		}
	}
	if w.out.earlier.damage != nil {
		warning, err := w.out.earlier.setAside()
		if err != nil {
			return err
		}
		w.summary.warn(warning)
	}
	w.summary.list(resultsFile, "every case of every student, for scripts and appeals")
	return w.folder.write(ctx, resultsFile, w.encode)
}
