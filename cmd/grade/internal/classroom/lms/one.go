package lms

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/submission"
	"example.com/grade/cmd/grade/internal/engine/submission/filename"
	"example.com/grade/cmd/grade/internal/host/disk"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// One reads a folder that is known to be one student's work, whatever is in it.
// Of opts it uses only the exercises.
func One(ctx context.Context, dir string, opts Options) (Handin, error) {
	path, err := filepath.Abs(dir)
	if err == nil {
		_, err = os.ReadDir(path)
	}
	if err != nil {
		return Handin{}, fmt.Errorf("reading the submission: %w", err)
	}
	root := &node{name: decodeName(filepath.Base(path)), kind: folderNode, disk: path}
	return exportOf(part{node: root}, submission.NewCatalog(opts.Exercises, opts.Others)).Load(ctx, "", nil), nil
}

// exportOf returns an export in which the student "" has handed in p.
func exportOf(p part, catalog *submission.Catalog) *Export {
	return &Export{Platform: roster.Plain, catalog: catalog, attempts: map[string][]attempt{"": {{parts: []part{p}}}}}
}

// Path reads the solution to ex in a file, folder or archive that the user has pointed
// at. It chooses the files that [Export.Load] would, and differs in one way: source that
// lies at path itself is graded even if it seems to be for another exercise.
//
// others returns the rest of the course. It may be nil, and is called only if there is
// something to choose.
//
// Faults of the student's are not errors. Without a solution, the submission has no
// files, and its last note says why. The error is for what could not be read.
func Path(ctx context.Context, path string, ex *course.Exercise, others func() []*course.Exercise) (
	course.Submission, error,
) {
	asked := []*course.Exercise{ex}
	catalog := submission.NewCatalog(asked, nil)
	root, err := partAt(path, catalog)
	if err != nil {
		return course.Submission{}, err
	}

	l := pointedAt(root, catalog)
	work := l.load(ctx, nil).Work[0]
	oneFile := root.node.kind == fileNode && !root.node.is(filename.Archive)
	atPath := work.Found() && (oneFile || work.Submission.Dir == root.path)
	if others != nil && (!atPath || l.sawSeveralSolutionFiles()) {
		informed := pointedAt(root, submission.NewCatalog(asked, others())).load(ctx, nil).Work[0]
		if informed.Found() || !atPath {
			work = informed
		}
	}

	return work.at(path, root)
}

// In returns work that [One] has found in dir, in the form that [Path] gives it.
func (w *Work) In(dir string) (course.Submission, error) {
	return w.at(dir, part{node: &node{kind: folderNode}})
}

// at returns w with its notes, as the user knows it who gave root as path.
func (w *Work) at(path string, root part) (course.Submission, error) {
	sub := w.Submission
	sub.Dir, sub.Notes, sub.Attention = displayDir(path, root, sub.Dir), w.Notes, w.Attention
	if !w.Missing.IsZero() {
		sub.Notes = append(sub.Notes, w.Missing)
	}
	return sub, w.Err
}

func pointedAt(root part, catalog *submission.Catalog) *loader {
	e := exportOf(root, catalog)
	l := newLoader(e, e.attempts[""])
	l.pointed = true
	return l
}

func (l *loader) sawSeveralSolutionFiles() bool {
	count := 0
	for _, s := range l.taken[0].upload.Sources {
		if !s.IsOwnTest() {
			count++
		}
	}
	return count > 1
}

// partAt returns the file or folder at path. A folder keeps its name if that is the
// exercise's, as it would within a hand-in.
func partAt(path string, catalog *submission.Catalog) (part, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return part{}, err
	}
	n := &node{name: decodeName(filepath.Base(absolute)), disk: absolute}
	switch info, err := os.Stat(path); {
	case err != nil:
		return part{}, i18n.Errorf("cannot read %s: %v", "kan %s niet lezen: %v", path, disk.Cause(err))
	case info.IsDir():
		if n.kind = folderNode; catalog.Called(n.name) == nil {
			return part{node: n}, nil
		}
	case !isOrdinary(info.Mode()):
		return part{}, i18n.Errorf("%s is not a file or a folder", "%s is geen bestand of map", path)
	}
	return part{n, n.name}, nil
}

// displayDir returns the folder dir within root, which is at path, as messages put it
// before a file's name: "" for the current folder.
func displayDir(path string, root part, dir string) string {
	if root.node.kind == folderNode {
		dir = strings.TrimPrefix(dir, root.path)
	} else {
		path = filepath.Dir(path)
	}
	if dir = filepath.Join(path, filepath.FromSlash(dir)); dir == "." {
		return ""
	}
	return dir
}
