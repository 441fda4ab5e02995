package overview

import (
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"example.com/grade/cmd/grade/internal/text/escape"
)

// fileNames returns a file name, without extension, for each of names. No two
// are the same file where case or the form of an accent makes no difference.
func fileNames(names []string) []string {
	files := make([]string, len(names))
	taken := map[string]bool{}
	claim := func(i int, file string) bool {
		key := norm.NFD.String(strings.ToLower(strings.ToUpper(norm.NFD.String(file))))
		if taken[key] {
			return false
		}
		taken[key], files[i] = true, file
		return true
	}

	// A name that needs no change goes first, lest another student get it.
	for i, name := range names {
		if escape.FileName(name) == name {
			claim(i, name)
		}
	}
	numbered := map[string]int{}
	for i, name := range names {
		stem := escape.FileName(name)
		for file := stem; files[i] == "" && !claim(i, file); {
			numbered[stem]++
			file = stem + " (" + strconv.Itoa(numbered[stem]+1) + ")"
		}
	}
	return files
}

func (t table) studentFileNames() []string {
	names := make([]string, len(t.rows))
	for i, row := range t.rows {
		names[i] = row.student
	}
	return fileNames(names)
}
