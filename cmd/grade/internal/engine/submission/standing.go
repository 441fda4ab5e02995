package submission

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/submission/filename"
	"example.com/grade/cmd/grade/internal/host/toolchain"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// standing is what the go command makes of a file. Of two answers, the one with
// the lower standing is the likelier.
type standing uint8

const (
	built       standing = iota
	misnamed             // it would be built if its name ended in .go
	otherSystem          // it is built on Windows or macOS only
	setAside             // by its name or its //go:build line, it is built on none of the three
)

// standingOf returns the standing of the file with the given base name and decoded
// text and, unless it is built, why not. The Dutch has the word order of a clause
// after "omdat".
func standingOf(name string, text []byte) (standing, i18n.Text) {
	stem := filename.Stem(name)
	asGo := cmp.Or(stem, "x") + ".go"
	switch {
	case strings.HasPrefix(stem, "_") || strings.HasPrefix(stem, "."):
		return setAside, i18n.T("its name starts with %q", "de naam met %q begint", stem[:1])
	case gosrc.IsTestNameInAnyCase(asGo):
		return setAside, i18n.T("its name ends in _test.go", "de naam op _test.go eindigt")
	case builds(gosrc.Linux(), asGo, text) && name == asGo:
		return built, i18n.Text{}
	case builds(gosrc.Linux(), asGo, text):
		return misnamed, i18n.T("its name does not end in .go", "de naam niet op .go eindigt")
	}

	why := i18n.T("its //go:build line excludes it", "de //go:build-regel het uitsluit")
	if !builds(gosrc.Linux(), asGo, []byte("package p")) {
		why = i18n.T("its name marks it as meant for another system", "de naam zegt dat het voor een ander systeem is")
	}
	if slices.ContainsFunc(studentsSystems, func(on gosrc.System) bool { return builds(on, asGo, text) }) {
		return otherSystem, why
	}
	return setAside, why
}

// studentsSystems are those on which a student may have seen a file work.
var studentsSystems = []gosrc.System{
	{OS: "windows", Arch: "amd64"}, {OS: "darwin", Arch: "arm64"}, {OS: "darwin", Arch: "amd64"},
}

// builds reports whether the Go on the PATH would build the file for a system.
func builds(on gosrc.System, name string, source []byte) bool {
	if bytes.Contains(source, []byte("go1.")) {
		on.Releases = toolchain.ReleaseTags() // which takes a process
	}
	return on.Builds(name, source)
}
