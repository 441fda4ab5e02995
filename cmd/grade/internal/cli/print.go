package cli

import (
	"fmt"
	"strings"

	"example.com/grade/cmd/grade/internal/text/escape"
	"example.com/grade/cmd/grade/internal/text/term"
)

// table prints rows with their cells under each other.
func (a *app) table(rows [][]string) {
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], term.Columns(escape.Line(cell)))
		}
	}
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			cell = escape.Line(cell)
			line.WriteString("  " + cell + strings.Repeat(" ", widths[i]-term.Columns(cell)))
		}
		a.say(strings.TrimRight(line.String(), " "))
	}
}

// say prints a line of a command's report.
func (a *app) say(line string) { fmt.Fprintln(a.stdout, escape.Text(line)) }
