// Package disk holds what package os lacks for the paths that a user names.
package disk

import (
	"errors"
	"io/fs"
	"os"
)

// Same reports whether two paths lead to one existing file or folder.
func Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// Cause returns err without its operation and path, for a message that names
// the file in its own way.
func Cause(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	return err
}
