package overview

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/grade/cmd/grade/internal/host/testenv"
	"example.com/grade/cmd/grade/internal/result"
)

var screenshots = flag.String("screenshots", "", "write pictures of the page to this `folder`")

// startChromium returns the context of a browser that ends with the test.
func startChromium(t *testing.T) context.Context {
	t.Helper()
	testenv.Slow(t)
	path := findChromium()
	if path == "" {
		testenv.Missing(t, errors.New("there is no Chromium on PATH"))
	}
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(path), chromedp.Headless, chromedp.DisableGPU, chromedp.NoFirstRun,
		chromedp.WSURLReadTimeout(2 * time.Minute), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	}
	for _, name := range []string{"quic", "background-networking", "component-update", "sync", "dev-shm-usage"} {
		options = append(options, chromedp.Flag("disable-"+name, true))
	}
	ctx, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stopAllocator)
	ctx, stopBrowser := chromedp.NewContext(ctx)
	t.Cleanup(stopBrowser)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("starting %s: %v", path, err)
	}
	return ctx
}

func findChromium() string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

// tab is a report's page, opened from a file as a teacher would.
type tab struct {
	t   *testing.T
	ctx context.Context
}

// openPage fails the test if the page throws, or breaks its own content policy.
func openPage(browser context.Context, t *testing.T, report *result.Report, page Page) tab {
	t.Helper()
	var html bytes.Buffer
	path := filepath.Join(t.TempDir(), "index.html")
	must(t, WritePage(&html, report, page))
	must(t, os.WriteFile(path, html.Bytes(), 0o600))

	ctx, closeTab := chromedp.NewContext(browser)
	t.Cleanup(closeTab)
	b := tab{t, ctx}
	b.do(chromedp.EmulateViewport(1440, 900))
	messages := chromedp.Console(ctx)
	t.Cleanup(func() {
		b.run(`console.log("end")`)
		for message, err := range messages {
			if err != nil || message.Text == "end" {
				break
			}
			if !strings.Contains(message.Text, "status of 400") { // the page shows why an edit is refused
				t.Errorf("the console says: %v", message)
			}
		}
	})
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	b.do(chromedp.Navigate(address.String()))
	return b
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (b tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, 2*time.Minute)
	defer cancel()
	if chromedp.FromContext(b.ctx).Target == nil {
		ctx = b.ctx // a tab lives as long as the context of its first action
	}
	must(b.t, chromedp.Do(ctx, actions...))
}

// eval returns the value of a JavaScript expression, as text.
func (b tab) eval(expression string) string {
	b.t.Helper()
	text, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("(async () => String(await ("+expression+")))()", chromedp.EvalAwaitPromise))
	must(b.t, err)
	return text
}

func (b tab) run(expression string) { b.t.Helper(); b.eval(expression) }

// expect waits until an expression has the wanted value.
func (b tab) expect(expression, want string) {
	b.t.Helper()
	var got string
	for range 1000 {
		if got = b.eval(expression); got == want {
			return
		}
		time.Sleep(20 * time.Millisecond)
	}
	b.t.Fatalf("%s\n got: %s\nwant: %s", expression, got, want)
}

// shows waits until the elements that match selector have these texts.
func (b tab) shows(selector string, want ...string) {
	b.t.Helper()
	b.expect("[...document.querySelectorAll("+quote(selector)+")].map((e) => e.textContent).join(' | ')", strings.Join(want, " | "))
}

func (b tab) click(selector string) { b.t.Helper(); b.do(chromedp.Click(chromedp.CSS(selector))) }

// press types as a keyboard does: a key's text goes with its keydown, so that
// the page can prevent it.
func (b tab) press(keys ...string) {
	b.t.Helper()
	for _, key := range strings.Join(keys, "") {
		events := kb.Encode(key)
		if len(events) == 3 {
			events[0].Text = events[1].Text
			events = slices.Delete(events, 1, 2)
		}
		for _, event := range events {
			b.do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
				_, err := cdp.Call(ctx, target, input.DispatchKeyEvent, *event)
				return err
			}))
		}
	}
}

// visit goes to a view, and waits for it to be drawn.
func (b tab) visit(hash string) {
	b.t.Helper()
	b.run("new Promise((drawn) => { addEventListener('hashchange', drawn); location.hash = " + quote(hash) + " })")
}

func (b tab) setColorScheme(scheme string) {
	b.t.Helper()
	b.do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		_, err := cdp.Call(ctx, target, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
		})
		return err
	}))
}

func (b tab) screenshot(name string) {
	b.t.Helper()
	if *screenshots == "" {
		return
	}
	picture, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
	must(b.t, err)
	must(b.t, os.WriteFile(filepath.Join(*screenshots, name+".png"), picture, 0o600))
}

func quote(s string) string {
	text, _ := json.Marshal(s) // a string always marshals
	return string(text)
}
