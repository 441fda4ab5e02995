package run

import "os"

// setStdin makes text the standard input of the next step; nil gives it none. It
// reports whether the process has to start reading its input anew.
func (f *folder) setStdin(text *string) (bool, error) {
	if text == nil && !f.hasStdin {
		return false, nil
	}
	err := truncate(f.stdin)
	if f.hasStdin = text != nil; err == nil && text != nil {
		_, err = f.stdin.WriteString(*text)
	}
	return true, err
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
func section(file *os.File, from, to, most int64) string {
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
