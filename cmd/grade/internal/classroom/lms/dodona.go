package lms

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"maps"
	"path"
	"slices"
	"time"

	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/engine/submission/filename"
	"example.com/grade/cmd/grade/internal/text/textfile"
)

// dodona lists its files in info.csv. For an export without one, see
// [Export.dodonaFolders].
var dodona = platform{
	id:                 roster.Dodona,
	listByIndex:        (*Export).listDodona,
	attemptPerExercise: true,
	whyNoTimes:         "this export has no times; export it with info.csv",
}

// listDodona reads an export by its info.csv, or returns nil if it has none.
func (e *Export) listDodona(children []*node) []*person {
	info := child(children, "info.csv")
	if info == nil || info.kind != fileNode {
		return nil
	}
	rows, err := readInfo(info)
	if err != nil {
		e.warnf("info.csv was not used: %v", err)
	}
	if len(rows) == 0 || !slices.Contains(rows[0], "filename") || !slices.Contains(rows[0], "full_name") {
		return nil
	}
	files := map[string]*node{}
	indexFiles(files, "", children, 0)
	delete(files, info.name)
	listed := map[string]bool{}
	var r register
	for _, row := range rows[1:] {
		cell := func(column string) string {
			if i := slices.Index(rows[0], column); i >= 0 && i < len(row) {
				return decodeName(row[i])
			}
			return ""
		}
		l := label{file: cell("filename"), attempt: cell("filename"), time: e.dodonaTime(cell("created_at")), student: roster.Student{
			Platform: roster.Dodona, FullName: cell("full_name"), ID: cell("id"), Username: cell("username"), Email: cell("email"),
		}}
		n := files[l.file]
		if n == nil { // it fails when opened, which is no fault of the student's
			n = &node{name: path.Base(l.file), content: absent}
		}
		listed[l.file] = true
		r.person(l.key(), l.student).add(l, n)
	}
	if maps.DeleteFunc(files, func(name string, _ *node) bool { return listed[name] }); len(files) > 0 {
		e.warnf("not in info.csv, and skipped: %s", filename.ListSome(slices.Collect(maps.Keys(files))))
	}
	if len(r.people) > 0 {
		e.Platform = roster.Dodona
	}
	return r.people
}

func absent() (io.ReadCloser, error) {
	return nil, errors.New("info.csv lists it, but it is not in the export")
}

func readInfo(info *node) ([][]string, error) {
	data, cut, err := info.read(maxArchive)
	if err != nil {
		return nil, err
	}
	if cut {
		return nil, errTooLarge(maxArchive)
	}
	text := textfile.Text(data)
	r := csv.NewReader(bytes.NewReader(text))
	if header, _, _ := bytes.Cut(text, []byte("\n")); !bytes.Contains(header, []byte(",")) {
		r.Comma = ';' // saved again by a Dutch spreadsheet
	}
	r.FieldsPerRecord = -1
	return r.ReadAll()
}

func indexFiles(files map[string]*node, dir string, children []*node, depth int) {
	for _, n := range children {
		if n.kind != folderNode {
			files[path.Join(dir, n.name)] = n
		} else if depth < maxDepth {
			indexFiles(files, path.Join(dir, n.name), n.visible(), depth+1)
		}
	}
}

func (e *Export) dodonaTime(text string) time.Time {
	for _, layout := range []string{"2006-01-02 15:04:05 -0700", "2006-01-02 15:04:05 UTC", time.RFC3339} {
		if t, err := time.Parse(layout, text); err == nil {
			return t
		}
	}
	t, err := time.ParseInLocation(time.DateTime, text, e.zone)
	if err != nil && text != "" {
		e.warnf("info.csv: the time %q was not understood, so that submission counts as the earliest and as in time", text)
	}
	return t
}
