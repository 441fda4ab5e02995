package mutate

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/grade"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/store"
)

func mutantsOf(t *testing.T, code string) []*Mutant {
	t.Helper()
	all, err := Mutants(course.Submission{Files: []course.File{{Name: "a.go", Data: []byte("package p\n" + code + "\n")}}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestKindsOfMutant(t *testing.T) {
	for code, want := range map[string][]string{
		"x := a <= b":               {"x := a < b", "x := a >= b"},
		"x := !a || b":              {"x := !a", "x := b", "x := a || b", "x := !a && b"},
		"x := 0x10":                 {"x := 17", "x := 15"},
		"x := F(0, 1.0, 'a', `b`)":  {"x := F(1, 1.0, 'a', `b`)", "x := F(0, 2.0, 'a', `b`)", "x := F(0, 1.0, 'b', `b`)", "x := F(0, 1.0, 'a', `Xb`)"},
		"x := [2]T{a, b}":           {"x := [2]T{b}", "x := [2]T{a}"},
		"x := make([]T, len(s), 8)": {"x := make([]T, (len(s) - 1), 8)"},
		`x := s.Trim(t, "aba")`:     {`x := s.Trim(t, "b")`, `x := s.Trim(t, "aa")`},
		`x := IndexRune("éa", c)`:   {`x := IndexRune("a", c)`, `x := IndexRune("é", c)`},
		"x += y":                    {"", "x -= y", "x = y"},
		"if ok { return }":          {"if true { return }", "if false { return }"},
		"defer s.ToUpper()":         {"", "defer s.ToLower()"},
		"switch x { case a, b: }":   {"switch x { case b: }", "switch x { case a: }"},
	} {
		var got []string
		for _, m := range mutantsOf(t, "func f() {\n"+code+"\n}") {
			got = append(got, m.after(m.lines(m.span)))
		}
		slices.Sort(got)
		if diff := cmp.Diff(slices.Sorted(slices.Values(want)), got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", code, diff)
		}
	}
}

// A pasted entry must not excuse another fault, however alike the lines are.
func TestAnEntryMarksItsMutantAlone(t *testing.T) {
	all := mutantsOf(t, "func (s *S[T]) M() {\n\tif a < b {\n\t\tn++\n\t}\n\tif a < b {\n\t\tn++\n\t}\n\tprint(\" \", a < b, a < b)\n}")
	for _, name := range []string{"kaarten", "scrabble", "vijfdekaart"} {
		ex, err := store.Exercise(grade.Course, name)
		if err != nil {
			t.Fatal(err)
		}
		more, err := Mutants(course.Submission{Files: ex.Reference}, nil)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, more...)
	}
	if all[0].Function != "S.M" {
		t.Errorf("the method is called %q", all[0].Function)
	}
	for _, m := range all {
		entry := m.Entry()
		for _, other := range all {
			same := other.owner == m.owner && collapse(other.after(other.owner)) == collapse(m.after(m.owner))
			if other.source == m.source && other.IsMarkedBy(entry) != same {
				t.Errorf("%+v, the entry of\n%smarks this: %v\n%s", entry, m.Diff(), !same, other.Diff())
			}
		}
	}
}

func TestGivenFilesAreNotMutated(t *testing.T) {
	files := []course.File{{Name: "given.go", Data: []byte("package p\nconst N = 1\n")}}
	if all, err := Mutants(course.Submission{Files: files}, files); len(all) > 0 || err != nil {
		t.Errorf("got %d mutants, error %v", len(all), err)
	}
}
