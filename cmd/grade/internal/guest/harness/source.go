package harness

import "embed"

// Source is this package as it is linked into a student's program.
//
//go:embed harness.go streams.go call.go lift.go capture.go view.go fill.go state.go panics.go wire_*.go zones_*.go
var Source embed.FS
