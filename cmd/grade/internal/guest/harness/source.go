package harness

import "embed"

// Source is this package as it is linked into a student's program.
//
//go:embed harness.go streams.go terminal.go call.go lift.go capture.go capture_types.go
//go:embed fill.go state.go panics.go events.go cover.go race.go descriptors_*.go zones_*.go
var Source embed.FS
