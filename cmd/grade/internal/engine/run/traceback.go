package run

import (
	"slices"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/engine/plan"
)

const (
	// maxFrames is how many of the student's lines are kept of a traceback.
	maxFrames = 8
	// guestFolder starts the names of the harness's functions.
	guestFolder = "example.com/grade/cmd/grade/internal/guest/"
)

// frames returns the student's lines in a traceback, each once, and the number
// of calls that it leaves out. Of several goroutines it takes the first that
// runs the student's code, else the first that waits in it.
func frames(traceback string) (found []observed.Frame, depth int) {
	for goroutine := range strings.SplitSeq(traceback, "\n\n") {
		own := goroutineFrames(goroutine)
		header, _, _ := strings.Cut(strings.TrimSpace(goroutine), "\n")
		if len(own) > 0 && strings.Contains(header, "[run") {
			return own, elided(goroutine)
		}
		if found == nil {
			found, depth = own, elided(goroutine)
		}
	}
	return found, depth
}

// elided returns the number of calls that the listing of a goroutine says it
// leaves out.
func elided(goroutine string) int {
	before, _, found := strings.Cut(goroutine, " frames elided...")
	if !found {
		return 0
	}
	n, _ := strconv.Atoi(before[strings.LastIndexByte(before, '.')+1:])
	return n
}

// goroutineFrames returns the student's lines in the listing of one goroutine,
// innermost first. A line that occurs again is counted instead of repeated.
func goroutineFrames(goroutine string) (own []observed.Frame) {
	call := ""
	for line := range strings.SplitSeq(goroutine, "\n") {
		if servesSteps(line) {
			break
		}
		place, ok := strings.CutPrefix(line, "\t"+plan.SourceFolder+"/")
		colon := strings.LastIndexByte(place, ':')
		if !ok || colon < 0 || strings.HasPrefix(call, "created by ") {
			call = line
			continue
		}

		file := place[:colon]
		number, _, _ := strings.Cut(place[colon+1:], " ")
		n, _ := strconv.Atoi(number)

		if i := slices.IndexFunc(own, func(f observed.Frame) bool { return f.File == file && f.Line == n }); i >= 0 {
			own[i].Count++
		} else if len(own) < maxFrames {
			own = append(own, observed.Frame{File: file, Line: n, Function: functionName(call), Count: 1})
		}
	}
	return own
}

// servesSteps reports whether a line of a traceback is the call of the harness's loop.
// What has called that is no part of a step, even if it is the student's main.
func servesSteps(call string) bool { return strings.HasPrefix(call, guestFolder+"harness.Serve(") }

// functionName turns "student1.(*Kaarten).Verwijder.func1(0x1)" into "Kaarten.Verwijder".
func functionName(call string) string {
	call = call[:max(strings.LastIndexByte(call, '('), 0)]
	call = strings.NewReplacer("(*", "", ")", "", "[...]", "", plan.OwnPrefix, "").Replace(call)
	_, call, _ = strings.Cut(call[strings.LastIndexByte(call, '/')+1:], ".")
	call, _, _ = strings.Cut(call, "-") // a range function's body, or a method value
	parts := strings.Split(call, ".")
	for i := range parts {
		parts[i], _, _ = strings.Cut(parts[i], plan.BundleMark)
	}

	if len(parts) < 2 {
		return strings.Join(parts, "")
	}
	switch strings.TrimRight(parts[1], "0123456789") {
	case "", "func", "gowrap", "deferwrap":
		return parts[0]
	}
	return parts[0] + "." + parts[1]
}
