package sandbox

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

// reserveMemory sets addresses aside, at no cost until they are committed.
func reserveMemory(size int) (linearMemory, error) {
	address, err := windows.VirtualAlloc(0, uintptr(size), windows.MEM_RESERVE, windows.PAGE_NOACCESS)
	if err != nil {
		return nil, err
	}
	// The address is outside the Go heap, so it is safe to take for a pointer.
	return unsafe.Slice(*(**byte)(unsafe.Pointer(&address)), size), nil
}

func commitMemory(memory []byte) error {
	_, err := windows.VirtualAlloc(
		uintptr(unsafe.Pointer(&memory[0])), uintptr(len(memory)), windows.MEM_COMMIT, windows.PAGE_READWRITE)
	return err
}

func releaseMemory(memory []byte) error {
	return windows.VirtualFree(uintptr(unsafe.Pointer(&memory[0])), 0, windows.MEM_RELEASE)
}
