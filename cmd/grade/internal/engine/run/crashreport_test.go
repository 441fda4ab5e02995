package run

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/guest/wire"
	"example.com/grade/cmd/grade/internal/host/sandbox"
)

func TestReportIsToldFromTheStudentsOwnText(t *testing.T) {
	const listing = "\n\ngoroutine 1 [running]:\nstudent1.F()\n\tsubmission/0.go:3 +0x1\n"
	tests := []struct {
		own, report string
		end         observed.End
		message     string
	}{
		{"fatal error: no input\npanic: no\n", "", 0, ""},
		{"", "panic: oops" + listing, observed.Abandoned, "oops"},
		{"panic: mine\nno line end", "panic: oops" + listing, observed.Abandoned, "oops"},
		{"", "panic: fatal error: quoted" + listing, observed.Abandoned, "fatal error: quoted"},
		{"", "panic: first\n\tpanic: second" + listing, observed.Abandoned, "first\n\tpanic: second"},
		{"x\n", "panic: one" + listing + "panic: two" + listing + "panic: thr", observed.Abandoned, "one"},
		{"panic: mine" + listing + "logged\n", "panic: oops" + listing, observed.Abandoned, "oops"},
		{"", "panic: nil\n[signal SIGSEGV: segmentation violation code=0x1]" + listing, observed.Abandoned, "nil"},
		{"", "panic: " + wire.BrokenPrefix + "F [recovered]" + listing, observed.Abandoned, wire.BrokenPrefix + "F"},
		{
			"panic: mine" + listing,
			"runtime: goroutine stack exceeds 8-byte limit\nfatal error: stack overflow" + listing,
			observed.StackOverflow, "",
		},
		{"", "runtime: out of memory: cannot allocate\nfatal error: out of memory" + listing, observed.OutOfMemory, ""},
		{"", "fatal error: all goroutines are asleep - deadlock!" + listing, observed.Deadlock, ""},
		{"", "fatal error: concurrent map writes" + listing, observed.Fatal, "concurrent map writes"},
		{"x\n", "fatal error: stack overflow" + sandbox.TrapMark + "\n", observed.StackOverflow, ""},
	}
	for _, test := range tests {
		own, report := splitReport(test.own + test.report)
		if own != test.own || (report == "") != (test.report == "") {
			t.Errorf("%q is split into %q and %q", test.own+test.report, own, report)
		} else if end, message := cause(report); report != "" && (end != test.end || message != test.message) {
			t.Errorf("the cause in %q is %d %q, want %d %q", report, end, message, test.end, test.message)
		}
	}
}

func TestFrames(t *testing.T) {
	got, depth := frames(`SIGQUIT: quit

goroutine 1 [chan receive]:
student1.Wait()
	submission/0.go:20 +0x1

goroutine 7 [running]:
strings.Repeat({0x1, 0x1}, 0x2)
	strings/strings.go:600 +0x1
student1.(*List[...]).Walk.func1(0x1)
	submission/1.go:7 +0x1
...1234 frames elided...
student1.(*List[...]).Walk.func1(0x1)
	submission/1.go:7 +0x1
student1._gOwn_Sum-range1(...)
	submission/0.go:9
created by student1.Wait in goroutine 1
	submission/0.go:19 +0x1
`)
	want := []observed.Frame{
		{File: "1.go", Line: 7, Function: "List.Walk", Count: 2}, {File: "0.go", Line: 9, Function: "Sum", Count: 1},
	}
	if diff := cmp.Diff(want, got); diff != "" || depth != 1234 {
		t.Errorf("depth %d\n%s", depth, diff)
	}
}

func TestStackFor(t *testing.T) {
	const mb = 1 << 20
	for depth, want := range map[int]int64{
		5_000_000: 128 * mb, 1_000_000: 256 * mb, 300_000: 512 * mb, 1000: 128 * mb, 0: 128 * mb,
	} {
		if got := stackFor(depth, 128*mb, largestStack); got != want {
			t.Errorf("a stack that is full at depth %d becomes %d MB, want %d", depth, got/mb, want/mb)
		}
	}
}
