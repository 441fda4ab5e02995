// Package filename tells what the name of a student's file or folder says. It looks
// at names only, and opens nothing. filename.go tells what kind of file a name
// stands for and whether it is a copy, and words.go what its words suggest.
package filename

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// Class is what a file's name says that it holds.
type Class uint8

// The classes of file.
const (
	Other   Class = iota // none of the classes below
	Go                   // also X.GO, x.go.txt and x.go-1.txt
	Text                 // source only if its content says so
	Foreign              // what the go command would assemble, link or give to a C compiler
	Archive              // an archive or a compressed file, whether or not its format can be read
)

var (
	goSuffix      = lazyregexp.New(`(?i)\.go(?:[ _-]*\(?\d+\)?)?(?:\.txt)*\s*$`)
	numberSuffix  = lazyregexp.New(`(?i)[ _-]*[v(]?(\d{1,15})\)?$`)
	archiveSuffix = lazyregexp.New(`(?i)` +
		`(?:\.(?:zipx?|rar|7z|tar|t[gx]z|tbz2?|tzst|tlz|cab|arj|ace|lzh|sitx?|dmg|iso|cpio|bundle)` +
		`(?:\.\d{3})?|(?:\.tar(?:[ _-]*\(?\d+\)?)?)?\.(?:gz|bz2|xz|zst|lz|lz4|lzma|lzo|br|z))$`)
)

// Classify returns the class of the file with the given name.
func Classify(name string) Class {
	switch ext := strings.ToLower(path.Ext(name)); {
	case ext == ".go" || goSuffix().MatchString(name):
		return Go
	case ext == ".txt" || ext == "":
		return Text
	case slices.Contains([]string{".s", ".sx", ".syso", ".c", ".cc", ".cpp", ".cxx", ".swig", ".swigcxx"}, ext):
		return Foreign
	case archiveSuffix().MatchString(name):
		return Archive
	}
	return Other
}

// Stem returns a file's name without its extensions: "x" for "x.go.txt".
func Stem(name string) string {
	if base, ok := strings.CutSuffix(name, ".go"); ok {
		return base
	}
	for _, suffix := range []*regexp.Regexp{goSuffix(), archiveSuffix()} {
		if at := suffix.FindStringIndex(name); at != nil {
			return name[:at[0]]
		}
	}
	return strings.TrimSuffix(name, path.Ext(name))
}

// SplitCopyNumber splits the number off "oplossing (2)", "oplossing-2" or
// "oplossing_v2". For a name without one it returns the name and 0.
func SplitCopyNumber(name string) (string, int64) {
	m := numberSuffix().FindStringSubmatch(name)
	if m == nil {
		return name, 0
	}
	n, _ := strconv.ParseInt(m[1], 10, 64) // at most 15 digits
	return strings.TrimSuffix(name, m[0]), n
}

// AreCopies reports whether two names differ only by the number of a copy. That
// holds for "x" and "x (2)" or "x-2", but not for "s1" and "s2".
func AreCopies(a, b string) bool {
	original := func(name string) string {
		if base, _ := SplitCopyNumber(name); strings.HasSuffix(name, ")") {
			return base
		}
		return name
	}
	baseA, _ := SplitCopyNumber(a)
	baseB, _ := SplitCopyNumber(b)
	return original(a) == original(b) || baseA == b || baseB == a
}

// Fork returns the first names at which two slash-separated paths differ, without
// extensions, and whether one of those is the file itself.
func Fork(first, second string) (a, b string, areFiles bool) {
	as, bs := strings.Split(first, "/"), strings.Split(second, "/")
	for len(as) > 1 && len(bs) > 1 && as[0] == bs[0] {
		as, bs = as[1:], bs[1:]
	}
	name := func(rest []string) string {
		if len(rest) == 1 || Classify(rest[0]) == Archive {
			return Stem(rest[0])
		}
		return rest[0]
	}
	return name(as), name(bs), len(as) == 1 || len(bs) == 1
}

// ListSome joins names for a message: sorted, each once, and at most five.
func ListSome(names []string) string {
	const shown = 5
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	if len(names) > shown {
		names = append(names[:shown], "…")
	}
	return strings.Join(names, ", ")
}
