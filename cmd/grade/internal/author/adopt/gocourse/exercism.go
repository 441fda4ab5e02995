package gocourse

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/host/disk"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

const exercismConfig = ".meta/config.json"

// FindTrack returns the exercises of an Exercism track for Go, or none if s has none.
func FindTrack(s *Source) (exercises []*Exercise, err error) {
	titles := trackTitles(s.Files)
	err = fs.WalkDir(s.Files, ".", func(dir string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || !entry.IsDir():
			return err
		case dir != "." && !gosrc.IsPackageFolder(entry.Name()):
			return fs.SkipDir
		case !exists(s.Files, path.Join(dir, exercismConfig)):
			return nil
		}

		entries, err := fs.ReadDir(s.Files, dir)
		if !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return isGo(e.Name()) }) {
			return err // such as the page of a concept
		}
		e := &Exercise{Dir: dir, source: s, read: func() (*original, error) {
			return readExercism(s, dir, titles[path.Base(dir)])
		}}
		if dir != "." {
			e.Name = path.Base(dir)
		}
		exercises = append(exercises, e)
		return fs.SkipDir
	})
	return exercises, err
}

// trackTitles returns the title of each exercise by its slug, as far as the track lists them.
func trackTitles(track fs.FS) map[string]string {
	var config struct {
		Exercises struct{ Concept, Practice []struct{ Slug, Name string } }
	}
	_ = readJSON(track, "config.json", &config) // titles can be done without
	titles := map[string]string{}
	for _, e := range slices.Concat(config.Exercises.Concept, config.Exercises.Practice) {
		titles[e.Slug] = e.Name
	}
	return titles
}

func readJSON[T any](fsys fs.FS, name string, into *T) error {
	text, err := readText(fsys, name)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}

func readExercism(s *Source, dir, title string) (*original, error) {
	var config struct {
		Files  struct{ Solution, Editor, Example, Exemplar []string }
		Custom struct{ TaskIDsEnabled bool }
	}
	if err := readJSON(s.Files, path.Join(dir, exercismConfig), &config); err != nil {
		return nil, fmt.Errorf("%s: %w", exercismConfig, disk.Cause(err))
	}
	o := &original{dir: dir, title: title, toWrite: config.Files.Solution, given: config.Files.Editor}
	files, err := o.readFolder(s.Files, dir, nil)
	if err != nil {
		return nil, err
	}
	o.sort(o.withoutStatement(files))

	var solution []course.File
	examples := slices.Concat(config.Files.Exemplar, config.Files.Example)
	for i, name := range examples {
		text, err := readText(s.Files, path.Join(dir, name))
		if err != nil {
			o.leftOver("the example %s cannot be read: %v", name, disk.Cause(err))
			continue
		}
		if name = path.Base(name); len(examples) == len(config.Files.Solution) && fs.ValidPath(config.Files.Solution[i]) {
			name = config.Files.Solution[i]
		}
		solution = append(solution, course.File{Name: name, Data: text})
	}
	o.setSolution(solution)
	if s.Solutions != nil {
		err = o.addTeachers(s.Solutions, dir, nil)
	}

	doc := func(name string) []byte {
		text, _ := readText(s.Files, path.Join(dir, ".docs", name+".md")) // each is optional
		return bytes.TrimSpace(text)
	}
	parts := [][]byte{doc("introduction"), doc("introduction.append"), doc("instructions"), doc("instructions.append")}
	if statement := exercismStatement(title, parts); statement != nil {
		o.statement = statement
	}
	o.hints = parseHints(string(doc("hints"))).forTest(config.Custom.TaskIDsEnabled)
	return o, err
}

var (
	appendHeading = lazyregexp.New(`(?i)\A# +(instructions|introduction) append\s*`)
	admonition    = lazyregexp.New(`(?ms)^~{3,}exercism/(\w+)\n(.*?)^~{3,}$`)
)

// exercismStatement joins the parts of a statement. Exercism's own kind of note becomes a quotation.
func exercismStatement(title string, parts [][]byte) []byte {
	var text []byte
	for _, part := range parts {
		if part = appendHeading().ReplaceAll(part, nil); len(part) > 0 {
			text = fmt.Appendf(text, "\n%s\n", part)
		}
	}
	if text == nil {
		return nil
	}
	text = admonition().ReplaceAllFunc(text, func(block []byte) []byte {
		note := bytes.TrimSpace(admonition().FindSubmatch(block)[2])
		return append([]byte("> "), bytes.ReplaceAll(note, []byte("\n"), []byte("\n> "))...)
	})
	if title == "" {
		return text[1:]
	}
	return fmt.Appendf(nil, "# %s\n%s", title, text)
}

// taskHints holds the hints of each task by its number, and the general ones at 0.
type taskHints map[int][]string

var (
	taskHeading = lazyregexp.New(`^#+ +(\d+)\.`)
	taskID      = lazyregexp.New(`testRunnerTaskID=(\d+)`)
	linkTarget  = lazyregexp.New(`^\[[^]]+\]: `)
	// link also matches code, so that brackets in that are passed over.
	link = lazyregexp.New("`[^`]*`" + `|\[((?:[^]` + "`" + `]|` + "`[^`]*`" + `)+)\](?:\[[^]]*\]|\([^)]*\))`)
)

// parseHints reads hints.md, in which each item of a list is a hint.
func parseHints(text string) taskHints {
	hints, task := taskHints{}, 0
	inCode := false
	for line := range strings.SplitSeq(text, "\n") {
		trimmed := strings.TrimSpace(line)
		last := len(hints[task]) - 1
		if isFence := strings.HasPrefix(trimmed, "```"); isFence || inCode {
			if inCode = inCode != isFence; !isFence && last >= 0 {
				hints[task][last] += "\n" + line
			}
			continue
		}

		plain := link().ReplaceAllStringFunc(trimmed, func(m string) string { return cmp.Or(link().FindStringSubmatch(m)[1], m) })
		switch {
		case trimmed == "" || linkTarget().MatchString(trimmed):
		case line[0] == '#':
			if task = 0; taskHeading().MatchString(line) {
				task, _ = strconv.Atoi(taskHeading().FindStringSubmatch(line)[1])
			}
		case strings.HasPrefix(line, "- ") || strings.HasPrefix(line, "* "):
			hints[task] = append(hints[task], strings.TrimSpace(plain[1:]))
		case last < 0:
			hints[task] = []string{plain}
		default:
			hints[task][last] += " " + plain
		}
	}
	return hints
}

// forTest returns the value for [original.hints]. A test belongs to the task that its comment
// names. Otherwise, with inOrder, the tests follow the tasks, provided that there is one for each.
func (h taskHints) forTest(inOrder bool) func(doc string, i, n int) []string {
	return func(doc string, i, n int) []string {
		task := 0
		if m := taskID().FindStringSubmatch(doc); m != nil {
			task, _ = strconv.Atoi(m[1])
		} else if inOrder && h[n] != nil && h[n+1] == nil {
			task = i + 1
		}
		if h[task] == nil {
			return h[0]
		}
		return h[task]
	}
}
