package run

import (
	"errors"
	"io"
	"os"

	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/guest/wire"
)

// setStdin makes text the standard input of the next step; nil gives it none. It
// reports whether the process has to start reading its input anew.
func (f *folder) setStdin(text *string) (bool, error) {
	if text == nil && !f.hasStdin {
		return false, nil
	}
	err := errors.Join(truncate(f.stdin), truncate(f.reads))
	if f.hasStdin = text != nil; err == nil && text != nil {
		_, err = f.stdin.WriteString(*text)
	}
	return true, err
}

// readsOf returns when a step read its input, which had the given size. The step's
// output is printed, and starts at offset start in the output file.
func (f *folder) readsOf(printed string, start int64, input int) (reads []observed.Read) {
	// Each byte of the input and of the output can add one note.
	data := make([]byte, min(size(f.reads), wire.ReadSize*int64(wire.MaxTyped+len(printed)+1)))
	n, _ := f.reads.ReadAt(data, 0)

	var last observed.Read
	for _, note := range wire.ParseReads(data[:n]) {
		last.Printed = max(last.Printed, int(min(max(note.Printed, start)-start, int64(len(printed)))))
		last.Offset = max(last.Offset, int(min(note.Offset, int64(input))))
		reads = append(reads, last)
	}
	return reads
}

// truncate empties a stream file. It goes by name, because Windows does not
// truncate through a handle that was opened for appending.
func truncate(file *os.File) error {
	if size(file) == 0 {
		return nil
	}
	return os.Truncate(file.Name(), 0)
}

// size returns the length of a file, or zero if that cannot be read.
func size(file *os.File) int64 {
	info, err := file.Stat()
	if err != nil {
		return 0
	}
	return info.Size()
}

// section returns the bytes of a file between two offsets. If there are more
// than most, it returns only their start and their end.
func section(file io.ReaderAt, from, to, most int64) string {
	if to <= from {
		return ""
	}
	if to-from > most {
		const kept = 2 << 10
		keep := min(kept, most/2)
		return section(file, from, from+keep, keep) + "\n…\n" + section(file, to-keep, to, keep)
	}
	buf := make([]byte, to-from)
	n, _ := file.ReadAt(buf, from)
	return string(buf[:n])
}
