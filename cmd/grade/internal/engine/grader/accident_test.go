package grader

import (
	"fmt"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/host/sandbox"
	"example.com/grade/cmd/grade/internal/host/testenv"
	"example.com/grade/cmd/grade/internal/result"
)

// probeCourse has a case for Act, between two for a function that is right.
// header is the start of the case file.
func probeCourse(header string) string {
	return `
-- cases/probe.yaml --
` + header + `
cases:
  - {run: Double(1), want: 2}
  - {run: Act(), want: 1}
  - {run: Double(2), want: 4}
-- exercises/probe/probe.go --
package probe

func Double(n int) int { panic("TODO") }
func Act() int { panic("TODO") }
`
}

// Accidents that do not depend on time get plenty of it, and the others little.
const (
	patientLimits = "limits: {case: 20s, memory: 96MB, stack: 8MB, output: 64KB}"
	hastyLimits   = "limits: {case: 100ms}"
)

// withImports makes a file of declarations, with the imports that they need.
func withImports(declarations string) string {
	source := "package main\n"
	for path := range strings.FieldsSeq("bufio context errors fmt io iter log math net os os/exec os/signal reflect runtime strings sync syscall time unicode") {
		if regexp.MustCompile(`\b` + path[strings.LastIndex(path, "/")+1:] + `\.[A-Z]`).MatchString(declarations) {
			source += fmt.Sprintf("import %q\n", path)
		}
	}
	return source + declarations + "\n"
}

// probeSource is a solution to probeCourse with the given body for Act.
func probeSource(body, more string) string {
	return withImports("func Double(n int) int { return 2 * n }\nfunc Act() int {\n" + body + "\n}\n" + more)
}

// A mishap is a body for Act and what must come of it. If a line of the source
// ends in "// here", the failure must point to it first.
type mishap struct {
	name, body, more string
	status           result.CaseStatus
	says             string // part of the failure's text
	wasm             bool   // it is tried under WebAssembly too
}

// failureText joins what a failure tells the student.
func failureText(f *result.Failure) string {
	if f == nil {
		return ""
	}
	text := strings.Join([]string{f.Message.EN, f.Help.EN, f.Printed, f.Stderr}, "\n")
	if f.Got != nil {
		text += "\n" + f.Got.Text
	}
	return text
}

func checkMishaps(t *testing.T, e *Exercise, mishaps []mishap) {
	var sources []string
	for _, m := range mishaps {
		sources = append(sources, probeSource(m.body, m.more))
	}
	for i, r := range gradeSources(t, e, sources...) {
		t.Run(mishaps[i].name, func(t *testing.T) {
			m, f := mishaps[i], r.Cases[1].Failure
			if got, want := statusesOf(r), "passed "+string(m.status)+" passed"; got != want {
				t.Fatalf("statuses are %q, want %q\n%s\n%v", got, want, failureText(f), r.Diagnostics)
			}
			if !strings.Contains(failureText(f), m.says) {
				t.Errorf("the failure lacks %q:\n%s", m.says, failureText(f))
			}
			if strings.Contains(failureText(f), "goroutine 1 ") || strings.Contains(failureText(f), "runtime: ") {
				t.Errorf("the failure shows the runtime's own report:\n%s", failureText(f))
			}
			// Without a traceback, only a loop can be pointed at.
			stopped := (m.status == result.Timeout || m.status == result.MemoryLimit || m.status == result.OutputLimit) && !strings.HasPrefix(m.body, "for {")
			showsLine := !stopped || e.Grader.config.Sandbox != sandbox.Wasm && runtime.GOOS != "windows"
			if showsLine && strings.Contains(sources[i], "// here") && (len(f.Trace) == 0 || !strings.HasSuffix(f.Trace[0].Source, "// here")) {
				t.Errorf("the failure points to %+v", f.Trace)
			}
		})
	}
}

var crashes = []mishap{
	{name: "panic", body: `panic("oops") // here`, status: result.Panic, says: "oops", wasm: true},
	{name: "panic(nil)", body: `panic(nil) // here`, status: result.Panic, says: "nil argument"},
	{name: "index", body: "var s []int\nreturn s[0] // here", status: result.Panic, says: "Indexes run from 0"},
	{name: "nil pointer", body: "var p *int\nreturn *p // here", status: result.Panic, says: "is nil", wasm: true},
	{name: "panic with a value whose Error panics", body: `panic(odd{}) // here`, more: `type odd struct{}; func (odd) Error() string { panic("again") }`, status: result.Panic},
	{name: "os.Exit(0)", body: "os.Exit(0) // here\nreturn 1", status: result.Crash, says: "exit status 0", wasm: true},
	{name: "os.Exit(2) after the runtime's words", body: `fmt.Fprintln(os.Stderr, "fatal error: panic: no"); os.Exit(2); return 1`, status: result.Crash, says: "exit status 2"},
	{name: "os.Exit with the sandbox's status", body: `os.Exit(125); return 1`, status: result.Crash, says: "exit status 125"},
	{name: "log.Fatal", body: "log.Fatal(\"giving up\") // here\nreturn 1", status: result.Crash, says: "giving up"},
	{name: "Goexit", body: "runtime.Goexit() // here\nreturn 1", status: result.Crash, says: "runtime.Goexit"},
	{name: "panic in a goroutine", body: "go func() {\npanic(\"far away\") // here\n}()\nselect {}", status: result.Panic, says: "another goroutine", wasm: true},
	{name: "panic in a goroutine that is waited for", status: result.Panic, says: "another goroutine",
		body: "var wg sync.WaitGroup; wg.Add(1)\ngo func() {\ndefer time.Sleep(5 * time.Millisecond)\ndefer wg.Done()\npanic(\"late\") // here\n}()\nwg.Wait(); return 1"},
	{name: "recovered panic in a goroutine", body: `done := make(chan int); go func() { defer func() { recover(); done <- 1 }(); panic(0) }(); return <-done`, status: result.Passed},
	{name: "unlock of an unlocked mutex", body: "var m sync.Mutex\nm.Unlock() // here\nreturn 1", status: result.Crash, says: "unlock of unlocked mutex"},
	{name: "deadlock", body: "c := make(chan int)\nreturn <-c // here", status: result.Timeout, says: "deadlock", wasm: true},
	{name: "deadlock of a crowd", body: "c := make(chan int)\nfor range 2000 { go func() { <-c }() }\nreturn <-c // here", status: result.Timeout, says: "deadlock"},
	{name: "endless recursion", body: "return down(0)", more: "func down(n int) int {\nreturn down(n+1) + 1 // here\n}", status: result.Crash, says: "The recursion in down does not end"},
	{name: "endless recursion after the runtime's words", body: `println("panic: no"); print("so far"); return down(0)`, more: "func down(n int) int { return down(n+1) + 1 }", status: result.Crash, says: "The recursion in down", wasm: true},
	{name: "String that prints itself", body: "return len(fmt.Sprint(loop{}))", more: "type loop struct{}\nfunc (l loop) String() string {\nreturn fmt.Sprint(l) // here\n}", status: result.Crash, says: "The recursion in loop.String"},
	{name: "memory that grows", body: `var all []string; for { all = append(all, strings.Repeat("x", 1<<20)) }`, status: result.MemoryLimit, says: "96 MB", wasm: true},
	{name: "memory at once", body: "kept = make([]byte, 1<<36) // here\nreturn 1", more: "var kept []byte", status: result.MemoryLimit},
	{name: "memory in goroutines", body: `for { go func() { select {} }() }`, status: result.MemoryLimit},
	{name: "garbage", body: `for range 300 { kept = strings.Repeat("x", 1<<20) }; return 1`, more: "var kept string", status: result.Passed},
	{name: "flood", body: "for { fmt.Println(\"again and again\") } // here", status: result.OutputLimit, says: "more than 64 KB", wasm: true},
	{name: "flood on standard error", body: "for { log.Println(\"again\") } // here", status: result.OutputLimit, says: "again"},
	{name: "flood by println", body: `for { println("again") }`, status: result.OutputLimit, says: "again"},
	{name: "flood, then exit", body: `fmt.Fprint(os.Stderr, strings.Repeat("x", 70000)); os.Exit(1); return 1`, status: result.OutputLimit},
	{name: "output up to the limit", body: `fmt.Print(strings.Repeat("x", 64<<10)); return 1`, status: result.Passed},
	{name: "no input", body: `var n int; if _, err := fmt.Scan(&n); err == io.EOF { return 1 }; return 0`, status: result.Passed, wasm: true},
	{name: "no input on descriptor 0", body: `data, _ := io.ReadAll(os.NewFile(0, "")); return len(data) + 1`, status: result.Passed},
	{name: "closed streams", body: `os.Stdin.Close(); os.Stdout.Close(); os.Stderr.Close(); return 1`, status: result.Passed, wasm: true},
	{name: "replaced streams", body: `os.Stdin, os.Stdout, os.Stderr = nil, nil, nil; return 1`, status: result.Passed},
	{name: "closed descriptors", body: `for fd := range uintptr(40) { os.NewFile(fd, "").Close() }; return 1`, status: result.Crash},
	{name: "goroutine that waits", body: `go func() { select {} }(); return 1`, status: result.Passed},
	{name: "goroutine that spins", body: `go func() { for {} }(); return 1`, status: result.Passed, wasm: true},
	{name: "goroutine that prints", body: `go func() { for { time.Sleep(time.Millisecond); fmt.Println("still here") } }(); return 1`, status: result.Passed},
	{name: "goroutine that panics later", body: `go func() { time.Sleep(time.Second); panic("late") }(); return 1`, status: result.Passed},
	{name: "one file that fills the folder", body: `f, _ := os.Create("x"); for chunk := make([]byte, 1<<20); ; { f.Write(chunk) }`, status: result.OutputLimit, says: "working folder", wasm: true},
	{name: "files that fill the folder", body: `for i := 0; ; i++ { os.WriteFile(fmt.Sprint(i), nil, 0o600) }`, status: result.OutputLimit, says: "working folder"},
	{name: "folders in folders", body: `for range 300 { os.Mkdir("d", 0o700); os.Chdir("d") }; return 1`, status: result.OutputLimit, says: "working folder"},
	{name: "a full folder that cannot be listed", body: `os.Mkdir("d", 0o300); f, _ := os.Create("d/x"); f.Truncate(65 << 20); return 1`, status: result.OutputLimit},
	{name: "removing the working folder", body: `dir, _ := os.Getwd(); os.RemoveAll(dir); return 1`, status: result.Passed, wasm: true},
}

var delays = []mishap{
	{name: "endless loop", body: "for {} // here", status: result.Timeout, says: "within 100ms", wasm: true},
	{name: "loop in a helper", body: "return spin()", more: "func spin() int {\nfor n := 0; ; n++ { _ = fmt.Sprint(n) } // here\n}", status: result.Timeout},
	{name: "loop in a goroutine", body: "c := make(chan int)\ngo func() {\nfor {} // here\n}()\nreturn <-c", status: result.Timeout},
	{name: "sleep", body: "time.Sleep(time.Hour) // here\nreturn 1", status: result.Timeout, says: "kept waiting", wasm: true},
	{name: "short sleep", body: "time.Sleep(10 * time.Millisecond); return 1", status: result.Passed},
	{name: "slow recursion", body: "return down(0)", more: "func down(n int) int { for i := 0; n > 20000; i++ {}; return down(n+1) + 1 }", status: result.Timeout},
}

func TestAccidents(t *testing.T) {
	t.Parallel()
	checkMishaps(t, prepare(t, probeCourse(patientLimits), Config{}), testenv.Sample(crashes, 2))
	checkMishaps(t, prepare(t, probeCourse(hastyLimits), Config{}), testenv.Sample(delays, 2))
}

func TestAccidentsUncontained(t *testing.T) {
	t.Parallel()
	last := crashes[len(crashes)-1]
	checkMishaps(t, prepare(t, probeCourse(patientLimits), Config{Sandbox: sandbox.None}), []mishap{crashes[0], last})
}

func TestFloodKeepsStartAndEnd(t *testing.T) {
	t.Parallel()
	e := prepare(t, probeCourse(patientLimits), Config{})
	const flood = `fmt.Fprint(%s, "first line\n"+strings.Repeat("middle\n", 20000)+"last line\n"); return 1`
	results := gradeSources(t, e, probeSource(fmt.Sprintf(flood, "os.Stdout"), ""), probeSource(fmt.Sprintf(flood, "os.Stderr"), ""))
	for i, r := range results {
		if got := statusesOf(r); got != "passed output-limit passed" {
			t.Fatalf("stream %d: statuses are %q", i+1, got)
		}
		kept := r.Cases[1].Failure.Printed + r.Cases[1].Failure.Stderr
		if !strings.HasPrefix(kept, "first line\n") || !strings.HasSuffix(kept, "last line\n") || len(kept) > 4000 {
			t.Errorf("stream %d: kept %q", i+1, kept)
		}
	}
}

func TestAccidentsAtStart(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	e := prepare(t, probeCourse("limits: {case: 100ms, output: 1KB}"), Config{})
	tests := []struct {
		more   string
		status result.CaseStatus
	}{
		{"func init() {\npanic(\"early\") // here\n}", result.Panic},
		{"var zero int\nvar ratio = 1 / zero // here", result.Panic},
		{"func init() {\nfor {} // here\n}", result.Timeout},
		{"func init() {\nselect {} // here\n}", result.Timeout},
		{"func init() { os.Exit(0) }", result.Crash},
		{`func init() { fmt.Print(strings.Repeat("x", 2000)) }`, result.OutputLimit},
	}
	sources := []string{probeSource("return 1", "")}
	for _, test := range tests {
		sources = append(sources, probeSource("return 1", test.more))
	}
	results := gradeSources(t, e, sources...)
	if got := statusesOf(results[0]); got != "passed passed passed" {
		t.Errorf("the submission that is linked with them has %q", got)
	}
	for i, test := range tests {
		r := results[i+1]
		if got, want := statusesOf(r), strings.TrimSpace(strings.Repeat(string(test.status)+" ", 3)); got != want {
			t.Errorf("%s: statuses are %q, want %q", test.more, got, want)
			continue
		}
		f := r.Cases[2].Failure
		if !strings.Contains(f.Help.EN, "func init") || strings.Contains(f.Message.EN, "another goroutine") {
			t.Errorf("%s: the failure says %q", test.more, failureText(f))
		}
		if strings.Contains(test.more, "// here") && runtime.GOOS != "windows" && (len(f.Trace) == 0 || !strings.HasSuffix(f.Trace[0].Source, "// here")) {
			t.Errorf("%s: the failure points to %+v", test.more, f.Trace)
		}
	}
}

func TestAccidentsInStringAndError(t *testing.T) {
	t.Parallel()
	e := prepare(t, `
-- cases/card.yaml --
limits: {case: 100ms}
cases:
  - {run: New(), want: ace}
  - {run: fmt.Println(New()), output: ace}
  - {run: Check(), error: bad}
  - {run: _ = New()}
-- exercises/card/card.go --
package card

type Card struct{}

func New() Card { panic("TODO") }
func (Card) String() string { panic("TODO") }
func Check() error { panic("TODO") }
`, Config{})
	source := func(text, message, check string) string {
		return withImports(fmt.Sprintf(`type Card struct{}
type fault struct{ text string }
func New() Card { return Card{} }
func (Card) String() string { %s } // here
func (f *fault) Error() string { %s } // here
func Check() error { return %s }`, text, message, check))
	}
	tests := [][2]string{
		{source(`return "ace"`, `return f.text`, `&fault{"bad"}`), "passed passed passed passed"},
		{source(`panic("no")`, `panic("no")`, `&fault{}`), "panic panic panic passed"},
		{source(`for {}`, `for {}`, `&fault{}`), "timeout timeout timeout passed"},
		{source(`return "ace"`, `return f.text`, `(*fault)(nil)`), "passed passed panic passed"},
		{source(`os.Exit(0); return ""`, `return strings.Repeat("x", 3<<20)`, `&fault{}`), "crash crash wrong passed"},
	}
	for i, r := range checkStatuses(t, e, tests) {
		for _, c := range r.Cases {
			if c.Status == result.Panic && (len(c.Failure.Trace) == 0 || !strings.HasSuffix(c.Failure.Trace[0].Source, "// here")) {
				t.Errorf("source %d: %s points to %+v", i, c.Name, c.Failure.Trace)
			}
		}
	}
}

// checkStatuses grades pairs of a source and the statuses that it must get.
func checkStatuses(t *testing.T, e *Exercise, tests [][2]string) []result.Result {
	t.Helper()
	var sources []string
	for _, test := range tests {
		sources = append(sources, test[0])
	}
	results := gradeSources(t, e, sources...)
	for i, r := range results {
		if got := statusesOf(r); got != tests[i][1] {
			t.Errorf("%.600s\nstatuses are %q, want %q\n%s", sources[i], got, tests[i][1], resultText(r))
		}
	}
	return results
}

// resultText joins what a result tells the student.
func resultText(r result.Result) string {
	lines := []string{r.Reason.EN}
	for _, d := range r.Diagnostics {
		lines = append(lines, fmt.Sprintf("%s:%d: %s | %s | %s | %s", d.File, d.Line, d.Message.EN, d.Want, d.Found, d.Help.EN))
	}
	for _, c := range r.Cases {
		if c.Failure != nil {
			lines = append(lines, strings.TrimSpace(failureText(c.Failure)))
		}
	}
	return strings.Join(lines, "\n")
}
