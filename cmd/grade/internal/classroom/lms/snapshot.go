package lms

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"
	"time"

	"example.com/grade/cmd/grade/internal/classroom/lms/archive"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/submission"
	"example.com/grade/cmd/grade/internal/engine/submission/filename"
	"example.com/grade/cmd/grade/internal/host/disk"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// snapshot is all that one attempt holds.
type snapshot struct {
	upload    submission.Upload
	committed map[*submission.Source]time.Time // zero unless it came from a repository's history
	others    []string                         // the paths of files that are no source
	hidden    []part                           // folders that were skipped for their names
	problems  []problem                        // the student's: a damaged archive, a link
	failures  []failure                        // the grader's

	asOf         time.Time // the moment to read repositories at; zero for their files as they are
	clones       []clone
	branches     []branch // of the clones, once branchesRead is set
	branchesRead bool

	repositories bool // it holds one whose history can be read
	newerCommits bool // than the time it was taken at
	shortHistory bool // it holds a shallow clone that starts after that time
	deadHistory  bool // it holds a repository whose history cannot be read
}

type failure struct {
	path string
	err  error
}

// allowance is what is left of one student's limits.
type allowance struct {
	unpacked, source, testdata int64
	entries                    int
}

func fullAllowance() allowance {
	return allowance{unpacked: maxUnpacked, source: submission.MaxSource, testdata: maxTestdata, entries: maxEntries}
}

// walker fills a snapshot.
type walker struct {
	*snapshot
	catalog *submission.Catalog
	left    *allowance
	pointed bool // as in a loader
}

func newWalker(catalog *submission.Catalog, left *allowance, asOf time.Time) *walker {
	snap := &snapshot{committed: map[*submission.Source]time.Time{}, asOf: asOf}
	return &walker{snapshot: snap, catalog: catalog, left: left}
}

// problem records that what is at path was not read.
func (w *walker) problem(path string, text i18n.Text) {
	w.problems = append(w.problems, problem{path: path, text: text})
}

// place is where a node stands in a hand-in.
type place struct {
	path      string
	depth     int
	nesting   int // the number of the student's own archives around it
	committed time.Time
	testdata  bool // it is in a folder of that name
}

func (p place) enter(name string) place {
	p.testdata = p.testdata || p.depth > 0 && path.Base(p.path) == submission.Testdata
	p.path, p.depth = path.Join(p.path, name), p.depth+1
	return p
}

// walk returns an error only when a limit is passed or ctx ends.
func (w *walker) walk(ctx context.Context, n *node, p place) error {
	if w.left.entries--; w.left.entries < 0 {
		return errTooMany()
	}
	if p.depth > maxDepth {
		return i18n.Errorf("its folders are nested more than %d deep", "de mappen zitten meer dan %d diep in elkaar", maxDepth)
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	switch {
	case n.kind == linkNode:
		w.problems = append(w.problems, problem{
			path: p.path, harmless: p.testdata || filename.Classify(n.name) == filename.Other,
			text: i18n.T("%s is a link or a special file, and was not opened",
				"%s is een link of een speciaal bestand en is niet geopend", p.path),
		})
		return nil
	case n.kind == folderNode:
		return w.walkFolder(ctx, n, p)
	case p.testdata, n.name == submission.GoMod:
		w.readSupport(n, p)
		return nil
	case n.is(filename.Archive):
		w.walkArchive(ctx, n, p)
		return ctx.Err()
	}
	return w.readFile(n, p)
}

func (w *walker) walkFolder(ctx context.Context, n *node, p place) error {
	children, err := n.list()
	if err != nil {
		w.cannotRead(p, err)
		return nil
	}
	git := child(children, ".git")
	if git != nil && git.kind == folderNode {
		w.clones = append(w.clones, clone{git, p})
	}
	if git != nil && !w.asOf.IsZero() {
		if git.kind == folderNode && git.disk != "" {
			return w.walkRepository(ctx, git.disk, p)
		}
		w.deadHistory = true
	}
	for _, c := range children {
		if isHiddenFolder(c) {
			w.hidden = append(w.hidden, part{c, p.enter(c.name).path})
		}
	}
	for _, c := range w.latestOnly(withoutCourse(withoutLitter(children)), p) {
		if err := w.walk(ctx, c, p.enter(c.name)); err != nil {
			return err
		}
	}
	return nil
}

func (w *walker) walkRepository(ctx context.Context, gitDir string, p place) error {
	w.repositories = true
	repo, err := openRepository(gitDir)
	if err != nil {
		w.cannotRead(p.enter(".git"), err)
		return nil
	}
	defer repo.close()
	commit, err := repo.lastCommit(ctx, w.asOf)
	if err != nil {
		w.cannotRead(p.enter(".git"), err)
		return nil
	}
	w.newerCommits = w.newerCommits || commit.superseded
	if commit.root == nil {
		w.shortHistory = w.shortHistory || repo.shallow
		return nil
	}
	p.committed = commit.time.In(w.asOf.Location())
	return w.walkFolder(ctx, commit.root, p)
}

// withoutCourse drops the teacher's part of a cloned course.
func withoutCourse(children []*node) []*node {
	if child(children, "exercises") == nil && child(children, "cases") == nil {
		return children
	}
	teachers := []string{"reference", "cases"}
	if cmd := child(children, "cmd"); cmd != nil && child(cmd.visible(), "grade") != nil {
		teachers = append(teachers, "cmd", "course.go", "testscripts")
	}
	return slices.DeleteFunc(children, func(n *node) bool { return slices.Contains(teachers, n.name) })
}

// latestOnly keeps the last of Dodona's submissions, which are named by number.
func (w *walker) latestOnly(children []*node, p place) []*node {
	isExercise := func(n *node) bool { return w.catalog.Called(n.stem()) != nil }
	if len(children) < 2 || p.enter("").testdata || !areNumbered(children) || slices.ContainsFunc(children, isExercise) {
		return children
	}
	last := slices.MaxFunc(children, func(a, b *node) int {
		if len(a.stem()) != len(b.stem()) {
			return len(a.stem()) - len(b.stem())
		}
		return strings.Compare(a.name, b.name)
	})
	w.problems = append(w.problems, problem{path: p.path, harmless: true, text: i18n.T(
		"of %d numbered submissions only the last, %s, was read",
		"van %d genummerde inzendingen is alleen de laatste, %s, gelezen", len(children), p.enter(last.name).path)})
	return []*node{last}
}

func areNumbered(files []*node) bool {
	return len(files) > 0 && !slices.ContainsFunc(files, func(n *node) bool {
		long := n.is(filename.Go) && len(n.stem()) >= len("100") || n.is(filename.Text) && len(n.stem()) >= len("10000")
		return !long || strings.Trim(n.stem(), "0123456789") != ""
	})
}

// walkArchive takes all of an archive or, if it passes a limit, none of it.
func (w *walker) walkArchive(ctx context.Context, n *node, p place) {
	before, left := *w.snapshot, *w.left
	err := w.readArchive(ctx, n, p)
	if err == nil {
		return
	}
	*w.snapshot = before
	w.left.source = left.source
	if p.nesting == 0 { // what lies beside it is still worth reading
		left.unpacked = max(w.left.unpacked, left.unpacked-maxUnpacked/4)
		*w.left = left
	}
	w.problem(p.path, i18n.T("%s could not be opened: %v", "%s kon niet geopend worden: %v", p.path, err))
}

func (w *walker) readArchive(ctx context.Context, n *node, p place) error {
	if p.nesting >= maxNesting {
		return i18n.Errorf("archives are nested more than %d deep", "de archieven zitten meer dan %d diep in elkaar", maxNesting)
	}
	if w.left.unpacked <= 0 {
		return errTooLarge(maxUnpacked)
	}
	data, cut, err := n.read(min(maxArchive, w.left.unpacked))
	w.left.unpacked -= int64(len(data))
	if err != nil {
		w.cannotRead(p, err)
		return nil
	}
	if cut {
		return errTooLarge(maxArchive)
	}
	root, err := unpack(ctx, n, data, &w.left.unpacked)
	if errors.Is(err, archive.ErrMachine) {
		w.fail(p, err)
		return nil
	}
	if err != nil {
		return err
	}
	p.nesting++
	return w.walkFolder(ctx, root, p)
}

func (w *walker) readFile(n *node, p place) error {
	const maxText = 256 << 10 // a larger .txt is data
	kind, limit := filename.Classify(n.name), w.catalog.FileLimit
	if kind == filename.Other && w.pointed && p.depth == 0 {
		kind = filename.Text // the user has named this very file
	}
	switch kind {
	case filename.Other:
		w.others = append(w.others, p.path)
		return nil
	case filename.Text, filename.Foreign:
		limit = maxText
	default:
	}
	data, cut, err := n.read(limit)
	if err != nil {
		w.cannotRead(p, err)
		return nil
	}
	if w.left.unpacked -= int64(len(data)); w.left.unpacked < 0 {
		return errTooLarge(maxUnpacked)
	}
	if !w.keep(kind, data, cut, p) {
		w.others = append(w.others, p.path)
	} else if w.left.source -= int64(len(data)); w.left.source < 0 {
		return i18n.Errorf("it holds more than %d MB of source", "er zit meer dan %d MB broncode in", submission.MaxSource>>20)
	}
	if len(w.upload.Sources) > maxSources {
		return i18n.Errorf("it holds more than %d Go files", "er zitten meer dan %d Go-bestanden in", maxSources)
	}
	return nil
}

// readSupport reads a go.mod or a file of test data. Those matter to few exercises, so one
// that cannot be read does not keep the work from being graded.
func (w *walker) readSupport(n *node, p place) {
	data, cut, err := n.read(w.left.testdata)
	w.left.testdata -= int64(len(data))
	if cut || err != nil {
		w.upload.Unread = append(w.upload.Unread, p.path)
		return
	}
	w.upload.Support = append(w.upload.Support, course.File{Name: p.path, Data: data})
}

func (w *walker) keep(kind filename.Class, data []byte, cut bool, p place) bool {
	if kind == filename.Foreign {
		w.upload.Foreign = append(w.upload.Foreign, course.File{Name: p.path, Data: data})
		return true
	}
	if kind == filename.Text && cut {
		return false
	}
	s := w.catalog.NewSource(p.path, data)
	s.Cut, w.committed[s] = cut, p.committed
	if kind == filename.Text && !s.LooksLikeGo() && !s.IsEmpty() {
		return false
	}
	w.upload.Sources = append(w.upload.Sources, s)
	return true
}

// cannotRead blames the student only for what is inside their own archive.
func (w *walker) cannotRead(p place, err error) {
	if p.nesting > 0 {
		w.problem(p.path, i18n.T("%s could not be unpacked: %v", "%s kon niet uitgepakt worden: %v", p.path, err))
		return
	}
	w.fail(p, err)
}

// fail records a failure of the grader's own.
func (w *walker) fail(p place, err error) {
	err = i18n.Errorf("cannot read %s: %v", "kan %s niet lezen: %v", path.Join(".", p.path), disk.Cause(err))
	w.failures = append(w.failures, failure{p.path, err})
}
