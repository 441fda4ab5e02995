package grader

import (
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/result"
)

// onEveryPath calls check with the results that each of [sampleOfPaths] gives for the sources.
func onEveryPath(t *testing.T, archive string, sources []string, check func(*testing.T, []result.Result)) {
	for _, p := range sampleOfPaths() {
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			e := prepare(t, archive, p.config)
			check(t, p.gradeAll(t, e, submissionsOf(e, sources), Options{}))
		})
	}
}

func allPass(t *testing.T, results []result.Result) {
	t.Helper()
	for i, r := range results {
		if r.Status != result.StatusPassed {
			t.Errorf("source %d: %s", i, statusesOf(r))
		}
		for _, c := range r.Cases {
			if c.Failure != nil {
				t.Logf("%+v", *c.Failure)
			}
		}
	}
}

// Each source of these two tests gives what go run and go test give.

func TestAProgramSeesItsOwnNames(t *testing.T) {
	t.Parallel()
	const pair = "type Pair[T any] struct{ A, B T }\ntype Point struct{}\n"
	onEveryPath(t, `
-- exercises/names/names.go --
package main
func main() { panic("TODO") }
-- reference/names/names.go --
package main
import "fmt"
`+pair+`func main() { fmt.Printf("%T main.main solution.go", Pair[Point]{}) }
-- cases/names.yaml --
cases:
  - {args: [], output: "main.Pair[main.Point] main.main solution.go"}
  - {given: {n: 1..3}, args: [a]}
`, []string{
		"package main\nimport `fmt`\n" + pair + "func main() { fmt.Printf(`%T main.main solution.go`, Pair[Point]{}) }",
		"package main\nimport `fmt`\nfunc main() { fmt.Print(`main.Pair[main.Point] main.main solution.go`) }",
		`package main
		import ("fmt"; "path"; "runtime")
		var ready bool
		func init() { main(); ready = true }
		func main() {
			pc, file, _, _ := runtime.Caller(0)
			if ready && runtime.NumGoroutine() == 1 {
				fmt.Print("main.Pair[main.Point] ", runtime.FuncForPC(pc).Name(), " ", path.Base(file))
			}
		}`,
	}, allPass)
}

func TestAPackageSeesItsOwnNames(t *testing.T) {
	t.Parallel()
	source := func(imports, body string) string {
		return "package mine\nimport (" + imports + ")\ntype Point struct{}\nfunc Probe() string {" + body + "}\n"
	}
	const path = `"example.org/go-names"`
	onEveryPath(t, `
-- exercises/names/go.mod --
module example.org/go-names
-- exercises/names/names.go --
package names
func Probe() string { panic("TODO") }
-- cases/names.yaml --
cases:
  - {run: Probe(), want: `+path+`}
`, []string{
		source(``, `return `+path),
		source(`"reflect"`, `return reflect.TypeFor[Point]().PkgPath()`),
		source(`"fmt"; "sync/atomic"`, `s := fmt.Sprintf("%T", atomic.Pointer[Point]{}); return s[15 : len(s)-7]`),
		source(`"runtime"; "strings"`, `pc, _, _, _ := runtime.Caller(0)
			return strings.TrimSuffix(runtime.FuncForPC(pc).Name(), ".Probe")`),
		`package mine
		import ("log"; "strings")
		func Probe() string {
			var b strings.Builder
			log.New(&b, "", log.Lshortfile).Print()
			return strings.Replace(b.String(), "solution.go:5: \n", ` + path + `, 1)
		}`,
	}, allPass)
}

func TestStepsSeeTheirOwnNames(t *testing.T) {
	t.Parallel()
	const source = "package sort\nimport `fmt`\ntype Box[T any] struct{}\ntype Point struct{}\n" +
		"func Type(v any) string { return fmt.Sprintf(`%T`, v) }"
	e := prepare(t, `
-- exercises/sort/sort.go --
package sort
type Box[T any] struct{}
type Point struct{}
func Type(v any) string { panic("TODO") }
-- cases/sort.yaml --
cases:
  - {run: "Type(Box[Point]{})", want: "sort.Box[exercises/sort.Point]"}
  - steps:
      - run: type person struct{}
      - {run: "Type(Box[person]{})", want: "sort.Box[main.person]"}
`, Config{})
	allPass(t, gradeSources(t, e, source, source+"\n"))
}

func TestATracebackLeadsToTheStudentsOwnLinesOnly(t *testing.T) {
	t.Parallel()
	e := prepare(t, `
-- exercises/two-fer/main.go --
package main
func main() { panic("TODO") }
-- cases/two-fer.yaml --
cases:
  - {args: [], output: ""}
`, Config{})
	r := gradeSource(t, e, `-- my first-try.go --
package main
import "runtime/debug"
func main() {
	debug.PrintStack()
	panic("oops")
}`)

	failure := r.Cases[0].Failure
	if failure == nil {
		t.Fatal(statusesOf(r))
	}
	at := failure.Trace
	if len(at) != 1 || at[0].File != "my first-try.go" || at[0].Line != 5 || at[0].Function != "main" {
		t.Errorf("the trace is %+v", at)
	}
	if text := failure.Stderr; !strings.Contains(text, "my first-try.go:4") || strings.Count(text, "\t") != 3 {
		t.Errorf("standard error should list two calls of package debug, and main:\n%s", text)
	}
}
