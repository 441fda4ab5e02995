package answers

import (
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/guest/value"
)

func drawingCase(code string) course.Case {
	return course.Case{
		Name:     "random",
		Generate: &course.Generate{Given: []course.Input{{Name: "m"}, {Name: "n"}}},
		Steps:    []course.Step{{Run: course.Code{Text: "G()"}}, {Run: course.Code{Text: code}}},
	}
}

func TestTrialsComeBackWhole(t *testing.T) {
	v := value.Value{
		Kind: value.List, Form: value.Rune, Zero: true, Type: "[]rune", Text: "text", Name: "name", Label: "label",
		Elems: []value.Value{{Kind: value.Int, Text: "97"}},
	}
	for field, content := range reflect.ValueOf(v).Fields() {
		if content.IsZero() {
			t.Errorf("value.Value has the field %s: store it, and set it here", field.Name)
		}
	}
	trials := []plan.Trial{{Choices: []uint64{3}, Items: []plan.Item{{
		Step: 1, Set: []plan.Binding{{Input: 1, Value: v}},
		Reference: observed.Observation{End: observed.Errored, Value: v, Message: "no", Printed: "out", Exit: 2},
	}}}}
	c := drawingCase("F(n)")
	data, err := Encode([]Entry{{Case: &c, Trials: trials}})
	if err != nil {
		t.Fatal(err)
	}

	got, err := Decode(data, []course.Case{drawingCase("F(n+1)"), c, c})
	if diff := cmp.Diff([][]plan.Trial{nil, trials, nil}, got); diff != "" || err != nil {
		t.Errorf("%v\n-stored +read:\n%s", err, diff)
	}
}

func TestTrialsThatDoNotFitTheirCaseAreRefused(t *testing.T) {
	c := drawingCase("F(n)")
	for _, items := range [][]plan.Item{nil, {{Step: 2}}, {{Step: -1}}, {{Set: []plan.Binding{{Input: 2}}}}} {
		data, err := Encode([]Entry{{Case: &c, Trials: []plan.Trial{{Items: items}}}})
		if err == nil {
			_, err = Decode(data, []course.Case{c})
		}
		if err == nil || !strings.Contains(err.Error(), "has other steps") {
			t.Errorf("%+v: got the error %v", items, err)
		}
	}
}

func TestStoredNumbersKeepTheirMeaning(t *testing.T) {
	checkOrder(t, observed.Returned, observed.Errored, observed.Panicked, observed.Faulted)
	checkOrder(t, value.None, value.Nil, value.Bool, value.Int, value.Float, value.Complex, value.String,
		value.List, value.Map, value.Struct, value.Tuple, value.Opaque, value.Cycle)
	checkOrder(t, value.Plain, value.Rune, value.Byte, value.Duration, value.Float32, value.Time, value.Error,
		value.GoSyntax)
}

func checkOrder[T ~uint8](t *testing.T, constants ...T) {
	t.Helper()
	for stored, constant := range constants {
		if int(constant) != stored {
			t.Errorf("the %T that version 1 stores as %d is now %d", constant, stored, uint8(constant))
		}
	}
}
