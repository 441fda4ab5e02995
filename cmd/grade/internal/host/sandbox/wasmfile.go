package sandbox

import (
	"io"
	"io/fs"

	wasi "github.com/tetratelabs/wazero/experimental/sys"
	"github.com/tetratelabs/wazero/sys"
)

// errTooLarge stands in for EFBIG, which wazero cannot pass on.
const errTooLarge = wasi.EIO

// A guestFile is an open file that cannot grow past the limit. It wraps wazero's
// file, and overrides the methods that could break a rule.
type guestFile struct {
	wasi.File
	fs *guestFS
}

// fit returns as much of p as fits at offset in a file of at most limit bytes.
func fit(p []byte, offset, limit int64) []byte {
	if limit == 0 {
		return p
	}
	return p[:min(int64(len(p)), max(0, limit-max(0, offset)))]
}

func (f *guestFile) Write(p []byte) (int, wasi.Errno) {
	offset, errno := f.Seek(0, io.SeekCurrent)
	if errno != 0 {
		return 0, errno
	}
	return f.write(p, offset, f.File.Write)
}

func (f *guestFile) Pwrite(p []byte, offset int64) (int, wasi.Errno) {
	return f.write(p, offset, func(p []byte) (int, wasi.Errno) { return f.File.Pwrite(p, offset) })
}

// write writes what fits, and fails only if nothing does, as a kernel would.
func (f *guestFile) write(p []byte, offset int64, write func([]byte) (int, wasi.Errno)) (int, wasi.Errno) {
	if f.IsAppend() {
		info, errno := f.Stat()
		if errno != 0 {
			return 0, errno
		}
		offset = max(offset, info.Size)
	}
	fitting := fit(p, offset, f.fs.fileSize)
	if len(fitting) == 0 && len(p) > 0 {
		return 0, errTooLarge
	}
	return write(fitting)
}

func (f *guestFile) Truncate(size int64) wasi.Errno {
	if exceeds(size, f.fs.fileSize) {
		return errTooLarge
	}
	return f.File.Truncate(size)
}

// SetAppend is refused because wazero would open the file's path anew, unchecked.
func (f *guestFile) SetAppend(enable bool) wasi.Errno {
	if enable != f.IsAppend() {
		return wasi.ENOTSUP
	}
	return 0
}

func (*guestFile) Utimens(_, _ int64) wasi.Errno { return wasi.EPERM }

func (f *guestFile) Close() wasi.Errno {
	f.fs.open--
	return f.File.Close()
}

// rootDir is the module's root, which wazero must be able to open but the
// guest cannot list.
type rootDir struct{ wasi.UnimplementedFile }

func (rootDir) IsDir() (bool, wasi.Errno) { return true, 0 }

func (rootDir) Stat() (sys.Stat_t, wasi.Errno) { return sys.Stat_t{Mode: fs.ModeDir, Nlink: 1}, 0 }

func (rootDir) Readdir(int) ([]wasi.Dirent, wasi.Errno) { return nil, wasi.EACCES }
