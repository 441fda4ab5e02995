package lms

import (
	"testing"

	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/course"
)

func TestNoStudentIsLost(t *testing.T) {
	rostered := onlyScrabble
	rostered.Roster = []roster.Student{{FullName: "Jan Peeters"}}
	for name, test := range map[string]struct {
		files   files
		opts    Options
		want    []string
		warning string
	}{
		"groups by name": {
			files{"groep 1/jan/s.go": scrabble, "groep 1/an/s.go": scrabble, "groep 1/bo/": "", "groep 2/jan/scrabble/s.go": scrabble, "els/s.go": scrabble},
			onlyScrabble, []string{"an: s.go", "bo: -", "els: s.go", "jan (groep 1): s.go", "jan (groep 2): scrabble/s.go"}, "groep 2 was taken as a group",
		},
		"groups by their people": {
			files{"maandag/Jan Peeters/s.go": scrabble, "maandag/An Claes.zip": files{"s.go": scrabble}.zip(), "els/s.go": scrabble},
			onlyScrabble, []string{"An Claes: An Claes.zip/s.go", "els: s.go", "Jan Peeters: s.go"}, "maandag was taken as a group",
		},
		"groups all over": {
			files{"a/s1/s.go": scrabble, "a/s2/s.go": scrabble, "b/s3/s.go": scrabble, "b/s4/s.go": scrabble},
			onlyScrabble, []string{"s1: s.go", "s2: s.go", "s3: s.go", "s4: s.go"}, "b was taken as a group",
		},
		"perhaps a group": {
			files{"x/jan/s.go": scrabble, "x/an/s.go": scrabbleOther, "els/s.go": scrabble}, onlyScrabble, []string{"els: s.go", "x: error"}, "",
		},
		"teams that hand in together": {
			files{"groep 1/werk/s.go": scrabble, "groep 2/werk/s.go": scrabble}, onlyScrabble, []string{"groep 1: werk/s.go", "groep 2: werk/s.go"}, "",
		},
		"versions": {
			files{"jan/v1/s.go": scrabble, "jan/v2/s.go": scrabbleOther, "An Claes/snel/s.go": scrabble, "An Claes/traag/s.go": scrabbleOther, "bo/x/s.go": scrabble, "bo/x (2)/s.go": scrabbleOther},
			onlyScrabble, []string{"An Claes: snel/s.go", "bo: x (2)/s.go", "jan: v2/s.go"}, "",
		},
		"a class of one or two": {
			files{"jan/a.go": scrabble, "jan/b.go": scrabbleOther}, onlyScrabble, []string{"a: a.go", "b: b.go"}, "jan was taken as a folder around 2 students",
		},
		"a class of one, by the roster": {
			files{"Jan Peeters/a/s.go": scrabble, "Jan Peeters/b/s.go": scrabbleOther}, rostered, []string{"Jan Peeters: a/s.go"}, "",
		},
		"called vendor": {files{"vendor/s.go": scrabble, "jan/s.go": scrabble, ".git/x.go": ""}, onlyScrabble, []string{"jan: s.go", "vendor: s.go"}, ""},
		"a dot":         {files{".x/s.go": scrabble, "jan/s.go": scrabble}, onlyScrabble, []string{"jan: s.go"}, ".x holds Go source"},
		"a library":     {files{"node_modules/a/b.go": "package b", "jan/s.go": scrabble}, onlyScrabble, []string{"jan: s.go"}, "node_modules holds Go source"},
	} {
		t.Run(name, func(t *testing.T) {
			for _, path := range []string{test.files.asFolder(t), test.files.asZip(t)} {
				e := open(t, path, test.opts)
				equal(t, overview(t, e), test.want)
				mentions(t, e.Warnings, test.warning)
			}
		})
	}
}

func TestASolutionInAHiddenFolderIsNamed(t *testing.T) {
	h := loadJan(t, files{".werk/s.go": scrabble}, onlyScrabble)
	equal(t, describeAll(h), "-")
	mentions(t, told(h), "is in .werk")
}

func TestProgramsUnderNamesThatTellNothing(t *testing.T) {
	opts := Options{Exercises: []*course.Exercise{exSom, exerciseOf("product", "", "package main\nfunc main() {}")}}
	one, two := program+"var a int", program+"var b int"
	h := loadJan(t, files{"oef1/main.go": one, "oef2/main.go": two}, opts)
	equal(t, describeAll(h), "- | -")
	mentions(t, told(h), "nothing tells which of oef1/main.go, oef2/main.go is for som")
	equal(t, describeAll(loadJan(t, files{"a.go": one, "b.go": two}, Options{Exercises: opts.Exercises[:1], Others: opts.Exercises[1:]})), "-")
	equal(t, describeAll(loadJan(t, files{"som/main.go": one, "oef2/main.go": two}, opts)), "som/main.go | oef2/main.go")
	equal(t, describeAll(loadJan(t, files{"main.go": one, "main (1).go": two}, opts)), "main (1).go | main (1).go")
}
