package batch

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/grade/cmd/grade/internal/engine/compile"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

func TestOnlyWhatIsNewIsGraded(t *testing.T) {
	b := trial{config: unseen(), Input: Input{Paths: []string{folderOf(t, map[string]string{
		"ann/double/a.go": double("2 * n"),
		"bob/double/a.go": double("2 * n"),
		"cas/double/a.go": double("n"),
		"cas/negate/a.go": "package negate\n\nfunc Negate(n int) int { return -n }\n",
	})}}}
	graded := func() int {
		_, n := b.run(t)
		return n
	}
	equal(t, graded(), 3) // ann and bob handed in the same
	equal(t, graded(), 0)
	addFiles(t, b.Paths[0], map[string]string{"dot/double/a.go": double("n + n")})
	equal(t, graded(), 1)
	b.course = smallCourse("Negate(1), want: -1", "Negate(2), want: -2")
	equal(t, graded(), 1)
	b.config.Strategy = compile.Apart // whoever doubts a shared link wants a second opinion
	equal(t, graded(), 4)
}

func TestTwinsKeepWhatIsTheirOwn(t *testing.T) {
	files := map[string]string{"ann/double/a.go": double("n"), "bob/double/a.go": double("n"), "bob/double/b.go": ""}
	adjust := filepath.Join(folderOf(t, map[string]string{"a.csv": "student,exercise,points\nann,double,1.5\n"}), "a.csv")
	run, graded := trial{config: unseen(), Input: Input{Paths: []string{folderOf(t, files)}, Adjust: adjust}}.run(t)
	equal(t, graded, 1)
	equal(t, run.marks(), map[string]string{"ann": "failed 1.5", "bob": "failed 1"})
	equal(t, []int{len(run.resultsOf(0)[0].Notes), len(run.resultsOf(1)[0].Notes)}, []int{0, 1})
}

// moodleClass returns an export with every kind of outcome, and its worksheet.
func moodleClass(t *testing.T) (path, worksheet string) {
	files := map[string]string{}
	sheet := "Identifier,Full name,Grade,Maximum grade,Last modified (grade)\nParticipant 9,Abe Sent,,20.00,-\n"
	for i, answer := range []string{"2 * n", "n", "n", "n / n", "n +", "n * n", ""} {
		name := fmt.Sprintf("Zoë <%c>", 'G'-i)
		file := fmt.Sprintf("%s_%d_assignsubmission_file/", strings.NewReplacer("<", "", ">", "").Replace(name), 10+i)
		if sheet += fmt.Sprintf("Participant %d,%s,,20.00,-\n", 10+i, name); answer == "" {
			files[file+"report.pdf"] = "%PDF"
		} else {
			files[file+"double (1).go"], files[file+"double.go"] = double(answer), double("1")
		}
	}
	return folderOf(t, files), filepath.Join(folderOf(t, map[string]string{"sheet.csv": sheet}), "sheet.csv")
}

func TestTheFilesDependOnTheInputAlone(t *testing.T) {
	path, worksheet := moodleClass(t)
	adjust := filepath.Join(folderOf(t, map[string]string{"a.csv": "student,exercise,points,reason\nAbe Sent,double,2,by mail\n"}), "a.csv")
	b := trial{config: unseen(), Input: Input{Paths: []string{path}, Adjust: adjust}}
	b.Settings = Settings{Gradebook: worksheet, Lang: i18n.Dutch, Semicolons: true}
	written := func(b trial) map[string]string {
		b.Dir = t.TempDir()
		b.Export = filepath.Join(b.Dir, "sources")
		b.run(t)
		return filesIn(t, b.Dir)
	}
	want := written(b)
	for _, name := range []string{"gradebook.csv", moodleFile, pageFile, workbookFile, "feedback/Abe Sent.txt", "sources/double/starter/starter.go"} {
		if want[name] == "" {
			t.Errorf("there is no %s among %q", name, slices.Sorted(maps.Keys(want)))
		}
	}
	t.Run("cached", func(t *testing.T) { equal(t, written(b), want) })
	t.Run("three jobs and no cache", func(t *testing.T) {
		b := b
		b.jobs, b.noCache = 3, true
		equal(t, written(b), want)
	})
	for _, count := range []int{1, 3, 12} { // some of twelve are empty
		t.Run(fmt.Sprint(count, " shards"), func(t *testing.T) {
			var dirs []string
			for index := count; index > 0; index-- {
				b := b
				b.Shard, b.Dir = Shard{index, count}, t.TempDir()
				b.run(t)
				dirs = append(dirs, b.Dir)
			}
			dir := t.TempDir()
			out := must(NewOutput(Settings{Dir: dir, Export: filepath.Join(dir, "sources")}))
			run := must(Merge(t.Context(), dirs, out, t.TempDir()))
			must(run.Write(t.Context(), out))
			check(t, run.Close())
			out.Close()
			equal(t, filesIn(t, dir), want)
		})
	}
}

func TestAnInterruptedRunGoesOnWhereItWas(t *testing.T) {
	files, want := map[string]string{}, map[string]string{}
	for i := range 5 {
		name := fmt.Sprint("student", i)
		files[name+"/double/a.go"], want[name] = double(fmt.Sprintf("2*n + %d - %[1]d", i)), "passed 2"
	}
	b := trial{config: unseen(), Input: Input{Paths: []string{folderOf(t, files)}}, Settings: Settings{Dir: t.TempDir()}}
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	first, done := b, 0
	first.afterEach = func() {
		if done++; done == 2 {
			interrupt()
		}
	}
	if _, _, err := first.attempt(ctx, t); !errors.Is(err, context.Canceled) {
		t.Fatalf("the interrupted run ended with %v", err)
	}
	equal(t, filesIn(t, b.Dir), map[string]string{ledgerFile: ""})
	run, graded := b.run(t)
	equal(t, graded, 3)
	equal(t, run.marks(), want)
}

func TestOutputAmongTheStudentsIsNoStudent(t *testing.T) {
	path := folderOf(t, map[string]string{
		"ann/double/a.go": double("2 * n"), "bob/double/a.go": double("n"),
		"bob/" + ledgerFile: "", "bob/" + resultsFile: "", // bob once ran a batch himself
	})
	for _, dir := range []string{"marks", "marks", "other", "shards/1", "shards/2", "ann/marks", "ann/marks", "marks"} {
		b := trial{Input: Input{Paths: []string{path}}, Settings: Settings{Dir: filepath.Join(path, dir), Export: filepath.Join(path, "sources")}}
		if strings.HasPrefix(dir, "shards") {
			b.Shard = Shard{1, 1}
		}
		run, _ := b.run(t)
		if got := run.marks(); !maps.Equal(got, map[string]string{"ann": "passed 2", "bob": "failed 1"}) || run.AllWarnings() != nil {
			t.Errorf("with the output in %s: %v, %q", dir, got, run.AllWarnings())
		}
	}
}

func TestOnlyOurOwnStaleFilesAreRemoved(t *testing.T) {
	dir := folderOf(t, map[string]string{"feedback/mine.txt": "mine", "../outside.txt": "x"})
	fill := func(finish bool, names ...string) {
		f := must(openFolder(dir))
		for _, name := range names {
			check(t, f.put(t.Context(), name, []byte("x")))
		}
		if finish {
			check(t, f.finish())
		} else {
			check(t, f.ledger.Close())
		}
	}
	fill(true, "feedback/kept.txt", "feedback/gone.txt", "feedback/edited.txt", "deep/down/gone.txt")
	fill(false, "feedback/of a killed run.txt")
	addFiles(t, dir, map[string]string{
		"feedback/edited.txt": "edited", "feedback/.grade-ABCDEFGHIJ.tmp": "half",
		ledgerFile: filesIn(t, dir)[ledgerFile] + hashOf([]byte("x")) + "  ../outside.txt\n",
	})
	fill(true, "feedback/kept.txt")
	equal(t, filesIn(t, filepath.Dir(dir)), map[string]string{
		"outside.txt":                     "x",
		"submissions/" + ledgerFile:       hashOf([]byte("x")) + "  feedback/kept.txt\n",
		"submissions/feedback/kept.txt":   "x",
		"submissions/feedback/edited.txt": "edited",
		"submissions/feedback/mine.txt":   "mine",
	})
	if _, err := os.Stat(filepath.Join(dir, "deep")); err == nil {
		t.Error("an emptied folder stays")
	}
}

func TestGroupsCoverAllAndShrink(t *testing.T) {
	equal(t, groupSizes(400, 2), []int{150, 150, 50, 50})
	equal(t, groupSizes(3, 8), []int{1, 1, 1})
	rapid.Check(t, func(t *rapid.T) {
		n, workers := rapid.IntRange(0, 20_000).Draw(t, "n"), rapid.IntRange(1, 128).Draw(t, "workers")
		sizes, sum := groupSizes(n, workers), 0
		for _, size := range sizes {
			if sum += size; size < 1 || size > largestGroup || size < smallGroup && n >= workers*smallGroup {
				t.Fatalf("a group of %d in %v", size, sizes)
			}
		}
		if sum != n || len(sizes) < min(n, workers) {
			t.Fatalf("%v", sizes)
		}
	})
}

func TestShardsAreStableAndEven(t *testing.T) {
	sizes := make([]int, 4)
	for i := range 1000 {
		for index := range sizes {
			if (Shard{index + 1, len(sizes)}).holds(fmt.Sprint("student ", i)) {
				sizes[index]++
			}
		}
	}
	equal(t, sizes, []int{257, 250, 261, 232})
}

func TestParseShard(t *testing.T) {
	equal(t, must(ParseShard("2/10")), Shard{2, 10})
	for _, text := range []string{"0/2", "3/2", "1", "1/", "/2", "-1/-1", "1/2/3", "a/b", "1/99999999999"} {
		if s, err := ParseShard(text); err == nil {
			t.Errorf("%q was read as %v", text, s)
		}
	}
}
