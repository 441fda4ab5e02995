package toolchain

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/grade/cmd/grade/internal/host/cache"
)

// shimLifetime is how long a shim's answer holds if nothing seems to have changed.
// A version manager may choose in a way that shimKey doesn't know.
const shimLifetime = 10 * time.Minute

// shimKey is the key for a go command that only passes its work on, as those of
// asdf, mise and goenv do. It covers what they choose a version by.
func shimKey(command string) cache.Key {
	parts := []string{commandKey(command).String(), os.Getenv("GOROOT")}
	for _, setting := range os.Environ() {
		if manager, _, _ := strings.Cut(setting, "_"); manager == "ASDF" || manager == "MISE" || manager == "GOENV" {
			parts = append(parts, setting)
		}
	}
	slices.Sort(parts)
	for _, file := range versionFiles() {
		if s := stamp(file); s != "" {
			parts = append(parts, s)
		}
	}
	return cache.NewKey(parts...)
}

func versionFiles() (files []string) {
	if home, err := os.UserHomeDir(); err == nil {
		for _, name := range []string{".tool-versions", ".config/mise/config.toml", ".goenv/version"} {
			files = append(files, filepath.Join(home, name))
		}
	}
	dir, _ := os.Getwd() // without one, there are no files in it either
	for below := ""; dir != below; dir, below = filepath.Dir(dir), dir {
		for _, name := range []string{".tool-versions", ".go-version", "mise.toml", ".mise.toml"} {
			files = append(files, filepath.Join(dir, name))
		}
	}
	return files
}
