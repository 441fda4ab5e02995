package batch

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"example.com/grade"
	"example.com/grade/cmd/grade/internal/grader"
	"example.com/grade/cmd/grade/internal/load"
	"example.com/grade/cmd/grade/internal/result"
)

// gradeBothWays grades a class with shared links, and checks that links of
// their own give the very same results.
func gradeBothWays(t *testing.T, course fs.FS, files map[string]string) *Run {
	b := trial{course: course, Input: Input{Path: folderOf(t, files)}, options: grader.Options{Seed: grader.DefaultSeed}}
	shared, _ := b.run(t)
	b.options.LinkApart, b.jobs = true, 2
	apart, _ := b.run(t)
	// On which line a limit is reached is a matter of chance.
	for _, r := range slices.Concat(shared.Results, apart.Results) {
		for _, c := range r.Cases {
			if (c.Status == result.Timeout || c.Status == result.MemoryLimit) && c.Failure != nil {
				c.Failure.Trace = nil
			}
		}
	}
	equal(t, shared.Results, apart.Results)
	return shared
}

func TestANeighbourInTheProgramChangesNothing(t *testing.T) {
	t.Parallel()
	with := func(imports, declarations string) string {
		return strings.Replace(double("2 * n"), "\n\n", "\n\n"+imports+"\n"+declarations+"\n", 1)
	}
	students := map[string]struct{ source, want string }{
		"a-right":  {double("2 * n"), "passed 2"},
		"b-wrong":  {double("n"), "failed 1"},
		"prints":   {with(`import "fmt"`, `func init() { fmt.Println("hello") }`), "passed 2"},
		"hangs":    {with("", `func init() { for {} }`), "failed 0"},
		"panics":   {with("", `var x = func() int { panic("early") }()`), "failed 0"},
		"exits":    {with(`import "os"`, `func init() { os.Exit(0) }`), "failed 0"},
		"meddles":  {with(`import "io"`, `func init() { io.ErrShortWrite = nil }`), "passed 2"},
		"notices":  {with(`import "io"`, `func init() { _ = io.ErrShortWrite.Error() }`), "passed 2"},
		"crashes":  {double("Double(n + 1)"), "failed 0"},
		"huge":     {with("", "var big [1 << 29]byte\nfunc init() { for i := 0; i < len(big); i += 4096 { big[i] = 1 } }"), "failed 0"},
		"unlinked": {with("", "var a, b, c [1 << 30]byte\nfunc init() { a[0], b[0], c[0] = 1, 1, 1 }"), "failed 0"},
		"z-right":  {double("n + n"), "passed 2"},
	}
	files, want := map[string]string{}, map[string]string{}
	for name, s := range students {
		files[name+"/double/a.go"], want[name] = s.source, s.want
	}
	equal(t, gradeBothWays(t, smallCourse(), files).marks(), want)
}

func TestABundleMeansWhatItsMembersMeanAlone(t *testing.T) {
	t.Parallel()
	const right = "\nfunc Double(n int) int { return 2 * n }"
	students := map[string]struct{ source, want string }{
		"plain":    {right, "passed 2"},
		"variable": {"var Double = same\nfunc same(n int) int { return n }\nfunc twice(n int) int { return 2 * n }\nfunc init() { Double = twice }", "passed 2"},
		"shadows":  {"const (_ = iota; one; two)\nfunc len(n int) int { two := two; one: for { break one }; return two * n }\nfunc Double(n int) int { return len(n) }", "passed 2"},
		"borrows":  {"func Double(n int) int { return twice(n) }", "failed 0"},
		"generic":  {"func sum[T int](a, b T) T { type pair struct{ x, y T }; p := pair{a, b}; return p.x + p.y }\nfunc Double(n int) int { return sum(n, n) }", "passed 2"},
		"logs":     {"import (\"log\"; \"os\")\nfunc Double(n int) int { log.New(os.Stdout, \"\", log.Lshortfile).Print(n); return n }", "failed 1"},
	}
	files, want := map[string]string{}, map[string]string{}
	for name, s := range students {
		files[name+"/double/a.go"], want[name] = "package double\n"+s.source+"\n", s.want
	}
	equal(t, gradeBothWays(t, smallCourse(), files).marks(), want)
}

// sampled thins out what takes a link each, unless all tests are asked for.
func sampled(i, every int) bool { return i%every == 0 || os.Getenv("GRADE_TEST_ALL") == "1" }

func TestSharingChangesNoResultOfTheSolutions(t *testing.T) {
	t.Parallel()
	solutions, files := os.DirFS("../../testdata/solutions"), map[string]string{}
	for _, exercise := range must(load.Names(grade.Course)) {
		for i, file := range must(fs.Glob(solutions, exercise+"/right/*.go")) {
			if sampled(i, 3) {
				files[fmt.Sprintf("right%d/%s/a.go", i, exercise)] = string(must(fs.ReadFile(solutions, file)))
			}
		}
		plain := string(must(fs.ReadFile(solutions, exercise+"/right/plain.go")))
		for i, fault := range txtar.Parse(must(fs.ReadFile(solutions, exercise+"/faults.txtar"))).Files {
			if sampled(i, 16) {
				files[fmt.Sprintf("fault%d/%s/a.go", i, exercise)] = spoil(plain, string(fault.Data))
			}
		}
	}
	for _, r := range gradeBothWays(t, grade.Course, files).Results {
		if want := map[string]string{"right": "passed", "fault": "failed"}[r.Student[:5]]; r.Files != nil && string(r.Status) != want {
			t.Errorf("%s of %s: %s", r.Exercise, r.Student, r.Status)
		}
	}
}

// spoil applies a section of faults.txtar.
func spoil(source, fault string) string {
	text := func(lines string) string {
		return regexp.MustCompile(`(?m)^.`).ReplaceAllString(strings.TrimSuffix(lines, "\n"), "")
	}
	for _, edit := range regexp.MustCompile(`(?m)((?:^-.*\n)+)((?:^\+.*\n)+)`).FindAllStringSubmatch(fault, -1) {
		source = strings.Replace(source, text(edit[1]), text(edit[2]), 1)
	}
	return source
}

func TestSharingChangesNoResultInTheTestCourse(t *testing.T) {
	t.Parallel()
	course, files := os.DirFS("../../testdata/course"), map[string]string{}
	for student, folder := range map[string]string{"done": "reference", "idle": "exercises"} {
		for _, file := range must(fs.Glob(course, folder+"/*/*.go")) {
			files[path.Join(student, strings.TrimPrefix(file, folder))] = string(must(fs.ReadFile(course, file)))
		}
	}
	for _, r := range gradeBothWays(t, course, files).Results {
		if want := map[string]float64{"done": r.MaxScore}[r.Student]; r.Score != want || r.Files == nil {
			t.Errorf("%s of %s: %s, %v points", r.Exercise, r.Student, r.Status, r.Score)
		}
	}
}
