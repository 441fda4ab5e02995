package watch

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// A script is a course whose runs the test answers by hand.
type script struct {
	*testing.T
	dir     string
	runs    chan run
	screens chan string
	keys    chan rune
	saves   int
}

type run struct {
	name      string
	cancelled <-chan struct{}
	partial   chan result.Result
	final     chan result.Result
	fail      chan error
}

func (s *script) Grade(ctx context.Context, name string, partial func(result.Result)) (result.Result, error) {
	r := run{name, ctx.Done(), make(chan result.Result), make(chan result.Result), make(chan error)}
	for runs := s.runs; ; {
		select {
		case runs <- r:
			runs = nil
		case soFar := <-r.partial:
			partial(soFar)
		case final := <-r.final:
			return final, nil
		case err := <-r.fail:
			return result.Result{}, err
		case <-ctx.Done():
			return result.Result{}, ctx.Err()
		}
	}
}

func (s *script) Next(_ context.Context, after string) (string, error) {
	return map[string]string{"": "a", "a": "b"}[after], nil
}

func (s *script) Statement(name string) (string, error) { return "Solve *" + name + "*.", nil }

func (s *script) Write(screen []byte) (int, error) {
	s.screens <- strings.TrimPrefix(string(screen), "\x1b[H\x1b[2J")
	return len(screen), nil
}

func begin(t *testing.T, o Options, terminal bool) *script {
	s := &script{T: t, dir: t.TempDir(), runs: make(chan run), screens: make(chan string, 100)}
	for _, name := range []string{"exercises/a/a.go", "exercises/b/b.go", "cases/a.yaml"} {
		save(t, s.dir, name, "")
	}
	o.Course, o.Dir, o.Out, o.Names = s, s.dir, s, []string{"a", "b"}
	if terminal {
		s.keys = make(chan rune)
		o.Keys = s.keys
	}
	done := make(chan error)
	go func() { done <- Run(t.Context(), o) }()
	t.Cleanup(func() { must(t, await(t, done)) })
	return s
}

// save changes a file in one step, so that it starts exactly one run.
func (s *script) save(file string) {
	s.saves++
	save(s.T, s.dir, "next", strings.Repeat("x", s.saves))
	must(s.T, os.Rename(filepath.Join(s.dir, "next"), filepath.Join(s.dir, file)))
}

func (s *script) run(name string) run {
	s.Helper()
	r := await(s.T, s.runs)
	if r.name != name {
		s.Fatalf("grading %s, want %s", r.name, name)
	}
	return r
}

// see returns the next screen that is not only about being busy, which must
// have each part, and lack those that start with a !.
func (s *script) see(parts ...string) string {
	s.Helper()
	screen := await(s.T, s.screens)
	for strings.Contains(screen, "Still grading") && !strings.Contains(screen, "✗") {
		screen = await(s.T, s.screens)
	}
	for _, part := range parts {
		if text, lacks := strings.CutPrefix(part, "!"); strings.Contains(screen, text) == lacks {
			s.Fatalf("want %q in:\n%s", part, screen)
		}
	}
	return screen
}

// graded makes a result from a letter for each case: passed, wrong, uncompiled, skipped.
func graded(name, cases string) result.Result {
	r := result.Result{Exercise: name, MaxScore: float64(len(cases))}
	for i, letter := range cases {
		status := map[rune]result.CaseStatus{'p': result.Passed, 'w': result.Wrong, 'u': result.CompileError, 's': result.Skipped}[letter]
		c := result.Case{Name: fmt.Sprint("case ", i+1), Status: status, MaxScore: 1}
		if slices.Contains([]rune("wu"), letter) {
			c.Failure = &result.Failure{Message: i18n.Verbatim("It is wrong."), Hints: []string{"Look at " + c.Name, "Look harder"}}
		}
		r.Cases = append(r.Cases, c)
	}
	r.Tally()
	return r
}

func TestKeys(t *testing.T) {
	s := begin(t, Options{}, true)
	s.run("a").final <- graded("a", "pww")
	want := `a

  ✗ case 2  0/1
    It is wrong.

████████░░░░░░░░░░░░░░░░  1/3  1 of 3 cases passed

Waiting for you to save in exercises/a
[h] hint  [a] all failures  [s] statement  [p] prompt  [n] next  [q] quit
`
	if got := s.see(); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
	s.keys <- 'h'
	s.see("Look at case 2", "!Look harder", "[h]")
	s.save("exercises/a/a.go")
	s.run("a").final <- graded("a", "pww")
	s.see("Look at case 2", "!Look harder")
	s.keys <- 'H'
	s.see("Look at case 2", "Look harder", "[h] no hint")
	s.keys <- 'h'
	s.see("case 2", "!Look", "[h] hint")
	s.keys <- 'a'
	s.see("case 2", "case 3", "!Look")
	s.keys <- 's'
	s.see("Solve a.", "!case 2")
	s.keys <- 'n'
	s.run("b").final <- graded("b", "p")
	s.see("Well done", "Press n", "!Now passes")
	s.keys <- 'n'
	s.run("b").final <- graded("b", "p")
	s.see("finished every exercise")
	s.keys <- 'q'
}

func TestPromptOpensOnTheFailureThatIsShown(t *testing.T) {
	opened := make(chan string)
	s := begin(t, Options{Exercise: "a", Try: func(_ context.Context, name string, f *result.Failure) error {
		opened <- name + ": " + f.Hints[0]
		return nil
	}}, true)
	s.run("a").final <- graded("a", "pww")
	s.see("case 2")
	s.keys <- 'p'
	s.see("case 2", "![q]")
	if got, want := await(t, opened), "a: Look at case 2"; got != want {
		t.Errorf("opened on %q, want %q", got, want)
	}

	// The code may have changed meanwhile.
	s.see("case 2")
	s.run("a").final <- graded("a", "ppw")
	s.see("Now passes: case 2")
	s.keys <- 'q'
}

func TestNewsOutlastsCodeThatDoesNotCompile(t *testing.T) {
	s := begin(t, Options{Exercise: "a"}, false)
	s.run("a").final <- graded("a", "pww")
	s.see("!Now", "!\x1b", "![q]", "Look at case 2")
	s.save("exercises/a/a.go")
	s.run("a").final <- graded("a", "uuu")
	s.see("does not compile", "!Now")
	for range 2 {
		s.save("exercises/a/a.go")
		s.run("a").final <- graded("a", "wpw")
		s.see("Now passes: case 2\n", "Now fails: case 1\n")
	}
}

func TestASlowRunShowsItsFirstFailureAndYieldsToASave(t *testing.T) {
	s := begin(t, Options{Exercise: "a"}, true)
	looping := s.run("a")
	looping.partial <- graded("a", "wss")
	s.see("✗ case 1", "Still grading")
	s.save("exercises/a/a.go")
	await(t, looping.cancelled)
	s.run("a").final <- graded("a", "ppp")
	s.see("Well done")
}

func TestABrokenCaseFileIsShownUntilItIsMended(t *testing.T) {
	s := begin(t, Options{Exercise: "a"}, false)
	s.run("a").fail <- errors.New("cases/a.yaml:1:1: a mistake")
	s.see("cases/a.yaml:1:1: a mistake")
	s.save("cases/a.yaml")
	s.run("a").final <- graded("a", "p")
	s.see("Well done", "!mistake")
}

func TestWhichSavesCount(t *testing.T) {
	for _, c := range []struct {
		file   string
		follow bool
		want   string
	}{
		{"exercises/a/data/in.txt", false, "a"},
		{".grade/skeletons/a/a.go", false, "a"},
		{"cases/big/in.txt", false, "a"},
		{"exercises/b/b.go", false, ""},
		{"exercises/b/b.go", true, "b"},
		{"exercises/b/notes.txt", true, ""},
		{"exercises/scratch/main.go", true, ""},
		{"exercises/stray.go", true, ""},
	} {
		s := session{Options: Options{Names: []string{"a", "b"}, Follow: c.follow}, view: view{name: "a"}}
		if got, _ := s.affected([]string{c.file}); got != c.want {
			t.Errorf("%s, following %v: grades %q, want %q", c.file, c.follow, got, c.want)
		}
	}
}

func TestPages(t *testing.T) {
	v := view{}
	v.options.Width = 40
	text := "1\n2\n" + strings.Repeat("x", 41) + "\n4\n5\n"
	for page, want := range []string{text[:len(text)-4] + "── 1/2: [space] more  [b] back ──\n", "4\n5\n── 2/2: [space] more  [b] back ──\n"} {
		if v.page = page; v.onePage(text, 5) != want {
			t.Errorf("page %d is:\n%s", page+1, v.onePage(text, 5))
		}
	}
	if got := v.onePage(text, 6); got != text {
		t.Errorf("what fits is paged:\n%s", got)
	}
}
