package main

import (
	"bufio"
	"fmt"
	"os/exec"
	"strings"
	"testing"
)

// BenchmarkWatch times grade watch from the save of new code to its verdict,
// on the whole of Scrabble in a workspace.
func BenchmarkWatch(b *testing.B) {
	x := newBench(b)
	x.must(exec.Command(x.path("grade.exe"), "init", x.path("work"), "--course", x.path("builtin")).Run())
	cmd := exec.CommandContext(b.Context(), x.path("grade.exe"), "watch", "scrabble", "--lang", "en")
	cmd.Dir = x.path("work")
	out, err := cmd.StdoutPipe()
	x.must(err)
	x.must(cmd.Start())
	b.Cleanup(func() { _ = cmd.Wait() }) // the end of the context has killed it
	lines := bufio.NewScanner(out)
	await := func(text string) {
		for lines.Scan() {
			if strings.Contains(lines.Text(), text) {
				return
			}
		}
		b.Fatalf("grade watch ended without printing %q", text)
	}
	solution, saves := x.read(x.path("builtin/reference/scrabble/scrabble.go")), 0
	save := func() {
		saves++
		x.write(x.path("work/exercises/scrabble/scrabble.go"), fmt.Sprintf("%s\nfunc Versie() int { return %d }\n", solution, saves))
		await("everything passes")
	}
	await("Waiting for you")
	save()
	for b.Loop() {
		save()
	}
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N), "ms/save")
}
