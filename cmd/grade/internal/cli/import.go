package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/grade/cmd/grade/internal/author/pyimport"
	"example.com/grade/cmd/grade/internal/author/verify"
	"example.com/grade/cmd/grade/internal/course/store"
	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/text/escape"
)

func init() { commands = append(commands, importCommand) }

const maxLeftoversShown = 10

func importCommand(a *app) *cobra.Command {
	var exercise string
	var engine *engineFlags
	cmd := &cobra.Command{
		Use: "import PATH... --exercise NAME",
		Short: a.lang.T("Turn Python or Dodona tests into a case file",
			"Zet tests voor Python of Dodona om in een testbestand"),
		GroupID: forTeachers,
		Long: `Turn tests into a case file for the skeleton in exercises/NAME/, on standard output.

A PATH is a file with Python doctests or assertions (text, Markdown, HTML, a
script or a notebook), a TESTed suite, an .in file with its .out file, or a
folder of these, such as that of a Dodona exercise; - is standard input.

What cannot be translated is kept as a comment, and makes the exit status 1.
So does a case that reference/NAME/ fails. Without a skeleton, use grade adopt.`,
		Example: "  grade import opgave.md --exercise kaarten > cases/kaarten.yaml",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 || exercise == "" {
				return errors.New(
					"import takes files and the name of their exercise: grade import PATH... --exercise NAME")
			}
			return a.importTests(cmd.Context(), engine, args, exercise)
		},
	}
	engine = a.engineFlags(cmd)
	cmd.Flags().StringVar(&exercise, "exercise", "", "the `name` of the exercise whose skeleton the tests are for")
	_ = cmd.RegisterFlagCompletionFunc("exercise", a.completeExercises)
	return cmd
}

func (a *app) importTests(ctx context.Context, engine *engineFlags, paths []string, name string) error {
	fsys, err := a.skeletonCourse(name)
	if err != nil {
		return err
	}
	ex, err := store.Skeleton(fsys, name)
	if err != nil {
		return err
	}
	request, err := pyimport.Open(paths, os.Stdin, string(a.lang))
	if err != nil {
		return err
	}
	g, err := a.grader(ctx, engine, ownCode)
	if err != nil {
		return err
	}

	imported, err := pyimport.Import(ctx, g.Toolchain(), ex, request)
	if err != nil {
		return err
	}
	if _, err := a.stdout.Write(imported.YAML); err != nil {
		return err
	}
	a.describeImport(request, imported)
	if imported.Cases == 0 {
		return errNotPassed
	}

	failures, err := referenceFailures(ctx, g, fsys, name, imported.YAML)
	for _, failure := range failures {
		fmt.Fprintln(a.stderr, "grade: "+escape.Line(failure))
	}
	if err == nil && len(imported.Leftovers)+len(failures) > 0 {
		return errNotPassed
	}
	return err
}

// referenceFailures runs the exercise's reference, if it has one, on a case file that is not in the course yet.
func referenceFailures(ctx context.Context, g *grader.Grader, fsys fs.FS, name string, cases []byte) ([]string, error) {
	ex, err := store.WithCases(fsys, name, cases)
	if err != nil || len(ex.Reference) == 0 {
		return nil, err
	}
	prepared, err := g.Prepare(ctx, ex)
	if err != nil {
		return []string{"the reference could not be run: " + err.Error()}, ctx.Err()
	}
	defer prepared.Close()
	return verify.Failures(ctx, prepared), ctx.Err()
}

// skeletonCourse is the course in use, which before its first import may have no cases/ yet.
func (a *app) skeletonCourse(name string) (fs.FS, error) {
	if dir := filepath.Clean(a.courseFlag); isDir(filepath.Join(dir, "exercises", name)) {
		return os.DirFS(dir), nil
	}
	dir, err := a.courseDir()
	return store.Files(dir), err
}

func (a *app) describeImport(request pyimport.Request, imported *pyimport.Imported) {
	say := func(kind string, r pyimport.Remark) {
		file := cmp.Or(r.File, request.Sources[0].Path)
		place := fmt.Sprint(file, ":", r.Line)
		if r.File = ""; r.Cell > 0 {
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
