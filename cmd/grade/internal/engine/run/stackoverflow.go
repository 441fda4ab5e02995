package run

import (
	"context"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/host/sandbox"
)

const (
	// promisedDepth is how deep a recursion may go, whatever its calls take.
	promisedDepth = 1_050_000
	// largestStack is as far as Go lets the stack of any program grow.
	largestStack = 512 << 20
	// Under WebAssembly, filling the whole stack would take many seconds.
	wasmStackShare = 8
)

// runDeep calls runTogether. If the stack then overflows because the calls are
// large rather than many, it runs the trials once more with a larger stack.
// Giving every program that stack would make an endless recursion slower to
// find, since its time goes by the number of calls.
func (s *Session) runDeep(
	ctx context.Context, trials []Trial, budget *Budget, alone bool,
) ([]observed.Trial, error) {
	before := *budget
	out, err := s.runTogether(ctx, trials, budget, alone)
	if err != nil {
		return nil, err
	}

	last, usual := lastStep(out), s.stack
	// A teacher's own limit is exact.
	if last.End != observed.StackOverflow || usual != course.DefaultLimits.Stack || s.program.Mode == sandbox.Wasm {
		return out, nil
	}
	own := 0
	for _, frame := range last.Frames {
		own += frame.Count
	}
	if 2*own < listedCalls {
		return out, nil // it goes round through a library, as a String that prints itself does
	}
	larger := stackFor(last.Depth, usual, min(largestStack, s.program.Limits.Memory/2))
	if larger == usual {
		return out, nil
	}

	s.stack, *budget = larger, before
	again, err := s.runTogether(ctx, trials, budget, alone)
	s.Renew()
	s.stack = usual
	if err == nil && (lastStep(again).End.Late() || lastStep(again).End == observed.OutOfMemory) {
		return out, nil // the overflow says more
	}
	return again, err
}

// stackFor returns a stack of at most most bytes for the promised depth, given
// the depth that fills stack. Where there is none, it returns stack.
func stackFor(depth int, stack, most int64) int64 {
	for larger := stack; larger <= most; larger, depth = 2*larger, 2*depth {
		if depth >= promisedDepth {
			return larger
		}
	}
	return stack
}

// listedCalls is the number of innermost calls that a traceback starts with.
const listedCalls = 50

// overflowing returns the start of the listing of a goroutine whose stack has
// overflowed, once it is there. The runtime then takes as long again to count
// the other calls, which nobody needs to wait for.
func overflowing(report string) (calls string, ok bool) {
	if !strings.HasPrefix(report, fatalOpening+"stack overflow") {
		return "", false
	}
	_, calls, _ = strings.Cut(report, "\ngoroutine ")
	const linesPerCall = 2
	lines := strings.SplitAfterN(calls, "\n", 1+linesPerCall*listedCalls+1)
	if len(lines) <= 1+linesPerCall*listedCalls {
		return "", false
	}
	return strings.Join(lines[:len(lines)-1], ""), true
}

// depthOf works out how many calls like the listed ones fill a stack.
func depthOf(calls string, stack int64) int {
	lines := strings.Split(calls, "\n\t")
	var first, last, firstAt, lastAt int64
	// The innermost calls may be no part of the recursion.
	for i := len(lines) / 2; i < len(lines); i++ {
		_, rest, _ := strings.Cut(lines[i], " sp=")
		text, _, _ := strings.Cut(rest, " ")
		if pointer, err := strconv.ParseInt(text, 0, 64); err == nil {
			if last, lastAt = pointer, int64(i); first == 0 {
				first, firstAt = last, lastAt
			}
		}
	}

	if last <= first {
		return 0
	}
	return int(stack * (lastAt - firstAt) / (last - first))
}
