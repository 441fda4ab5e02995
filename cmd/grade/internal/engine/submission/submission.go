// Package submission decides which of a student's files make up the submission for
// an exercise. It leaves out what is not part of a solution, and notes any choice
// that a student might not expect. The same files give the same submission on
// every machine.
//
// There are two ways in. [Path] reads a file or folder that the user pointed at
// for one exercise, as grade check does, and takes the files that Go itself would
// build (filter.go). [Upload.Choose] searches all that a student handed in, as
// grade batch does: it tells by names and declarations which exercise each file is
// for (catalog.go, source.go), and takes the likeliest answer with the files that
// belong to it (choose.go). [Files] then turns that choice into a submission, by
// the rules of Path.
package submission

import (
	"cmp"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// Files makes a submission of files that are in memory, by the same rules as
// [Path]. It decodes their text, and keeps their names, which may hold folders.
// dir becomes the submission's Dir.
func Files(dir string, files []course.File, limits course.Limits) course.Submission {
	entries := make([]entry, len(files))
	for i, f := range files {
		read := func(most int64) ([]byte, error) { return f.Data[:min(int64(len(f.Data)), most)], nil }
		entries[i] = entry{name: f.Name, kind: kindOf(f.Name), read: read}
	}
	sub, _ := gather(entries, limits) // memory can always be read
	sub.Dir = dir
	if isEmpty(sub) {
		sub.Notes = append(sub.Notes, noSource(entries))
	}
	return sub
}

// entry is a file that has not been read yet.
type entry struct {
	name string
	kind kind
	read func(most int64) ([]byte, error) // returns at most that many bytes
}

// isEmpty reports whether sub has neither files nor a refusal.
func isEmpty(sub course.Submission) bool { return len(sub.Files) == 0 && sub.Refusal.IsZero() }

// noSource returns the note for entries among which no solution was found.
func noSource(entries []entry) i18n.Text {
	if slices.ContainsFunc(entries, func(e entry) bool { return e.kind == kindTest }) {
		return i18n.T(
			"there are only tests (_test.go files), and no solution",
			"er zijn alleen tests (_test.go-bestanden), en geen oplossing")
	}
	return i18n.T("there is no .go file", "er is geen .go-bestand")
}

// gather makes a submission of the entries, which it sorts by name. It takes the
// files that Go itself would build and, if there are none, the next best.
func gather(entries []entry, limits course.Limits) (course.Submission, error) {
	slices.SortStableFunc(entries, func(a, b entry) int { return strings.Compare(a.name, b.name) })
	if i := slices.IndexFunc(entries, func(e entry) bool { return e.kind == kindForeign }); i >= 0 {
		return course.Submission{Refusal: i18n.T(
			"%s is not allowed: a solution is written in Go only, without C, assembly or compiled code",
			"%s is niet toegestaan: je schrijft een oplossing alleen in Go, zonder C, assembly of gecompileerde code",
			entries[i].name)}, nil
	}

	limit := cmp.Or(limits.Source, course.DefaultLimits.Source)
	for _, filter := range filters {
		sub, err := filter.take(entries, limit)
		if err != nil || !isEmpty(sub) {
			return sub, err
		}
	}
	return course.Submission{}, nil
}
