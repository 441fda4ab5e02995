package lms

import (
	"path"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/engine/submission"
	"example.com/grade/cmd/grade/internal/engine/submission/filename"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// couldBeStudent tells a hand-in from a teacher's own files beside it.
func couldBeStudent(n *node) bool {
	if n.kind != fileNode || n.is(filename.Go) || n.is(filename.Archive) {
		return true
	}
	switch strings.ToLower(path.Ext(n.name)) {
	case ".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages":
		return !filename.HasWord(n.stem(), filename.ProjectWords+filename.WrapperWords)
	case ".csv", ".xlsx", ".xls":
		return false
	}
	return looksLikePerson(n.stem())
}

// isWork reports whether a folder with these entries is one student's rather than
// a class's. Where a class is expected, it gets the benefit of the doubt.
func (e *Export) isWork(children []*node, classExpected bool) bool {
	var strangers, exercises, parts int
	var files []*node
	for _, n := range children {
		container := n.kind == folderNode || n.is(filename.Archive)
		switch {
		case container && (e.catalog.Called(n.stem()) != nil || n.name == "exercises"):
			exercises++
		case container && (slices.Contains(strings.Fields(filename.ProjectWords), strings.ToLower(n.stem())) ||
			filename.HasWord(n.stem(), filename.VersionWords)):
			parts++
		case container:
			strangers++
		case n.is(filename.Go) || couldBeStudent(n):
			files = append(files, n)
		}
	}
	switch {
	case exercises+parts == 1 && len(children) == 1 && children[0].name != "exercises":
		return false // perhaps a wrapper
	case e.areStudentsFiles(files):
		return false
	case classExpected:
		return strangers == 0 && exercises > 0
	case strangers == 0:
		return true
	}
	sources := len(slices.DeleteFunc(files, func(n *node) bool { return !n.is(filename.Go) }))
	return exercises+min(sources, 1) >= strangers
}

// areStudentsFiles reports whether each file is another student's: they bear
// people's names, or answer one exercise without being copies of one file.
func (e *Export) areStudentsFiles(files []*node) bool {
	const sample = 8
	people, answers := 0, map[*submission.Exercise]string{}
	for _, n := range files[:min(len(files), sample)] {
		base, copyNumber := filename.SplitCopyNumber(n.stem())
		if e.catalog.Called(base) != nil {
			continue
		}
		if looksLikePerson(n.stem()) && e.catalog.Mentioned(n.stem()) == nil {
			if people++; people > 1 {
				return true
			}
		}
		if !n.is(filename.Go) || filename.HasWord(n.stem(), filename.BackupWords+filename.ProjectWords+filename.VersionWords) {
			continue
		}
		data, _, _ := n.read(submission.MaxFile) // loading reports the error
		if copyNumber > 0 && !strings.HasSuffix(n.stem(), ")") {
			base = n.stem() // s1 and s2 are two people
		}
		s := e.catalog.NewSource(n.name, data)
		for _, ex := range s.Owners {
			if other, seen := answers[ex]; seen && other != base && s.DeclaresMostOf(ex) {
				return true
			}
			answers[ex] = base
		}
	}
	return false
}

// listByExercise reads <exercise>/<student>, or returns nil for another layout.
func (e *Export) listByExercise(children []*node) []*person {
	folders := e.dodonaFolders(children, true)
	if folders != nil {
		e.Platform = roster.Dodona
	} else if folders = e.exerciseFolders(children); folders == nil {
		return nil
	}
	for _, n := range children {
		if n.kind != folderNode {
			e.skip(n)
		}
	}
	var r register
	for _, folder := range folders {
		for _, n := range e.withoutLitter(folder) {
			e.addPlain(&r, n, folder.name)
		}
	}
	markNamesakes(r.people)
	return r.people
}

func foldersAmong(nodes []*node) []*node {
	return slices.DeleteFunc(slices.Clone(nodes), func(n *node) bool { return n.kind != folderNode })
}

// exerciseFolders returns the folders if there are several, most are called
// after an exercise, and those hold students.
func (e *Export) exerciseFolders(children []*node) []*node {
	folders := foldersAmong(children)
	called, classes := 0, 0
	for _, folder := range folders {
		if e.catalog.Called(folder.name) == nil {
			continue
		}
		called++
		if entries := folder.visible(); len(entries) > 1 && !e.isWork(entries, false) {
			classes++
		}
	}
	if len(folders) < 2 || 2*called <= len(folders) || classes == 0 {
		return nil
	}
	return folders
}

var slug = lazyregexp.New(`^[a-z0-9_-]+$`)

// dodonaFolders returns the exercises' folders of an export that has no
// info.csv, where nothing but its shape tells: [series/]exercise/Full Name.go.
func (e *Export) dodonaFolders(children []*node, maySeries bool) []*node {
	var folders []*node
	convincing := false
	for _, folder := range foldersAmong(children) {
		if !slug().MatchString(folder.name) {
			return nil
		}
		entries := folder.visible()
		people := e.countPeople(entries)
		switch {
		case people > 0 && 2*people >= len(entries):
			folders = append(folders, folder)
			convincing = convincing || people > 1 || e.catalog.Called(folder.name) != nil
		case !maySeries:
			return nil
		default:
			inSeries := e.dodonaFolders(entries, false)
			if inSeries == nil {
				return nil
			}
			folders = append(folders, inSeries...)
			convincing = convincing || slices.ContainsFunc(inSeries, func(n *node) bool { return e.countPeople(n.visible()) > 1 })
		}
	}
	if !convincing {
		return nil
	}
	return folders
}

func (e *Export) countPeople(entries []*node) (people int) {
	for _, n := range entries {
		if looksLikePerson(n.stem()) && e.catalog.Mentioned(n.stem()) == nil && (n.is(filename.Go) || n.is(filename.Text) || areNumbered(n.visible())) {
			people++
		}
	}
	return people
}
