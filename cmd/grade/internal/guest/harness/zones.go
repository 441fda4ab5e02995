package harness

import "time"

// makeLocalUTC leaves [time.Local] as TZ=UTC does on Unix: a location of its own
// that is called UTC.
func makeLocalUTC() {
	_ = time.Local.String() // its first use loads the system's zone, which must not come later
	*time.Local = *time.UTC
}
