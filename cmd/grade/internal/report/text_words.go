package report

import (
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
	"example.com/grade/cmd/grade/internal/text/term"
)

const (
	// markPassed and the other marks stand before a case or a result, and show its status.
	markPassed  = "✓"
	markFailed  = "✗"
	markPending = "○"
	markWarning = "!"
)

// Points formats a number of points with at most six decimals: "2", "2.5", or in Dutch "2,5".
func Points(l i18n.Lang, points float64) string {
	const precision = 1e6
	// Adding zero turns a negative zero into a plain one.
	s := strconv.FormatFloat(math.Round(points*precision)/precision+0, 'f', -1, 64)
	if l == i18n.Dutch {
		return strings.Replace(s, ".", ",", 1)
	}
	return s
}

func fraction(l i18n.Lang, score, maxScore float64) string {
	return Points(l, score) + "/" + Points(l, maxScore)
}

func countPoints(l i18n.Lang, points float64) string {
	if points == 1 {
		return l.T("1 point", "1 punt")
	}
	return l.T("%s points", "%s punten", Points(l, points))
}

func countCases(l i18n.Lang, n int) string {
	if n == 1 {
		return l.T("1 case", "1 test")
	}
	return l.T("%d cases", "%d tests", n)
}

// worth returns the number of cases and their points: "4 cases, 5 points".
func worth(l i18n.Lang, cases []result.Case) string {
	total := 0.0
	for _, c := range cases {
		total = course.AddPoints(total, c.MaxScore-c.Score)
	}
	return countCases(l, len(cases)) + ", " + countPoints(l, total)
}

// statusText names the status of a case in a few words.
func statusText(l i18n.Lang, status result.CaseStatus) string {
	switch status {
	case result.Passed:
		return l.T("passed", "geslaagd")
	case result.Wrong:
		return l.T("wrong answer", "fout antwoord")
	case result.Panic:
		return l.T("panic", "panic")
	case result.Timeout:
		return l.T("too slow", "te traag")
	case result.MemoryLimit:
		return l.T("too much memory", "te veel geheugen")
	case result.OutputLimit:
		return l.T("too much output", "te veel uitvoer")
	case result.Crash:
		return l.T("crashed", "gecrasht")
	case result.DataRace:
		return l.T("data race", "datarace")
	case result.NotImplemented:
		return l.T("not written yet", "nog niet geschreven")
	case result.CompileError:
		return l.T("does not compile", "compileert niet")
	case result.RuleBroken:
		return l.T("breaks a rule", "overtreedt een regel")
	case result.Skipped:
		return l.T("skipped", "overgeslagen")
	}
	return string(status)
}

func caseMark(status result.CaseStatus) span {
	switch status {
	case result.Passed:
		return span{term.Good, markPassed}
	case result.NotImplemented, result.Skipped:
		return span{term.Warning, markPending}
	default:
		return span{term.Bad, markFailed}
	}
}

func resultMark(r result.Result) span {
	switch {
	case r.Status == result.StatusPassed:
		return span{term.Good, markPassed}
	case r.Status == result.StatusError:
		return span{term.Warning, markWarning}
	case r.Status == result.StatusMissing || untouched(r):
		return span{term.Warning, markPending}
	default:
		return span{term.Bad, markFailed}
	}
}

// scoreText returns a result's score as "3/5", or "not graded" if the grader failed.
func scoreText(l i18n.Lang, r result.Result) string {
	if r.Status == result.StatusError {
		return l.T("not graded", "niet nagekeken")
	}
	return fraction(l, r.Score, r.MaxScore)
}

// title names a result: "Jan Peeters: Kaarten omkeren (kaarten)".
func title(r result.Result) string {
	s := r.Exercise
	if strings.EqualFold(r.Title, r.Exercise) {
		s = r.Title
	} else if r.Title != "" {
		s = r.Title + " (" + r.Exercise + ")"
	}
	if r.Student != "" {
		return r.Student + ": " + s
	}
	return s
}

// shortTitle names a result in a list: "Jan Peeters/kaarten".
func shortTitle(r result.Result) string {
	if r.Student == "" {
		return r.Exercise
	}
	return r.Student + "/" + r.Exercise
}

func timeText(t time.Time) string { return t.Format("2006-01-02 15:04 -07:00") }

// sentence turns one of the report's own phrases into a sentence.
func sentence(phrase string) string {
	first, size := utf8.DecodeRuneInString(phrase)
	return string(unicode.ToUpper(first)) + phrase[size:] + "."
}
