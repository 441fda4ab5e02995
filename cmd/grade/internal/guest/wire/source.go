package wire

import "embed"

// Source is this package as it is linked into a student's program.
//
//go:embed wire.go event.go encode.go decode.go reads.go
var Source embed.FS
