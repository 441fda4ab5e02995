package grader

import (
	"regexp"
	"testing"
	"time"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/result"
)

func TestAResultIsRecalledOnlyUnderItsOwnSettings(t *testing.T) {
	t.Parallel()
	fsys := doubleCourse(doubleCases, "reference/x/x.go", doubleRight)
	e := prepareFrom(t, fsys, "x", Config{})
	s := submissionOf(e, doubleRight+"// recalled\n")
	e.Grade(t.Context(), s, Options{Remember: true})

	if r, ok := e.Recall(s, Options{Remember: true, Partial: func(result.Result) {}}); !ok || r.Status != result.StatusPassed {
		t.Errorf("the result is not recalled: %s", statusesOf(r))
	}
	for _, o := range []Options{
		{Cases: regexp.MustCompile("x")}, {FailFast: true}, {Transcript: true}, {Reproduce: true}, {NoShrink: true},
		{WallTime: time.Minute}, {Limits: course.Limits{Case: time.Second}},
	} {
		o.Remember = true
		if _, ok := e.Recall(s, o); ok {
			t.Errorf("it is also recalled under %+v", o)
		}
	}
	if _, ok := prepareFrom(t, fsys, "x", Config{Seed: 2}).Recall(s, Options{Remember: true}); ok {
		t.Error("it is also recalled under another seed")
	}
}
