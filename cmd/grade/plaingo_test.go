package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"go/version"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/host/testenv"
	"example.com/grade/cmd/grade/internal/result"
)

var (
	seeds     = flag.Int("seeds", 0, "the number of students that TestPlainGoDecides draws")
	firstSeed = flag.Int("first-seed", 1, "the seed of its first student")
)

// TestPlainGoDecides draws a student from each seed, with legal but unusual solutions.
// Every case must give the same in check and in batch as it does after go build.
func TestPlainGoDecides(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the grader chooses files as Go does on Linux")
	}
	t.Parallel()
	count := *seeds
	if count == 0 {
		count = 3
		if testenv.All() {
			count = 48
		}
	}

	c := comparison{course: t.TempDir(), cache: t.TempDir()}
	writeFiles(t, c.course, probeCourse())
	const classSize = 24
	for first, end := *firstSeed, *firstSeed+count; first < end; first += classSize {
		last := min(first+classSize, end) - 1
		t.Run(fmt.Sprintf("seeds %d to %d", first, last), func(t *testing.T) {
			t.Parallel()
			c.compareClass(t, first, last)
		})
	}
}

// probeExercises has the package name of each exercise of [probeCourse].
var probeExercises = map[string]string{"shop": "shop", "till": "main"}

// probeCourse returns the files of a course in which each probe should give "ok". The
// exercise shop calls Probe in steps, and till is a whole program that prints it.
func probeCourse() map[string]string {
	files := map[string]string{"cases/shop.yaml": "cases:\n", "cases/till.yaml": "cases:\n"}
	for n := range probes {
		files["cases/shop.yaml"] += fmt.Sprintf("  - {run: Probe(%d), want: ok}\n", n)
		files["cases/till.yaml"] += fmt.Sprintf("  - {args: [%d], output: ok}\n", n)
	}

	for name, packageName := range probeExercises {
		stub, solved := `func Probe(n int) string { panic("TODO") }`, `func Probe(n int) string { return "ok" }`
		if packageName == "main" {
			stub, solved = `func main() { panic("TODO") }`, `func main() { fmt.Print("ok") }`
		}
		skeleton := append(slices.Sorted(maps.Values(givenHelpers)), stub)
		files["exercises/"+name+"/"+name+".go"] = sourceFile(packageName, skeleton...)
		files["reference/"+name+"/"+name+".go"] = sourceFile(packageName, solved)
		for _, folder := range []string{"exercises/", "reference/"} {
			files[folder+name+"/given.go"] = sourceFile(packageName, fmt.Sprintf(givenFile, "", ""))
		}
	}
	return files
}

// A comparison holds the folders that all classes share.
type comparison struct{ course, cache string }

// compareClass compares the students with the seeds from first to last.
func (c comparison) compareClass(t *testing.T, first, last int) {
	class, drawn := t.TempDir(), map[string]map[string]string{}
	for seed := first; seed <= last; seed++ {
		r := rand.New(rand.NewPCG(uint64(seed), 0))
		for _, name := range []string{"shop", "till"}[:pick(r, 1, 1, 2)] {
			folder := fmt.Sprintf("seed%d/%s", seed, name)
			drawn[folder] = drawSubmission(r, name, probeExercises[name])
			writeFiles(t, filepath.Join(class, folder), drawn[folder])
		}
	}

	inBatch := map[string]result.Result{}
	for _, r := range c.grade(t, "batch", class, "--out", t.TempDir()) {
		if drawn[r.Student+"/"+r.Exercise] == nil && r.Status != result.StatusMissing {
			t.Errorf("%s did not hand in %s, which has the status %s", r.Student, r.Exercise, r.Status)
		}
		inBatch[r.Student+"/"+r.Exercise] = r
	}

	for _, folder := range slices.Sorted(maps.Keys(drawn)) {
		t.Run(folder, func(t *testing.T) {
			want := runWithPlainGo(t, filepath.Base(folder), drawn[folder])
			inCheck := c.grade(t, "check", filepath.Join(class, folder))[0]
			for command, r := range map[string]result.Result{"check": inCheck, "batch": inBatch[folder]} {
				if got := outcomesOf(r); !slices.Equal(got, want) {
					t.Errorf("%s gives\n\t%q\nand plain Go\n\t%q\n%s %v %v",
						command, got, want, r.Reason.EN, r.Diagnostics, r.Notes)
				}
			}
			if t.Failed() {
				for _, name := range slices.Sorted(maps.Keys(drawn[folder])) {
					t.Logf("%s:\n%s", name, drawn[folder][name])
				}
			}
		})
	}
}

// grade runs a command of grade's, and returns its results.
func (c comparison) grade(t *testing.T, args ...string) []result.Result {
	t.Helper()
	cmd := exec.Command("grade", append(args, "--course", c.course, "--format", "json")...)
	var stderr bytes.Buffer
	cmd.Env, cmd.Stderr = append(os.Environ(), "GRADE_CACHE="+c.cache, "GRADE_DEBUG=fallbacks"), &stderr
	out, runErr := cmd.Output()

	var report result.Report
	if err := json.Unmarshal(out, &report); err != nil || len(report.Results) == 0 {
		t.Fatalf("grade %s: %v\n%s", args[0], errors.Join(runErr, err), &stderr)
	}
	if strings.Contains(stderr.String(), "fast path") {
		t.Errorf("grade %s: %s", args[0], &stderr)
	}
	return report.Results
}

// outcomesOf returns what each probe gave: its text, or else the status of its case.
func outcomesOf(r result.Result) (outcomes []string) {
	for _, c := range r.Cases {
		outcome := string(c.Status)
		switch {
		case c.Status == result.Passed:
			outcome = "ok"
		case c.Status != result.Wrong || c.Failure.Got == nil:
		case c.Failure.Got.Aspect == result.AspectValue:
			outcome, _ = strconv.Unquote(c.Failure.Got.Text)
		default:
			outcome = c.Failure.Got.Text
		}
		outcomes = append(outcomes, outcome)
	}
	return outcomes
}

// runWithPlainGo builds a submission as a module that is named after the exercise, and
// returns the outcome of each probe in a process of its own.
func runWithPlainGo(t *testing.T, exercise string, files map[string]string) (outcomes []string) {
	dir, main := t.TempDir(), "."
	writeFiles(t, dir, files)
	language := strings.TrimPrefix(version.Lang(runtime.Version()), "go")
	writeFiles(t, dir, map[string]string{"go.mod": "module " + exercise + "\n\ngo " + language + "\n"})
	if probeExercises[exercise] != "main" {
		main = "./driver"
		writeFiles(t, dir, map[string]string{"driver/main.go": `package main
			import ("fmt"; "os"; "shop")
			func main() { fmt.Print(shop.Probe(int(os.Args[1][0] - '0'))) }`})
	}

	program := filepath.Join(dir, "program")
	build := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", program, main)
	build.Dir, build.Env = dir, append(os.Environ(), "GOFLAGS=", "GOWORK=off", "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("the submission is not legal: %v\n%s%v", err, out, files)
	}

	for n := range probes {
		out, err := exec.Command(program, strconv.Itoa(n)).Output()
		if exit, ok := errors.AsType[*exec.ExitError](err); ok && bytes.HasPrefix(exit.Stderr, []byte("panic: ")) {
			out = []byte(result.Panic)
		} else if err != nil {
			t.Fatal(err)
		}
		outcomes = append(outcomes, string(out))
	}
	return outcomes
}

// writeFiles writes files below dir, by their slash-separated names.
func writeFiles(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, filepath.FromSlash(name))
		err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666))
		if err != nil {
			t.Fatal(err)
		}
	}
}
