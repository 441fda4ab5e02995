package overview

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"example.com/grade"
	"example.com/grade/cmd/grade/internal/course"
	courses "example.com/grade/cmd/grade/internal/course/store"
	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/engine/grader/corpus"
	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/host/cache/cachetest"
	"example.com/grade/cmd/grade/internal/host/sandbox"
	"example.com/grade/cmd/grade/internal/host/testenv"
	"example.com/grade/cmd/grade/internal/result"
)

var sharedCache *cache.Cache

func TestMain(m *testing.M) {
	sandbox.ServeIfChild()
	c, remove := cachetest.Open()
	defer remove()
	sharedCache = c
	m.Run()
}

// lookAlikes maps a seeded bug to another that fails every case in just the same way.
var lookAlikes = map[string]string{
	"behaviour/pair-at-the-start-missed":         "behaviour/pair-at-the-end-missed",
	"behaviour/refused-only-if-both-are-invalid": "behaviour/suit-not-checked",
}

// A seeded solution is right/plain.go with known bugs.
type seeded struct {
	bugs   []string
	source string
	result result.Result
}

// TestSeededBugs grades the corpus's faulty solutions, and makes a class with two students for each.
func TestSeededBugs(t *testing.T) {
	t.Parallel()
	for _, exercise := range []string{"scrabble", "kaarten", "vijfdekaart"} {
		t.Run(exercise, func(t *testing.T) {
			if exercise != "scrabble" {
				testenv.Slow(t)
			}
			plain, class := seededClass(t, exercise)
			checkGroups(t, slices.Concat(class, class))
			checkHighlights(t, plain, class)
		})
	}
}

func seededClass(t *testing.T, exercise string) (plain string, class []seeded) {
	solutions, err := corpus.Read(os.DirFS("../../../testdata/solutions"), exercise)
	must(t, err)
	sources := map[string]string{}
	for _, s := range solutions {
		sources[s.Dir] = string(s.Files[0].Data)
		if strings.HasPrefix(s.Dir, "behaviour/") {
			class = append(class, seeded{bugs: []string{s.Dir}, source: sources[s.Dir]})
		}
	}
	if exercise == "scrabble" {
		// Two bugs at once, in functions that have nothing to do with each other.
		for _, pair := range [][]string{
			{"behaviour/any-repeated-letter-is-double", "behaviour/tie-goes-to-the-last-word"},
			{"behaviour/double-letter-skips-two", "behaviour/threshold-is-exclusive"},
		} {
			const seam = "func HighScoring"
			head, _, _ := strings.Cut(sources[pair[0]], seam)
			_, tail, _ := strings.Cut(sources[pair[1]], seam)
			class = append(class, seeded{bugs: pair, source: head + seam + tail})
		}
	}

	gradeClass(t, grade.Course, exercise, class)
	return sources["right/plain.go"], class
}

func gradeClass(t *testing.T, fsys fs.FS, exercise string, class []seeded) {
	kind, err := grader.ChooseSandbox(sandbox.Auto, false)
	must(t, err)
	g, err := grader.New(t.Context(), sharedCache, grader.Config{Sandbox: kind, Seed: grader.DefaultSeed})
	must(t, err)
	spec, err := courses.Exercise(fsys, exercise)
	must(t, err)
	e, err := g.Prepare(t.Context(), spec)
	must(t, err)
	defer e.Close()

	submissions := make([]course.Submission, len(class))
	for i, s := range class {
		submissions[i].Files = []course.File{{Name: "solution.go", Data: []byte(s.source)}}
	}
	e.GradeAll(t.Context(), submissions, grader.Options{}, func(i int, r result.Result) { class[i].result = r })
}

// TestSeededBugsInGoTests has tests as teachers write them: their tables are maps, and they log what
// differs from run to run. Every student is graded apart.
func TestSeededBugsInGoTests(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	archive, err := txtar.ParseFile("testdata/tickets.txtar")
	must(t, err)
	fsys, err := txtar.FS(archive)
	must(t, err)
	reference, err := fs.ReadFile(fsys, "reference/tickets/tickets.go")
	must(t, err)

	edits := map[string][2]string{
		// These three all fail the subtest "12", and the first two with the same answer.
		"child until 12":    {"age < 12", "age <= 12"},
		"child until 16":    {"age < 12", "age < 16"},
		"teens pay in full": {"return 8", "return 12"},
		"senior after 65":   {"age >= 65", "age > 65"},
		"first is skipped":  {"range ages", "range ages[min(1, len(ages)):]"},
		"last is skipped":   {"range ages", "range ages[:len(ages)-1]"},
		"no line end":       {`"%d\n"`, `"%d"`},
	}
	var class []seeded
	for _, bugs := range append(slices.Collect(slices.Chunk(slices.Sorted(maps.Keys(edits)), 1)),
		[]string{"child until 12", "senior after 65"}, []string{"teens pay in full", "no line end"}) {
		source := string(reference)
		for _, bug := range bugs {
			source = strings.Replace(source, edits[bug][0], edits[bug][1], 1)
		}
		class = append(class, seeded{bugs: bugs, source: source})
		if len(bugs) == 1 {
			class = append(class, seeded{bugs: bugs, source: "// Another student.\n\n" + source})
		}
	}
	gradeClass(t, fsys, "tickets", class)
	checkGroups(t, class)
}

// checkGroups wants each group to be everyone with one bug, and each bug to have a group.
func checkGroups(t *testing.T, class []seeded) {
	report, byBug := reportOf(), map[string][]int{}
	for student, s := range class {
		s.result.Student = fmt.Sprint(student)
		report.Results = append(report.Results, s.result)
		for _, bug := range s.bugs {
			bug = cmp.Or(lookAlikes[bug], bug)
			byBug[bug] = append(byBug[bug], student)
		}
	}

	groups := mistakesOf(t, newTable(report))
	for bug, students := range byBug {
		if !slices.ContainsFunc(groups, func(m *mistake) bool { return slices.Equal(m.Students, students) }) {
			t.Errorf("no group is just those with %s", bug)
		}
	}
	equal(t, len(groups), len(byBug))
}

// checkHighlights wants most wrong answers to be noted at a function that was changed.
func checkHighlights(t *testing.T, plain string, class []seeded) {
	all, right := 0, 0
	for _, s := range class {
		lines := strings.SplitAfter(s.source, "\n")
		for _, c := range s.result.Cases {
			if c.Status != result.Wrong {
				continue
			}
			all++
			function := regexp.MustCompile(`(?s)^.*?\n}\n`).FindString(strings.Join(lines[placeOf(&s.result, c).Line-1:], ""))
			if !strings.Contains(plain, function) {
				right++
			}
		}
	}
	t.Logf("%d of %d wrong answers are noted at a changed function", right, all)
	// Some bugs are in a helper or a variable, which is never named.
	if least := map[string]int{"scrabble": 100, "kaarten": 75, "vijfdekaart": 50}[class[0].result.Exercise]; right*100 < least*all {
		t.Errorf("that is under %d%%", least)
	}
}
