package batch

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/host/disk"
)

// skipper returns the test for folders in path that are no students, because
// this run or another wrote them.
func (o *Output) skipper(path string) func(dir string) bool {
	root, _ := filepath.Abs(path) // if this fails, so does reading it
	var own, around []fs.FileInfo
	for _, dir := range o.folders() {
		if info, err := os.Stat(dir); err == nil {
			own = append(own, info)
		}
		for dir, _ = filepath.Abs(dir); dir != filepath.Dir(dir); {
			dir = filepath.Dir(dir)
			if info, err := os.Stat(dir); err == nil {
				around = append(around, info)
			}
		}
	}
	var skip func(dir string) bool
	skip = func(dir string) bool {
		info, err := os.Stat(dir)
		same := func(other fs.FileInfo) bool { return os.SameFile(info, other) }
		switch {
		case err != nil:
			return false
		case slices.ContainsFunc(own, same):
			return true
		case slices.ContainsFunc(around, same): // such as shards/, in --out shards/1
			return holdsOnly(dir, func(name string) bool { return skip(filepath.Join(dir, name)) || isOutput(filepath.Join(dir, name)) })
		}
		return filepath.Dir(dir) == root && (isOutput(dir) || holdsShards(dir))
	}
	return skip
}

// spareStudents refuses to make an output folder of one in path that holds work,
// since its student would then be skipped.
func (o *Output) spareStudents(path string) error {
	for _, dir := range o.folders() {
		if _, err := os.Stat(filepath.Join(dir, ledgerFile)); err != nil && liesIn(dir, path) && holdsWork(dir) {
			return fmt.Errorf("%s holds work that is to be graded: let the output go to another folder", dir)
		}
	}
	return nil
}

func liesIn(dir, outer string) bool {
	for dir, _ = filepath.Abs(dir); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if disk.Same(filepath.Dir(dir), outer) {
			return true
		}
	}
	return false
}

func holdsWork(dir string) (found bool) {
	_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error { // what cannot be read shows on writing
		if found = slices.Contains([]string{".go", ".zip"}, strings.ToLower(filepath.Ext(path))); found {
			return fs.SkipAll
		}
		return nil
	})
	return found
}

// isOutput reports whether dir holds a run's files and nothing else, so that
// nobody's work can be lost with it.
func isOutput(dir string) bool {
	ledger, err := os.ReadFile(filepath.Join(dir, ledgerFile))
	return err == nil && holdsOnly(dir, func(name string) bool {
		return slices.Contains(ownNames, name) || strings.Contains(string(ledger), "  "+name+"\n") || strings.Contains(string(ledger), "  "+name+"/")
	})
}

func holdsShards(dir string) bool {
	found := false
	return holdsOnly(dir, func(name string) bool {
		_, err := os.Lstat(filepath.Join(dir, name, sourcesFile))
		found = true
		return err == nil && isOutput(filepath.Join(dir, name))
	}) && found
}

func holdsOnly(dir string, fits func(name string) bool) bool {
	entries, err := os.ReadDir(dir)
	return err == nil && !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !strings.HasPrefix(e.Name(), ".") && !fits(e.Name()) })
}
