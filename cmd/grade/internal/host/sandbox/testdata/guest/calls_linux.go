package main

import (
	"os"
	"runtime"
	"syscall"
)

// earlyWork runs on a thread that exists before the gate is entered.
var earlyWork = make(chan func())

func init() {
	if os.Getenv("EARLY_THREAD") == "" {
		return
	}
	runtime.LockOSThread()
	locked := make(chan bool)
	go func() {
		runtime.LockOSThread()
		locked <- true
		for work := range earlyWork {
			work()
		}
	}()
	<-locked
}

var _ = add(map[string]command{
	"early": func(a []string) (result any, err error) {
		done := make(chan bool)
		earlyWork <- func() {
			result, err = commands[a[0]](a[1:])
			done <- true
		}
		<-done
		return result, err
	},
	"syscall": func(a []string) (any, error) {
		var n [7]uintptr
		for i, text := range a {
			n[i] = uintptr(number(text))
		}
		if _, _, errno := syscall.Syscall6(n[0], n[1], n[2], n[3], n[4], n[5], n[6]); errno != 0 {
			return nil, errno
		}
		return "", nil
	},
	"limit": func(a []string) (any, error) {
		var limit syscall.Rlimit
		err := syscall.Getrlimit(number(a[0]), &limit)
		return limit.Max, err
	},
	"set-limit": func(a []string) (any, error) {
		most := uint64(number(a[1]))
		return "", syscall.Setrlimit(number(a[0]), &syscall.Rlimit{Cur: most, Max: most})
	},
	"fifo": func(a []string) (any, error) { return "", syscall.Mkfifo(a[0], 0o666) },
})
