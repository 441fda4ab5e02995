package term

import (
	"os"
	"strconv"
	"testing"

	"golang.org/x/sys/unix"

	"example.com/grade/cmd/grade/internal/host/testenv"
)

func must[T any](t *testing.T) func(T, error) T {
	return func(v T, err error) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

// openTerminal returns both ends of a new pseudo-terminal of 72 columns.
func openTerminal(t *testing.T) (keyboard, terminal *os.File) {
	t.Helper()
	keyboard, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		testenv.Missing(t, err)
	}
	fd := int(keyboard.Fd())
	if err := unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0); err != nil {
		t.Fatal(err)
	}
	if err := unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, &unix.Winsize{Col: 72, Row: 20}); err != nil {
		t.Fatal(err)
	}
	number := must[int](t)(unix.IoctlGetInt(fd, unix.TIOCGPTN))
	terminal = must[*os.File](t)(os.OpenFile("/dev/pts/"+strconv.Itoa(number), os.O_RDWR|unix.O_NOCTTY, 0))
	t.Cleanup(func() { _, _ = keyboard.Close(), terminal.Close() })
	return keyboard, terminal
}

func TestColourOnATerminal(t *testing.T) {
	_, terminal := openTerminal(t)
	if got := Width(terminal); got != 72 {
		t.Errorf("width %d, want 72", got)
	}
	for setting, want := range map[[2]string]bool{{"TERM", "xterm"}: true, {"NO_COLOR", ""}: true, {"NO_COLOR", "0"}: false, {"TERM", "dumb"}: false} {
		getenv := func(name string) string { return map[string]string{setting[0]: setting[1]}[name] }
		if got := PaletteFor(terminal, getenv).Color; got != want {
			t.Errorf("with %q, colour is %t", setting, got)
		}
	}
}

func TestKeysLeaveTheTerminalAsItWas(t *testing.T) {
	keyboard, terminal := openTerminal(t)
	state := func() unix.Termios {
		return *must[*unix.Termios](t)(unix.IoctlGetTermios(int(terminal.Fd()), getTermios))
	}
	before := state()
	keys := must[*Keys](t)(ReadKeys(terminal))
	if raw := state(); raw.Lflag&(unix.ECHO|unix.ICANON) != 0 || raw.Oflag != before.Oflag {
		t.Fatalf("want no echo, no waiting for a line and output as before, got %+v", raw)
	}
	must[int](t)(keyboard.WriteString("q"))
	if key := <-keys.C; key != 'q' {
		t.Errorf("read %q, want q", key)
	}
	if err := keys.Close(); err != nil || keys.Close() != nil || state() != before {
		t.Errorf("after Close (%v): %+v, want %+v", err, state(), before)
	}
}
