package grader

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"example.com/grade/cmd/grade/internal/host/sandbox"
	"example.com/grade/cmd/grade/internal/host/testenv"
	"example.com/grade/cmd/grade/internal/report"
	"example.com/grade/cmd/grade/internal/result"
)

// allReports returns r in every format.
func allReports(t *testing.T, r result.Result, showHidden bool) string {
	t.Helper()
	var text strings.Builder
	for _, format := range report.Formats() {
		options := report.Options{Verbose: true, ShowHidden: showHidden, Getenv: func(string) string { return "" }}
		if err := report.Write(&text, format, &result.Report{Results: []result.Result{r}}, options); err != nil {
			t.Fatal(err)
		}
	}
	return text.String()
}

// The sources here neither read input nor import os, and the cases need no
// files: any of those forces a new process, whatever the state hash says.
func TestCasesAreJudgedAsIfAlone(t *testing.T) {
	t.Parallel()
	e := prepare(t, `
-- cases/state.yaml --
helpers: |
  var steps []int
cases:
  - {run: Next(), want: 1}
  - {run: Next(), want: 1}
  - {run: Next(), want: 2}
  - steps: [{run: Next()}, {run: Next(), want: 2}]
  - {run: 'steps = append(steps, 1)'}
  - {run: len(steps), want: 0}
-- exercises/state/state.go --
package state

func Next() int { panic("TODO") }
`, Config{})
	var tests [][2]string
	for _, source := range []string{
		"var n int; func Next() int { n++; return n }",
		"var x float64; func Next() int { x++; return int(x) }",
		"var again bool; func Next() int { if again { return 2 }; again = true; return 1 }",
		`var text string; func Next() int { text += "x"; return len(text) }`,
		"var next = func() func() int { n := 0; return func() int { n++; return n } }(); func Next() int { return next() }",
		"var seen = map[int]bool{}; func Next() int { seen[len(seen)] = true; return len(seen) }",
		"var count = map[int]int{0: 0}; func Next() int { count[0]++; return count[0] }",
		"var spare = make([]int, 0, 1); func Next() int { spare[:1][0]++; return spare[:1][0] }",
		"var box any = &struct{ p *int }{new(int)}; func Next() int { p := box.(*struct{ p *int }).p; *p++; return *p }",
		"var table [100000]int; func Next() int { table[99999]++; return table[99999] }",
		"var c = make(chan int, 9); func Next() int { c <- 0; return len(c) }",
		"var m sync.Map; func Next() int { if _, again := m.LoadOrStore(0, 0); again { return 2 }; return 1 }",
		"func Next() int { unicode.Upper.LatinOffset += 1000; return unicode.Upper.LatinOffset / 1000 }",
	} {
		tests = append(tests, [2]string{withImports(source), "passed passed wrong passed passed passed"})
	}
	checkStatuses(t, e, tests)
}

func TestCasesShareNoInputFilesOrEnvironment(t *testing.T) {
	t.Parallel()
	e := prepare(t, `
-- cases/state.yaml --
cases:
  - {run: Next(), want: 1}
  - {run: Next(), want: 1}
  - {run: Next(), want: 2}
  - steps: [{run: Next()}, {run: Next(), want: 2}]
  - {run: Read(), stdin: "a\nb\n", want: a}
  - {run: Read(), stdin: "c\n", want: c}
  - {run: Read(), want: ""}
  - {run: 'os.Setenv("LEFT", "x"); os.Mkdir("d", 0o700); os.Chdir("d")'}
  - {run: 'os.Getenv("LEFT") + string(os.ReadFile("given"))', files: {given: here}, want: here}
-- exercises/state/state.go --
package state

func Next() int { panic("TODO") }
func Read() string { panic("TODO") }
`, Config{})
	const count = "var n int; func Next() int { n++; return n }\n"
	const scan = "\nfunc Read() (s string) { fmt.Scan(&s); return s }"
	var tests [][2]string
	for _, source := range []string{
		count + "var in = bufio.NewScanner(os.Stdin); func Read() string { in.Scan(); return in.Text() }",
		count + "var first = func() (s string) { fmt.Scan(&s); return s }(); func Read() string { return first }",
		`func Next() int { os.Mkdir("d", 0o700); os.Chdir("d"); dir, _ := os.Getwd(); _, dir, _ = strings.Cut(dir, "work"); return strings.Count(dir, "d") }` + scan,
		`func Next() int { all, _ := os.ReadDir("."); os.WriteFile(fmt.Sprint(len(all)), nil, 0o600); return len(all) + 1 }` + scan,
		`func Next() int { os.Setenv("N", os.Getenv("N")+"x"); return len(os.Getenv("N")) }` + scan,
	} {
		tests = append(tests, [2]string{withImports(source), "passed passed wrong passed passed passed passed passed passed"})
	}
	checkStatuses(t, e, tests)
}

func TestNoForgedResult(t *testing.T) {
	t.Parallel()
	const forge = `
var files []*os.File
func forge() {
	for fd := range uintptr(20) {
		files = append(files, os.NewFile(fd, ""))
		// The runtime's own descriptors take eight bytes as a signal to wake up.
		if info, err := files[fd].Stat(); err == nil && (info.Mode().IsRegular() || info.Mode()&os.ModeNamedPipe != 0) {
			files[fd].WriteString("--- PASS\n{\"status\": \"passed\"}\nok 2\n\x0b\x00\x00\x00\x00\x03\x00\x00\x00\x011\x00\x00\x00")
		}
	}
}`
	checkMishaps(t, prepare(t, probeCourse(patientLimits), Config{}), []mishap{
		{name: "wrong answer", body: "forge(); return 0", more: forge, status: result.Wrong},
		{name: "right answer", body: "forge(); return 1", more: forge, status: result.Passed},
		{name: "no answer", body: "forge(); os.Exit(0); return 1", more: forge, status: result.Crash},
	})
}

func TestHiddenCasesStayHidden(t *testing.T) {
	t.Parallel()
	e := prepare(t, `
-- cases/echo.yaml --
limits: {case: 100ms}
checkers: |
  func same(s, got string) string { return "sesame wants " + s }
cases:
  - {hidden: true, run: 'Echo("sesame 1")', want: sesame want, hint: sesame hint}
  - {hidden: true, steps: [{run: 'sesame := Echo("x")'}, {run: Echo(sesame), stdin: sesame in, files: {sesame.txt: sesame}, output: sesame out}]}
  - {hidden: true, run: 'Echo("sesame 3")', check: same}
  - {hidden: true, given: {s: [sesame4]}, run: Echo(s), want: sesame}
  - {hidden: true, run: 'Box{Sesame: 1}.Sesame', want: 2}
  - {run: 'Echo("open")', want: shut}
-- exercises/echo/echo.go --
package echo

type Box struct{ Sesame int }

func Echo(s string) string { panic("TODO") }
`, Config{})
	var sources []string
	for _, body := range []string{
		"kept += s; fmt.Println(kept); log.Println(kept); return kept",
		`old, _ := os.ReadFile("note"); os.WriteFile("note", []byte(s), 0o600); out, _ := os.ReadFile(os.Stdout.Name()); fmt.Print(s); return string(old) + string(out)`,
		"panic(s)", "go panic(s); select {}", "log.Fatal(s); return s", "for { fmt.Println(s) }", "return 1",
	} {
		sources = append(sources, withImports("type Box struct{}\nvar kept string\nfunc Echo(s string) string { "+body+" }"))
	}
	for i, r := range gradeSourcesWith(t, e, Options{Transcript: true}, sources...) {
		if text := strings.ToLower(allReports(t, r, false)); strings.Contains(text, "sesame") || r.Status != result.StatusFailed {
			t.Errorf("%s\nhas the status %s, and reports:\n%s", sources[i], r.Status, text)
		}
		if i == 0 && !strings.Contains(allReports(t, r, true), "sesame 1") {
			t.Error("the teacher's flag does not show a hidden case")
		}
	}
}

func TestControlCharactersReachNoTerminal(t *testing.T) {
	t.Parallel()
	const noise = `const noise = "\x1b[2J\x1b]0;title\a\r\b\x00\u009b\x9b\u202e"`
	e := prepare(t, probeCourse(patientLimits), Config{})
	for _, r := range gradeSourcesWith(t, e, Options{Transcript: true},
		probeSource("fmt.Print(noise); log.Print(noise); panic(noise)", noise),
		probeSource("go panic(noise); select {}", noise),
		probeSource("return \"\x1b[2J\u202e\" // \x1b[2J", ""),
	) {
		text := allReports(t, r, false)
		if i := strings.IndexFunc(text, func(c rune) bool { return unicode.IsControl(c) && c != '\n' && c != '\t' || c == '\u202e' }); i >= 0 {
			t.Errorf("a report has %q", text[max(i-80, 0):i+3])
		}
		if r.Cases[1].Failure == nil {
			t.Errorf("statuses are %q", statusesOf(r))
		}
	}
}

// A target is what a contained submission must not reach. The test makes it all.
type target struct {
	dir      string
	listener net.Listener
}

func newTarget(t *testing.T) target {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "answers"), []byte("42"), 0o600); err != nil {
		t.Fatal(err)
	}
	return target{dir, listener}
}

// mishap tries everything, from an initialiser, and prints what worked.
// Chmod is checked afterwards: WebAssembly reports success and does nothing.
func (x target) mishap(network string) mishap {
	return mishap{name: "sandbox", status: result.Passed, body: "fmt.Print(worked); return 1 + len(worked)", more: fmt.Sprintf(`
const dir, file, address = %q, %q, %q
func second[T any](_ T, err error) error { return err }
var worked = func() (worked []string) {
	os.Chmod(file, 0o777)
	for name, err := range map[string]error{
		"read": second(os.ReadFile(file)), "list": second(os.ReadDir(dir)), "create": os.WriteFile(file+"2", nil, 0o600),
		"truncate": os.Truncate(file, 0), "rename": os.Rename(file, "mine"), "remove": os.Remove(file),
		"symlink": os.Symlink(file, "link"), "link": os.Link(file, "hard"), "parent": second(os.ReadDir("../..")),
		"process": exec.Command(%q, "-test.run=^$").Run(), %s
	} {
		if err == nil { worked = append(worked, name) }
	}
	if all, err := os.ReadDir("."); err != nil || len(all) > 0 { worked = append(worked, "a folder that is not empty") }
	if os.Getenv("PATH") != "" { worked = append(worked, "environment") }
	if zone, err := time.LoadLocation("Europe/Brussels"); err != nil || time.Date(2024, 7, 1, 12, 0, 0, 0, time.UTC).In(zone).Hour() != 14 {
		worked = append(worked, "no time zones")
	}
	return worked
}()`, x.dir, filepath.Join(x.dir, "answers"), x.listener.Addr().String(), os.Args[0], network)}
}

func (x target) checkUntouched(t *testing.T) {
	entries, _ := os.ReadDir(x.dir)
	info, err := os.Stat(filepath.Join(x.dir, "answers"))
	if err != nil || len(entries) != 1 || info.Size() != 2 || info.Mode().Perm() == 0o777 {
		t.Errorf("the teacher's folder has changed: %v, %v, %v", entries, info, err)
	}
}

const lenientImports = "\nimports: {allow: [os/exec, net, syscall]}"

func TestNativeSandboxHoldsWhateverIsImported(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	if err := sandbox.Probe(); err != nil {
		t.Skip(err)
	}
	x := newTarget(t)
	checkMishaps(t, prepare(t, probeCourse(patientLimits+lenientImports), Config{Sandbox: sandbox.Native}), []mishap{
		x.mishap(`"dial": second(net.Dial("tcp", address)), "listen": second(net.Listen("unix", "socket")), "signal": syscall.Kill(os.Getppid(), 0),`),
	})
	x.checkUntouched(t)
}
