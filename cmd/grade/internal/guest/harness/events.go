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
func Report(event wire.Event) { write(&wire.Answer{Event: event}) }

// EndAtBroken makes [Broken] answer for the step and end the process, instead of
// panicking. A Go test could recover the panic, and then be reported to pass.
func EndAtBroken() { endAtBroken.Store(true) }

var sendBuffer []byte

func write(answer *wire.Answer) {
	sending.Lock()
	defer sending.Unlock()
	sendBuffer = answer.Append(sendBuffer[:0], hello.Token)
	if _, err := answers.Write(sendBuffer); err != nil {
		os.Exit(1)
	}
}
