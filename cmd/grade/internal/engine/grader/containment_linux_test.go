package grader

import (
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/host/testenv"
	"example.com/grade/cmd/grade/internal/result"
)

// victimCache makes the test binary a grader that is there to be stopped.
const victimCache = "GRADE_TEST_VICTIM_CACHE"

func TestStoppedGraderLeavesNoProcess(t *testing.T) {
	testenv.Slow(t)
	if dir := os.Getenv(victimCache); dir != "" {
		gradeUntilInterrupted(t, dir)
		return
	}
	t.Parallel()
	for _, stop := range []syscall.Signal{syscall.SIGINT, syscall.SIGKILL} {
		var output strings.Builder
		grader := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		grader.Env = append(os.Environ(), victimCache+"="+sharedCache.Dir(), "TMPDIR="+t.TempDir())
		grader.Stdout = &output
		if err := grader.Start(); err != nil {
			t.Fatal(err)
		}
		var guest string
		eventually(t, "the submission runs", func() bool { guest = sleepingGuest(grader.Process.Pid); return guest != "" })
		if err := grader.Process.Signal(stop); err != nil {
			t.Fatal(err)
		}
		if err := grader.Wait(); stop == syscall.SIGINT && err != nil {
			t.Errorf("after Ctrl-C: %v\n%s", err, &output)
		}
		eventually(t, "the submission has ended after "+stop.String(), func() bool {
			_, err := os.Readlink(guest + "/cwd") // a zombie has none
			return err != nil
		})
	}
}

func gradeUntilInterrupted(t *testing.T, dir string) {
	var err error
	if sharedCache, err = cache.Open(dir); err != nil {
		t.Fatal(err)
	}
	ctx, stop := signal.NotifyContext(t.Context(), os.Interrupt)
	defer stop()
	e := prepare(t, probeCourse("limits: {case: 10m}"), Config{})
	r := e.Grade(ctx, submissionOf(e, probeSource(`os.Create("asleep"); time.Sleep(time.Hour); return 1`, "")), Options{})
	if r.Status != result.StatusError {
		t.Errorf("an interrupted grading gave the mark %q", statusesOf(r))
	}
}

// sleepingGuest returns the folder in /proc of the grader's child, once that
// has reached the student's code.
func sleepingGuest(grader int) string {
	processes, _ := filepath.Glob("/proc/[0-9]*")
	for _, dir := range processes {
		status, _ := os.ReadFile(dir + "/status")
		if !strings.Contains(string(status), "\nPPid:\t"+strconv.Itoa(grader)+"\n") {
			continue
		}
		if _, err := os.Stat(dir + "/cwd/asleep"); err == nil {
			return dir
		}
	}
	return ""
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain until %s", what)
		}
	}
}
