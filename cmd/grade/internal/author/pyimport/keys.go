package pyimport

import (
	"slices"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/casefile"
)

// A keyList spells the keys of a step.
type keyList struct {
	keys   []string
	indent string
}

// stepKeys spells a step whose keys have that indentation.
func stepKeys(it *item, indent string) []string {
	l, step := &keyList{indent: indent}, &it.Translation
	if !it.Program {
		l.text("run", &step.Run)
	}
	l.words("args", it.Args)
	l.text("stdin", it.Stdin)
	l.files("files", it.files)

	l.expected("output", step.Output)
	l.expected("stderr", step.Stderr)
	l.expected("error", step.Error)
	l.expected("panic", step.Panic)
	if want := step.Want; want != nil && want.Quoted && strings.Contains(want.Text, "\n") {
		l.text("want", &want.Text)
	} else if want != nil {
		l.add("want", casefile.Flow(*want))
	}
	if step.Exit != nil {
		l.add("exit", strconv.Itoa(*step.Exit))
	}

	if step.Tolerance > 0 && (step.Want != nil || comparesText(step)) {
		l.add("tolerance", strconv.FormatFloat(step.Tolerance, 'f', -1, 64))
	}
	if step.Unordered {
		l.add("unordered", "true")
	}
	var ignored []string
	for word, on := range map[string]bool{
		"prompts": it.ignore.Prompts, "numbers": it.ignore.Numbers,
		"case": it.ignore.LetterCase, "trailing-space": it.ignore.TrailingSpace,
	} {
		if on {
			ignored = append(ignored, word)
		}
	}
	l.words("ignore", slices.Sorted(slices.Values(ignored)))
	l.files("wrote", step.Wrote)
	return l.keys
}

func (l *keyList) add(key, value string) { l.keys = append(l.keys, key+": "+value) }

func (l *keyList) text(key string, text *string) {
	if text != nil {
		l.add(key, casefile.Text(*text, len(l.indent)+2))
	}
}

func (l *keyList) expected(key string, text *course.Text) {
	if text != nil && text.Match == course.Any {
		l.add(key, "{any: true}")
	} else if text != nil {
		l.text(key, &text.Value)
	}
}

func (l *keyList) words(key string, words []string) {
	list := course.Literal{Kind: course.List}
	for _, word := range words {
		list.Items = append(list.Items, course.Literal{Text: word, Quoted: key == "args"})
	}
	if len(words) > 0 {
		l.add(key, casefile.Flow(list))
	}
}

func (l *keyList) files(key string, files []course.File) {
	key += ":"
	for _, file := range files {
		key += "\n" + l.indent + "  " + casefile.Scalar(file.Name) + ": " +
			casefile.Text(string(file.Data), len(l.indent)+4)
	}
	if len(files) > 0 {
		l.keys = append(l.keys, key)
	}
}
