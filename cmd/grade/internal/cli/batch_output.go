package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"example.com/grade/cmd/grade/internal/classroom/batch"
	"example.com/grade/cmd/grade/internal/report"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/escape"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// classFlags say what to write for a class. batch and merge share them.
type classFlags struct {
	*app
	settings batch.Settings
	output   *outputFlags
	reports  []output // beside the folder's files
}

func (a *app) classFlags(cmd *cobra.Command) *classFlags {
	formats := slices.DeleteFunc(report.Formats(), func(format string) bool { return !report.SuitsBatch(format) })
	f := &classFlags{app: a, output: a.outputFlags(cmd, formats)}
	t, flags, s := a.lang, cmd.Flags(), &f.settings
	flags.StringVar(&s.Dir, "out", "", t.T("the `folder` for marks, feedback and results", "de `map` voor scores, feedback en resultaten"))
	flags.StringVar(&s.Gradebook, "gradebook", "", t.T(
		"a platform's gradebook or a roster: this `file` is copied to --out with the marks filled in",
		"het puntenboek van een platform of een klaslijst: dit `bestand` komt met de scores ingevuld in --out"))
	flags.StringVar(&s.Column, "column", "", t.T("the `header` of the gradebook's column to fill", "de `kop` van de kolom van het puntenboek die ingevuld wordt"))
	flags.BoolVar(&s.Semicolons, "semicolons", false, t.T(
		"write grades.csv with ; and decimal commas, for Dutch Excel", "schrijf grades.csv met ; en decimale komma's, voor een Nederlandstalige Excel"))
	flags.StringVar(&s.Export, "export-sources", "", t.T(
		"write everyone's code to this `folder`, for Dolos or JPlag", "schrijf ieders code naar deze `map`, voor Dolos of JPlag"))
	_ = cmd.MarkFlagDirname("out")
	_ = cmd.MarkFlagDirname("export-sources")
	return f
}

// open checks the flags, before any work is done.
func (f *classFlags) open() (_ *batch.Output, err error) {
	if f.settings.Dir == "" {
		return nil, errors.New("say with --out DIR which folder the marks go to")
	}
	if len(f.output.formats)+len(f.output.files) > 0 {
		if f.reports, err = f.output.outputs(); err != nil {
			return nil, err
		}
	}
	return batch.NewOutput(f.settings)
}

// deliver writes a run's files and reports, says how it went, and closes it.
func (f *classFlags) deliver(ctx context.Context, run *batch.Run, out *batch.Output) error {
	defer func() { _ = run.Close() }()
	summary, err := run.Write(ctx, out)
	if err != nil {
		return err
	}
	for _, warning := range summary.Warnings {
		f.warnVerbatim(warning)
	}
	for _, line := range summary.Attention {
		f.warn(i18n.T("attention: %s", "let op: %s", escape.Line(line)))
	}
	err = f.write(f.reports, func(w io.Writer, format string, o report.Options) error {
		return report.Write(w, format, run.Report(), o)
	})
	ungraded := f.warnUngradedInShort(run.Results)
	w := f.stdout
	if slices.ContainsFunc(f.reports, func(o output) bool { return o.file == "" }) {
		w = f.stderr
	}
	return cmp.Or(err, summary.Print(w), ungraded)
}

func (f *classFlags) warnVerbatim(warning string) { f.warn(i18n.Verbatim(escape.Line(warning))) }

// warnUngradedInShort is warnUngraded for a class, of which a full disk fails everyone.
func (f *classFlags) warnUngradedInShort(results []result.Result) error {
	const most = 10
	var ungraded []result.Result
	for _, r := range results {
		if r.Status == result.StatusError {
			r.Student = escape.Line(r.Student) + ":"
			ungraded = append(ungraded, r)
		}
	}
	err := f.warnUngraded(ungraded[:min(len(ungraded), most)])
	if len(ungraded) > most {
		f.warn(i18n.T("%d more could not be graded: see the notes in grades.csv", "nog %d konden niet nagekeken worden: zie de notities in grades.csv", len(ungraded)-most))
	}
	return err
}
