package grader

import (
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/compile"
	"example.com/grade/cmd/grade/internal/host/testenv"
	"example.com/grade/cmd/grade/internal/result"
)

func TestDeepRecursion(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	const deep = "func down(n int) int { var pad [%d]int; pad[n%%len(pad)] = n; if n == 0 { return 1 }; return down(n-1) + pad[(n+1)%%len(pad)] }"
	checkMishaps(t, prepare(t, probeCourse("limits: {case: 20s}"), Config{}), []mishap{
		{name: "small calls", body: "return down(1_000_000)", more: fmt.Sprintf(deep, 2), status: result.Passed},
		{name: "large calls", body: "return down(1_000_000)", more: fmt.Sprintf(deep, 20), status: result.Passed},
		{name: "large calls without end", body: "return down(1 << 40)", more: fmt.Sprintf(deep, 20), status: result.Crash, says: "The recursion in down"},
	})
}

// sumCourse has two functions, and the given case file.
func sumCourse(cases string) string {
	return "-- cases/sum.yaml --\n" + cases + `
-- exercises/sum/sum.go --
package sum

func A(n int) int { panic("TODO") }
func B(n int) int { panic("TODO") }
-- reference/sum/sum.go --
package sum

func A(n int) int { return n }
func B(n int) int { return n }
`
}

func sumSource(a, b, more string) string {
	return withImports("func A(n int) int {\n" + a + "\n}\nfunc B(n int) int {\n" + b + "\n}\n" + more)
}

// burn uses about the given milliseconds of CPU time, where the system tells.
const burn = `
func burn(ms int64) {
	used := func() int64 { var u syscall.Rusage; syscall.Getrusage(0, &u); return u.Utime.Nano() + u.Stime.Nano() }
	for start := used(); used()-start < ms*1e6; {}
}`

func skipWithoutRusage(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the solutions measure their own CPU time with getrusage")
	}
}

func TestTotalLimit(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	skipWithoutRusage(t)
	e := prepare(t, sumCourse(`
limits: {case: 200ms, total: 300ms}
imports: {allow: [syscall]}
cases:
  - {run: A(B(1)), want: 1}
  - steps: [{run: B(0), want: 0}, {run: A(2), want: 2}]
  - steps: [{run: B(0), want: 0}, {run: A(3), want: 3}]
  - {run: A(4), want: 4}
  - {run: B(5), want: 5}
`), Config{})
	results := checkStatuses(t, e, [][2]string{
		// B needs more than a case gets whose function has looped.
		{sumSource("for {}", "if n == 5 { burn(130) }; return n", burn), "timeout timeout timeout timeout passed"},
		{sumSource("if n == 2 || n == 3 { for {} }; return n", "return max(n, 1)", ""), "passed wrong wrong passed passed"},
		{sumSource("burn(110); return n", "return n", burn), "passed passed passed timeout timeout"},
		{sumSource("return n", "return n", "var _ = func() func() { burn(110); return func() {} }(); var f = func() {}"+burn), "passed passed passed passed passed"},
	})
	for _, i := range []int{0, 2} {
		if text := failureText(results[i].Cases[3].Failure); !strings.Contains(text, "for all cases together") {
			t.Errorf("source %d: the fourth case says %q", i, text)
		}
	}
}

func TestBusyMachineFailsNobody(t *testing.T) {
	testenv.Slow(t)
	skipWithoutRusage(t)
	e := prepare(t, sumCourse(`
limits: {case: 150ms}
imports: {allow: [syscall]}
cases:
  - {run: A(1), want: 1}
  - {run: B(1), want: 1}
`), Config{})
	source := submissionOf(e, sumSource("burn(60); return n", "for range 20 { time.Sleep(time.Millisecond); burn(1) }; return n", burn))
	for _, p := range e.compiler.Build(t.Context(), []course.Submission{source}, compile.Apart) {
		var workers sync.WaitGroup
		for range 8 * min(runtime.NumCPU(), 16) {
			workers.Go(func() {
				if r, err := e.gradeProgram(t.Context(), p, testPrograms{}, Options{}); r.Status != result.StatusPassed {
					t.Error(resultText(r), err)
				}
			})
		}
		workers.Wait()
	}
}

func TestAccidentsInGeneratedCases(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	e := prepare(t, sumCourse(`
limits: {case: 200ms, output: 16KB}
cases:
  - {given: {n: 0..49}, count: all, run: A(n)}
  - {run: B(1), want: 1}
`), Config{})
	results := checkStatuses(t, e, [][2]string{
		{sumSource("if n == 40 { for {} }; return n", "return n", ""), "timeout passed"},
		{sumSource("if n == 40 { os.Exit(1) }; return n", "return n", ""), "crash passed"},
		// The first failure counts, though a later trial has used up the time.
		{sumSource("if n == 5 { for {} }; if n == 3 { return 0 }; return n", "return n", ""), "wrong passed"},
		// The limit on output is for each trial.
		{sumSource(`fmt.Print(strings.Repeat("x", 10000)); print(strings.Repeat("y", 10000)); return n`, "return n", ""), "passed passed"},
		{sumSource(`println("trial", n); if n == 20 { return 0 }; return n`, "return n", ""), "wrong passed"},
		// Each of these is right in a fresh process, and starting those costs them nothing.
		{sumSource("calls++; return n + calls - 1", "return n", "var calls int"), "passed passed"},
		{sumSource("for used {}; used = n == 45; return n", "return n", "var used bool"), "passed passed"},
		{sumSource("m.Lock(); if n != 45 { m.Unlock() }; return n", "return n", "var m sync.Mutex"), "passed passed"},
	})
	if f := results[0].Cases[0].Failure; f == nil || !strings.Contains(strings.Join(f.Steps, "")+f.Call, "40") {
		t.Errorf("the loop is blamed on %+v", f)
	}
	if f := results[4].Cases[0].Failure; f == nil || f.Stderr != "trial 20\n" {
		t.Errorf("the failure does not hold its own standard error only: %+v", f)
	}
}

func TestGarbageOfOneCaseIsNotTheNextOnes(t *testing.T) {
	t.Parallel()
	e := prepare(t, sumCourse(`
limits: {case: 20s, memory: 96MB}
cases: [{run: A(1), want: 1}, {run: A(2), want: 2}, {run: A(3), want: 3}]
`), Config{})
	checkStatuses(t, e, [][2]string{{sumSource(`return len(strings.Repeat("x", 70<<20+n)) - 70<<20`, "return n", ""), "passed passed passed"}})
}

func TestStepsThatFillTheFolder(t *testing.T) {
	t.Parallel()
	e := prepare(t, `
-- cases/save.yaml --
limits: {case: 20s}
cases:
  - run: Save(os.Create("out.txt"))
    wrote: {out.txt: saved}
  - run: Save(io.Discard)
-- exercises/save/save.go --
package save

import "io"

func Save(w io.Writer) { panic("TODO") }
`, Config{})
	checkStatuses(t, e, [][2]string{
		{withImports(`func Save(w io.Writer) { io.WriteString(w, "saved") }`), "passed passed"},
		{withImports(`func Save(w io.Writer) { for chunk := make([]byte, 1<<20); w != io.Discard; { w.Write(chunk) } }`), "output-limit passed"},
	})
}

func TestAccidentsInWholePrograms(t *testing.T) {
	t.Parallel()
	e := prepare(t, `
-- cases/add.yaml --
limits: {case: 200ms, output: 1KB}
cases:
  - {name: nothing, stdin: "", exit: 2}
  - {name: two numbers, stdin: "1 2", output: "3"}
-- exercises/add/main.go --
package main

func main() { panic("TODO") }
`, Config{})
	const read = `func read() (n int) { if _, err := fmt.Fscan(in, &n); err != nil { %s }; return n }; `
	const stdin, refuse = "var in = os.Stdin; ", `fmt.Fprintln(os.Stderr, "fatal error: no input"); os.Exit(2)`
	const add, addEarly = "func main() { fmt.Println(read() + read()) }", "var first = read(); func main() { fmt.Println(first + read()) }"
	tests := [][2]string{
		{withImports(stdin + fmt.Sprintf(read, refuse) + add), "passed passed"},
		{withImports(stdin + fmt.Sprintf(read, refuse) + addEarly), "passed passed"},
		{withImports(stdin + fmt.Sprintf(read, "panic(err)") + addEarly), "panic passed"},
		{withImports(stdin + fmt.Sprintf(read, "for {}") + add), "timeout passed"},
		{withImports(stdin + fmt.Sprintf(read, `print(strings.Repeat("x", 2000)); os.Exit(2)`) + add), "output-limit passed"},
	}
	if runtime.GOOS != "windows" {
		tests = append(tests, [2]string{withImports(`var in, _ = os.Open("/dev/stdin"); ` + fmt.Sprintf(read, refuse) +
			`func main() { fmt.Fprintln(os.NewFile(1, ""), read() + read()) }`), "passed passed"})
	}
	checkStatuses(t, e, tests)
}

func TestCheckerThatTrips(t *testing.T) {
	t.Parallel()
	course := func(checker string) string {
		return sumCourse("checkers: |\n  func ok(n, got int) string { " + checker + " }\ncases: [{run: A(1), check: ok}, {run: B(1), want: 1}]")
	}
	right, odd := sumSource("return n", "return n", ""), sumSource("return -7", "return n", "")
	results := checkStatuses(t, prepare(t, course(`return []string{"no", ""}[got]`), Config{}), [][2]string{{right, "passed passed"}, {odd, "wrong passed"}})
	if text := resultText(results[1]); !strings.Contains(text, "checker could not make sense of it") {
		t.Errorf("the failure says %q", text)
	}
	// One that trips over the reference's answer too is the course's fault.
	if r := gradeSource(t, prepare(t, course(`return []string{""}[got]`), Config{}), right); r.Status != result.StatusError {
		t.Errorf("a broken checker gives %q", statusesOf(r))
	}
}
