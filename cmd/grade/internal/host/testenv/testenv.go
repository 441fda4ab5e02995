// Package testenv decides which tests run on this machine, and finds its standard library for them.
//
// By default the tests take a few minutes and need only Go: slow ones take a sample or skip
// themselves, and so do those that need another program. With GRADE_TEST_ALL=1, as in CI, every
// test runs in full, and one that lacks something fails.
package testenv

import (
	"os"
	"os/exec"
	"testing"
)

// All reports whether every test must run in full.
func All() bool { return os.Getenv("GRADE_TEST_ALL") == "1" }

// Slow skips the test, unless all must run.
func Slow(t testing.TB) {
	t.Helper()
	if !All() {
		t.Skip("this test is slow; GRADE_TEST_ALL=1 runs it")
	}
}

// Missing ends a test that this machine cannot run. It skips the test, or fails it if all must run.
func Missing(t testing.TB, why error) {
	t.Helper()
	if All() {
		t.Fatal(why)
	}
	t.Skip(why)
}

// NeedPrograms calls [Missing] if one of the programs is not on the PATH.
func NeedPrograms(t testing.TB, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			Missing(t, err)
		}
	}
}

// Sample returns every nth item from the first on, or all items if all tests must run in full.
func Sample[T any](items []T, n int) []T {
	if All() {
		return items
	}

	var sample []T
	for i := 0; i < len(items); i += n {
		sample = append(sample, items[i])
	}
	return sample
}
