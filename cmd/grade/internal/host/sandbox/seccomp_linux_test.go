package sandbox

import (
	"encoding/binary"
	"slices"
	"testing"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/elastic/go-seccomp-bpf/arch"
	"golang.org/x/net/bpf"
)

func TestRefusingGapsChangesNoOutcome(t *testing.T) {
	info, err := arch.GetInfo("")
	if err != nil {
		t.Fatal(err)
	}
	plain := allowedCalls(abiTruncate)
	for _, groups := range [][]seccomp.SyscallGroup{plain, slices.Concat(plain, detectorCalls(), networkCalls())} {
		gaps, err := refuseGaps(groups)
		if err != nil || len(gaps) < 2 {
			t.Fatalf("%d instructions: %v", len(gaps), err)
		}
		program, err := assemble(groups)
		if err != nil {
			t.Fatal(err)
		}

		for call := range uint32(1100) {
			want := outcome(t, program, info, call)
			if got := outcome(t, slices.Concat(gaps, program), info, call); got != want {
				t.Errorf("call %d gives %#x, want %#x", call, got, want)
			}
		}
	}
}

// outcome runs a seccomp program on a call whose arguments are zero.
func outcome(t *testing.T, program []bpf.Instruction, info *arch.Info, call uint32) int {
	t.Helper()
	vm, err := bpf.NewVM(program)
	if err != nil {
		t.Fatal(err)
	}
	// This interpreter is for packets, so it reads words in network order.
	data := make([]byte, 64)
	binary.BigEndian.PutUint32(data, call)
	binary.BigEndian.PutUint32(data[4:], uint32(info.ID))
	action, err := vm.Run(data)
	if err != nil {
		t.Fatal(err)
	}
	return action
}
