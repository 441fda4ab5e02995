package batch

import (
	"archive/zip"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/result"
)

// maxStored is past the size of any source file or gradebook that is read.
const maxStored = 256 << 20

// A store keeps files by their SHA-256 in one scratch file, so that a class's
// source takes no memory, and the page shows the very code that was graded.
// It is safe for concurrent use.
type store struct {
	dir  string
	file *os.File

	mutex sync.Mutex
	spans map[string]span
	end   int64
}

type span struct{ offset, size int64 }

func newStore(scratch string) (*store, error) {
	f, err := os.CreateTemp(scratch, "store")
	return &store{dir: scratch, file: f, spans: map[string]span{}}, err
}

func (s *store) close() error { return s.file.Close() }

func hashOf(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

func (s *store) put(data []byte) (hash string, err error) {
	hash = hashOf(data)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if _, ok := s.spans[hash]; ok {
		return hash, nil
	}
	if _, err := s.file.WriteAt(data, s.end); err != nil {
		return "", fmt.Errorf("cannot write in the cache: %w", err)
	}
	s.spans[hash] = span{s.end, int64(len(data))}
	s.end += int64(len(data))
	return hash, nil
}

func (s *store) find(hash string) (span, bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	at, ok := s.spans[hash]
	return at, ok
}

func (s *store) get(hash string) ([]byte, error) {
	at, ok := s.find(hash)
	if !ok {
		return nil, fmt.Errorf("no file with the hash %.12s was kept", hash)
	}
	data := make([]byte, at.size)
	_, err := s.file.ReadAt(data, at.offset)
	return data, err
}

// putFiles stores files, and returns what getFiles needs to bring them back.
func (s *store) putFiles(files []course.File) ([]result.File, error) {
	kept := make([]result.File, len(files))
	for i, file := range files {
		hash, err := s.put(file.Data)
		if err != nil {
			return nil, err
		}
		kept[i] = result.File{Path: file.Name, SHA256: hash}
	}
	return kept, nil
}

// getFiles returns the files under their base names.
func (s *store) getFiles(kept []result.File) ([]course.File, error) {
	files := make([]course.File, len(kept))
	for i, file := range kept {
		data, err := s.get(file.SHA256)
		if err != nil {
			return nil, err
		}
		files[i] = course.File{Name: path.Base(file.Path), Data: data}
	}
	return files, nil
}

// extract makes a scratch file of what is stored under hash, and returns its path.
func (s *store) extract(hash, name string) (string, error) {
	data, err := s.get(hash)
	if err != nil {
		return "", err
	}
	file := filepath.Join(s.dir, name)
	return file, os.WriteFile(file, data, 0o600)
}

func (s *store) writeZip(w io.Writer) error {
	return s.writeZipOf(w, slices.Collect(maps.Keys(s.spans)), nil)
}

// writeZipOf writes those of the files with the given hashes that the store has. The comment
// is at most 64 kB.
func (s *store) writeZipOf(w io.Writer, hashes []string, comment []byte) error {
	out := zip.NewWriter(w)
	if err := out.SetComment(string(comment)); err != nil {
		return err
	}
	for _, hash := range slices.Compact(slices.Sorted(slices.Values(hashes))) {
		if _, ok := s.spans[hash]; !ok {
			continue
		}
		entry, err := out.CreateHeader(&zip.FileHeader{Name: hash, Method: zip.Deflate, Modified: time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)})
		if err != nil {
			return err
		}
		if _, err := io.Copy(entry, io.NewSectionReader(s.file, s.spans[hash].offset, s.spans[hash].size)); err != nil {
			return err
		}
	}
	return out.Close()
}

// readZip adds the files that writeZip or writeZipOf wrote, and returns the comment.
func (s *store) readZip(path string) (comment []byte, err error) {
	in, err := zip.OpenReader(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = in.Close() }()
	for _, file := range in.File {
		entry, err := file.Open()
		if err != nil {
			return nil, err
		}
		data, err := io.ReadAll(io.LimitReader(entry, maxStored))
		_ = entry.Close() // reading has checked the checksum
		if err == nil {
			_, err = s.put(data)
		}
		if err != nil {
			return nil, err
		}
	}
	return []byte(in.Comment), nil
}
