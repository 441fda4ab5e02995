package overview

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// A sign is as much of a symptom as is needed to group students. A class has many, so it holds
// nothing that a student printed.
type sign struct {
	id        string // the same for all who fail the case of this name in this way
	name      string // of the case, or of the subtest
	inCase    int
	generated bool
	indirect  bool // its cause seems to be in another function than the one called

	in *result.Result // which shows it
}

// A symptom is how one case or subtest failed.
type symptom struct {
	sign

	Status result.CaseStatus `json:"status"`
	// Blocked means that the code did not get to run.
	Blocked bool            `json:"blocked"`
	Message string          `json:"message,omitempty"`
	Steps   []string        `json:"steps,omitempty"`
	Call    string          `json:"call,omitempty"`
	Stdin   string          `json:"stdin,omitempty"`
	Log     string          `json:"log,omitempty"` // of a Go test
	Want    *result.Outcome `json:"want,omitempty"`
	Got     *result.Outcome `json:"got,omitempty"`
	// Details tell what Want and Got do not show at a glance.
	Details []string `json:"details,omitempty"`
}

// symptom returns the whole of which s is the sign.
func (s *sign) symptom() (*symptom, error) {
	whole, err := s.in.Whole()
	if err != nil {
		return nil, err
	}
	all := symptomsOf(&whole, s.inCase)
	return all[slices.IndexFunc(all, func(one *symptom) bool { return one.id == s.id })], nil
}

// symptomsOf returns how case i of r, which is whole, failed. A Go test has a symptom for each subtest
// that failed, since one table of subtests often covers as much as a whole file of other cases.
func symptomsOf(r *result.Result, i int) []*symptom {
	c, f := r.Cases[i], r.Cases[i].Failure
	s := symptom{sign: sign{inCase: i, name: c.Name, generated: c.Trials > 0}, Status: c.Status}
	s.indirect = f != nil && f.Suspect != nil
	switch {
	case f == nil || c.Status == result.CompileError || c.Status == result.NotImplemented:
		// It is one obstacle, however many cases it stops.
		s.Blocked, s.Message = true, obstacle(r, c)
		s.id = digest(string(s.Status), s.Message)
		return []*symptom{&s}
	case c.Status == result.DataRace:
		// Its message names the student's own lines, and which race is caught first is chance.
		s.Message, s.id = "Two goroutines use the same memory without waiting for each other.", digest(c.Name, string(s.Status))
		return []*symptom{&s}
	case f.Subtest != "" && f.Got == nil && c.Status == result.Wrong:
		return s.bySubtest(f)
	}

	s.Message, s.Steps, s.Call, s.Stdin, s.Log = f.Message.EN, f.Steps, f.Call, f.Stdin, f.Log
	s.Want, s.Got, s.Details = f.Want, f.Got, details(f)
	answer := s.Message
	if s.Got != nil {
		// Long outcomes are cut, and may then differ in their details alone.
		answer = fmt.Sprint(*s.Got, s.Details)
	}
	s.id = digest(c.Name, string(s.Status), strings.Join(s.Steps, "\n"), s.Call, s.Stdin, steady(answer), steadyLog(s.Log))
	return []*symptom{&s}
}

// bySubtest returns a copy of s for each test that failed in f.
func (s symptom) bySubtest(f *result.Failure) (all []*symptom) {
	for _, failed := range append([]result.FailedSubtest{{Subtest: f.Subtest, Log: f.Log}}, f.AlsoFailed...) {
		one := s
		one.id = digest(s.name, failed.Subtest, fmt.Sprint(f.Skipped), steadyLog(failed.Log))
		one.name, one.Message, one.Log = failed.Subtest, f.Message.EN, failed.Log
		if len(f.AlsoFailed) > 0 {
			one.Message = "The test " + failed.Subtest + " fails."
		}
		all = append(all, &one)
	}
	return all
}

var address = lazyregexp.New(`0x[0-9a-f]{9,12}\b`)

// steady returns text without the addresses of pointers, which differ from run to run.
func steady(text string) string { return address().ReplaceAllLiteralString(text, "0x") }

// chance matches what else differs in the log of a Go test from run to run.
var chance = lazyregexp.New(strings.Join([]string{
	`[^\s"]*[/\\](Test|Fuzz)[^\s/\\]*\d[/\\]\d{3}\b`, // t.TempDir
	`(127\.0\.0\.1|\[::1\]):\d+`,                     // a test server
	`\d{4}-\d\d-\d\d [\d:.]+ \S+ \S+ m=[+-][\d.]+`,   // time.Now
	`\b\d+(\.\d+µs|\.\d{4,}m?s)\b`,                   // time.Since
	`#\d+: failed on input .*`,                       // testing/quick
}, "|"))

// steadyLog is steady for the log of a Go test. It sorts the lines, as a table may be a map.
func steadyLog(log string) string {
	if log == "" {
		return ""
	}
	lines := strings.Split(chance().ReplaceAllLiteralString(steady(log), "…"), "\n")
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

// digest returns a short name for parts, which is fit for an address.
func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:6])
}

func details(f *result.Failure) []string {
	const most, glance = 3, 80
	if f.Got == nil {
		return nil
	}
	if f.Want == nil {
		return []string{f.Message.EN}
	}
	var lines []string
	for _, d := range f.Differences[:min(most, len(f.Differences))] {
		where := d.Path
		if d.Line > 0 {
			where = fmt.Sprint("line ", d.Line)
		}
		if where != "" && max(len(f.Want.Text), len(f.Got.Text)) > glance {
			lines = append(lines, fmt.Sprintf("At %s: expected %s, got %s", where, cmp.Or(d.Want, "nothing"), cmp.Or(d.Got, "nothing")))
		}
		if !d.Note.IsZero() {
			lines = append(lines, d.Note.EN)
		}
	}
	return lines
}

// obstacle says what kept a case from running, as precisely as r knows.
func obstacle(r *result.Result, c result.Case) string {
	if d := firstError(r, c); d != nil && c.Status != result.NotImplemented {
		return d.Message.EN
	}
	return cmp.Or(cmp.Or(c.Failure, &result.Failure{}).Message.EN, r.Reason.EN)
}

// firstError returns the first error in the function that c blames, or in any if it blames none.
func firstError(r *result.Result, c result.Case) *result.Diagnostic {
	function := cmp.Or(c.Failure, &result.Failure{}).Function
	for i, d := range r.Diagnostics {
		if !d.Warning && (function == "" || d.Function == function) {
			return &r.Diagnostics[i]
		}
	}
	return nil
}
