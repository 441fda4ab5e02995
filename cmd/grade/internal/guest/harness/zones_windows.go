package harness

import _ "time/tzdata" // Windows has no folder of time zones

// On Windows, package time asks the system for the local zone and ignores TZ.
func init() { makeLocalUTC() }
