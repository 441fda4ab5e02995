package gosrc

import (
	"bytes"
	"go/build"
	"io"
	"path"
	"strings"
)

// This file decides which files and folders the go command would build.

// A System is what the go command builds for.
type System struct {
	OS, Arch string
	// Releases are the tags of the Go version, from "go1.1" on. If nil, they are those of the
	// Go that built this program.
	Releases []string
}

// Linux returns the system that decides on every machine, so that a mark does not depend on
// who grades.
func Linux() System { return System{OS: "linux", Arch: "amd64"} }

// Builds reports whether the go command would take a Go file for s, going by its name and its
// build constraints, if it is given these tags. A file whose constraints cannot be read counts
// as built, so that the compiler refuses it.
func (s System) Builds(name string, source []byte, tags ...string) bool {
	context := build.Context{
		GOOS: s.OS, GOARCH: s.Arch, Compiler: "gc", ReleaseTags: s.Releases, BuildTags: tags,
		OpenFile: func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(source)), nil },
	}
	if s.Releases == nil {
		context.ReleaseTags = build.Default.ReleaseTags
	}
	match, err := context.MatchFile("", path.Base(name))
	return match || err != nil
}

// IsBuilt is [System.Builds] for [Linux].
func IsBuilt(name string, source []byte, tags ...string) bool {
	return Linux().Builds(name, source, tags...)
}

// IsPackageFolder reports whether the pattern ./... leads the go command into a folder of this name.
func IsPackageFolder(name string) bool {
	return name != "" && name != "testdata" && name != "vendor" && name[0] != '.' && name[0] != '_'
}

// InTestdata reports whether a path with slashes leads through a folder named testdata.
func InTestdata(name string) bool { return strings.Contains("/"+name, "/testdata/") }
