package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"example.com/grade/cmd/grade/internal/classroom/batch"
	"example.com/grade/cmd/grade/internal/classroom/review"
	"example.com/grade/cmd/grade/internal/text/escape"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

func init() { commands = append(commands, reviewCommand) }

type reviewFlags struct {
	app       *app
	settings  batch.Settings
	marker    string
	port      int
	noBrowser bool
}

func reviewCommand(a *app) *cobra.Command {
	f, t := &reviewFlags{app: a}, a.lang
	cmd := &cobra.Command{
		Use:     "review DIR",
		GroupID: forTeachers,
		Short: t.T("Mark a graded class by hand, in the browser",
			"Beoordeel een nagekeken klas met de hand, in de browser"),
		Long: t.T(`Mark a graded class by hand, in the browser: rubrics, changes and comments.

DIR is the --out of grade batch or merge. Every edit is saved at once, in
DIR/review/NAME.jsonl, and the marks, the gradebook and the feedback follow.
The first line of the output is the address to open. It works on this machine
only, and holds a secret. Ctrl-C stops the server.`,
			`Beoordeel een nagekeken klas met de hand, in de browser: rubrics, aanpassingen en opmerkingen.

DIR is de --out van grade batch of merge. Elke wijziging wordt meteen bewaard, in
DIR/review/NAAM.jsonl, en de scores, het puntenboek en de feedback volgen vanzelf.
De eerste regel van de uitvoer is het adres dat je opent. Het werkt alleen op deze
computer en bevat een geheime code. Ctrl-C stopt de server.`),
		Example: "  grade review marks\n  grade review marks --marker ann --no-browser",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("review takes one folder, the --out of grade batch; see grade review --help")
			}
			if f.settings.Dir = args[0]; cmd.Flags().Changed("lang") {
				f.settings.Lang = a.lang
			}
			return f.run(cmd.Context())
		},
	}

	flags := cmd.Flags()
	flags.StringVar(&f.marker, "marker", "", t.T(
		"the `name` under which your edits are saved (default: your account's)",
		"de `naam` waaronder je wijzigingen bewaard worden (standaard: die van je account)"))
	flags.BoolVar(&f.noBrowser, "no-browser", false, t.T("do not open the address", "open het adres niet"))
	flags.IntVar(&f.port, "port", 0, t.T(
		"the `number` of the port (default: any that is free)",
		"het `nummer` van de poort (standaard: een vrije poort)"))
	flags.StringVar(&f.settings.Gradebook, "gradebook", "", t.T(
		"fill in this `file` instead of the gradebook that batch was given",
		"vul dit `bestand` in, in plaats van het puntenboek dat batch kreeg"))
	flags.StringVar(&f.settings.Column, "column", "", t.T(
		"the `header` of the gradebook's column to fill",
		"de `kop` van de kolom van het puntenboek die ingevuld wordt"))
	return cmd
}

func (f *reviewFlags) run(ctx context.Context) error {
	out, err := batch.NewOutput(f.settings)
	if err != nil {
		return err
	}
	defer out.Close()
	c, err := f.app.openCache()
	if err != nil {
		return err
	}
	scratch, err := c.TempDir()
	if err != nil {
		return err
	}
	run, err := batch.Reopen(out, scratch)
	if err != nil {
		return err
	}
	defer func() { _ = run.Close() }()

	session, err := review.Open(run, out, cmp.Or(strings.TrimSpace(f.marker), accountName(), "marker"))
	if err != nil {
		return err
	}
	if err := f.serve(ctx, session); err != nil {
		return err
	}

	summary, err := session.Finish(context.WithoutCancel(ctx))
	if err != nil {
		f.app.printError(fmt.Errorf("%w; your edits are saved, and the marks follow at the next grade review or batch",
			err))
		return errNotGraded
	} else if summary == nil {
		return nil
	}
	for _, warning := range summary.Warnings {
		f.app.warn(i18n.Verbatim(escape.Line(warning)))
	}
	return summary.Print(f.app.stdout)
}

func (f *reviewFlags) serve(ctx context.Context, session *review.Session) error {
	server, err := review.Listen(ctx, session, f.port)
	if err != nil {
		return err
	}
	fmt.Fprintln(f.app.stdout, server.Address())
	f.app.warn(i18n.T("your edits are saved in %s; press Ctrl-C when you are done",
		"je wijzigingen worden bewaard in %s; druk op Ctrl-C als je klaar bent", session.File()))
	if !f.noBrowser && openBrowser(server.Address()) != nil {
		f.app.warn(i18n.T("no browser could be started: open the address yourself",
			"er kon geen browser gestart worden: open het adres zelf"))
	}
	return server.Serve(ctx)
}

// accountName returns the name of the user's account, without Windows's domain, or "".
func accountName() string {
	name := os.Getenv("USER")
	if u, err := user.Current(); err == nil {
		name = u.Username
	}
	return name[strings.LastIndex(name, `\`)+1:]
}

// openBrowser has the system open an address. The browser outlives this process.
func openBrowser(address string) error {
	command := []string{"xdg-open"}
	switch runtime.GOOS {
	case "darwin":
		command = []string{"open"}
	case "windows":
		command = []string{"rundll32", "url.dll,FileProtocolHandler"}
	}
	cmd := exec.CommandContext(context.Background(), command[0], append(command[1:], address)...)
	if err := cmd.Start(); err != nil {
		return err
	}
	go func() { _ = cmd.Wait() }()
	return nil
}
