package archive

import (
	"archive/tar"
	"bufio"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"strings"

	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
)

// maxDictionary is the most memory that a compressed stream may ask for. It is twice
// what xz -9 needs.
const maxDictionary = 128 << 20

// A compression is a way to compress one stream.
type compression struct {
	magic string
	open  func(io.Reader) (io.Reader, error)
}

var compressions = []compression{
	{"\x1f\x8b", func(r io.Reader) (io.Reader, error) { return gzip.NewReader(r) }},
	{"BZh", func(r io.Reader) (io.Reader, error) { return bzip2.NewReader(r), nil }},
	{"\xfd7zXZ\x00", func(r io.Reader) (io.Reader, error) {
		return xz.ReaderConfig{DictCap: maxDictionary}.NewReader(r)
	}},
	{"\x28\xb5\x2f\xfd", func(r io.Reader) (io.Reader, error) {
		// Without concurrency it starts no goroutine, and needs no closing.
		return zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxDictionary))
	}},
}

const tarBlock = 512

func isTar(start []byte) bool {
	const magicAt = 257
	return len(start) >= tarBlock && bytes.HasPrefix(start[magicAt:], []byte("ustar"))
}

// readCompressed reads a compressed tar, or else one compressed file called inner.
func (r *Reader) readCompressed(c compression, data []byte, inner string) ([]Entry, error) {
	plain, err := c.open(bytes.NewReader(data))
	if err != nil {
		return nil, errDamaged(err)
	}
	buffered := bufio.NewReader(plain)
	start, err := buffered.Peek(tarBlock)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, errDamaged(err)
	}
	// The oldest kind of tar has no magic, but a header that can be checked.
	if _, err := tar.NewReader(bytes.NewReader(start)).Next(); err == nil || isTar(start) {
		return r.readTar(buffered)
	}

	content, err := r.content(inner, room{buffered, r})
	if err != nil {
		return nil, blame(err)
	}
	return []Entry{{Name: inner, Open: inMemory(content)}}, nil
}

// readTar lists the tar in stream.
func (r *Reader) readTar(stream io.Reader) (entries []Entry, err error) {
	stream = room{stream, r}
	archive := tar.NewReader(stream)
	for range r.MaxEntries + 1 {
		header, err := archive.Next()
		switch {
		case errors.Is(err, io.EOF):
			return entries, drain(stream)
		case err != nil && !errors.Is(err, tar.ErrInsecurePath):
			return nil, blame(err)
		case header.Size > r.Room:
			return nil, ErrTooLarge
		}

		switch header.Typeflag {
		case tar.TypeDir:
			entries = append(entries, Entry{Name: header.Name, Type: fs.ModeDir})
		case tar.TypeSymlink, tar.TypeLink, tar.TypeGNUSparse:
			entries = append(entries, Entry{Name: header.Name, Type: fs.ModeSymlink})
		case tar.TypeReg:
			before := r.Room
			content, err := r.content(header.Name, archive)
			if err != nil {
				return nil, blame(err)
			}
			r.Room = min(r.Room, before-header.Size) // a sparse file takes more than was read
			entries = append(entries, Entry{Name: header.Name, Open: inMemory(content)})
		}
	}
	return nil, ErrTooMany
}

// drain reads what follows a tar, since that is where a compressed one has its checksum.
// Some tars pad their output after the compressed stream, which is no damage.
func drain(stream io.Reader) error {
	_, err := io.Copy(io.Discard, stream)
	_, noNextStream := errors.AsType[bzip2.StructuralError](err)
	noNextStream = noNextStream && strings.Contains(err.Error(), "continuation")
	if err == nil || noNextStream || errors.Is(err, gzip.ErrHeader) || errors.Is(err, zstd.ErrMagicMismatch) {
		return nil
	}
	return blame(err)
}

// content reads a file to its end, and keeps it if it is wanted.
func (r *Reader) content(name string, file io.Reader) ([]byte, error) {
	if r.Wanted(name) {
		return io.ReadAll(file)
	}
	_, err := io.Copy(io.Discard, file)
	return nil, err
}

// blame turns an error in reading a stream into one about the archive.
func blame(err error) error {
	if errors.Is(err, ErrTooLarge) {
		return ErrTooLarge
	}
	return errDamaged(err)
}

// room is a stream whose bytes are taken from a Reader's Room.
type room struct {
	stream io.Reader
	of     *Reader
}

func (r room) Read(p []byte) (int, error) {
	n, err := r.stream.Read(p)
	if r.of.Room -= int64(n); r.of.Room < 0 {
		return 0, ErrTooLarge
	}
	return n, err
}
