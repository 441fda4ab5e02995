// Package diag describes mistakes in files. It has positions ([Pos]), errors that carry a
// position ([Error]), and suggestions for misspelt names ([Nearest]).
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
	Cause string // what is wrong, on one line and without the position
}

// Error returns "file:line:col: cause".
func (e *Error) Error() string { return e.Pos.String() + ": " + e.Cause }

// Errorf returns an [*Error] at pos, whose cause is formatted as by [fmt.Sprintf].
func Errorf(pos Pos, format string, args ...any) error {
	return &Error{Pos: pos, Cause: fmt.Sprintf(format, args...)}
}
