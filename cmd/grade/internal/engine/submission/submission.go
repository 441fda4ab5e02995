// Package submission decides which of a student's files make up the submission for
// an exercise. Every command comes here for that, so the same files give the same
// submission in grade check and grade batch, and on every machine.
//
// A [Catalog] tells by names and declarations which exercise each file is for
// (catalog.go, source.go). [Upload.Choose] takes the likeliest answer (choose.go,
// rank.go), and adds the files of its folder as the go command would (standing.go,
// neighbours.go). Only where that folder would not build, or holds several
// exercises, does it matter which files the answer needs (needs.go). tree.go adds
// the packages and tests below that folder, and join.go what another upload has.
// [Choice.Submission] gives the outcome, with a note for the student on all that
// was left out, and an attention for the teacher on every guess.
//
// The package opens no file. Package lms reads folders, archives and repositories.
package submission

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/submission/filename"
	"example.com/grade/cmd/grade/internal/text/i18n"
	"example.com/grade/cmd/grade/internal/text/textfile"
)

// maxExpansion is the most bytes on disk for one byte of source: CRLF in UTF-32.
const maxExpansion = 8

// Submission returns the chosen files as something to grade, by the rules of [Files].
// Its Dir is their slash-separated folder within the upload.
func (c *Choice) Submission() course.Submission {
	root := c.root()
	var files []course.File
	for _, s := range c.top {
		files = append(files, course.File{Name: s.name(), Data: s.data})
	}
	for _, s := range c.packages {
		name, _ := below(s.Path, root)
		files = append(files, course.File{Name: name, Data: s.data})
	}
	// Foreign files that Go would build go along, so that the submission is refused for them.
	for _, f := range c.from.Foreign {
		name, _ := below(f.Name, root)
		isBeside := func(s *Source) bool { return s.dir() == dirOf(f.Name) }
		if standing, _ := standingOf(path.Base(name), f.Data); standing <= misnamed &&
			(dirOf(f.Name) == root || slices.ContainsFunc(c.packages, isBeside)) {
			files = append(files, course.File{Name: name, Data: f.Data})
		}
	}

	sub := Files(root, files, c.Exercise.limits)
	if slices.ContainsFunc(slices.Concat(c.top, c.packages), func(s *Source) bool { return s.Cut }) {
		limit := cmp.Or(c.Exercise.limits.Source, course.DefaultLimits.Source)
		sub = course.Submission{Dir: root, Refusal: tooLarge(limit)}
	}
	if sub.Refusal.IsZero() {
		c.carryTree(&sub)
	}
	sub.Notes, sub.Attention = slices.Clone(c.notes), slices.Clone(c.attention)
	return sub
}

// Files makes a submission of exactly the given files, where there is nothing to
// choose. It decodes their text, and sorts them by name. Those with a folder in their
// name are its Packages. dir becomes its Dir. Of limits it uses Source, where 0 stands
// for the default.
//
// Source that is too large or cannot be decoded, and C or assembly, set the
// submission's Refusal. The size is that of the decoded text, so that the way a file
// was saved never changes the verdict.
func Files(dir string, files []course.File, limits course.Limits) course.Submission {
	files = slices.Clone(files)
	sortFiles(files)
	for _, f := range files {
		if filename.Classify(f.Name) == filename.Foreign {
			return course.Submission{Dir: dir, Refusal: i18n.T(
				"%s is not allowed: a solution is written in Go only, without C, assembly or compiled code",
				"%s is niet toegestaan: je schrijft een oplossing alleen in Go, "+
					"zonder C, assembly of gecompileerde code",
				f.Name)}
		}
	}

	limit, size := cmp.Or(limits.Source, course.DefaultLimits.Source), int64(0)
	sub := course.Submission{Dir: dir}
	for _, f := range files {
		text, err := textfile.Decode(f.Data)
		size += int64(len(text))
		switch {
		case size > limit || int64(len(f.Data))/maxExpansion > limit:
			return course.Submission{Dir: dir, Refusal: tooLarge(limit)}
		case err != nil:
			return course.Submission{Dir: dir, Refusal: i18n.T("%s: %v", "%s: %v", f.Name, err)}
		case strings.Contains(f.Name, "/"):
			sub.Packages = append(sub.Packages, course.File{Name: f.Name, Data: text})
		default:
			sub.Files = append(sub.Files, course.File{Name: f.Name, Data: text})
		}
	}
	return sub
}

func sortFiles(files []course.File) {
	slices.SortStableFunc(files, func(a, b course.File) int { return strings.Compare(a.Name, b.Name) })
}

func tooLarge(limit int64) i18n.Text {
	return i18n.T(
		"the source code is too large: all files together may hold %d bytes",
		"de broncode is te groot: alle bestanden samen mogen %d bytes bevatten", limit)
}
