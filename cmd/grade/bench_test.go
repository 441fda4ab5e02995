package main

import (
	"crypto/rand"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/grade"
	"example.com/grade/cmd/grade/internal/engine/grader/corpus"
)

// These benchmarks run grade and go test side by side, as whole commands, on
// submissions that no cache has seen. docs/performance.md has their figures.

var classSize = flag.Int("class", 400, "the number of students in BenchmarkBatch")

// A bench holds a built grade, and three courses: "builtin"; "examples",
// whose Scrabble has only the cases that go test is given; and "tests", whose
// Scrabble has the very test that go test runs.
type bench struct {
	*testing.B
	dir string
}

func newBench(b *testing.B) bench {
	x := bench{b, b.TempDir()}
	b.Setenv("GRADE_CACHE", x.path("cache"))
	x.must(exec.Command("go", "build", "-o", x.path("grade.exe"), ".").Run())
	for _, course := range []string{"builtin", "examples", "tests"} {
		x.must(os.CopyFS(x.path(course), grade.Course))
	}
	x.write(x.path("examples/cases/scrabble.yaml"), x.read("testdata/bench/scrabble.yaml"))
	x.write(x.path("tests/cases/scrabble.yaml"), "cases:\n  - test: \"*\"\n")
	x.write(x.path("tests/exercises/scrabble/scrabble_test.go"), x.read("testdata/bench/scrabble_test.go.txt"))
	return x
}

func (x bench) path(name string) string { return filepath.Join(x.dir, name) }

func (x bench) must(err error) {
	x.Helper()
	if err != nil {
		x.Fatal(err)
	}
}

func (x bench) read(file string) string {
	data, err := os.ReadFile(file)
	x.must(err)
	return string(data)
}

func (x bench) write(file, text string) {
	x.must(os.MkdirAll(filepath.Dir(file), 0o777))
	x.must(os.WriteFile(file, []byte(text), 0o666))
}

// submit writes source as a module with its test, with code that is new.
func (x bench) submit(dir, exercise, source string) {
	source = regexp.MustCompile(`(?m)^package \w+`).ReplaceAllString(source, "package "+exercise)
	x.write(filepath.Join(dir, "solution.go"), fmt.Sprintf("%s\nfunc Auteur() interface{} { return %q }\n", source, rand.Text()))
	x.write(filepath.Join(dir, "solution_test.go"), x.read("testdata/bench/"+exercise+"_test.go.txt"))
	x.write(filepath.Join(dir, "go.mod"), "module "+exercise+"\n\ngo 1.26\n")
}

// timed runs a command that must print verdict, and must fail only if that starts with FAIL.
func timed(dir, verdict, name string, args ...string) (time.Duration, error) {
	cmd := exec.Command(name, args...)
	cmd.Dir = dir
	start := time.Now()
	out, err := cmd.CombinedOutput()
	took := time.Since(start)
	if !strings.Contains(string(out), verdict) || (err != nil) != strings.HasPrefix(verdict, "FAIL") {
		return 0, fmt.Errorf("%s did not end with %q:\n%s", cmd, verdict, out)
	}
	return took, nil
}

func (x bench) report(grade, goTest time.Duration, runs int) {
	x.ReportMetric(0, "ns/op")
	x.ReportMetric(grade.Seconds()*1000/float64(runs), "grade-ms")
	x.ReportMetric(goTest.Seconds()*1000/float64(runs), "gotest-ms")
	x.ReportMetric(float64(goTest)/float64(grade), "times-as-fast")
}

// BenchmarkCheck times a warm check of a solution that has just changed.
func BenchmarkCheck(b *testing.B) {
	shared := newBench(b)
	for _, name := range []string{
		"examples/scrabble", "tests/scrabble", "builtin/scrabble", "builtin/kaarten", "builtin/vijfdekaart",
	} {
		b.Run(name, func(b *testing.B) {
			x := bench{b, shared.dir}
			course, exercise, _ := strings.Cut(name, "/")
			dir, source := x.path("work/"+exercise), x.read("../../reference/"+exercise+"/"+exercise+".go")
			both := func() (time.Duration, time.Duration) {
				x.submit(dir, exercise, source)
				own, err := timed(dir, "passed", x.path("grade.exe"), "check", "--lang", "en", "--course", x.path(course))
				x.must(err)
				theirs, err := timed(dir, "PASS", "go", "test")
				x.must(err)
				return own, theirs
			}
			both()
			var own, theirs time.Duration
			for b.Loop() {
				o, t := both()
				own, theirs = own+o, theirs+t
			}
			x.report(own, theirs, b.N)
		})
	}
}

// BenchmarkBatch times a class, in every style of the corpus and a quarter of them wrong.
// Before and after it, go test runs the examples on a smaller class of Scrabble solutions.
// Both sides use all cores. The figures are for one submission.
func BenchmarkBatch(b *testing.B) {
	shared := newBench(b)
	shared.goTestClass(shared.newClass(4))
	for _, name := range []string{
		"examples/scrabble/native", "tests/scrabble/native",
		"builtin/scrabble/native", "builtin/kaarten/native", "builtin/vijfdekaart/native",
		"builtin/scrabble/wasm", "builtin/kaarten/wasm", "builtin/vijfdekaart/wasm",
	} {
		b.Run(name, func(b *testing.B) {
			const sample = 20
			x, parts := bench{b, shared.dir}, strings.Split(name, "/")
			course, exercise, sandbox := parts[0], parts[1], "--sandbox="+parts[2]
			x.gradeClass(course, x.newClassOf(exercise, 8), sandbox)

			var own, theirs time.Duration
			for b.Loop() {
				theirs += x.goTestClass(x.newClass(sample))
				took, _ := x.gradeClass(course, x.newClassOf(exercise, *classSize), sandbox)
				own, theirs = own+took/time.Duration(*classSize), theirs+x.goTestClass(x.newClass(sample))
			}
			x.report(own, theirs/(2*sample), b.N)
		})
	}
}

// A class is a folder of students, and what go test must print in each one's.
type class struct {
	dir, exercise string
	verdicts      map[string]string
}

func (x bench) newClass(size int) class { return x.newClassOf("scrabble", size) }

// newClassOf returns a class of which every fourth student has one of the corpus's faults of
// behaviour. For Scrabble that is always one which the examples catch.
func (x bench) newClassOf(exercise string, size int) class {
	solutions, err := corpus.Read(os.DirFS("testdata/solutions"), exercise)
	x.must(err)
	sources := map[string][]string{}
	for _, s := range solutions {
		kind, _, _ := strings.Cut(s.Dir, "/")
		sources[kind] = append(sources[kind], string(s.Files[0].Data))
	}
	right, wrong := sources["right"], sources["behaviour"]
	if exercise == "scrabble" {
		plain := x.read("testdata/solutions/scrabble/right/plain.go")
		wrong = []string{strings.Replace(plain, ">= ScrabbleScore(best)", "> ScrabbleScore(best)", 1)}
	}

	c := class{x.TempDir(), exercise, map[string]string{}}
	for i := range size {
		source, verdict := wrong[i/4%len(wrong)], "FAIL: TestExamples"
		if i%4 != 0 {
			source, verdict = right[(i-i/4)%len(right)], "PASS"
		}
		dir := filepath.Join(c.dir, fmt.Sprint("student", i), exercise)
		x.submit(dir, exercise, source)
		c.verdicts[dir] = verdict
	}
	return c
}

// gradeClass also returns the grader's peak memory in kilobytes, on Linux.
func (x bench) gradeClass(course string, c class, flags ...string) (took time.Duration, peak int) {
	out := x.TempDir()
	args := []string{"batch", c.dir, "--out", out, "--exercise", c.exercise, "--course", x.path(course)}
	cmd := exec.Command(x.path("grade.exe"), append(args, flags...)...)
	var summary strings.Builder
	cmd.Stdout = &summary
	start, ended := time.Now(), make(chan error)
	x.must(cmd.Start())
	go func() { ended <- cmd.Wait() }()
	for took == 0 {
		select {
		case err := <-ended:
			took = time.Since(start)
			x.must(err)
		case <-time.After(100 * time.Millisecond):
			status, _ := os.ReadFile(fmt.Sprint("/proc/", cmd.Process.Pid, "/status"))
			_, line, _ := strings.Cut(string(status), "VmHWM:")
			_, _ = fmt.Sscan(line, &peak)
		}
	}

	passed := 0
	for _, verdict := range c.verdicts {
		if verdict == "PASS" {
			passed++
		}
	}
	want := strings.TrimPrefix(fmt.Sprintf("%d passed, %d failed", passed, len(c.verdicts)-passed), "0 passed, ")
	if !strings.Contains(summary.String(), "  "+want) {
		x.Fatalf("want %s, but grade says:\n%s", want, &summary)
	}
	return took, peak
}

func (x bench) goTestClass(c class) time.Duration {
	var group errgroup.Group
	group.SetLimit(runtime.NumCPU())
	start := time.Now()
	for dir, verdict := range c.verdicts {
		group.Go(func() error {
			_, err := timed(dir, verdict, "go", "test")
			return err
		})
	}
	x.must(group.Wait())
	return time.Since(start)
}
