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
