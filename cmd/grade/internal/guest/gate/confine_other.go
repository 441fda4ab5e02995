//go:build !linux && !darwin

package gate

// confine has nothing to do: a job object on Windows and the host of a
// WebAssembly module both limit a program from outside.
func confine() {}
