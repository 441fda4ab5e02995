package gate

import (
	"runtime"
	"strconv"
	"syscall"
	"unsafe"
)

// What package syscall lacks, from the kernel's headers.
const (
	sysLandlockRestrictSelf = 446
	sysSeccompAMD64         = 317
	sysSeccompARM64         = 277
	prSetNoNewPrivs         = 38
	seccompSetModeFilter    = 1
	seccompFilterFlagTSync  = 1
)

// maxOpenFiles bounds the kernel memory that pipes can hold.
const maxOpenFiles = 4096

// confine sets the resource limits and, if the grader asks for the native
// sandbox, applies Landlock and seccomp. Seccomp comes last, because it refuses
// the calls that the other steps make.
func confine() {
	setLimits()
	limitMemory()

	filter, native := syscall.Getenv(EnvFilter)
	if !native {
		return
	}

	lower(syscall.RLIMIT_NOFILE, maxOpenFiles)
	if _, done := syscall.Getenv(EnvLandlocked); !done {
		onAllThreads("giving up privileges", syscall.SYS_PRCTL, prSetNoNewPrivs, 1)
		onAllThreads("applying the Landlock rules", sysLandlockRestrictSelf, RulesetFD, 0)
		must("closing the Landlock rules", syscall.Close(RulesetFD))
	}
	install(decode(filter))
}

// limitMemory bounds how far the address space may grow. RLIMIT_DATA is second
// best: Go maps its heap over addresses that it has reserved, which the kernel
// does not count as growth, so one allocation of any size gets through.
func limitMemory() {
	most, limited := limitIn(EnvMemory)
	if !limited {
		return
	}
	if size, ok := addressSpace(); ok {
		lower(syscall.RLIMIT_AS, size+most)
	} else {
		lower(syscall.RLIMIT_DATA, most)
	}
}

// addressSpace returns the size of all mappings. It reports false if there is no
// /proc to read that from.
func addressSpace() (bytes uint64, ok bool) {
	fd, err := syscall.Open("/proc/self/statm", syscall.O_RDONLY, 0)
	if err != nil {
		return 0, false
	}
	var text [32]byte
	_, err = syscall.Read(fd, text[:])
	must("closing /proc/self/statm", syscall.Close(fd))

	var pages uint64
	for _, digit := range text {
		if digit < '0' || digit > '9' {
			break
		}
		pages = 10*pages + uint64(digit-'0')
	}
	return pages * uint64(syscall.Getpagesize()), err == nil && pages > 0
}

// onAllThreads makes a system call on every thread. Landlock and prctl act only
// on the thread that calls them, and the runtime has started several by now.
func onAllThreads(doing string, call, a1, a2 uintptr) {
	if _, _, errno := syscall.AllThreadsSyscall6(call, a1, a2, 0, 0, 0, 0); errno != 0 {
		must(doing, errno)
	}
}

// decode reads a seccomp program: 16 hexadecimal digits for each instruction.
func decode(text string) []syscall.SockFilter {
	const digits = 16
	if text == "" || len(text)%digits != 0 {
		fail("the seccomp program is incomplete")
	}

	program := make([]syscall.SockFilter, len(text)/digits)
	for i := range program {
		n, err := strconv.ParseUint(text[i*digits:][:digits], 16, 64)
		must("reading the seccomp program", err)
		program[i] = syscall.SockFilter{Code: uint16(n >> 48), Jt: uint8(n >> 40), Jf: uint8(n >> 32), K: uint32(n)}
		if program[i].K == OwnPID {
			program[i].K = uint32(syscall.Getpid())
		}
	}
	return program
}

// install applies a seccomp program to all threads at once.
func install(program []syscall.SockFilter) {
	call := uintptr(sysSeccompAMD64)
	if runtime.GOARCH == "arm64" {
		call = sysSeccompARM64
	}

	header := syscall.SockFprog{Len: uint16(len(program)), Filter: &program[0]}
	thread, _, errno := syscall.RawSyscall(
		call, seccompSetModeFilter, seccompFilterFlagTSync, uintptr(unsafe.Pointer(&header)))
	if errno != 0 {
		must("applying the seccomp program", errno)
	}
	if thread != 0 {
		fail("a thread did not take the seccomp program")
	}
}
