// Package archive lists the files of an archive in memory, within limits. It reads
// zip, tar, 7z and rar, and a tar or a single file that is compressed with gzip,
// bzip2, xz or Zstandard. The content tells the format, since students rename files.
//
// Nothing is written to disk, so an entry's name is mere text. It is given as the
// archive has it, and need not be valid UTF-8.
package archive

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"

	"example.com/grade/cmd/grade/internal/text/i18n"
)

// Entry is a file, a folder or a link in an archive.
type Entry struct {
	Name string      // its path
	Type fs.FileMode // 0, [fs.ModeDir] or [fs.ModeSymlink]
	// Open returns a file's content. It is safe for concurrent use.
	Open func() (io.ReadCloser, error)
}

// Reader reads archives within limits.
type Reader struct {
	// MaxEntries is the most entries in one archive.
	MaxEntries int
	// Room is how many bytes may still be unpacked, and [Reader.Read] lowers it. A zip
	// takes none of it, as its files are unpacked only when they are opened.
	Room int64
	// Wanted reports whether the file with that path may be opened. Others may seem empty.
	Wanted func(name string) bool
}

// The errors for an archive that is past a limit of the [Reader], and for a failure that
// is not the archive's fault. Any other error says what is wrong with the archive.
var (
	ErrTooMany  = errors.New("too many entries")
	ErrTooLarge = errors.New("too large")
	ErrMachine  = errors.New("cannot unpack on this machine")
)

// Read lists the archive in data. If that is one compressed file, it is called inner.
func (r *Reader) Read(ctx context.Context, data []byte, inner string) ([]Entry, error) {
	for _, c := range compressions {
		if bytes.HasPrefix(data, []byte(c.magic)) {
			return r.readCompressed(c, data, inner)
		}
	}

	switch {
	case isTar(data):
		return r.readTar(bytes.NewReader(data))
	case bytes.HasPrefix(data, []byte(magic7z)), bytes.HasPrefix(data, []byte(magicRar)):
		return r.readApart(ctx, data)
	case bytes.Count(data, []byte("PK\x01\x02")) > r.MaxEntries: // before the directory is in memory
		return nil, ErrTooMany
	}

	entries, err := ReadZip(bytes.NewReader(data), int64(len(data)))
	switch {
	case err == nil:
		return entries, nil
	case bytes.HasPrefix(data, []byte("PK")), len(data) == 0:
		return nil, errDamaged(err)
	}
	return nil, i18n.Errorf(
		"it is damaged, or in a format that cannot be read; hand in a zip",
		"het is beschadigd, of heeft een formaat dat niet gelezen kan worden; lever een zip in")
}

func errDamaged(cause error) error {
	return i18n.Errorf("it is damaged (%v)", "het is beschadigd (%v)", cause)
}

func errLocked() error {
	return i18n.Errorf("it is locked with a password", "het is met een wachtwoord beveiligd")
}

func inMemory(data []byte) func() (io.ReadCloser, error) {
	return func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
}
