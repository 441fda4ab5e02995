package marking

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/result"
)

// Follow gives the edits that are under a name which the class no longer has to the student who
// had that name. One export more can turn an account into a full name, or bring a namesake.
//
// That student is the only one whose ids or spellings fit the name, or else the only namesake who
// has the code that was marked. Other edits stay where they are. No file changes.
func (l *Log) Follow(students []roster.Student, results []result.Result) {
	strays := l.strays(results)
	if len(strays) == 0 {
		return
	}

	var former []roster.Student
	for _, work := range strays {
		former = append(former, roster.Student{FullName: work.Student})
	}
	former = slices.Compact(former)
	renamed, byName := map[string]string{}, map[string]roster.Student{}
	for i, match := range roster.Match(former, students) {
		if byName[students[i].Name] = students[i]; match >= 0 {
			renamed[former[match].FullName] = students[i].Name
		}
	}
	authors := map[[2]string][]roster.Student{} // by exercise and code
	for i := range results {
		key := [2]string{results[i].Exercise, Digest(&results[i])}
		authors[key] = append(authors[key], byName[results[i].Student])
	}

	for _, work := range strays {
		edits := l.byWork[work]
		heir := roster.Slot{Student: renamed[work.Student], Exercise: work.Exercise}
		if heir.Student == "" {
			name, _, _ := strings.Cut(work.Student, " (") // what told namesakes apart
			alike := authors[[2]string{work.Exercise, edits[len(edits)-1].Code}]
			found := roster.Find(alike, name)
			if len(found) != 1 {
				continue
			}
			heir.Student = alike[found[0]].Name
		}

		l.byWork[heir] = slices.Concat(edits, l.byWork[heir])
		slices.SortStableFunc(l.byWork[heir], byTime)
		delete(l.byWork, work)
	}
}

// strays returns the work, for any exercise of the results, that has edits but no result. It is
// sorted by student.
func (l *Log) strays(results []result.Result) []roster.Slot {
	unused, exercises := maps.Clone(l.byWork), map[string]bool{}
	for i := range results {
		r := &results[i]
		delete(unused, roster.Slot{Student: r.Student, Exercise: r.Exercise})
		delete(unused, roster.Slot{Student: r.Team, Exercise: r.Exercise})
		exercises[r.Exercise] = true
	}
	maps.DeleteFunc(unused, func(work roster.Slot, _ []*Edit) bool { return !exercises[work.Exercise] })
	return slices.SortedFunc(maps.Keys(unused), func(a, b roster.Slot) int {
		return cmp.Or(cmp.Compare(a.Student, b.Student), cmp.Compare(a.Exercise, b.Exercise))
	})
}
