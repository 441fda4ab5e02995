package workspace

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"example.com/grade/cmd/grade/internal/text/i18n"
)

const manifestFile = ".grade/manifest.json"

// BuiltIn is the origin of a workspace for the course that grade carries.
const BuiltIn = "built-in"

// A Manifest records what was written into a folder.
type Manifest struct {
	// Origin is the course's folder, or [BuiltIn]. A handout has none.
	Origin string `json:"origin,omitempty"`
	// Exercises holds the checksum of each exercise's files, by their path.
	Exercises map[string]map[string]string `json:"exercises"`
}

// ReadManifest returns nil if dir is no workspace or handout.
func ReadManifest(dir string) (*Manifest, error) {
	file := filepath.Join(dir, filepath.FromSlash(manifestFile))
	if _, err := os.Stat(file); err != nil && !errors.Is(err, fs.ErrPermission) {
		return nil, nil
	}
	m := &Manifest{}
	data, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), m)
	}
	for _, files := range m.Exercises {
		// A path that leads out of the folder is not ours to remove.
		maps.DeleteFunc(files, func(name, _ string) bool { return !filepath.IsLocal(name) })
	}
	if err != nil {
		return nil, i18n.Errorf("%s cannot be read (%v): make its content {} and try again",
			"%s is onleesbaar (%v): vervang de inhoud door {} en probeer het opnieuw", file, err)
	}
	return m, nil
}

// Names lists the exercises that were written, sorted.
func (m *Manifest) Names() []string {
	if m == nil {
		return nil
	}
	return slices.Sorted(maps.Keys(m.Exercises))
}

// lists reports whether any exercise needs the file.
func (m *Manifest) lists(file string) bool {
	for _, files := range m.Exercises {
		if files[file] != "" {
			return true
		}
	}
	return false
}

// checksum ignores line ends, which git and editors change unasked.
func checksum(data []byte) string {
	sum := sha256.Sum256(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")))
	return hex.EncodeToString(sum[:12])
}
