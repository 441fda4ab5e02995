package batch

import (
	"os"
	"testing"
)

func TestMarksOfTheFirstReleaseReopenWhole(t *testing.T) {
	const stored = "../../../testdata/version1/"
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS(stored+"marks")))
	out := must(NewOutput(Settings{Dir: dir}))
	defer out.Close()
	run := must(Reopen(out, t.TempDir()))
	defer func() { check(t, run.Close()) }()

	class := filesIn(t, stored+"class")
	for _, r := range run.Results[:len(class)] {
		equal(t, string(must(run.Files(&r))[0].Data), class[r.Student+"/double/double.go"])
	}

	must(run.Marked(out.edits).Write(t.Context(), out))
	before, after := filesIn(t, stored+"marks"), filesIn(t, dir)
	for _, name := range []string{resultsFile, csvFile, "gradebook.csv"} {
		equal(t, after[name], before[name])
	}
}
