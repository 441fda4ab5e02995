package term

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
)

// editorOn returns an editor on which text is typed.
func editorOn(text string) *Editor {
	typed := make(chan rune)
	keys := &Keys{C: typed}
	e := keys.Edit(io.Discard)
	go keys.send(strings.NewReader(text), typed, nil)
	return e
}

func TestLinesAreEditedAndRecalled(t *testing.T) {
	e := editorOn("f(é)\x1b[D1\r" + "dropped\x03" + "\x1b[A\x1b[Hg\x1b[3~\r\n" + "\x04")
	for _, want := range []struct {
		line string
		err  error
	}{{"f(é1)", nil}, {"", ErrInterrupted}, {"g(é1)", nil}, {"", io.EOF}} {
		if line, err := e.ReadLine(t.Context(), ">>> "); line != want.line || !errors.Is(err, want.err) {
			t.Errorf("got %q, %v, want %q, %v", line, err, want.line, want.err)
		}
	}
}

func TestInterruptionStopsOnlyTheWork(t *testing.T) {
	e := editorOn("lost\x03next\r")
	e.While(t.Context(), func(ctx context.Context) { <-ctx.Done() })
	if line, err := e.ReadLine(t.Context(), ""); line != "next" || err != nil {
		t.Errorf("got %q, %v, want the next line", line, err)
	}
}
