package grader

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/course/store"
	"example.com/grade/cmd/grade/internal/host/sandbox"
	"example.com/grade/cmd/grade/internal/host/testenv"
	"example.com/grade/cmd/grade/internal/result"
)

// Each module takes seconds to compile, so one submission has all the accidents.
func TestAccidentsUnderWasm(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	x := newTarget(t)
	mishaps := slices.DeleteFunc(slices.Concat(crashes, delays), func(m mishap) bool { return !m.wasm })
	mishaps = append(mishaps, x.mishap(""))
	var cases, bodies, more strings.Builder
	for i, m := range mishaps {
		fmt.Fprintf(&cases, "  - {run: A(%d), want: 1}\n", i)
		fmt.Fprintf(&bodies, "func() int {\n%s\n},\n", m.body)
		more.WriteString(m.more + "\n")
	}
	header := "limits: {case: 150ms, memory: 96MB, stack: 8MB, output: 64KB}" + lenientImports
	e := prepare(t, sumCourse(header+"\ncases:\n"+cases.String()), Config{Sandbox: sandbox.Wasm})
	r := gradeSource(t, e, sumSource("return []func() int{\n"+bodies.String()+"}[n]()", "return n", more.String()))
	for i, m := range mishaps {
		says := strings.Replace(m.says, "100ms", "150ms", 1)
		if c := r.Cases[i]; c.Status != m.status || !strings.Contains(failureText(c.Failure), says) {
			t.Errorf("%s: the status is %s, want %s and %q in:\n%s%s", m.name, c.Status, m.status, says, failureText(c.Failure), r.Reason.EN)
		}
	}
	x.checkUntouched(t)

	r = gradeSource(t, e, sumSource("return int(big[n])", "return n", "var big [1 << 30]byte"))
	if r.Cases[0].Status != result.MemoryLimit {
		t.Errorf("a variable past the limit gives %q", statusesOf(r))
	}
}

func TestTestCourseUnderWasm(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	fsys := os.DirFS("../../../testdata/course")
	names, err := store.Names(fsys)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			e := prepareFrom(t, fsys, name, Config{Sandbox: sandbox.Wasm})
			if r := e.Grade(t.Context(), e.Spec.ReferenceSubmission(), Options{}); r.Status != result.StatusPassed {
				t.Errorf("statuses are %q\n%s", statusesOf(r), resultText(r))
			}
		})
	}
}
