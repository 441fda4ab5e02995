// Package cli is the command line. Each command has a file, which registers it.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/escape"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// The exit statuses.
const (
	exitPassed      = 0
	exitFailed      = 1
	exitCannotGrade = 2
)

// A command returns these when its report has already said what is wrong.
var (
	errNotPassed = errors.New("something did not pass")
	errNotGraded = errors.New("something could not be graded")
)

// The groups of commands in the help.
const (
	forStudents = "students"
	forTeachers = "teachers"
)

// commands makes every command, in no particular order.
var commands []func(*app) *cobra.Command

// An app is what all commands share.
type app struct {
	stdout, stderr io.Writer
	lang           i18n.Lang
	courseFlag     string
	cache          *cache.Cache // nil until it is needed
	closers        []func()
}

// Main runs the command in os.Args, and returns its exit status.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second Ctrl-C ends the process at once.
	context.AfterFunc(ctx, stop)

	// The grader's heap is small and mostly garbage: collect it less often.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(640 << 20)

	a := &app{stdout: os.Stdout, stderr: os.Stderr, lang: i18n.Detect(os.Getenv)}
	defer a.close()
	err := a.chooseLanguage(os.Args[1:])
	if err == nil {
		err = a.root().ExecuteContext(ctx)
	}
	switch {
	case err == nil:
		return exitPassed
	case ctx.Err() != nil:
		a.warn(i18n.T("interrupted", "onderbroken"))
	case errors.Is(err, errNotPassed):
		return exitFailed
	case !errors.Is(err, errNotGraded):
		a.printError(err)
	}
	return exitCannotGrade
}

// chooseLanguage reads --lang ahead of the other flags, since the help needs it.
func (a *app) chooseLanguage(args []string) (err error) {
	for i, arg := range args {
		name, ok := strings.CutPrefix(arg, "--lang=")
		if arg == "--lang" && i+1 < len(args) {
			name, ok = args[i+1], true
		}
		if arg == "--" {
			break
		}
		if ok {
			var lang i18n.Lang
			if lang, err = i18n.Parse(name); err == nil {
				a.lang = lang
			}
		}
	}
	return err
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:           "grade",
		Short:         a.lang.T("Grade Go exercises", "Kijk Go-oefeningen na"),
		Version:       versionText(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetVersionTemplate("grade {{.Version}}\n")
	root.AddGroup(
		&cobra.Group{ID: forStudents, Title: a.lang.T("For students:", "Voor studenten:")},
		&cobra.Group{ID: forTeachers, Title: a.lang.T("For teachers:", "Voor docenten:")})
	flags := root.PersistentFlags()
	flags.StringVar(&a.courseFlag, "course", "", a.lang.T(
		"the course's `folder` (default: the nearest one upwards with cases/, else the built-in course)",
		"de `map` van de cursus (standaard: de eerste map hogerop met cases/, anders de ingebouwde cursus)"))
	flags.String("lang", "", a.lang.T("the `language` of messages: en or nl (default: the system's)", "de `taal` van de meldingen: en of nl (standaard: die van het systeem)"))
	_ = root.MarkPersistentFlagDirname("course")
	_ = root.RegisterFlagCompletionFunc("lang", cobra.FixedCompletions([]string{"en", "nl"}, cobra.ShellCompDirectiveNoFileComp))
	for _, command := range commands {
		root.AddCommand(command(a))
	}
	a.localize(root)
	return root
}

// printError prints a mistake in a file bare, so that an editor can jump to it.
func (a *app) printError(err error) {
	text := escape.Text(i18n.Describe(err).In(a.lang))
	if mistake, ok := errors.AsType[*diag.Error](err); !ok || !strings.HasPrefix(err.Error(), mistake.Error()) {
		text = "grade: " + text
	}
	fmt.Fprintln(a.stderr, strings.TrimRight(text, "\n"))
}

// warn tells the user something on standard error.
func (a *app) warn(message i18n.Text) {
	fmt.Fprintln(a.stderr, "grade: "+escape.Text(message.In(a.lang)))
}

// onClose has f called when the command ends.
func (a *app) onClose(f func()) { a.closers = append(a.closers, f) }

func (a *app) close() {
	for _, f := range a.closers {
		f()
	}
	if a.cache != nil {
		// The command's work is done; a cache that is too large can wait.
		_ = a.cache.Trim()
		_ = a.cache.Close()
	}
}

func (a *app) openCache() (_ *cache.Cache, err error) {
	if a.cache == nil {
		a.cache, err = cache.Open("")
	}
	return a.cache, err
}
