package cache

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/grade/cmd/grade/internal/text/i18n"
)

const (
	defaultLimit = 1 << 30
	trimStamp    = "trimmed"
	// trimInterval is how long one walk over the cache is good for.
	trimInterval = 5 * time.Minute
	// inUse is how long after its last use a file is spared, bound or not:
	// a grader may be about to start it.
	inUse = 2 * time.Minute
)

// GoBuildFolder is the folder in [Cache.Dir] for a build cache of the go
// command's, which trims that itself.
const GoBuildFolder = "go-build"

// parseLimit reads a size such as 500MB or 1.5GiB. Units are powers of 1024.
func parseLimit(s string) (int64, error) {
	if s == "" {
		return defaultLimit, nil
	}

	number := strings.TrimSuffix(strings.ToUpper(strings.TrimSpace(s)), "B")
	unit := 1.0
	for i, prefix := range []string{"K", "M", "G", "T"} {
		if rest, ok := strings.CutSuffix(strings.TrimSuffix(number, "I"), prefix); ok {
			number, unit = rest, float64(int64(1)<<(10*(i+1)))
			break
		}
	}

	n, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if size := n * unit; err == nil && size >= 0 && size < 1<<62 {
		return int64(size), nil
	}
	return 0, i18n.Errorf(
		"GRADE_CACHE_LIMIT is %q, which is not a size such as 500MB or 2GB",
		"GRADE_CACHE_LIMIT is %q, en dat is geen grootte zoals 500MB of 2GB", s)
}

// Trim brings the cache within its size bound by removing what was used longest
// ago. It spares what was used in the last two minutes, and does nothing if any
// grader has trimmed in the last five.
func (c *Cache) Trim() error {
	stamp := filepath.Join(c.dir, trimStamp)
	if info, err := os.Stat(stamp); err == nil && time.Since(info.ModTime()).Abs() < trimInterval {
		return nil
	}
	if err := inFolder(c.dir, func() error { return os.WriteFile(stamp, []byte{'\n'}, 0o666) }); err != nil {
		return fmt.Errorf("trimming the cache: %w", err)
	}

	files, size, err := c.list(scratchFolder, GoBuildFolder)
	if err != nil || size <= c.limit {
		return err
	}

	slices.SortFunc(files, func(a, b file) int { return a.used.Compare(b.used) })
	for _, f := range files {
		if size <= c.limit {
			break
		}
		// Look again, since it may have been used during the walk.
		if info, err := os.Lstat(f.path); err == nil && time.Since(info.ModTime()).Abs() < inUse {
			continue
		}
		if err := os.Remove(f.path); err == nil || errors.Is(err, fs.ErrNotExist) {
			size -= f.size
		}
	}
	return nil
}

// Size returns the total size in bytes of the cache's files, without temporary
// ones.
func (c *Cache) Size() (int64, error) {
	_, size, err := c.list(scratchFolder)
	return size, err
}

// Clear removes all that the cache holds, except the temporary folders of
// running graders. The cache stays usable.
func (c *Cache) Clear() error {
	sweep(filepath.Join(c.dir, scratchFolder))
	entries, err := os.ReadDir(c.dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}

	for _, entry := range entries {
		if name := entry.Name(); name != scratchFolder && name != backupTagName {
			err = errors.Join(err, removeAll(filepath.Join(c.dir, name)))
		}
	}
	if err != nil {
		return fmt.Errorf("clearing the cache: %w", err)
	}
	return nil
}

type file struct {
	path string
	size int64
	used time.Time
}

// list returns the kept files outside the folders skip, and their total size.
func (c *Cache) list(skip ...string) (files []file, size int64, err error) {
	err = fs.WalkDir(os.DirFS(c.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist): // another grader is trimming too
			return nil
		case err != nil:
			return fmt.Errorf("reading the cache in %s: %w", c.dir, err)
		case entry.IsDir() && slices.Contains(skip, name):
			return fs.SkipDir
		case entry.IsDir() || name == trimStamp || name == backupTagName:
			return nil
		}
		if info, err := entry.Info(); err == nil {
			files = append(files, file{filepath.Join(c.dir, name), info.Size(), info.ModTime()})
			size += info.Size()
		}
		return nil
	})
	return files, size, err
}
