package cli

import (
	"fmt"
	"strings"

	"example.com/grade/cmd/grade/internal/safe"
	"example.com/grade/cmd/grade/internal/term"
)

// table prints rows with their cells under each other.
func (a *app) table(rows [][]string) {
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], term.Columns(safe.Line(cell)))
		}
	}
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			cell = safe.Line(cell)
			line.WriteString("  " + cell + strings.Repeat(" ", widths[i]-term.Columns(cell)))
		}
		a.say(strings.TrimRight(line.String(), " "))
	}
}

// say prints a line of a command's report.
func (a *app) say(line string) { fmt.Fprintln(a.stdout, safe.Text(line)) }
