package lms

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/classroom/lms/archive"
	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/engine/submission/filename"
)

func (e *Export) listPath(path string, skip func(string) bool) ([]*person, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, errors.Unwrap(err) // the caller names the path
	}
	root := &node{name: decodeName(filepath.Base(path)), kind: folderNode, disk: path, skip: skip}
	if !info.IsDir() {
		root.kind = fileNode
		if root, err = e.openWrapper(root); err != nil {
			return nil, fmt.Errorf("neither a folder nor a zip that can be read: %w", err)
		}
	}
	return e.list(root)
}

// openWrapper opens an archive that may hold the whole class.
func (e *Export) openWrapper(n *node) (*node, error) {
	if n.disk != "" && (filename.Classify(n.name) != filename.Archive || strings.EqualFold(filepath.Ext(n.name), ".zip")) {
		f, err := os.Open(n.disk)
		if err != nil {
			return nil, err
		}
		e.files = append(e.files, f)
		info, err := f.Stat()
		if err != nil {
			return nil, err
		}
		entries, err := archive.ReadZip(f, info.Size())
		if err != nil {
			return nil, err
		}
		return folderOf(n.stem(), entries), nil
	}
	data, cut, err := n.read(maxArchive)
	if err != nil {
		return nil, err
	}
	if cut {
		return nil, errTooLarge(maxArchive)
	}
	room := int64(maxUnpacked)
	return unpack(context.Background(), n, data, &room)
}

// list goes down through wrappers until it meets a class, or one student's work.
func (e *Export) list(root *node) ([]*person, error) {
	var wrappers []*node
	for folder, archives := root, 0; ; {
		_, err := folder.list()
		if err != nil && folder == root {
			return nil, err
		}
		children := e.withoutLitter(folder)
		if people, err := e.listKnownLayout(children); people != nil || err != nil {
			return people, err
		}
		candidates := slices.DeleteFunc(slices.Clone(children), func(n *node) bool { return !couldBeStudent(n) })
		classExpected := !slices.ContainsFunc(wrappers, func(n *node) bool { return n.stem() != root.name && !filename.HasWord(n.stem(), filename.WrapperWords) })
		if e.isWork(children, classExpected) || e.isRostersFolder(wrappers, candidates) {
			return e.listOnlyStudent(root, wrappers), nil
		}
		if len(candidates) != 1 || candidates[0].kind != folderNode && !candidates[0].is(filename.Archive) {
			if !classExpected {
				e.doubtClass(wrappers, candidates)
			}
			return e.listPlain(children), nil
		}
		e.skipAllBut(children, candidates[0])
		folder = candidates[0]
		wrappers = append(wrappers, folder)
		if folder.kind == fileNode {
			archives++
			folder, err = e.openWrapper(folder)
		}
		if err != nil || archives > maxNesting || len(wrappers) > maxDepth {
			return e.listOnlyStudent(root, wrappers), nil // loading says what is wrong with it
		}
	}
}

func (e *Export) listKnownLayout(children []*node) ([]*person, error) {
	for _, p := range platforms {
		if p.listByIndex == nil {
			continue
		}
		if people := p.listByIndex(e, children); people != nil {
			return people, nil
		}
	}
	if platform := e.platformOf(children); platform != roster.Plain {
		e.Platform = platform
		return e.listLabelled(children), nil
	}
	if e.areExports(children) {
		return nil, errors.New("it holds several exports: name each of them after grade batch")
	}
	return e.listByExercise(children), nil
}

// platformOf returns the platform that named children, or [roster.Plain].
func (e *Export) platformOf(children []*node) roster.Platform {
	likely, lead := roster.Plain, 0
	for _, n := range children {
		switch l, ok := parseLabel(n.name, e.zone); {
		case ok && !platformByID(l.student.Platform).needsMajority:
			return l.student.Platform
		case ok && n.kind == fileNode:
			likely, lead = l.student.Platform, lead+1
		case !ok && couldBeStudent(n):
			lead--
		}
	}
	if lead > 0 {
		return likely
	}
	return roster.Plain
}

func (e *Export) areExports(children []*node) bool {
	exports := 0
	for _, n := range children {
		if n.is(filename.Archive) && len(children) > 1 {
			n, _ = e.openWrapper(n) // a damaged one is no export
		} else if n.kind != folderNode {
			continue
		}
		if n == nil || !e.holdsSeveralLabels(n.visible()) {
			return false
		}
		exports++
	}
	return exports > 1
}

func (e *Export) holdsSeveralLabels(children []*node) bool {
	keys := map[string]bool{}
	for _, n := range children {
		if l, ok := parseLabel(n.name, e.zone); ok {
			keys[l.key()] = true
		}
	}
	return len(keys) > 1 && e.platformOf(children) != roster.Plain
}

func (e *Export) listLabelled(children []*node) []*person {
	from := platformByID(e.Platform)
	var r register
	sure := e.sureKeys(children)
	for _, n := range children {
		l, ok := parseLabel(n.name, e.zone)
		if l.otherwise != nil && e.evidenceFor(*l.otherwise, sure) > e.evidenceFor(l, sure) {
			l = *l.otherwise
		}
		if !ok || l.student.Platform != e.Platform {
			if e.addPlain(&r, n, "") {
				e.warnf("%s is not named as %s names work, and was taken as a student of its own", n.name, e.Platform)
			}
			continue
		}
		p := r.person(l.key(), l.student)
		if from.hasReceipts && l.file == "" && n.kind == fileNode {
			p.receipt = n
			continue
		}
		if from.datesNames && l.time.IsZero() {
			e.warnf("%s: the date was not understood, so this attempt counts as the earliest and as in time", n.name)
		}
		if n.kind != folderNode && l.file != "" {
			renamed := *n
			renamed.name = l.file
			n = &renamed
		}
		p.add(l, n)
	}
	if from.finish != nil {
		from.finish(r.people)
	}
	return r.people
}

func (e *Export) listPlain(children []*node) []*person {
	var r register
	groups, groupOf, count := e.groupsAmong(children), map[*person]string{}, map[string]int{}
	for _, n := range children {
		if groups[n] == nil {
			e.addPlain(&r, n, "")
			continue
		}
		for _, p := range e.listGroup(n) {
			r.people, groupOf[p] = append(r.people, p), n.name
		}
	}
	markNamesakes(r.people)
	for _, p := range r.people {
		count[p.Name]++
	}
	for p, group := range groupOf {
		if count[p.Name] > 1 {
			p.Name += " (" + group + ")"
		}
	}
	return r.people
}

// isRostersFolder reports whether the roster names a folder around the
// candidates, and none of them.
func (e *Export) isRostersFolder(wrappers, candidates []*node) bool {
	listed := func(n *node) bool { return e.isOnRoster(n.stem()) }
	return len(candidates) > 1 && slices.ContainsFunc(wrappers, listed) && !slices.ContainsFunc(candidates, listed)
}

// addPlain takes n as the student that it is named after, if it can be one.
func (e *Export) addPlain(r *register, n *node, exerciseDir string) bool {
	if !couldBeStudent(n) || n.name == upwards {
		e.skip(n)
		return false
	}
	name, path := n.stem(), exerciseDir
	if n.kind != folderNode {
		path = strings.TrimPrefix(exerciseDir+"/"+n.name, "/")
	}
	key := name
	if n.kind == folderNode && n.disk != "" {
		key = filepath.Base(n.disk) // two spellings of an accent are two folders
	}
	r.person("plain "+key, roster.Student{Platform: roster.Plain, Name: name, FullName: name}).add(label{file: path}, n)
	return true
}

// markNamesakes knows "Jan Peeters-1" beside "Jan Peeters" as Dodona's way to
// tell two apart, so that a roster's Jan Peeters is matched to neither.
func markNamesakes(people []*person) {
	names := make(map[string]bool, len(people))
	for _, p := range people {
		names[p.Name] = true
	}
	for _, p := range people {
		if base, n := filename.SplitCopyNumber(p.Name); n > 0 && names[base] && looksLikePerson(base) {
			p.FullName = base
		}
	}
}

func (e *Export) skip(n *node) {
	if own := platformByID(e.Platform).ownFile; own == "" || n.name != own {
		e.warnf("%s belongs to no student and was skipped", strings.Replace(n.name, upwards, "..", 1))
	}
}

func (e *Export) skipAllBut(children []*node, kept *node) {
	for _, n := range children {
		if n != kept {
			e.skip(n)
		}
	}
}

// listOnlyStudent decides which of the folders around one person's work bears
// that person's name.
func (e *Export) listOnlyStudent(root *node, wrappers []*node) []*person {
	chosen := root
	if len(wrappers) > 0 {
		chosen = wrappers[0]
	}
	for _, fits := range []func(string) bool{
		e.isOnRoster,
		looksLikePerson,
		func(name string) bool {
			return !filename.HasWord(name, filename.WrapperWords+filename.ProjectWords) && e.catalog.Called(name) == nil && name != root.name && name != upwards
		},
	} {
		if i := slices.IndexFunc(wrappers, func(n *node) bool { return fits(n.stem()) }); i >= 0 {
			chosen = wrappers[i]
			break
		}
	}
	if len(wrappers) != 1 {
		e.warnf("this looks like the work of one student, who was taken to be %s", chosen.stem())
	}
	var r register
	e.addPlain(&r, chosen, "")
	return r.people
}
