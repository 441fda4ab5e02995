//go:build linux || darwin

package gate

import (
	"strconv"
	"syscall"
)

// setLimits sets the resource limits that every Unix has.
func setLimits() {
	lower(syscall.RLIMIT_CORE, 0)
	if most, ok := limitIn(EnvFileSize); ok {
		lower(syscall.RLIMIT_FSIZE, most)
	}
	if most, ok := limitIn(EnvCPU); ok {
		lower(syscall.RLIMIT_CPU, most)
	}
}

// limitIn returns the number in an environment variable, if it is set.
func limitIn(variable string) (most uint64, ok bool) {
	text, ok := syscall.Getenv(variable)
	if !ok {
		return 0, false
	}
	most, err := strconv.ParseUint(text, 10, 64)
	must("reading "+variable, err)
	return most, true
}

// lower brings a resource limit down to most, and never raises it. It sets the
// hard limit too, because Go ignores the signal of a soft one.
func lower(resource int, most uint64) {
	var limit syscall.Rlimit
	must("reading a resource limit", syscall.Getrlimit(resource, &limit))
	most = min(most, limit.Max)
	must("setting a resource limit", syscall.Setrlimit(resource, &syscall.Rlimit{Cur: most, Max: most}))
}
