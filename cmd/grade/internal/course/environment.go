package course

import "slices"

// Network says which network a submission gets.
type Network string

// The networks, as a case file names them. The zero Network means NoNetwork too.
const (
	NoNetwork Network = "none"     // it can open no socket
	Loopback  Network = "loopback" // it has a network of its own, on which nothing else is
)

// LooksForRaces reports whether any case of e runs under the race detector.
func (e *Exercise) LooksForRaces() bool {
	return slices.ContainsFunc(e.Cases, func(c Case) bool { return c.Race })
}
