package report

import (
	"strings"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/term"
)

// enterMark follows what was typed, so that it can be told from output without colour.
const enterMark = "⏎"

// dialogue writes a step's output with its input in place, as on a terminal.
func (p *page) dialogue(turns []result.Turn) {
	for _, turn := range turns {
		end := strings.LastIndexByte(turn.Printed, '\n') + 1
		if turn.Typed == "" {
			end = len(turn.Printed)
		}
		for line := range strings.Lines(turn.Printed[:end]) {
			p.blockLine(strings.TrimSuffix(line, "\n"), 0, 0, nil)
		}
		if turn.Typed != "" {
			typed := strings.TrimSuffix(turn.Typed, "\n")
			p.line(dim(gutter), plain(expandTabs(turn.Printed[end:])), span{term.Accent, expandTabs(typed)}, dim(enterMark))
		}
	}
}

// showsAllInput reports whether the dialogue of f holds all of its input.
func showsAllInput(f *result.Failure) bool {
	typed := 0
	for _, turn := range f.Dialogue {
		typed += len(turn.Typed)
	}
	return typed >= len(f.Stdin)
}
