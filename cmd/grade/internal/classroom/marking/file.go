package marking

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/robustio"

	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/host/disk"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/escape"
	"example.com/grade/cmd/grade/internal/text/textfile"
)

const (
	// Folder is where the markers' files are, in the folder of a class's marks.
	Folder = "review"

	extension   = ".jsonl"
	version     = 1
	maxFileSize = 256 << 20
)

// A head is the line that starts a marker's file. Files that were joined end to end have several.
type head struct {
	Version int    `json:"version"`
	Marker  string `json:"marker"`
}

// Log is the edits of all markers.
type Log struct {
	// Edits are those that no other replaces, in the order in which they were made. Removals
	// are not among them.
	Edits []*Edit

	byWork map[roster.Slot][]*Edit
}

// Path returns the file in dir that holds a marker's edits.
func Path(dir, marker string) string { return filepath.Join(dir, escape.FileName(marker)+extension) }

// Files lists the markers' files in dir, which need not exist.
func Files(dir string) ([]fs.DirEntry, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot read %s: %w", dir, disk.Cause(err))
	}
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool {
		return strings.HasPrefix(e.Name(), ".") || !strings.EqualFold(filepath.Ext(e.Name()), extension)
	}), nil
}

// Read reads every marker's file in dir. An edit that several files hold counts once. A line
// that cannot be read is a [*diag.Error], since leaving it out would change a mark.
func Read(dir string) (*Log, error) {
	files, err := Files(dir)
	if err != nil {
		return nil, err
	}
	var all []*Edit
	for _, file := range files {
		path := filepath.Join(dir, file.Name())
		text, err := readText(path)
		if err != nil {
			return nil, err
		}
		edits, err := parse(path, text)
		if err != nil {
			return nil, err
		}
		all = append(all, edits...)
	}
	return newLog(all), nil
}

func byTime(a, b *Edit) int { return a.Time.Compare(b.Time) }

func newLog(all []*Edit) *Log {
	slices.SortStableFunc(all, byTime)
	gone := map[string]bool{}
	for _, e := range all {
		for _, id := range e.Replaces {
			gone[id] = true
		}
	}

	l := &Log{byWork: map[roster.Slot][]*Edit{}}
	for _, e := range all {
		if !gone[e.ID] && e.Kind != Removal {
			work := roster.Slot{Student: e.Student, Exercise: e.Exercise}
			l.Edits, l.byWork[work], gone[e.ID] = append(l.Edits, e), append(l.byWork[work], e), true
		}
	}
	return l
}

// readText returns a file as UTF-8 with line feeds, however an editor or git has saved it.
func readText(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > maxFileSize) {
		return nil, fmt.Errorf("%s is not a plain file of at most %d MB", path, maxFileSize>>20)
	}
	data, err := robustio.ReadFile(path)
	if err == nil {
		data, err = textfile.Decode(data)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, disk.Cause(err))
	}
	return data, nil
}

func parse(path string, text []byte) (edits []*Edit, err error) {
	var current head
	for i, line := range bytes.Split(text, []byte("\n")) {
		// Both sides of a conflict in git hold edits that were made, so both count.
		if line = bytes.TrimSpace(line); len(line) == 0 || isGitMarker(line) {
			continue
		}

		var entry struct {
			head
			Edit
		}
		err := json.Unmarshal(line, &entry)
		switch {
		case entry.Version > version:
			err = fmt.Errorf("it is of version %d, which needs a newer grade", entry.Version)
		case err != nil:
		case entry.Version > 0:
			current = entry.head
			continue
		case current.Version == 0:
			err = fmt.Errorf(`the file must start with {"version":%d,"marker":"NAME"}`, version)
		default:
			err = entry.Check()
		}
		if err != nil {
			return nil,
				diag.Errorf(diag.Pos{File: path, Line: i + 1, Col: 1}, "this line cannot be read as an edit: %v", err)
		}
		entry.Edit.Marker = current.Marker
		edits = append(edits, &entry.Edit)
	}
	return edits, nil
}

func isGitMarker(line []byte) bool {
	const length = 7
	return bytes.ContainsAny(line[:1], "<=>|") && bytes.HasPrefix(line, bytes.Repeat(line[:1], length))
}

// Append adds edits to the marker's file in dir: all of them, or after an error none. When it
// returns, they are on the disk. Nobody else may write that file at the same time.
func Append(dir, marker string, edits []*Edit) error {
	path := Path(dir, marker)
	old, err := readText(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}

	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if old = bytes.TrimSpace(old); len(old) > 0 {
		text.Write(append(old, '\n'))
	} else if err := encoder.Encode(head{version, marker}); err != nil {
		return err
	}
	for _, e := range edits {
		if err := cmp.Or(e.Check(), encoder.Encode(e)); err != nil {
			return err
		}
	}

	if err := replaceFile(path, text.Bytes()); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, disk.Cause(err))
	}
	return nil
}

// replaceFile writes beside path and renames. Unlike the files that a run can make again, the
// data is flushed first, so that a power cut leaves the old file or the new.
func replaceFile(path string, data []byte) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	temporary := filepath.Join(dir, "."+filepath.Base(path)+".tmp")
	f, err := os.Create(temporary)
	if err != nil {
		return err
	}

	_, err = f.Write(data)
	if err = cmp.Or(err, f.Sync(), f.Close()); err == nil {
		err = robustio.Rename(temporary, path)
	}
	if err != nil {
		_ = os.Remove(temporary) // the first error is the one to tell
		return err
	}
	if folder, err := os.Open(dir); err == nil {
		_, _ = folder.Sync(), folder.Close() // not every system can flush a folder
	}
	return nil
}
