package cli

import (
	"context"
	"os"
	"path/filepath"

	"example.com/grade/cmd/grade/internal/course/store"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// ownTarget returns the student's folder for an exercise.
func ownTarget(c *store.Course, name string) target {
	return target{exercise: name, path: shortPath(filepath.Join(c.Dir, "exercises", name))}
}

// exerciseIn returns the exercise that the one argument names, also as a path
// to its folder or file. Without one, it is the one that the user stands in, or "".
func exerciseIn(c *store.Course, args []string) (string, error) {
	f := finder{course: c}
	if len(args) == 0 {
		here, err := os.Getwd()
		if here == c.Dir {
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
	return "", c.Unknown(args[0])
}

// workingCourse returns the course in use, which must be one with a folder to work in.
func (a *app) workingCourse() (*store.Course, error) {
	c, err := a.course()
	if err != nil || c.Dir != "" {
		return c, err
	}
	return nil, i18n.Errorf("you are not in your working folder; %s", "je staat niet in je werkmap; %s", wayToWorkspace())
}

// wayToWorkspace is advice for one who stands outside it. The usual slip is to
// forget the cd after grade init.
func wayToWorkspace() i18n.Text {
	entries, _ := os.ReadDir(".")
	for _, entry := range entries {
		if isDir(filepath.Join(entry.Name(), store.PristineDir(""))) {
			return i18n.T("go to your work first, with: cd %s", "ga eerst naar je werk, met: cd %s", shellWord(entry.Name()))
		}
	}
	return i18n.T("grade init FOLDER makes a place to work in", "grade init MAP maakt een map om in te werken")
}

// refuseMistakes returns the mistakes in the named exercises' cases, which stop
// every command. Those in types go unseen where nothing can be graded, since a
// statementOf can be read without Go.
func (a *app) refuseMistakes(ctx context.Context, c *store.Course, engine *engineFlags, names ...string) error {
	var targets []target
	for _, name := range names {
		targets = append(targets, ownTarget(c, name))
	}
	exercises, err := c.LoadFor(solutions(targets))
	if err != nil {
		return err
	}
	if g, unavailable := a.grader(ctx, engine, ownCode); unavailable == nil {
		_, err = a.prepareFor(ctx, g, c, targets, exercises)
	}
	return err
}
