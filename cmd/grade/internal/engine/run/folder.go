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

// A folder is a temporary directory that holds the working folder of a process
// and the three files that are its standard streams. The process can change all
// of these, so the grader reaches them through handles that it opened
// beforehand.
type folder struct {
	dir                   string
	work                  *os.Root
	stdin, stdout, stderr *os.File
	reads                 *os.File // where the process notes when it reads stdin
	given                 int64    // the bytes that the grader put in work
	givenFiles            int      // the files that the grader put in work
	hasStdin              bool     // the last step was given input
}

func newFolder(c *cache.Cache) (*folder, error) {
	dir, err := c.TempDir()
	if err != nil {
		return nil, err
	}

	f := &folder{dir: dir}
	err = f.makeWorkDir()
	streams := map[string]**os.File{"stdin": &f.stdin, "stdout": &f.stdout, "stderr": &f.stderr, "reads": &f.reads}
	for name, file := range streams {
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

// makeWorkDir makes the working folder, or makes it again if code that ran
// without a sandbox has removed it.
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
	_ = errors.Join(f.stdin.Close(), f.stdout.Close(), f.stderr.Close(), f.reads.Close(), os.RemoveAll(f.dir))
}

// reset leaves only data in the working folder. With streams, it empties the
// stream files too, which is safe only while no process has them open.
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

func (f *folder) empty() error {
	entries, err := fs.ReadDir(f.work.FS(), ".")
	for _, entry := range entries {
		err = errors.Join(err, f.delete(entry.Name()))
	}
	return err
}

// delete removes name and all that is under it, whatever their permissions.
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

// put writes files to the working folder. They do not count towards its limits.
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

// read returns the content of those of the named files that exist and are
// regular.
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
