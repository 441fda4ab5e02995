package adopt

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/author/pyimport"
	"example.com/grade/cmd/grade/internal/author/pyimport/dodona"
	"example.com/grade/cmd/grade/internal/author/pyimport/session"
	"example.com/grade/cmd/grade/internal/author/pyimport/statement"
	"example.com/grade/cmd/grade/internal/author/scaffold"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/casefile"
	"example.com/grade/cmd/grade/internal/course/store"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// findDodona finds the exercises of a Dodona repository. Its pages to read are none.
func findDodona(_ context.Context, j *job) (candidates []candidate, err error) {
	dirs, err := dodona.Find(j.source)
	for _, dir := range dirs {
		e, err := dodona.Open(j.source, dir, string(cmp.Or(j.Lang, i18n.English)))
		if err == nil && e.IsReading() {
			continue
		}
		candidates = append(candidates,
			candidate{dir: dir, convert: func(ctx context.Context, name string) (*draft, error) {
				if err != nil {
					return nil, err
				}
				return j.fromDodona(ctx, e, name)
			}})
	}
	return candidates, err
}

func (j *job) fromDodona(ctx context.Context, e *dodona.Exercise, name string) (*draft, error) {
	original, err := readDodona(e, name)
	if err != nil {
		return nil, err
	}
	converted, err := pyimport.Convert(ctx, j.grader.Toolchain(), original)
	if err != nil {
		return nil, err
	}

	imported := converted.Imported
	d := &draft{caseFile: imported.YAML, Findings: Findings{Steps: imported.Steps, Kept: imported.Translated}}
	if d.Leftovers = summarize(imported.Leftovers); imported.Cases == 0 {
		return d, errors.New("none of its tests can be kept: " + append(d.Leftovers, "they expect nothing")[0])
	}
	for _, note := range imported.Notes {
		d.Checks = append(d.Checks, note.Text)
	}
	d.Checks = append(d.Checks, converted.Checks...)

	readme := course.File{Name: "README.md", Data: []byte(converted.Statement)}
	d.exercise = slices.Concat(converted.Skeleton, []course.File{readme}, original.Data)
	d.addMedia(e, original.Statement.Links())
	if j.solutions != nil {
		d.reference, err = store.GoFiles(j.solutions, e.Dir)
	}
	return d, err
}

func readDodona(e *dodona.Exercise, name string) (o pyimport.Original, err error) {
	o = pyimport.Original{
		Name: name, Title: cmp.Or(e.Title(), name), Package: scaffold.PackageName(name), Lang: i18n.Lang(e.Language),
	}
	if o.Tests.Sources, err = e.Tests(); err != nil {
		return o, err
	}
	if o.Tests.Solution, err = e.Solution(); err != nil {
		return o, err
	}
	if o.Starter, err = e.Boilerplate(); err != nil {
		return o, err
	}
	if o.Data, err = workdir(e); err != nil {
		return o, err
	}

	text, isHTML, err := e.Description()
	if err != nil || !isHTML {
		o.Statement = statement.FromMarkdown(text)
		return o, err
	}
	o.Statement, err = statement.FromHTML(text)
	return o, err
}

// workdir returns the files that Dodona puts in the working folder of every test.
func workdir(e *dodona.Exercise) (files []course.File, err error) {
	dir := path.Join(e.Dir, "workdir")
	err = fs.WalkDir(e.Files, dir, func(file string, entry fs.DirEntry, err error) error {
		name := strings.TrimPrefix(file, dir+"/")
		if errors.Is(err, fs.ErrNotExist) ||
			err == nil && (entry.IsDir() || !dodona.MayCopy(e.Files, file) || !store.IsData(name)) {
			return nil
		} else if err != nil {
			return err
		}
		data, err := casefile.ReadFile(e.Files, file, session.MaxSize)
		files = append(files, course.File{Name: name, Data: data})
		return err
	})
	return files, err
}

// addMedia adds the files that the statement shows or links to.
func (d *draft) addMedia(e *dodona.Exercise, names []string) {
	const maxData = 1 << 20 // whatever is no image is copied into the working folder of every case
	for _, name := range names {
		if slices.ContainsFunc(d.exercise, func(f course.File) bool { return strings.EqualFold(f.Name, name) }) {
			continue
		}
		file := path.Join(e.Dir, "description", name)
		data, err := casefile.ReadFile(e.Files, file, session.MaxSize)
		if err != nil || !dodona.MayCopy(e.Files, file) || store.IsData(name) && len(data) > maxData {
			d.Checks = append(d.Checks, "the statement links to "+name+", which is not copied")
			continue
		}
		d.exercise = append(d.exercise, course.File{Name: name, Data: data})
	}
}

// summarize returns a line for each reason among the remarks, with the place where it first comes.
func summarize(remarks []pyimport.Remark) (lines []string) {
	count := map[string]int{}
	var firsts []pyimport.Remark
	for _, r := range remarks {
		if count[r.Text]++; count[r.Text] == 1 {
			firsts = append(firsts, r)
		}
	}
	for _, r := range firsts {
		place := r.String()
		if more := count[r.Text] - 1; more > 0 {
			place += fmt.Sprintf(" and %d more", more)
		}
		lines = append(lines, fmt.Sprintf("%s (%s)", r.Text, place))
	}
	return lines
}
