package cache

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/robustio"

	"example.com/grade/cmd/grade/internal/text/i18n"
)

// WriteFile writes any output file, whole or not at all: if write fails, the
// disk is full or the process is killed, what was at path is still there.
// A file that is replaced keeps its permissions, and a link its target.
// A device or pipe, such as /dev/stdout, is written to directly.
func WriteFile(path string, write func(io.Writer) error) error {
	if err := writeFile(path, write); err != nil {
		return i18n.Errorf("cannot write %s: %v", "kan %s niet schrijven: %v", path, withoutPath(err))
	}
	return nil
}

// Bytes returns the function with which [WriteFile] writes data.
func Bytes(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

func writeFile(path string, write func(io.Writer) error) error {
	old, err := os.Stat(path)
	if err != nil {
		return replace(path, nil, write)
	}

	if !old.Mode().IsRegular() || isDescriptor(path) {
		f, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			return err
		}
		return fill(f, write)
	}

	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	return replace(target, old, write)
}

// isDescriptor reports whether path names a stream that is open already,
// which may well lead to a regular file.
func isDescriptor(path string) bool {
	return strings.HasPrefix(path, "/dev/std") || strings.HasPrefix(path, "/dev/fd/")
}

// replace writes beside path and renames. The file gets old's permissions, if any.
// On Windows a malware scanner can hold a new file open, which robustio waits out.
func replace(path string, old fs.FileInfo, write func(io.Writer) error) error {
	temp := filepath.Join(filepath.Dir(path), ".grade-"+rand.Text()[:10]+".tmp")
	f, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if old != nil {
		_ = f.Chmod(old.Mode().Perm()) // not every file system has permissions
	}

	if err = fill(f, write); err == nil {
		err = robustio.Rename(temp, path)
	}
	if err != nil {
		_ = os.Remove(temp) // the first error is the one to tell
	}
	return err
}

// fill writes to f and closes it.
func fill(f *os.File, write func(io.Writer) error) error {
	w := bufio.NewWriter(f)
	return cmp.Or(write(w), w.Flush(), f.Close())
}

// withoutPath drops the name of a temporary file, which tells the user nothing.
func withoutPath(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok && e.Error() == err.Error() {
		return e.Err
	}
	if e, ok := errors.AsType[*os.LinkError](err); ok {
		return e.Err
	}
	return err
}
