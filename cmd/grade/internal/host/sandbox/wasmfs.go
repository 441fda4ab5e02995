package sandbox

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	wasi "github.com/tetratelabs/wazero/experimental/sys"
	"github.com/tetratelabs/wazero/experimental/sysfs"
	"github.com/tetratelabs/wazero/sys"
)

// The two folders in a module's root.
const (
	guestDir     = "work"
	guestStreams = "streams"
)

// maxOpenFiles keeps a module from using up the machine's descriptors.
const maxOpenFiles = 4096

// guestFS is all of the file system that a module sees. It has no links, modes
// or times to set. A module has one thread, so nothing changes between the
// check of a path and its use.
type guestFS struct {
	wasi.UnimplementedFS
	work, streams wasi.FS // streams may be nil
	fileSize      int64
	open          int
}

func newGuestFS(spec Spec) (*guestFS, error) {
	if _, err := os.Stat(spec.Dir); err != nil {
		return nil, err
	}
	g := &guestFS{work: sysfs.DirFS(spec.Dir), fileSize: spec.Limits.FileSize}
	if spec.Streams != "" {
		g.streams = sysfs.DirFS(spec.Streams)
	}
	return g, nil
}

// inWork returns the name within the working folder, which itself is ".".
func (g *guestFS) inWork(name string) (string, wasi.Errno) {
	elements := strings.Split(path.Clean(name), "/")
	if elements[0] != guestDir {
		return "", wasi.EACCES
	}

	inner := "."
	for _, element := range elements[1:] {
		if !isPlainName(element) {
			return "", wasi.EACCES
		}
		inner = path.Join(inner, element)
		if info, errno := g.work.Lstat(inner); errno == 0 && !info.Mode.IsRegular() && !info.Mode.IsDir() {
			return "", wasi.EACCES
		}
	}
	return inner, 0
}

// isPlainName refuses what Windows reads as more than a name: a backslash, a
// drive, a device such as CON, or dots and spaces, which it trims.
func isPlainName(element string) bool {
	_, err := filepath.Localize(element)
	return err == nil && strings.Trim(element, ". ") != ""
}

// change applies an operation to something below the working folder.
func (g *guestFS) change(name string, operation func(inner string) wasi.Errno) wasi.Errno {
	inner, errno := g.inWork(name)
	switch {
	case errno != 0:
		return errno
	case inner == ".":
		return wasi.EACCES
	default:
		return operation(inner)
	}
}

// locate finds something that the guest may open.
func (g *guestFS) locate(name string) (wasi.FS, string, wasi.Errno) {
	stream, ok := strings.CutPrefix(path.Clean(name), guestStreams+"/")
	if ok && g.streams != nil && slices.Contains(streamFiles[:], stream) {
		return g.streams, stream, 0
	}
	inner, errno := g.inWork(name)
	return g.work, inner, errno
}

func isRoot(name string) bool { return path.Clean(name) == "." }

func (g *guestFS) OpenFile(name string, flag wasi.Oflag, perm fs.FileMode) (wasi.File, wasi.Errno) {
	if isRoot(name) {
		return rootDir{}, 0
	}
	folder, inner, errno := g.locate(name)
	if errno != 0 {
		return nil, errno
	}

	if g.open >= maxOpenFiles {
		return nil, wasi.EIO
	}
	file, errno := folder.OpenFile(inner, flag, perm)
	if errno != 0 {
		return nil, errno
	}
	g.open++
	return &guestFile{File: file, fs: g}, 0
}

func (g *guestFS) Stat(name string) (sys.Stat_t, wasi.Errno) {
	if isRoot(name) {
		return rootDir{}.Stat()
	}
	folder, inner, errno := g.locate(name)
	if errno != 0 {
		return sys.Stat_t{}, errno
	}
	return folder.Stat(inner)
}

func (g *guestFS) Lstat(name string) (sys.Stat_t, wasi.Errno) { return g.Stat(name) }

func (g *guestFS) Mkdir(name string, perm fs.FileMode) wasi.Errno {
	if path.Clean(name) == guestDir {
		return wasi.EEXIST
	}
	return g.change(name, func(inner string) wasi.Errno { return g.work.Mkdir(inner, perm) })
}

func (g *guestFS) Rmdir(name string) wasi.Errno { return g.change(name, g.work.Rmdir) }

func (g *guestFS) Unlink(name string) wasi.Errno { return g.change(name, g.work.Unlink) }

func (g *guestFS) Rename(from, to string) wasi.Errno {
	return g.change(from, func(from string) wasi.Errno {
		return g.change(to, func(to string) wasi.Errno { return g.work.Rename(from, to) })
	})
}
