package review

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"go/scanner"
	"go/token"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/grade/cmd/grade/internal/classroom/batch"
	"example.com/grade/cmd/grade/internal/classroom/overview"
	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/fold"
	"example.com/grade/cmd/grade/internal/text/i18n"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// A view is the class as a page has it. Requests name students and exercises by their place in it.
type view struct {
	// rows has, for each student and exercise, an index in the run's results.
	rows [][]int
	// secrets has, for each student, the words that give them away. It is nil if names are shown.
	secrets []map[string]bool
	// namePairs has each two words of anyone's name. A partner's name gives a student away too.
	namePairs map[[2]string]bool
}

// plainView has the students in the run's order, and the exercises by name, as the page has them.
func plainView(run *batch.Run) *view {
	v := &view{rows: make([][]int, len(run.Students))}
	for i := range run.Results {
		v.rows[i/len(run.Exercises)] = append(v.rows[i/len(run.Exercises)], i)
	}
	for _, row := range v.rows {
		slices.SortFunc(row, func(a, b int) int {
			return cmp.Compare(run.Results[a].Exercise, run.Results[b].Exercise)
		})
	}
	return v
}

// hiddenView numbers the students in an order that is the same for every marker, and that
// says nothing about their names.
func hiddenView(run *batch.Run) *view {
	v := plainView(run)
	slices.SortFunc(v.rows, func(a, b []int) int {
		x, y := sha256.Sum256([]byte(run.Results[a[0]].Student)), sha256.Sum256([]byte(run.Results[b[0]].Student))
		return bytes.Compare(x[:], y[:])
	})
	v.secrets, v.namePairs = make([]map[string]bool, len(v.rows)), map[[2]string]bool{}
	for s, row := range v.rows {
		student := run.Students[row[0]/len(run.Exercises)].Student
		v.secrets[s] = secretsOf(student)
		v.addNamePairs(student.FullName)
	}
	return v
}

func (v *view) addNamePairs(name string) {
	const maxWords = 12
	words := word().FindAllString(name, maxWords)
	for i, a := range words {
		for _, b := range words[:i] {
			a, b := fold.Squash(a), fold.Squash(b)
			v.namePairs[[2]string{a, b}], v.namePairs[[2]string{b, a}] = true, true
		}
	}
}

func secretsOf(s roster.Student) map[string]bool {
	const shortest = 2
	secrets := map[string]bool{}
	mailbox, _, _ := strings.Cut(s.Email, "@")
	for _, name := range []string{s.Name, s.FullName, s.Username, s.Number, s.ID, mailbox} {
		words := fold.Words(name)
		for i, word := range words {
			secrets[word] = utf8.RuneCountInString(word) >= shortest
			secrets[strings.Join(words[i:], "")+strings.Join(words[:i], "")] = len(words) > 1 || secrets[word]
		}
	}
	return secrets
}

var word = lazyregexp.New(`[\pL\pM\pN]+(?:['’][\pL\pM]{2,})?`)

// mask returns text without the words that give the student away, if names are hidden.
func (v *view) mask(student int, text string) string {
	if v.secrets == nil {
		return text
	}
	spans := word().FindAllStringIndex(text, -1)
	squashed := make([]string, len(spans))
	for i, span := range spans {
		squashed[i] = fold.Squash(text[span[0]:span[1]])
	}
	// A name has a capital, unlike the "van de" of any Dutch sentence.
	startsName := func(i int) bool {
		return i >= 0 && i+1 < len(spans) && v.namePairs[[2]string{squashed[i], squashed[i+1]}] &&
			strings.ContainsFunc(text[spans[i][0]:spans[i+1][1]], unicode.IsUpper)
	}

	var masked strings.Builder
	done := 0
	for i, span := range spans {
		if v.secrets[student][squashed[i]] || startsName(i) || startsName(i-1) {
			masked.WriteString(text[done:span[0]] + "███")
			done = span[1]
		}
	}
	return masked.String() + text[done:]
}

// maskComments masks the comments in Go source. The code itself is what is being marked.
func (v *view) maskComments(student int, source []byte) []byte {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(source))
	s.Init(file, source, nil, scanner.ScanComments)

	var masked []byte
	done := 0
	for pos, kind, text := s.Scan(); kind != token.EOF; pos, kind, text = s.Scan() {
		if start := file.Offset(pos); kind == token.COMMENT && start >= done {
			masked = append(append(masked, source[done:start]...), v.mask(student, text)...)
			done = start + len(text)
		}
	}
	return append(masked, source[done:]...)
}

const aliasPrefix = "Student "

// shown returns a student's results, as the page may know them.
func (v *view) shown(run *batch.Run, student int) []result.Result {
	results := make([]result.Result, len(v.rows[student]))
	for e, i := range v.rows[student] {
		r := &results[e]
		if *r = run.Results[i]; v.secrets == nil {
			continue
		}

		masked := func(text i18n.Text) i18n.Text { return i18n.Verbatim(v.mask(student, text.EN)) }
		r.Student, r.Team, r.Reason = aliasPrefix+strconv.Itoa(student+1), "", masked(r.Reason)
		r.Attention = slices.Clone(r.Attention)
		for i, text := range r.Attention {
			r.Attention[i] = masked(text)
		}
		if r.Adjustment != nil {
			r.Adjustment = new(*r.Adjustment)
			r.Adjustment.Reason = v.mask(student, r.Adjustment.Reason)
		}
	}
	return results
}

func (v *view) report(run *batch.Run) *result.Report {
	report := run.Report()
	report.Results = make([]result.Result, 0, len(run.Results))
	for student := range v.rows {
		report.Results = append(report.Results, v.shown(run, student)...)
	}
	return report
}

// page returns the class page's other needs, for the results of shown.
func (v *view) page(run *batch.Run) overview.Page {
	page := run.Page(run.AllWarnings())
	if page.Live = true; v.secrets == nil {
		return page
	}

	studentOf := func(r *result.Result) int {
		number, _ := strconv.Atoi(strings.TrimPrefix(r.Student, aliasPrefix)) // shown wrote it
		return number - 1
	}
	feedback := page.Feedback
	page.Warnings = nil // they name students
	page.Feedback = func(r result.Result) string {
		r.Student = ""
		return feedback(r)
	}
	page.Mask = func(r *result.Result, text string) string { return v.mask(studentOf(r), text) }
	page.Sources = func(r *result.Result) ([]course.File, error) {
		files, err := run.Files(r)
		for i, file := range files {
			files[i] = course.File{Name: file.Name, Data: v.maskComments(studentOf(r), file.Data)}
		}
		return files, err
	}
	return page
}
