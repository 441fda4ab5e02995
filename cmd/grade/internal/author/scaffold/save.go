package scaffold

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/text/textfile"
)

// Save replaces ex's case file in the course at dir, whole or not at all. It
// keeps the file's line ends, and the byte order mark of UTF-8.
func (f *Filled) Save(dir string, ex *course.Exercise) error {
	const byteOrderMark = "\ufeff"
	file := filepath.Join(dir, filepath.FromSlash(ex.Path))
	old, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	if now, err := textfile.Decode(old); err != nil || !bytes.Equal(now, ex.Source) {
		return fmt.Errorf("%s changed while it was being filled in, and is left as it is; run the command again", ex.Path)
	}
	source := f.Source
	if 2*bytes.Count(old, []byte("\r\n")) > bytes.Count(old, []byte("\n")) {
		source = bytes.ReplaceAll(source, []byte("\n"), []byte("\r\n"))
	}
	if bytes.HasPrefix(old, []byte(byteOrderMark)) {
		source = append([]byte(byteOrderMark), source...)
	}
	return writeFile(file, source)
}

func writeFile(file string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	return cache.WriteFile(file, cache.Bytes(data))
}
