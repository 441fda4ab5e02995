package gate

import "embed"

// Source holds this package's files, to compile into a student's program. That
// build leaves this file out, and chooses among the others by their names and
// build constraints.
//
//go:embed gate.go confine_*.go rlimit.go
var Source embed.FS
