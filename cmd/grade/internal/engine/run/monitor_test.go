package run

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"example.com/grade/cmd/grade/internal/engine/observed"
)

// Each step stays far below what the sandbox would refuse, so only the monitor
// can stop it.
func TestAStepIsStoppedAtEachLimit(t *testing.T) {
	const little, ample = 20 * time.Millisecond, 20 * time.Second
	for _, test := range []struct {
		name   string
		step   Action
		budget Budget
		want   observed.End
	}{
		{"CPU time", do("spin", ""), Budget{CPU: little, Blocked: ample}, observed.OutOfTime},
		{"blocked time", do("sleep", ""), Budget{CPU: ample, Blocked: little}, observed.Blocked},
		{"memory", do("hold", "48"), ampleBudget(), observed.OutOfMemory},
		{"output, at the end", do("print", strings.Repeat("x", 1001)), ampleBudget(), observed.TooMuchOutput},
		{"output, meanwhile", do("print and sleep", strings.Repeat("x", 1001)), ampleBudget(), observed.TooMuchOutput},
		{"files", inFolder(do("create", strconv.Itoa(maxFolderFiles+1))), ampleBudget(), observed.FolderFull},
		// This step is usually over before the monitor first looks.
		{"time that ran out between two polls", do("print", ""), Budget{CPU: -1, Blocked: ample}, observed.OutOfTime},
	} {
		t.Run(test.name, func(t *testing.T) {
			s := newSession(t, func(p *Program) { p.Limits.Memory, p.Limits.Output = 32<<20, 1000 })
			printedBy(t, s, do("print", "")) // starts the process, on another budget

			if got := runWithin(t, s, test.budget, test.step); got.End != test.want {
				t.Errorf("the step ended with %v, want %v", got.End, test.want)
			}
			if got := printedBy(t, s, do("print", "next")); got != "next" {
				t.Errorf("the next trial printed %q", got)
			}
		})
	}
}
