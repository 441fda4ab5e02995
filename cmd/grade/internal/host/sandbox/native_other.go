//go:build !linux

package sandbox

import "example.com/grade/cmd/grade/internal/text/i18n"

// Probe returns nil where mode Native works, and else why not and how to mend it.
func Probe() error {
	return i18n.Errorf(
		"the native sandbox needs Linux; use --sandbox wasm",
		"de native sandbox werkt alleen op Linux; gebruik --sandbox wasm")
}

func startNative(Spec) (*Process, error) { return nil, Probe() }
