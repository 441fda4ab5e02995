package lms

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/classroom/lms/archive"
	"example.com/grade/cmd/grade/internal/engine/submission"
	"example.com/grade/cmd/grade/internal/engine/submission/filename"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// The limits on what one student hands in, besides [submission.MaxSource].
const (
	maxArchive  = 100 << 20 // one archive, packed
	maxUnpacked = 200 << 20 // all that is read
	maxTestdata = 32 << 20  // the files in testdata folders
	maxSources  = 2000      // Go files in one attempt
	maxEntries  = 50_000
	maxDepth    = 40 // folders in folders
	maxNesting  = 4  // archives in archives
)

func errTooMany() error {
	return i18n.Errorf("it holds more than %d files", "er zitten meer dan %d bestanden in", maxEntries)
}

func errTooLarge(limit int64) error {
	return i18n.Errorf("it is larger than %d MB", "het is groter dan %d MB", limit>>20)
}

// unpack opens the archive n, whose content is data, as a folder. What it must inflate
// at once is taken from room.
func unpack(ctx context.Context, n *node, data []byte, room *int64) (*node, error) {
	r := archive.Reader{MaxEntries: maxEntries, Room: *room, Wanted: isWorthReading}
	entries, err := r.Read(ctx, data, strings.TrimSuffix(n.name, path.Ext(n.name)))
	switch *room = r.Room; {
	case errors.Is(err, archive.ErrTooMany):
		return nil, errTooMany()
	case errors.Is(err, archive.ErrTooLarge):
		return nil, errTooLarge(maxUnpacked)
	case err != nil:
		return nil, err
	}
	return folderOf(n.stem(), entries), nil
}

// isWorthReading reports whether a walker may open the file at that path in an archive.
func isWorthReading(name string) bool {
	names := splitPath(name)
	return filename.Classify(name) != filename.Other ||
		slices.Contains(names, submission.GoMod) || slices.Contains(names, submission.Testdata)
}

// folderOf returns a folder with the entries of an archive.
func folderOf(name string, entries []archive.Entry) *node {
	t := newTree(name)
	for _, entry := range entries {
		switch {
		case entry.Type.IsDir():
			t.add(entry.Name, folderNode, nil)
		case entry.Type&fs.ModeSymlink != 0:
			t.add(entry.Name, linkNode, nil)
		default:
			t.add(entry.Name, fileNode, entry.Open)
		}
	}
	return t.finish()
}
