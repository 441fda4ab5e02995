package compile

import (
	"path/filepath"
	"strings"
	"testing"

	"example.com/grade"
	"example.com/grade/cmd/grade/internal/course/store"
	"example.com/grade/cmd/grade/internal/engine/planner"
	"example.com/grade/cmd/grade/internal/engine/repair"
	"example.com/grade/cmd/grade/internal/host/toolchain"
)

// That outlining changes no result is tested in package grader.
func TestOutliningLeavesFewFunctionsToCompileForEachSubmission(t *testing.T) {
	tools, err := toolchain.Find(t.Context(), testCache, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"kaarten", "vijfdekaart"} {
		ex, err := store.Exercise(grade.Course, name)
		if err != nil {
			t.Fatal(err)
		}
		p, err := planner.Plan(t.Context(), tools, ex)
		if err != nil {
			t.Fatal(err)
		}
		c, err := New(NewGuest(tools, testCache, toolchain.Host, nil), ex, p)
		if err != nil {
			t.Fatal(err)
		}
		o, err := c.outlining(t.Context())
		if o == nil {
			t.Fatalf("%s is not outlined: %v", name, err)
		}

		source := string((&stepFile{plan: o.personal}).source())
		if functions := strings.Count(source, "\nfunc "); functions > p.Shapes/2 {
			t.Errorf("%s has %d shapes, and %d functions for each submission:\n%s", name, p.Shapes, functions, source)
		}
		if !staysOutlined(t, c) {
			t.Errorf("%s: the outlined steps do not compile with the reference", name)
		}
	}
}

// staysOutlined links two copies of the reference, and reports whether both kept the outlined steps.
func staysOutlined(t *testing.T, c *Compiler) bool {
	t.Helper()
	var packages []*compiled
	for range 2 {
		source, err := c.repairer.Parse(c.exercise.ReferenceSubmission(), repair.Student)
		if err != nil {
			t.Fatal(err)
		}
		p, err := c.compilePackage(t.Context(), source, c.newPath(), t.TempDir())
		if err != nil {
			t.Fatal(err)
		}
		packages = append(packages, p)
	}

	l, err := c.newLinker(t.Context(), packages, t.TempDir())
	if err == nil {
		err = l.link(t.Context(), filepath.Join(l.dir, "program.exe"))
	}
	if err != nil {
		t.Fatal(err)
	}
	return l.steps[0].outlined && l.steps[1].outlined
}
