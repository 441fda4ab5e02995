package batch

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/host/disk"
)

// ledgerFile lists what grade wrote in a folder, as sha256sum does.
const ledgerFile = ".grade-files"

// A folder is being filled with a run's files. Its ledger lets it remove those
// that an earlier run wrote and this one does not, and nothing else.
type folder struct {
	dir     string
	earlier []string          // the ledger's lines
	written map[string]string // hashes by name
	made    map[string]bool   // the subfolders that are known to exist
	ledger  *os.File          // grows with each file, in case the run is killed
}

func openFolder(dir string) (*folder, error) {
	f := &folder{dir: dir, written: map[string]string{}, made: map[string]bool{}}
	if err := f.prepare("."); err != nil {
		return nil, err
	}
	text, err := os.ReadFile(f.path(ledgerFile))
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		f.earlier = strings.Split(string(text), "\n")
		f.ledger, err = os.OpenFile(f.path(ledgerFile), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	}
	if err != nil {
		return nil, cannotWrite(dir, err)
	}
	return f, nil
}

func (f *folder) path(name string) string { return filepath.Join(f.dir, filepath.FromSlash(name)) }

// prepare makes a subfolder, and clears it of what a killed run left half written.
func (f *folder) prepare(name string) error {
	if f.made[name] {
		return nil
	}
	if err := os.MkdirAll(f.path(name), 0o777); err != nil {
		return cannotWrite(f.path(name), err)
	}
	entries, _ := os.ReadDir(f.path(name)) // leftovers do no harm
	for _, entry := range entries {
		if temporary, _ := path.Match(".grade-*.tmp", entry.Name()); temporary {
			_ = os.Remove(f.path(path.Join(name, entry.Name())))
		}
	}
	f.made[name] = true
	return nil
}

// write makes a file, whole or not at all.
func (f *folder) write(ctx context.Context, name string, fill func(io.Writer) error) error {
	if err := cmp.Or(ctx.Err(), f.prepare(path.Dir(name))); err != nil {
		return err
	}
	hash := sha256.New()
	if err := cache.WriteFile(f.path(name), func(w io.Writer) error { return fill(io.MultiWriter(w, hash)) }); err != nil {
		return err
	}
	return f.note(name, hex.EncodeToString(hash.Sum(nil)))
}

// put leaves a file alone that holds data already, which in a regrade most do.
func (f *folder) put(ctx context.Context, name string, data []byte) error {
	if old, err := os.ReadFile(f.path(name)); err == nil && bytes.Equal(old, data) {
		return cmp.Or(f.prepare(path.Dir(name)), f.note(name, hashOf(data)))
	}
	return f.write(ctx, name, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

func (f *folder) note(name, hash string) error {
	f.written[name] = hash
	if _, err := fmt.Fprintf(f.ledger, "%s  %s\n", hash, name); err != nil {
		return cannotWrite(f.path(ledgerFile), err)
	}
	return nil
}

// retain counts the files of earlier runs for which wanted is true as written by this one.
func (f *folder) retain(wanted func(name string) bool) {
	for _, line := range f.earlier {
		if hash, name, _ := strings.Cut(line, "  "); wanted(name) {
			f.written[name] = hash
		}
	}
}

// finish removes the stale files of earlier runs, and writes the ledger anew.
func (f *folder) finish() error {
	if err := f.ledger.Close(); err != nil {
		return cannotWrite(f.path(ledgerFile), err)
	}
	// Where letter case does not count, a new file may go by an old name too.
	folded := make(map[string]string, len(f.written))
	for name := range f.written {
		folded[strings.ToLower(name)] = name
	}
	for _, line := range f.earlier {
		hash, name, _ := strings.Cut(line, "  ")
		if f.written[name] != "" || !filepath.IsLocal(filepath.FromSlash(name)) || disk.Same(f.path(name), f.path(folded[strings.ToLower(name)])) {
			continue
		}
		if err := f.removeStale(name, hash); err != nil {
			return err
		}
	}
	return cache.WriteFile(f.path(ledgerFile), func(w io.Writer) error {
		for _, name := range slices.Sorted(maps.Keys(f.written)) {
			if _, err := fmt.Fprintf(w, "%s  %s\n", f.written[name], name); err != nil {
				return err
			}
		}
		return nil
	})
}

// removeStale spares a file that has been edited since: it is the teacher's now.
func (f *folder) removeStale(name, hash string) error {
	data, err := os.ReadFile(f.path(name))
	if unchanged := err == nil && hashOf(data) == hash; !unchanged {
		return nil
	}
	if err := os.Remove(f.path(name)); err != nil {
		return fmt.Errorf("cannot remove what an earlier run wrote: %w", err)
	}
	for dir := path.Dir(name); dir != "." && os.Remove(f.path(dir)) == nil; {
		dir = path.Dir(dir) // it was empty
	}
	return nil
}

func cannotWrite(path string, err error) error {
	return fmt.Errorf("cannot write %s: %w", path, disk.Cause(err))
}
