package pyimport

import (
	"context"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
	"example.com/grade/cmd/grade/internal/author/pyimport/session"
	"example.com/grade/cmd/grade/internal/author/pyimport/statement"
	"example.com/grade/cmd/grade/internal/author/pyimport/translate"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/casefile"
	"example.com/grade/cmd/grade/internal/host/toolchain"
)

// examples are the Python sessions in a statement.
type examples struct {
	suite  *suite
	blocks map[*statement.Part][]*item
}

// examples reads the sessions in the blocks of the statement that goes with the suite.
func (s *suite) examples(text *statement.Statement) *examples {
	e := &examples{
		suite:  &suite{origin: "the statement", solution: s.solution, definitions: s.definitions, own: s.own},
		blocks: map[*statement.Part][]*item{},
	}
	beside := s.items[0].source
	source := &session.Source{Path: "block.md", Files: beside.Files, Dir: beside.Dir}
	for _, part := range text.Parts {
		if !part.IsCode || !strings.HasPrefix(strings.TrimSpace(part.Text), ">>>") {
			continue
		}
		source.Data = []byte("````\n" + part.Text + "\n````\n")
		found, _ := session.Read(source) // a block that cannot be read stays as it is
		first := len(e.suite.items)
		for i := range found {
			e.suite.add(&found[i], source)
		}
		e.blocks[part] = slices.Clone(e.suite.items[first:])
	}
	return e
}

// translate replaces each block of which all examples have a translation.
func (e *examples) translate(
	ctx context.Context, tools *toolchain.Toolchain, ex *course.Exercise, skeleton translate.Skeleton,
) error {
	if len(e.suite.items) == 0 {
		return nil
	}
	if _, err := e.suite.translate(ctx, tools, ex, skeleton); err != nil {
		return ctx.Err() // else the blocks stay Python, which is reported
	}

	for part, items := range e.blocks {
		if slices.ContainsFunc(items, func(it *item) bool {
			return it.group != nil && it.leftover == "" && it.Exercises
		}) &&
			!slices.ContainsFunc(items, func(it *item) bool { return it.group == nil || it.leftover != "" }) {
			part.Info, part.Text = e.block(items, ex.Data)
		}
	}
	return nil
}

// block writes examples as Go. It is a `go doctest` block if that can stand alone, and says all that the steps do.
func (e *examples) block(items []*item, data []course.File) (info, text string) {
	info = "go doctest"
	var lines []string
	for _, it := range items {
		if it.Run == "" {
			if _, files := python.Mentions(it.Source); it.Shown != "" && files != nil { // it shows an input file
				info, lines = "go", append(lines, "// "+files[0]+":", it.Shown)
			}
			continue
		}
		outcome, whole := shownInGo(&it.Translation)
		sharesOutside := slices.ContainsFunc(e.suite.items, func(other *item) bool {
			return other.group != nil && other.group.root() == it.group.root() && !slices.Contains(items, other)
		})
		_, texts := python.Mentions(it.Source)
		needsFile := it.files != nil || slices.ContainsFunc(texts, func(text string) bool {
			return looksLikeFile(text) && !slices.ContainsFunc(data, func(f course.File) bool { return f.Name == text })
		})
		if !whole || sharesOutside || needsFile || it.ignore != (course.Leniency{}) ||
			translate.Helpers([]string{it.Run}) != "" {
			info = "go"
		}
		lines = append(append(lines, ">>> "+strings.ReplaceAll(it.Run, "\n", "\n... ")), outcome...)
	}
	return info, strings.Join(lines, "\n")
}

// shownInGo returns the lines under a step in a statement, and whether they say all that the step expects.
func shownInGo(step *translate.Translation) (lines []string, whole bool) {
	if step.Output != nil {
		if lines = []string{"output:", step.Output.Value}; strings.HasPrefix(step.Run, "fmt.Print") {
			lines = lines[1:]
		}
	}
	outputs := len(lines)
	switch {
	case step.Error != nil:
		lines = append(lines, "error: "+messageOf(step.Error))
	case step.Panic != nil:
		lines = append(lines, "panic: "+messageOf(step.Panic))
	case step.Want != nil:
		lines = append(lines, casefile.Flow(*step.Want))
	}
	isExact := !slices.ContainsFunc([]*course.Text{step.Error, step.Panic}, func(t *course.Text) bool {
		return t != nil && t.Match != course.Equals
	})
	endsBlank := step.Output != nil && strings.HasSuffix(step.Output.Value, "\n")
	return lines, isExact && !endsBlank && !step.Unordered && (outputs == 0 || outputs == len(lines))
}

func messageOf(text *course.Text) string {
	if text.Match == course.Any {
		return "…"
	}
	return text.Value
}
