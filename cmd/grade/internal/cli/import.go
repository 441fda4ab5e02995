package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/grade/cmd/grade/internal/author/pyimport"
	"example.com/grade/cmd/grade/internal/course/store"
	"example.com/grade/cmd/grade/internal/host/toolchain"
	"example.com/grade/cmd/grade/internal/text/escape"
)

func init() { commands = append(commands, importCommand) }

const (
	maxImportSize     = 32 << 20 // a notebook holds its images too
	maxLeftoversShown = 10
)

func importCommand(a *app) *cobra.Command {
	var exercise string
	cmd := &cobra.Command{
		Use:     "import FILE --exercise NAME",
		Short:   a.lang.T("Turn Python doctests or assertions into a case file", "Zet Python-doctests of asserties om in een testbestand"),
		GroupID: forTeachers,
		Long: `Turn the Python doctests or assertions in FILE into a case file for the skeleton
in exercises/NAME/, on standard output. FILE is text, Markdown, HTML, a Python
script, a Jupyter notebook or one of Dodona's evaluation/*.in; - is standard input.

What cannot be translated is kept as a comment, and makes the exit status 1.`,
		Example: "  grade import opgave.md --exercise kaarten > cases/kaarten.yaml",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 || exercise == "" {
				return errors.New("import takes one file and the name of its exercise: grade import FILE --exercise NAME")
			}
			return a.importTests(cmd.Context(), args[0], exercise)
		},
	}
	cmd.Flags().StringVar(&exercise, "exercise", "", "the `name` of the exercise whose skeleton the tests are for")
	_ = cmd.RegisterFlagCompletionFunc("exercise", a.completeExercises)
	return cmd
}

func (a *app) importTests(ctx context.Context, file, name string) error {
	fsys, err := a.skeletonCourse(name)
	if err != nil {
		return err
	}
	ex, err := store.Skeleton(fsys, name)
	if err != nil {
		return err
	}
	source, err := readImportSource(file)
	if err != nil {
		return err
	}
	c, err := a.openCache()
	if err != nil {
		return err
	}
	tools, err := toolchain.Find(ctx, c, a.warn)
	if err != nil {
		return err
	}
	imported, err := pyimport.Import(ctx, tools, ex, source)
	if err != nil {
		return err
	}
	if _, err := a.stdout.Write(imported.YAML); err != nil {
		return err
	}
	a.describeImport(source.Path, imported)
	if len(imported.Leftovers) > 0 || imported.Cases == 0 {
		return errNotPassed
	}
	return nil
}

// skeletonCourse is the course in use, which before its first import may have no cases/ yet.
func (a *app) skeletonCourse(name string) (fs.FS, error) {
	if dir := filepath.Clean(a.courseFlag); isDir(filepath.Join(dir, "exercises", name)) {
		return os.DirFS(dir), nil
	}
	dir, err := a.courseDir()
	return store.Files(dir), err
}

func readImportSource(path string) (source pyimport.Source, err error) {
	file := os.Stdin
	if source.Path = "standard input"; path != "-" {
		if file, err = os.Open(path); err != nil {
			return source, err
		}
		defer file.Close()
		source.Path = path
	}
	if source.Data, err = io.ReadAll(io.LimitReader(file, maxImportSize+1)); len(source.Data) > maxImportSize {
		err = fmt.Errorf("%s is larger than the limit of %d MB", source.Path, maxImportSize>>20)
	}
	return source, err
}

func (a *app) describeImport(file string, imported *pyimport.Imported) {
	say := func(kind string, r pyimport.Remark) {
		place := fmt.Sprint(file, ":", r.Line)
		if r.Cell > 0 {
			place = file + ": " + r.String()
		}
		fmt.Fprintln(a.stderr, escape.Line(place+": "+kind+": "+r.Text))
	}
	for _, note := range imported.Notes {
		say("check", note)
	}
	for _, leftover := range imported.Leftovers[:min(len(imported.Leftovers), maxLeftoversShown)] {
		say("left over", leftover)
	}
	if more := len(imported.Leftovers) - maxLeftoversShown; more > 0 {
		fmt.Fprintf(a.stderr, "… and %d more: look for LEFT OVER in the case file\n", more)
	}
	fmt.Fprintln(a.stderr, "grade: "+imported.Summary())
}
