package cli

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"example.com/grade/cmd/grade/internal/course/store"
	"example.com/grade/cmd/grade/internal/host/disk"
	"example.com/grade/cmd/grade/internal/student/workspace"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

func init() { commands = append(commands, initCommand) }

func initCommand(a *app) *cobra.Command {
	t := a.lang
	var only []string
	cmd := &cobra.Command{
		Use:     "init DIR",
		GroupID: forStudents,
		Short:   t.T("Make a folder to work in, or bring it up to date", "Maak een map om in te werken, of werk die bij"),
		Long: t.T(`Make a folder to work in, with each exercise's statement, skeleton and cases.

Run it again to get new exercises and updated cases. It never touches your code.`,
			`Maak een map om in te werken, met de opgave, startcode en tests van elke oefening.

Voer het opnieuw uit om nieuwe oefeningen en tests te krijgen. Je eigen code blijft zoals ze is.`),
		Example: t.T("  grade init exercises-go\n  grade init .", "  grade init oefeningen\n  grade init ."),
		Args:    cobra.ExactArgs(1),
	}
	engine := a.engineFlags(cmd)
	a.exerciseFlag(cmd, &only, t.T("add only the exercise with this `name`; may be repeated", "voeg alleen de oefening met deze `naam` toe; mag herhaald worden"))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return a.initWorkspace(cmd.Context(), args[0], only, engine)
	}
	return cmd
}

func (a *app) initWorkspace(ctx context.Context, dir string, only []string, engine *engineFlags) error {
	c, err := a.courseFor(dir)
	if err != nil {
		return err
	}
	to, err := destination(c, dir)
	if err != nil {
		return err
	}
	parcels, goVersion, err := a.pack(ctx, c, only, engine)
	if err != nil {
		return err
	}
	changes, err := to.Init(parcels, cmp.Or(c.Dir, workspace.BuiltIn), goVersion)
	if err != nil {
		return err
	}
	a.tellChanges(dir, parcels, changes)
	return nil
}

// courseFor returns the course to fill dir from. A workspace cannot be brought
// up to date from itself, and the built-in course must not take the place of
// another, so then it is the course that dir came from.
func (a *app) courseFor(dir string) (*store.Course, error) {
	inUse, err := a.courseDir()
	if err != nil {
		return nil, err
	}
	m, err := workspace.ReadManifest(dir)
	switch {
	case err != nil:
		return nil, err
	case m == nil || inUse != "" && !disk.Same(inUse, dir):
		return store.Open(inUse)
	case m.Origin == workspace.BuiltIn:
		return store.Open("")
	case m.Origin != "" && isDir(filepath.Join(m.Origin, "cases")) && !disk.Same(m.Origin, dir):
		return store.Open(m.Origin)
	}
	return nil, i18n.Errorf("%s is ready to work in; to bring it up to date, say where the newer course is: grade init %s --course FOLDER",
		"in %s kun je al werken; zeg waar de nieuwere cursus staat als je wilt bijwerken: grade init %s --course MAP", dir, shellWord(dir))
}

func (a *app) tellChanges(dir string, parcels []*workspace.Parcel, changes []workspace.Change) {
	t := a.lang
	var rows [][]string
	for i, change := range changes {
		name, state := parcels[i].Name, t.T("up to date", "ongewijzigd")
		if change.New {
			state = t.T("new", "nieuw")
		} else if change.Updated {
			state = t.T("updated", "bijgewerkt")
		}
		rows = append(rows, []string{name, state})
		if change.CodeDiffers {
			a.warn(i18n.T("the skeleton of %s has changed; your code is as you left it, and the new skeleton is in %s",
				"de startcode van %s is veranderd; je eigen code is niet aangeraakt, en de nieuwe startcode staat in %s", name, filepath.Join(dir, store.PristineDir(name))))
		}
		if change.Backup != "" {
			a.warn(i18n.T("you had edited the cases, statement or data of %s; your version is now in %s",
				"je had de tests, opgave of gegevens van %s aangepast; jouw versie staat nu in %s", name, change.Backup))
		}
	}
	a.table(rows)
	a.say("\n" + t.T("Your folder is ready. Now type:", "Je map is klaar. Typ nu:") + "\n")
	if !disk.Same(dir, ".") {
		a.say("  cd " + shellWord(dir))
	}
	a.say("  grade watch")
}

// shellWord returns a path as any shell takes it, for the usual names of folders.
func shellWord(path string) string {
	if strings.ContainsAny(path, " '()&;") {
		return `"` + path + `"`
	}
	return path
}
