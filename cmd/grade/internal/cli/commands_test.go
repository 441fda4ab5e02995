package cli

import (
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"example.com/grade/cmd/grade/internal/text/i18n"
)

// TestCommandsPage holds docs/commands.md to the command line, both ways. A
// flag's row names it in the first cell, and its commands in the second.
func TestCommandsPage(t *testing.T) {
	data, err := os.ReadFile("../../../../docs/commands.md")
	if err != nil {
		t.Fatal(err)
	}
	page, flagName := string(data), regexp.MustCompile(`--[a-z-]+`)
	documented := map[string]bool{} // "check --hints"
	for _, row := range regexp.MustCompile("(?m)^\\| (`-.*?) \\| (.*?) \\|").FindAllStringSubmatch(page, -1) {
		for _, flag := range flagName.FindAllString(row[1], -1) {
			for command := range strings.SplitSeq(row[2], ", ") {
				documented[command+" "+flag] = true
			}
		}
	}

	root := (&app{stdout: io.Discard, stderr: io.Discard, lang: i18n.English}).root()
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	actual := map[string]bool{}
	addFlags := func(command, usages string) {
		for _, m := range regexp.MustCompile(`(?m)^ +(?:-\w, )?(--[a-z-]+)`).FindAllStringSubmatch(usages, -1) {
			actual[command+" "+m[1]] = true
		}
	}
	addFlags("all", root.PersistentFlags().FlagUsages())
	for _, cmd := range slices.DeleteFunc(slices.Clone(root.Commands()), func(c *cobra.Command) bool { return c.Hidden }) {
		row := regexp.MustCompile("(?m)^\\| \\[?`grade " + cmd.Name() + "\\b.*").FindString(page)
		if row == "" {
			t.Errorf("grade %s has no row", cmd.Name())
		}
		addFlags(cmd.Name(), cmd.LocalFlags().FlagUsages())
		for _, sub := range cmd.Commands() {
			if !strings.Contains(row, sub.Name()) {
				t.Errorf("the row of grade %s does not name %s", cmd.Name(), sub.Name())
			}
			addFlags(cmd.Name(), sub.LocalFlags().FlagUsages())
		}
	}

	for flag := range actual {
		if !documented[flag] {
			t.Errorf("%s is not on the page", flag)
		}
	}
	for flag := range documented {
		if !actual[flag] {
			t.Errorf("%s is on the page, but does not exist", flag)
		}
	}
}
