package sandbox

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"
	"time"
)

func TestExit(t *testing.T) {
	inModes(t, allModes, func(t *testing.T, mode Mode) {
		g := startGuest(t, newSpec(t, mode))
		g.send("echo", "last words")
		g.send("exit", 7)
		var waiters sync.WaitGroup
		for range 3 {
			waiters.Go(func() {
				if exit := g.Wait(); exit.Code != 7 || exit.Signal != "" {
					t.Errorf("Wait() = %+v", exit)
				}
			})
		}
		waiters.Wait()
		if rest, err := io.ReadAll(g.Stdout); string(rest) != "ok last words\n" || err != nil {
			t.Errorf("after Wait, Stdout gives %q, %v", rest, err)
		}
		if u := g.Usage(); u.Runnable || u.Memory != 0 || u.CPU < g.Wait().CPU || g.Interrupt() {
			t.Errorf("an ended guest uses %+v, or was interrupted", u)
		}
	})
}

func TestEndOfInput(t *testing.T) {
	inModes(t, allModes, func(t *testing.T, mode Mode) {
		g := startGuest(t, newSpec(t, mode))
		check(t, g.Stdin.Close())
		if exit := g.Wait(); exit.Code != 0 {
			t.Errorf("Wait() = %+v\n%s", exit, g.tracebacks())
		}
	})
}

func TestContextKills(t *testing.T) {
	inModes(t, allModes, func(t *testing.T, mode Mode) {
		ctx, cancel := context.WithCancel(t.Context())
		g := startGuestIn(ctx, t, newSpec(t, mode))
		g.can("spin")
		cancel()
		if exit := g.Wait(); exit.Code != -1 || exit.Signal != "SIGKILL" {
			t.Errorf("Wait() = %+v", exit)
		}
		if _, err := Start(ctx, g.spec); !errors.Is(err, context.Canceled) {
			t.Errorf("Start after the end of ctx: %v", err)
		}
	})
}

func TestStartRefuses(t *testing.T) {
	inModes(t, allModes, func(t *testing.T, mode Mode) {
		for name, spoil := range map[string]func(*Spec){
			"mode auto":     func(s *Spec) { s.Mode = Auto },
			"no folder":     func(s *Spec) { s.Dir = "" },
			"absent folder": func(s *Spec) { s.Dir += "-absent" },
			"absent file":   func(s *Spec) { s.Program += "-absent" },
			"empty program": func(s *Spec) { s.Program = s.Stderr.Name() },
		} {
			spec := newSpec(t, mode)
			spoil(&spec)
			if _, err := Start(t.Context(), spec); err == nil {
				t.Errorf("%s: started", name)
			}
		}
	})
}

func TestDeadlockIsReported(t *testing.T) {
	inModes(t, allModes, func(t *testing.T, mode Mode) {
		g := startGuest(t, newSpec(t, mode))
		g.send("block")
		g.diesWith("all goroutines are asleep", "guest/runtime.go:")
	})
}

func TestEndlessRecursionIsReported(t *testing.T) {
	inModes(t, allModes, func(t *testing.T, mode Mode) {
		g := startGuest(t, newSpec(t, mode))
		g.send("recurse", 4)
		g.diesWith("fatal error: stack overflow", "main.recurse")
	})
}

func TestInterruptShowsTheLoop(t *testing.T) {
	inModes(t, allModes, func(t *testing.T, mode Mode) {
		g := startGuest(t, newSpec(t, mode))
		g.can("spin")
		eventually(t, "it loops", func() bool { return g.Usage().CPU > 100*time.Millisecond })
		want := mode != Wasm && runtime.GOOS != "windows"
		if got := g.Interrupt(); got != want {
			t.Fatalf("Interrupt() = %v", got)
		}
		if want {
			g.diesWith("SIGQUIT", "main.spin()")
		}
	})
}

func TestUsage(t *testing.T) {
	inModes(t, allModes, func(t *testing.T, mode Mode) {
		spec := newSpec(t, mode)
		spec.CacheDir = "" // compiling a module takes seconds, which must not count
		g := startGuest(t, spec)
		g.can("echo", "")
		eventually(t, "it waits for input", func() bool { return !g.Usage().Runnable })
		if u := g.Usage(); u.CPU > 500*time.Millisecond || u.Memory > 32<<20 {
			t.Errorf("an idle guest uses %+v", u)
		}
		g.can("keep", 64)
		if u := g.Usage(); u.Memory < 60<<20 || u.Memory > 100<<20 {
			t.Errorf("with 64 MB in use, Memory = %d MB", u.Memory>>20)
		}
		g.can("spin")
		until := g.Usage().CPU + 100*time.Millisecond
		eventually(t, "it has used the processor", func() bool { return g.Usage().CPU > until })
		// Threads are read one by one, so a reading can miss a loop that moves between them.
		running := 0
		eventually(t, "it is seen to run", func() bool {
			if running++; !g.Usage().Runnable {
				running = 0
			}
			return running == 20
		})
		g.Kill()
		if cpu := g.Wait().CPU; cpu < until-20*time.Millisecond {
			t.Errorf("Exit.CPU = %v, but it had used %v", cpu, until)
		}
	})
}

func TestSleepIsNotRunnable(t *testing.T) {
	inModes(t, allModes, func(t *testing.T, mode Mode) {
		g := startGuest(t, newSpec(t, mode))
		g.can("echo", "")
		g.send("sleep", time.Hour.Milliseconds())
		idle := 0
		eventually(t, "it is seen to sleep", func() bool {
			if idle++; g.Usage().Runnable {
				idle = 0
			}
			return idle == 20
		})
	})
}

func TestCPUBackstop(t *testing.T) {
	inModes(t, allModes, func(t *testing.T, mode Mode) {
		spec := newSpec(t, mode)
		spec.Limits.CPU = 300 * time.Millisecond
		g := startGuest(t, spec)
		g.send("spin")
		if exit := g.Wait(); exit.Signal != "SIGKILL" || exit.CPU < 280*time.Millisecond {
			t.Errorf("Wait() = %+v", exit)
		}
	})
}

// On Linux the kernel's limits act too, and would hide a check that lets all pass.
func TestGuestIsHeldAgainstItsLimits(t *testing.T) {
	g := startGuest(t, newSpec(t, None))
	tiny := Limits{Memory: 1}
	g.can("keep", tiny.ceiling()>>20+16)
	eventually(t, "it has used the processor", func() bool { return g.Usage().CPU > 1 })

	for limits, want := range map[Limits]bool{
		{}:                                true,
		{Memory: 1 << 30, CPU: time.Hour}: true,
		tiny:                              false,
		{CPU: 1}:                          false,
	} {
		if got := g.within(limits); got != want {
			t.Errorf("within(%+v) = %v at %+v", limits, got, g.Usage())
		}
	}
}

func TestMemoryLimit(t *testing.T) {
	inModes(t, allModes, func(t *testing.T, mode Mode) {
		spec := newSpec(t, mode)
		spec.Limits.Memory = 32 << 20
		g := startGuest(t, spec)
		g.can("keep", 24)
		g.says("190", "goroutines")
		if mode != Wasm && runtime.GOOS == "darwin" {
			g.send("keep-and-wait", 256)
			if exit := g.Wait(); exit.Signal != "SIGKILL" {
				t.Errorf("Wait() = %+v", exit)
			}
			return
		}
		g.send("reserve", 256)
		check(t, g.Stdin.Close())
		g.diesWith("out of memory")
	})
}

func TestFileSizeLimit(t *testing.T) {
	const limit = 25_000
	inModes(t, allModes, func(t *testing.T, mode Mode) {
		if mode == None && runtime.GOOS == "windows" {
			t.Skip("Windows has no limit on a file's size")
		}
		spec := newSpec(t, mode)
		spec.Limits.FileSize = limit
		g := startGuest(t, spec)
		g.cannot("flood", "flooded")
		g.cannot("flood", g.can("streams")+"/stdout")
		g.can("append", "appended", limit)
		g.cannot("append", "appended", 1)
		g.can("write-at", "sparse", limit-1)
		g.cannot("write-at", "sparse", limit)
		g.cannot("truncate", "sparse", limit+1)
		g.cannot("complain", 2*limit)
		paths, err := filepath.Glob(filepath.Join(spec.Dir, "*"))
		check(t, err)
		for _, path := range append(paths, filepath.Join(spec.Streams, "stdout"), spec.Stderr.Name()) {
			info, err := os.Stat(path)
			check(t, err)
			if info.Size() != limit {
				t.Errorf("%s has %d bytes, want %d", info.Name(), info.Size(), limit)
			}
		}
	})
}

func TestProgress(t *testing.T) {
	const ms = time.Millisecond
	var p progress
	for _, look := range []struct {
		at, cpu, idle time.Duration
		want          bool
		why           string
	}{
		{0, 0, 0, true, "just started"},
		{10 * ms, 0, 80 * ms, true, "the clock is too coarse to tell"},
		{100 * ms, 0, 800 * ms, false, "it left idle cores unused"},
		{110 * ms, 15 * ms, 800 * ms, true, "it ran"},
		{4000 * ms, 15 * ms, 800 * ms, true, "no core was free"},
		{7000 * ms, 15 * ms, 800 * ms, false, "it would have had a turn"},
	} {
		if got := p.runnable(time.Unix(1, 0).Add(look.at), look.cpu, look.idle); got != look.want {
			t.Errorf("at %v runnable = %v, but %s", look.at, got, look.why)
		}
	}
}

// BenchmarkSlowdown reports the guest's CPU time for typical work in each mode.
func BenchmarkSlowdown(b *testing.B) {
	for _, work := range []string{"calls", "loops", "sorting", "strings"} {
		for _, mode := range []Mode{None, Wasm} {
			b.Run(work+"/"+string(mode), func(b *testing.B) {
				g := startGuest(b, newSpec(b, mode))
				g.can(work)
				before := g.Usage().CPU
				for b.Loop() {
					g.can(work)
				}
				b.ReportMetric((g.Usage().CPU-before).Seconds()*1000/float64(b.N), "cpu-ms/op")
			})
		}
	}
}

// BenchmarkStart times a guest from its start, by one answer, to its end.
func BenchmarkStart(b *testing.B) {
	for _, mode := range allModes {
		b.Run(string(mode), func(b *testing.B) {
			spec := newSpec(b, mode)
			startGuest(b, spec) // fills the cache
			var cpu time.Duration
			for b.Loop() {
				g := startGuest(b, spec)
				g.can("echo", "")
				g.Kill()
				cpu += g.base.CPU + g.Wait().CPU
			}
			b.ReportMetric(cpu.Seconds()*1000/float64(b.N), "cpu-ms/op")
		})
	}
}
