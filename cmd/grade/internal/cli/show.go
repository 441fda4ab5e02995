package cli

import (
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"example.com/grade/cmd/grade/internal/i18n"
	"example.com/grade/cmd/grade/internal/load"
	"example.com/grade/cmd/grade/internal/markdown"
	"example.com/grade/cmd/grade/internal/term"
)

func init() { commands = append(commands, showCommand) }

func showCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:               "show [NAME]",
		GroupID:           forStudents,
		Short:             a.lang.T("Show an exercise's statement", "Toon de opgave van een oefening"),
		Example:           "  grade show scrabble",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: a.completeExercises,
		RunE:              func(_ *cobra.Command, args []string) error { return a.show(args) },
	}
}

func (a *app) show(args []string) error {
	c, err := a.course()
	if err != nil {
		return err
	}
	name, err := c.exerciseIn(args)
	if err != nil {
		return err
	}
	if name == "" {
		return i18n.Errorf("say which exercise, as in grade show %s; there are %s", "zeg welke oefening, zoals in grade show %s; je kunt kiezen uit %s", c.names[0], listing(c.names))
	}
	statement, err := c.statement(name)
	if err != nil {
		return err
	}
	_, err = io.WriteString(a.stdout, markdown.Render(statement, term.PaletteFor(a.stdout, os.Getenv), term.Width(a.stdout)))
	return err
}

func (c *courseInUse) statement(name string) (string, error) {
	exercises, err := c.loadFor([]target{c.own(name)})
	if err != nil {
		return "", err
	}
	if strings.TrimSpace(exercises[0].Statement) == "" {
		return "", i18n.Errorf("%s has no statement: there is no %s/README.md", "%s heeft geen opgave: er is geen %s/README.md", name, load.SkeletonDir(c.fsys, name))
	}
	return exercises[0].Statement, nil
}

// own returns the student's folder for an exercise.
func (c *courseInUse) own(name string) target {
	return target{exercise: name, path: shortPath(filepath.Join(c.dir, "exercises", name))}
}

// exerciseIn returns the exercise that the one argument names, also as a path
// to its folder or file. Without one, it is the one that the user stands in, or "".
func (c *courseInUse) exerciseIn(args []string) (string, error) {
	f := finder{course: c}
	if len(args) == 0 {
		here, err := os.Getwd()
		if here == c.dir {
			return "", err
		}
		return f.named(here), err
	}
	absolute, err := filepath.Abs(args[0])
	if name := f.named(absolute); name != "" || err != nil {
		return name, err
	}
	if _, err := os.Stat(absolute); err == nil && f.named(filepath.Dir(absolute)) != "" {
		return f.named(filepath.Dir(absolute)), nil
	}
	return "", c.unknown(args[0])
}

// workingCourse returns the course in use, which must be one with a folder to work in.
func (a *app) workingCourse() (*courseInUse, error) {
	c, err := a.course()
	if err != nil || c.dir != "" {
		return c, err
	}
	// The usual slip is to forget the cd after grade init.
	entries, _ := os.ReadDir(".")
	for _, entry := range entries {
		if isDir(filepath.Join(entry.Name(), load.PristineDir(""))) {
			return nil, i18n.Errorf("you are not in your working folder; go there first, with: cd %s", "je staat niet in je werkmap; ga er eerst heen, met: cd %s", typed(entry.Name()))
		}
	}
	return nil, i18n.Errorf("you are not in a working folder: go to yours with cd, or make one with grade init FOLDER",
		"je staat niet in een werkmap: ga met cd naar de jouwe, of maak er een met grade init MAP")
}
