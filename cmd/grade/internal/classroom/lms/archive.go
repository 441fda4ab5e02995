package lms

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"

	"example.com/grade/cmd/grade/internal/engine/submission/filename"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// The limits on what one student hands in, besides [submission.MaxSource].
const (
	maxArchive  = 100 << 20 // one archive, packed
	maxUnpacked = 200 << 20 // all that is read
	maxSources  = 2000      // Go files in one attempt
	maxEntries  = 50_000
	maxDepth    = 40 // folders in folders
	maxNesting  = 4  // archives in archives
)

// errNoRoom stops the reading of a tar archive at an entry that cannot fit.
var errNoRoom = errors.New("no room")

func errTooMany() error {
	return i18n.Errorf("it holds more than %d files", "er zitten meer dan %d bestanden in", maxEntries)
}

func errTooLarge(limit int64) error {
	return i18n.Errorf("it is larger than %d MB", "het is groter dan %d MB", limit>>20)
}

func errDamaged(cause error) error {
	return i18n.Errorf("it is damaged (%v)", "het is beschadigd (%v)", cause)
}

// unpack opens an archive in memory. Its content tells the format, since
// students rename files. What it must inflate at once is taken from room.
func unpack(name string, data []byte, room *int64) (*node, error) {
	const tarMagicAt = 257
	switch {
	case bytes.HasPrefix(data, []byte("Rar!")), bytes.HasPrefix(data, []byte("7z\xbc\xaf")):
		return nil, i18n.Errorf("it is a rar or 7z archive; hand in a zip", "het is een rar- of 7z-archief; lever een zip in")
	case bytes.HasPrefix(data, []byte("\x1f\x8b")):
		r, err := gzip.NewReader(bytes.NewReader(data))
		if err != nil {
			return nil, errDamaged(err)
		}
		return readTar(name, r, room)
	case len(data) > tarMagicAt && bytes.HasPrefix(data[tarMagicAt:], []byte("ustar")):
		return readTar(name, bytes.NewReader(data), room)
	case bytes.Count(data, []byte("PK\x01\x02")) > maxEntries: // before the directory is in memory
		return nil, errTooMany()
	}
	root, err := readZip(name, bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, errDamaged(err)
	}
	return root, nil
}

func readZip(name string, r io.ReaderAt, size int64) (*node, error) {
	archive, err := zip.NewReader(r, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, err
	}
	t := newTree(name)
	for _, f := range archive.File {
		t.add(zipName(f), kindOf(f.Mode()), func() (io.ReadCloser, error) { return openZipEntry(f) })
	}
	return t.finish(), nil
}

func openZipEntry(f *zip.File) (io.ReadCloser, error) {
	const encrypted = 1
	if f.Flags&encrypted != 0 {
		return nil, i18n.Errorf("it is locked with a password", "het is met een wachtwoord beveiligd")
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
		if id == unicodePath && size > nameAt && binary.LittleEndian.Uint32(field[1:]) == crc32.ChecksumIEEE([]byte(f.Name)) {
			return string(field[nameAt:])
		}
		extra = extra[header+size:]
	}
	return f.Name
}

func kindOf(mode fs.FileMode) nodeKind {
	switch {
	case mode.IsDir():
		return folderNode
	case mode&fs.ModeSymlink != 0:
		return linkNode
	}
	return fileNode
}

func readTar(name string, r io.Reader, room *int64) (*node, error) {
	limited := &io.LimitedReader{R: r, N: *room}
	defer func() { *room = limited.N }()
	archive, t := tar.NewReader(limited), newTree(name)
	for range maxEntries + 1 {
		header, err := archive.Next()
		if err == nil || errors.Is(err, tar.ErrInsecurePath) {
			err = addTarEntry(t, header, archive, limited.N)
		}
		switch {
		case limited.N <= 0, errors.Is(err, errNoRoom):
			return nil, errTooLarge(maxUnpacked)
		case errors.Is(err, io.EOF):
			return t.finish(), nil
		case err != nil:
			return nil, errDamaged(err)
		}
	}
	return nil, errTooMany()
}

func addTarEntry(t *tree, header *tar.Header, r io.Reader, room int64) error {
	switch header.Typeflag {
	case tar.TypeDir:
		t.add(header.Name, folderNode, nil)
	case tar.TypeSymlink, tar.TypeLink:
		t.add(header.Name, linkNode, nil)
	case tar.TypeReg:
		if header.Size > room {
			return errNoRoom
		}
		var data []byte
		if filename.Classify(header.Name) != filename.Other {
			var err error
			if data, err = io.ReadAll(r); err != nil {
				return err
			}
		}
		t.add(header.Name, fileNode, inMemory(data))
	}
	return nil
}
