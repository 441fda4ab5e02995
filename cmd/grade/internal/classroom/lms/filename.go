package lms

import (
	"go/build"
	"io"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"

	"example.com/grade/cmd/grade/internal/classroom/roster"
)

// pattern compiles expr on first use.
func pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

// decodeName returns a file's name as composed UTF-8 without control characters.
// A zip does not say which old code page it uses, so the one that gives the
// most letters is taken.
func decodeName(raw string) string {
	name := raw
	if !utf8.ValidString(raw) {
		best := -1
		for _, page := range []*charmap.Charmap{charmap.CodePage437, charmap.Windows1252, charmap.CodePage850} {
			text, _ := page.NewDecoder().String(raw) // every byte has a meaning
			if score := letterScore(text); score > best {
				name, best = text, score
			}
		}
	}
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, name))
}

func letterScore(s string) (score int) {
	for _, r := range s {
		if unicode.Is(unicode.Latin, r) {
			score++
			if unicode.IsLower(r) {
				score++
			}
		}
	}
	return score
}

// isLitter reports whether a system or a tool left the file, not a person.
func isLitter(name string) bool {
	switch strings.ToLower(name) {
	case "__macosx", "thumbs.db", "desktop.ini", "node_modules", "vendor", "$recycle.bin":
		return true
	case ".go":
		return false
	}
	if strings.HasPrefix(name, ". ") {
		return false // platforms give someone with a single name a dot for the other
	}
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$")
}

type fileClass uint8

const (
	otherFile   fileClass = iota
	goFile                // also X.GO and x.go.txt
	textFile              // source only if its content says so
	foreignFile           // what the go command would hand to an assembler or a C compiler
	archiveFile
)

var (
	goSuffix      = pattern(`(?i)\.go(?:[ _-]*\(?\d+\)?)?(?:\.txt)*\s*$`)
	testSuffix    = pattern(`(?i)_test(?:[ -]+(?:\(?\d+\)?|copy|kopie)|\(\d+\))*$`)
	numberSuffix  = pattern(`(?i)[ _-]*[v(]?(\d{1,15})\)?$`)
	archiveSuffix = pattern(`(?i)\.(?:zip|rar|7z|tgz|tar|tar(?:-\d+)?\.gz)$`)
)

func classify(name string) fileClass {
	switch ext := strings.ToLower(path.Ext(name)); {
	case ext == ".go" || goSuffix().MatchString(name):
		return goFile
	case ext == ".txt" || ext == "":
		return textFile
	case slices.Contains([]string{".s", ".sx", ".syso", ".c", ".cc", ".cpp", ".cxx", ".swig", ".swigcxx"}, ext):
		return foreignFile
	case archiveSuffix().MatchString(name):
		return archiveFile
	}
	return otherFile
}

func (n *node) is(c fileClass) bool { return n.kind == fileNode && classify(n.name) == c }

// stem returns a file's name without its extensions.
func stem(name string) string {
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

// stem returns the name by which a folder, or a file, would stand for someone.
func (n *node) stem() string {
	if n.kind == fileNode {
		return stem(n.name)
	}
	return n.name
}

// splitCopyNumber splits "oplossing (2)", "oplossing-2" or "oplossing_v2".
func splitCopyNumber(name string) (string, int64) {
	m := numberSuffix().FindStringSubmatch(name)
	if m == nil {
		return name, 0
	}
	n, _ := strconv.ParseInt(m[1], 10, 64) // at most 15 digits
	return strings.TrimSuffix(name, m[0]), n
}

// isForOneSystem reports whether Go would skip the file on some system, as it
// does x_windows.go.
func isForOneSystem(name string) bool {
	if !strings.Contains(name, "_") {
		return false
	}
	nowhere := build.Context{OpenFile: func(string) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader("package p")), nil
	}}
	match, err := nowhere.MatchFile(".", "x"+name)
	return err == nil && !match
}

func hasWord(name, list string) bool {
	return slices.ContainsFunc(roster.Words(name), func(word string) bool {
		return strings.Contains(list, " "+strings.TrimRight(word, "0123456789")+" ")
	})
}

// Words, between spaces, that tell what a file or folder is for.
const (
	backupWords  = " old oud oude backup bak copy kopie orig original origineel reference skeleton skelet "
	versionWords = " v versie version poging attempt final finaal draft klad nieuw "
	projectWords = " src cmd pkg internal doc docs bin build test tests testdata testscripts vendor exercises oefeningen" +
		" cases reference code go main project oplossing oplossingen solution solutions mijn my verslag report readme opgave "
	exerciseWords = " oef ex opg opdr task problem vraag deel part lab "
	wrapperWords  = " class klas students studenten leerlingen submissions inzendingen export download downloads week" +
		" assignment opdracht opdrachten oefening exercise homework huiswerk taak reeks series repos wrapper "
)

// looksLikePerson accepts "Jan Peeters", "Anne van der Meer" and "Jan Peeters-1".
func looksLikePerson(name string) bool {
	if base, n := splitCopyNumber(name); n > 0 && strings.HasPrefix(name[len(base):], "-") {
		name = base
	}
	words := strings.Fields(name)
	if len(words) < 2 || strings.ContainsAny(name, "0123456789_") || hasWord(name, projectWords+wrapperWords+backupWords) {
		return false
	}
	first, _ := utf8.DecodeRuneInString(name)
	return unicode.IsLetter(first) && !unicode.IsLower(first) && strings.ContainsFunc(words[len(words)-1], func(r rune) bool {
		return unicode.IsLetter(r) && !unicode.IsLower(r)
	})
}
