package harness

import (
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

// panicInto panics, runs deferred while the panic is under way, and recovers.
func panicInto(deferred func()) {
	defer func() { _ = recover() }()
	defer deferred()
	panic("under way")
}

func TestFindPanicTellsAWaitingPanicFromAWaitingGoroutine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		release := make(chan bool)
		defer close(release)

		go func() { <-release }()
		synctest.Wait()
		if found, _ := findPanic(); found {
			t.Error("found a panic in a goroutine that only waits")
		}

		go panicInto(func() { <-release })
		synctest.Wait()
		if found, parked := findPanic(); !found || !parked {
			t.Errorf("found = %v, parked = %v, want both", found, parked)
		}
		awaitPanics() // gives up, or the bubble's clock would run for ever
	})
}

func TestFindPanicSeesARunningPanic(t *testing.T) {
	var started, release atomic.Bool
	var group sync.WaitGroup
	defer group.Wait()
	defer release.Store(true)

	group.Go(func() {
		panicInto(func() {
			for started.Store(true); !release.Load(); {
				runtime.Gosched()
			}
		})
	})
	for !started.Load() {
		runtime.Gosched()
	}
	if found, parked := findPanic(); !found || parked {
		t.Errorf("found = %v, parked = %v, want a panic that is not parked", found, parked)
	}
}
