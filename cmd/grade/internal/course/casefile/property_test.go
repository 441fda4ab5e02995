package casefile

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/text/diag"
)

func TestMain(m *testing.M) {
	// Defaults, which the command line overrides.
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "400"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

var pieces = []string{
	"a", "é", "1", "null", "true", " ", "  ", "\n", "\n    ", "\t", ":", ": ", "- ", "-", "#", " #", "*", "&", "&a ", "*a", "!", "|", ">", "?", "? ",
	",", "[", "]", "{", "}", `"`, "'", `\`, "%", "@", "“", "”", "\u00a0", "\u2028", "\u0085", "\uFDD0", "\x00", "\xff", "<<", "---", "...",
}

func awkwardText() *rapid.Generator[string] {
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 5), func(parts []string) string { return strings.Join(parts, "") })
}

func literals(depth int) *rapid.Generator[course.Literal] {
	return rapid.Custom(func(t *rapid.T) course.Literal {
		l := course.Literal{Kind: course.LiteralKind(rapid.IntRange(0, min(1+2*depth, 3)).Draw(t, "kind"))}
		switch l.Kind {
		case course.Scalar:
			l.Text = awkwardText().Draw(t, "text")
			l.Quoted = rapid.Bool().Draw(t, "quoted") || spellsNull(l.Text) || !canBePlain(l.Text, true)
		case course.Null:
			l.Text = "null"
		case course.List, course.Mapping:
			for _, key := range rapid.SliceOfNDistinct(awkwardText(), 0, 3, rapid.ID).Draw(t, "keys") {
				l.Items = append(l.Items, literals(depth-1).Draw(t, "item"))
				if l.Kind == course.Mapping {
					l.Keys = append(l.Keys, course.Literal{Text: key, Quoted: spellsNull(key) || !canBePlain(key, true)})
				}
			}
		}
		return l
	})
}

func TestSpellingReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, literal := awkwardText().Draw(t, "text"), literals(2).Draw(t, "literal")
		source := withRun("output: "+Scalar(text), "want: "+Flow(literal))
		ex, err := Parse("x", []byte(source), nil)
		if err != nil {
			t.Fatalf("%s\n%v", source, err)
		}
		if diff := cmp.Diff(course.Expect{Output: course.Exactly(text), Want: &literal}, ex.Cases[1].Steps[0].Expect, ignorePlaces); diff != "" {
			t.Fatalf("%s\n%s", source, diff)
		}
	})
}

func TestFillReadsBack(t *testing.T) {
	ex := mustParse(t, "cases:\n- run: A() # c\n\n- {run: B(),}\n- steps: [run: C()]\n- stdin: |+\n    a\n\n  run: D()\n")
	rapid.Check(t, func(t *rapid.T) {
		c := rapid.IntRange(0, 3).Draw(t, "case")
		outcome := course.Expect{Output: course.Exactly(awkwardText().Draw(t, "line") + "\n" + awkwardText().Draw(t, "more")), Error: course.Exactly(awkwardText().Draw(t, "error"))}
		source, err := Fill(ex, map[diag.Pos]course.Expect{ex.Cases[c].Steps[0].Pos: outcome})
		if err != nil {
			t.Fatal(err)
		}
		filled, err := Parse("x", source, nil)
		if err != nil {
			t.Fatal(err)
		}
		got := filled.Cases[c].Steps[0]
		if *got.Error != *outcome.Error || *got.Output != *outcome.Output && got.Output.Value+"\n" != outcome.Output.Value {
			t.Fatalf("got\n%s", source)
		}
	})
}

// checkAnyFile holds for every input: each mistake has a place in the file,
// and a file without mistakes can be handed out.
func checkAnyFile(source string) error {
	ex, err := Parse("x", []byte(source), namedFiles)
	if err == nil {
		if _, _, err = WithoutHidden(ex); errors.Is(err, ErrAllHidden) {
			return nil
		}
		return err
	}
	errs := []error{err}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		errs = joined.Unwrap()
	}
	for _, err := range errs {
		mistake, ok := errors.AsType[*diag.Error](err)
		if !ok || mistake.Pos.Line < 1 || mistake.Pos.Col < 1 || strings.Contains(mistake.Cause, "\n") {
			return fmt.Errorf("not one line with a position: %w", err)
		}
	}
	return nil
}

func TestDamagedFiles(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		at := rapid.IntRange(0, len(everyKey)).Draw(t, "at")
		end := min(at+rapid.IntRange(0, 3).Draw(t, "cut"), len(everyKey))
		source := everyKey[:at] + awkwardText().Draw(t, "text") + everyKey[end:]
		if err := checkAnyFile(source); err != nil {
			t.Fatalf("%s\n%v", source, err)
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add(everyKey)
	f.Add("cases:\n- &a\n  run: &r |+\n    F()\n\n  hidden: true\n- <<: *a # c\n  hidden: no\n  want: {? a, b: [c: *r]}\n")
	f.Add(`{"cases": [{"run": "F()", "want": "\ud83d\ude00"}]}`)
	f.Add(withRun("output: ** 3S", "want: [1,", "hint: \"a\n\tb"))
	f.Fuzz(func(t *testing.T, source string) {
		if err := checkAnyFile(source); err != nil {
			t.Fatal(err)
		}
	})
}
