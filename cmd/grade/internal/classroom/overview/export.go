package overview

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"go/parser"
	"go/token"
	"path"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/escape"
)

const starterFile = "starter/starter.go"

// ExportSources puts the class's code in a layout that Dolos and JPlag both read:
//
//	<exercise>/info.csv                  dolos run -l go <exercise>/info.csv
//	<exercise>/starter/starter.go        jplag -l go -bc <exercise>/starter <exercise>/submissions
//	<exercise>/submissions/<student>.go
//
// starter returns an exercise's skeleton, which both tools then ignore.
func ExportSources(put Put, report *result.Report, sources Sources, starter func(exercise string) []course.File) error {
	t := newTable(report)
	names := make([]string, len(t.exercises))
	for e, ex := range t.exercises {
		names[e] = ex.name
	}
	for e, folder := range fileNames(names) {
		putInFolder := func(name string, data []byte) error { return put(path.Join(folder, name), data) }
		if err := exportExercise(putInFolder, t, e, sources, starter(names[e])); err != nil {
			return err
		}
	}
	return nil
}

func exportExercise(put Put, t table, e int, sources Sources, starter []course.File) error {
	info := [][]string{{"filename", "full_name", "label", "created_at", "ignored"}}
	if len(starter) > 0 {
		if err := put(starterFile, joinSources(starter)); err != nil {
			return err
		}
		info = append(info, []string{starterFile, "starter code", "starter", "", "true"})
	}
	for i, name := range t.studentFileNames() {
		r := t.rows[i].results[e]
		if r == nil || r.Status == result.StatusMissing {
			continue
		}
		files, err := sources(r)
		if err != nil {
			return fmt.Errorf("exporting %s of %q: %w", r.Exercise, r.Student, err)
		}
		if len(files) == 0 {
			continue
		}
		file := "submissions/" + name + ".go"
		if err := put(file, joinSources(files)); err != nil {
			return err
		}
		info = append(info, infoRecord(file, r))
	}
	// No byte order mark: Dolos would not find the first heading.
	var buf bytes.Buffer
	if err := csv.NewWriter(&buf).WriteAll(info); err != nil {
		return err
	}
	return put("info.csv", buf.Bytes())
}

func infoRecord(file string, r *result.Result) []string {
	label := string(r.Status)
	if r.Late {
		label += " (late)"
	}
	if r.Adjustment != nil {
		label += " (adjusted)"
	}
	created := ""
	if !r.Submitted.IsZero() {
		created = r.Submitted.Format("2006-01-02 15:04:05 -0700")
	}
	return []string{file, escape.Cell(r.Student), label, created, "false"}
}

// joinSources makes one file of several, since Dolos compares files. JPlag
// parses it, so it keeps to Go's grammar: one package clause, then all imports,
// then the rest. A file that does not parse that far goes in as it is.
func joinSources(files []course.File) []byte {
	if len(files) == 1 {
		return files[0].Data
	}
	var head, body []byte
	for _, file := range files {
		clause, imports, rest := splitSource(file.Data)
		if len(head) == 0 {
			head = slices.Clone(clause)
		}
		head = append(head, imports...)
		body = fmt.Appendf(body, "\n\n// %s\n%s", escape.Line(file.Name), rest)
	}
	return append(head, body...)
}

func splitSource(source []byte) (clause, imports, rest []byte) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", source, parser.ImportsOnly|parser.SkipObjectResolution)
	if err != nil {
		return nil, nil, source
	}
	offset := fset.File(file.Package).Offset
	clauseEnd, importsEnd := offset(file.Name.End()), offset(file.End())
	rest = bytes.TrimLeft(source[importsEnd:], "; \t")
	return source[:clauseEnd], source[clauseEnd:importsEnd], rest
}
