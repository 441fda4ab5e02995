package gradebook

import (
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/fold"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// The quote is what people type to keep a spreadsheet from taking +1 for a formula.
var writtenChange = lazyregexp.New(`^'?(?:\+|([-−–]))?\pZ*(\d*[.,]?\d+(?:[eE][+-]?\d\d?)?)\pZ*(%?)$`)

// ParseChange reads "-0.5", "+1" or "-10%" as a change to a mark that is out of most. A number
// without a sign is added, since a spreadsheet drops the plus.
func ParseChange(text string, most float64) (result.Change, error) {
	m := writtenChange().FindStringSubmatch(strings.TrimSpace(text))
	if m == nil {
		return result.Change{}, fmt.Errorf("%q is not a change: write it as -0.5, +1 or -10%%", text)
	}

	amount, _ := parseNumber(m[2]) // the pattern allows only numbers
	isPercent := m[3] != ""
	switch {
	case isPercent && amount > 100:
		return result.Change{}, fmt.Errorf("a change is at most 100%%, not %s", text)
	case !isPercent && amount > most:
		return result.Change{},
			fmt.Errorf("a change of %s does not fit a mark out of %v; for a percentage, add %%", text, most)
	case m[1] != "" && amount != 0:
		amount = -amount
	}
	if isPercent {
		return result.Change{Percent: amount}, nil
	}
	return result.Change{Points: amount}, nil
}

func (a *adjuster) addChange(r row, slot roster.Slot, text, reason string, ex *course.Exercise) error {
	if text == "" {
		return nil
	}
	column := a.find(changeHeaders)
	decimals := r.cell(column + 1)
	if isDigits(strings.TrimLeft(text, "+-")) && isDigits(strings.TrimSuffix(decimals, "%")) &&
		len(decimals) <= len("25%") &&
		!pointsHeaders.has(a.header.cell(column+1)) && !studentHeaders.has(a.header.cell(column+1)) {
		return fmt.Errorf("if you mean a change of %s,%s, write \"%[1]s,%[2]s\" in double quotes, or %[1]s.%[2]s", text,
			decimals)
	}

	change, err := ParseChange(text, a.maxScore(ex))
	if w, ok := a.store.(workbook); ok && !strings.HasSuffix(text, "%") && w.showsPercent(r, column) {
		// The cell shows -10%, and holds -0.1.
		if change, err = ParseChange(text, 1); err == nil {
			change = result.Change{Percent: course.AddPoints(0, 100*change.Points)}
		}
	}
	if err != nil {
		return err
	}

	change.Reason = reason
	adjustment := a.found[slot]
	adjustment.Changes = append(adjustment.Changes, change)
	a.found[slot] = adjustment
	return nil
}

// showsPercent reports whether a cell is formatted as a percentage.
func (w workbook) showsPercent(r row, column int) bool {
	return w.percentages[[2]int{r.line, column}]
}

// percentCells finds the cells below a header for changes that are formatted as a percentage.
// Their keys are the line, from 1, and the column, from 0.
func percentCells(f *excelize.File, sheet string, t *table) map[[2]int]bool {
	cells := map[[2]int]bool{}
	column := t.find(changeHeaders)
	for _, r := range t.rows {
		if r.cell(column) == "" {
			continue
		}
		name, _ := excelize.CoordinatesToCellName(column+1, r.line) // the cell exists
		shown, err := f.GetCellValue(sheet, name, excelize.Options{})
		cells[[2]int{r.line, column}] = err == nil && strings.Contains(shown, "%")
	}
	return cells
}

func (a *adjuster) setCriterion(r row, slot roster.Slot, name, text, reason string) error {
	rubric := a.Rubrics[slot.Exercise]
	i := slices.IndexFunc(rubric, func(c result.Criterion) bool { return fold.Squash(c.Name) == fold.Squash(name) })
	if len(rubric) == 0 {
		return fmt.Errorf("%s has no rubric: give it one in the file of --term", slot.Exercise)
	} else if i < 0 {
		names := make([]string, len(rubric))
		for i, c := range rubric {
			names[i] = c.Name
		}
		return fmt.Errorf("the rubric of %s has %s; %w", slot.Exercise, strings.Join(names, ", "),
			unknown("criterion", name, names))
	}

	line := rubric[i]
	points, err := ParsePoints(text, line.Name, line.Max)
	if err != nil {
		return err
	}
	adjustment, which := a.found[slot], decision{Slot: slot, points: true, criterion: line.Name}
	isLine := func(c result.Criterion) bool { return c.Name == line.Name }
	if i := slices.IndexFunc(adjustment.Criteria, isLine); i >= 0 {
		if *adjustment.Criteria[i].Points != points {
			return fmt.Errorf("line %d gives %s other points for %s in %s", a.lines[which], slot.Student, line.Name,
				slot.Exercise)
		}
		return nil
	}

	line.Points, line.Reason = &points, reason
	adjustment.Criteria = append(adjustment.Criteria, line)
	a.found[slot], a.lines[which] = adjustment, r.line
	return nil
}
