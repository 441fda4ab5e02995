package repair

import (
	"go/scanner"
	"go/token"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
)

// FuzzRepair holds repair to its promises, whatever the source: it ends without a
// panic, it explains a failure, its result compiles and has the API, no line moves,
// and legal code with the right API is left alone.
func FuzzRepair(f *testing.F) {
	for _, c := range mistakes {
		f.Add(strings.Replace(sound, c.old, c.new, 1))
	}
	for _, code := range []string{
		"",
		"package p",
		"package p\nimport (\n. `fmt`\ne `errors`\n)\nconst (\nA = iota\nB = x\n)\nvar (\na, b = 1\nc = a\n)",
		"package p\ntype Counter[T any] struct{ *Counter[T] }\nfunc (Counter[_]) Add(T) {}\nvar Double = Name",
		"package p\r\ntype Counter interface{ Add() }\r\nfunc () Name()\r\nfunc errors() { x := `\r\n` }",
	} {
		f.Add(code)
	}

	f.Fuzz(func(t *testing.T, code string) {
		s, runs := repaired(t, code)
		if runs > maxRounds {
			t.Errorf("the compiler ran %d times", runs)
		}
		if isSound(code) {
			checkLeftAlone(t, code, s)
		}
		if s.Failed {
			if s.Reason.IsZero() && len(s.Diagnostics) == 0 {
				t.Error("it failed without a word")
			}
			return
		}

		result, rejection := new(inProcess).check(s.Files...)
		if rejection != nil {
			t.Fatalf("the result does not compile: %v\n%s", rejection.Messages, s.Files[0].Text)
		}
		for _, name := range []string{"Double", "Name"} {
			if result.Lookup(name) == nil && !s.Broken[name] {
				t.Errorf("%s is neither there nor broken", name)
			}
		}
		checkLinesStay(t, code, string(s.Files[0].Text))
	})
}

// isSound reports whether code is legal as it is, allowed, and has the skeleton's API.
func isSound(code string) bool {
	if regexp.MustCompile(`/[/*](go:|line )`).MatchString(code) {
		return false
	}
	wanted, _ := new(inProcess).check(&gosrc.File{Text: []byte(skeleton)})
	found, rejection := new(inProcess).check(&gosrc.File{Text: []byte(code)})
	if rejection != nil || found.Files[1].Name.Name != "shop" ||
		slices.Contains(gosrc.ImportPaths(found.Files[1]), "net") {
		return false
	}
	api := []string{"Counter", "Counter.Add", "Double", "Name", "ErrEmpty"}
	return !slices.ContainsFunc(api, func(name string) bool {
		obj := found.Lookup(name)
		return obj == nil || obj.String() != wanted.Lookup(name).String()
	})
}

func checkLeftAlone(t *testing.T, code string, s *Source) {
	t.Helper()
	if s.Failed || len(s.Diagnostics) > 0 || string(s.Files[0].Text) != code {
		t.Errorf("sound code was touched: %v\n%s", s.Diagnostics, s.Files[0].Text)
	}
}

// checkLinesStay checks that each of the student's names that is left is on its line.
func checkLinesStay(t *testing.T, before, after string) {
	t.Helper()
	was := strings.Split(before, "\n")
	if lines := strings.Count(after, "\n") + 1; lines < len(was) {
		t.Fatalf("%d lines became %d:\n%s", len(was), lines, after)
	}

	file := token.NewFileSet().AddFile("", -1, len(after))
	var s scanner.Scanner
	s.Init(file, []byte(after), nil, 0)
	for pos, tok, name := s.Scan(); tok != token.EOF; pos, tok, name = s.Scan() {
		line, name := file.Line(pos), strings.TrimPrefix(name, plan.OwnPrefix)
		added := name == "_" || name == "shop" || name == BrokenCall || line > len(was)
		if tok == token.IDENT && !added && !strings.Contains(was[line-1], name) {
			t.Fatalf("%s has moved to line %d:\n%s", name, line, after)
		}
	}
}
