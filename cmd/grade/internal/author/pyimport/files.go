package pyimport

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
	"example.com/grade/cmd/grade/internal/author/pyimport/session"
	"example.com/grade/cmd/grade/internal/author/pyimport/translate"
	"example.com/grade/cmd/grade/internal/course"
)

// maxInline is the size up to which a file's content goes into the case file.
const maxInline = 256 << 10

// A shelf finds the input files that examples name.
type shelf struct {
	data []course.File // what every working folder has already
	// opened holds the names that some example passes to open.
	opened map[string]bool
}

func newShelf(data []course.File, items []*item) *shelf {
	s := &shelf{data: data, opened: map[string]bool{}}
	for _, it := range items {
		if _, texts := python.Mentions(it.Source); opens(it) {
			for _, text := range texts {
				s.opened[text] = true
			}
		}
	}
	return s
}

// find returns the first of the named files that is beside a source or where Dodona keeps it, or nil.
func find(source *session.Source, names ...string) ([]byte, error) {
	for _, name := range names {
		if !filepath.IsLocal(name) || strings.HasPrefix(path.Base(name), ".") || path.Ext(name) == ".py" {
			continue
		}
		for _, dir := range []string{".", "workdir", "media", "media/workdir", "../workdir", "../description"} {
			switch data, err := source.Beside(path.Join(dir, name)); {
			case errors.Is(err, fs.ErrNotExist):
			case err != nil:
				return nil, err
			case len(data) > maxInline:
				return nil, fmt.Errorf(
					"%s is too large for a case file; put it in the exercise's folder, and import again", names[0])
			case len(data) > 0 && isText(data):
				// Python reads text with LF line ends, whatever the file has.
				return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), nil
			default:
				return append([]byte{}, data...), nil
			}
		}
	}
	return nil, nil
}

func exists(source *session.Source, name string) bool {
	data, err := find(source, name)
	return data != nil || err != nil
}

func isText(data []byte) bool { return utf8.Valid(data) && !bytes.ContainsRune(data, 0) }

// A file is a name in the examples that stands for a file.
type file struct {
	thing
	content []byte // nil if it is not known
	err     error  // why it cannot be had
	given   bool   // it is one of the exercise's data files
	changes bool   // some example may have written it
	used    bool   // some example has named it
}

// looksLikeFile reports whether text ends as the names of data files do.
func looksLikeFile(text string) bool {
	const extensions = " .bin .csv .dat .fasta .html .in .json .log .md .out .pgm .ppm .tsv .txt .xml "
	return strings.Contains(extensions, " "+strings.ToLower(path.Ext(text))+" ") && !strings.ContainsAny(text, " :\n")
}

func opens(it *item) bool {
	names, _ := python.Mentions(it.Source)
	return slices.Contains(names, "open")
}

// filesOf returns the files that an example names.
func (f *flow) filesOf(it *item) (files []*file) {
	for _, tag := range it.Files {
		known := f.file(it, tag.Name, tag.Paths...)
		switch {
		case tag.Written:
		case tag.Content != nil:
			*known = file{thing: thing{name: tag.Name, group: &group{}}, content: []byte(*tag.Content)}
		case known.content == nil && known.err == nil && !known.given && !known.changes:
			known.err = fmt.Errorf("the file %s is not beside the source", tag.Name)
		}
		files = append(files, known)
	}
	_, texts := python.Mentions(it.Source)
	if texts = append(texts, it.Args...); it.Stdin != nil {
		texts = append(texts, strings.Split(*it.Stdin, "\n")...)
	}
	for _, text := range texts {
		isFile := f.files[text] != nil || looksLikeFile(text) ||
			path.Ext(text) != "" && (f.shelf.opened[text] || exists(it.source, text))
		if isFile && !slices.Contains(files, f.file(it, text)) {
			files = append(files, f.file(it, text))
		}
	}
	return files
}

func (f *flow) file(it *item, name string, paths ...string) *file {
	if f.files[name] == nil {
		known := &file{thing: thing{name: name, group: &group{}}}
		known.given = slices.ContainsFunc(f.shelf.data, func(data course.File) bool { return data.Name == name })
		if !known.given {
			known.content, known.err = find(it.source, append([]string{name}, paths...)...)
		}
		f.files[name] = known
	}
	return f.files[name]
}

// showsFile takes print(open(name).read()) as the way that a statement gives
// an input file, unless an earlier example may have written that file.
func (f *flow) showsFile(it *item) bool {
	if len(it.statements) != 1 || it.statements[0].Callee() != "print" || len(it.statements[0].Items) < 2 || it.Script {
		return false
	}
	name, binary := translate.ReadsFile(it.statements[0].Items[1])
	if name == nil || name.Kind != python.String || binary {
		return false
	}
	f.filesOf(it)
	shown := f.file(it, name.Text)
	if shown.changes || shown.used && strings.TrimSuffix(string(shown.content), "\n") != it.Shown {
		return false
	}
	if shown.content == nil && !shown.given {
		shown.content, shown.err = []byte(it.Shown+"\n"), nil
	}
	it.skipped = "it shows an input file, which the steps that use it are given"
	return true
}

// attach gives a step the files that it reads and is to write.
func (f *flow) attach(it *item, files []*file) error {
	for _, file := range files {
		i := slices.IndexFunc(it.Files, func(tag session.File) bool { return tag.Name == file.name && tag.Written })
		switch {
		case i >= 0:
			it.Wrote = append(it.Wrote, course.File{Name: file.name, Data: []byte(*it.Files[i].Content)})
		case file.changes, file.given, file.used && opens(it):
		case file.err != nil:
			return file.err
		case file.content != nil:
			it.files = append(it.files, course.File{Name: file.name, Data: file.content})
			if file.used {
				it.Notes = append(it.Notes,
					"a call that shows a result is taken not to change the files that it is given")
			}
		case it.Error == nil && it.Translation.Exit == nil && !f.shelf.opened[file.name]:
			it.Notes = append(it.Notes,
				"there is no "+file.name+" beside the source; if a step reads it, put it in the exercise's folder")
		}
	}
	return nil
}

// touch records that an example has used the file. It may have written it if
// the file was not there, if the example shows nothing, or if it is looked at later.
func (f *file) touch(it *item) {
	if f.changes {
		return
	}
	absent := f.content == nil && f.err == nil && !f.given
	mute := it.Shown == "" && !strings.HasPrefix(it.Source, "assert")
	f.changes = absent && it.Error == nil || mute || f.used && opens(it)
	if f.group, f.used = it.group, true; !it.runs {
		f.group = &group{spoiler: it}
	}
}
