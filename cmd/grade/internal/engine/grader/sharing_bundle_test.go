package grader

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/grade/cmd/grade/internal/engine/compile"
)

const bundleCourse = `
-- cases/x.yaml --
cases:
  - {run: F(1), want: 2, output: ""}
  - {run: F(1), want: 2}
  - {run: G(time.Second), want: 1}
-- exercises/x/x.go --
package x

import "time"

func F(n int) int           { panic("TODO") }
func G(d time.Duration) int { panic("TODO") }
`

func TestBundledSubmissionsAreGradedAsIfAlone(t *testing.T) {
	t.Parallel()
	tests := []struct {
		code     string
		bundled  bool
		statuses string
	}{
		{`func F(n int) int { return 2 * n }`, true, "passed passed passed"},
		{`func F(n int) int { return len(n) }; func len(len int) int { return len + 1 }`, true, "passed passed passed"},
		{`var m = map[int]int{1: 2}; func F(n int) int { defer delete(m, n); return m[n] }`, true, "passed passed passed"},
		{`var k int; func init() { k = 2 }; func F(int) int { return k }`, true, "passed passed passed"},
		{`func init() { panic("start") }; func F(int) int { return 2 }`, true, "panic panic panic"},
		{"func F(n int) int { return at(nil, n) }\nfunc at(s []int, i int) int { return s[i] }", true, "panic panic passed"},
		{`func F(n int) int { panic("TODO") }`, true, "not-implemented not-implemented passed"},
		{`var k int; func init() { k++ }; func init() { k++ }; func F(int) int { return k }`, false, "passed passed passed"},
		{`var k = start(); func start() int { panic("start") }; func F(int) int { return k }`, false, "panic panic panic"},
		{`var k = []byte{9999: 1}; func F(int) int { return 2 * int(k[len(k)-1]) }`, false, "passed passed passed"},
		{`const n = 2; func F(int) int { return struct{ n int }{n: n}.n }`, false, "passed passed passed"},
		{`func F(n int) int { return F_gOf0(n) }`, false, "compile-error compile-error passed"},
		{`func init() {}; func F(n int) int { init(); return 2 }`, false, "compile-error compile-error passed"},
		{`func F(n int) int { unused := 1; return 2 }`, false, "compile-error compile-error passed"},
		{`func F(n int8) int { return 2 }`, false, "compile-error compile-error passed"},
	}
	e, apart := prepare(t, bundleCourse, Config{}), prepare(t, bundleCourse, Config{Strategy: compile.Apart})
	var sources []string
	for _, test := range tests {
		source := "package main\nimport \"time\"\nfunc G(d time.Duration) int { return int(d / time.Second) }\n" + test.code
		sources = append(sources, source)
	}
	for i, r := range gradeSources(t, e, sources...) {
		test := tests[i]
		if statusesOf(r) != test.statuses {
			t.Errorf("%s\nthe statuses are %s", test.code, statusesOf(r))
		}
		if !test.bundled {
			continue
		}
		alone := gradeSource(t, apart, sources[i])
		if diff := cmp.Diff(alone, r) + cmp.Diff(alone, gradeSource(t, e, sources[i])); diff != "" {
			t.Errorf("%s\n-as it is +renamed:\n%s", test.code, diff)
		}
	}
}
