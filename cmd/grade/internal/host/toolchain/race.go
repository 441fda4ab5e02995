package toolchain

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"

	"example.com/grade/cmd/grade/internal/text/i18n"
)

// raceNeedsC is false on macOS, where Go links the race detector without cgo.
const raceNeedsC = runtime.GOOS != "darwin"

// raceSupport is what [Toolchain.CanRace] has found out.
type raceSupport struct {
	mutex sync.Mutex
	known bool
	err   error
}

// CanRace returns nil if programs can be built for the target [Race]. Otherwise
// its error tells the user why not, and what to install. The first call may have
// to compile the runtime.
func (t *Toolchain) CanRace(ctx context.Context) error {
	t.race.mutex.Lock()
	defer t.race.mutex.Unlock()
	if !t.race.known {
		t.race.err = t.probeRace(ctx)
		t.race.known = ctx.Err() == nil
	}
	return t.race.err
}

func (t *Toolchain) probeRace(ctx context.Context) error {
	if runtime.GOOS == "windows" && runtime.GOARCH != "amd64" {
		return i18n.Errorf("Go has no race detector for %s/%s", "Go heeft geen race detector voor %s/%s",
			runtime.GOOS, runtime.GOARCH)
	}
	if raceNeedsC && cCompiler() == "" {
		return i18n.Errorf(
			"Go's race detector needs a C compiler, and there is none on the PATH; install %s",
			"de race detector van Go vraagt een C-compiler, en er staat er geen in het PATH; installeer %s",
			suggestedCompiler())
	}
	if _, err := t.Archives(ctx, Race, nil); err != nil {
		return i18n.Errorf(
			"Go's race detector cannot be built here; it needs %s (%v)",
			"de race detector van Go kan hier niet gebouwd worden; hij vraagt %s (%v)", suggestedCompiler(), err)
	}
	return nil
}

func suggestedCompiler() i18n.Text {
	if runtime.GOOS == "windows" {
		return i18n.T("the gcc of mingw-w64", "de gcc van mingw-w64")
	}
	return i18n.T(
		"gcc with the C library's headers (on Debian and Ubuntu: apt install gcc libc6-dev)",
		"gcc met de headers van de C-bibliotheek (op Debian en Ubuntu: apt install gcc libc6-dev)")
}

// cCompiler returns the command of the C compiler, with any arguments that CC
// gives it. It is "" if there is none.
func cCompiler() string {
	for command := range strings.SplitSeq(cmp.Or(os.Getenv("CC"), "gcc\nclang\ncc"), "\n") {
		// The go command takes a whole path with spaces, and else splits the words.
		name, _, _ := strings.Cut(strings.TrimSpace(command), " ")
		for _, candidate := range []string{command, name} {
			if _, err := exec.LookPath(candidate); err == nil {
				return command
			}
		}
	}
	return ""
}

// racePackages are the packages that the linker adds for the target [Race].
func racePackages() []string {
	if raceNeedsC {
		return []string{"runtime/race", "runtime/cgo"}
	}
	return []string{"runtime/race"}
}

// raceEnv is what the go command and the linker need besides for the target [Race].
func raceEnv() []string {
	// The tags keep the C library out of name lookups, as in every other program.
	env := []string{"GOFLAGS=-race -tags=netgo,osusergo"}
	if raceNeedsC {
		env = append(env, "CGO_ENABLED=1", "CC="+cCompiler(), "PATH="+os.Getenv("PATH"))
	}
	return env
}

// raceLinkFlags are the linker's flags for the target [Race]. It asks the C
// compiler where that keeps its own library.
func raceLinkFlags() []string {
	if raceNeedsC {
		return []string{"-race", "-extld", cCompiler()}
	}
	return []string{"-race"}
}
