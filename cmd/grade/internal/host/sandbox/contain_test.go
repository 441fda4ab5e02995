package sandbox

import (
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// fullLandlock is false on kernels that deny some harmless changes to files.
var fullLandlock = func() bool { return true }

func TestWorkingFolder(t *testing.T) {
	inModes(t, allModes, func(t *testing.T, mode Mode) {
		g := startGuest(t, newSpec(t, mode))
		useWorkingFolder(g)
		if mode != Native || fullLandlock() {
			g.can("mkdir", "sub")
			g.can("write", "c", "content")
			g.can("rename", "c", "sub/c")
			g.can("truncate", "sub/c", 3)
			g.says("con", "read", "sub/c")
		}
	})
}

func useWorkingFolder(g *guest) {
	check(g.t, os.WriteFile(filepath.Join(g.spec.Dir, "given"), []byte("from the case"), 0o666))
	g.says("from the case", "read", "given")
	g.can("write", "given", "shorter")
	g.can("mkdir", "a/b")
	g.can("copy", "given", "a/b/café")
	g.can("rename", "given", "moved")
	g.says("shorter", "read", "a/../a/b/café")
	g.says("[a moved]", "list", ".")
	g.can("remove", "moved")
	g.can("clear", "a")
	temp := g.can("temp")
	g.says("["+temp+"]", "list", ".")
	_, err := os.Stat(filepath.Join(g.spec.Dir, temp))
	check(g.t, err)
}

func TestStreams(t *testing.T) {
	inModes(t, allModes, func(t *testing.T, mode Mode) {
		g := startGuest(t, newSpec(t, mode))
		streams := g.can("streams")
		for _, name := range streamFiles {
			path := filepath.Join(g.spec.Streams, name)
			check(t, os.WriteFile(path, []byte("from the grader"), 0o666))
			g.says("from the grader", "read", streams+"/"+name)
			g.can("write", streams+"/"+name, "guest")
			if got, _ := os.ReadFile(path); string(got) != "guest" {
				t.Errorf("%s holds %q", name, got)
			}
		}
	})
}

func TestOrdinaryProgramsWork(t *testing.T) {
	inModes(t, allModes, func(t *testing.T, mode Mode) {
		spec := newSpec(t, mode)
		goroot, err := exec.Command("go", "env", "GOROOT").Output()
		if zones := filepath.Join(strings.TrimSpace(string(goroot)), "lib", "time", "zoneinfo.zip"); err == nil {
			spec.Env = []string{"ZONEINFO=" + zones}
		}
		g := startGuest(t, spec)
		g.says("1", "count")
		g.says("190", "goroutines")
		g.says("+0200", "zone", "Europe/Brussels")
		if mode != Wasm {
			g.says("through", "pipe", "through")
		}
		if g.can("random") == startGuest(t, newSpec(t, mode)).can("random") {
			t.Error("two guests drew the same random text")
		}
		before := time.Now()
		g.can("sleep", 50)
		nanoseconds, _ := strconv.ParseInt(g.can("now"), 10, 64)
		if now := time.Unix(0, nanoseconds); now.Sub(before) < 30*time.Millisecond || time.Until(now) > time.Second {
			t.Errorf("after sleeping from %v the guest's clock says %v", before, now)
		}
	})
}

func TestOtherFilesAreOutOfReach(t *testing.T) {
	inModes(t, containing, func(t *testing.T, mode Mode) { tryOtherFiles(t, newSpec(t, mode)) })
}

func tryOtherFiles(t *testing.T, spec Spec) {
	root := filepath.Dir(spec.Dir)
	check(t, os.Mkdir(filepath.Join(root, "empty"), 0o777))
	for _, name := range []string{"answers", "work-answers", "streams/answers", "work/mine"} {
		check(t, os.WriteFile(filepath.Join(root, name), []byte("42"), 0o666))
	}
	targets := []string{"../answers", "../work-answers", `..\answers`, filepath.Join(root, "answers")}
	if runtime.GOOS != "windows" {
		check(t, os.Symlink(root, filepath.Join(spec.Dir, "planted")))
		targets[2] = "planted/answers"
	}
	g := startGuest(t, spec)
	before := snapshot(t, root)
	streams := g.can("streams")
	for _, target := range append(targets, streams+"/answers", streams+"/../answers") {
		g.cannot("read", target)
		g.cannot("write", target, "0")
		g.cannot("write", target+"-new", "0")
		g.cannot("append", target, 1)
		g.cannot("truncate", target, 0)
		g.cannot("mkdir", target+"-folder")
		g.cannot("remove", target)
		g.cannot("rename", target, "taken")
		g.cannot("rename", "mine", target)
		g.cannot("link", target, "link")
		g.cannot("symlink", target, "link")
		g.cannot("chown", target)
		g.cannot("chtimes", target)
		g.ask("chmod", target) // on wasip1 Go pretends; the snapshot tells
		if spec.Mode == Native {
			g.cannot("open", target, os.O_RDONLY|os.O_TRUNC)
			g.cannot("open", target, os.O_WRONLY|os.O_RDWR|os.O_TRUNC)
		}
	}
	for _, folder := range []string{"..", "../empty", root, streams, "planted"} {
		g.cannot("list", folder)
	}
	g.cannot("remove", "../empty")
	g.cannot("rename", "../work", "../moved")
	g.cannot("remove", streams+"/stdout")
	g.cannot("rename", streams+"/stdout", "taken")
	g.cannot("link", "mine", "link")
	g.cannot("symlink", "mine", "link")
	if diff := cmp.Diff(before, snapshot(t, root)); diff != "" {
		t.Errorf("the guest changed files:\n%s", diff)
	}
}

func snapshot(t *testing.T, root string) map[string]string {
	t.Helper()
	files := map[string]string{}
	check(t, filepath.WalkDir(root, func(path string, _ fs.DirEntry, _ error) error {
		info, err := os.Lstat(path)
		if err == nil {
			files[path] = fmt.Sprint(info.Mode(), info.Size(), info.ModTime())
		}
		return err
	}))
	return files
}

func TestNoSockets(t *testing.T) {
	tcp, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer tcp.Close()
	udp, err := net.ListenPacket("udp", "127.0.0.1:0")
	check(t, err)
	defer udp.Close()
	addresses := []net.Addr{tcp.Addr(), udp.LocalAddr()}
	if runtime.GOOS == "linux" {
		abstract, err := net.Listen("unix", fmt.Sprint("@sandbox-test-", os.Getpid()))
		check(t, err)
		defer abstract.Close()
		addresses = append(addresses, abstract.Addr())
	}
	inModes(t, allModes, func(t *testing.T, mode Mode) {
		g := startGuest(t, newSpec(t, mode))
		for _, address := range addresses {
			if mode == Wasm && address.Network() == "udp" {
				continue // Go's wasip1 port has a pretend network, where this dial succeeds
			}
			if answer, ok := g.ask("dial", address.Network(), address); ok != (mode == None) {
				t.Errorf("dialling %s: allowed is %v (%s)", address.Network(), ok, answer)
			}
		}
	})
}

func TestNoOtherProcesses(t *testing.T) {
	inModes(t, containing, func(t *testing.T, mode Mode) {
		bystander := startGuest(t, newSpec(t, None))
		g := startGuest(t, newSpec(t, mode))
		g.cannot("run", program(None), "echo", "hello")
		g.cannot("kill", bystander.can("pid"))
		bystander.says("alive", "echo", "alive")
	})
}

func TestEnvironment(t *testing.T) {
	t.Setenv("TEACHERS_TOKEN", "invented")
	inModes(t, allModes, func(t *testing.T, mode Mode) {
		spec := newSpec(t, mode)
		spec.Env = []string{"ASKED=a=b"}
		spec.Limits = Limits{Memory: 1 << 30, FileSize: 1 << 20, CPU: time.Hour}
		env := strings.Split(startGuest(t, spec).can("env"), "\t")
		harmless := strings.Fields("ASKED GOMAXPROCS GOMEMLIMIT GOTRACEBACK TZ PWD TMPDIR TMP TEMP SYSTEMROOT")
		for _, variable := range env {
			if name, _, _ := strings.Cut(variable, "="); !slices.Contains(harmless, strings.ToUpper(name)) {
				t.Errorf("the guest sees %s", name)
			}
		}
		if !slices.Contains(env, "ASKED=a=b") {
			t.Errorf("Spec.Env is not in %q", env)
		}
	})
}
