package verify

import (
	"testing"

	"example.com/grade/cmd/grade/internal/engine/mutate"
	"example.com/grade/cmd/grade/internal/result"
)

func TestMutantsThatDoNotCompileAreNotCaught(t *testing.T) {
	refused := result.Result{Status: result.StatusFailed, Cases: []result.Case{{Status: result.CompileError}}}
	found, err := tally([]*mutate.Mutant{{}, {}}, []result.Result{{}, refused}, nil)
	if err != nil || found.caught > 0 || len(found.survivors) > 0 {
		t.Errorf("got %+v, %v", found, err)
	}
}
