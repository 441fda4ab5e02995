package toolchain

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
)

// A terminal gives each read one line, and shows what a program has asked before it
// reads. A program that is right there can go wrong on a file or a pipe, and no
// system has a portable way to see a read coming. So programs that get input are
// linked with a package os that has one addition, in the one function through which
// every read of a file goes. The installation itself is never changed.

const (
	readFile        = "file_posix.go" // in package os; it serves Unix, Windows and WASI
	readDeclaration = "func (f *File) read(b []byte)"
	readRenamed     = "func (f *File) readNow(b []byte)"

	hookSource = `package os

import _ "unsafe"

//go:linkname readLimit
var readLimit func(name string, size int) int

func (f *File) read(b []byte) (int, error) {
	if readLimit != nil && len(b) > 0 {
		b = b[:readLimit(f.name, len(b))]
	}
	return f.readNow(b)
}
`
)

// Interactive returns a toolchain like t, whose package os has the variable
//
//	var readLimit func(name string, size int) int
//
// which a program can reach with go:linkname. If that is set, every read of a file
// first passes it the file's name and the size of the buffer, and then takes at most
// the number of bytes that it returns.
//
// The result has another ID, and what it builds cannot be linked with what t builds.
func (t *Toolchain) Interactive() *Toolchain {
	install := t.install
	install.ID += "+interactive"
	derived := newToolchain(install, t.cache, t.preparing)
	derived.interactive = true
	return derived
}

// addReadHook writes the changed files of package os to scratch, and makes run build
// with them.
func (t *Toolchain) addReadHook(run *goRun, scratch string) error {
	dir := filepath.Join(t.install.Root, "src", "os")
	source, err := os.ReadFile(filepath.Join(dir, readFile))
	if err != nil {
		return err
	}
	if bytes.Count(source, []byte(readDeclaration)) != 1 {
		return errors.New("this grade cannot give input to a program of " + t.install.Version + "; update grade")
	}

	replace := map[string]string{}
	for name, content := range map[string][]byte{
		readFile:        bytes.Replace(source, []byte(readDeclaration), []byte(readRenamed), 1),
		"read_limit.go": []byte(hookSource),
	} {
		replace[filepath.Join(dir, name)] = filepath.Join(scratch, name)
		err = errors.Join(err, os.WriteFile(filepath.Join(scratch, name), content, 0o600))
	}
	if err != nil {
		return err
	}

	overlay, err := json.Marshal(struct{ Replace map[string]string }{replace})
	if err != nil {
		return err
	}
	file := filepath.Join(scratch, "overlay.json")
	run.flags = append(run.flags, "-overlay="+file)
	// The go command refuses an overlay in its module cache, where a downloaded Go lives.
	run.env = append(run.env, "GOMODCACHE="+filepath.Join(scratch, "modules"))
	return os.WriteFile(file, overlay, 0o600)
}
