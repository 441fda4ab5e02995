package gotest

import (
	"io"
	"reflect"
	"strings"
	"sync"
	"testing"

	"example.com/grade/cmd/grade/internal/guest/harness"
	"example.com/grade/cmd/grade/internal/guest/wire"
)

// Package testing has no way to ask for the results of subtests, so this file gives a test
// the printer that go test -json gives it, with another writer. That printer makes one
// call of Write for each message, and starts its own with a marker.
const marker = "\x16"

// Of a long log, the start and the end are kept.
const logHead, logTail = 2 << 10, 2 << 10

// canListen reports whether package testing has the fields that listen sets.
func canListen() bool {
	printer, ok := reflect.TypeFor[testing.T]().FieldByName("chatty")
	if !ok || printer.Type.Kind() != reflect.Pointer || printer.Type.Elem().Kind() != reflect.Struct {
		return false
	}
	w, _ := printer.Type.Elem().FieldByName("w")
	json, _ := printer.Type.Elem().FieldByName("json")
	return w.Type == reflect.TypeFor[io.Writer]() && json.Type == reflect.TypeFor[bool]()
}

// listen reports from now on what becomes of the named test, and of its subtests.
func listen(test testing.TB, name string) {
	chatty := settable(reflect.ValueOf(test), "chatty")
	printer := reflect.New(chatty.Type().Elem())
	settable(printer, "w").Set(reflect.ValueOf(&listener{current: name, logs: map[string]*log{}}))
	settable(printer, "json").SetBool(true)
	chatty.Set(printer)
	harness.Report(wire.Event{State: wire.Running, Test: name})
}

// settable returns an unexported field of the struct that pointer points to.
func settable(pointer reflect.Value, name string) reflect.Value {
	field := pointer.Elem().FieldByName(name)
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
}

// A listener turns what package testing prints into events.
type listener struct {
	mutex   sync.Mutex
	current string          // the test that the next lines are about
	logs    map[string]*log // of the tests that have not ended
}

var states = map[string]wire.TestState{
	"RUN": wire.Running, "CONT": wire.Running, "PAUSE": wire.Paused,
	"PASS:": wire.Passed, "FAIL:": wire.Failed, "SKIP:": wire.Skipped,
}

// Write takes one message. What a test logs is indented, so it never starts with the marker.
func (l *listener) Write(p []byte) (int, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	message, framed := strings.CutPrefix(string(p), marker)
	if !framed {
		l.log().add(message)
		return len(p), nil
	}

	// The line is "=== RUN   Name" or "--- FAIL: Name (0.00s)". A name has no spaces.
	line, rest, _ := strings.Cut(message, "\n")
	words := strings.Fields(line)
	if len(words) < 3 {
		return len(p), nil
	}
	event := wire.Event{State: states[words[1]], Test: words[2]}
	l.current = event.Test
	if event.State == wire.Failed || event.State == wire.Skipped {
		l.log().add(rest)
		event.Log = l.log().String()
	}
	if event.State.Final() {
		delete(l.logs, event.Test)
	}
	if event.State != wire.NoEvent {
		harness.Report(event)
	}
	return len(p), nil
}

func (l *listener) log() *log {
	if l.logs[l.current] == nil {
		l.logs[l.current] = &log{}
	}
	return l.logs[l.current]
}

// A log holds what one test has logged.
type log struct {
	text []byte
	cut  bool // a part is missing after the first logHead bytes
}

func (l *log) add(text string) {
	if l.text = append(l.text, text...); len(l.text) > logHead+2*logTail {
		l.text, l.cut = append(l.text[:logHead], l.text[len(l.text)-logTail:]...), true
	}
}

func (l *log) String() string {
	if l.cut {
		return string(l.text[:logHead]) + "\n    …\n" + string(l.text[logHead:])
	}
	return string(l.text)
}
