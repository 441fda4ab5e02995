// Package cache keeps what is costly to work out again, in a folder that any
// number of graders may share.
//
// It holds two kinds of entry, both named by a [Key]: bytes ([Cache.Put] and
// [Cache.Get]) and executable files ([Cache.File]). An entry appears whole or
// not at all, and has a checksum, so one that is damaged is a miss. The checksum
// guards against accidents, not against someone who can write in the folder.
//
// The package also provides temporary folders that are removed even after a
// crash ([Cache.TempDir]), and atomic writing of any file ([WriteFile]).
package cache

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"example.com/grade/cmd/grade/internal/text/i18n"
)

// ownFolder holds all that the cache makes, so that the folder which the user
// names may hold other things too. Its number changes with the layout.
const ownFolder = "grade-cache-1"

// backupTag tells backup programs to skip the folder, by the Cache Directory
// Tagging Specification.
const (
	backupTagName = "CACHEDIR.TAG"
	backupTag     = "Signature: 8a477f597d28d172789f06886806bc55\n# This is grade's cache. It is safe to delete.\n"
)

// Cache is an open cache folder. It is safe for concurrent use.
type Cache struct {
	dir     string
	limit   int64
	scratch *scratch

	mu       sync.Mutex
	building map[Key]chan struct{} // for each key, closed when its latest call of File ends
}

// Open opens the cache in dir, and makes it if need be. An empty dir means
// $GRADE_CACHE, or else a folder under the user's cache folder.
// $GRADE_CACHE_LIMIT, such as 500MB, replaces the size bound of 1 GB.
//
// Open removes the temporary folders of graders that have died. The caller must
// close the cache. An error is worded for the user.
func Open(dir string) (*Cache, error) {
	limit, err := parseLimit(os.Getenv("GRADE_CACHE_LIMIT"))
	if err != nil {
		return nil, err
	}
	dir, err = locate(dir)
	if err != nil {
		return nil, err
	}

	c := &Cache{dir: filepath.Join(dir, ownFolder), limit: limit, building: map[Key]chan struct{}{}}
	if c.scratch, err = claimScratch(filepath.Join(c.dir, scratchFolder)); err != nil {
		return nil, i18n.Errorf(
			"cannot write in the cache folder %s: %v; set GRADE_CACHE to a folder that you may write in",
			"kan niet schrijven in de cachemap %s: %v; zet GRADE_CACHE op een map waarin je mag schrijven",
			dir, withoutPath(err))
	}

	if tag := filepath.Join(c.dir, backupTagName); !exists(tag) {
		_ = os.WriteFile(tag, []byte(backupTag), 0o666) // only a courtesy
	}
	return c, nil
}

// locate returns the absolute path of the folder that [Open] is to use.
func locate(dir string) (string, error) {
	if dir = cmp.Or(dir, os.Getenv("GRADE_CACHE")); dir == "" {
		base, err := os.UserCacheDir()
		if err != nil {
			return "", i18n.Errorf(
				"there is no cache folder (%v); set GRADE_CACHE to a folder that you may write in",
				"er is geen cachemap (%v); zet GRADE_CACHE op een map waarin je mag schrijven", err)
		}
		dir = filepath.Join(base, "grade")
	}

	abs, err := filepath.Abs(dir)
	if err != nil {
		return "", fmt.Errorf("cache folder %s: %w", dir, err)
	}
	return abs, nil
}

// Dir returns the absolute path of the folder that is the cache's alone.
// What others keep there counts towards the size bound, and may be trimmed.
func (c *Cache) Dir() string { return c.dir }

// Close removes every folder that [Cache.TempDir] made. Without it, they stay
// until the cache is opened after this process has ended.
func (c *Cache) Close() error { return c.scratch.release() }

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
