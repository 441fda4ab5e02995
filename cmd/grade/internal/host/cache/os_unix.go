//go:build unix

package cache

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

const exeSuffix = ""

func isExecutable(info fs.FileInfo) bool { return info.Mode().IsRegular() && info.Mode()&0o100 != 0 }

// createLock makes a file and locks it. It holds a bare descriptor, since the
// garbage collector would close an *os.File.
func createLock(path string) (unlock func(), err error) {
	fd, err := syscall.Open(path, syscall.O_RDWR|syscall.O_CREAT|syscall.O_EXCL|syscall.O_CLOEXEC, 0o666)
	if err != nil {
		return nil, err
	}
	// On a file system without locks removeIfUnlocked fails too, so nothing is lost.
	for again := true; again; {
		again = errors.Is(syscall.Flock(fd, syscall.LOCK_EX), syscall.EINTR)
	}
	return func() { _ = syscall.Close(fd) }, nil
}

// removeIfUnlocked cleans up and removes the lock file, if nobody holds it.
func removeIfUnlocked(path string, cleanUp func()) {
	f, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return
	}
	defer f.Close()
	if syscall.Flock(int(f.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) == nil {
		cleanUp()
		_ = os.Remove(path) // else the next sweep tries again
	}
}
