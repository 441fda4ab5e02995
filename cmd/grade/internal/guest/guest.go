// Package guest is the folder of all that is linked into a student's program.
package guest

import (
	"embed"
	"io/fs"
)

//go:embed gotest/gotest.go gotest/events.go gotest/flags.go gotest/idle.go
var sources embed.FS

// GoTestSource returns package gotest as it is linked into a student's program. The grader
// must not import that package, which takes over package testing when it is initialised.
func GoTestSource() fs.FS {
	source, _ := fs.Sub(sources, "gotest") // the name is valid
	return source
}
