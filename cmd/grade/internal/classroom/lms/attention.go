package lms

import (
	"context"
	"path"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/submission"
	"example.com/grade/cmd/grade/internal/engine/submission/filename"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// problem is something in a hand-in that was not read, by the student's own doing.
type problem struct {
	path string
	text i18n.Text
	// harmless is set if it is known to hold no work that should have been graded.
	harmless bool
}

// unread returns an attention for everything in snap that may be work on ex, and was not
// read. graded is nil if nothing was found.
func (l *loader) unread(ctx context.Context, snap *snapshot, ex *submission.Exercise,
	graded *submission.Choice,
) (attention []i18n.Text) {
	for _, p := range snap.problems {
		if named := l.catalog.MentionedInPath(p.path); !p.harmless && (named == nil || named == ex) {
			attention = append(attention, p.text)
		}
	}
	attention = append(attention, l.onOtherBranches(ctx, snap, ex, graded)...)
	if graded != nil && !graded.IsUntouched() {
		return attention
	}

	if s := snap.upload.Misplaced(ex); s != nil {
		attention = append(attention, i18n.T(
			"%s declares what this exercise asks for, but counts only for %s, whose folder it is in",
			"%s declareert wat deze oefening vraagt, maar telt alleen voor %s, want in die map staat het",
			s.Path, s.Named.Name))
	}
	if why := l.whyHidden(snap, ex); !why.IsZero() {
		attention = append(attention, why)
	}
	documents := slices.DeleteFunc(slices.Clone(snap.others), func(file string) bool {
		named := l.catalog.MentionedInPath(file)
		return !mayHoldWork(file, ex) || named != ex && (named != nil || len(snap.upload.Sources) > 0)
	})
	if len(documents) > 0 {
		attention = append(attention, i18n.T(
			"the work may be in %s, which cannot be read as Go source",
			"het werk staat misschien in %s, en dat is niet als Go-broncode te lezen", filename.ListSome(documents)))
	}
	return attention
}

// mayHoldWork is false for the files that come with any project, or with the exercise.
func mayHoldWork(file string, ex *submission.Exercise) bool {
	name := strings.ToLower(path.Base(file))
	stem, _, _ := strings.Cut(name, ".")
	return !slices.Contains([]string{"readme", "license", "licence", "makefile", "go"}, stem) &&
		!slices.Contains([]string{".md", ".yaml", ".yml", ".json", ".answers"}, path.Ext(name)) && !ex.HasData(file)
}

// whyHidden tells of a solution to ex in a folder that was skipped for its name.
func (l *loader) whyHidden(snap *snapshot, ex *submission.Exercise) i18n.Text {
	if l.pointed {
		return i18n.Text{} // such a folder may hold the teacher's solution
	}
	for _, p := range snap.hidden {
		if slices.Contains(l.solved(p.node), ex) {
			return i18n.T(
				"the solution to %s is in %s, and a folder with such a name is skipped",
				"de oplossing voor %s staat in %s, en een map met zo'n naam wordt overgeslagen", ex.Name, p.path)
		}
	}
	return i18n.Text{}
}

// noteStrays gives an attention to each exercise for which no work was found, if there is
// source that may have been meant for it and that nothing has used.
func (l *loader) noteStrays(works []Work) {
	for i, ex := range l.catalog.Asked {
		var paths []string
		for _, s := range l.strays() {
			if s.MayBeFor(ex) {
				paths = append(paths, s.Path)
			}
		}
		if w := &works[i]; len(paths) > 0 && w.Err == nil && (!w.Found() || w.untouched) {
			w.attend(i18n.T(
				"%s was not recognised as the answer to any exercise",
				"%s is bij geen enkele oefening als antwoord herkend", filename.ListSome(paths)))
		}
	}
}

// attend adds each of the texts to the work's attention, once.
func (w *Work) attend(texts ...i18n.Text) {
	const maxAttention = 20
	for _, text := range texts {
		if !slices.Contains(w.Attention, text) && len(w.Attention) < maxAttention {
			w.Attention = append(w.Attention, text)
		}
	}
}
