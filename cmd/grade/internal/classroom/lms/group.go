package lms

import (
	"context"
	"fmt"
	"slices"

	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/engine/submission"
	"example.com/grade/cmd/grade/internal/engine/submission/filename"
)

const groupWords = " group groep grp klas class section sectie cohort "

// couldNameSomeone is false for a name that tells what is inside.
func (e *Export) couldNameSomeone(name string) bool {
	if e.isKnownPerson(name) {
		return true
	}
	return !filename.HasWord(name, filename.ProjectWords+filename.BackupWords+filename.VersionWords+filename.WrapperWords+filename.ExerciseWords) &&
		e.catalog.Mentioned(name) == nil && e.catalog.Misspelt(name) == nil && name != upwards
}

func (e *Export) isOnRoster(name string) bool { return len(roster.Find(e.roster, name)) > 0 }

func (e *Export) isKnownPerson(name string) bool {
	return e.isOnRoster(name) || looksLikePerson(name) && !filename.HasWord(name, groupWords+filename.VersionWords) && e.catalog.Mentioned(name) == nil
}

// solved returns the exercises, of those asked, that n holds work for.
func (e *Export) solved(n *node) []*submission.Exercise {
	l := newLoader(e, []attempt{{parts: []part{{n, n.name}}}})
	sources := l.snapshot(context.Background(), view{}).upload.Sources
	return slices.DeleteFunc(slices.Clone(e.catalog.Asked), func(ex *submission.Exercise) bool {
		return !slices.ContainsFunc(sources, func(s *submission.Source) bool { return s.Solves(ex) })
	})
}

// members returns what is in a folder, if all of that could be students.
func (e *Export) members(folder *node) []*node {
	members := slices.DeleteFunc(folder.visible(), func(n *node) bool { return !couldBeStudent(n) })
	if e.isKnownPerson(folder.name) || slices.ContainsFunc(members, func(n *node) bool {
		return !e.couldNameSomeone(n.stem()) || n.is(filename.Go) && !e.isKnownPerson(n.stem())
	}) {
		return nil
	}
	return members
}

// solveTheSame reports whether two of the nodes hold work for one exercise.
func (e *Export) solveTheSame(nodes []*node) bool {
	if len(nodes) < 2 {
		return false
	}
	var seen []*submission.Exercise
	for _, n := range nodes {
		for _, ex := range e.solved(n) {
			if slices.Contains(seen, ex) {
				return true
			}
			seen = append(seen, ex)
		}
	}
	return false
}

// groupsAmong returns the members of the folders that clearly hold several
// students. A doubtful folder is left to [loader.suspectGroup].
func (e *Export) groupsAmong(children []*node) map[*node][]*node {
	members, crowded, count := map[*node][]*node{}, map[*node]bool{}, map[string]int{}
	folders := foldersAmong(children)
	for _, folder := range folders {
		members[folder] = e.members(folder)
		crowded[folder] = e.solveTheSame(members[folder])
		for _, m := range members[folder] {
			count[m.stem()]++
		}
	}
	recurs := func(m *node) bool { return count[m.stem()] > 1 }
	isNobody := func(m *node) bool { return !e.isKnownPerson(m.stem()) }
	allAlike := len(folders) > 1 && !slices.ContainsFunc(folders, func(n *node) bool { return !crowded[n] })
	anyNamed := slices.ContainsFunc(folders, func(n *node) bool { return crowded[n] && filename.HasWord(n.name, groupWords) })
	for folder, inside := range members {
		named := anyNamed && filename.HasWord(folder.name, groupWords) && len(inside) > 0
		evident := crowded[folder] && !slices.ContainsFunc(inside, recurs) && (allAlike || !slices.ContainsFunc(inside, isNobody))
		if !named && !evident {
			delete(members, folder)
		}
	}
	return members
}

// listGroup returns a group's students, who are never joined with another's.
func (e *Export) listGroup(group *node) []*person {
	var r register
	for _, n := range e.withoutLitter(group) {
		e.addPlain(&r, n, "")
	}
	e.warnf("%s was taken as a group, and each of the %d in it as a student", group.name, len(r.people))
	return r.people
}

// suspectGroup returns an error if what was taken for one student may be
// several, of whom all but one would be lost.
func (l *loader) suspectGroup(c *submission.Choice) error {
	if l.Platform != roster.Plain || l.student == "" {
		return nil
	}
	for _, rival := range c.Rivals() {
		a, b, areFiles := filename.Fork(c.Main().Path, rival.Path)
		arePeople := l.isKnownPerson(a) && l.isKnownPerson(b)
		couldBe := l.couldNameSomeone(a) && l.couldNameSomeone(b) && !l.isKnownPerson(l.student) && (!areFiles || filename.HasWord(l.student, groupWords))
		if !filename.AreCopies(a, b) && (arePeople || couldBe) {
			return fmt.Errorf("%s and %s are two solutions, perhaps of different students, so neither was graded: "+
				"give each student a folder of their own at the top, or remove one", c.Main().Path, rival.Path)
		}
	}
	return nil
}

// doubtClass warns where a few entries in one folder may be one student's work.
func (e *Export) doubtClass(wrappers, candidates []*node) {
	const few = 3
	if len(candidates) < 2 || len(candidates) > few || slices.ContainsFunc(candidates, func(n *node) bool { return e.isKnownPerson(n.stem()) }) {
		return
	}
	if i := slices.IndexFunc(wrappers, func(n *node) bool { return e.couldNameSomeone(n.stem()) }); i >= 0 {
		e.warnf("%s was taken as a folder around %d students; if it is one student, give a roster with --gradebook, or keep one solution in it",
			wrappers[i].stem(), len(candidates))
	}
}
