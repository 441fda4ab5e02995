package lms

import (
	"path"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/classroom/roster"
)

// couldBeStudent tells a hand-in from a teacher's own files beside it.
func couldBeStudent(n *node) bool {
	if n.kind != fileNode || n.is(goFile) || n.is(archiveFile) {
		return true
	}
	switch strings.ToLower(path.Ext(n.name)) {
	case ".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages":
		return !hasWord(n.stem(), projectWords+wrapperWords)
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
		container := n.kind == folderNode || n.is(archiveFile)
		switch {
		case container && (e.catalog.called(n.stem()) != nil || n.name == "exercises"):
			exercises++
		case container && (strings.Contains(projectWords, " "+strings.ToLower(n.stem())+" ") || hasWord(n.stem(), versionWords)):
			parts++
		case container:
			strangers++
		case n.is(goFile) || couldBeStudent(n):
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
	sources := len(slices.DeleteFunc(files, func(n *node) bool { return !n.is(goFile) }))
	return exercises+min(sources, 1) >= strangers
}

// areStudentsFiles reports whether each file is another student's: they bear
// people's names, or answer one exercise without being copies of one file.
func (e *Export) areStudentsFiles(files []*node) bool {
	const sample = 8
	people, answers := 0, map[*exercise]string{}
	for _, n := range files[:min(len(files), sample)] {
		base, copyNumber := splitCopyNumber(n.stem())
		if e.catalog.called(base) != nil {
			continue
		}
		if looksLikePerson(n.stem()) && e.catalog.mentioned(n.stem()) == nil {
			if people++; people > 1 {
				return true
			}
		}
		if !n.is(goFile) || hasWord(n.stem(), backupWords+projectWords+versionWords) {
			continue
		}
		data, _, _ := n.read(maxFile) // loading reports the error
		if copyNumber > 0 && !strings.HasSuffix(n.stem(), ")") {
			base = n.stem() // s1 and s2 are two people
		}
		s := e.catalog.newSource(n.name, data)
		for _, ex := range s.owners {
			if other, seen := answers[ex]; seen && other != base && 2*s.declares(ex) > len(ex.api) {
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
		if e.catalog.called(folder.name) == nil {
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

var slug = pattern(`^[a-z0-9_-]+$`)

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
			convincing = convincing || people > 1 || e.catalog.called(folder.name) != nil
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
		if looksLikePerson(n.stem()) && e.catalog.mentioned(n.stem()) == nil && (n.is(goFile) || n.is(textFile) || areNumbered(n.visible())) {
			people++
		}
	}
	return people
}
