//go:build !linux && !darwin

package harness

import "os"

// takeWire returns the connection to the grader, as copies of the standard
// streams. The streams themselves are then overwritten.
func takeWire() (in, out *os.File, err error) {
	stdin, stdout := *os.Stdin, *os.Stdout
	return &stdin, &stdout, nil
}

// redirect does nothing: descriptors cannot be renumbered here.
func redirect(int, *os.File) error { return nil }
