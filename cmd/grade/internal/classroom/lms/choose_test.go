package lms

import (
	"slices"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/course"
)

func utf16LE(s string) string {
	return "\xff\xfe" + strings.Join(strings.Split(s, ""), "\x00") + "\x00"
}

func TestChoosingFiles(t *testing.T) {
	const (
		helper   = "package scrabble\n\nfunc helper() {}\n"
		mainOnly = "package main\n\n"
	)
	programs := Options{Exercises: []*course.Exercise{exSom, exScrabble}}
	nameOnly := Options{Exercises: onlyScrabble.Exercises, Others: []*course.Exercise{{Name: "wordfeud"}}}
	for name, test := range map[string]struct {
		files         files
		opts          Options
		want, warning string
	}{
		"helper":             {files{"a.go": scrabble, "b.go": helper, "go.mod": "module x"}, onlyScrabble, "a.go+b.go", ""},
		"split API":          {files{"a.go": "package s\nfunc LetterScore() {}", "b.go": "package s\nfunc BestWord() {}"}, both, "- | a.go+b.go", ""},
		"zip in zip":         {files{"a.zip": files{"w/b.ZIP": files{"w/s.go": scrabble, "__MACOSX/w/._s.go": "\x00"}.zip()}.zip()}, onlyScrabble, "a.zip/w/b.ZIP/w/s.go", ""},
		"txt":                {files{"x.go.txt": scrabble}, onlyScrabble, "x.go.txt", ""},
		"Canvas txt":         {files{"x.go-1.txt": scrabble}, onlyScrabble, "x.go-1.txt", ""},
		"only txt":           {files{"x.txt": scrabble, "readme.txt": "func LetterScore is af"}, onlyScrabble, "x.txt", ""},
		"capitals":           {files{"X.GO": scrabble}, onlyScrabble, "X.GO", ""},
		"unneeded txt":       {files{"x.go": scrabble, "x.go.txt": helper}, onlyScrabble, "x.go", ""},
		"UTF-16":             {files{"a.go": utf16LE(scrabble), "b.go": utf16LE(kaarten)}, both, "b.go | a.go", ""},
		"for one system":     {files{"x_windows.go": scrabble}, onlyScrabble, "x_windows.go", ""},
		"helper per system":  {files{"s.go": scrabble, "h_linux.go": helper, "h_windows.go": helper}, onlyScrabble, "h_linux.go+s.go", ""},
		"underscore":         {files{"_x.go": scrabble}, onlyScrabble, "_x.go", ""},
		"set aside":          {files{"_x.go": scrabble, "y.go": "//go:build ignore\n\n" + scrabble, "z.go": scrabbleHalf}, onlyScrabble, "z.go", "z.go was graded and _x.go was not"},
		"later copy":         {files{"oplossing.go": scrabble, "oplossing (1).go": scrabbleOther}, onlyScrabble, "oplossing (1).go", "both declare BestWord"},
		"identical copy":     {files{"oplossing.go": scrabble, "oplossing (1).go": scrabble}, onlyScrabble, "oplossing (1).go", ""},
		"fuller copy":        {files{"oplossing.go": scrabble, "oplossing (1).go": scrabbleHalf}, onlyScrabble, "oplossing.go", "was graded and"},
		"backup":             {files{"oud/scrabble.go": scrabbleOther, "nu/x.go": scrabble}, onlyScrabble, "nu/x.go", "both answer this exercise"},
		"own tests":          {files{"s.go": scrabble, "s_test.go": helper, "s_test-1.go": helper, "checks.go": ownTests}, onlyScrabble, "checks.go+s.go", ""},
		"only tests":         {files{"scrabble/s_test.go": ownTests}, onlyScrabble, "-", ""},
		"skeleton beside":    {files{"scrabble.go": strings.ReplaceAll(scrabbleSkeleton, "\n", "\r\n"), "z.go": scrabbleHalf}, onlyScrabble, "z.go", ""},
		"skeleton elsewhere": {files{"scrabble/scrabble.go": scrabbleSkeleton, "af/z.go": scrabble}, onlyScrabble, "af/z.go", ""},
		"only the skeleton":  {files{"scrabble.go": scrabbleSkeleton}, both, "- | scrabble.go", ""},
		"two in one file":    {files{"kaarten.go": kaarten + scrabbleBody}, both, "kaarten.go | kaarten.go", "is named after kaarten"},
		"side by side": {
			files{"a.go": mainOnly + kaartenBody, "b.go": mainOnly + scrabbleBody + "var _ = abs(1)", "util.go": mainOnly + "func abs(int) int", "main.go": mainOnly + "func main() { NewKaarten(); BestWord(nil) }"},
			both, "a.go | b.go+util.go", "",
		},
		"another package":   {files{"s.go": scrabble, "try.go": "package try\nfunc f() {}"}, onlyScrabble, "s.go", "not graded for any exercise: try.go"},
		"swapped folders":   {files{"kaarten/x.go": scrabble, "scrabble/x.go": kaarten}, both, "scrabble/x.go | kaarten/x.go", "is named after"},
		"misspelt folder":   {files{"Scrable/x.go": "package x\nfunc letterscore() {}", "karten/x.go": kaarten}, both, "karten/x.go | Scrable/x.go", ""},
		"syntax errors":     {files{"a.go": "package a\nfunc f() { if {\n\"\nfunc BestWord( {", "b.go": "pakage b\ntype Kaarten struct {"}, both, "b.go | a.go", ""},
		"no sign":           {files{"x.go": "package x\nfunc score() {}"}, onlyScrabble, "x.go", "is all there is"},
		"no sign, two":      {files{"x.go": "package x\nfunc score() {}"}, both, "- | -", "not graded for any exercise: x.go"},
		"another week":      {files{"x.go": kaarten, "som/main.go": program}, onlyScrabble, "-", ""},
		"a week by name":    {files{"wordfeud/x.go": scrabble}, nameOnly, "-", "not graded for any exercise: wordfeud/x.go"},
		"program":           {files{"a.go": program, "b/b.go": mainOnly + scrabbleBody + "func main() {}"}, programs, "a.go | b/b.go", ""},
		"a main is no sum":  {files{"scrabble/main.go": program, "scrabble/s.go": mainOnly + scrabbleBody}, programs, "- | scrabble/main.go+scrabble/s.go", ""},
		"assembly":          {files{"s/s.go": scrabble, "s/fast.s": "TEXT", "other/x.c": ""}, onlyScrabble, "refused", ""},
		"cloned course":     {files{"exercises/scrabble/s.go": scrabbleSkeleton, "reference/scrabble/s.go": scrabble, "reference/kaarten/k.go": kaarten, "cases/x.yaml": "", "cmd/grade/x.go": kaarten, "course.go": "package course"}, both, "- | exercises/scrabble/s.go", ""},
		"bad zip beside it": {files{"a.zip": "PK", "b.rar": "", "c.7z": "", "d.tgz": "", "e.zip": "", "s.go": scrabble}, onlyScrabble, "s.go", "a.zip could not be opened"},
	} {
		t.Run(name, func(t *testing.T) {
			h := loadJan(t, test.files, test.opts)
			equal(t, describeAll(h), test.want)
			mentions(t, told(h), test.warning)
		})
	}
}

func TestGivenFilesOfASkeletonStay(t *testing.T) {
	const given = "package scrabble\n\nvar Values = map[rune]int{}\n"
	ex := *exScrabble
	ex.Skeleton = append(slices.Clone(ex.Skeleton), course.File{Name: "values.go", Data: []byte(given)})
	h := loadJan(t, files{"scrabble.go": scrabbleSkeleton, "values.go": given, "mine.go": scrabble}, Options{Exercises: []*course.Exercise{&ex}})
	equal(t, describeAll(h), "mine.go+values.go")
}

func TestExercisesWithOneAPI(t *testing.T) {
	opts := Options{Exercises: []*course.Exercise{exSom, exerciseOf("product", "", program)}}
	equal(t, describeAll(loadJan(t, files{"product.go": program + "var a int", "som.go": program + "var b int"}, opts)), "som.go | product.go")
	mentions(t, told(loadJan(t, files{"main.go": program}, opts)), "fits several exercises equally well")

	onlySom := Options{Exercises: opts.Exercises[:1], Others: opts.Exercises[1:]}
	h := loadJan(t, files{"main.go": program}, onlySom)
	equal(t, describeAll(h), "main.go")
	mentions(t, told(h), "")
}

func TestSkeletonThatBearsAnotherExercisesName(t *testing.T) {
	sequel := *exScrabble
	sequel.Name, sequel.Title = "recursief", ""
	opts := Options{Exercises: []*course.Exercise{&sequel}, Others: []*course.Exercise{exScrabble}}
	equal(t, describeAll(loadJan(t, files{"scrabble.go": scrabble}, opts)), "scrabble.go")
	equal(t, describeAll(loadJan(t, files{"x.go": scrabble}, opts)), "x.go")
	equal(t, describeAll(loadJan(t, files{"scrabble/scrabble.go": scrabble}, opts)), "-")
}

func TestExercisesNamedByNumber(t *testing.T) {
	opts := Options{Exercises: []*course.Exercise{exerciseOf("101", "", program), exerciseOf("102", "", program)}}
	equal(t, describeAll(loadJan(t, files{"101.go": program + "var a int", "102.go": program + "var b int"}, opts)), "101.go | 102.go")
}

func TestNotesTellEveryChange(t *testing.T) {
	h := loadJan(t, files{"x.go.txt": scrabble, "scrabble.go": scrabbleSkeleton, "s_test-1.go": ownTests}, onlyScrabble)
	var notes []string
	for _, note := range h.Work[0].Notes {
		notes = append(notes, note.NL)
	}
	equal(t, notes, []string{
		"x.go.txt wordt nagekeken, al zou Go zelf het overslaan, omdat de naam niet op .go eindigt",
		"scrabble.go is de onveranderde startcode en telt niet mee", "s_test-1.go bevat je eigen tests en telt niet mee",
	})
}
