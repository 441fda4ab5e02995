package disk

import "golang.org/x/sys/windows"

// Free returns how many bytes can still be written to the disk that holds dir, if that is known.
func Free(dir string) (bytes int64, known bool) {
	name, err := windows.UTF16PtrFromString(dir)
	if err != nil {
		return 0, false
	}
	var available uint64
	err = windows.GetDiskFreeSpaceEx(name, &available, nil, nil)
	return int64(min(available, 1<<62)), err == nil
}
