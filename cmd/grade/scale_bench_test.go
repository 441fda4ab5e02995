package main

import (
	"crypto/rand"
	"fmt"
	"path/filepath"
	"testing"
)

// BenchmarkScale times classes of two sizes, and notes the grader's own memory. In a noisy class
// everyone fails each of 20 cases with 3 kB of output that nobody else has. The large one needs
// about 4 GB of disk.
func BenchmarkScale(b *testing.B) {
	shared := newBench(b)
	shared.writeNoisyCourse()
	for _, kind := range []struct {
		course   string
		newClass func(bench, int) class
	}{{"examples", bench.newClass}, {"noisy", bench.newNoisyClass}} {
		b.Run(kind.course, func(b *testing.B) {
			warm := bench{b, shared.dir}
			warm.gradeClass(kind.course, kind.newClass(warm, 8))

			// The small one twice, since a machine's speed drifts over minutes.
			for _, size := range []int{1000, 10000, 1000} {
				b.Run(fmt.Sprint(size), func(b *testing.B) {
					x := bench{b, shared.dir}
					for b.Loop() {
						took, peak := x.gradeClass(kind.course, kind.newClass(x, size))
						b.ReportMetric(0, "ns/op")
						b.ReportMetric(took.Seconds(), "seconds")
						b.ReportMetric(float64(peak)/1024, "peak-MB")
					}
				})
			}
		})
	}
}

func (x bench) writeNoisyCourse() {
	cases := "cases:\n"
	for n := range 20 {
		cases += fmt.Sprintf("  - {run: Show(%d), output: '%[1]d'}\n", n)
	}
	x.write(x.path("noisy/cases/show.yaml"), cases)
	x.write(x.path("noisy/exercises/show/show.go"), "package show\n\nfunc Show(n int) { panic(\"TODO\") }\n")
}

// noisySolution takes a text that is the student's own.
const noisySolution = `package show

import "fmt"

func Show(n int) {
	for line := range 48 {
		fmt.Println(n, line, %q, %[1]q)
	}
}
`

func (x bench) newNoisyClass(size int) class {
	c := class{x.TempDir(), "show", map[string]string{}}
	for i := range size {
		dir := filepath.Join(c.dir, fmt.Sprint("student", i), c.exercise)
		x.write(filepath.Join(dir, "show.go"), fmt.Sprintf(noisySolution, rand.Text()))
		c.verdicts[dir] = "FAIL"
	}
	return c
}
