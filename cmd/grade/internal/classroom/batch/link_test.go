package batch

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/engine/compile"
	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/host/testenv"
	"example.com/grade/cmd/grade/internal/result"
)

// gradeBothWays grades a class with shared links, and checks that links of
// their own give the very same results.
func gradeBothWays(t *testing.T, course fs.FS, files map[string]string) *Run {
	b := trial{course: course, Input: Input{Paths: []string{folderOf(t, files)}}, config: grader.Config{Seed: grader.DefaultSeed}}
	b.noCache = true
	shared, _ := b.run(t)
	b.config.Strategy, b.jobs = compile.Apart, 2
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
	testenv.Slow(t)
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

func TestSharingChangesNoResultInTheTestCourse(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	course, files := os.DirFS("../../../testdata/course"), map[string]string{}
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
