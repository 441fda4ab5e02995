package main

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
)

// TestGuides checks that each guide shows the very commands that its script
// runs, and only files and output that the script has.
func TestGuides(t *testing.T) {
	for _, name := range []string{"teacher-guide", "go-course"} {
		t.Run(name, func(t *testing.T) { checkGuide(t, name) })
	}
}

func checkGuide(t *testing.T, name string) {
	guide, err := os.ReadFile("../../docs/" + name + ".md")
	if err != nil {
		t.Fatal(err)
	}
	script, err := txtar.ParseFile("../../testscripts/" + name + ".txtar")
	if err != nil {
		t.Fatal(err)
	}
	var shown []string
	for _, block := range regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$").FindAllStringSubmatch(string(guide), -1) {
		language, text := block[1], block[2]
		if language == "sh" {
			shown = append(shown, strings.Split(strings.TrimSpace(text), "\n")...)
		} else if !slices.ContainsFunc(script.Files, func(f txtar.File) bool { return strings.Contains(string(f.Data), text) }) {
			t.Errorf("no file of the script holds this block of the guide:\n%s", text)
		}
	}
	if diff := cmp.Diff(shellCommands(string(script.Comment)), shown); diff != "" {
		t.Errorf("commands (-script +guide):\n%s", diff)
	}
}

// shellCommands returns a script's runs of grade as one would type them.
func shellCommands(script string) (commands []string) {
	script = strings.ReplaceAll(script, "\ncp stdout ", " > ")
	for _, run := range regexp.MustCompile(`(?m)^status \d (.*)$`).FindAllStringSubmatch(script, -1) {
		commands = append(commands, run[1])
	}
	return commands
}
