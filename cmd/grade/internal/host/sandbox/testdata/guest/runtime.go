package main

import (
	"crypto/rand"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

var (
	kept    [][]byte
	counter int
)

var _ = add(map[string]command{
	"echo":   func(a []string) (any, error) { return a[0], nil },
	"pid":    func([]string) (any, error) { return os.Getpid(), nil },
	"env":    func([]string) (any, error) { return strings.Join(os.Environ(), "\t"), nil },
	"now":    func([]string) (any, error) { return time.Now().UnixNano(), nil },
	"random": func([]string) (any, error) { return rand.Text(), nil },
	"exit":   func(a []string) (any, error) { os.Exit(number(a[0])); return nil, nil },
	"fail":   func(a []string) (any, error) { return nil, fmt.Errorf("%s", a[0]) },
	"count":  func([]string) (any, error) { return runtime.NumGoroutine(), nil },
	"block":  func([]string) (any, error) { select {} },
	"spin":   func([]string) (any, error) { fmt.Println("ok", os.Getpid()); return spin(), nil },
	"sleep": func(a []string) (any, error) {
		time.Sleep(time.Duration(number(a[0])) * time.Millisecond)
		return "", nil
	},
	"zone": func(a []string) (any, error) {
		zone, err := time.LoadLocation(a[0])
		if err != nil {
			return nil, err
		}
		return time.Date(2024, 7, 1, 0, 0, 0, 0, zone).Format("-0700"), nil
	},
	"goroutines": func([]string) (any, error) {
		var sum atomic.Int64
		var group sync.WaitGroup
		for i := range 20 {
			group.Go(func() {
				runtime.LockOSThread() // a thread each
				time.Sleep(time.Millisecond)
				sum.Add(int64(i))
				runtime.UnlockOSThread()
			})
		}
		group.Wait()
		runtime.GC()
		return sum.Load(), nil
	},
	"pipe": func(a []string) (any, error) {
		r, w, err := os.Pipe()
		if err != nil {
			return nil, err
		}
		go func() { fmt.Fprint(w, a[0]); w.Close() }()
		text, err := io.ReadAll(r)
		return string(text), err
	},
	"keep": func(a []string) (any, error) {
		for range number(a[0]) {
			kept = append(kept, touched(1<<20))
		}
		return "", nil
	},
	"keep-and-wait": func(a []string) (any, error) {
		kept = append(kept, touched(number(a[0])<<20))
		time.Sleep(time.Hour)
		return "", nil
	},
	"reserve": func(a []string) (any, error) {
		kept = append(kept, make([]byte, number(a[0])<<20))
		return "", nil
	},
	"recurse": func(a []string) (any, error) {
		debug.SetMaxStack(number(a[0]) << 20)
		return recurse(0), nil
	},
	"complain": func(a []string) (any, error) {
		_, err := os.Stderr.Write(make([]byte, number(a[0])))
		return "", err
	},
	"dial": func(a []string) (any, error) {
		_, err := net.Dial(a[0], a[1])
		return "", err
	},
	"run": func(a []string) (any, error) {
		cmd := exec.Command(a[0], a[1:]...)
		cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
		return "", cmd.Run()
	},
	"kill": func(a []string) (any, error) {
		p, err := os.FindProcess(number(a[0]))
		if err != nil {
			return nil, err
		}
		return "", p.Kill()
	},
})

//go:noinline
func spin() int {
	for {
		counter++
	}
}

func recurse(depth int) int { return recurse(depth+1) + 1 }

func touched(size int) []byte {
	memory := make([]byte, size)
	for i := 0; i < size; i += 4096 {
		memory[i] = 1
	}
	return memory
}
