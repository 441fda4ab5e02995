package archive

import (
	"archive/zip"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
)

// ReadZip lists a zip of any size. Its entries read from r when they are opened.
func ReadZip(r io.ReaderAt, size int64) ([]Entry, error) {
	archive, err := zip.NewReader(r, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, err
	}
	entries := make([]Entry, len(archive.File))
	for i, f := range archive.File {
		open := func() (io.ReadCloser, error) { return openZipEntry(f) }
		entries[i] = Entry{Name: zipName(f), Type: f.Mode() & (fs.ModeDir | fs.ModeSymlink), Open: open}
	}
	return entries, nil
}

func openZipEntry(f *zip.File) (io.ReadCloser, error) {
	const encrypted = 1
	if f.Flags&encrypted != 0 {
		return nil, errLocked()
	}
	return f.Open()
}

// zipName prefers Info-ZIP's Unicode Path field, where it is up to date.
func zipName(f *zip.File) string {
	const unicodePath, header, nameAt = 0x7075, 4, 5
	for extra := f.Extra; len(extra) >= header; {
		id, size := binary.LittleEndian.Uint16(extra), int(binary.LittleEndian.Uint16(extra[2:]))
		if size > len(extra)-header {
			break
		}
		field := extra[header : header+size]
		if id == unicodePath && size > nameAt &&
			binary.LittleEndian.Uint32(field[1:]) == crc32.ChecksumIEEE([]byte(f.Name)) {
			return string(field[nameAt:])
		}
		extra = extra[header+size:]
	}
	return f.Name
}
