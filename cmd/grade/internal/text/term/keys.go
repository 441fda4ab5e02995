package term

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	xterm "golang.org/x/term"
)

// The keys that are not printable. While [Keys] is open, Ctrl-C sends no signal and
// arrives as KeyInterrupt instead.
const (
	KeyInterrupt rune = 0x03
	KeyEOF       rune = 0x04
	KeyEnter     rune = '\r'
	KeyEscape    rune = 0x1b
)

// Keys reads a terminal key by key, without echo. Output works as before.
type Keys struct {
	// C delivers the keys, and is closed at the end of input. Arrow and
	// function keys are left out, unless an [Editor] is open.
	C <-chan rune

	editing atomic.Bool
	restore func() error
}

// ReadKeys puts the terminal in into raw mode, and starts a goroutine that reads its keys. The
// caller must call [Keys.Close] to restore the terminal.
func ReadKeys(in *os.File) (*Keys, error) {
	fd := int(in.Fd())
	saved, err := xterm.MakeRaw(fd)
	if err != nil {
		return nil, fmt.Errorf("reading single keys: %w", err)
	}

	keys, stop := make(chan rune), make(chan struct{})
	k := &Keys{C: keys, restore: sync.OnceValue(func() error {
		close(stop)
		return xterm.Restore(fd, saved)
	})}
	if err := keepLineEnds(fd); err != nil {
		_ = k.Close() // the first error is the one to report
		return nil, fmt.Errorf("reading single keys: %w", err)
	}

	go k.send(in, keys, stop)
	return k, nil
}

// Close restores the terminal's mode. It may be called more than once. A read that is under
// way cannot be cancelled, so one more key is lost if the program goes on.
func (k *Keys) Close() error { return k.restore() }

// send sends the keys from in until the input ends or stop is closed, and then closes keys.
func (k *Keys) send(in io.Reader, keys chan<- rune, stop <-chan struct{}) {
	defer close(keys)
	r := bufio.NewReader(in)
	for {
		key, _, err := r.ReadRune()
		if err != nil {
			return
		}
		// A special key arrives in one read; Escape itself arrives alone.
		if key == KeyEscape && r.Buffered() > 0 {
			var known bool
			if key, known = editingKeys[readSequence(r)]; !known || !k.editing.Load() {
				continue
			}
		}
		if key == utf8.RuneError {
			continue
		}
		select {
		case keys <- key:
		case <-stop:
			return
		}
	}
}

// readSequence returns what follows an escape: "[" or "O" up to a final byte, or
// the one character of an Alt combination.
func readSequence(r *bufio.Reader) string {
	first, _, err := r.ReadRune()
	sequence := utf8.AppendRune(nil, first)
	for err == nil && (first == '[' || first == 'O') && r.Buffered() > 0 {
		c, _ := r.ReadByte() // it is buffered
		if sequence = append(sequence, c); '@' <= c && c <= '~' {
			break
		}
	}
	return string(sequence)
}
