package grader

import "testing"

func TestTheReferenceJudgesOnlySettledAssertions(t *testing.T) {
	t.Parallel()
	e := prepare(t, `
-- cases/half.yaml --
cases:
  - {rule: assertions, function: Half, settled: n%2 == 0}
-- exercises/half/half.go --
package half
func Half(n int) int { panic("TODO") }
-- reference/half/half.go --
package half
func Half(n int) int { return n / 2 }
`, Config{})
	for source, want := range map[string]string{
		"// Half(3) == 2\nfunc Half(n int) int { return (n + 1) / 2 }": "passed",
		"// Half(3) == 1\nfunc Half(n int) int { return (n + 1) / 2 }": "rule-broken",
		"// Half(4) == 3\nfunc Half(n int) int { return n - 1 }":       "rule-broken",
	} {
		if got := statusesOf(gradeSource(t, e, "package half\n"+source)); got != want {
			t.Errorf("%s\ngot %s, want %s", source, got, want)
		}
	}
}
