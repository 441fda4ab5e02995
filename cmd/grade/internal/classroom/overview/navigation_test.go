package overview

import (
	"bytes"
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/grade/cmd/grade/internal/result"
)

const openName = "dialog[open] bdi"

// isClosed waits until no work is open, on the screen or in the address.
func (b tab) isClosed() {
	b.t.Helper()
	b.expect("dialog.open || location.hash.includes('open=')", "false")
}

func testAddresses(browser context.Context, t *testing.T) {
	b := openPage(browser, t, smallClass(), samplePage())
	b.click(".mistake .person")
	b.press("j")
	b.shows(openName+", dialog .place", "Daan", "2 of 3")
	b.do(chromedp.Reload())
	b.shows(openName+", dialog .place", "Daan", "2 of 3")
	address := b.eval("location.hash")
	b.run("history.back()")
	b.isClosed()
	b.shows(".mistake .size strong", "3", "2")
	b.run("history.forward()")
	b.shows(openName, "Daan")

	// Closing leaves no step behind, and Back finds the link that was followed.
	b.click(".close")
	b.isClosed()
	b.click(".failed li:last-child a")
	b.shows(names, "Amira", "Elif")
	b.run("history.back()")
	b.expect("document.activeElement.matches('.failed li:last-child a')", "true")

	// In another run, in which Daan has another place, the address is still his.
	later := smallClass()
	later.Results = later.Results[1:]
	b = openPage(browser, t, later, samplePage())
	b.visit(address)
	b.shows(openName, "Daan")
	b.expect("document.querySelector('.case-shown')?.textContent.includes('gelijke stand')", "true")
	b.press(kb.Escape)
	b.isClosed()
	b.visit("view=students&open=Amira&only=constructor")
	b.shows(".notice, "+openName, "This run has no student “Amira”.")
}

func testLinksAfterRegrade(browser context.Context, t *testing.T) {
	b := openPage(browser, t, smallClass(), samplePage())
	address := b.eval("document.querySelector('.mistake .members a').hash")
	follow := func(report *result.Report) tab {
		b := openPage(browser, t, report, samplePage())
		b.visit(address)
		return b
	}

	// The other mistake becomes the most common, and another exercise comes first.
	grown := smallClass()
	for _, name := range []string{"Aagje", "Abel"} {
		grown.Results = append(grown.Results, sampleExercises()[1].attempt(name, func(o float64) bool { return o == 0.3 }))
	}
	grown.Results = append(grown.Results, marked("Abel", "a", 1))
	follow(grown).shows(".notice, "+names, "Bram", "Daan", "Zoë")

	fewerCases := smallClass()
	for i := range fewerCases.Results {
		fewerCases.Results[i].Cases = fewerCases.Results[i].Cases[1:12]
	}
	follow(fewerCases).shows(".notice, "+names,
		"The cases have changed since this link was made. This group gives the same wrong answer.", "Bram", "Daan", "Zoë")

	mended := smallClass()
	mended.Results = slices.DeleteFunc(mended.Results, func(r result.Result) bool { return r.Score == 11 })
	follow(mended).shows(".notice, "+names, "The mistake that this link was made for is not among this run's shared mistakes.")
}

func testCellShowsItsCase(browser context.Context, t *testing.T) {
	report := smallClass()
	report.Results[1].Cases[12].Failure = &result.Failure{Call: "Hidden()", Declaration: new(at("", 33)), Suspect: new(at("", 21))}
	b := openPage(browser, t, report, samplePage())
	b.visit("view=students")
	b.click("#cell_1_14")
	b.shows(".chosen code", "func ScrabbleScore(s string) int {")
	b.expect("document.querySelector('.case-shown').textContent.includes('Hidden()')", "true")
	b.click("#sign-8")
	b.shows(".chosen code", "func BestWord(words []string) string {")
	b.expect("document.activeElement.id", "sign-8")

	b.press("j")
	b.shows(".case-shown", "gelijke stand: passed")
	b.press(kb.Escape)
	b.isClosed()
	b.press(kb.ArrowDown)
	b.shows(".caption", "Daan, hidden 1: wrong")
}

func testSortOutlivesFilters(browser context.Context, t *testing.T) {
	b := openPage(browser, t, eventfulClass(), samplePage())
	b.visit("view=students")
	b.click("#cell_-1_1")
	b.click("#cell_-1_1")
	choose := func(id, value string) {
		b.run(id + ".focus()")
		b.run(fmt.Sprintf("Object.assign(%s, {value: %q}).dispatchEvent(new Event('change'))", id, value))
	}
	b.press("/", "h")
	b.shows(names, "Hanne")
	b.press(kb.Backspace, "e")
	choose("only", "adjusted")
	b.shows(names, "Femke", "Hanne")
	b.press("/", kb.Backspace)
	b.shows(names, "Femke", "Gijs", "Hanne")
	choose("only", "")
	choose("scope", "0")
	b.shows(names, "Femke", "Gijs", "Elif", "Amira", "Bram", "Hanne", "Daan")
	b.do(chromedp.Reload())
	b.shows(names, "Femke", "Gijs", "Elif", "Amira", "Bram", "Hanne", "Daan")
}

func testSearch(browser context.Context, t *testing.T) {
	report := reportOf()
	for _, name := range []string{
		"Lien D’Hondt", "Sean O'Brien", "Işıl Yılmaz", "Łukasz Møller", "Jan Van den Broeck", "Weiß, İrem",
	} {
		report.Results = append(report.Results, marked(name, "a", 1))
	}
	b := openPage(browser, t, report, samplePage())
	for query, want := range map[string]string{
		"d'hondt": "Lien D’Hondt", "dhondt": "Lien D’Hondt", "D’Hondt, Lien": "Lien D’Hondt", "o’brien": "Sean O'Brien",
		"o brien": "Sean O'Brien", "isil yilmaz": "Işıl Yılmaz", "moller,lukasz": "Łukasz Møller",
		"vandenbroeck": "Jan Van den Broeck", "irem weiss": "Weiß, İrem", "ndh": "",
	} {
		b.visit("view=students&search=" + url.QueryEscape(query))
		b.shows(names, want)
	}
}

func testWhoIsStuck(browser context.Context, t *testing.T) {
	report := reportOf()
	for i, name := range []string{"Amira", "Bram", "Chloé", "Daan"} {
		for e, ex := range sampleExercises()[:2] {
			r := ex.attempt(name, func(odds float64) bool { return i == 1 && odds == 0.05 })
			if i == 2 || i == 3 && e == 0 {
				r.Status, r.Score = result.StatusMissing, 0
			}
			report.Results = append(report.Results, r)
		}
	}
	b := openPage(browser, t, report, samplePage())
	b.shows(".who :is(h2, .person)", "Did not compile", "Bram", "No work at all", "Chloé")
	b.shows(".footnote", "The median, the mean and the distribution leave out 1 student whose work is missing or not graded. "+
		"A missing exercise counts as 0 in a total, and is left out of that exercise's own figures.")
	b.click(".uncompiled .person")
	b.shows(".remarks p", "does not compile"+"declared and not used: buur")
	b.press(kb.Escape)
	b.isClosed()
	b.click(".who.nothing a")
	b.shows(names, "Chloé")
}

func testPhone(browser context.Context, t *testing.T) {
	report := inventClass(6)
	for i := range 3 {
		report.Results[9+i].Student = "Maria-Fernanda van den Broeck-Vandenberghe"
	}
	b := openPage(browser, t, report, samplePage())
	for _, width := range []int64{360, 880, 1000} {
		b.do(chromedp.EmulateViewport(width, 740))
		b.visit(fmt.Sprint("view=students&width=", width))
		b.expect(`[...document.querySelectorAll(".rows .student")].filter((cell) =>
			cell.scrollHeight <= cell.clientHeight && cell.firstChild.scrollWidth <= cell.firstChild.clientWidth).length`, "6")

		b.click("#cell_0_0")
		const next = "JSON.stringify(document.querySelector('.next').getBoundingClientRect())"
		first := b.eval(next)
		for range 6 {
			b.click(".next")
			b.expect(next, first)
		}
		b.press(kb.Escape)
		b.isClosed()
	}
}

// print makes a PDF of the page, and returns its number of sheets. The page then stays laid
// out for paper.
func (b tab) print(name string) (sheets int) {
	b.t.Helper()
	b.do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		pdf, err := cdp.Call(ctx, target, page.PrintToPDF, page.PrintToPDFParams{})
		if err != nil {
			return err
		}
		sheets = bytes.Count(pdf.Data, []byte("/Type /Page\n"))
		if *screenshots != "" {
			must(b.t, os.WriteFile(filepath.Join(*screenshots, name+".pdf"), pdf.Data, 0o600))
		}
		_, err = cdp.Call(ctx, target, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
		return err
	}))
	return sheets
}

func testPrinting(browser context.Context, t *testing.T) {
	const cutOff = `[...document.querySelectorAll("body, body *")].filter((e) => e.checkVisibility() &&
		!e.matches(".unseen, .upright") && getComputedStyle(e).overflowY !== "visible" && e.scrollHeight > e.clientHeight).length`
	long := samplePage()
	long.Feedback = func(r result.Result) string { return strings.Repeat(sampleFeedback(r), 5) }
	for name, view := range map[string]string{
		"overview": "view=overview", "class": "view=students", "exercise": "view=students&exercise=scrabble",
		"work": "view=students&open=Bram+Claes&in=scrabble",
	} {
		b := openPage(browser, t, inventClass(80), long)
		b.visit(view)
		b.expect("!dialog.open || !!document.querySelector('.feedback')", "true")
		if sheets := b.print(name); sheets < 2 || sheets > 6 {
			t.Errorf("%s takes %d sheets", name, sheets)
		}
		b.expect(cutOff, "0")
		if name == "class" || name == "exercise" {
			b.expect("[...document.querySelectorAll('.paper td bdi')].filter((e) => e.checkVisibility()).length", "80")
		}
	}
}
