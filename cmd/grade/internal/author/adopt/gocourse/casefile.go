package gocourse

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/casefile"
)

// A plan is what a case file will say.
type plan struct {
	found int // the number of tests in the source
	tests []testCase

	race, network bool
	// allowed and allowedModules make up imports.allow. They may have repeats.
	allowed, allowedModules []string
	limits                  course.Limits

	gates    gates
	ownTests bool
	cover    float64 // the percentage for own-tests, or 0
}

// A testCase is the case for one test or subtest.
type testCase struct {
	name, folder string
	points       float64
	partial      bool
	noRace       bool // it is run without the detector, though the others are not
	hints        []string
	declaration  declaration // of its function
}

func (t *testCase) function() string {
	function, _, _ := strings.Cut(t.name, "/")
	return function
}

// kept returns the number of the source's tests that have a case.
func (p *plan) kept() int {
	functions := map[symbol]bool{}
	for _, t := range p.tests {
		functions[symbol{t.folder, t.function()}] = true
	}
	return len(functions)
}

// setCaseTime sets the time for a case, and lets three cases use all of it.
func (p *plan) setCaseTime(limit time.Duration) {
	p.limits.Case, p.limits.Total = limit, max(course.DefaultLimits.Total, 3*limit)
}

// caseFile returns the text of the case file. protected is left out if it is nil.
func (p *plan) caseFile(title string, protected []string) []byte {
	var b strings.Builder
	line := func(when bool, format string, args ...any) {
		if when {
			fmt.Fprintf(&b, format+"\n", args...)
		}
	}
	allowed := slices.Compact(slices.Sorted(slices.Values(slices.Concat(p.allowed, p.allowedModules))))
	limits := p.limitEntries()

	line(title != "", "title: %s", casefile.Scalar(title))
	line(true, "signatures: compatible")
	line(p.race, "race: true")
	line(p.network, "network: loopback")
	line(allowed != nil, "imports: {allow: %s}", flowList(allowed))
	line(protected != nil, "protected: %s", flowList(protected))
	line(limits != nil, "limits: {%s}", strings.Join(limits, ", "))
	line(true, "cases:")

	total := 0.0
	for _, t := range p.tests {
		total += t.points
		line(true, "  - test: %s", casefile.Scalar(t.name))
		line(t.folder != "", "    package: %s", casefile.Scalar(t.folder))
		line(t.points != 1, "    points: %s", number(t.points))
		line(t.partial, "    partial: true")
		line(t.noRace && p.race, "    race: false")
		line(len(t.hints) > 0, "    hint:")
		for _, hint := range t.hints {
			line(true, "      - %s", casefile.Text(hint, 8))
		}
	}
	if p.ownTests {
		total++
		line(true, "  - rule: own-tests")
		line(p.cover > 0, "    cover: %s%%", number(p.cover))
	}

	// Tidy code that does not work must not get far, so a gate is worth little beside the tests.
	points := number(cmp.Or(math.Round(total*10)/100, 0.1))
	line(p.gates.gofmt, "  - rule: gofmt\n    points: %s", points)
	line(p.gates.vet, "  - rule: vet\n    points: %s", points)
	return []byte(b.String())
}

// limitEntries returns the limits that differ from the defaults, each as "key: value".
func (p *plan) limitEntries() (entries []string) {
	add := func(differs bool, key, value string) {
		if differs {
			entries = append(entries, key+": "+value)
		}
	}
	seconds := func(d time.Duration) string { return number(math.Ceil(d.Seconds())) + "s" }
	l, defaults := p.limits, course.DefaultLimits
	add(l.Case != defaults.Case, "case", seconds(l.Case))
	add(l.Total != defaults.Total, "total", seconds(l.Total))
	add(l.Memory != defaults.Memory, "memory", casefile.FormatSize(l.Memory))
	add(l.Output != defaults.Output, "output", casefile.FormatSize(l.Output))
	add(l.Source != defaults.Source, "source", casefile.FormatSize(l.Source))
	return entries
}

func number(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

func flowList(items []string) string {
	var texts []string
	for _, item := range items {
		if strings.ContainsAny(item, ",[]{}") {
			texts = append(texts, strconv.Quote(item))
		} else {
			texts = append(texts, casefile.Scalar(item))
		}
	}
	return "[" + strings.Join(texts, ", ") + "]"
}
