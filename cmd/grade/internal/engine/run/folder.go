package run

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/host/cache"
)

// Limits on what a case may add to its working folder.
const (
	maxFolderBytes = 64 << 20
	maxFolderFiles = 4096
	maxFolderDepth = 100
)

// A folder holds a process's working folder and its standard streams.
// The grader reaches both only through handles that it opened beforehand.
type folder struct {
	dir                   string
	work                  *os.Root
	stdin, stdout, stderr *os.File
	given                 int64 // the bytes that the grader put in work
	givenFiles            int
	hasStdin              bool
}

func newFolder(c *cache.Cache) (*folder, error) {
	dir, err := c.TempDir()
	if err != nil {
		return nil, err
	}
	f := &folder{dir: dir}
	err = f.makeWorkDir()
	for name, file := range map[string]**os.File{"stdin": &f.stdin, "stdout": &f.stdout, "stderr": &f.stderr} {
		if err == nil {
			*file, err = os.OpenFile(filepath.Join(dir, name), os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o600)
		}
	}
	if err != nil {
		f.remove()
		return nil, err
	}
	return f, nil
}

func (f *folder) workDir() string { return filepath.Join(f.dir, "work") }

// makeWorkDir also replaces a working folder that uncontained code has removed.
func (f *folder) makeWorkDir() (err error) {
	if f.work != nil {
		if _, err := os.Lstat(f.workDir()); err == nil {
			return nil
		}
		_ = f.work.Close()
	}
	if err = os.Mkdir(f.workDir(), 0o700); err == nil {
		f.work, err = os.OpenRoot(f.workDir())
	}
	return err
}

func (f *folder) remove() {
	if f.work != nil {
		_ = f.empty()
		_ = f.work.Close()
	}
	_ = errors.Join(f.stdin.Close(), f.stdout.Close(), f.stderr.Close(), os.RemoveAll(f.dir))
}

// reset leaves only data in the working folder. Between processes, it empties
// the streams too.
func (f *folder) reset(data []course.File, streams bool) error {
	if err := f.makeWorkDir(); err != nil {
		return err
	}
	if streams {
		if err := errors.Join(truncate(f.stdin), truncate(f.stdout), truncate(f.stderr)); err != nil {
			return err
		}
	}
	f.given, f.givenFiles = 0, 0
	return errors.Join(f.empty(), f.put(data))
}

// truncate goes by name: Windows does not truncate through a handle for appending.
func truncate(file *os.File) error {
	if size(file) == 0 {
		return nil
	}
	return os.Truncate(file.Name(), 0)
}

func (f *folder) empty() error {
	entries, err := fs.ReadDir(f.work.FS(), ".")
	for _, entry := range entries {
		err = errors.Join(err, f.delete(entry.Name()))
	}
	return err
}

func (f *folder) delete(name string) error {
	if f.work.RemoveAll(name) == nil {
		return nil
	}
	_ = f.walk(name, func(string, fs.FileInfo) error { return nil })
	return f.work.RemoveAll(name)
}

// walk visits all that is under top. A student can make a folder that its owner
// may not list or enter, so it opens those up.
func (f *folder) walk(top string, visit func(name string, info fs.FileInfo) error) error {
	return fs.WalkDir(f.work.FS(), top, func(name string, d fs.DirEntry, err error) error {
		var info fs.FileInfo
		if err == nil {
			info, err = d.Info()
		}
		if err != nil {
			return nil //nolint:nilerr // files come and go while the student's code runs
		}
		if info.IsDir() && info.Mode().Perm()&0o700 != 0o700 {
			_ = os.Chmod(filepath.Join(f.workDir(), name), 0o700)
		}
		return visit(name, info)
	})
}

func (f *folder) put(files []course.File) error {
	for _, file := range files {
		f.given, f.givenFiles = f.given+int64(len(file.Data)), f.givenFiles+1
		if f.write(file) == nil {
			continue
		}
		// An earlier step may have left something else under that name.
		top, _, _ := strings.Cut(file.Name, "/")
		if err := errors.Join(f.delete(top), f.write(file)); err != nil {
			return err
		}
	}
	return nil
}

func (f *folder) write(file course.File) error {
	if err := f.work.MkdirAll(path.Dir(file.Name), 0o700); err != nil {
		return err
	}
	return f.work.WriteFile(file.Name, file.Data, 0o600)
}

// setStdin reports whether the input has changed.
func (f *folder) setStdin(text *string) (bool, error) {
	if text == nil && !f.hasStdin {
		return false, nil
	}
	err := truncate(f.stdin)
	if f.hasStdin = text != nil; err == nil && text != nil {
		_, err = f.stdin.WriteString(*text)
	}
	return true, err
}

// read returns those of the named files that exist.
func (f *folder) read(names []string) map[string]string {
	if len(names) == 0 {
		return nil
	}
	files := map[string]string{}
	for _, name := range names {
		if info, err := f.work.Lstat(name); err != nil || !info.Mode().IsRegular() {
			continue
		}
		if file, err := f.work.Open(name); err == nil {
			data, _ := io.ReadAll(io.LimitReader(file, maxFolderBytes))
			files[name] = string(data)
			_ = file.Close()
		}
	}
	return files
}

// overfull reports whether the working folder is past its limits.
func (f *folder) overfull() bool {
	files, bytes := -f.givenFiles, -f.given
	return f.walk(".", func(name string, info fs.FileInfo) error {
		files, bytes = files+1, bytes+info.Size()
		if files > maxFolderFiles || bytes >= maxFolderBytes || strings.Count(name, "/") >= maxFolderDepth {
			return errors.New("full")
		}
		return nil
	}) != nil
}

func size(file *os.File) int64 {
	info, err := file.Stat()
	if err != nil {
		return 0
	}
	return info.Size()
}

// section returns the bytes between two offsets; of more than most, only the
// start and the end.
func section(file *os.File, from, to, most int64) string {
	if to <= from {
		return ""
	}
	if to-from > most {
		const kept = 2 << 10
		keep := min(kept, most/2)
		return section(file, from, from+keep, keep) + "\n…\n" + section(file, to-keep, to, keep)
	}
	buf := make([]byte, to-from)
	n, _ := file.ReadAt(buf, from)
	return string(buf[:n])
}
