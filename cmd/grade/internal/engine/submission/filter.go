package submission

import (
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/text/i18n"
	"example.com/grade/cmd/grade/internal/text/textfile"
)

// A filter is one way to tell which files are the solution.
type filter struct {
	// kind selects the files that the filter looks at.
	kind kind
	// accept says whether to take a file, and what to note about that.
	accept func(f course.File) (take bool, note i18n.Text)
}

// filters are tried in order, until one finds source.
var filters = [...]filter{
	{kindGo, asGoWould},
	{kindGo, unlessBlank},
	{kindTest, unlessRealTest},
	{kindMisnamed, ifGoSource},
	{kindGo, func(course.File) (bool, i18n.Text) { return true, i18n.Text{} }}, // only blank files are left
}

// maxExpansion is the most bytes on disk for one byte of source: CRLF in UTF-32.
const maxExpansion = 8

// take makes a submission of the entries that f accepts. It stops reading as soon
// as the source is past limit. It counts decoded bytes, so that the way a file was
// saved never changes the verdict.
func (f filter) take(entries []entry, limit int64) (sub course.Submission, err error) {
	most := (min(limit, 1<<40) + 2) * maxExpansion // even with a byte order mark, this is too much
	size := int64(0)
	for _, e := range entries {
		if e.kind != f.kind {
			continue
		}
		raw, err := e.read(most)
		if err != nil {
			return course.Submission{}, err
		}
		text, undecodable := textfile.Decode(raw)
		if undecodable != nil {
			text = raw
		}

		take, note := f.accept(course.File{Name: e.name, Data: text})
		if !note.IsZero() {
			sub.Notes = append(sub.Notes, note)
		}
		if !take {
			continue
		}

		size += int64(len(text))
		switch cutShort := int64(len(raw)) == most; {
		case cutShort || size > limit && undecodable == nil:
			return course.Submission{Refusal: i18n.T(
				"the source code is too large: all files together may hold %d bytes",
				"de broncode is te groot: alle bestanden samen mogen %d bytes bevatten", limit)}, nil
		case undecodable != nil:
			return course.Submission{Refusal: i18n.T("%s: %v", "%s: %v", e.name, undecodable)}, nil
		}
		sub.Files = append(sub.Files, course.File{Name: e.name, Data: text})
	}
	return sub, nil
}

// asGoWould accepts a file that the go command would build, unless it is blank.
func asGoWould(f course.File) (bool, i18n.Text) {
	if isBlank(f) {
		return false, i18n.T("%s is left out, because it is empty", "%s telt niet mee, want het is leeg", f.Name)
	}
	if reason := whyGoSkips(f); !reason.IsZero() {
		return false, i18n.T("%s is left out, because %v", "%s telt niet mee, omdat %v", f.Name, reason)
	}
	return true, i18n.Text{}
}

// unlessBlank accepts any file that is not blank, even one that the go command
// would skip.
func unlessBlank(f course.File) (bool, i18n.Text) {
	if isBlank(f) {
		return asGoWould(f)
	}
	return true, takenAnyway(f, whyGoSkips(f))
}

// unlessRealTest accepts a file that has a test's name but holds a solution. That
// happens when it was called test.go, and a learning platform put a name before
// that.
func unlessRealTest(f course.File) (bool, i18n.Text) {
	if !isSolution(f) {
		return false, i18n.Text{}
	}
	return true, takenAnyway(f, i18n.T("its name ends in _test.go", "de naam op _test.go eindigt"))
}

// ifGoSource accepts a file with another extension that holds a solution.
func ifGoSource(f course.File) (bool, i18n.Text) {
	if !isSolution(f) {
		return false, i18n.Text{}
	}
	return true, takenAnyway(f, i18n.T("its name does not end in .go", "de naam niet op .go eindigt"))
}

// takenAnyway returns the note for a file that is graded although Go would skip it.
func takenAnyway(f course.File, reason i18n.Text) i18n.Text {
	return i18n.T(
		"%s is graded, though Go itself would skip it, because %v",
		"%s wordt nagekeken, al zou Go zelf het overslaan, omdat %v", f.Name, reason)
}
