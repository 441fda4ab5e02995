package overview

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// A reviewer opens classes with grade review's server, in one browser.
type reviewer struct {
	browser context.Context
	serve   func(t *testing.T, dir string) (address string)
}

// DriveReview tests the live page, on the servers that serve starts.
func DriveReview(t *testing.T, serve func(t *testing.T, dir string) (address string)) {
	r := reviewer{startChromium(t), serve}
	t.Run("by keyboard alone", r.testKeyboard)
	t.Run("typing ahead of the server", r.testTypingAhead)
	t.Run("unfinished text", r.testUnfinished)
	t.Run("a whole group", r.testGroup)
	t.Run("two tabs", r.testTwoTabs)
	t.Run("names hidden", r.testHidden)
	t.Run("every view fits", r.testLayout)
}

// store writes report in a new folder as a batch would, with a rubric for every exercise.
func store(t *testing.T, report *result.Report) (dir string) {
	type named struct {
		Name string `json:"name"`
	}
	var students, exercises []named
	for i := range report.Results {
		r := &report.Results[i]
		if !slices.Contains(exercises, named{r.Exercise}) {
			exercises = append(exercises, named{r.Exercise})
		}
		students = slices.Compact(append(students, named{r.Student}))
		if files, _ := sampleSources(r); r.Status != result.StatusMissing {
			r.Files = []result.File{{Path: files[0].Name, SHA256: fmt.Sprintf("%x", sha256.Sum256(files[0].Data))}}
		}
		rubric := []result.Criterion{{Name: "stijl", Max: 2}, {Name: "commentaar", Max: 1}}
		r.Breakdown = &result.Breakdown{Cases: r.Score, MaxCases: r.MaxScore, Rubric: rubric, Weight: 1}
		r.MaxScore += 3
	}

	stored, err := json.Marshal(map[string]any{
		"version": 1, "term": struct{}{}, "students": students, "exercises": exercises, "results": report.Results,
	})
	must(t, err)
	var page bytes.Buffer
	must(t, WritePage(&page, report, samplePage()))
	dir = t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "results.json"), stored, 0o600))
	must(t, os.WriteFile(filepath.Join(dir, "index.html"), page.Bytes(), 0o600))
	return dir
}

func (r reviewer) open(t *testing.T, address string) tab {
	b := openPage(r.browser, t, reportOf(), samplePage())
	b.do(chromedp.Navigate(address))
	b.expect("live.revision > 0", "true")
	return b
}

// atDesk waits until the named student's work is ready for the keyboard.
func (b tab) atDesk(name string) {
	b.t.Helper()
	b.shows(".desk h2 bdi", name)
	b.expect("document.activeElement.matches('.code') && !!document.querySelector('.cursor')", "true")
}

// holds waits until the server has written the marks, and then looks for text in a file.
func (b tab) holds(path string, texts ...string) {
	b.t.Helper()
	b.expect("refresh().then(() => live.written && live.saving === 0)", "true")
	data, err := os.ReadFile(path)
	must(b.t, err)
	for _, text := range texts {
		if !strings.Contains(string(data), text) {
			b.t.Errorf("%s lacks %q:\n%s", filepath.Base(path), text, data)
		}
	}
}

const said = ".edit > p:first-child"

func (r reviewer) testKeyboard(t *testing.T) {
	const markup = `<img src=x onerror="document.title=1"> & j`
	report := smallClass()
	report.Results[2].Attention = []i18n.Text{i18n.Verbatim("two files fit")}
	dir := store(t, report)
	b := r.open(t, r.serve(t, dir))

	b.press("n")
	b.atDesk("Chloé")
	b.shows(".remarks p:first-child", "attention"+"two files fit")
	b.press("a")
	b.shows(".remarks p", "checked"+"two files fit")
	b.press("r", "3", kb.Enter)
	b.shows(".rubric .problem", "Not saved: stijl takes a number from 0 to 2.", "")
	b.press(kb.Escape, "r", "1,5", kb.Enter, "1", kb.Enter, kb.ArrowDown, "c", markup, kb.Enter)
	b.shows(".line:nth-child(2) "+said, markup)
	b.press("d", "-10%", kb.Enter, "global state", kb.Enter)
	b.shows(".sum td:first-child", "13", "+1.5", "+1", "-1.55", "13.95")
	b.shows(".desk h2 .total", "13.95 / 16")

	// The next student gets the same comment, from the list.
	b.press("n")
	b.atDesk("Daan")
	b.press(kb.Home, "c", "img", kb.ArrowDown, kb.Enter)
	b.shows(".line:first-child "+said, markup)
	b.expect("document.images.length", "0")
	b.run("history.back()")
	b.atDesk("Chloé")
	b.do(chromedp.Reload())
	b.atDesk("Chloé")
	b.shows(said, markup, "-10%"+"global state", "The mark stands.")

	b.holds(filepath.Join(dir, "grades.csv"), "\nChloé,13.95,13.95,")
	b.holds(filepath.Join(dir, "feedback", "Chloé.txt"), "oplossing.go, line 2: ", markup,
		"-1.55  a change of -10% of 15.5: global state")
	b.do(chromedp.Navigate("file:///" +
		strings.TrimPrefix(filepath.ToSlash(filepath.Join(dir, "feedback", "Chloé.html")), "/")))
	b.shows("li:nth-child(2) p", markup)
	b.screenshot("letter")
}

func (r reviewer) testTypingAhead(t *testing.T) {
	dir := store(t, smallClass())
	b := r.open(t, r.serve(t, dir))
	b.press("n")
	b.atDesk("Amira")

	b.run(`(() => {
		const gate = new Promise((open) => { window.openGate = open; }), send = fetch;
		window.fetch = (...request) => gate.then(() => send(...request));
	})()`)
	b.press("r2", kb.Enter, "1", kb.Enter, "n", "r0.5", kb.Enter, "0", kb.Enter,
		"j", "d-1", kb.Tab, "a bad namex", kb.Backspace, kb.Enter)
	b.run("openGate()")
	b.shows(said, "-1"+"a bad name")
	b.expect("students.map((student) => student.total).join(' ')", "15 11.5 12 11 12 11")
}

func (r reviewer) testUnfinished(t *testing.T) {
	b := r.open(t, r.serve(t, store(t, smallClass())))
	b.press("n")
	b.atDesk("Amira")
	b.press("r2", kb.Escape, "g", "half a thought")
	b.click(".desk [aria-keyshortcuts=j]")
	b.atDesk("Bram")
	b.expect("dispatchEvent(new Event('beforeunload', { cancelable: true }))", "false")

	b.press("k", "g", kb.Enter)
	b.shows(said, "half a thought")
	b.shows(".desk h2", "Amira"+"12 / 16")
	b.expect("dispatchEvent(new Event('beforeunload', { cancelable: true }))", "true")
}

func (r reviewer) testGroup(t *testing.T) {
	dir := store(t, smallClass())
	b := r.open(t, r.serve(t, dir))
	b.click(".mistake .pen")
	b.press("ties go to the first word")
	b.click(".amount-field")
	b.press("0.5", kb.Enter)
	b.shows(".group .problem", "Not saved: write -0.5 to take that off, or +0.5 to add it.")
	b.screenshot("review-group")
	b.press(kb.Home, "-", kb.Enter)
	b.shows(".toast", "Saved for 3 students.")
	const scores = "students.map((student) => student.total).join(' ')"
	b.expect(scores, "12 10.5 13 10.5 12 10.5")
	b.holds(filepath.Join(dir, "review", "eva.jsonl"), `{"student":"Bram"`, `{"student":"Daan"`, `{"student":"Zoë"`)

	b.visit("view=mark&student=Daan&exercise=scrabble")
	b.atDesk("Daan")
	b.click(".edit button:last-child")
	b.expect(scores, "12 11 13 11 12 11")
}

func (r reviewer) testTwoTabs(t *testing.T) {
	address := r.serve(t, store(t, smallClass())) + "#view=mark&student=Amira&exercise=scrabble"
	first := r.open(t, address)
	first.atDesk("Amira")
	first.press("r", "2")
	second := r.open(t, address)
	second.atDesk("Amira")
	second.press("r", "1", kb.Enter)
	second.shows(".desk h2 .total", "13 / 16")

	first.run("refresh()")
	first.press(kb.Enter)
	first.shows(".conflict "+said, "1"+"stijl", "2"+"stijl")
	first.shows(".desk h2 .total", "12 / 16")
	first.screenshot("review-conflict")
	first.run("document.querySelector('.conflict button').click()")
	first.shows(".desk h2 .total", "14 / 16")
}

func (r reviewer) testHidden(t *testing.T) {
	dir := store(t, smallClass())
	b := r.open(t, r.serve(t, dir))
	b.click("#names")
	b.expect("document.querySelector('#names')?.textContent", "Show names")
	b.press("n")
	b.atDesk("Student 1")
	b.shows(".line:first-child", "// ███")
	b.expect("/Amira|Bram|Chloé|Daan|Elif|Zoë/.test(JSON.stringify(report) + document.body.innerText)", "false")

	// The first in that order is the one whose name has the lowest hash.
	b.press("g", "well done", kb.Enter)
	b.shows(said, "well done")
	b.holds(filepath.Join(dir, "feedback", "Elif.txt"), "> well done")
}

// testLayout also takes the pictures that -screenshots asks for.
func (r reviewer) testLayout(t *testing.T) {
	for _, look := range []struct {
		students      int
		scheme        string
		width, height int64
	}{{30, "light", 1440, 900}, {1000, "dark", 1440, 900}, {30, "light", 400, 800}} {
		report := inventClass(look.students)
		report.Results[7].Attention =
			[]i18n.Text{i18n.Verbatim("may be the same person as C. Claes, whose work was not counted here")}
		b := r.open(t, r.serve(t, store(t, report)))
		b.do(chromedp.EmulateViewport(look.width, look.height))
		b.setColorScheme(look.scheme)
		fits := func(name string) {
			b.screenshot(fmt.Sprintf("review-%d-%s-%d-%s", look.students, look.scheme, look.width, name))
			b.expect("document.documentElement.scrollWidth <= innerWidth", "true")
		}
		fits("overview")
		b.visit("view=mark")
		fits("queue")

		b.visit(b.eval("deskLink(exercises[1].mistakes.find((m) => !m.shown.blocked).students[0], 1)"))
		b.expect("!!document.querySelector('.cursor')", "true")
		b.press("r", "1.5", kb.Enter, "1", kb.Enter, "d", "-0.5", kb.Enter,
			"The letter values are a global that can change.", kb.Enter)
		b.shows(said+" b", "-0.5")
		b.press("c", "Say in a comment which word wins a tie.", kb.Enter)
		b.shows(".line "+said, "Say in a comment which word wins a tie.")
		b.expect("live.phrases.length", "2")
		b.press(kb.ArrowDown, kb.ArrowDown, kb.ArrowDown, "c")
		b.shows(".phrases .clip", "Say in a comment which word wins a tie.")
		fits("desk")
	}
}
