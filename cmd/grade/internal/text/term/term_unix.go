//go:build linux || darwin

package term

import (
	"os"

	"golang.org/x/sys/unix"
)

func enableEscapes(*os.File) bool { return true }

// keepLineEnds undoes the part of raw mode that stops "\n" from returning the cursor.
func keepLineEnds(fd int) error {
	state, err := unix.IoctlGetTermios(fd, getTermios)
	if err != nil {
		return err
	}
	state.Oflag |= unix.OPOST
	return unix.IoctlSetTermios(fd, setTermios, state)
}
