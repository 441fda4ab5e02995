package casefile

import (
	"errors"
	"fmt"
	"io/fs"
	"strconv"

	"example.com/grade/cmd/grade/internal/text/textfile"
)

// The largest files that a course may hold, in bytes. docs/case-file.md states each of these.
const (
	// MaxYAMLSize bounds a case file, a want_file and a statement.
	MaxYAMLSize = 4 << 20
	// MaxFileSize bounds any other single file.
	MaxFileSize = 32 << 20
	// MaxTotalSize bounds the files that an exercise's cases name, taken together.
	// It also bounds its data files together, and its stored answers.
	MaxTotalSize = 64 << 20
)

// What a case file may hold at most. docs/case-file.md states each of these too.
const (
	maxDepth        = 200       // lists and mappings in each other, aliases followed
	maxValues       = 1_000_000 // in a case file and its want_files, aliases followed
	maxExpandedSize = 32 << 20  // the text of those values
	maxPoints       = 1_000_000

	maxCount     = 100_000   // trials of a generated case
	maxInputs    = 100       // variables in one given
	maxRepeat    = 10_000    // moves in one repeat
	maxGenerated = 1_000_000 // elements and characters in one generated value
	maxAlphabet  = 1 << 16
	maxLetters   = 1_000_000 // in all alphabets together
	maxWeight    = 1_000_000

	maxMistakesShown = 20
)

// ReadFile returns the contents of a file of the course fsys. It refuses, without
// reading it, a file of more than limit bytes and anything but a regular file.
func ReadFile(fsys fs.FS, name string, limit int64) ([]byte, error) {
	info, err := fs.Stat(fsys, name)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("not a regular file")
	case info.Size() > limit:
		return nil, tooLarge(limit)
	}
	return fs.ReadFile(fsys, name)
}

// ReadText is [ReadFile] for text. It returns UTF-8 with LF line ends, however the file was saved.
func ReadText(fsys fs.FS, name string, limit int64) ([]byte, error) {
	data, err := ReadFile(fsys, name, limit)
	if err != nil {
		return nil, err
	}
	return textfile.Decode(data)
}

func tooLarge(limit int64) error {
	return fmt.Errorf("the file is larger than the limit of %s", FormatSize(limit))
}

// FormatSize writes a number of bytes as a case file would, in the largest unit that
// divides it: "64MB" or "50000B".
func FormatSize(bytes int64) string {
	for _, unit := range []string{"GB", "MB", "kB"} {
		if size := unitSize(unit); bytes%size == 0 {
			return strconv.FormatInt(bytes/size, 10) + unit
		}
	}
	return strconv.FormatInt(bytes, 10) + "B"
}
