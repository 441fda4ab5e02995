//go:build !linux && !darwin

package harness

import "os"

// takeWire returns copies of the standard streams, which are then overwritten.
func takeWire() (in, out *os.File, err error) {
	stdin, stdout := *os.Stdin, *os.Stdout
	return &stdin, &stdout, nil
}

// redirect does nothing: descriptors cannot be renumbered here.
func redirect(int, *os.File) error { return nil }
