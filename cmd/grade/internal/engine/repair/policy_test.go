package repair

import (
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/plan"
)

func TestARefusedImportNamesWhatIsAllowed(t *testing.T) {
	for allow, want := range map[string]string{
		"":                  "may use only the standard library",
		"net":               "may use only the standard library",
		"example.com/a":     "may use only example.com/a",
		"example.com/b/sub": "may use only example.com/b/sub",
		"example.com":       "may use only example.com/a, example.com/b",
	} {
		ex := &course.Exercise{Skeleton: []course.File{{Name: "shop.go", Data: []byte(skeleton)}}}
		ex.Module.Requires, ex.Imports.Allow = []string{"example.com/b", "example.com/a"}, strings.Fields(allow)
		r, err := New(ex, &plan.Plan{Package: "shop"}, &inProcess{})
		if err != nil {
			t.Fatal(err)
		}

		file := course.File{Name: "mine.go", Data: []byte(`package shop; import "example.org/other"`)}
		s, err := r.Parse(course.Submission{Files: []course.File{file}}, Student)
		if err != nil {
			t.Fatal(err)
		}
		if len(s.Diagnostics) != 1 || !strings.HasSuffix(s.Diagnostics[0].Message.EN, want) {
			t.Errorf("with %q allowed, the diagnostics are %+v, want one that ends in %q", allow, s.Diagnostics, want)
		}
	}
}
