package harness

import (
	"bytes"
	"io"
	"os"
	"sync"
	_ "unsafe" // for go:linkname

	"example.com/grade/cmd/grade/internal/guest/wire"
)

// readLimit is called by package os before every read of a file, in programs that get
// input; see toolchain.Interactive. In other programs nothing calls it.
//
//go:linkname readLimit os.readLimit
var readLimit func(name string, size int) int

// A terminal hands out standard input as a real one does, a line at a time. It notes
// how much had been printed at each read, from which the grader can tell prompts from
// answers, and show the dialogue.
type terminal struct {
	input   string   // the name of the input file
	output  *os.File // the harness's handle on standard output
	journal *os.File // gets the notes; a file, so that they outlive a crash

	mutex   sync.Mutex
	typed   []byte // the start of the input
	offset  int    // how much of typed has been handed out
	printed int64  // the size of the output in the last note
	ended   bool   // the read at the end of typed has been noted
}

// open connects the terminal to the streams, and to the file "reads" in folder.
func (t *terminal) open(folder string, s *streams) (err error) {
	t.input, t.output = s.in.path, s.out.own
	if t.journal, err = os.OpenFile(folder+"/reads", os.O_WRONLY|os.O_APPEND, 0); err != nil {
		return err
	}
	t.rewind(s.in.file)
	readLimit = t.limit
	return nil
}

// rewind starts on the input in file, which has just been opened.
func (t *terminal) rewind(file *os.File) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.typed, t.offset, t.ended = nil, 0, false
	if info, err := file.Stat(); err == nil && info.Size() > 0 {
		t.typed = make([]byte, min(info.Size(), wire.MaxTyped))
		n, _ := file.ReadAt(t.typed, 0)
		t.typed = t.typed[:n]
	}
}

// limit returns how many bytes a read of the named file may take, out of size.
func (t *terminal) limit(name string, size int) int {
	if name != t.input {
		return size
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	rest := t.typed[t.offset:]
	if len(rest) == 0 && len(t.typed) == wire.MaxTyped {
		return size
	}

	printed, _ := t.output.Seek(0, io.SeekEnd)
	startsLine := t.offset == 0 || t.typed[t.offset-1] == '\n'
	if printed != t.printed || startsLine && !t.ended {
		note := wire.Read{Printed: printed, Offset: int64(t.offset)}
		// Only the student can make this fail, by closing it or filling the disk.
		_, _ = t.journal.Write(note.Append(nil))
	}
	t.printed, t.ended = printed, len(rest) == 0

	rest = rest[:min(size, len(rest))]
	if end := bytes.IndexByte(rest, '\n'); end >= 0 {
		size = end + 1
	}
	t.offset += min(size, len(rest))
	return size
}
