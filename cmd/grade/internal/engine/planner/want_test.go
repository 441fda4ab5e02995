package planner_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/guest/value"
)

// wanting returns a case file that expects written of a value of the given type.
func wanting(goType, written string) string {
	return fmt.Sprintf("cases:\n- run: Zero[%s]()\n  want: %s\n", goType, written)
}

func TestWantIsReadByType(t *testing.T) {
	for _, c := range []struct {
		goType, written string
		kind            value.Kind
		want            string
	}{
		{"string", "010", value.String, `"010"`},
		{"string", "true", value.String, `"true"`},
		{"bool", "True", value.Bool, "true"},
		{"int", "0x10", value.Int, "16"},
		{"float64", "2", value.Float, "2"},
		{"rune", `"7"`, value.Int, "'7'"},
		{"rune", "97", value.Int, "'a'"},
		{"time.Duration", "90s", value.Int, "1m30s"},
		{"time.Month", "March", value.Int, "3"},
		{"time.Time", "2024-02-29", value.Opaque, "2024-02-29T00:00:00Z"},
		{"[]string", "[1, no]", value.List, `[]string{"1", "no"}`},
		{"[]int", "null", value.List, "[]int{}"},
		{"[]rune", "ab", value.List, "[]rune{'a', 'b'}"},
		{"map[int]string", "{1: 2}", value.Map, `map[int]string{1: "2"}`},
		{"Point", "{y: 2}", value.Struct, "Point{X: 0, Y: 2}"},
		{"*Point", "null", value.Nil, "nil"},
		{"Pin", "{X: 1}", value.Struct, `Pin{Point: Point{X: 1, Y: 0}, Label: ""}`},
		{"*Cart", "3 items", value.Opaque, "3 items"},
		{"Day", "Monday", value.Opaque, "Monday"},
		{"Day", "1", value.Int, "1"},
		{"chan int", "[1]", value.List, "{1}"},
		{"iter.Seq2[string, int]", "{a: 1}", value.List, `{("a", 1)}`},
		{"any", "1", value.Written, "1"},
	} {
		got := mustPlan(t, wanting(c.goType, c.written)).Cases[0].Steps[0].Want
		if got.Kind != c.kind || got.String() != c.want {
			t.Errorf("%s as %s is %s of kind %d, want %s of kind %d",
				c.written, c.goType, got, got.Kind, c.want, c.kind)
		}
	}
}

func TestALiftedErrorIsNoPartOfTheWant(t *testing.T) {
	step := mustPlan(t, "cases: [{run: 'Divide(7, 2)', want: [3, 1]}]").Cases[0].Steps[0]
	if step.Results != 2 || step.Want.String() != "(3, 1)" {
		t.Errorf("%d results are held to %s", step.Results, step.Want)
	}
}

func TestATypeWithATextIsAskedForAsItIsWritten(t *testing.T) {
	for written, want := range map[string][]string{"1": {"Day"}, "Monday": nil} {
		if got := mustPlan(t, wanting("Day", written)).Cases[0].Steps[0].Bare; !slices.Equal(got, want) {
			t.Errorf("want: %s asks for %v bare, want %v", written, got, want)
		}
	}
}

func TestAWantThatDoesNotFitIsAMistake(t *testing.T) {
	for _, c := range []struct{ goType, written, want string }{
		{"int", `"1"`, "quotes make it text"},
		{"int", "010", "a leading zero is ambiguous"},
		{"int8", "128", "it is out of range"},
		{"uint", "-1", "it is out of range"},
		{"bool", "yes", "write true or false"},
		{"string", "[a]", "put it in quotes"},
		{"[]int", "1", "write a list"},
		{"[]int", "[1, x]", "3:13: x does not fit the type int"},
		{"[2]int", "[1]", "write 2 elements, not 1"},
		{"map[int]int", "{1: 1, 0x1: 2}", "the key 1 is repeated"},
		{"Pin", "{Lable: a}", "Pin has no exported field Lable; did you mean Label?"},
		{"func()", "1", "a function cannot be compared"},
	} {
		_, err := planFor(t, skeleton, wanting(c.goType, c.written))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s as %s gave %v, want %s", c.written, c.goType, err, c.want)
		}
	}
}
