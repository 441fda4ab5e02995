// Package diag holds source positions and the errors that carry one.
package diag

import (
	"fmt"
	"strconv"
)

// Pos is a place in a file. Line and Col count from 1; 0 means unknown.
type Pos struct {
	File string `json:"file"`
	Line int    `json:"line,omitempty"`
	Col  int    `json:"column,omitempty"`
}

// String returns "file:line:col", without the parts that are unknown.
func (p Pos) String() string {
	s := p.File
	if p.Line > 0 {
		s += ":" + strconv.Itoa(p.Line)
		if p.Col > 0 {
			s += ":" + strconv.Itoa(p.Col)
		}
	}
	return s
}

// Error is a mistake in a file that a teacher wrote.
// Several are joined with errors.Join, which prints one on each line.
type Error struct {
	Pos   Pos
	Cause string
}

func (e *Error) Error() string { return e.Pos.String() + ": " + e.Cause }

// Errorf returns an [*Error] at pos.
func Errorf(pos Pos, format string, args ...any) error {
	return &Error{Pos: pos, Cause: fmt.Sprintf(format, args...)}
}
