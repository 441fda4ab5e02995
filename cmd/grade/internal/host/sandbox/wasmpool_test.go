package sandbox

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"
	"time"
)

func TestAHostServesTheNextGuestWithNothingOfTheLast(t *testing.T) {
	first := startGuest(t, newSpec(t, Wasm))
	first.can("write", "secret", "text")
	first.can("complain", 10)
	first.can("keep", 64)
	// What it has not read when it exits must not reach the next guest.
	first.send("exit", "0\n"+strings.Repeat("echo\tleft over\n", 100))
	if exit := first.Wait(); exit.Code != 0 {
		t.Fatalf("the first guest ended with %+v", exit)
	}

	module, err := identify(first.spec)
	check(t, err)
	var h *host
	for deadline := time.Now().Add(time.Minute); h == nil; h = takeIdleHost(module) {
		if time.Sleep(time.Millisecond); time.Now().After(deadline) {
			t.Fatal("the host was not kept")
		}
	}
	spec := newSpec(t, Wasm)
	p, err := h.start(t.Context(), spec)
	check(t, err)
	second := asGuest(t, p, spec)
	if p.child.system != first.child.system {
		t.Fatal("the second guest has another host")
	}

	first.Kill()
	second.says("mine", "echo", "mine")
	second.cannot("read", "secret")
	if grown := second.base.Memory - first.base.Memory; grown > 32<<20 {
		t.Errorf("the host has kept %d bytes", grown)
	}
	if second.tracebacks() != "" || first.tracebacks() == "" {
		t.Errorf("standard error has %q for the first guest, and %q for the second", first.tracebacks(), second.tracebacks())
	}
}

func TestStreamsFollowEachOtherInOnePipe(t *testing.T) {
	var pipe bytes.Buffer
	for _, chunks := range [][]string{{"a", "", "\x00\x00\x00\x00"}, {}} {
		for _, chunk := range chunks {
			_, err := io.WriteString(streamWriter{&pipe}, chunk)
			check(t, err)
		}
		check(t, streamWriter{&pipe}.Close())
	}

	for _, want := range []string{"a\x00\x00\x00\x00", ""} {
		if got, err := io.ReadAll(&streamReader{from: &pipe}); string(got) != want || err != nil {
			t.Errorf("read %q with the error %v, want %q", got, err, want)
		}
	}
	if _, err := io.ReadAll(&streamReader{from: &pipe}); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("past the last stream, the error is %v", err)
	}
}
