package sandbox

import (
	"os/exec"
	"strconv"

	"example.com/grade/cmd/grade/internal/guest/gate"
)

// guestCommand is the command for a guest that runs as a process of its own.
func guestCommand(spec Spec) *exec.Cmd {
	env := append(systemEnv(spec.Dir), "GOMAXPROCS=2")
	env = append(env, guestEnv(spec, spec.Streams)...)
	if spec.Race {
		// The detector reserves addresses by the terabyte, so only polling bounds its memory.
		env = append(env, "GORACE=halt_on_error=1 atexit_sleep_ms=0 exitcode="+strconv.Itoa(RaceStatus))
	} else {
		env = appendLimit(env, gate.EnvMemory, spec.Limits.ceiling())
	}
	env = appendLimit(env, gate.EnvFileSize, spec.Limits.FileSize)
	env = appendLimit(env, gate.EnvCPU, spec.Limits.cpuSeconds())
	return &exec.Cmd{Path: spec.Program, Args: []string{programName}, Dir: spec.Dir, Env: env}
}

// programName is the guest's os.Args[0], the same on every machine.
const programName = "program"

// guestEnv is what a guest's environment has in every mode.
func guestEnv(spec Spec, streams string) []string {
	// A panic shows its own goroutine; SIGQUIT and a deadlock show all of them.
	env := []string{"GOTRACEBACK=single", "TZ=UTC"}
	// The collector works harder near the limit, so that garbage fails nobody.
	env = appendLimit(env, "GOMEMLIMIT", spec.Limits.Memory/5*4)
	env = append(env, spec.Env...)
	return append(env, gate.EnvStreams+"="+streams)
}

func appendLimit(env []string, name string, limit int64) []string {
	if limit <= 0 {
		return env
	}
	return append(env, name+"="+strconv.FormatInt(limit, 10))
}
