// Package abridge shortens long texts for a report, so that every line that is kept still has
// its number.
//
// Where lines are left out, one line such as "… [41-385] …" gives the numbers of the first and
// the last of them. Where the middle of a line is left out, there is an ellipsis in that line.
package abridge

import (
	"fmt"
	"strings"
)

const (
	// A text within both of these limits is left as it is. What this package returns is within them.
	maxBytes, maxLines = 3000, 60

	gapFormat = "… [%d-%d] …"
	// gapRoom is the part of maxBytes that is set aside for marking the gaps.
	gapRoom = 100
)

// Text returns text if it has at most 3000 bytes and 60 line ends, and otherwise its start and
// its end.
func Text(text string) string {
	const head, tail = 40, 15
	return keep(text, part{line: 0, after: head - 1}, part{line: -1, before: tail - 1})
}

// Around is like [Text], but also keeps the lines around the given one, which counts from 1.
func Around(text string, line int) string {
	const ends, before, after = 12, 11, 11
	return keep(text,
		part{line: 0, after: ends - 1}, part{max(line-1, 0), before, after}, part{line: -1, before: ends - 1})
}

// A part is a line that is always kept, and how many of its neighbours are kept if there is room.
type part struct {
	line          int // from 0; -1, or anything past the end, is the last line
	before, after int
}

// keep returns the given parts of text, which is returned whole if it is short.
func keep(text string, parts ...part) string {
	if len(text) <= maxBytes && strings.Count(text, "\n") <= maxLines {
		return text
	}
	body, endsLine := strings.CutSuffix(text, "\n")
	lines := strings.Split(body, "\n")

	// Whole lines are worth more than many lines, so the neighbours go first.
	const room, most = maxBytes - gapRoom, 100
	var kept map[int]bool
	longest := room
	for percent := most; percent >= 0; percent -= 5 {
		kept = map[int]bool{}
		size := 0
		for _, p := range parts {
			if p.line < 0 || p.line >= len(lines) {
				p.line = len(lines) - 1
			}
			for i := max(p.line-p.before*percent/most, 0); i <= min(p.line+p.after*percent/most, len(lines)-1); i++ {
				if !kept[i] {
					kept[i], size = true, size+len(lines[i])+1
				}
			}
		}
		if size <= room {
			break
		}
		if percent == 0 {
			longest = room / len(kept)
		}
	}

	var out []string
	next := 0
	for i, line := range lines {
		if !kept[i] {
			continue
		}
		if i > next {
			out = append(out, fmt.Sprintf(gapFormat, next+1, i))
		}
		out, next = append(out, withoutMiddle(line, longest)), i+1
	}
	if endsLine {
		out = append(out, "")
	}
	return strings.Join(out, "\n")
}

// withoutMiddle returns line, or about size bytes of its start and its end.
func withoutMiddle(line string, size int) string {
	if len(line) <= size {
		return line
	}
	return strings.ToValidUTF8(line[:size*2/3], "") + "…" + strings.ToValidUTF8(line[len(line)-size/3:], "")
}

// Line is a line of a text, without its line end.
type Line struct {
	Number int // in the whole text, from 1
	Text   string
}

// Lines returns the lines that are left of a text that may have been abridged. The last line
// of the whole text is always among them.
func Lines(text string) []Line {
	var lines []Line
	number := 1
	for line := range strings.Lines(text) {
		line = strings.TrimSuffix(line, "\n")
		var first, last int
		if _, err := fmt.Sscanf(line, gapFormat, &first, &last); err == nil && first == number && last >= first {
			number = last + 1
			continue
		}
		lines, number = append(lines, Line{number, line}), number+1
	}
	return lines
}
