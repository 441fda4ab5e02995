package cache

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/rogpeppe/go-internal/robustio"
)

const (
	scratchFolder = "tmp"
	lockSuffix    = ".lock"
	// abandonedAfter is the age at which scratch goes whose owner can't be asked.
	abandonedAfter = 7 * 24 * time.Hour
)

// scratch is one grader's folder of temporary files. The grader locks a file
// beside it, which the system unlocks however the grader ends.
type scratch struct {
	dir     string
	release func() error
}

// TempDir makes an empty folder that may hold executables, and returns its path.
// The caller removes it. Failing that, [Cache.Close] does, or the next [Open]
// after this process has died.
func (c *Cache) TempDir() (dir string, err error) {
	err = inFolder(c.scratch.dir, func() error {
		dir, err = os.MkdirTemp(c.scratch.dir, "")
		return err
	})
	if err != nil {
		return "", fmt.Errorf("writing to the cache: %w", err)
	}
	return dir, nil
}

// claimScratch chooses a folder in parent for this grader, and locks it.
func claimScratch(parent string) (*scratch, error) {
	sweep(parent)
	for {
		dir := filepath.Join(parent, hostPrefix()+rand.Text()[:10])
		var unlock func()
		err := inFolder(parent, func() (err error) {
			unlock, err = createLock(dir + lockSuffix)
			return err
		})
		if err != nil {
			return nil, err
		}
		if !exists(dir + lockSuffix) { // swept just before it was locked
			unlock()
			continue
		}

		release := func() error {
			err := removeAll(dir)
			unlock()
			return errors.Join(err, removeAll(dir+lockSuffix))
		}
		return &scratch{dir: dir, release: sync.OnceValue(release)}, nil
	}
}

// hostPrefix tells machines apart: on a network drive, locks may be local.
func hostPrefix() string {
	host, _ := os.Hostname() // unknown is a name too
	return NewKey(host).String()[:6] + "-"
}

// sweep removes the scratch of graders that have ended, as far as it can.
func sweep(parent string) {
	entries, _ := os.ReadDir(parent)
	host := hostPrefix()
	for _, entry := range entries {
		path := filepath.Join(parent, entry.Name())
		dir, isLock := strings.CutSuffix(path, lockSuffix)
		switch {
		case isLock && (strings.HasPrefix(entry.Name(), host) || abandoned(entry)):
			removeIfUnlocked(path, func() { _ = removeAll(dir) })
		case !isLock && abandoned(entry) && !exists(dir+lockSuffix):
			_ = removeAll(dir)
		}
	}
}

func abandoned(entry fs.DirEntry) bool {
	info, err := entry.Info()
	return err == nil && time.Since(info.ModTime()) > abandonedAfter
}

// removeAll also removes folders that were made without permissions.
func removeAll(path string) error {
	if os.RemoveAll(path) == nil {
		return nil
	}
	_ = filepath.WalkDir(path, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(name, 0o700) // RemoveAll tells if it didn't help
		}
		return nil
	})
	return robustio.RemoveAll(path)
}
