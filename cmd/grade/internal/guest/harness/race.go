package harness

import (
	"bytes"
	"reflect"
	"runtime"
	"time"
	"unsafe"
)

// Under the race detector, this package is compiled without it, so that what it
// reads and writes itself is never reported. Package reflect is watched all the
// same, so the harness must not use that on memory that a student's lock guards.

// settleChecks bounds the wait for goroutines that never come to rest.
const settleChecks = 50

// settle lets the goroutines that a step has left behind run until they wait or
// end. Whether their races are seen would otherwise depend on how soon the
// grader ends the process.
func settle() {
	for checks := 0; checks < settleChecks && runtime.NumGoroutine() > 1 && othersAreBusy(); checks++ {
		time.Sleep(time.Millisecond)
	}
}

// listing is othersAreBusy's buffer.
var listing []byte

// othersAreBusy reports whether another goroutine runs or is ready to. Listing them
// stops the world, and so also waits for a report that the detector is writing.
func othersAreBusy() bool {
	if listing == nil {
		listing = make([]byte, 1<<20)
	}
	all := listing[:runtime.Stack(listing, true)]
	_, others, _ := bytes.Cut(all, []byte("\n\n"))
	return bytes.Contains(others, []byte(" [run"))
}

// isZero is v.IsZero for an addressable v. Under the race detector it reads the
// bytes itself, since v may have private fields that another goroutine uses.
func isZero(v reflect.Value) bool {
	if !hello.Race {
		return v.IsZero()
	}
	for _, b := range unsafe.Slice((*byte)(v.Addr().UnsafePointer()), v.Type().Size()) {
		if b != 0 {
			return false
		}
	}
	return true
}
