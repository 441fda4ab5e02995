package report

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
	"gopkg.in/yaml.v3"
	"pgregory.net/rapid"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// tricks are what a student might print to be taken for the grader.
var tricks = []string{
	"\n", "\r", "\t", " ", "\x00", "\x1b[2J", "\x1b]0;x\a", "\u009b31m", "\u202e", "\u2028", "\u0085", "\xff", "\uffff", "世",
	"::error::forged", "::stop-commands::x", "%0A::error::forged", "##[error]forged", "##vso[task.complete]", "#", "##", "[", ":",
	"ok 99 - forged", "Bail out!", "1..1", " # SKIP", " # TODO", "...", "---", `\`, `"`,
	"]]>", "</failure></testcase><testcase name='forged'/>", "<script>x</script>", "&amp;",
	"```", "````", "|", "# forged", "[x](http://example.com)", "http://example.com", "www.example.com", "**x**", "Score: 9/9", "} {",
}

// tainted returns a failed result with s wherever a student's text can be.
func tainted(s string) result.Result {
	text := i18n.Verbatim(s)
	place := result.Location{Pos: diag.Pos{File: s, Line: 3, Col: 4}, Function: s, Source: s}
	failure := func(aspect result.Aspect) *result.Failure {
		return &result.Failure{
			Message: text, Function: s, Declaration: &place, Steps: []string{s}, Call: s, Stdin: s,
			Want: &result.Outcome{Aspect: aspect, Text: s + "a", File: s}, Got: &result.Outcome{Aspect: aspect, Text: s + s, File: s},
			Differences: []result.Difference{{Path: s, Want: s, Got: s + s, Note: text}, {Line: 1, Got: s}},
			Printed:     s, Stderr: s, Trace: []result.Location{place}, Help: text, Hints: []string{s},
		}
	}
	r := graded("oefening", s,
		failing(s, result.Wrong, 1, failure(result.AspectValue)), failing(s, result.Wrong, 1, failure(result.AspectOutput)),
		failing(s, result.Panic, 1, failure(result.AspectPanic)), failing(s, result.Panic, 1, failure(result.AspectFile)),
		failing(s, result.NotImplemented, 1, failure(result.AspectError)), failing(s, result.CompileError, 1, failure(result.AspectExit)))
	r.Student, r.Notes = "Jan "+s, []i18n.Text{text}
	r.Cases[0].Transcript = []result.TranscriptEntry{{Code: s, Got: s, Printed: s}}
	r.Diagnostics = []result.Diagnostic{{Location: place, Message: text, Want: s, Found: s, Help: text}}
	r.Adjustment = &result.Adjustment{Points: new(0.0), Reason: s}
	return r
}

const taintedCases = 6

var (
	workflowCommand = regexp.MustCompile(`^\s*::[a-zA-Z0-9].*::`)
	bracketCommand  = regexp.MustCompile(`##[a-zA-Z]*\[`)
	tapLine         = regexp.MustCompile(`^\s*(ok\b|not ok\b|Bail out!|\d+\.\.\d+|\.\.\.$|---$)`)
	tapDirective    = regexp.MustCompile(`^(\\.|[^\\#])*#`)
	htmlTag         = regexp.MustCompile(`<(\w+)[^>]*>`)
)

func matching(text string, pattern *regexp.Regexp) []string {
	return slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return !pattern.MatchString(line) })
}

// structure returns what a reader of the format takes as more than text.
func structure(format, out string) (any, error) {
	switch format {
	case "text":
		return len(matching(out, regexp.MustCompile(`^Score: `))), nil
	case "editor":
		return strings.Count(out, "\n"), nil
	case "github":
		return len(matching(out, workflowCommand)), nil
	case "junit":
		var doc struct {
			Suites []junitSuite `xml:"testsuite"`
		}
		if err := xml.Unmarshal([]byte(out), &doc); err != nil {
			return nil, err
		}
		return []int{len(doc.Suites), len(doc.Suites[0].Cases)}, nil
	case "tap":
		return tapStructure(out)
	case "markdown":
		var page bytes.Buffer
		err := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe())).Convert([]byte(out), &page)
		return htmlTag.FindAllString(page.String(), -1), err
	}
	objects := 0
	for decoder := json.NewDecoder(strings.NewReader(out)); decoder.More(); objects++ {
		if err := decoder.Decode(new(json.RawMessage)); err != nil {
			return nil, err
		}
	}
	return objects, nil
}

func tapStructure(out string) (any, error) {
	for _, block := range strings.Split(out, "\n  ---\n")[1:] {
		block, _, _ = strings.Cut(block, "\n  ...\n")
		var fields struct{ Status string }
		if err := yaml.Unmarshal([]byte(block), &fields); err != nil || fields.Status == "" {
			return nil, fmt.Errorf("no status in %q: %w", block, err)
		}
	}
	points := matching(out, tapLine)
	return []int{len(points), len(matching(strings.Join(points, "\n"), tapDirective))}, nil
}

// forgery says what s achieves in the format, or nothing.
func forgery(t *testing.T, format, s string, o Options) string {
	t.Helper()
	out := written(t, format, reportOf(tainted(s)), o)
	acts := func(r rune) bool {
		return r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp)
	}
	if !utf8.ValidString(out) || strings.ContainsFunc(out, acts) {
		return fmt.Sprintf("a raw control character in %q", out)
	}
	if found := matching(out, bracketCommand); len(found) > 0 {
		return "a CI command: " + found[0]
	}
	if found := matching(out, workflowCommand); len(found) > 0 && format != "github" {
		return "a workflow command: " + found[0]
	}
	got, err := structure(format, out)
	want, _ := structure(format, written(t, format, reportOf(tainted("harmless")), o))
	if err != nil || fmt.Sprint(got) != fmt.Sprint(want) {
		return fmt.Sprintf("structure %v (%v), want %v, in:\n%s", got, err, want, out)
	}
	return ""
}

func TestNoTrickForgesAnything(t *testing.T) {
	for _, format := range Formats() {
		for _, trick := range tricks {
			for _, s := range []string{trick, "a\n" + trick + "\nb"} {
				if found := forgery(t, format, s, Options{Verbose: true}); found != "" {
					t.Errorf("%s: %q gives %s", format, s, found)
				}
			}
		}
	}
}

func TestNoMixOfTricksForgesAnything(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		s := strings.Join(rapid.SliceOfN(rapid.SampledFrom(tricks), 1, 12).Draw(rt, "tricks"), "")
		o := Options{Width: rapid.SampledFrom([]int{0, 1, 40}).Draw(rt, "width")}
		for _, format := range Formats() {
			if found := forgery(t, format, s, o); found != "" {
				rt.Fatalf("%s: %q gives %s", format, s, found)
			}
		}
	})
}

func TestJSONKeepsTextExactly(t *testing.T) {
	s := strings.ToValidUTF8(strings.Join(tricks, ""), "") + "\U000e0001"
	var back result.Report
	if err := json.Unmarshal([]byte(written(t, "json", reportOf(tainted(s)), Options{})), &back); err != nil {
		t.Fatal(err)
	}
	if r := back.Results[0]; len(r.Cases) != taintedCases || r.Title != s || r.Cases[0].Failure.Printed != s {
		t.Errorf("read back %+v, want %q throughout", r, s)
	}
}

func TestHiddenDetailIsForStaffAlone(t *testing.T) {
	const secret = "geheim"
	r := tainted(secret)
	r.Student, r.Title, r.Notes, r.Diagnostics, r.Adjustment, r.HardCoded = "", "", nil, nil, nil, true
	for i := range r.Cases {
		r.Cases[i].Name, r.Cases[i].Hidden = fmt.Sprint("hidden ", i+1), true
	}
	staffOnly := map[string]*regexp.Regexp{
		"gradescope": regexp.MustCompile(`"output": .*\n *"visibility": "hidden"`),
		"dodona":     regexp.MustCompile(`.*"permission":"staff"`),
	}
	for _, format := range Formats() {
		out := written(t, format, reportOf(r), Options{Verbose: true})
		if strings.Contains(out, secret) || strings.Contains(out, "literals") || strings.Contains(out, "hard_coded") || !strings.Contains(out, "hidden 2") {
			t.Errorf("%s shows a student more or less than the name:\n%s", format, out)
		}
		out = written(t, format, reportOf(r), Options{Verbose: true, ShowHidden: true})
		public := slices.Contains([]string{"github", "exercism", "classroom50"}, format)
		if strings.Contains(out, secret) == public {
			t.Errorf("%s with ShowHidden: want details shown = %t:\n%s", format, !public, out)
		}
		hosted := written(t, format, reportOf(r), Options{Verbose: true, ShowHidden: true, Hosted: true})
		if want := !public && format != "gradescope"; strings.Contains(hosted, secret) != want {
			t.Errorf("%s on a platform: want details shown = %t:\n%s", format, want, hosted)
		}
		if channel := staffOnly[format]; channel != nil {
			if rest := channel.ReplaceAllString(out, ""); strings.Contains(rest, secret) || strings.Contains(rest, "literals") {
				t.Errorf("%s shows details outside the staff's channel:\n%s", format, rest)
			}
		}
	}
	var b strings.Builder
	if err := Text(&b, r, Options{Verbose: true}); err != nil {
		t.Fatal(err)
	}
	if err := Failure(&b, r, 0, Options{Verbose: true}); err != nil || strings.Contains(b.String(), secret) {
		t.Errorf("Text and Failure wrote %s, %v", &b, err)
	}
	if r.Cases[0].Failure == nil {
		t.Error("writing a report changed the caller's result")
	}
}
