package cache

import (
	"io/fs"
	"os"
	"syscall"
)

const exeSuffix = ".exe"

func isExecutable(info fs.FileInfo) bool { return info.Mode().IsRegular() }

// createLock makes a file and keeps it open, so that nobody can remove it.
func createLock(path string) (unlock func(), err error) {
	name, err := syscall.UTF16PtrFromString(path)
	if err != nil {
		return nil, err
	}
	handle, err := syscall.CreateFile(name, syscall.GENERIC_WRITE, syscall.FILE_SHARE_READ,
		nil, syscall.CREATE_NEW, syscall.FILE_ATTRIBUTE_NORMAL, 0)
	if err != nil {
		return nil, err
	}
	return func() { _ = syscall.CloseHandle(handle) }, nil
}

// removeIfUnlocked cleans up and removes the lock file, if nobody holds it.
func removeIfUnlocked(path string, cleanUp func()) {
	if os.Remove(path) == nil {
		cleanUp()
	}
}
