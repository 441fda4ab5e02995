// Package grade holds the built-in course, which the grade command uses
// wherever it finds no other.
package grade

import "embed"

// Course is the built-in course: the folders cases, exercises and reference.
//
//go:embed cases exercises reference
var Course embed.FS
