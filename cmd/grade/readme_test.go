package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/grade"
)

// readmeBlock returns the README's fenced block that starts with prefix.
func readmeBlock(t *testing.T, prefix string) string {
	readme, err := os.ReadFile("../../README.md")
	if err != nil {
		t.Fatal(err)
	}
	for part := range strings.SplitSeq(string(readme), "```") {
		if _, block, _ := strings.Cut(part, "\n"); strings.HasPrefix(block, prefix) {
			return block
		}
	}
	t.Fatalf("no block in the README starts with %q", prefix)
	return ""
}

func TestReadmeShowsWhatGradeDoes(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	solution, err := grade.Course.ReadFile("reference/scrabble/scrabble.go")
	err = errors.Join(err, os.CopyFS(dir, grade.Course),
		os.WriteFile(filepath.Join(dir, "scrabble.go"), []byte(strings.Replace(string(solution), ">= n", "> n", 1)), 0o666),
		os.WriteFile(filepath.Join(dir, "cases", "kaarten.yaml"), []byte(readmeBlock(t, "cases:")), 0o666))
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command("grade", "check", "--lang", "en", "scrabble.go", "reference/kaarten")
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GRADE_CACHE="+t.TempDir())
	out, _ := cmd.CombinedOutput()
	for _, want := range []string{readmeBlock(t, "  ✗ "), " 2/2  1 of 1 case passed"} {
		if !strings.Contains(string(out), want) {
			t.Errorf("grade does not print\n%s\nbut\n%s", want, out)
		}
	}
}
