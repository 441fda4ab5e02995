package workspace

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/robustio"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

const backupsDir = ".grade/backups"

// A folder is a workspace or handout on disk. Its methods take slash-separated
// paths inside it.
type folder string

func (f folder) path(name string) string { return filepath.Join(string(f), filepath.FromSlash(name)) }

func (f folder) has(name string) bool {
	_, err := os.Lstat(f.path(name))
	return err == nil
}

// checksum returns "" for a file that is absent.
func (f folder) checksum(name string) (string, error) {
	data, err := os.ReadFile(f.path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return checksum(data), err
}

func (f folder) mkdir(name string) error {
	err := os.MkdirAll(f.path(name), 0o777)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return i18n.Errorf("cannot make the folder %s: %v", "kan de map %s niet maken: %v", pathErr.Path, pathErr.Err)
	}
	return err
}

func (f folder) write(name string, data []byte) error {
	if old, err := os.ReadFile(f.path(name)); err == nil && bytes.Equal(old, data) {
		return nil
	}
	if err := f.mkdir(path.Dir(name)); err != nil {
		return err
	}
	return cache.WriteFile(f.path(name), cache.Bytes(data))
}

// remove also removes the folders that it leaves empty, whose names may tell
// too much, but for those at the top.
func (f folder) remove(name string) error {
	if err := os.Remove(f.path(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for dir := path.Dir(name); strings.Contains(dir, "/") && os.Remove(f.path(dir)) == nil; {
		dir = path.Dir(dir)
	}
	return nil
}

// code lists the Go files in and below the exercise's folder.
func (f folder) code(exercise string) (files []string) {
	_ = fs.WalkDir(os.DirFS(string(f)), exerciseDir(exercise), func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir() && file != exerciseDir(exercise) && !gosrc.IsPackageFolder(entry.Name()):
			return fs.SkipDir
		case isCode(exercise, file) && !entry.IsDir() && !strings.HasPrefix(entry.Name(), "."):
			files = append(files, file)
		}
		return nil
	})
	return files
}

// A backup takes files out of the way, into a numbered folder of its own.
type backup struct {
	folder   folder
	exercise string
	dir      string // empty until it holds something
}

func (b *backup) take(file string) error {
	if err := b.reserve(); err != nil {
		return err
	}
	to := path.Join(b.dir, strings.TrimPrefix(file, exerciseDir(b.exercise)+"/"))
	if err := b.folder.mkdir(path.Dir(to)); err != nil {
		return err
	}
	return robustio.Rename(b.folder.path(file), b.folder.path(to))
}

func (b *backup) reserve() error {
	parent := path.Join(backupsDir, b.exercise)
	if err := b.folder.mkdir(parent); err != nil {
		return err
	}
	for n := 1; b.dir == ""; n++ {
		dir := path.Join(parent, strconv.Itoa(n))
		if err := os.Mkdir(b.folder.path(dir), 0o777); err == nil {
			b.dir = dir
		} else if !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	return nil
}

// place returns the backup's folder, or "" if nothing needed one.
func (b *backup) place() string {
	if b.dir == "" {
		return ""
	}
	return b.folder.path(b.dir)
}
