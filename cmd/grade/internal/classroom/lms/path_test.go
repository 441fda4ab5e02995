package lms

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode/utf32"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

func namesOf(lists ...[]course.File) string {
	var names []string
	for _, f := range slices.Concat(lists...) {
		names = append(names, f.Name)
	}
	return strings.Join(names, " ")
}

func english(texts ...i18n.Text) (lines []string) {
	for _, text := range texts {
		if !text.IsZero() {
			lines = append(lines, text.EN)
		}
	}
	return lines
}

// pointAt reads path as grade check does.
func pointAt(t *testing.T, path string, ex *course.Exercise) course.Submission {
	t.Helper()
	sub, err := Path(t.Context(), path, ex, func() []*course.Exercise { return []*course.Exercise{exKaarten, exSom} })
	if err != nil {
		t.Fatal(err)
	}
	return sub
}

// expect checks the names of the files, and that the refusal or a note holds said.
func expect(t *testing.T, sub course.Submission, names, said string) {
	t.Helper()
	equal(t, namesOf(sub.Files, sub.Packages), names)
	mentions(t, english(append(sub.Notes, sub.Refusal)...), said)
}

// bothWays reads f as grade check and as grade batch do, in a folder that is named after the
// exercise and in one that is not. It fails unless they agree, and gives each submission to verify.
func bothWays(t *testing.T, f files, ex *course.Exercise, verify func(course.Submission)) {
	t.Helper()
	for _, dir := range []string{"jan/" + ex.Name, "jan"} {
		class := f.under(dir).asFolder(t)
		checked := pointAt(t, filepath.Join(class, dir), ex)
		opts := Options{Exercises: []*course.Exercise{ex}, Others: onlyScrabble.Others}
		w := must(One(t.Context(), filepath.Join(class, "jan"), opts)).Work[0]

		verify(checked)
		equal(t, english(w.Attention...), english(checked.Attention...))
		checked.Dir, checked.Notes, checked.Attention = w.Submission.Dir, nil, nil
		equal(t, w.Submission, checked)
	}
}

func TestCheckAndBatchChooseTheSameFiles(t *testing.T) {
	const (
		pkg    = "package scrabble\n\n"
		calls  = pkg + "func LetterScore(c rune) int { return one() }\nfunc BestWord(w []string) string { return w[0] }\n"
		helper = pkg + "func one() int { return 1 }\n"
	)
	for name, test := range map[string]struct {
		files              files
		names, note, doubt string
	}{
		"litter":       {files{"s.go": calls, "H.GO": helper, "s_test.go": ownTests, "._s.go": "\x00", "s.go~": "", "in.txt": ""}, "H.GO s.go", "graded, though", ""},
		"ignored":      {files{"s.go": scrabble, "gen.go": "//go:build ignore\n\n" + program}, "s.go", "its //go:build line excludes it", ""},
		"underscore":   {files{"s.go": scrabble, "_old.go": scrabbleOther}, "s.go", `starts with "_"`, ""},
		"per system":   {files{"s_darwin.go": scrabble, "s_linux.go": scrabbleOther}, "s_linux.go", "another system", ""},
		"debug":        {files{"s.go": "//go:build debug\n\n" + scrabble, "z.go": "//go:build !debug\n\n" + scrabbleOther}, "z.go", "excludes it", ""},
		"future Go":    {files{"s.go": "//go:build go1.999\n\n" + scrabble, "z.go": "//go:build go1.21\n\n" + scrabbleOther}, "z.go", "excludes it", ""},
		"only Windows": {files{"s_windows.go": scrabble, "s_test.go": ownTests}, "s_windows.go", "s_windows.go is graded", ""},
		"helper for Windows": {
			files{"s.go": calls, "h_windows.go": helper}, "h_windows.go s.go", "h_windows.go is graded", "h_windows.go is graded",
		},
		"test in a helper":      {files{"s.go": calls, "util.go": ownTests + "func one() int { return 1 }"}, "s.go util.go", "", ""},
		"test's name":           {files{"123_test.go": scrabble, "s_test.go": ownTests}, "123_test.go", "ends in _test.go", ""},
		"Notepad":               {files{"s.go.txt": scrabble}, "s.go.txt", "does not end in .go", ""},
		"empty neighbour":       {files{"s.go": scrabble, "new.go": " \n"}, "s.go", "new.go is left out, because it is empty", ""},
		"draft":                 {files{"s.go": scrabble, "try.go": pkg + "func attempt( {"}, "s.go", "does not need it, and it has a syntax error", ""},
		"draft's import":        {files{"s.go": scrabble, "try.go": pkg + `import _ "example.org/lib"`}, "s.go", "which is not available", ""},
		"needed draft":          {files{"s.go": calls, "h.go": pkg + "func one() int { return"}, "h.go s.go", "", ""},
		"init":                  {files{"s.go": scrabbleOther, "i.go": pkg + "func init() { other++ }"}, "i.go s.go", "", ""},
		"init for Windows":      {files{"s.go": scrabbleOther, "i_windows.go": pkg + "func init() { other++ }"}, "s.go", "another system", ""},
		"namesake in a package": {files{"s.go": scrabble, "demo/d.go": "package demo\nfunc BestWord() {}"}, "s.go", "", ""},
		"final":                 {files{"scrabble.go": scrabble, "scrabble_final.go": scrabbleOther}, "scrabble_final.go", "both declare", "both declare"},
		"definitief":            {files{"s_v2.go": scrabble, "sDefinitief.go": scrabbleOther}, "sDefinitief.go", "both declare", "both declare"},
		"old subfolder":         {files{"s.go": scrabble, "old/s.go": scrabbleOther, "old/a.c": ""}, "s.go", "old copy", ""},
		"in a subfolder":        {files{"week1/s.go": scrabble, "__MACOSX/week1/._s.go": "\x00"}, "s.go", "", ""},
		"in an archive":         {files{"w.zip": files{"s.go": scrabble}.zip()}, "s.go", "", ""},
		"damaged archive":       {files{"s.go": scrabble, "w.zip": "PK"}, "s.go", "w.zip could not be opened", "w.zip could not be opened"},
		"archive as data":       {files{"s.go": scrabble, "testdata/w.zip": "PK", "testdata/s.go": scrabbleOther}, "s.go", "", ""},
		"only tests":            {files{"s_test.go": ownTests}, "", "only tests", ""},
		"only a PDF":            {files{"a.pdf": "%PDF"}, "", "no .go file", "a.pdf, which cannot be read"},
		"only a README":         {files{"README.md": "# Scrabble", "go.mod": "module x"}, "", "no .go file", ""},
		"assembly":              {files{"s.go": scrabble, "a_amd64.S": ""}, "", "a_amd64.S is not allowed", ""},
		"no text":               {files{"s.go": "PK\x03\x04\x00\x00"}, "", "s.go: this is not a text file", ""},
	} {
		t.Run(name, func(t *testing.T) {
			bothWays(t, test.files, exScrabble, func(sub course.Submission) {
				expect(t, sub, test.names, test.note)
				if name != "no text" { // whether that is a guess depends on its folder
					mentions(t, english(sub.Attention...), test.doubt)
				}
			})
		})
	}
}

func TestOneExerciseNeverBreaksAnother(t *testing.T) {
	const (
		pkg    = "package main\n\n"
		scores = pkg + "func LetterScore(c rune) int { result := max(1, 2, 3); return result }\nfunc BestWord() {}\n"
	)
	for name, other := range map[string]string{
		"a syntax error":         pkg + "var result int\n" + kaartenBody + "func broken() {",
		"a built-in, redeclared": pkg + kaartenBody + "func max(a, b int) int { return a }",
	} {
		t.Run(name, func(t *testing.T) {
			f := files{"a.go": scores, "b.go": other}
			h := loadJan(t, f, both)
			equal(t, describeAll(h), "b.go | a.go")
			mentions(t, told(h), "")
			expect(t, pointAt(t, f.asFolder(t), exScrabble), "a.go", "")
		})
	}
}

func TestHelperInAnotherExercisesFolder(t *testing.T) {
	used := files{"kaarten/k.go": kaarten + scrabbleBody + "var _, _ = LetterScore('a'), BestWord(nil)"}
	h := loadJan(t, used, both)
	equal(t, describeAll(h), "kaarten/k.go | -")
	mentions(t, told(h), "")
	expect(t, pointAt(t, used.asFolder(t), exScrabble), "", "no solution to scrabble")

	h = loadJan(t, files{"kaarten/k.go": kaarten + scrabbleBody}, both)
	equal(t, describeAll(h), "kaarten/k.go | -")
	mentions(t, attention(h), "counts only for kaarten")
}

func TestWhatIsPointedAtIsGraded(t *testing.T) {
	dir := files{"kaarten.go": kaarten, "util.go": "package kaarten\nfunc f() {}"}.asFolder(t)
	equal(t, namesOf(pointAt(t, dir, exScrabble).Files), "kaarten.go util.go")
}

func TestTheWayOfSavingDoesNotCountTowardsTheLimit(t *testing.T) {
	small := *exScrabble
	small.Limits.Source = int64(len(scrabble)) + 10
	for lines, refusal := range map[int]string{10: "", 11: "the source code is too large"} {
		text := strings.ReplaceAll(scrabble+strings.Repeat("\n", lines), "\n", "\r\n")
		wide := must(utf32.UTF32(utf32.LittleEndian, utf32.UseBOM).NewEncoder().String(text))
		mentions(t, english(pointAt(t, files{"s.go": wide}.asFolder(t), &small).Refusal), refusal)
	}
}

func TestOneFile(t *testing.T) {
	dir := files{
		"a.go": "\uFEFF" + scrabble + "// é\r\n", "b.c": "", "answer.dat": scrabble, "a.pdf": "%PDF",
		"w.zip": files{"src/s.go": scrabble}.zip(),
	}.asFolder(t)
	sub := pointAt(t, filepath.Join(dir, "a.go"), exScrabble)
	expect(t, sub, "a.go", "")
	equal(t, sub.Dir, dir)
	equal(t, string(sub.Files[0].Data), scrabble+"// é\n")

	expect(t, pointAt(t, filepath.Join(dir, "answer.dat"), exScrabble), "answer.dat", "does not end in .go")
	expect(t, pointAt(t, filepath.Join(dir, "a.pdf"), exScrabble), "", "no .go file")
	equal(t, pointAt(t, filepath.Join(dir, "w.zip"), exScrabble).Dir, filepath.Join(dir, "w.zip", "src"))
}

func TestHugeFileIsNotRead(t *testing.T) {
	dir := files{"a.go": scrabble}.asFolder(t)
	if err := os.Truncate(filepath.Join(dir, "a.go"), 1<<30); err != nil {
		t.Skip(err)
	}
	expect(t, pointAt(t, dir, exScrabble), "", "too large")
}

func TestLinksStayInside(t *testing.T) {
	top := files{"reference/a.go": scrabbleOther, "student/src/own.dat": scrabble}.asFolder(t)
	dir := filepath.Join(top, "student")
	for link, target := range map[string]string{
		"relative.go": "src/own.dat", "via": "../reference", "loop.go": "loop.go", "dangling.go": "nothing",
		"out1.go": "../reference/a.go", "out2.go": filepath.Join(top, "reference", "a.go"), "out3.go": "via/a.go",
	} {
		if err := os.Symlink(target, filepath.Join(dir, link)); err != nil {
			t.Skip(err)
		}
	}
	sub := pointAt(t, dir, exScrabble)
	expect(t, sub, "relative.go", "out3.go is a link")
	equal(t, describeAll(must(One(t.Context(), dir, onlyScrabble))), "relative.go")
}

func TestPipeIsNotOpened(t *testing.T) {
	dir := files{"a.go": scrabble}.asFolder(t)
	pipe := filepath.Join(dir, "pipe.go")
	if err := exec.CommandContext(t.Context(), "mkfifo", pipe).Run(); err != nil {
		t.Skip(err)
	}
	expect(t, pointAt(t, dir, exScrabble), "a.go", "pipe.go is a link or a special file")
	if _, err := Path(t.Context(), pipe, exScrabble, nil); err == nil {
		t.Error("a pipe passes for a submission")
	}
}

func TestAbsentPathIsAnError(t *testing.T) {
	if _, err := Path(t.Context(), filepath.Join(t.TempDir(), "b.go"), exScrabble, nil); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}
