package cli

import (
	"bufio"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/report"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
	"example.com/grade/cmd/grade/internal/text/term"
)

// outputFlags say which reports to write, and where.
type outputFlags struct {
	formats, files []string
	known          []string
}

// An output is one report. Without a file, it goes to standard output.
type output struct{ format, file string }

// outputFlags adds --format and --output, for the known formats.
func (a *app) outputFlags(cmd *cobra.Command, known []string) *outputFlags {
	f := &outputFlags{known: known}
	cmd.Flags().StringArrayVar(&f.formats, "format", nil, a.lang.T(
		"the report's `format`: %s; repeat it as FORMAT=FILE to write several",
		"het `formaat` van het verslag: %s; herhaal als FORMAAT=BESTAND om er meerdere te schrijven", strings.Join(known, ", ")))
	cmd.Flags().StringArrayVarP(&f.files, "output", "o", nil, a.lang.T("write the report to this `file`", "schrijf het verslag naar dit `bestand`"))
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(known, cobra.ShellCompDirectiveNoFileComp))
	return f
}

// outputs pairs each --output with the next --format that names no file itself.
// Call it before the work, so that a slip in the flags wastes none.
func (f *outputFlags) outputs() ([]output, error) {
	formats, files := f.formats, f.files
	if len(formats) == 0 {
		formats = []string{"text"}
	}
	var outputs []output
	for _, spec := range formats {
		var o output
		if o.format, o.file, _ = strings.Cut(spec, "="); o.file == "" && len(files) > 0 {
			o.file, files = files[0], files[1:]
		}
		if o.file == "-" {
			o.file = ""
		}
		switch {
		case !slices.Contains(f.known, o.format):
			return nil, i18n.Errorf("there is no format %q here: choose from %s", "het formaat %q bestaat hier niet: kies uit %s", o.format, strings.Join(f.known, ", "))
		case slices.ContainsFunc(outputs, func(other output) bool { return filepath.Clean(other.file) == filepath.Clean(o.file) }):
			return nil, i18n.Errorf("two reports would go to the same place: give %s a file of its own, with --format %[1]s=FILE",
				"twee verslagen zouden op dezelfde plaats terechtkomen: geef %s een eigen bestand, met --format %[1]s=BESTAND", o.format)
		}
		outputs = append(outputs, o)
	}
	if len(files) > 0 {
		return nil, i18n.Errorf("--output %s has no --format to go with it", "bij --output %s hoort geen --format", files[0])
	}
	return outputs, nil
}

// showsSteps reports whether any of the outputs shows the steps of a case that has passed.
func showsSteps(outputs []output) bool {
	return slices.ContainsFunc(outputs, func(o output) bool { return o.format == "exercism" })
}

// reportOptions returns the options for a report that goes to w.
func (a *app) reportOptions(w io.Writer) report.Options {
	return report.Options{Lang: a.lang, Color: term.PaletteFor(w, os.Getenv).Color, Width: term.Width(w), Getenv: os.Getenv}
}

// write has render fill each output. A file appears whole or not at all.
func (a *app) write(outputs []output, render func(w io.Writer, format string, o report.Options) error) error {
	var errs []error
	for _, out := range outputs {
		if out.file == "" {
			w := bufio.NewWriter(a.stdout)
			errs = append(errs, render(w, out.format, a.reportOptions(a.stdout)), w.Flush())
			continue
		}
		_ = os.MkdirAll(filepath.Dir(out.file), 0o777) // if this fails, so does the writing
		errs = append(errs, cache.WriteFile(out.file, func(w io.Writer) error { return render(w, out.format, a.reportOptions(w)) }))
	}
	return errors.Join(errs...)
}

// warnUngraded says on standard error which results are the grader's own
// failure, and returns errNotGraded if there are any.
func (a *app) warnUngraded(results []result.Result) (err error) {
	for _, r := range results {
		if r.Status == result.StatusError {
			a.warn(i18n.T("%s could not be graded: %s", "%s kon niet nagekeken worden: %s", strings.TrimSpace(r.Student+" "+r.Exercise), r.Reason))
			err = errNotGraded
		}
	}
	return err
}
