package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// localize puts what cobra says by itself in the user's language and in plain words.
func (a *app) localize(root *cobra.Command) {
	t := a.lang
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	root.PersistentFlags().BoolP("help", "h", false, t.T("show this help", "toon deze hulp"))
	root.Flags().BoolP("version", "v", false, t.T("show the version", "toon de versie"))
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error { return withHelp(cmd, flagError(cmd, err)) })
	if t == i18n.Dutch {
		root.SetUsageTemplate(dutchUsage(root.UsageTemplate()))
	}
	// With a Run of its own, the root gets to word an unknown command.
	root.Args = func(_ *cobra.Command, args []string) error {
		if len(args) > 0 {
			return unknownCommand(root, args[0])
		}
		return nil
	}
	root.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Short, cmd.Long = t.T("Explain a command", "Leg een commando uit"), ""
			cmd.Args = func(_ *cobra.Command, args []string) error {
				if found, _, _ := root.Find(args); len(args) > 0 && found == root {
					return unknownCommand(root, args[0])
				}
				return nil
			}
			continue
		case "completion":
			cmd.Short = t.T("Write a script that completes commands in your shell", "Schrijf een script dat commando's aanvult in je shell")
		}
		wordArgumentErrors(cmd)
	}
}

func dutchUsage(template string) string {
	return strings.NewReplacer(
		"Usage:", "Gebruik:", "Aliases:", "Andere namen:", "Examples:", "Voorbeelden:",
		"Available Commands:", "Commando's:", "Additional Commands:", "Andere commando's:",
		"Global Flags:", "Algemene opties:", "Flags:", "Opties:",
		`Use "{{.CommandPath}} [command] --help" for more information about a command.`,
		`Typ "{{.CommandPath}} [commando] --help" voor meer uitleg over een commando.`,
		"[command]", "[commando]",
		"{{.UseLine}}", "{{dutch .UseLine}}", "FlagUsages |", "FlagUsages | dutch |",
	).Replace(template)
}

func init() {
	cobra.AddTemplateFunc("dutch", func(s string) string {
		return strings.NewReplacer("[flags]", "[opties]", "(default ", "(standaard ").Replace(s)
	})
}

func withHelp(cmd *cobra.Command, err error) error {
	return i18n.Errorf("%v; see %s --help", "%v; zie %s --help", err, cmd.CommandPath())
}

func unknownCommand(root *cobra.Command, name string) error {
	var names []string
	for _, cmd := range root.Commands() {
		if !cmd.Hidden {
			names = append(names, cmd.Name())
		}
	}
	if nearest := diag.Nearest(name, names); nearest != "" {
		return i18n.Errorf("there is no command %q; did you mean grade %s?", "er is geen commando %q; bedoelde je grade %s?", name, nearest)
	}
	return withHelp(root, i18n.Errorf("there is no command %q", "er is geen commando %q", name))
}

// wordArgumentErrors rewords cobra's complaints about the number of arguments.
func wordArgumentErrors(cmd *cobra.Command) {
	for _, sub := range cmd.Commands() {
		wordArgumentErrors(sub)
	}
	accepts := cmd.Args
	if accepts == nil {
		return
	}
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		err := accepts(cmd, args)
		if err == nil || !isCobrasOwn(err) {
			return err
		}
		usage := cmd.Parent().CommandPath() + " " + cmd.Use
		for n, extra := range slices.Backward(args) {
			if accepts(cmd, args[:n]) != nil {
				continue
			}
			if n > 0 {
				return i18n.Errorf("%q is one argument too many for %s; put a name with spaces in it between \"quotes\"",
					"%q is een argument te veel voor %s; zet een naam met spaties tussen \"aanhalingstekens\"", extra, usage)
			}
			return withHelp(cmd, i18n.Errorf("%s takes no argument such as %q", "%s verwacht geen argument zoals %q", usage, extra))
		}
		if example, _, _ := strings.Cut(strings.TrimSpace(cmd.Example), "\n"); example != "" {
			return i18n.Errorf("an argument is missing: it is %s, as in %s", "er ontbreekt een argument: het is %s, zoals in %s", usage, example)
		}
		return i18n.Errorf("an argument is missing: it is %s", "er ontbreekt een argument: het is %s", usage)
	}
}

// isCobrasOwn goes by the text, as those errors have no type.
func isCobrasOwn(err error) bool {
	return strings.Contains(err.Error(), " arg(s)") || strings.HasPrefix(err.Error(), "unknown command ")
}

func flagError(cmd *cobra.Command, err error) error {
	if e, ok := errors.AsType[*pflag.NotExistError](err); ok {
		name, written := e.GetSpecifiedName(), "--"+e.GetSpecifiedName()
		if letters := e.GetSpecifiedShortnames(); letters != "" {
			name, written = letters, "-"+letters
		}
		var names []string
		cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
		if nearest := diag.Nearest(name, names); nearest != "" {
			return i18n.Errorf("unknown flag: %s (did you mean --%s?)", "onbekende optie: %s (bedoelde je --%s?)", written, nearest)
		}
		return i18n.Errorf("unknown flag: %s", "onbekende optie: %s", written)
	}
	if e, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		return i18n.Errorf("--%s needs a value after it", "na --%s moet een waarde staan", e.GetFlag().Name)
	}
	if e, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		if kind := e.GetFlag().Value.Type(); strings.Contains(kind, "int") && !strings.Contains(kind, "Slice") {
			return i18n.Errorf("--%s takes a whole number in its range, not %q", "--%s verwacht een geheel getal binnen zijn bereik, niet %q", e.GetFlag().Name, e.GetValue())
		}
	}
	return err
}
