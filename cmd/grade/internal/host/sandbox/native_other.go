//go:build !linux

package sandbox

import "example.com/grade/cmd/grade/internal/text/i18n"

// Probe returns nil if mode [Native] works on this machine. Otherwise its error
// tells the user why not, and what to do about it.
func Probe() error {
	return i18n.Errorf(
		"the native sandbox needs Linux; use --sandbox wasm",
		"de native sandbox werkt alleen op Linux; gebruik --sandbox wasm")
}

func startNative(Spec) (*Process, error) { return nil, Probe() }

// ProbeLoopback returns nil if [Spec.Loopback] works on this machine in the modes
// [Native] and [None]. Otherwise its error tells the user what that needs.
func ProbeLoopback() error {
	return i18n.Errorf(
		"only Linux can give a program a network of its own",
		"alleen Linux kan een programma een eigen netwerk geven")
}

// startUncontained starts a guest in mode None.
func startUncontained(spec Spec) (*Process, error) {
	if spec.Loopback {
		return nil, ProbeLoopback()
	}
	return connect(guestCommand(spec), spec, spec.Limits)
}
