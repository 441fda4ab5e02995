package harness

import (
	"os"
	"sync"
	"sync/atomic"

	"example.com/grade/cmd/grade/internal/guest/wire"
)

var (
	sending     sync.Mutex // held while an answer is written
	endAtBroken atomic.Bool
)

// Report sends an event to the grader at once. Any goroutine may call it.
func Report(event wire.Event) { write(&wire.Answer{Event: event}, false) }

// EndAtBroken makes [Broken] answer for the step and end the process, instead of
// panicking. A Go test could recover the panic, and then be reported to pass.
func EndAtBroken() { endAtBroken.Store(true) }

// unsent holds the answers that have been held back, up to about mostUnsent bytes.
var unsent []byte

const mostUnsent = 16 << 10

// write sends answer after any that were held back. With hold, it may hold it back too.
func write(answer *wire.Answer, hold bool) {
	sending.Lock()
	defer sending.Unlock()
	if unsent = answer.Append(unsent, hello.Token); hold && len(unsent) < mostUnsent {
		return
	}
	if _, err := answers.Write(unsent); err != nil {
		os.Exit(1) //nolint:gocritic // the lock ends with the process
	}
	unsent = unsent[:0]
}
