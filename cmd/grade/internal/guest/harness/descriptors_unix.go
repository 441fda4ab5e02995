//go:build linux || darwin

package harness

import (
	"os"
	"syscall"
)

// takeWire moves the conversation with the grader to other descriptors, so that
// 0 and 1, and /dev/stdin with them, can be what a student takes them for.
func takeWire() (in, out *os.File, err error) {
	var moved [2]*os.File
	for number := range moved {
		fd, err := syscall.Dup(number)
		if err != nil {
			return nil, nil, err
		}
		syscall.CloseOnExec(fd)
		moved[number] = os.NewFile(uintptr(fd), "wire")
	}
	return moved[0], moved[1], nil
}

// redirect makes the descriptor with that number stand for file.
func redirect(number int, file *os.File) error {
	if fd := int(file.Fd()); fd != number {
		return duplicate(fd, number)
	}
	return nil
}
