package toolchain

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// touchAfter is well within the five days after which the go command trims a
// file that wasn't used.
const touchAfter = 24 * time.Hour

// archive is a compiled standard package in Go's build cache.
type archive struct {
	file    string
	imports []string
	// verified is the file's size and time when its content was last found right.
	verified string
	seen     time.Time // when this process last looked at the file
}

// verify reports whether the file is whole, and keeps it from being trimmed.
// It reads the file only if that was touched since it was last read.
// A damaged file is removed, or the go command would go on handing it out.
func (a *archive) verify() bool {
	a.seen = time.Time{}
	info, err := os.Stat(a.file)
	if err != nil {
		return false
	}
	if fingerprint(info) != a.verified && !matchesName(a.file) {
		_ = os.Remove(a.file) // if it stays, another build cache is used
		return false
	}

	now := time.Now()
	if now.Sub(info.ModTime()) > touchAfter && os.Chtimes(a.file, now, now) == nil {
		if info, err = os.Stat(a.file); err != nil {
			return false
		}
	}
	a.verified, a.seen = fingerprint(info), now
	return true
}

func fingerprint(info os.FileInfo) string {
	return strconv.FormatInt(info.Size(), 10) + "@" + strconv.FormatInt(info.ModTime().UnixNano(), 10)
}

// matchesName checks a file of Go's build cache, which is named for the SHA-256
// of its content. A file with another kind of name is taken to be right.
func matchesName(file string) bool {
	want, ok := strings.CutSuffix(filepath.Base(file), "-d")
	if !ok || len(want) != 2*sha256.Size {
		return true
	}

	f, err := os.Open(file)
	if err != nil {
		return false
	}
	defer f.Close()
	h := sha256.New()
	_, err = io.Copy(h, f)
	return err == nil && hex.EncodeToString(h.Sum(nil)) == want
}

// archiveFormat makes go list print what parseArchives reads.
const archiveFormat = "{{if .Export}}{{.ImportPath}}\t{{join .Imports \" \"}}\t\t{{.Export}}{{end}}"

// parseArchives reads lines of import path, imports, fingerprint and file.
func parseArchives(text []byte) map[string]*archive {
	archives := map[string]*archive{}
	for line := range strings.Lines(string(text)) {
		if f := strings.SplitN(strings.TrimRight(line, "\r\n"), "\t", 4); len(f) == 4 {
			archives[f[0]] = &archive{imports: strings.Fields(f[1]), verified: f[2], file: f[3]}
		}
	}
	return archives
}

func formatArchives(archives map[string]*archive) (text []byte) {
	for path, a := range archives {
		text = fmt.Appendf(text, "%s\t%s\t%s\t%s\n", path, strings.Join(a.imports, " "), a.verified, a.file)
	}
	return text
}
