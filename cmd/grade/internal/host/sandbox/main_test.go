package sandbox

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"example.com/grade/cmd/grade/internal/host/testenv"
)

// envBuilt names the folder with the guests, for a test binary that a test starts.
const envBuilt = "SANDBOX_TEST_BUILT"

var (
	built    string // holds the guests
	cacheDir string
	// roles are what the test binary can be instead, by its first argument.
	roles = map[string]func(args []string) error{}
)

func TestMain(m *testing.M) {
	ServeIfChild()
	if err := runTests(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func runTests(m *testing.M) error {
	built = os.Getenv(envBuilt)
	if len(os.Args) > 1 && roles[os.Args[1]] != nil {
		return roles[os.Args[1]](os.Args[2:])
	}
	scratch, err := os.MkdirTemp("", "sandbox")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	cacheDir = filepath.Join(scratch, "cache")
	if built == "" {
		built = scratch
		if err := buildGuests(); err != nil {
			return err
		}
	}
	m.Run()
	return nil
}

func buildGuests() error {
	for mode, target := range map[Mode][]string{None: nil, Wasm: {"GOOS=wasip1", "GOARCH=wasm"}} {
		if mode == Wasm && !triesWasm() {
			continue
		}
		build := exec.Command("go", "build", "-buildvcs=false", "-o", program(mode), "./testdata/guest")
		build.Env = append(append(os.Environ(), "CGO_ENABLED=0"), target...)
		if output, err := build.CombinedOutput(); err != nil {
			return fmt.Errorf("building the guest: %w\n%s", err, output)
		}
	}
	return nil
}

func program(mode Mode) string {
	if mode == Wasm {
		return filepath.Join(built, "guest.wasm")
	}
	return filepath.Join(built, "guest.exe")
}

// triesWasm reports whether the tests of that mode run. Compiling for it is slow, so the
// quick tests keep to the mode that this machine would use.
func triesWasm() bool { return testenv.All() || Probe() != nil }

func needMode(t testing.TB, mode Mode) {
	t.Helper()
	switch err := Probe(); {
	case mode == Wasm && !triesWasm():
		testenv.Slow(t)
	case mode != Native || err == nil:
	case runtime.GOOS == "linux":
		testenv.Missing(t, err)
	default:
		t.Skip(err)
	}
}

var (
	allModes   = []Mode{None, Native, Wasm}
	containing = []Mode{Native, Wasm}
)

func inModes(t *testing.T, modes []Mode, test func(*testing.T, Mode)) {
	t.Helper()
	for _, mode := range modes {
		t.Run(string(mode), func(t *testing.T) {
			needMode(t, mode)
			test(t, mode)
		})
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newSpec lays out a working folder and a streams folder, side by side.
func newSpec(t testing.TB, mode Mode) Spec {
	t.Helper()
	needMode(t, mode)
	root := filepath.Join(t.TempDir(), "één map")
	spec := Spec{
		Mode: mode, Program: program(mode), Dir: filepath.Join(root, "work"), Streams: filepath.Join(root, "streams"),
		CacheDir: cacheDir,
	}
	check(t, os.MkdirAll(spec.Dir, 0o777))
	check(t, os.MkdirAll(spec.Streams, 0o777))
	for _, name := range streamFiles {
		check(t, os.WriteFile(filepath.Join(spec.Streams, name), nil, 0o666))
	}
	var err error
	spec.Stderr, err = os.Create(filepath.Join(t.TempDir(), "tracebacks"))
	check(t, err)
	t.Cleanup(func() { check(t, spec.Stderr.Close()) })
	return spec
}

// A guest is a running testdata/guest.
type guest struct {
	*Process
	t       testing.TB
	spec    Spec
	answers *bufio.Reader
}

func startGuest(t testing.TB, spec Spec) *guest {
	t.Helper()
	return startGuestIn(t.Context(), t, spec)
}

func startGuestIn(ctx context.Context, t testing.TB, spec Spec) *guest {
	t.Helper()
	p, err := Start(ctx, spec)
	check(t, err)
	return asGuest(t, p, spec)
}

func asGuest(t testing.TB, p *Process, spec Spec) *guest {
	t.Cleanup(func() {
		p.Kill()
		p.Wait()
		check(t, p.Stdout.Close())
	})
	return &guest{p, t, spec, bufio.NewReader(p.Stdout)}
}

func (g *guest) send(words ...any) {
	g.t.Helper()
	var line []string
	for _, word := range words {
		line = append(line, fmt.Sprint(word))
	}
	_, err := fmt.Fprintln(g.Stdin, strings.Join(line, "\t"))
	check(g.t, err)
}

// ask fails the test if the guest dies: a refusal must be an error, not a kill.
func (g *guest) ask(words ...any) (answer string, ok bool) {
	g.t.Helper()
	g.send(words...)
	line, err := g.answers.ReadString('\n')
	if err != nil {
		g.t.Fatalf("%v: the guest ended with %+v\n%s", words, g.Wait(), g.tracebacks())
	}
	status, answer, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
	return answer, status == "ok"
}

func (g *guest) can(words ...any) string {
	g.t.Helper()
	answer, ok := g.ask(words...)
	if !ok {
		g.t.Errorf("%v: %s", words, answer)
	}
	return answer
}

func (g *guest) says(want string, words ...any) {
	g.t.Helper()
	if got := g.can(words...); got != want {
		g.t.Errorf("%v = %q, want %q", words, got, want)
	}
}

func (g *guest) cannot(words ...any) {
	g.t.Helper()
	if answer, ok := g.ask(words...); ok {
		g.t.Errorf("%v was allowed: %q", words, answer)
	}
}

func (g *guest) tracebacks() string {
	g.t.Helper()
	text, err := os.ReadFile(g.spec.Stderr.Name())
	check(g.t, err)
	return string(text)
}

// diesWith waits for the guest to end as a Go program does after a fatal error.
func (g *guest) diesWith(texts ...string) {
	g.t.Helper()
	exit, tracebacks := g.Wait(), g.tracebacks()
	for _, text := range texts {
		if exit.Code != fatalStatus || !strings.Contains(tracebacks, text) {
			g.t.Errorf("ended with %+v, want status 2 and %q in:\n%.2000s", exit, text, tracebacks)
		}
	}
}

// eventually waits for a condition. Its deadline only turns a hang into a message.
func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("still waiting until", what)
		}
	}
}
