package batch

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/classroom/lms"
	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// An attempt is one version of a student's work for one exercise.
type attempt struct {
	lms.Work        // less its Submission, once it has a task
	export   string // the name of the export that it is from
	team     string // whose work it is, if not the student's alone
	task     *task
}

func (a *attempt) isMissing() bool { return a.Err == nil && !a.Missing.IsZero() }

// An entry holds the attempts that could count for one student's exercise, the earliest
// first. It has one, which may be of missing work, unless the term weighs late work.
type entry []attempt

// gather reads p's work from every export. It returns an entry for each exercise.
func (c *Class) gather(ctx context.Context, p *person) (entries []entry, warnings []string) {
	entries = make([]entry, len(c.Exercises))
	for i, e := range c.exports {
		h := p.handins[i]
		if h.name == "" {
			continue
		}
		extensions := roster.Adjustments{}
		for _, ex := range c.Exercises {
			own, _ := c.adjustmentOf(p.student.Name, h.teamName(), ex.Name)
			extensions[roster.Slot{Student: h.name, Exercise: ex.Name}] = own
		}

		handin := e.work.Load(ctx, h.name, extensions)
		for _, warning := range handin.Warnings {
			warnings = append(warnings, c.about(e, warning))
		}
		for x, latest := range handin.Work {
			if !c.mayHold(e, c.Exercises[x].Name) {
				continue
			}
			for _, work := range slices.Backward(slices.Concat([]lms.Work{latest}, latest.Earlier)) {
				work.Earlier = nil
				entries[x] = append(entries[x], attempt{Work: work, export: e.name, team: h.teamName()})
			}
		}
	}

	for x, ex := range c.Exercises {
		if len(c.exports) > 1 || len(entries[x]) == 0 {
			entries[x] = entries[x].narrow(ex, c.weighsLateWork(ex.Name))
		}
		if first := &entries[x][0]; first.isMissing() && !p.doubt.IsZero() {
			first.Attention = append(slices.Clip(first.Attention), p.doubt)
		}
	}
	return entries, warnings
}

// narrow returns those of the attempts from several exports that could count. It chooses as
// within one export: the last that was in time, else the last, and with weighLate each late one.
func (all entry) narrow(ex *course.Exercise, weighLate bool) entry {
	if i := slices.IndexFunc(all, func(a attempt) bool { return a.Err != nil }); i >= 0 {
		return all[i : i+1] // what could not be read may be the work that counts
	}
	found := slices.DeleteFunc(slices.Clone(all), func(a attempt) bool { return a.isMissing() })
	if len(found) == 0 {
		return entry{all.missing()}
	}

	// Who hands in a whole workspace each week also hands in the skeletons of later weeks.
	isSkeleton := func(a attempt) bool { return holdsAll(ex.SkeletonSubmission(), a.Submission) }
	if slices.ContainsFunc(found, func(a attempt) bool { return !isSkeleton(a) }) {
		found = slices.DeleteFunc(found, isSkeleton)
	}
	found = found.withoutRepeats()
	untimed := slices.ContainsFunc(found, func(a attempt) bool { return a.Submitted.IsZero() })
	if !untimed {
		slices.SortStableFunc(found, func(a, b attempt) int { return a.Submitted.Compare(b.Submitted) })
	}

	timely := slices.DeleteFunc(slices.Clone(found), func(a attempt) bool { return a.Late })
	late := slices.DeleteFunc(slices.Clone(found), func(a attempt) bool { return !a.Late })
	kept := slices.Concat(timely[max(len(timely)-1, 0):], late)
	if !weighLate && len(timely) > 0 {
		kept = kept[:1]
	} else if !weighLate {
		kept = kept[len(kept)-1:]
	}

	if exports := found.exports(); untimed && len(exports) > 1 {
		for i := range kept {
			kept[i].Attention = append(slices.Clip(kept[i].Attention), i18n.T(
				"%s hold different work, and nothing tells when it was handed in; that of %s was graded. "+
					"Name the right one with `export` in the term file",
				"%s bevatten verschillend werk, en niets zegt wanneer het is ingeleverd; dat van %s is nagekeken. "+
					"Noem de juiste met `export` in het bestand van --term",
				strings.Join(exports, ", "), kept[i].export))
		}
	}
	return kept
}

// missing returns one attempt for attempts that all hold no work, of which there may be none.
func (all entry) missing() attempt {
	if i := slices.IndexFunc(all, func(a attempt) bool { return len(a.Attention) > 0 }); i >= 0 {
		return all[i]
	}
	why := i18n.T("nothing was found for this exercise", "er is niets gevonden voor deze oefening")
	return attempt{Work: lms.Work{Missing: why}}
}

// withoutRepeats keeps one copy of work that several exports hold unchanged: the last that was in
// time, as a student may go back to earlier work, or else the least late. A copy without a time
// does not show that the late work of an earlier export was in time.
func (all entry) withoutRepeats() (kept entry) {
	for _, a := range all {
		i := slices.IndexFunc(kept, func(b attempt) bool {
			return a.export != b.export && holdsAll(a.Submission, b.Submission) && holdsAll(b.Submission, a.Submission)
		})
		switch {
		case i < 0:
			kept = append(kept, a)
		case kept[i].Late && !a.Late && a.Submitted.IsZero():
			kept[i].Attention = append(slices.Clip(kept[i].Attention), i18n.T(
				"this work is late in %s, and has no time in %s; it was counted as late. "+
					"Name the right one with `export` in the term file",
				"dit werk is te laat in %s, en heeft geen tijdstip in %s; het is als te laat geteld. "+
					"Noem de juiste met `export` in het bestand van --term",
				kept[i].export, a.export))
		case kept[i].Late && (!a.Late || !a.Submitted.IsZero() && a.Submitted.Before(kept[i].Submitted)),
			!a.Late && !kept[i].Submitted.IsZero() && a.Submitted.After(kept[i].Submitted):
			kept[i] = a
		}
	}
	return kept
}

func (all entry) exports() (names []string) {
	for _, a := range all {
		if !slices.Contains(names, a.export) {
			names = append(names, a.export)
		}
	}
	return names
}

// holdsAll reports whether each source file of part is also in all, whatever its name and line
// ends. It is false if part was refused, as its files are then not known.
func holdsAll(all, part course.Submission) bool {
	whole, files := slices.Concat(all.Files, all.Packages), slices.Concat(part.Files, part.Packages)
	text := func(f course.File) []byte { return bytes.TrimSpace(bytes.ReplaceAll(f.Data, []byte("\r"), nil)) }
	return part.Refusal.IsZero() && !slices.ContainsFunc(files, func(file course.File) bool {
		return !slices.ContainsFunc(whole, func(other course.File) bool { return bytes.Equal(text(file), text(other)) })
	})
}
