package lms

import (
	"path/filepath"
	"testing"
)

func TestWorkOnAnotherBranch(t *testing.T) {
	t.Parallel()
	class := files{"an/": ""}.asFolder(t)
	// branching leaves main checked out, and work on a branch so many hours after the deadline.
	branching := func(student string, hours int, work files) string {
		dir := filepath.Join(class, student)
		git(t, class, deadline, "init", "--initial-branch=main", student)
		commitAt(t, dir, -9, files{"scrabble/s.go": scrabbleSkeleton, "kaarten/k.go": kaarten})
		git(t, dir, deadline, "checkout", "-b", "try/one")
		commitAt(t, dir, hours, work)
		git(t, dir, deadline, "checkout", "main")
		return dir
	}
	solved := files{"scrabble/s.go": scrabble}
	branching("local", -5, solved)
	git(t, class, deadline, "clone", "local", "cloned")
	branching("late", 5, solved)
	branching("notes", -5, files{"README.md": "done", "scrabble/s_test.go": ownTests})
	squashed := branching("squashed", -5, solved)
	commitAt(t, squashed, -4, solved)
	commitAt(t, squashed, -3, files{"scrabble/s.go": scrabbleOther})

	timed, untimed := open(t, class, withDeadline(both)), open(t, class, both)
	for _, test := range []struct {
		export        *Export
		student, want string
	}{
		{timed, "local", "the branch try/one has work in scrabble/s.go"},
		{timed, "cloned", "the branch origin/try/one has work"},
		{timed, "late", ""},
		{untimed, "late", "the branch try/one has work"},
		{timed, "notes", ""},
		{timed, "squashed", ""},
	} {
		h := test.export.Load(t.Context(), test.student, nil)
		equal(t, describeAll(h), "kaarten/k.go | scrabble/s.go")
		mentions(t, english(h.Work[0].Attention...), "")
		mentions(t, english(h.Work[1].Attention...), test.want)
	}
}

func TestBranchInAZip(t *testing.T) {
	f := files{
		".git/HEAD":            "ref: refs/heads/main\n",
		".git/refs/heads/main": "1111111111111111111111111111111111111111\n",
		".git/packed-refs":     "2222222222222222222222222222222222222222 refs/heads/work\n",
		"s.go":                 scrabbleSkeleton,
	}
	mentions(t, attention(loadJan(t, f, onlyScrabble)), "a branch that could not be read: work")
	f["s.go"] = scrabble
	mentions(t, attention(loadJan(t, f, onlyScrabble)), "")
}
