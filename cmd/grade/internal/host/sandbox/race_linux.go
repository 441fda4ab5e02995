package sandbox

import (
	"debug/elf"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	seccomp "github.com/elastic/go-seccomp-bpf"
	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

// startWithDetector starts a native guest that has the race detector in it.
//
// Such a program has its threads made by the C library, and Go then cannot apply
// Landlock to all of them. So a launcher applies the rules before the program
// starts, and they must allow what starting takes: reading the C library, and
// reading the program. The program may hold hidden steps and other students' code,
// so it starts from a folder that it is moved out of before this function returns.
func startWithDetector(cmd *exec.Cmd, spec Spec, rules *os.File) (*Process, error) {
	libraries, err := librariesOf(spec.Program)
	if err != nil {
		return nil, fmt.Errorf("finding the C library: %w", err)
	}
	dir, err := os.MkdirTemp(spec.Streams, "start")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)

	stage := filepath.Join(dir, "stage")
	err = os.Mkdir(stage, 0o700)
	for _, path := range append(libraries, stage) {
		err = errors.Join(err, allow(int(rules.Fd()), path, ll.AccessFSReadFile|ll.AccessFSExecute))
	}
	if err != nil {
		return nil, err
	}
	_ = allow(int(rules.Fd()), "/etc/ld.so.cache", ll.AccessFSReadFile) // only glibc has one

	guest, err := viaLauncher(cmd, spec, preparations{Stage: stage}, rules)
	if err != nil {
		return nil, err
	}
	// Removing it would not do: /proc/self/exe would still lead to the stage.
	if err := os.Rename(filepath.Join(stage, programName), filepath.Join(dir, programName)); err != nil {
		guest.discard()
		return nil, err
	}
	return guest, nil
}

// knownLibraries holds what librariesOf has found, by the names that a program asks for.
var knownLibraries sync.Map

// librariesOf returns the files that are loaded with a program: the dynamic
// loader, and the libraries as that loader finds them. The caller owns the result.
func librariesOf(program string) ([]string, error) {
	loader, needed, err := dynamicNeeds(program)
	if err != nil || loader == "" {
		return nil, err
	}

	key := fmt.Sprint(loader, needed)
	listing, ok := knownLibraries.Load(key)
	if !ok {
		list := exec.Command(loader, "--list", program) // as ldd does; none of the program runs
		list.Env = []string{}
		out, err := list.Output()
		if err != nil {
			return nil, fmt.Errorf("%s --list: %w", loader, err)
		}
		listing, _ = knownLibraries.LoadOrStore(key, string(out))
	}

	files := []string{loader}
	for line := range strings.Lines(listing.(string)) {
		_, found, _ := strings.Cut(line, " => ")
		if file, _, _ := strings.Cut(found, " (0x"); filepath.IsAbs(file) {
			files = append(files, file)
		}
	}
	return files, nil
}

// dynamicNeeds returns the loader that a program names, if any, and the names of its libraries.
func dynamicNeeds(program string) (loader string, libraries []string, err error) {
	file, err := elf.Open(program)
	if err != nil {
		return "", nil, err
	}
	defer file.Close()

	for _, segment := range file.Progs {
		if segment.Type == elf.PT_INTERP {
			path, err := io.ReadAll(segment.Open())
			if err != nil {
				return "", nil, err
			}
			loader = strings.TrimRight(string(path), "\x00")
		}
	}
	libraries, err = file.ImportedLibraries()
	return loader, libraries, err
}

// detectorCalls are what a guest with the race detector may call besides: what
// the C library needs for its threads and its heap.
func detectorCalls() []seccomp.SyscallGroup {
	const posixThread = newThread | unix.CLONE_SETTLS | unix.CLONE_PARENT_SETTID | unix.CLONE_CHILD_CLEARTID
	return []seccomp.SyscallGroup{
		allowAll("brk mprotect rseq set_robust_list"),
		// musl adds a flag that the kernel ignores.
		allowIf("clone", all(is(0, posixThread)), all(is(0, posixThread|unix.CLONE_DETACHED))),
		// A filter cannot read the flags of clone3. Only this error makes glibc use clone instead.
		{Names: []string{"clone3"}, Action: seccomp.ActionErrno | seccomp.Action(unix.ENOSYS)},
	}
}
