package cache

import (
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"
)

// File returns the path of the executable file kept under k. The cache owns that
// file: the caller may run it, but not change or remove it.
//
// If the file is absent or damaged, build is called to write it at another path,
// which does not exist yet. An error of build is returned as it is, and nothing
// is kept. Concurrent calls for one key take turns, so that only one builds.
//
// Every call reads the file to check its CRC, at some gigabytes a second.
func (c *Cache) File(k Key, build func(path string) error) (string, error) {
	defer c.lock(k)()
	index := NewKey("file", string(k[:]))
	if sum, ok := c.Get(index); ok {
		if path := c.filePath(k, string(sum)); intact(path, string(sum)) {
			markUsed(path)
			return path, nil
		}
	}

	dir, err := c.TempDir()
	if err != nil {
		return "", err
	}
	defer func() { _ = removeAll(dir) }() // else it is swept later
	built := filepath.Join(dir, "file"+exeSuffix)
	if err := build(built); err != nil {
		return "", err
	}

	path, sum, err := c.moveIntoPlace(k, built)
	if err != nil {
		return "", fmt.Errorf("writing to the cache: %w", err)
	}
	return path, c.Put(index, []byte(sum))
}

// filePath has the checksum in it, so that graders who build different bytes
// for one key never replace a file that the other is using.
func (c *Cache) filePath(k Key, sum string) string { return c.path(k) + "-" + sum + exeSuffix }

// moveIntoPlace moves a file that was just built to its place.
func (c *Cache) moveIntoPlace(k Key, built string) (path, sum string, err error) {
	if err := os.Chmod(built, 0o755); err != nil {
		return "", "", err
	}
	if sum, err = fileSum(built); err != nil {
		return "", "", err
	}

	path = c.filePath(k, sum)
	// Windows replaces no running program; that one is as good.
	if intact(path, sum) {
		markUsed(path)
		return path, sum, nil
	}
	// The folder comes first, since on macOS robustio waits for one that is missing.
	if err = os.MkdirAll(filepath.Dir(path), 0o777); err == nil {
		err = robustio.Rename(built, path)
	}
	if err != nil && !intact(path, sum) {
		return "", "", err
	}
	return path, sum, nil
}

// intact reports whether path is an executable file with the given checksum.
func intact(path, sum string) bool {
	info, err := os.Lstat(path)
	if err != nil || !isExecutable(info) {
		return false
	}
	got, err := fileSum(path)
	return err == nil && got == sum
}

func fileSum(path string) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	h := crc32.NewIEEE()
	size, err := io.Copy(h, f)
	return fmt.Sprintf("%08x%x", h.Sum32(), size), err
}

// lock makes the goroutines that want one file take turns, so that one builds it.
func (c *Cache) lock(k Key) (unlock func()) {
	done := make(chan struct{})
	c.mu.Lock()
	before := c.building[k]
	c.building[k] = done
	c.mu.Unlock()
	if before != nil {
		<-before
	}

	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.building[k] == done {
			delete(c.building, k)
		}
		close(done)
	}
}
