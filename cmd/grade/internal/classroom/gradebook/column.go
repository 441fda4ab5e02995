package gradebook

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/text/fold"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// target is a column that takes marks.
type target struct {
	column    int
	title     string // its header, less what the platform adds
	isNew     bool
	isTotal   bool     // it takes the weighted total, not one exercise's score
	max       string   // as the file spells it; "" leaves scores unscaled
	scale     float64  // max as a number, once the column is chosen; 0 without one
	exercises []string // those whose scores it sums
}

const (
	markHeaders      vocabulary = "grade mark marks score points result total cijfer punt punten resultaat totaal "
	moodleMaxHeaders vocabulary = "maximumgrade maximaalcijfer maximumcijfer "
)

// numeral captures a number in a header, whose thousands may be set apart.
const numeral = `([\d.,]+(?:` + spacer + `\d{3}[\d.,]*)*)`

var (
	canvasColumn      = lazyregexp.New(`^(.*) \(\d+\)$`)
	brightspaceColumn = lazyregexp.New(`(?i)^(.*) Points Grade(?: *<.*?MaxPoints: *` + numeral + `.*>)?`)
	blackboardColumn  = lazyregexp.New(`^(.*?) *\[[^\]\d]*` + numeral + `([^\]]*)\] *\|\d+$`)
	endsInDate        = lazyregexp.New(`\d/\d+$|\b(?:19|20)\d\d[)\]]?$`)
	plainColumn       = lazyregexp.New(`(?i)^(.*?) *(?:[(\[] *(?:/|max\.?:?|op|out of)? *` + numeral +
		` *(?:p|pts|points|punten)? *[)\]]|(?:/| op | out of ) *` + numeral + `)$`)
)

// Columns returns the headers of the columns that [Book.Fill] writes.
func (b *Book) Columns() []string {
	headers := make([]string, len(b.targets))
	for i, t := range b.targets {
		headers[i] = cmp.Or(b.header.cell(t.column), t.title)
	}
	return headers
}

// gradeColumns returns the columns that could take a mark.
func (b *Book) gradeColumns(opts Options) []target {
	var found []target
	for i, header := range b.header.cells {
		if t, ok := b.asGradeColumn(i, header, opts); ok {
			t.column = i
			found = append(found, t)
		}
	}
	return found
}

func (b *Book) asGradeColumn(i int, header string, opts Options) (target, bool) {
	switch b.Platform {
	case roster.Moodle:
		return target{title: header, max: b.firstValue(b.find(moodleMaxHeaders))}, i == b.find("grade cijfer")
	case roster.Canvas:
		possible := b.pointsPossible()
		if m := canvasColumn().FindStringSubmatch(header); m != nil {
			return target{title: m[1], max: possible.cell(i)}, !strings.HasPrefix(possible.cell(i), "(") // (read only)
		}
	case roster.Brightspace:
		if m := brightspaceColumn().FindStringSubmatch(header); m != nil {
			return target{title: m[1], max: m[2]}, true
		}
	case roster.Blackboard:
		const calculated vocabulary = "total weightedtotal overallgrade totaal gewogentotaal"
		if m := blackboardColumn().FindStringSubmatch(header); m != nil {
			return target{title: m[1], max: m[2]}, !calculated.has(m[1]) && vocabulary("score").has(cmp.Or(m[3], "score"))
		}
	default:
		t := plainTarget(header)
		t.max = cmp.Or(b.pointsPossible().cell(i), t.max,
			b.firstValue(b.find(moodleMaxHeaders+"max maximum maxpoints maxscore")))
		named := func(ex *course.Exercise) bool { return mentions(t.title, ex) }
		return t, markHeaders.has(t.title) || t.title != header || slices.ContainsFunc(opts.Exercises, named) ||
			opts.Column != "" && !identifierHeaders.has(header)
	}
	return target{}, false
}

func (b *Book) firstValue(column int) string {
	for _, r := range b.rowOf {
		if r.cell(column) != "" {
			return r.cell(column)
		}
	}
	return ""
}

func plainTarget(header string) target {
	if m := plainColumn().FindStringSubmatch(header); m != nil && !endsInDate().MatchString(header) {
		return target{title: m[1], max: m[2] + m[3]}
	}
	return target{title: header}
}

func mentions(title string, ex *course.Exercise) bool {
	words := fold.Words(title)
	for i := range words {
		for j := i; j < len(words); j++ {
			if run := strings.Join(words[i:j+1], ""); run == fold.Squash(ex.Name) || run == fold.Squash(ex.Title) {
				return true
			}
		}
	}
	return false
}

func (b *Book) chooseTargets(opts Options) error {
	columns := b.gradeColumns(opts)
	if opts.Column == "" {
		b.targets = columnForEach(columns, opts.Exercises)
	}
	if b.targets == nil {
		t, err := b.columnForTotal(columns, opts)
		if err != nil {
			return err
		}
		for _, ex := range opts.Exercises {
			t.exercises = append(t.exercises, ex.Name)
		}
		t.isTotal = true
		b.targets = []target{t}
	}
	for i := range b.targets {
		if err := b.settleMaximum(&b.targets[i]); err != nil {
			return err
		}
	}
	return nil
}

// columnForEach returns nil unless every exercise has one column to itself.
func columnForEach(columns []target, exercises []*course.Exercise) []target {
	var targets []target
	for _, ex := range exercises {
		named := keep(columns, func(t target) bool { return mentions(t.title, ex) })
		if len(named) != 1 || slices.ContainsFunc(targets, func(t target) bool { return t.column == named[0].column }) {
			return nil
		}
		named[0].exercises = []string{ex.Name}
		targets = append(targets, named[0])
	}
	slices.SortFunc(targets, func(a, b target) int { return a.column - b.column })
	return targets
}

func keep(columns []target, wanted func(target) bool) []target {
	return slices.DeleteFunc(slices.Clone(columns), func(t target) bool { return !wanted(t) })
}

func (b *Book) columnForTotal(columns []target, opts Options) (target, error) {
	fitting := columns
	if opts.Column != "" {
		fitting = b.columnsCalled(columns, opts.Column)
	}
	switch {
	case len(fitting) == 1:
		return fitting[0], nil
	case len(fitting) > 1:
		return target{}, fmt.Errorf("%s: which column takes the marks? Give --column with one of %s", b.path, b.quoteHeaders(fitting))
	case b.Platform == roster.Plain:
		header := cmp.Or(opts.Column, "total")
		return target{column: b.width(), title: header, max: plainTarget(header).max, isNew: true}, nil
	case len(columns) == 0:
		return target{}, fmt.Errorf("%s: no column takes points: make the assignment in %s, marked in points, and export again", b.path, b.Platform)
	}
	return target{}, fmt.Errorf("%s: no column for marks is called %q: give --column with one of %s", b.path, opts.Column, b.quoteHeaders(columns))
}

func (b *Book) width() int {
	width := len(b.header.cells)
	for _, r := range b.rowOf {
		width = max(width, len(r.cells))
	}
	return width
}

func (b *Book) columnsCalled(columns []target, name string) []target {
	words := func(s string) string { return " " + strings.Join(fold.Words(s), " ") + " " }
	for _, fits := range []func(target) bool{
		func(t target) bool { return strings.EqualFold(b.header.cell(t.column), name) },
		func(t target) bool { return words(t.title) == words(name) },
		func(t target) bool { return strings.Contains(words(b.header.cell(t.column)), words(name)) },
	} {
		if found := keep(columns, fits); len(found) > 0 {
			return found
		}
	}
	return nil
}

func (b *Book) quoteHeaders(columns []target) string {
	headers := make([]string, len(columns))
	for i, t := range columns {
		headers[i] = fmt.Sprintf("%q", b.header.cell(t.column))
	}
	return strings.Join(headers, ", ")
}
