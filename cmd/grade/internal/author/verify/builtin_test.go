package verify

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"example.com/grade"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/store"
	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/engine/grader/corpus"
	"example.com/grade/cmd/grade/internal/host/testenv"
	"example.com/grade/cmd/grade/internal/report"
	"example.com/grade/cmd/grade/internal/result"
)

const solutionsDir = "../../../testdata/solutions"

func TestBuiltInCourseIsSoundAndCatchesEveryMutant(t *testing.T) {
	testenv.Slow(t)
	eachExercise(t, grade.Course, func(t *testing.T, ex *course.Exercise) {
		o := must(Exercise(t.Context(), newGrader(t), ex))(t)
		var mutants atomic.Int64
		if err := o.Mutate(t.Context(), newGrader(t), func(_, total int) { mutants.Store(int64(total)) }); err != nil {
			t.Fatal(err)
		}
		var text strings.Builder
		if err := WriteText(&text, []*Outcome{o}, report.Options{}); err != nil || !o.Sound() || mutants.Load() < 80 {
			t.Errorf("%d mutants, error %v:\n%s", mutants.Load(), err, text.String())
		}
		t.Log(o.measures())
	})
}

// TestBuiltInCasesJudgeTheCorpus holds the cases to the README in solutionsDir.
// With -v it counts the faults that the fixed cases catch alone.
func TestBuiltInCasesJudgeTheCorpus(t *testing.T) {
	eachExercise(t, grade.Course, func(t *testing.T, ex *course.Exercise) {
		if ex.Name != "scrabble" {
			testenv.Slow(t)
		}
		e := must(newGrader(t).Prepare(t.Context(), ex))(t)
		defer e.Close()
		solutions, kinds, byFixedCases := must(corpus.Read(os.DirFS(solutionsDir), ex.Name))(t), map[string]int{}, 0
		e.GradeAll(t.Context(), solutions, grader.Options{NoShrink: true}, func(i int, r result.Result) {
			kind, _, _ := strings.Cut(solutions[i].Dir, "/")
			kinds[kind]++
			lost := lossesOf(ex, r)
			if ok := map[string]bool{
				"right":     r.Status == result.StatusPassed && r.Score == r.MaxScore,
				"behaviour": lost.fixed+lost.generated > 0,
				"rule":      r.Status == result.StatusFailed && lost.other == 0,
			}[kind]; !ok || len(r.Diagnostics) > 0 || r.HardCoded {
				var text strings.Builder
				_ = report.Text(&text, r, report.Options{ShowHidden: true})
				t.Errorf("%s is misjudged (hard-coded: %v):\n%s", solutions[i].Dir, r.HardCoded, text.String())
			}
			if kind == "behaviour" && lost.fixed > 0 {
				byFixedCases++
			}
		})
		if kinds["right"] == 0 || kinds["behaviour"] == 0 {
			t.Errorf("the corpus has only %v", kinds)
		}
		t.Logf("%v; the fixed cases alone catch %d", kinds, byFixedCases)
	})
}

// losses counts failed cases: those without a rule by their kind, and all whose
// status is not rule-broken.
type losses struct{ fixed, generated, other int }

func lossesOf(ex *course.Exercise, r result.Result) (lost losses) {
	for i, c := range r.Cases {
		if c.Status == result.Passed || c.Status == result.RuleBroken || r.Status != result.StatusFailed {
			continue
		}
		switch lost.other++; {
		case ex.Cases[i].Rule != nil:
		case ex.Cases[i].Generate == nil:
			lost.fixed++
		default:
			lost.generated++
		}
	}
	return lost
}

func TestHardCodedAnswersAreFlagged(t *testing.T) {
	t.Parallel()
	e := must(newGrader(t).Prepare(t.Context(), must(store.Exercise(grade.Course, "scrabble"))(t)))(t)
	defer e.Close()
	source := must(os.ReadFile(filepath.Join(solutionsDir, "scrabble", "hardcoded.go")))(t)
	r := e.Grade(t.Context(), course.Submission{Files: []course.File{{Name: "solution.go", Data: source}}}, grader.Options{NoShrink: true})
	if lost := lossesOf(e.Spec, r); !r.HardCoded || lost.fixed > 0 || lost.generated == 0 {
		t.Errorf("hard-coded: %v, failed cases: %+v; want the flag, and only generated cases failed", r.HardCoded, lost)
	}
	if r.Redacted().HardCoded || !slices.ContainsFunc(r.Cases, func(c result.Case) bool { return c.Score > 0 }) {
		t.Error("the flag must be hidden from the student, and cost nothing")
	}
}
