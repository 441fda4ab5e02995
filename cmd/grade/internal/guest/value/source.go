package value

import "embed"

// Source is the part of this package that is linked into a student's program.
//
//go:embed value.go
var Source embed.FS
