package lms

import (
	"testing"

	"example.com/grade/cmd/grade/internal/course"
)

func importing(path string) string {
	return "package scrabble\n\nimport _ \"" + path + "\"\n\n" + scrabbleBody
}

func TestPackagesTestsAndData(t *testing.T) {
	f := files{
		"go.mod":                    "\uFEFFmodule mine\r\n",
		"s.go":                      importing("mine/internal/score"),
		"s_test.go":                 ownTests,
		"s_windows_test.go":         ownTests,
		"testdata/in/words.bin":     "\x00\r\n",
		"internal/score/score.go":   "package score\n\nimport _ \"mine/table\"\n\n" + scrabbleBody,
		"internal/score/a_test.go":  ownTests,
		"internal/score/scratch.go": "package score\nfunc attempt( {",
		"table/table.go":            "package table\n\nvar Values []int\n",
		"table/table_plan9.go":      "package table\n",
		"tests/all_test.go":         ownTests + "var _ = scrabble.BestWord",
		"cmd/demo/main.go":          "package main\nfunc main( {",
		"cmd/demo/main_test.go":     ownTests,
		"cmd/demo/testdata/x":       "",
	}
	verify := func(sub course.Submission) {
		expect(t, sub, "s.go internal/score/score.go table/table.go", "scratch.go is left out")
		mentions(t, english(sub.Attention...), "")
		equal(t, namesOf(sub.Tests), "internal/score/a_test.go s_test.go tests/all_test.go")
		equal(t, sub.Testdata, []course.File{{Name: "testdata/in/words.bin", Data: []byte("\x00\r\n")}})
		equal(t, string(sub.GoMod), "module mine\n")
	}
	bothWays(t, f, exScrabble, verify)
	verify(pointAt(t, files{"w.zip": f.zip()}.asFolder(t), exScrabble))
}

func TestPackagesOfTheSkeleton(t *testing.T) {
	const store = "package store\n\nfunc Put() { println() }\n"
	ex := *exScrabble
	ex.SkeletonPackages = []course.File{{Name: "lib/store/store.go", Data: []byte("package store\n\nfunc Put() { panic(\"TODO\") }")}}
	bothWays(t, files{"scrabble.go": scrabbleSkeleton, "lib/store/store.go": store + scrabbleBody}, &ex, func(sub course.Submission) {
		expect(t, sub, "scrabble.go lib/store/store.go", "")
	})

	ex.Skeleton = nil
	bothWays(t, files{"doc.go": "package scrabble", "lib/store/store.go": store}, &ex, func(sub course.Submission) {
		expect(t, sub, "doc.go lib/store/store.go", "")
	})
}

func TestExerciseWithinALargerModule(t *testing.T) {
	h := loadJan(t, files{
		"go.mod": "module me/course", "scrabble/s.go": importing("me/course/scrabble/table"), "scrabble/table/t.go": "package table",
	}, onlyScrabble)
	equal(t, describeAll(h), "scrabble/s.go+scrabble/table/t.go")
	equal(t, string(h.Work[0].Submission.GoMod), "module me/course/scrabble\n")
}

func TestTestsInASharedFolder(t *testing.T) {
	h := loadJan(t, files{
		"k.go": kaarten, "k_test.go": ownTests + "var _ = NewKaarten", "s.go": scrabble, "s_test.go": ownTests + "var _ = BestWord",
	}, both)
	equal(t, namesOf(h.Work[0].Submission.Tests), "k_test.go")
	equal(t, namesOf(h.Work[1].Submission.Tests), "s_test.go")
}
