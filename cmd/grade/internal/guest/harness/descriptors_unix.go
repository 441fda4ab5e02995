//go:build linux || darwin

package harness

import (
	"os"
	"syscall"
)

// takeWire returns the connection to the grader, after moving it to other
// descriptors. That frees 0 and 1, and /dev/stdin with them, for the student's
// own input and output.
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
