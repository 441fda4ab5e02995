package grader

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/host/sandbox"
	"example.com/grade/cmd/grade/internal/host/testenv"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// counterCourse has a case without the detector, and two with it. The last one ends before
// its goroutine has to.
const counterCourse = `
-- cases/counter.yaml --
cases:
  - {run: "var c Counter; c.Add(); c.Value()", want: 1}
  - race: true
    run: |
      var c Counter
      var wg sync.WaitGroup
      wg.Go(c.Add)
      c.Value()
      wg.Wait()
      c.Value()
    want: 1
  - {race: true, run: "var c Counter; go c.Add(); c.Value() < 2", want: true}
-- exercises/counter/counter.go --
package counter

type Counter struct{}

func (c *Counter) Add()       { panic("TODO") }
func (c *Counter) Value() int { panic("TODO") }
`

const (
	racyCounter = `package counter
type Counter struct{ n int }
func (c *Counter) Add()       { c.n++ }
func (c *Counter) Value() int { return c.n }
`
	lockedCounter = `package counter
import "sync"
type Counter struct{ sync.Mutex; n int }
var total struct{ sync.Mutex; n int }
func (c *Counter) Add()       { c.Lock(); c.n++; c.Unlock(); total.Lock(); total.n++; total.Unlock() }
func (c *Counter) Value() int { c.Lock(); defer c.Unlock(); return c.n }
`
)

func needDetector(t *testing.T, g *Grader) {
	t.Helper()
	testenv.Slow(t) // the standard library is compiled again for the detector
	if err := g.CanRace(t.Context()); err != nil {
		testenv.Missing(t, err)
	}
}

func TestRacesAreFoundEveryTimeAndLocksNeverAccused(t *testing.T) {
	t.Parallel()
	e := prepare(t, counterCourse, Config{})
	needDetector(t, e.Grader)

	unwatched := strings.ReplaceAll(racyCounter, "func", "//go:norace\nfunc")
	sources := slices.Repeat([]string{racyCounter, lockedCounter, unwatched}, 2)
	results := gradeSources(t, e, sources...)
	for i, r := range results {
		want := "passed data-race data-race"
		if sources[i] == lockedCounter {
			want = "passed passed passed"
		}
		if got := statusesOf(r); got != want {
			t.Fatalf("got %q, want %q for:\n%s", got, want, sources[i])
		}
	}

	failure := results[0].Cases[1].Failure
	for lang, want := range map[i18n.Lang]string{
		i18n.English: "writes a value in Counter.Add (line 3) while another reads it in Counter.Value (line 4)",
		i18n.Dutch:   "schrijft een waarde in Counter.Add (regel 3) terwijl een andere die leest in Counter.Value (regel 4)",
	} {
		if got := failure.Message.In(lang); !strings.Contains(got, want) {
			t.Errorf("the message is %q, want %q in it", got, want)
		}
	}
	if len(failure.Trace) != 2 || failure.Trace[0].Line != 3 || failure.Trace[1].Line != 4 {
		t.Errorf("the trace is %+v, want lines 3 and 4", failure.Trace)
	}
}

func TestRaceWithoutTheDetectorIsNeverAMark(t *testing.T) {
	t.Setenv("CC", "no-such-compiler")
	strict := prepare(t, counterCourse, Config{})
	if strict.Grader.CanRace(t.Context()) == nil {
		t.Skip("this system needs no C compiler")
	}
	if got := statusesOf(gradeSource(t, strict, lockedCounter)); !strings.Contains(got, "needs a C compiler") {
		t.Errorf("for a mark: got %q, want an error that asks for a C compiler", got)
	}

	r := gradeSource(t, prepare(t, counterCourse, Config{RaceOptional: true}), lockedCounter)
	if statusesOf(r) != "passed passed passed" || len(r.Notes) != 1 || !strings.Contains(r.Notes[0].EN, "not looked for") {
		t.Errorf("for a student: got %q with the notes %v", statusesOf(r), r.Notes)
	}
}

const echoCourse = `
-- cases/echo.yaml --
network: loopback
cases:
  - run: |
      listener, _ := net.Listen("tcp", "127.0.0.1:0")
      go func() { conn, _ := listener.Accept(); conn.Write([]byte("hi")); conn.Close() }()
      Fetch(listener.Addr().String())
    want: hi
-- exercises/echo/echo.go --
package echo

import (
	"io"
	"net"
)

func Fetch(address string) (string, error) {
	conn, err := net.Dial("tcp", address)
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(conn)
	return string(text), err
}
`

func TestLoopbackWorksWithAndWithoutNamespaces(t *testing.T) {
	testenv.Slow(t)
	sandboxOfAPass := func() string {
		e := prepare(t, echoCourse, Config{})
		r := e.Grade(t.Context(), e.Spec.SkeletonSubmission(), Options{})
		if got := statusesOf(r); got != "passed" {
			t.Errorf("in the sandbox %s: %s", r.Sandbox, got)
		}
		return r.Sandbox
	}
	if got := sandboxOfAPass(); (got == "wasm") != (sandbox.ProbeLoopback() != nil) {
		t.Errorf("it ran in the sandbox %s, where the probe says %v", got, sandbox.ProbeLoopback())
	}

	probeLoopback = func() error { return errors.New("no namespaces") }
	defer func() { probeLoopback = sandbox.ProbeLoopback }()
	if got := sandboxOfAPass(); got != "wasm" {
		t.Errorf("without namespaces it ran in the sandbox %s", got)
	}
	e := prepare(t, strings.Replace(echoCourse, "cases:", "race: true\ncases:", 1), Config{})
	if got := statusesOf(e.Grade(t.Context(), e.Spec.SkeletonSubmission(), Options{})); !strings.Contains(got, "no namespaces") {
		t.Errorf("with race too: got %q, want an error that names the cause", got)
	}
}

func TestGoTestsRunWithTheDetectorAndANetwork(t *testing.T) {
	t.Parallel()
	if err := sandbox.ProbeLoopback(); err != nil {
		t.Skip(err)
	}
	e := prepare(t, `
-- cases/counter.yaml --
race: true
network: loopback
cases: [{test: TestServed, race: false}, {test: "*"}]
-- exercises/counter/counter.go --
package counter
-- exercises/counter/counter_test.go --
package counter

import ("net/http"; "net/http/httptest"; "testing")

func TestServed(t *testing.T) {
	var c Counter
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { c.Add() }))
	defer server.Close()
	if _, err := http.Get(server.URL); err != nil || c.Value() != 1 {
		t.Fatal(err)
	}
}

func TestTogether(t *testing.T) {
	var c Counter
	done := make(chan bool)
	go func() { c.Add(); close(done) }()
	c.Value()
	<-done
}
`, Config{})
	needDetector(t, e.Grader)

	results := gradeSources(t, e, racyCounter, lockedCounter)
	if got := statusesOf(results[0]) + ", " + statusesOf(results[1]); got != "passed data-race, passed passed" {
		t.Fatalf("racy and locked code get %q", got)
	}
	if got := results[0].Cases[1].Failure.Message.EN; !strings.Contains(got, "Counter.Add (line 3) while another reads it in Counter.Value (line 4)") {
		t.Errorf("the message is %q", got)
	}
}

func TestModulesAndSharedPackagesAreBuiltForTheDetector(t *testing.T) {
	t.Parallel()
	e := prepare(t, strings.Replace(shopPackages, "cases:\n", "race: true\ncases:\n", 1), Config{})
	needDetector(t, e.Grader)

	s := submissionOf(e, `package shop
import "school.test/course/exercises/shop/store"
func Total(items []store.Item) (n int) { for _, item := range items { n += item.Price }; return n }`)
	s.Packages = []course.File{{Name: "store/store.go", Data: []byte(`package store
type Item struct{ Price int }
func New(price int) Item { return Item{price} }`)}}
	if r := e.Grade(t.Context(), s, Options{}); r.Status != result.StatusPassed {
		t.Errorf("a right solution gets %+v", r)
	}
}
