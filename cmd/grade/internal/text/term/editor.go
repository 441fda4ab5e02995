package term

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strings"

	xterm "golang.org/x/term"
)

// The keys that move through a line and the history. They are characters for private use.
const (
	keyUp rune = 0x100000 + iota
	keyDown
	keyRight
	keyLeft
	keyHome
	keyEnd
	keyDelete
	keyWordRight
	keyWordLeft
)

// editingKeys holds those keys by what terminals send for them after an escape.
var editingKeys = map[string]rune{
	"[A": keyUp, "OA": keyUp, "[B": keyDown, "OB": keyDown,
	"[C": keyRight, "OC": keyRight, "[D": keyLeft, "OD": keyLeft,
	"[H": keyHome, "OH": keyHome, "[1~": keyHome, "[7~": keyHome,
	"[F": keyEnd, "OF": keyEnd, "[4~": keyEnd, "[8~": keyEnd,
	"[3~":   keyDelete,
	"[1;3C": keyWordRight, "[1;5C": keyWordRight, "f": keyWordRight,
	"[1;3D": keyWordLeft, "[1;5D": keyWordLeft, "b": keyWordLeft,
}

// spellings holds what the line editor of x/term is given for a key that it would not
// understand as it is. That editor takes Ctrl-C for the end of input.
var spellings = map[rune]string{
	keyUp: "\x1b[A", keyDown: "\x1b[B", keyRight: "\x1b[C", keyLeft: "\x1b[D",
	keyHome: "\x1b[H", keyEnd: "\x1b[F", keyDelete: "\x1b[3~", keyWordRight: "\x1b[1;3C", keyWordLeft: "\x1b[1;3D",
	KeyEscape: "", '\t': "    ", KeyInterrupt: "\x1b[F^C\r",
}

// ErrInterrupted means that the user pressed Ctrl-C.
var ErrInterrupted = errors.New("interrupted")

// An Editor reads lines that can be edited and recalled. It is not safe for concurrent use.
type Editor struct {
	keys  *Keys
	out   io.Writer
	lines *xterm.Terminal

	source  <-chan rune
	done    <-chan struct{} // ends the ReadLine that is under way
	ahead   []rune          // typed, and not read yet
	last    rune            // the key that was read last
	history []string        // the oldest line first
}

// Edit returns an editor that reads from k and echoes on out, an [Interactive] terminal.
// Nobody else may read k.C until the editor is closed.
func (k *Keys) Edit(out io.Writer) *Editor {
	e := &Editor{keys: k, out: out, source: k.C}
	e.reset()
	k.editing.Store(true)
	return e
}

func (e *Editor) reset() {
	e.lines = xterm.NewTerminal(console{e}, "")
	e.lines.History = console{e}
}

// Close makes the editor's Keys deliver plain keys again.
func (e *Editor) Close() { e.keys.editing.Store(false) }

// Type acts as if the user typed text.
func (e *Editor) Type(text string) { e.ahead = append(e.ahead, []rune(text)...) }

// Remember adds a line to those that can be recalled.
func (e *Editor) Remember(line string) {
	if strings.TrimSpace(line) != "" && (len(e.history) == 0 || e.history[len(e.history)-1] != line) {
		e.history = append(e.history, line)
	}
}

// ReadLine shows the prompt, and returns the line that is typed. The error is [ErrInterrupted]
// for Ctrl-C, io.EOF for Ctrl-D on an empty line, and that of ctx if it ends.
func (e *Editor) ReadLine(ctx context.Context, prompt string) (string, error) {
	if columns, rows := Size(e.out); columns > 0 {
		_ = e.lines.SetSize(columns, rows) // a failure to write shows below
	}
	e.lines.SetPrompt(prompt)
	e.done = ctx.Done()

	line, err := e.lines.ReadLine()
	switch {
	case err != nil:
		_, _ = io.WriteString(e.out, "\n")
		e.reset() // x/term would go on with the same line
		return "", cmp.Or(ctx.Err(), err)
	case e.last == KeyInterrupt:
		return "", ErrInterrupted
	}
	return line, nil
}

// While calls work with a context that Ctrl-C cancels. Other keys are kept for the next line,
// which work itself may read.
func (e *Editor) While(ctx context.Context, work func(context.Context)) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	keys, relayed, left := e.source, make(chan rune), make(chan []rune)
	go func() { left <- relay(ctx, keys, relayed, cancel) }()

	e.source = relayed
	work(ctx)
	if e.source = keys; ctx.Err() != nil {
		e.ahead = nil
	}
	cancel()
	e.ahead = append(e.ahead, <-left...)
}

// relay passes keys on until ctx ends, and returns those that nobody has taken. For Ctrl-C it
// calls interrupt instead.
func relay(ctx context.Context, from <-chan rune, to chan<- rune, interrupt func()) (waiting []rune) {
	for {
		var out chan<- rune
		var first rune
		if len(waiting) > 0 {
			out, first = to, waiting[0]
		}

		select {
		case <-ctx.Done():
			return waiting
		case out <- first:
			waiting = waiting[1:]
		case key, open := <-from:
			if !open || key == KeyInterrupt {
				interrupt()
				return nil
			}
			waiting = append(waiting, key)
		}
	}
}

// nextKey waits for a key, and reports whether there was one.
func (e *Editor) nextKey() (key rune, ok bool) {
	if len(e.ahead) > 0 {
		key, e.ahead = e.ahead[0], e.ahead[1:]
		return key, true
	}
	select {
	case key, ok = <-e.source:
	case <-e.done:
	}
	return key, ok
}

// A console is an editor as x/term needs it: a connection, and a history.
type console struct{ editor *Editor }

// Read gives one key at a time, so that x/term holds none back after the end of a line.
func (c console) Read(p []byte) (int, error) {
	e := c.editor
	key, ok := e.nextKey()
	if !ok {
		return 0, io.EOF
	}
	text, special := spellings[key]
	if !special && (key != '\n' || e.last != KeyEnter) {
		text = string(key)
	}
	e.last = key
	return copy(p, text), nil
}

func (c console) Write(p []byte) (int, error) { return c.editor.out.Write(p) }

func (c console) Add(line string) {
	if c.editor.last != KeyInterrupt {
		c.editor.Remember(line)
	}
}

func (c console) Len() int { return len(c.editor.history) }

func (c console) At(age int) string { return c.editor.history[c.Len()-1-age] }
