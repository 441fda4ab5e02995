//go:build !windows

package i18n

// systemLanguages has nothing to add to the environment. On macOS the terminal
// sets LANG from the system's settings, which would take a process to ask.
func systemLanguages() []string { return nil }
