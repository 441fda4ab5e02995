package hosted

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/txtar"

	"example.com/grade/cmd/grade/internal/host/testenv"
)

// scratch holds the grade executable, and the cache of the teacher's machine.
var scratch string

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "platform-test"); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	m.Run()
}

// buildGrade builds grade as if a teacher had added the test course to its repository.
var buildGrade = sync.OnceValues(func() ([]byte, error) {
	added := map[string]string{}
	for i, f := range txtar.Parse([]byte(testCourse + addedFiles)).Files {
		name, err := filepath.Abs(filepath.Join("../../../../..", f.Name))
		added[name] = filepath.Join(scratch, fmt.Sprint("added", i))
		if err := errors.Join(err, os.WriteFile(added[name], f.Data, 0o666)); err != nil {
			return nil, err
		}
	}
	overlay := filepath.Join(scratch, "overlay.json")
	text, err := json.Marshal(struct{ Replace map[string]string }{added})
	if err := errors.Join(err, os.WriteFile(overlay, text, 0o666)); err != nil {
		return nil, err
	}

	cmd := exec.Command("go", "build", "-trimpath", "-overlay", overlay,
		"-o", filepath.Join(scratch, "grade"), mainPackage)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	return cmd.CombinedOutput()
})

func gradeExecutable(t *testing.T) string {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("the set-ups run on Linux")
	}
	testenv.Slow(t) // with -trimpath, every package is compiled again
	if out, err := buildGrade(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return filepath.Join(scratch, "grade")
}

// secret is the input of the hidden case, and marks the reference.
const secret = "7919"

const testCourse = `
-- cases/two_fer.yaml --
limits: {case: 200ms}
cases:
  - {name: zero, run: Double(0), want: 0}
  - {name: three, run: Double(3), want: 6, points: 2}
  - {run: Double(7919), want: 15838, hidden: true, points: 4}
  - name: any
    count: 5
    given: {n: 1..50}
    run: Double(n)
-- exercises/two_fer/two_fer.go --
package two_fer

func Double(n int) int { panic("TODO") }
-- exercises/two_fer/README.md --
# Verdubbel
-- reference/two_fer/two_fer.go --
package two_fer

// Double is marked with 7919.
func Double(n int) int { return 2 * n }
`

// A sample is a submission, with its marks out of 8, and out of the 4 that are visible.
type sample struct {
	name, source   string
	score, visible float64
	says           string
}

const right = "package two_fer\n\nfunc Double(n int) int { return n + n }\n"

var samples = []sample{
	{"right", right, 8, 4, ""},
	{"wrong", "package main\n\nfunc Double(n int) int { return -n }\n", 1, 1, "Double(3)"},
	{"looping", "package two_fer\n\nfunc Double(n int) int {\n\tfor n != 0 {\n\t}\n\treturn 0\n}\n", 1, 1, "did not finish"},
	{"not compiling", "package two_fer\n\nfunc Double(n int) int { return m }\n", 0, 0, "undefined: m"},
}

// setUp runs grade setup on the test course, and returns what it wrote.
func setUp(t *testing.T, kind, name string, flags ...string) string {
	t.Helper()
	grade, dir := gradeExecutable(t), t.TempDir()
	writeCourse(t, filepath.Join(dir, "course"))
	out := filepath.Join(dir, "set up", name)
	args := append([]string{grade, "setup", kind, "--binary", grade, "--out", out}, flags...)
	teachersMachine().in(filepath.Join(dir, "course")).mustRun(t, args...)
	return out
}

func writeCourse(t *testing.T, dir string) {
	t.Helper()
	for _, f := range txtar.Parse([]byte(testCourse)).Files {
		put(t, filepath.Join(dir, f.Name), string(f.Data))
	}
}

func put(t *testing.T, name, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(name), 0o777))
	must(t, os.WriteFile(name, []byte(text), 0o666))
}

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	must(t, err)
	return string(data)
}

func readJSON(t *testing.T, name string, into any) string {
	t.Helper()
	text := read(t, name)
	must(t, json.Unmarshal([]byte(text), into))
	return text
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A machine runs commands with next to nothing in their environment.
type machine struct {
	dir, stdin string
	env        []string
}

// goCache is lent to every machine, which spares compiling the standard library.
var goCache = sync.OnceValue(func() string {
	out, _ := exec.Command("go", "env", "GOCACHE").Output()
	return strings.TrimSpace(string(out))
})

func newMachine(env ...string) machine {
	return machine{env: append([]string{"PATH=" + os.Getenv("PATH"), "GOCACHE=" + goCache()}, env...)}
}

func teachersMachine() machine { return newMachine("GRADE_CACHE=" + scratch) }

func (m machine) in(dir string) machine {
	m.dir = dir
	return m
}

func (m machine) run(t *testing.T, args ...string) (stdout, stderr string, status int) {
	t.Helper()
	var out, errs bytes.Buffer
	cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
	cmd.Dir, cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = m.dir, m.env, strings.NewReader(m.stdin), &out, &errs
	err := cmd.Run()
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		must(t, err)
	}
	return out.String(), errs.String(), cmd.ProcessState.ExitCode()
}

func (m machine) mustRun(t *testing.T, args ...string) string {
	t.Helper()
	stdout, stderr, status := m.run(t, args...)
	if status != 0 {
		t.Fatalf("%s: exit status %d\n%s%s", args, status, stdout, stderr)
	}
	return stdout
}

// checkFeedback checks what a student gets to read.
func checkFeedback(t *testing.T, s sample, feedback string) {
	t.Helper()
	if !strings.Contains(feedback, s.says) || strings.Contains(feedback, secret) {
		t.Errorf("%s: the feedback should hold %q, and not %s:\n%s", s.name, s.says, secret, feedback)
	}
}
