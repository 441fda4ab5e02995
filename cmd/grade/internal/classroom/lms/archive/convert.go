package archive

import (
	"archive/tar"
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"strings"

	"github.com/bodgit/sevenzip"
	"github.com/nwaples/rardecode/v2"
)

const (
	magic7z  = "7z\xbc\xaf\x27\x1c"
	magicRar = "Rar!\x1a\x07"
)

// convert7z writes the entries of a 7z archive to out, and closes that.
func convert7z(data []byte, out *tar.Writer) error {
	archive, err := sevenzip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return err
	}
	for _, f := range archive.File {
		if err := copy7zEntry(f, out); err != nil {
			return err
		}
	}
	return out.Close()
}

func copy7zEntry(f *sevenzip.File, out *tar.Writer) error {
	content, err := f.Open()
	if err != nil {
		return err
	}
	defer content.Close()

	// The library leaves the checksum to its caller.
	sum := crc32.NewIEEE()
	if err := writeEntry(out, f.Name, f.Mode(), f.FileInfo().Size(), io.TeeReader(content, sum)); err != nil {
		return err
	}
	if f.CRC32 != 0 && f.CRC32 != sum.Sum32() {
		return fmt.Errorf("%s has the wrong checksum", f.Name)
	}
	return nil
}

// convertRar is like convert7z, for a rar archive.
func convertRar(data []byte, out *tar.Writer) error {
	archive, err := rardecode.NewReader(bytes.NewReader(data))
	for err == nil {
		var f *rardecode.FileHeader
		if f, err = archive.Next(); errors.Is(err, io.EOF) {
			return out.Close()
		} else if err != nil {
			break
		}

		mode := f.Mode()
		if f.LinkType != rardecode.LinkTypeNone {
			mode = fs.ModeSymlink
		}
		err = writeEntry(out, f.Name, mode, f.UnPackedSize, archive)
	}
	return err
}

// writeEntry adds one entry to a tar. It reads content to its end in any case.
func writeEntry(out *tar.Writer, name string, mode fs.FileMode, size int64, content io.Reader) error {
	header, to := tar.Header{Name: strings.TrimSuffix(name, "/"), Format: tar.FormatGNU}, io.Discard
	switch {
	case mode.IsDir():
		header.Typeflag = tar.TypeDir
	case mode&fs.ModeSymlink != 0:
		header.Typeflag = tar.TypeSymlink
	default:
		header.Typeflag, header.Size, to = tar.TypeReg, size, out
	}
	if err := out.WriteHeader(&header); err != nil {
		return err
	}
	_, err := io.Copy(to, content)
	return err
}

func needsPassword(err error) bool {
	if failed, ok := errors.AsType[*sevenzip.ReadError](err); ok {
		return failed.Encrypted
	}
	return errors.Is(err, rardecode.ErrArchiveEncrypted) || errors.Is(err, rardecode.ErrArchivedFileEncrypted)
}
