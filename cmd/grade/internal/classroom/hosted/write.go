package hosted

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/host/cache"
)

// zipComment marks a zip that may be replaced.
const zipComment = "written by grade setup"

// Write puts the set-up at out: a zip for Gradescope, else a folder. It replaces
// an earlier set-up, but without force nothing that somebody else wrote or changed.
func (s *Setup) Write(out string, force bool) error {
	if s.zipped {
		return s.writeZip(out, force)
	}
	list := filepath.Join(out, ".grade-setup-"+s.kind)
	earlier := readSums(list)
	var sums bytes.Buffer
	for _, f := range s.Files {
		file := filepath.Join(out, f.Name)
		if now, ok := sumOfFile(file); ok && !force && now != earlier[f.Name] && now != sum(f.Data) {
			return inTheWay(file)
		}
		fmt.Fprintf(&sums, "%s  %s\n", sum(f.Data), f.Name)
	}
	for _, f := range s.Files {
		if err := writeFile(filepath.Join(out, f.Name), f); err != nil {
			return err
		}
	}
	// A case file that stayed behind would still be graded.
	for name, was := range earlier {
		file := filepath.Join(out, name)
		if now, _ := sumOfFile(file); now == was && !s.has(name) {
			if err := os.Remove(file); err != nil {
				return err
			}
		}
	}
	return writeFile(list, course.File{Data: sums.Bytes()})
}

func inTheWay(file string) error {
	return fmt.Errorf("%s is not as grade setup left it, so nothing was written; choose another --out, or replace it with --force", file)
}

func sum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

func sumOfFile(name string) (_ string, exists bool) {
	data, err := os.ReadFile(name)
	return sum(data), !errors.Is(err, fs.ErrNotExist)
}

// readSums reads a list in the form of sha256sum's.
func readSums(list string) map[string]string {
	sums := map[string]string{}
	text, _ := os.ReadFile(list) // without it, no file is taken to be ours
	for line := range strings.Lines(string(text)) {
		if sum, name, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "  "); filepath.IsLocal(name) {
			sums[name] = sum
		}
	}
	return sums
}

func isProgram(f course.File) bool {
	return bytes.HasPrefix(f.Data, []byte("#!")) || bytes.HasPrefix(f.Data, []byte("\x7fELF"))
}

func writeFile(name string, f course.File) error {
	err := create(name, cache.Bytes(f.Data))
	if err == nil && isProgram(f) {
		err = os.Chmod(name, 0o755)
	}
	return err
}

func create(name string, write func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	return cache.WriteFile(name, write)
}

func (s *Setup) writeZip(out string, force bool) error {
	if !strings.EqualFold(filepath.Ext(out), ".zip") {
		return fmt.Errorf("this set-up is a zip, so --out must end in .zip, as in %s", filepath.Join(out, "autograder.zip"))
	}
	if old, err := os.ReadFile(out); err == nil && !force && !bytes.HasSuffix(old, []byte(zipComment)) {
		return inTheWay(out)
	}
	return create(out, s.zip)
}

// zip writes the same bytes for the same files.
func (s *Setup) zip(w io.Writer) error {
	archive := zip.NewWriter(w)
	for _, f := range s.Files {
		header := &zip.FileHeader{Name: f.Name, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
		header.SetMode(0o644)
		if isProgram(f) {
			header.SetMode(0o755)
		}
		entry, err := archive.CreateHeader(header)
		if err == nil {
			_, err = entry.Write(f.Data)
		}
		if err != nil {
			return err
		}
	}
	return errors.Join(archive.SetComment(zipComment), archive.Close())
}
