package disk

import "errors"

// ErrLocked means that somebody else holds a lock.
var ErrLocked = errors.New("locked by another process")

// Lock takes the lock that the file at path stands for, or returns [ErrLocked] at once.
// It makes the file, and unlock removes it. The system releases the lock however the
// process ends, so a file that a killed process left behind is in nobody's way.
// On a file system without locks, Lock succeeds and excludes nobody.
func Lock(path string) (unlock func(), err error) { return lock(path) }
