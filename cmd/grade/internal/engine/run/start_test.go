package run

import (
	"testing"
	"time"

	"example.com/grade/cmd/grade/internal/engine/observed"
)

func TestWaitingForTheSystemToStartAProgramIsFree(t *testing.T) {
	s := newSession(t, func(p *Program) { p.Index = 2 })
	budget := ampleBudget()
	budget.Blocked = 500 * time.Millisecond
	if got := runWithin(t, s, budget, do("print", "ok")); got.End != observed.Returned || got.Printed != "ok" {
		t.Errorf("got %+v", got)
	}
}
