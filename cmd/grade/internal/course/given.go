package course

import (
	"slices"

	"example.com/grade/cmd/grade/internal/text/diag"
)

// Name is a name in a list of the case file, with its place. The place is zero
// for a name that the grader has worked out.
type Name struct {
	Text string
	Pos  diag.Pos
}

// Names is a list of files or of declarations.
type Names []Name

// Has reports whether text is in the list.
func (names Names) Has(text string) bool {
	return slices.ContainsFunc(names, func(name Name) bool { return name.Text == text })
}

// Signatures says how closely a student's functions must follow the skeleton's.
// The zero value means [ExactSignatures].
type Signatures string

// The values of the key `signatures`.
const (
	// ExactSignatures asks for the types that the skeleton has.
	ExactSignatures Signatures = "exact"
	// CompatibleSignatures accepts any function with which the steps compile.
	CompatibleSignatures Signatures = "compatible"
)

// GivenFiles returns the names of the files that skeleton and reference both have,
// letter for letter: the code that students are given. If that would be the whole
// reference, the skeleton is a solution instead, and the result is nil.
func GivenFiles(skeleton, reference []File) (given Names) {
	for _, file := range reference {
		same := func(other File) bool { return other.Name == file.Name && slices.Equal(other.Data, file.Data) }
		if slices.ContainsFunc(skeleton, same) {
			given = append(given, Name{Text: file.Name})
		}
	}
	if len(given) == len(reference) {
		return nil
	}
	return given
}
