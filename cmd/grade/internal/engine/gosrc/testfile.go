package gosrc

import (
	"bytes"
	"strings"

	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// This file decides whether a file is a test. A course's files go by the go command's rule.
// Files that students hand in are often renamed or copied, so they have looser rules too.

// IsTestName reports whether the go command takes a file of this name for a
// test. The files of a course, and the files that grade watch follows, go by it.
func IsTestName(name string) bool { return strings.HasSuffix(name, "_test.go") }

// ReproHeader starts the test that grade check --repro writes.
const ReproHeader = "// Written by grade check --repro"

// IsRepro reports whether source starts with [ReproHeader]. Such a test is neither the
// student's nor the teacher's.
func IsRepro(source []byte) bool { return bytes.HasPrefix(source, []byte(ReproHeader)) }

// IsTestNameInAnyCase is [IsTestName] with letter case ignored.
func IsTestNameInAnyCase(name string) bool { return IsTestName(strings.ToLower(name)) }

var testStem = lazyregexp.New(`(?i)_test(?:[ -]+(?:\(?\d+\)?|copy|kopie)|\(\d+\))*$`)

// IsTestStem reports whether a file's name without its extensions is that of a
// test or of a copy of one, such as "x_test (2)" or "x_TEST - kopie".
func IsTestStem(stem string) bool { return testStem().MatchString(stem) }

// HoldsTests reports whether the outlined file is in a test package, imports
// "testing" and declares a test, or declares examples and nothing else.
func (o *Outline) HoldsTests() bool {
	examples := 0
	for name, kind := range o.Declared {
		switch has := func(prefix string) bool { return strings.HasPrefix(name, prefix) }; {
		case kind != FuncDecl:
		case o.quotesTesting && (has("Test") || has("Benchmark") || has("Fuzz")):
			return true
		case has("Example"):
			examples++
		}
	}
	return strings.HasSuffix(o.Package, "_test") || examples > 0 && examples == len(o.Declared)
}
