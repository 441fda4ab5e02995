package cache

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
	"sync"
)

// BuildID returns a string that changes whenever this executable does. It
// belongs in the key of every entry whose content depends on the grader's own
// code. If the executable cannot be read, the string is random, and the same for
// the rest of this process.
func BuildID() string { return buildID() }

var buildID = sync.OnceValue(func() string {
	if path, err := os.Executable(); err == nil {
		if id, err := identify(path); err == nil {
			return id
		}
	}
	return rand.Text() // an unknown executable shares nothing
})

// identify returns the build ID that the go command gave an executable, or else
// a hash of all of it.
func identify(path string) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()

	head := make([]byte, 32<<10) // as far as cmd/internal/buildid looks
	n, err := f.ReadAt(head, 0)
	if n == 0 {
		return "", err
	}
	if id := findBuildID(head[:n]); id != "" {
		return id, nil
	}

	h := sha256.New()
	_, err = io.Copy(h, f)
	return hex.EncodeToString(h.Sum(nil)), err
}

// findBuildID looks in an ELF note, and at the start of other formats' code.
// It accepts only the go command's four hashes, since a packager may set an ID
// that never changes.
func findBuildID(head []byte) string {
	const size = 4*20 + 3
	for _, mark := range []string{"\x04\x00\x00\x00Go\x00\x00", "\xff Go build ID: \""} {
		_, rest, _ := bytes.Cut(head, []byte(mark))
		if len(rest) >= size && rest[20] == '/' && rest[41] == '/' && rest[62] == '/' {
			return string(rest[:size])
		}
	}
	return ""
}
