package lms

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/host/testenv"
)

func extend(student string, days int) roster.Adjustments {
	return roster.Adjustments{{Student: student, Exercise: "scrabble"}: {Extension: deadline.AddDate(0, 0, days)}}
}

func TestAttempts(t *testing.T) {
	path := files{
		"1-9 - Jan - Jan 30, 2026 900 AM/early.go": scrabble, "1-9 - Jan - Jan 30, 2026 900 AM/k.go": kaarten,
		"1-9 - Jan - Jan 31, 2026 1159 PM/just.go": scrabble, "1-9 - Jan - Feb 1, 2026 1200 AM/late.go": scrabbleOther,
		"2-9 - An - Feb 1, 2026 900 AM/a.go": scrabble, "2-9 - An - Feb 2, 2026 900 AM/b.go": scrabble,
	}.asZip(t)
	equal(t, overview(t, open(t, path, both)), []string{"An: - | b.go", "Jan: k.go | late.go"})

	e := open(t, path, withDeadline(both))
	equal(t, overview(t, e), []string{"An: - | b.go+late", "Jan: k.go | just.go"})
	jan := e.Load(t.Context(), "Jan", nil)
	equal(t, jan.Work[1].Submitted, deadline.Truncate(time.Minute))
	mentions(t, jan.Warnings, "scrabble: the version of 2026-02-01 00:00 came after the deadline")
	mentions(t, jan.Warnings, "kaarten: the attempt of 2026-01-30 09:00 was graded")
	equal(t, describeAll(e.Load(t.Context(), "An", extend("An", 1))), "- | a.go")
}

func TestDeadlineWithoutTimes(t *testing.T) {
	e := open(t, files{"jan_LATE_1_2_s.go": scrabble}.asZip(t), withDeadline(onlyScrabble))
	mentions(t, e.Warnings, "the deadline cannot be applied")
	equal(t, describeAll(e.Load(t.Context(), "jan", extend("jan", 1))), "s.go")
}

func git(t *testing.T, dir string, when time.Time, args ...string) {
	t.Helper()
	testenv.NeedPrograms(t, "git")
	cmd := exec.CommandContext(t.Context(), "git", append([]string{"-C", dir, "-c", "user.name=Test", "-c", "user.email=test@example.org"}, args...)...)
	cmd.Env = append(os.Environ(), "GIT_COMMITTER_DATE="+when.Format(time.RFC3339), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("git %v: %v\n%s", args, err, out)
	}
}

func commitAt(t *testing.T, dir string, hours int, f files) {
	t.Helper()
	f.writeTo(dir)
	for _, args := range [][]string{{"init"}, {"add", "."}, {"commit", "-m", "work"}} {
		git(t, dir, deadline.Add(time.Duration(hours)*time.Hour), args...)
	}
}

func TestRepositories(t *testing.T) {
	dir := files{"els/s.go": scrabble, "mailed/s.go": scrabble}.asFolder(t)
	jan := filepath.Join(dir, "jan")
	commitAt(t, jan, -9, files{"exercises/scrabble/s.go": scrabbleSkeleton, "reference/scrabble/s.go": scrabbleOther})
	commitAt(t, jan, 0, files{"exercises/scrabble/s.go": scrabbleHalf})
	commitAt(t, jan, 1, files{"exercises/scrabble/s.go": scrabble})
	git(t, jan, deadline, "gc")
	commitAt(t, filepath.Join(dir, "an", "scrabble"), 5, files{"s.go": scrabble})
	git(t, filepath.Join(dir, "els"), deadline, "init")
	git(t, dir, deadline, "clone", "--depth=1", "--no-local", "jan", "shallow")
	git(t, dir, deadline, "clone", "--shared", "jan", "shared")

	e := open(t, dir, withDeadline(onlyScrabble))
	mentions(t, e.Warnings, "")
	equal(t, overview(t, e), []string{
		"an: scrabble/s.go+late", "els: s.go", "jan: exercises/scrabble/s.go", "mailed: s.go",
		"shallow: exercises/scrabble/s.go+late", "shared: error",
	})
	h := e.Load(t.Context(), "jan", nil)
	equal(t, string(h.Work[0].Submission.Files[0].Data), scrabbleHalf)
	equal(t, h.Work[0].Submitted, deadline)
	mentions(t, told(h), "came after the deadline")
	equal(t, string(e.Load(t.Context(), "jan", extend("jan", 1)).Work[0].Submission.Files[0].Data), scrabble)
	mentions(t, told(e.Load(t.Context(), "els", nil)), "never committed")
	mentions(t, told(e.Load(t.Context(), "mailed", nil)), "the deadline was not applied")
	mentions(t, told(e.Load(t.Context(), "shallow", nil)), "shallow clone")

	t.Setenv("PATH", "")
	mentions(t, []string{e.Load(t.Context(), "jan", nil).Work[0].Err.Error()}, "needs git")
	equal(t, string(open(t, dir, onlyScrabble).Load(t.Context(), "jan", nil).Work[0].Submission.Files[0].Data), scrabble)
}

// A configuration that git cannot parse stops every command that reads it, so
// this passes only if nothing in a student's can have an effect.
func TestRepositoryConfigurationIsNeverRead(t *testing.T) {
	dir := files{"an/": ""}.asFolder(t)
	commitAt(t, filepath.Join(dir, "jan"), -1, files{"s.go": scrabble})
	files{"jan/.git/config": "[broken", "jan/s.go": scrabbleOther}.writeTo(dir)
	h := open(t, dir, withDeadline(onlyScrabble)).Load(t.Context(), "jan", nil)
	equal(t, string(h.Work[0].Submission.Files[0].Data), scrabble)
	mentions(t, told(h), "changes that were never committed")
}

func TestRepositoryInAZip(t *testing.T) {
	h := loadJan(t, files{".git/HEAD": "", "s.go": scrabble}, withDeadline(onlyScrabble))
	equal(t, describeAll(h), "s.go")
	mentions(t, told(h), "the deadline was not applied")
}
