package batch

import (
	"crypto/rand"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/host/testenv"
	"example.com/grade/cmd/grade/internal/report"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// noisyShard writes the only shard of a class that fails every case, each student with text of
// their own. It returns its folder, and the size of that text.
func noisyShard(t *testing.T, students int) (dir string, printed int) {
	const cases, lines = 4, 100
	run := must(newRun(t.TempDir()))
	defer func() { check(t, run.Close()) }()
	run.Version, run.Exercises = result.Version, []exercise{{Name: "double", MaxScore: cases}}
	run.Shard = &part{Shard: Shard{1, 1}, ClassSize: students}

	for i := range students {
		r := result.Result{Student: fmt.Sprint("student", i), Exercise: "double", MaxScore: cases}
		for c := range cases {
			text := strings.Repeat(rand.Text()+"\n", lines)
			r.Cases = append(r.Cases, result.Case{
				Name: fmt.Sprint("case ", c), Status: result.Wrong, MaxScore: 1,
				Failure: &result.Failure{
					Message: i18n.Verbatim("The output is not right."), Call: "Double(1)",
					Want: &result.Outcome{Aspect: result.AspectOutput, Text: "2\n"},
					Got:  &result.Outcome{Aspect: result.AspectOutput, Text: text},
				},
			})
			printed += len(text)
		}
		r.Tally()
		run.Students = append(run.Students, student{Student: roster.Student{Name: r.Student}})
		run.Results, run.Shard.Positions = append(run.Results, must(run.details.put(r))), append(run.Shard.Positions, i)
	}

	dir = t.TempDir()
	for name, write := range map[string]func(io.Writer) error{resultsFile: run.encode, sourcesFile: run.sources.writeZip} {
		f := must(os.Create(filepath.Join(dir, name)))
		check(t, write(f))
		check(t, f.Close())
	}
	return dir, printed
}

func liveHeap() int {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// Each pass over the class ends with the last student, so what it has gathered is in memory when
// their details are read. The test is not parallel, since the heap is the whole process's.
func TestMemoryDoesNotGrowWithWhatIsPrinted(t *testing.T) {
	testenv.Slow(t)
	shard, printed := noisyShard(t, 150)
	out := must(NewOutput(Settings{Dir: t.TempDir()}))
	defer out.Close()

	before := liveHeap()
	run := must(Merge(t.Context(), []string{shard}, out, t.TempDir()))
	defer func() { check(t, run.Close()) }()
	if grown := liveHeap() - before; grown > printed/3 {
		t.Errorf("the run holds %d bytes, for a class that printed %d", grown, printed)
	}

	// By the second student, a pass has its buffers.
	var heaps []int
	for _, r := range []*result.Result{&run.Results[1], &run.Results[len(run.Results)-1]} {
		read := r.Shelved
		r.Shelved = func() (result.Details, error) {
			heaps = append(heaps, liveHeap())
			return read()
		}
	}
	measure := func(what string, write func() error) {
		heaps = nil
		check(t, write())
		if len(heaps) == 0 {
			t.Errorf("%s lacks the details", what)
		}
		for pass := 0; pass < len(heaps); pass += 2 {
			if grown := heaps[pass+1] - heaps[pass]; grown > printed/3 {
				t.Errorf("%s gathers %d bytes in pass %d, for a class that printed %d", what, grown, pass/2+1, printed)
			}
		}
	}

	measure("the folder", func() error {
		_, err := run.Write(t.Context(), out)
		return err
	})
	for _, format := range report.Formats() {
		if report.SuitsBatch(format) {
			measure(format, func() error { return report.Write(io.Discard, format, run.Report(), report.Options{}) })
		}
	}
}

func TestGradedDetailsAreShelved(t *testing.T) {
	class := folderOf(t, map[string]string{"Ann/double/double.go": double("n + 1")})
	b := trial{Input: Input{Paths: []string{class}}, config: unseen(), shelved: true}
	for _, want := range []int{1, 0} { // anew, and from the cache
		run, graded := b.run(t)
		equal(t, graded, want)
		if r := run.Results[0]; r.Shelved == nil || r.Cases[0].Failure != nil {
			t.Errorf("after grading %d, the failure is in memory", graded)
		}
	}
}

func TestLostDetailsAreAnError(t *testing.T) {
	shard, _ := noisyShard(t, 2)
	out := must(NewOutput(Settings{Dir: t.TempDir()}))
	defer out.Close()
	run := must(Merge(t.Context(), []string{shard}, out, t.TempDir()))
	defer func() { check(t, run.Close()) }()

	check(t, run.details.store.file.Truncate(0))
	if _, err := run.Write(t.Context(), out); err == nil || !strings.Contains(err.Error(), "the failures of student0") {
		t.Errorf("got %v, want an error about the failures of student0", err)
	}
}
