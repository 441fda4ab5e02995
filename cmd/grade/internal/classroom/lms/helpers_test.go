package lms

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"example.com/grade/cmd/grade/internal/course"
)

// All people in these tests are invented.

const (
	scrabbleSkeleton = "package scrabble\n\n// LetterScore scores.\nfunc LetterScore(c rune) int { panic(\"TODO\") }\n\nfunc BestWord(w []string) string { panic(\"TODO\") }\n"
	scrabbleBody     = "func LetterScore(c rune) int { return 1 }\n\nfunc BestWord(w []string) string { return w[0] }\n"
	scrabble         = "package scrabble\n\n" + scrabbleBody
	scrabbleOther    = scrabble + "\nvar other = 2\n"
	scrabbleHalf     = "package scrabble\n\nfunc LetterScore(c rune) int { return 1 }\n\nfunc BestWord(w []string) string { panic(\"TODO\") }\n"
	kaartenSkeleton  = "package kaarten\n\ntype Kaarten struct{}\n\nfunc NewKaarten() *Kaarten { panic(\"TODO\") }\n\nfunc (k *Kaarten) Eilanden() int { panic(\"TODO\") }\n"
	kaartenBody      = "type Kaarten struct{}\n\nfunc NewKaarten() *Kaarten { return nil }\n\nfunc (k *Kaarten) Eilanden() int { return 0 }\n"
	kaarten          = "package kaarten\n\n" + kaartenBody
	ownTests         = "package scrabble\n\nimport \"testing\"\n\nfunc TestLetter(t *testing.T) {}\n"
	program          = "package main\n\nfunc main() { println(1) }\n"
)

func exerciseOf(name, title, skeleton string) *course.Exercise {
	return &course.Exercise{Name: name, Title: title, Limits: course.DefaultLimits, Skeleton: []course.File{{Name: name + ".go", Data: []byte(skeleton)}}}
}

var (
	exScrabble = exerciseOf("scrabble", "Scrabble", scrabbleSkeleton)
	exKaarten  = exerciseOf("kaarten", "Kaarten omkeren", kaartenSkeleton)
	exSom      = exerciseOf("som", "Som", "package main\n\nfunc main() { panic(\"TODO\") }\n")

	onlyScrabble = Options{Exercises: []*course.Exercise{exScrabble}, Others: []*course.Exercise{exKaarten, exSom}}
	both         = Options{Exercises: []*course.Exercise{exKaarten, exScrabble}, Others: []*course.Exercise{exSom}}

	brussels = time.FixedZone("", 3600)
	deadline = time.Date(2026, time.January, 31, 23, 59, 59, 0, brussels)
)

func withDeadline(opts Options) Options {
	opts.Deadline = deadline
	return opts
}

// files maps a path to its content; a path that ends in a slash is a folder.
type files map[string]string

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func (f files) zip() string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		must(must(w.Create(name)).Write([]byte(f[name])))
	}
	check(w.Close())
	return b.String()
}

func (f files) writeTo(dir string) string {
	for name, content := range f {
		parent, base := path.Split(name)
		check(os.MkdirAll(filepath.Join(dir, parent), 0o700))
		if base != "" {
			check(os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
		}
	}
	return dir
}

func (f files) asFolder(t *testing.T) string { return f.writeTo(filepath.Join(t.TempDir(), "input")) }

func (f files) asZip(t *testing.T) string {
	return filepath.Join(files{"input.zip": f.zip()}.writeTo(t.TempDir()), "input.zip")
}

func (f files) under(dir string) files {
	moved := files{}
	for name, content := range f {
		moved[dir+"/"+name] = content
	}
	return moved
}

func open(t *testing.T, path string, opts Options) *Export {
	t.Helper()
	e, err := Open(path, opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { check(e.Close()) })
	return e
}

// describe gives a work's files, or "-" where it is missing.
func describe(w Work) string {
	switch {
	case w.Err != nil:
		return "error"
	case !w.Missing.IsZero():
		return "-"
	}
	var names []string
	if !w.Submission.Refusal.IsZero() {
		return "refused"
	}
	for _, f := range slices.Concat(w.Submission.Files, w.Submission.Packages) {
		names = append(names, path.Join(w.Submission.Dir, f.Name))
	}
	if w.Late {
		names = append(names, "late")
	}
	return strings.Join(names, "+")
}

func describeAll(h Handin) string {
	var works []string
	for _, w := range h.Work {
		works = append(works, describe(w))
	}
	return strings.Join(works, " | ")
}

func overview(t *testing.T, e *Export) []string {
	var lines []string
	for _, s := range e.Students {
		lines = append(lines, fmt.Sprintf("%s: %s", s.Name, describeAll(e.Load(t.Context(), s.Name, nil))))
	}
	return lines
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// mentions fails unless a line holds want or, if want is "", there are no lines.
func mentions(t *testing.T, lines []string, want string) {
	t.Helper()
	if text := strings.Join(lines, "\n"); !strings.Contains(text, want) || want == "" && text != "" {
		t.Errorf("want %q, got:\n%s", want, text)
	}
}

// loadJan loads the hand-in of one student of a class.
func loadJan(t *testing.T, f files, opts Options) Handin {
	t.Helper()
	all := f.under("jan")
	all["jan/"], all["an/x.go"] = "", scrabble
	return open(t, all.asZip(t), opts).Load(t.Context(), "jan", nil)
}

// attention returns the attention of all works in h.
func attention(h Handin) (lines []string) {
	for _, w := range h.Work {
		for _, text := range w.Attention {
			lines = append(lines, text.EN)
		}
	}
	return lines
}

// told returns all that the teacher is told of h.
func told(h Handin) []string { return append(attention(h), h.Warnings...) }

func contentOf(data []byte) func() (io.ReadCloser, error) {
	return func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
}
