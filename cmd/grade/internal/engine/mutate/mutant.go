// Package mutate makes mutants: copies of a solution with one small fault each.
// Cases or tests are as strong as the share of mutants that they catch.
package mutate

import (
	"fmt"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// Mutant is one change to the reference.
type Mutant struct {
	Pos diag.Pos
	// Function is "Name" or "Type.Method", or the name of a package's variable or constant.
	Function string

	file    int    // among the reference's files
	source  string // of that file
	owner   span   // the declaration of Function
	context span   // the smallest piece around the change that says something alone
	edit
}

// A span is a range of bytes in a file.
type span struct{ start, end int }

// An edit replaces a span.
type edit struct {
	span
	shown string
	// compiled means the same as shown, but leaves no variable or import unused.
	compiled string
}

func (m *Mutant) before(s span) string { return m.source[s.start:s.end] }

func (m *Mutant) after(s span) string {
	return m.source[s.start:m.start] + m.shown + m.source[m.end:s.end]
}

// Apply returns the reference with m's change.
func (m *Mutant) Apply(reference course.Submission) course.Submission {
	files, inRoot := reference.Source(), len(reference.Files)
	files[m.file].Data = []byte(m.source[:m.start] + m.compiled + m.source[m.end:])
	reference.Files, reference.Packages = slices.Clip(files[:inRoot]), files[inRoot:]
	return reference
}

// lines widens s to whole lines, without the last one's end.
func (m *Mutant) lines(s span) span {
	rest, _, _ := strings.Cut(m.source[s.end:], "\n")
	return span{strings.LastIndexByte(m.source[:s.start], '\n') + 1, s.end + len(rest)}
}

// widen adds a line on each side of s, within the declaration.
func (m *Mutant) widen(s span) span {
	limit := m.lines(m.owner)
	return m.lines(span{max(s.start-1, limit.start), min(s.end+1, limit.end)})
}

// Diff returns the changed lines and one on each side, marked as in a unified diff.
func (m *Mutant) Diff() string {
	changed := m.lines(m.span)
	around := m.widen(changed)
	var b strings.Builder
	write := func(mark, text string) {
		for line := range strings.Lines(text) {
			if line = strings.TrimRight(line, " \t\n"); line != "" {
				fmt.Fprintf(&b, "%s %s\n", mark, strings.ReplaceAll(line, "\t", "    "))
			}
		}
	}
	write(" ", m.source[around.start:changed.start])
	write("-", m.before(changed))
	write("+", m.after(changed))
	write(" ", m.source[changed.end:around.end])
	return b.String()
}

// Entry returns what marks m as equivalent, with enough text to mean m alone.
func (m *Mutant) Entry() course.Equivalent {
	whole, s := collapse(m.before(m.lines(m.owner))), m.context
	for wider := m.lines(s); strings.Count(whole, collapse(m.before(s))) > 1; wider = m.widen(s) {
		s = wider
	}
	return course.Equivalent{Function: m.Function, From: collapse(m.before(s)), To: collapse(m.after(s))}
}

// IsMarkedBy reports whether the entry's replacement, made somewhere in its
// function, gives m.
func (m *Mutant) IsMarkedBy(entry course.Equivalent) bool {
	if entry.Function != m.Function {
		return false
	}
	owner, from := m.lines(m.owner), collapse(entry.From)
	before, after := collapse(m.before(owner)), collapse(m.after(owner))
	for i := range before {
		if rest, ok := strings.CutPrefix(before[i:], from); ok && collapse(before[:i]+entry.To+rest) == after {
			return true
		}
	}
	return false
}

// collapse makes layout not count.
func collapse(code string) string { return strings.Join(strings.Fields(code), " ") }
