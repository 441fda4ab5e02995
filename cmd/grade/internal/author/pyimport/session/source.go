package session

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"

	"example.com/grade/cmd/grade/internal/course/casefile"
	"example.com/grade/cmd/grade/internal/text/textfile"
)

// MaxSize is the size of the largest file that is read. A notebook holds its images too.
const MaxSize = 32 << 20

// Source is a file with tests.
type Source struct {
	Path string // as messages name it
	Data []byte

	// Files holds the files that the tests name, and Dir is the source's folder in it.
	// If Files is nil there are none.
	Files fs.FS
	Dir   string

	// Language is the natural language, such as "nl", to read tests in that have several.
	// Declares, unless nil, reports whether the solution has a name. It outweighs Language.
	Language string
	Declares func(name string) bool
}

// Name returns the last element of the source's path.
func (s *Source) Name() string { return filepath.Base(s.Path) }

// Beside returns the contents of a file, by its path from the source's folder.
func (s *Source) Beside(name string) ([]byte, error) {
	file := path.Join(s.Dir, name)
	if s.Files == nil || !fs.ValidPath(file) {
		return nil, fs.ErrNotExist
	}
	if info, err := fs.Stat(s.Files, file); err != nil || info.IsDir() {
		return nil, fs.ErrNotExist
	}
	return casefile.ReadFile(s.Files, file, MaxSize)
}

// text is Beside for a text file, which it decodes.
func (s *Source) text(name string) (string, error) {
	data, err := s.Beside(name)
	if err == nil {
		data, err = textfile.Decode(data)
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	return string(data), nil
}

func isMissing(err error) bool { return errors.Is(err, fs.ErrNotExist) }
