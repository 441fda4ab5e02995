//go:build linux || darwin

package gate

import (
	"strconv"
	"syscall"
)

// setLimits sets the resource limits that every Unix has.
func setLimits() {
	lower(syscall.RLIMIT_CORE, 0)
	lowerTo(syscall.RLIMIT_FSIZE, EnvFileSize)
	lowerTo(syscall.RLIMIT_CPU, EnvCPU)
}

// lowerTo lowers a limit to the number in an environment variable, if it is set.
func lowerTo(resource int, variable string) {
	if text, ok := syscall.Getenv(variable); ok {
		most, err := strconv.ParseUint(text, 10, 64)
		must("reading "+variable, err)
		lower(resource, most)
	}
}

// lower sets the hard limit too, because Go ignores the signal of a soft one.
func lower(resource int, most uint64) {
	var limit syscall.Rlimit
	must("reading a resource limit", syscall.Getrlimit(resource, &limit))
	most = min(most, limit.Max)
	must("setting a resource limit", syscall.Setrlimit(resource, &syscall.Rlimit{Cur: most, Max: most}))
}
