package casefile

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/host/disk"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/textfile"
)

// content reads the text of `stdin` or `output`. That is written in place, or stands in the
// file that {file: PATH} names.
func (p *parser) content(f field) string {
	ref, ok := p.fileReference(f.value)
	if !ok {
		return p.text(f)
	}
	_, data := p.namedFile(ref)
	return string(decodeIfText(data))
}

// fileContent is like content, for a file in the working folder. Such a file may be binary, so
// it is decoded only if it is UTF-8 or has the byte order mark of UTF-16.
func (p *parser) fileContent(f field) []byte {
	ref, ok := p.fileReference(f.value)
	if !ok {
		return []byte(p.text(f))
	}
	_, data := p.namedFile(ref)
	if utf8.Valid(data) || bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff")) {
		return decodeIfText(data)
	}
	return data
}

// decodeIfText returns data as UTF-8 with LF line ends, or unchanged if it is not text.
func decodeIfText(data []byte) []byte {
	if text, err := textfile.Decode(data); err == nil {
		return text
	}
	return data
}

// fileReference returns the `file` field if n has the form {file: PATH}.
func (p *parser) fileReference(n *node) (field, bool) {
	if !n.isMapping() {
		return field{}, false
	}
	fields := p.fields(n)
	if !slices.ContainsFunc(fields, func(f field) bool { return f.name() == "file" }) {
		return field{}, false
	}
	return p.mapping(n, referenceLevel).get("file")
}

// wantFile reads the expected value from the YAML file that `want_file` names.
func (p *parser) wantFile(f field) *course.Literal {
	before := len(p.errs)
	name, data := p.namedFile(f)
	if p.namesOnly {
		return &course.Literal{Text: name}
	}

	text, err := textfile.Decode(data)
	if err != nil {
		p.errorf(f.value.pos, "cannot read %s: %v", name, err)
	}
	if len(p.errs) > before || p.faulty[f.value.pos] || p.overLimit {
		return &course.Literal{}
	}
	return new(p.literalDocument(string(text), diag.Pos{File: name, Line: 1, Col: 1}))
}

// namedPath returns the path in the course of a file that a case file names.
func namedPath(written string) string {
	return path.Join(Dir, strings.ReplaceAll(strings.TrimSpace(written), `\`, "/"))
}

// namedFile returns the path in the course and the contents of the file that f names. The file
// must be inside [Dir]. It is read once, but counts towards [MaxTotalSize] each time that it
// is named.
func (p *parser) namedFile(f field) (name string, data []byte) {
	written := p.scalar(f)
	name = namedPath(written)
	if !strings.HasPrefix(name, Dir+"/") || strings.HasPrefix(written, "/") || strings.Contains(written, ":") {
		p.errorf(f.value.pos, "%q is not a file inside %s/; write its path from there, such as groot/in.txt",
			excerpt(written), Dir)
		return name, nil
	}

	if p.namesOnly {
		p.files[name] = nil
	}
	data, known := p.files[name]
	if !known && p.filesSize <= MaxTotalSize {
		err := fs.ErrNotExist
		if p.fsys != nil {
			data, err = ReadFile(p.fsys, name, MaxFileSize)
		}
		if errors.Is(err, fs.ErrNotExist) {
			p.errorf(f.value.pos, "there is no file %q; a path starts in %s/", name, Dir)
			return name, nil
		} else if err != nil {
			p.errorf(f.value.pos, "cannot read %q: %v", name, disk.Cause(err))
			return name, nil
		}
		p.files[name] = data
	}

	if p.filesSize += len(data); p.filesSize > MaxTotalSize {
		p.errorf(f.value.pos, "the files that the cases name are over the limit of %s together",
			FormatSize(MaxTotalSize))
		return name, nil
	}
	return name, data
}

// namedContents reads `files` or `wrote`.
func (p *parser) namedContents(f field) []course.File {
	var files []course.File
	isFolder := map[string]bool{} // by name in lower case: some file systems ignore case
	for _, entry := range p.entries(f, "in.txt: some text") {
		name := strings.TrimPrefix(entry.name(), "./")
		if !isPortableName(name) {
			p.errorf(entry.key.pos,
				"%q is not a safe file name; write one inside the working folder that every system allows, "+
					"such as data/in.txt", excerpt(name))
		} else if !claim(isFolder, strings.ToLower(name)) {
			p.errorf(entry.key.pos,
				"%q clashes with an earlier file or folder here; letter case does not tell them apart", excerpt(name))
		}
		p.checkDelimiters(entry.key)
		files = append(files, course.File{Name: name, Data: p.fileContent(entry)})
	}
	return files
}

// claim adds a file and its folders to isFolder. It reports false if the name is taken, or if
// one of its folders is already a file.
func claim(isFolder map[string]bool, name string) bool {
	if _, taken := isFolder[name]; taken {
		return false
	}
	isFolder[name] = false
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if folder, taken := isFolder[dir]; taken && !folder {
			return false
		}
		isFolder[dir] = true
	}
	return true
}

// isPortableName reports whether name stays inside a folder, and means the
// same on Linux, macOS and Windows.
func isPortableName(name string) bool {
	if !fs.ValidPath(name) || len(name) > 200 || strings.ContainsAny(name, `\:*?"<>|`) ||
		strings.ContainsFunc(name, unicode.IsControl) {
		return false
	}
	for part := range strings.SplitSeq(strings.ToUpper(name), "/") {
		stem, _, _ := strings.Cut(part, ".")
		numbered := len(stem) == 4 && (stem[:3] == "COM" || stem[:3] == "LPT") && unicode.IsDigit(rune(stem[3]))
		if numbered || slices.Contains([]string{"CON", "PRN", "AUX", "NUL"}, stem) ||
			strings.TrimRight(part, ". ") != part {
			return false
		}
	}
	return true
}
