package report

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/result"
)

func decoded[T any](t *testing.T, format string, r *result.Report, o Options) T {
	t.Helper()
	var doc T
	if err := json.Unmarshal([]byte(written(t, format, r, o)), &doc); err != nil {
		t.Fatal(err)
	}
	return doc
}

func environment(pairs map[string]string) Options {
	return Options{Getenv: func(name string) string { return pairs[name] }}
}

// flood returns n wrong answers that each print a lot.
func flood(n int) result.Result {
	var cases []result.Case
	for i := range n {
		f := wrongValue("F()", "1", "2")
		f.Printed = strings.Repeat("é", 4000)
		cases = append(cases, failing(fmt.Sprint(i), result.Wrong, 1, f))
	}
	return graded("vloed", "", cases...)
}

func TestJSONListsAreNeverNull(t *testing.T) {
	checkHas(t, written(t, "json", &result.Report{}, Options{}), `"version": 1`, `"results": []`)
	checkHas(t, written(t, "json", reportOf(result.Result{Status: result.StatusError}), Options{}), `"cases": []`, `"student": ""`)
}

func TestOnlySomeFormatsHoldAClass(t *testing.T) {
	class := reportOf(by("An Claes", flawless()), by("Jan Peeters", flawless()))
	for _, format := range Formats() {
		if err := Write(new(strings.Builder), format, class, Options{}); (err == nil) != SuitsBatch(format) {
			t.Errorf("%s: SuitsBatch = %t, but writing a class gives %v", format, SuitsBatch(format), err)
		}
	}
}

func TestAnErrorIsNeverAMark(t *testing.T) {
	zero := regexp.MustCompile(`0/3|score"?(:| value=) ?"?0`)
	for _, format := range Formats() {
		var b strings.Builder
		err := Write(&b, format, reportOf(graderFault()), Options{})
		switch format {
		case "json":
			checkHas(t, b.String(), `"status": "error"`)
		case "gradescope", "classroom50":
			if err == nil || !strings.Contains(err.Error(), "The disk is full.") || b.Len() > 0 {
				t.Errorf("%s wrote %q and returned %v, want only the reason", format, &b, err)
			}
		default:
			if err != nil || zero.MatchString(b.String()) || !strings.Contains(b.String(), "The disk is full.") {
				t.Errorf("%s: want the reason and no mark, got %v:\n%s", format, err, &b)
			}
		}
	}
}

func TestNothingHandedInNeverPasses(t *testing.T) {
	r := missing()
	r.Cases = nil
	for format, want := range map[string]string{
		"junit": `failures="1"`, "tap": "not ok 1", "github": "::error ", "gradescope": `"failed"`,
		"exercism": `"error"`, "dodona": `"accepted":false`, "classroom50": `"passed": false`,
	} {
		checkHas(t, written(t, format, reportOf(r), Options{}), want)
	}
}

func TestJUnitNamesAreUnique(t *testing.T) {
	r := graded("x", "", passing("a", 1), passing("a", 1), passing("a (2)", 1))
	checkHas(t, written(t, "junit", reportOf(r, r), Options{}), `"a" `, `"a (2)" `, `"a (2) (2)" `, `classname="x (2)"`)
}

func TestGitHubLimits(t *testing.T) {
	summary := filepath.Join(t.TempDir(), "summary.md")
	o := environment(map[string]string{"GITHUB_STEP_SUMMARY": summary})
	written(t, "github", reportOf(flawless()), o)
	out := written(t, "github", reportOf(flood(200)), o)

	errors := matching(out, regexp.MustCompile(`^::error `))
	if len(errors) != githubAnnotationsPerLevel {
		t.Errorf("%d annotations, want %d", len(errors), githubAnnotationsPerLevel)
	}
	_, message, _ := strings.Cut(errors[0][2:], "::")
	if n := len(strings.ReplaceAll(message, "%0A", "\n")); n > githubMessageSize {
		t.Errorf("a message of %d bytes", n)
	}
	checkHas(t, out, "::notice title=grade::Not shown here, but in the log: 190 more.")

	data, err := os.ReadFile(summary)
	if err != nil || len(data) > githubSummarySize {
		t.Fatalf("a summary of %d bytes: %v", len(data), err)
	}
	checkHas(t, string(data), "## Scrabble", "Score: 0/200", "The rest does not fit")
}

func TestGitHubEscapesProperties(t *testing.T) {
	got := githubCommand("error", annotation{at: at(3, 0, "", ""), title: "a,b::c", text: "100%\nzeker"})
	if want := "::error file=oefening/main.go,line=3,title=a%2Cb%3A%3Ac::100%25%0Azeker\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestExercismStatusAndLimits(t *testing.T) {
	for want, r := range map[string]result.Result{"pass": flawless(), "fail": uncompilable(), "error": syntaxError()} {
		doc := decoded[exercismResults](t, "exercism", reportOf(r), Options{})
		if doc.Status != want || strings.Contains(doc.Message, "syntax error") != (want == "error") {
			t.Errorf("status %s with message %q, want %s", doc.Status, doc.Message, want)
		}
	}
	r := reportOf(flood(200))
	doc := decoded[exercismResults](t, "exercism", r, Options{})
	if size := len(written(t, "exercism", r, Options{})); size > 500_000 || len(doc.Tests) != 200 || len(doc.Tests[0].Output) > 500 {
		t.Errorf("%d bytes, %d tests, an output of %d", size, len(doc.Tests), len(doc.Tests[0].Output))
	}
}

func TestDodonaKeepsSpacesBetweenBraces(t *testing.T) {
	out := written(t, "dodona", reportOf(tainted("} {")), Options{})
	for line := range strings.Lines(out) {
		if regexp.MustCompile(`}\s+{`).MatchString(line) {
			t.Fatalf("Dodona would split %s", line)
		}
	}
}

func TestClassroom50WholeScores(t *testing.T) {
	wrong := func(points float64) result.Case { return failing("fout", result.Wrong, points, nil) }
	nearlyFull := graded("x", "", wrong(10))
	nearlyFull.Score, nearlyFull.Adjustment = 9.9, &result.Adjustment{Points: new(9.9)}
	for want, r := range map[string]result.Result{
		"2/3":       graded("x", "", passing("goed", 2), wrong(1)),
		"90/94":     graded("x", "", passing("goed", 9), wrong(0.4)),
		"25/32":     graded("x", "", passing("goed", 0.25), wrong(0.07)),
		"1000/1001": graded("x", "", passing("goed", 1), wrong(0.0001)),
		"666/666":   graded("x", "", passing("een", 1.0/3), passing("twee", 1.0/3)),
		"9/10":      nearlyFull,
	} {
		doc := decoded[classroom50Result](t, "classroom50", reportOf(r), Options{})
		if got := fmt.Sprintf("%d/%d", doc.Score, doc.MaxScore); got != want {
			t.Errorf("%v/%v became %s, want %s", r.Score, r.MaxScore, got, want)
		}
	}
}

func TestClassroom50ReadsTheRunnersEnvironment(t *testing.T) {
	doc := decoded[classroom50Result](t, "classroom50", reportOf(adjusted()), environment(map[string]string{
		"CLASSROOM": "go1", "ASSIGNMENT": "week2", "OWNER": "an", "SUBMISSION_TAG": "submit/1", "COMMIT_URL": "c", "RELEASE_URL": "r",
	}))
	got := fmt.Sprintln(doc.Classroom, doc.Assignment, doc.Owner, doc.Submission, doc.Commit, doc.Release, doc.Review, doc.Datetime)
	if want := "go1 week2 an submit/1 c r c 2026-03-08T23:05:00Z\n"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestOneFunctionDoesNotTakeEveryAnnotation(t *testing.T) {
	r := flood(githubAnnotationsPerLevel + 1)
	for i, c := range r.Cases {
		c.Failure.Declaration = new(at(3+i/githubAnnotationsPerLevel, 6, "", ""))
	}
	checkHas(t, written(t, "github", reportOf(r), Options{}), "line=3,", "line=4,")
	if out := written(t, "dodona", reportOf(r), Options{}); strings.Count(out, "annotate-code") != 2 {
		t.Errorf("want an annotation on each of two lines:\n%s", out)
	}
}
