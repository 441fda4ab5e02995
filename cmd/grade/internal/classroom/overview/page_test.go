package overview

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

const names = ".rows .student bdi"

func TestPageInChromium(t *testing.T) {
	browser := startChromium(t)
	for _, test := range []struct {
		name string
		run  func(context.Context, *testing.T)
	}{
		{"from a shared mistake to the code", testMistakeToCode},
		{"by keyboard alone", testKeyboard},
		{"addresses, reload and Back", testAddresses},
		{"links after a regrade", testLinksAfterRegrade},
		{"a cell shows its case", testCellShowsItsCase},
		{"the sort outlives filters", testSortOutlivesFilters},
		{"search", testSearch},
		{"who is stuck", testWhoIsStuck},
		{"on a phone", testPhone},
		{"printing", testPrinting},
		{"circumstances", testCircumstances},
		{"text stays text", testTextStaysText},
		{"no students", testNoStudents},
		{"ten thousand students", testTenThousand},
		{"every view fits", testLayout},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(browser, t) })
	}
}

// smallClass has three students with one mistake, two with another, and one with none.
func smallClass() *result.Report {
	ex := sampleExercises()[1]
	report := reportOf()
	for i, name := range []string{"Amira", "Bram", "Chloé", "Daan", "Elif", "Zoë"} {
		odds := []float64{0.3, 0.55, 0, 0.55, 0.3, 0.55}[i]
		report.Results = append(report.Results, ex.attempt(name, func(o float64) bool { return o == odds }))
	}
	return report
}

func testMistakeToCode(browser context.Context, t *testing.T) {
	b := openPage(browser, t, smallClass(), samplePage())
	b.shows(".tile strong", "6", "11.5", "1")
	b.shows(".warnings li", samplePage().Warnings...)
	b.shows(".histogram .count", "", "", "", "", "", "", "", "", "3", "2", "1")
	b.shows(".failed .clip, .failed .share", "gelijke stand", "50%", "hidden 1", "50%", "precies op de grens", "33%")
	b.shows(".mistake .size strong", "3", "2")
	b.shows(".mistake:first-child .outcome pre", `"aap"`, `"apa"`)

	b.click(".mistake .members a")
	b.shows(names, "Bram", "Daan", "Zoë")
	b.shows(".rows .row:first-child .sign:not(.pass)", "✕", "✕")
	b.click("#cell_1_0")
	b.shows("dialog bdi", "Daan")
	b.shows(".line:first-child", "// Daan")
	b.shows(".marked code", "func BestWord(words []string) string {")
	b.shows(".marked .keyword", "func")
	b.shows(".marked li", `BestWord([]string{"aap", "pa", "apa"}) gave "apa", not "aap"`)
	b.shows(".line:nth-child(7) .comment", "   één punt voor de eerste groep. */")
	b.shows(".pane > .feedback", sampleFeedback(smallClass().Results[3]))

	b.run("history.back()")
	b.isClosed()
	b.run("history.back()")
	b.click(".failed li:last-child a")
	b.shows(names, "Amira", "Elif")
}

func testKeyboard(browser context.Context, t *testing.T) {
	b := openPage(browser, t, smallClass(), samplePage())
	b.press("/", "ZOE")
	b.shows(names, "Zoë")
	b.press(kb.Backspace, kb.Backspace, kb.Backspace, kb.ArrowDown, kb.ArrowUp, kb.ArrowRight, kb.Enter)
	b.shows(names, "Bram", "Daan", "Zoë", "Amira", "Elif", "Chloé")
	b.press(kb.Enter)
	b.shows(names, "Chloé", "Amira", "Elif", "Bram", "Daan", "Zoë")
	b.press(kb.PageDown, kb.End)
	b.shows(".caption", "Zoë, hidden 1: wrong")
	b.press(kb.Enter)
	b.shows(".line:first-child", "// Zoë")
	b.press("k")
	b.shows(".line:first-child", "// Daan")
	b.press("jj")
	b.shows(".line:first-child", "// Chloé")
	b.press(kb.Escape)
	b.expect("document.activeElement.role", "grid")
}

func testCircumstances(browser context.Context, t *testing.T) {
	report := eventfulClass()
	report.Results[0].HardCoded = true
	page := samplePage()
	page.Sources = func(*result.Result) ([]course.File, error) { return nil, errors.New("gone") }
	b := openPage(browser, t, report, page)
	b.shows(".tile:nth-child(n+4) :is(.label, strong)", "Not graded", "2", "Missing work", "1", "Late", "1", "Adjusted", "3", "Hard-coded?", "1")
	b.visit("view=students")
	b.shows(".rows .total", "0.3", "0.2", "error", "4.2", "7.7", "6.2", "0.2")
	b.shows(".rows .score:nth-child(3)", "0.1", "missing", "error", "4", "7.5", "6", "0")
	b.shows(".rows .badge", "hard-coded?", "missing", "grader error", "late", "adjusted", "grader error", "adjusted", "adjusted")
	b.visit("view=students&only=adjusted")
	b.shows(names, "Femke", "Gijs", "Hanne")
	b.click("#cell_0_0")
	b.shows(".remarks p", "adjusted"+"mark adjusted from 3 to 7.5 (appeal)")
	b.shows(".pane .empty", "The code could not be read: gone")
}

func testTextStaysText(browser context.Context, t *testing.T) {
	const markup = `</script></title><!--<img src=x onerror="document.title='run'">{{style}}&amp;`
	failure := &result.Failure{Message: i18n.Verbatim(markup), Call: markup, Want: value(markup), Got: value(markup + "\u202e\x1b")}
	report := reportOf()
	for _, name := range []string{markup, markup + "2"} {
		r := marked(name, markup, 0)
		r.Cases = []result.Case{{Name: markup, Status: result.Wrong, Failure: failure}}
		report.Results = append(report.Results, r)
	}
	b := openPage(browser, t, report, Page{
		Title:    markup,
		Warnings: []string{markup},
		Sources: func(*result.Result) ([]course.File, error) {
			return []course.File{{Name: markup, Data: []byte(markup)}}, nil
		},
		Feedback: func(result.Result) string { return markup },
	})
	b.shows("h1, .warnings li, .mistake h3, .expected pre, .got pre", markup, markup, markup, markup, markup+`\u202e\u001b`)
	b.click(".person")
	b.shows("dialog bdi, .file h3, .line, .pane > .feedback", markup, markup, markup, markup)
	b.expect("document.images.length", "0")
	b.visit("view=students")
	b.shows(names, markup, markup+"2")
	b.expect("document.title", markup)
}

func testNoStudents(browser context.Context, t *testing.T) {
	b := openPage(browser, t, reportOf(), samplePage())
	b.shows(".empty", "This run has no students.")
	b.press("/", kb.Enter, kb.ArrowDown, kb.Enter)
	b.shows(".tally", "0 students")
}

func testTenThousand(browser context.Context, t *testing.T) {
	report := reportOf()
	ex := sampleExercises()[1]
	for i := range 10000 {
		report.Results = append(report.Results, ex.attempt("s"+strconv.Itoa(i), func(odds float64) bool { return i%2 == 0 && odds > 0.5 }))
	}
	b := openPage(browser, t, report, samplePage())
	b.shows(".mistake .size strong", "5,000")
	b.press("/", kb.Enter)
	b.do(chromedp.KeyEvent(kb.End, chromedp.KeyModifiers(chromedp.ModifierCtrl)))
	b.shows(".active", "s9999")
	b.expect("document.querySelectorAll('*').length < 5000", "true")
	b.press(kb.Enter)
	b.shows(".line:first-child", "// s9999")
}

// testLayout also takes the pictures that -screenshots asks for.
func testLayout(browser context.Context, t *testing.T) {
	for _, look := range []struct {
		students      int
		scheme        string
		width, height int64
	}{{30, "light", 1440, 900}, {1000, "dark", 1440, 900}, {30, "light", 400, 800}} {
		b := openPage(browser, t, inventClass(look.students), samplePage())
		b.do(chromedp.EmulateViewport(look.width, look.height))
		b.setColorScheme(look.scheme)
		prefix := fmt.Sprintf("%d-%s-%d-", look.students, look.scheme, look.width)
		group := b.eval("link('students', {exercise: 1, mistake: 0})")
		for i, view := range []string{"view=overview", "view=exercise&exercise=scrabble", "view=students", group} {
			b.visit(view)
			b.screenshot(prefix + strconv.Itoa(i))
			b.expect("document.documentElement.scrollWidth <= innerWidth", "true")
		}
		b.click("#cell_1_0")
		b.expect("document.querySelector('.marked') !== null", "true")
		b.screenshot(prefix + "work")
	}
}
