package judge

import (
	"testing"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/observed"
)

func TestMatchingOutput(t *testing.T) {
	contains := func(s string) *course.Text { return &course.Text{Match: course.Contains, Value: s} }
	matches := func(s string) *course.Text { return &course.Text{Match: course.Matches, Value: s} }
	numbers, anyOrder := textStyle{ignore: course.Leniency{Numbers: true}}, textStyle{unordered: true}
	for _, test := range []struct {
		style        textStyle
		want         *course.Text
		right, wrong []string
	}{
		{textStyle{}, contains("b c\n"), []string{"a b c d", "b c"}, []string{"B c", "b\nc", ""}},
		{textStyle{}, matches(`^\d+$`), []string{"12", "12\n"}, []string{"12\n\n", "a\n12", "12 "}},
		{
			textStyle{ignore: course.Leniency{LetterCase: true, TrailingSpace: true}}, matches(`^A\S\nb$`),
			[]string{"ax \nB  \n\n"}, []string{"a \nb"},
		},
		{textStyle{ignore: course.Leniency{LetterCase: true}}, contains("Één"), []string{"ÉÉN"}, []string{"een"}},
		{numbers, course.Exactly("x = 4.0, 1e-05"), []string{"x = 4, 0.00001"}, []string{"x = 4.01, 1e-05", "x=4, 1e-05"}},
		{numbers, course.Exactly("0.30000000000000004"), []string{"0.3"}, []string{"0.3001"}},
		{numbers, course.Exactly("08:05 10000000001"), nil, []string{"8:5 10000000001", "08:05 10000000002"}},
		{anyOrder, course.Exactly("a\nb\na\n"), []string{"b\na\na", "a\na\nb\n"}, []string{"a\nb", "a\nb\nb", "a\nb\na\na", ""}},
		{anyOrder, course.Exactly(""), []string{"", "\n"}, []string{"a"}},
		{anyOrder, course.Exactly("1\n2\n3\n4\n5"), nil, []string{"6\n7\n8\n9\n0"}},
		{
			textStyle{unordered: true, tolerance: new(0.5)}, course.Exactly("a 1.4\na 1\nb 10"),
			[]string{"b 9.9\na 1.9\na 1.4"}, []string{"a 10\na 1\nb 1.4"},
		},
	} {
		for want, outputs := range map[bool][]string{true: test.right, false: test.wrong} {
			for _, got := range outputs {
				if _, ok := test.style.match(test.want, got); ok != want {
					t.Errorf("%+v against %q: match is %v", *test.want, got, ok)
				}
			}
		}
	}
}

func TestAnyErrorIsNotAnyEnding(t *testing.T) {
	some := &course.Text{Match: course.Any}
	for _, test := range []struct {
		want course.Expect
		got  observed.Observation
		ok   bool
	}{
		{course.Expect{Error: some}, observed.Observation{End: observed.Errored}, true},
		{course.Expect{Error: some}, observed.Observation{End: observed.Returned}, false},
		{course.Expect{Error: some}, observed.Observation{End: observed.Panicked, Message: "x"}, false},
		{course.Expect{Panic: some}, observed.Observation{End: observed.Faulted, Message: "x"}, true},
		{course.Expect{Panic: some}, observed.Observation{End: observed.Errored, Message: "x"}, false},
		{course.Expect{Panic: some}, observed.Observation{End: observed.Panicked, Message: course.StubMessage}, false},
	} {
		if v := Decide(&Expectation{Expect: test.want}, &test.got, course.DefaultLimits); (v == nil) != test.ok {
			t.Errorf("%+v against %+v: %+v", test.want, test.got, v)
		}
	}
}
