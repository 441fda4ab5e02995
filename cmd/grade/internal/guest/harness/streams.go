package harness

import (
	"bytes"
	"io"
	"os"
)

// A stream is a standard stream, redirected to a file. A pipe would need a
// goroutine to drain it, and that switches off the runtime's deadlock report.
type stream struct {
	variable **os.File // os.Stdout, say
	original *os.File  // what it pointed to at first, which package variables may hold
	path     string    // of the file
	flags    int       // for opening it
	number   int       // its descriptor in an ordinary program
	file     *os.File
	// own is the harness's handle on an output file, out of the student's reach.
	own  *os.File
	size int64 // of the output at the last answer
}

// reopen opens the stream's file anew, and makes both its variable and its
// descriptor refer to it.
func (s *stream) reopen() error {
	if s.file != nil {
		_ = s.file.Close()
	}
	file, err := os.OpenFile(s.path, s.flags, 0)
	if err != nil {
		return err
	}
	s.file = file
	s.install()
	return redirect(s.number, file)
}

// install makes the stream's variable, and every copy of its first value, refer
// to the file.
func (s *stream) install() {
	*s.original = *s.file
	*s.variable = s.original
}

// closed reports whether the student closed the file. It makes no system call.
func (s *stream) closed() bool {
	conn, err := s.file.SyscallConn()
	return err != nil || conn.Control(func(uintptr) {}) != nil
}

// streams are the three standard streams.
type streams struct {
	in, out, err stream
	// kept holds the real streams, which would be closed if they were collected.
	kept     [3]os.File
	terminal terminal
}

// open redirects the streams to the files stdin, stdout and stderr, which the
// grader has made in folder.
func (s *streams) open(folder string) (err error) {
	const appending = os.O_WRONLY | os.O_APPEND
	s.kept = [...]os.File{*os.Stdin, *os.Stdout, *os.Stderr}
	s.in = stream{variable: &os.Stdin, original: os.Stdin, path: folder + "/stdin", flags: os.O_RDONLY}
	s.out = stream{variable: &os.Stdout, original: os.Stdout, path: folder + "/stdout", flags: appending, number: 1}
	s.err = stream{variable: &os.Stderr, original: os.Stderr, path: folder + "/stderr", flags: appending, number: 2}

	for _, stream := range s.all() {
		if err := stream.reopen(); err != nil {
			return err
		}
	}
	if s.out.own, err = os.Open(s.out.path); err == nil {
		s.err.own, err = os.Open(s.err.path)
	}
	if err != nil {
		return err
	}
	return s.terminal.open(folder, s)
}

func (s *streams) all() [3]*stream { return [...]*stream{&s.in, &s.out, &s.err} }

// restore undoes whatever the last step did to the streams. With newStdin,
// standard input is read from its start again.
func (s *streams) restore(newStdin bool) {
	for _, stream := range s.all() {
		if stream.closed() || newStdin && stream == &s.in {
			// Only the student can make this fail, by using up the descriptors.
			_ = stream.reopen()
			if stream == &s.in {
				s.terminal.rewind(stream.file)
			}
		}
		stream.install()
	}
}

// measure returns the size of the output so far.
func (s *stream) measure() int64 {
	if size, err := s.own.Seek(0, io.SeekEnd); err == nil {
		s.size = size
	}
	return s.size
}

// justPrinted reports whether text is early in what the step has printed.
func (s *streams) justPrinted(text string) bool {
	var recent [4096]byte
	n, _ := s.out.own.ReadAt(recent[:], s.out.size)
	return bytes.Contains(recent[:n], []byte(text))
}
