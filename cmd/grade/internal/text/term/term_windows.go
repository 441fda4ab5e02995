package term

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableEscapes switches on virtual-terminal mode, which old consoles refuse.
func enableEscapes(f *os.File) bool {
	const wanted = windows.ENABLE_PROCESSED_OUTPUT | windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING
	console := windows.Handle(f.Fd())
	var mode uint32
	if windows.GetConsoleMode(console, &mode) != nil {
		return false
	}
	return mode&wanted == wanted || windows.SetConsoleMode(console, mode|wanted) == nil
}

// keepLineEnds has nothing to do: here raw mode touches only the input.
func keepLineEnds(int) error { return nil }
