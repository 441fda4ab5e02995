package sandbox

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"example.com/grade/cmd/grade/internal/guest/gate"
	"example.com/grade/cmd/grade/internal/host/testenv"
)

func init() {
	fullLandlock = func() bool {
		k, _ := thisKernel()
		return k.abi >= abiTruncate
	}
}

func nativeSpec(t *testing.T) Spec {
	t.Helper()
	return newSpec(t, Native)
}

func (g *guest) isDenied(words ...any) {
	g.t.Helper()
	if answer, _ := g.ask(words...); !strings.HasSuffix(answer, unix.EPERM.Error()) {
		g.t.Errorf("%v = %q, want EPERM", words, answer)
	}
}

// A ruleset for an old version withholds only what that version could.
func TestOldLandlock(t *testing.T) {
	needMode(t, Native)
	actual, _ := thisKernel()
	for abi := 1; abi <= min(actual.abi, abiTruncate); abi++ {
		t.Run(fmt.Sprint("version ", abi), func(t *testing.T) {
			defer func(restore func() (kernel, error)) { thisKernel = restore }(thisKernel)
			thisKernel = func() (kernel, error) { return kernelWith(abi) }
			tryOtherFiles(t, nativeSpec(t))
			useWorkingFolder(startGuest(t, nativeSpec(t)))
		})
	}
}

func TestDeniedCalls(t *testing.T) {
	bystander := startGuest(t, newSpec(t, None))
	other := bystander.can("pid")
	g := startGuest(t, nativeSpec(t))
	for _, call := range [][]any{
		{unix.SYS_SOCKET, unix.AF_INET, unix.SOCK_DGRAM},
		{unix.SYS_SOCKETPAIR, unix.AF_UNIX, unix.SOCK_STREAM},
		{unix.SYS_IO_URING_SETUP},
		{unix.SYS_CLONE, int(unix.SIGCHLD)},
		{unix.SYS_CLONE3},
		{unix.SYS_EXECVE},
		{unix.SYS_EXECVEAT},
		{unix.SYS_KILL, other, 0},
		{unix.SYS_TKILL, other, 0},
		{unix.SYS_TGKILL, other, other, 0},
		{unix.SYS_PIDFD_OPEN, other},
		{unix.SYS_PROCESS_VM_READV, other},
		{unix.SYS_PRLIMIT64, other, unix.RLIMIT_CPU},
		{unix.SYS_FCNTL, 0, unix.F_SETOWN, other},
		{unix.SYS_PRCTL, unix.PR_SET_PDEATHSIG, 0},
		{unix.SYS_SETPGID},
		{unix.SYS_IOCTL, 0, unix.TCGETS},
		{unix.SYS_MEMFD_CREATE},
		{unix.SYS_MMAP, 0, 4096, unix.PROT_READ, unix.MAP_SHARED | unix.MAP_ANON, -1},
		// An argument that is the number of a later rule's call matches no rule.
		{unix.SYS_TGKILL, unix.SYS_MMAP, -1, 0},
	} {
		g.isDenied(append([]any{"syscall"}, call...)...)
	}
	g.isDenied("fifo", "fifo")
	g.cannot("read", "/proc/"+other+"/environ")
	self := g.can("pid")
	g.can("syscall", unix.SYS_TGKILL, self, self, 0)
}

func TestThreadsFromBeforeTheGateAreContained(t *testing.T) {
	spec := nativeSpec(t)
	spec.Env = []string{"EARLY_THREAD=1"}
	g := startGuest(t, spec)
	g.can("early", "list", ".")
	g.cannot("early", "list", "..")
	g.isDenied("early", "syscall", unix.SYS_SOCKET, unix.AF_INET, unix.SOCK_STREAM)
}

func TestResourceLimits(t *testing.T) {
	spec := nativeSpec(t)
	spec.Limits = Limits{Memory: 64 << 20, FileSize: 1000, CPU: 10 * time.Second}
	g := startGuest(t, spec)
	var files unix.Rlimit
	check(t, unix.Getrlimit(unix.RLIMIT_NOFILE, &files))
	for resource, want := range map[int]int64{
		unix.RLIMIT_CORE: 0, unix.RLIMIT_FSIZE: 1000, unix.RLIMIT_CPU: 12,
		unix.RLIMIT_NOFILE: int64(min(files.Max, maxOpenFiles)),
	} {
		g.isDenied("set-limit", resource, want+1)
		g.says(fmt.Sprint(want), "limit", resource)
	}
	g.isDenied("set-limit", unix.RLIMIT_AS, int64(1)<<40)
}

func TestSystemTimeZones(t *testing.T) {
	if _, err := os.Stat("/usr/share/zoneinfo/Europe/Brussels"); err != nil {
		t.Skip(err)
	}
	g := startGuest(t, nativeSpec(t))
	g.says("+0200", "zone", "Europe/Brussels")
	g.can("open", "/usr/share/zoneinfo/Europe/Brussels", os.O_RDONLY)
}

func TestTimeZoneFilesAreReadOnly(t *testing.T) {
	spec := nativeSpec(t)
	zones := filepath.Join(t.TempDir(), "zones.zip")
	check(t, os.WriteFile(zones, []byte("zones"), 0o666))
	spec.Env = []string{"ZONEINFO=" + zones}
	g := startGuest(t, spec)
	g.cannot("write", zones, "")
	g.isDenied("open", zones, os.O_RDONLY|os.O_TRUNC)
	g.says("zones", "read", zones)
}

func TestGateFailsClosed(t *testing.T) {
	streams := gate.EnvStreams + "=."
	for want, env := range map[string][]string{
		"only when the grader starts it": {},
		"reading " + gate.EnvMemory:      {streams, gate.EnvMemory + "=much"},
		"applying the Landlock rules":    {streams, gate.EnvFilter + "=000600007fff0000"},
	} {
		cmd := tool()
		cmd.Env, cmd.Stdin = env, strings.NewReader("echo\tescaped\n")
		output, _ := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != gate.FailedStatus || !strings.Contains(string(output), want) {
			t.Errorf("with %q: %v, %q", env, cmd.ProcessState, output)
		}
	}
}

// File permissions stop an ordinary user where they do not stop root, and root
// may do without no_new_privs, so root runs the tests as both.
func TestAsOrdinaryUser(t *testing.T) {
	testenv.Slow(t)
	if os.Getuid() != 0 {
		t.Skip("the other tests ran as an ordinary user")
	}
	const nobody = 65534
	executable, err := os.Open("/proc/self/exe")
	check(t, err)
	defer executable.Close()
	content, err := io.ReadAll(executable)
	check(t, err)
	cmd := exec.Command(filepath.Join(built, "tests"), "-test.run",
		"WorkingFolder|Streams|OutOfReach|NoSockets|NoOtherProcesses|OldLandlock|DeniedCalls|"+
			"Threads|Limit|TimeZone|Interrupt|KilledGrader|RunTool")
	check(t, os.WriteFile(cmd.Path, content, 0o755))
	for _, path := range []string{built, cmd.Path, program(None), program(Wasm)} {
		check(t, os.Chmod(path, 0o755))
	}
	cmd.Dir, cmd.Env = built, append(os.Environ(), envBuilt+"="+built, "TMPDIR=/tmp")
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Pdeathsig: syscall.SIGKILL, Credential: &syscall.Credential{Uid: nobody, Gid: nobody},
	}
	output, err := cmd.CombinedOutput()
	if cmd.Process == nil {
		testenv.Missing(t, err)
	}
	if err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
