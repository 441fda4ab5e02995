package sandbox

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"golang.org/x/sys/unix"

	"example.com/grade/cmd/grade/internal/host/testenv"
)

// loopbackSpec skips even under GRADE_TEST_ALL, since containers refuse namespaces by default.
func loopbackSpec(t *testing.T, spec Spec) Spec {
	t.Helper()
	if err := ProbeLoopback(); err != nil {
		t.Skip(err)
	}
	spec.Loopback = true
	return spec
}

var buildRaceGuest = sync.OnceValues(func() ([]byte, error) {
	build := exec.Command("go", "build", "-buildvcs=false", "-race", "-tags=netgo,osusergo",
		"-o", filepath.Join(built, "race.exe"), "./testdata/guest")
	build.Env = append(os.Environ(), "CGO_ENABLED=1")
	return build.CombinedOutput()
})

func raceSpec(t *testing.T) Spec {
	t.Helper()
	testenv.Slow(t) // the standard library is compiled again for the detector
	spec := nativeSpec(t)
	if output, err := buildRaceGuest(); err != nil {
		testenv.Missing(t, fmt.Errorf("building with the race detector: %w\n%s", err, output))
	}
	spec.Program, spec.Race = filepath.Join(built, "race.exe"), true
	return spec
}

func TestLoopbackIsTheGuestsOwn(t *testing.T) {
	ours, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer ours.Close()

	isPrivate := func(t *testing.T, spec Spec) {
		g := startGuest(t, loopbackSpec(t, spec))
		g.cannot("dial", "tcp", ours.Addr())
		g.can("listen", ours.Addr()) // the port is taken here, and free there
		g.can("dial", "tcp", ours.Addr())
		g.can("dial", "tcp", strings.Replace(ours.Addr().String(), "127.0.0.1", "localhost", 1))

		startGuest(t, loopbackSpec(t, newSpec(t, spec.Mode))).cannot("dial", "tcp", ours.Addr())
	}
	inModes(t, []Mode{None, Native}, func(t *testing.T, mode Mode) { isPrivate(t, newSpec(t, mode)) })
	t.Run("with the race detector", func(t *testing.T) { isPrivate(t, raceSpec(t)) })
}

func TestLoopbackOpensNothingElse(t *testing.T) {
	spec := loopbackSpec(t, nativeSpec(t))
	t.Chdir(spec.Dir) // the path of a socket must be short
	ours, err := net.Listen("unix", "socket")
	check(t, err)
	defer ours.Close()

	g := startGuest(t, spec)
	g.isDenied("dial", "unix", "socket")
	g.isDenied("syscall", unix.SYS_SOCKET, unix.AF_INET, unix.SOCK_RAW, unix.IPPROTO_TCP)
	g.isDenied("syscall", unix.SYS_SOCKET, unix.AF_NETLINK, unix.SOCK_DGRAM)
	tryOtherFiles(t, loopbackSpec(t, nativeSpec(t)))
}

func TestTheRaceDetectorIsContained(t *testing.T) {
	tryOtherFiles(t, raceSpec(t))

	spec := raceSpec(t)
	spec.Env = []string{"EARLY_THREAD=1"}
	g := startGuest(t, spec)
	useWorkingFolder(g)
	g.says("190", "goroutines")
	g.cannot("early", "list", "..")
	g.isDenied("early", "syscall", unix.SYS_SOCKET, unix.AF_INET, unix.SOCK_STREAM)
	g.isDenied("syscall", unix.SYS_EXECVE)
	// The program can hold hidden steps, and other students' code.
	g.cannot("open", "/proc/self/exe", os.O_RDONLY)
	g.cannot("open", spec.Program, os.O_RDONLY)
}
