package judge

import (
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/guest/wire"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// fmtPanic matches what fmt prints in the place of a method that panics.
var fmtPanic = lazyregexp.New(`%!.\(PANIC=(\w+) method: ([^)\n]*)\)`)

// unfinished returns the verdict on a step that reached a stub or a function that
// does not compile, and otherwise nil. Both show as a panic with a known message,
// which package fmt may have caught and printed.
func unfinished(want *Expectation, got *observed.Observation) *Verdict {
	function, message := "", ""
	if len(got.Frames) > 0 {
		function = got.Frames[0].Function
	}

	switch got.End {
	case observed.Broken:
		message = wire.BrokenPrefix + got.Message
	case observed.Panicked, observed.Abandoned:
		message = got.Message
	case observed.Returned, observed.Errored:
		text := got.Value.Text + got.Message
		if want.Output != nil {
			text += got.Printed
		}
		if strings.Contains(text, "(PANIC=") {
			if match := fmtPanic().FindStringSubmatch(text); match != nil {
				function, message = match[1], match[2]
			}
		}
	}

	if broken, ok := strings.CutPrefix(message, wire.BrokenPrefix); ok {
		return DoesNotCompile(Clip(broken))
	}
	// A case can ask for a panic that reads like a stub's, but not for the skeleton's.
	asked := false
	if want.Panic != nil && want.Panic.Match != course.Any && message != course.StubMessage {
		_, asked = matchMessage(want.Panic, message)
	}
	if gosrc.IsStubPanic(message) && !asked {
		return NotWritten(function)
	}
	return nil
}

// DoesNotCompile returns the verdict on a case that needs the named function, which
// does not compile.
func DoesNotCompile(function string) *Verdict {
	return &Verdict{result.CompileError, result.Failure{
		Function: function, Message: i18n.T("%s does not compile.", "%s compileert niet.", function),
	}}
}

// Incompatible returns the verdict on a case that does not fit the student's declarations,
// although those compile.
func Incompatible(message, help i18n.Text) *Verdict {
	return &Verdict{result.CompileError, result.Failure{Message: message, Help: help, Incompatible: true}}
}

// NotWritten returns the verdict on a case that needs the named function, which is
// still a stub. function is "" if it is not known.
func NotWritten(function string) *Verdict {
	message := i18n.T("%s is not written yet.", "%s is nog niet geschreven.", function)
	if function == "" {
		message = i18n.T("This is not written yet.", "Dit is nog niet geschreven.")
	}
	return &Verdict{result.NotImplemented, result.Failure{Function: function, Message: message}}
}
