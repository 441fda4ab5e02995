package try

import (
	"context"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/store"
	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/host/sandbox"
)

// A student has a session, and a solution that they can save anew.
type student struct {
	*testing.T
	session *Session
	source  string
	screen  strings.Builder
}

func newStudent(t *testing.T, source string) *student {
	t.Helper()
	ex, err := store.Exercise(fstest.MapFS{
		"cases/f.yaml": {Data: []byte(`helpers: |
  func open() int { return 7 }
  func secret() int { return 8 }
cases:
  - {run: F(open()), want: 1}
  - {run: F(secret()), want: 1, hidden: true}
`)},
		"exercises/f/f.go": {Data: []byte("package f\nfunc F(n int) int { panic(\"TODO\") }\n")},
	}, "f")
	if err != nil {
		t.Fatal(err)
	}
	c, err := cache.Open("")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.Close() })
	g, err := grader.New(t.Context(), c, grader.Config{Sandbox: sandbox.None})
	if err != nil {
		t.Fatal(err)
	}

	s := &student{T: t, source: source}
	s.session = New(Options{Grader: g, Exercise: ex, Out: &s.screen, Read: func(context.Context) (course.Submission, error) {
		return course.Submission{Files: []course.File{{Name: "f.go", Data: []byte("package f\n" + s.source)}}}, nil
	}})
	t.Cleanup(s.session.Close)
	return s
}

// types runs a step, and returns what it shows.
func (s *student) types(step string) string {
	s.Helper()
	s.screen.Reset()
	if err := s.session.Run(s.Context(), []string{step}, strings.NewReader("")); err != nil {
		s.Fatal(err)
	}
	return strings.TrimSuffix(s.screen.String(), "\n")
}

func (s *student) sees(step, want string) {
	s.Helper()
	if got := s.types(step); got != want {
		s.Errorf("%s shows %q, want %q", step, got, want)
	}
}

func TestSavedChangesCount(t *testing.T) {
	t.Parallel()
	s := newStudent(t, "func F(n int) int { return n + 1 }\nfunc gone() int { return 0 }")
	s.sees("a := F(open())", "")
	s.sees("b := gone()", "")
	s.source = "func F(n int) int { return n + 2 }"
	s.sees("a", "Your code has changed; the new version is used.\n"+
		"This earlier step no longer works, and is forgotten: b := gone()\n9")
	if got := s.types("secret()"); !strings.HasPrefix(got, "undefined: secret") {
		t.Errorf("a hidden case's helper shows %q", got)
	}
}

func TestVariablesKeepTheirValues(t *testing.T) {
	t.Parallel()
	s := newStudent(t, "import \"math/rand/v2\"\nfunc F(n int) int { return rand.IntN(n) }")
	s.sees("drawn := F(1 << 30)", "")
	s.sees("drawn", s.types("drawn"))

	s.sees("a := []int{1, 2}; b := a[:1]", "")
	s.sees("b[0] = 5", "")
	s.sees(`a := strconv.Atoi("x")`, `error: strconv.Atoi: parsing "x": invalid syntax`)
	s.sees("a", "[5, 2]")
}

func TestStepsThatChangeNothingAreNotRepeated(t *testing.T) {
	t.Parallel()
	s := newStudent(t, "func F(n int) int { return n + 1 }")
	s.sees("n := 1", "")
	s.sees("F(n)", "2")
	if got := codeOf(s.session.memory); !slices.Equal(got, []string{"n := 1"}) {
		t.Errorf("the steps %q are repeated", got)
	}
}

func TestGoesOn(t *testing.T) {
	for code, want := range map[string]bool{
		"f(1,": true, "if a {": true, "1 +": true, "`raw": true, "k.": true, "/* a": true,
		"f(1)": false, "n++": false, `f("(")`: false, `f("a)`: false, "f() // (": false, "f())": false,
		"for x in y:": false, "go run .": false,
	} {
		if got := goesOn(code); got != want {
			t.Errorf("goesOn(%q) = %v", code, got)
		}
	}
}

func TestProgramArgs(t *testing.T) {
	got, ok := programArgs(`go run . -n  'a b' '' "c'd" 'e'\''f'`)
	if want := []string{"-n", "a b", "", "c'd", "e'f"}; !ok || !slices.Equal(got, want) {
		t.Errorf("got %q, %v, want %q", got, ok, want)
	}
}
