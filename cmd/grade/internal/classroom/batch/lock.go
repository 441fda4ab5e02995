package batch

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"example.com/grade/cmd/grade/internal/host/disk"
)

// lockFile is in a folder for as long as a run may write there.
const lockFile = ".grade-lock"

// lock keeps other runs out of dir, which must exist, until the output is closed.
func (o *Output) lock(dir string) error {
	for held := range o.locks {
		if disk.Same(held, dir) {
			return nil
		}
	}
	unlock, err := disk.Lock(filepath.Join(dir, lockFile))
	if errors.Is(err, disk.ErrLocked) {
		return inUse(dir)
	} else if err != nil {
		return cannotWrite(dir, err)
	}
	o.locks[dir] = unlock
	return nil
}

func inUse(dir string) error {
	return fmt.Errorf("%s is in use by another run of grade: wait until that has ended, or choose another folder", dir)
}

// claim makes and locks the folders that were not there when the output was opened.
func (o *Output) claim() error {
	for _, dir := range slices.DeleteFunc(o.folders(), func(dir string) bool { return o.locks[dir] != nil }) {
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return cannotWrite(dir, err)
		}
		if err := o.lock(dir); err != nil {
			return err
		}
		// Results that came in the meantime may hold manual marks, which this run has not seen.
		if _, err := os.Stat(filepath.Join(dir, resultsFile)); err == nil && dir == o.Dir {
			return inUse(dir)
		}
	}
	return nil
}

// Close lets other runs write in the output's folders.
func (o *Output) Close() {
	for _, unlock := range o.locks {
		unlock()
	}
	clear(o.locks)
}
