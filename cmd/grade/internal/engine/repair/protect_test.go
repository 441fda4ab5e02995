package repair

import (
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/plan"
)

const given = `package shop
import "errors"
type Till struct {
	Sum, count int
	error
}
const (
	small = iota
	large
)
var ErrFull, limit = errors.New("full"), large
func init() { limit++ }
func Open() *Till { return &Till{0, min(limit), ErrFull} }
func min(n int) int { return n }
`

// FuzzProtect checks that, whatever a student makes of a protected file, the result
// compiles and holds no declaration of theirs in the place of the teacher's.
func FuzzProtect(f *testing.F) {
	for _, edit := range [][2]string{
		{"", ""}, {"Sum, count int", "count, own string"}, {"\terror\n", ""}, {"\tlarge", "\tmedium\n\tlarge"},
		{"limit++", "limit--"}, {`"errors"`, `errors "fmt"`}, {"func min", "var min = func"}, {", large", ", small"},
		{"type Till struct", "type Till = struct"}, {given, "package shop; var n = min(1, 2)"},
	} {
		f.Add(strings.Replace(given, edit[0], edit[1], 1))
	}
	ex := &course.Exercise{
		Skeleton: []course.File{{Name: "given.go", Data: []byte(given)}}, Protected: course.Names{{Text: "given.go"}},
	}
	r, err := New(ex, &plan.Plan{Package: "shop"}, &inProcess{})
	if err != nil {
		f.Fatal(err)
	}

	f.Fuzz(func(t *testing.T, code string) {
		s, err := r.Parse(course.Submission{Files: []course.File{{Name: "given.go", Data: []byte(code)}}}, Student)
		if err != nil {
			t.Fatal(err)
		}
		// Source that this program cannot read is an error, and is no concern here.
		if s.Repair(t.Context(), "student", &inProcess{}) != nil || s.Failed {
			return
		}
		if code == given && !s.Intact() {
			t.Errorf("the teacher's own file was touched: %v", s.Altered)
		}
		if _, rejection := new(inProcess).check(s.Files...); rejection != nil {
			t.Fatalf("the result does not compile: %v", rejection.Messages)
		}
		for _, a := range s.alterations() {
			if !s.Broken[a.name] && !a.theirs.isAnonymous() {
				t.Errorf("%s is still the student's:\n%s", a.name, s.Files[0].Text)
			}
		}
	})
}
