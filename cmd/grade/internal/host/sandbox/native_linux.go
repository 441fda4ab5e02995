package sandbox

import (
	"os"
	"runtime"
	"sync"

	seccomp "github.com/elastic/go-seccomp-bpf"
	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"

	"example.com/grade/cmd/grade/internal/guest/gate"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// Probe returns nil if mode [Native] works on this machine. Otherwise its error
// tells the user why not, and what to do about it.
func Probe() error {
	_, err := thisKernel()
	return err
}

// A kernel is what the native sandbox needs to know of the running Linux.
type kernel struct {
	abi    int    // Landlock's version
	filter string // the seccomp program of an ordinary guest, as the gate reads it
}

var thisKernel = sync.OnceValues(func() (kernel, error) {
	if runtime.GOARCH != "amd64" && runtime.GOARCH != "arm64" {
		return kernel{}, i18n.Errorf(
			"the native sandbox does not run on %s; use --sandbox wasm",
			"de native sandbox werkt niet op %s; gebruik --sandbox wasm", runtime.GOARCH)
	}

	abi, err := ll.LandlockGetABIVersion()
	if err != nil {
		return kernel{}, i18n.Errorf(
			"Landlock is not available (%v); it needs Linux 5.13 or later with landlock in the boot "+
				"option lsm=, and a container must allow its system calls; or use --sandbox wasm",
			"Landlock is niet beschikbaar (%v); het vraagt Linux 5.13 of nieuwer met landlock in de "+
				"opstartoptie lsm=, en een container moet zijn systeemaanroepen toelaten; of gebruik --sandbox wasm",
			err)
	}

	// A kernel that has filters gets as far as finding that there is no program.
	_, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_TSYNC, 0)
	if errno != unix.EFAULT {
		return kernel{}, i18n.Errorf(
			"seccomp filters are not available (%v); use a kernel with CONFIG_SECCOMP_FILTER, or --sandbox wasm",
			"seccomp-filters zijn niet beschikbaar (%v); gebruik een kernel met CONFIG_SECCOMP_FILTER, "+
				"of --sandbox wasm", errno)
	}
	return kernelWith(abi)
})

func kernelWith(abi int) (kernel, error) {
	filter, err := seccompProgram(allowedCalls(abi))
	return kernel{abi: abi, filter: filter}, err
}

// filterFor returns the seccomp program for a guest.
func (k kernel) filterFor(spec Spec) (string, error) {
	var more []seccomp.SyscallGroup
	if spec.Race {
		more = detectorCalls()
	}
	if spec.Loopback {
		more = append(more, networkCalls()...)
	}
	if more == nil {
		return k.filter, nil
	}
	return seccompProgram(append(allowedCalls(k.abi), more...))
}

// startNative starts a guest, and hands its gate the Landlock rules and the
// seccomp program.
func startNative(spec Spec) (*Process, error) {
	k, err := thisKernel()
	if err != nil {
		return nil, err
	}
	filter, err := k.filterFor(spec)
	if err != nil {
		return nil, err
	}
	rules, err := landlockRuleset(k.abi, spec)
	if err != nil {
		return nil, err
	}
	defer rules.Close()

	cmd := guestCommand(spec)
	cmd.Env = append(cmd.Env, gate.EnvFilter+"="+filter)
	switch {
	case spec.Race:
		return startWithDetector(cmd, spec, rules)
	case spec.Loopback:
		return viaLauncher(cmd, spec, preparations{}, rules)
	}
	cmd.ExtraFiles = []*os.File{gate.RulesetFD - 3: rules}
	return connect(cmd, spec, spec.Limits)
}
