package sandbox

import (
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/elastic/go-seccomp-bpf/arch"
	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"

	"example.com/grade/cmd/grade/internal/guest/gate"
)

// harmlessCalls are allowed with any arguments. They act on the process itself,
// on descriptors that it has, or on paths that Landlock guards. The exception is
// stat, which Landlock does not guard.
const harmlessCalls = `
	futex read write nanosleep sched_yield epoll_pwait rt_sigreturn rt_sigprocmask madvise munmap
	rt_sigaction sigaltstack restart_syscall exit exit_group sched_getaffinity
	clock_gettime clock_nanosleep gettimeofday getrandom getrusage
	gettid getpid getppid getuid geteuid getgid getegid
	epoll_create1 epoll_ctl eventfd2 pipe2 dup dup3 close
	readv writev pread64 pwrite64 lseek ftruncate fsync fdatasync getdents64
	getcwd chdir fchdir mkdirat unlinkat renameat fstat`

// newThread holds the flags with which Go's runtime calls clone.
const newThread = unix.CLONE_VM | unix.CLONE_FS | unix.CLONE_FILES | unix.CLONE_SIGHAND |
	unix.CLONE_SYSVSEM | unix.CLONE_THREAD

// allowedCalls is the allow-list for a version of Landlock. Any other call
// fails with EPERM.
func allowedCalls(abi int) []seccomp.SyscallGroup {
	names := strings.Fields(harmlessCalls)
	if runtime.GOARCH == "arm64" {
		names = append(names, "fstatat")
	} else {
		names = append(names, "newfstatat")
	}
	if abi >= abiTruncate {
		names = append(names, "truncate")
	}

	return []seccomp.SyscallGroup{
		{Names: names, Action: seccomp.ActionAllow},
		allowIf("clone", all(is(0, newThread)), all(is(0, newThread|unix.CLONE_SETTLS))),
		allowIf("tgkill", all(is(0, gate.OwnPID))),
		// Shared memory can be held without being resident or counted as data.
		allowIf("mmap", all(lacks(3, unix.MAP_SHARED|unix.MAP_GROWSDOWN|unix.MAP_HUGETLB))),
		// Not F_SETOWN, which aims signals, nor locks and leases, which block others.
		allowIf("fcntl", all(is(1, unix.F_GETFL)), all(is(1, unix.F_SETFL)),
			all(is(1, unix.F_GETFD)), all(is(1, unix.F_SETFD)), all(is(1, unix.F_DUPFD_CLOEXEC))),
		// Reading its own limits only.
		allowIf("prlimit64", all(is(0, 0), is(2, 0))),
		// Old versions of Landlock overlook O_TRUNC on a file that is not opened
		// for writing, and none checks a file opened with both access bits set.
		allowIf("openat",
			all(lacks(2, unix.O_ACCMODE|unix.O_TRUNC)),
			all(has(2, unix.O_WRONLY), lacks(2, unix.O_RDWR)),
			all(has(2, unix.O_RDWR), lacks(2, unix.O_WRONLY))),
	}
}

// allowAll allows the calls whose names it is given, with any arguments.
func allowAll(names string) seccomp.SyscallGroup {
	return seccomp.SyscallGroup{Names: strings.Fields(names), Action: seccomp.ActionAllow}
}

// allowIf allows the named call if its arguments meet one of the alternatives.
func allowIf(name string, alternatives ...seccomp.ArgumentConditions) seccomp.SyscallGroup {
	group := seccomp.SyscallGroup{Action: seccomp.ActionAllow}
	for _, conditions := range alternatives {
		rule := seccomp.NameWithConditions{Name: name, Conditions: conditions}
		group.NamesWithCondtions = append(group.NamesWithCondtions, rule)
	}
	return group
}

func all(conditions ...seccomp.Condition) seccomp.ArgumentConditions { return conditions }

func is(argument uint32, value uint64) seccomp.Condition {
	return seccomp.Condition{Argument: argument, Operation: seccomp.Equal, Value: value}
}

func has(argument uint32, bit uint64) seccomp.Condition {
	return seccomp.Condition{Argument: argument, Operation: seccomp.BitsSet, Value: bit}
}

func lacks(argument uint32, bits uint64) seccomp.Condition {
	return seccomp.Condition{Argument: argument, Operation: seccomp.BitsNotSet, Value: bits}
}

// assemble chains a program for each group. Within one program the library
// does not reload the call's number after a condition fails, so it would take
// an argument for the number of the next call.
func assemble(groups []seccomp.SyscallGroup) ([]bpf.Instruction, error) {
	var program []bpf.Instruction
	for _, group := range groups {
		policy := seccomp.Policy{DefaultAction: seccomp.ActionErrno, Syscalls: []seccomp.SyscallGroup{group}}
		part, err := policy.Assemble()
		if err != nil {
			return nil, err
		}
		if len(program) > 0 {
			program = program[:len(program)-1] // go on to this part instead of refusing
		}
		program = append(program, part...)
	}
	return program, nil
}

// refuseGaps returns instructions that refuse each long run of calls that no group names,
// and go on for all others. They change no outcome. But the kernel tries a new program on
// every call that it knows, and without them that is a tenth of a guest's start.
func refuseGaps(groups []seccomp.SyscallGroup) ([]bpf.Instruction, error) {
	const numberOffset, shortestGap, pastAllCalls = 0, 10, 1024
	info, err := arch.GetInfo("")
	if err != nil {
		return nil, err
	}
	named := []int{pastAllCalls}
	for _, group := range groups {
		for _, name := range group.Names {
			named = append(named, info.SyscallNames[name])
		}
		for _, rule := range group.NamesWithCondtions {
			named = append(named, info.SyscallNames[rule.Name])
		}
	}
	slices.Sort(named)

	program := []bpf.Instruction{bpf.LoadAbsolute{Off: numberOffset, Size: 4}}
	for i := len(named) - 1; i > 0; i-- {
		if below, above := uint32(named[i-1]), uint32(named[i]); above-below > shortestGap {
			program = append(program,
				bpf.JumpIf{Cond: bpf.JumpGreaterThan, Val: below, SkipFalse: 2},
				bpf.JumpIf{Cond: bpf.JumpLessThan, Val: above, SkipFalse: 1},
				bpf.RetConstant{Val: uint32(seccomp.ActionErrno) | uint32(unix.EPERM)})
		}
	}
	return program, nil
}

// seccompProgram returns an allow-list in the form that the gate reads.
func seccompProgram(allowed []seccomp.SyscallGroup) (string, error) {
	gaps, gapsErr := refuseGaps(allowed)
	program, err := assemble(allowed)
	if err := errors.Join(gapsErr, err); err != nil {
		return "", fmt.Errorf("building the seccomp program: %w", err)
	}
	raw, err := bpf.Assemble(append(gaps, program...))
	if err != nil {
		return "", fmt.Errorf("encoding the seccomp program: %w", err)
	}
	encoded, err := binary.Append(nil, binary.BigEndian, raw)
	return hex.EncodeToString(encoded), err
}
