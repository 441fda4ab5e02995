package batch

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/grade/cmd/grade/internal/classroom/gradebook"
	"example.com/grade/cmd/grade/internal/classroom/lms"
	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/host/disk"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/fold"
)

// An export is one of the folders and zips that hold a class's work.
type export struct {
	path string
	name string // what messages call it
	work *lms.Export
	// roster is what it was opened with: its own worksheet, or else the gradebook's rows.
	roster []roster.Student
	// worksheet is the path of the file that has its times, which may be the gradebook, or "".
	worksheet string
}

// isWorksheet reports whether path is a table that goes with an export.
func isWorksheet(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir() &&
		slices.Contains([]string{".csv", ".xlsx"}, strings.ToLower(filepath.Ext(path)))
}

func stem(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
}

// isCalled reports whether the export key of a term file means e.
func (e *export) isCalled(name string) bool {
	return disk.Same(name, e.path) || strings.EqualFold(name, filepath.Base(e.path)) ||
		strings.EqualFold(name, stem(e.path))
}

// openExports opens each of the class's paths.
func (c *Class) openExports(teachers gradebook.Options) error {
	var worksheets []string
	for i, path := range c.Paths {
		switch {
		case slices.ContainsFunc(c.Paths[:i], func(other string) bool { return disk.Same(other, path) }):
			return fmt.Errorf("%s is given twice", path)
		case len(c.Paths) > 1 && isWorksheet(path):
			worksheets = append(worksheets, path)
		default:
			c.exports = append(c.exports, &export{path: path, name: filepath.Base(path)})
		}
	}
	if len(c.exports) == 0 {
		return errors.New("these are all tables: name the folders or zips with the class's work too")
	}
	for _, e := range c.exports {
		namesake := func(other *export) bool { return other != e && filepath.Base(other.path) == e.name }
		if slices.ContainsFunc(c.exports, namesake) {
			e.name = filepath.ToSlash(e.path)
		}
	}
	if err := c.checkExportKeys(); err != nil {
		return err
	}

	var rows []roster.Student
	if c.book != nil {
		rows = c.book.Roster
	}
	if len(c.Paths) == 1 {
		return c.open(c.exports[0], rows, c.out.Gradebook)
	}

	// Moodle's ids and times are those of one assignment, so they wait until that is found.
	general := slices.Clone(rows)
	for i := range general {
		if general[i].Platform == roster.Moodle {
			general[i].ID, general[i].Submitted = "", time.Time{}
		}
	}
	for _, e := range c.exports {
		if err := c.open(e, general, ""); err != nil {
			return err
		}
	}
	for _, path := range worksheets {
		if err := c.readWorksheet(path, teachers); err != nil {
			return err
		}
	}
	if e := c.exportFor(rows); e != nil && e.worksheet == "" {
		return c.open(e, rows, c.out.Gradebook)
	}
	return nil
}

// open opens e, anew if it is open already.
func (c *Class) open(e *export, rows []roster.Student, worksheet string) (err error) {
	if e.work != nil {
		_ = e.work.Close() // it was only read
	}
	search := lms.Options{Exercises: c.Exercises, Others: c.Others, Roster: rows, Skip: c.out.skipper(e.path)}
	search.Deadline, search.Dues = c.dues()
	e.roster, e.worksheet = rows, worksheet
	e.work, err = lms.Open(e.path, search)
	return err
}

// readWorksheet gives the table at path to the export that has its name, or else its ids.
func (c *Class) readWorksheet(path string, teachers gradebook.Options) error {
	rows, warnings, err := gradebook.ReadRoster(path, teachers)
	if err != nil {
		return err
	}
	c.warnings = append(c.warnings, warnings...)

	e := c.exportFor(rows)
	if i := slices.IndexFunc(c.exports, func(e *export) bool { return stem(e.path) == stem(path) }); i >= 0 {
		e = c.exports[i]
	}
	switch {
	case e == nil:
		return fmt.Errorf("%s: which export is this the worksheet of? Give it that export's name, "+
			"as in week1.csv for week1.zip", path)
	case e.worksheet != "":
		return fmt.Errorf("%s and %s are both the worksheet of %s: leave one out", e.worksheet, path, e.name)
	}
	return c.open(e, rows, path)
}

// exportFor returns the only export in which most people have the id that they have on
// Moodle's worksheet, or nil.
func (c *Class) exportFor(worksheet []roster.Student) (found *export) {
	names := map[string]string{}
	for _, row := range worksheet {
		if row.Platform == roster.Moodle && row.ID != "" {
			names[row.ID] = sortedWords(row.FullName)
		}
	}

	for _, e := range c.exports {
		lead := 0
		for _, s := range e.handedIn() {
			name, listed := names[s.ID]
			if listed && s.Platform == roster.Moodle && (name == "" || name == sortedWords(s.FullName)) {
				lead++
			} else {
				lead--
			}
		}
		if lead > 0 && found != nil {
			return nil
		} else if lead > 0 {
			found = e
		}
	}
	return found
}

func sortedWords(name string) string {
	return strings.Join(slices.Sorted(slices.Values(fold.Words(name))), " ")
}

// handedIn returns the export's students, less those whom only its roster lists.
func (e *export) handedIn() []roster.Student {
	return slices.DeleteFunc(slices.Clone(e.work.Students), func(s roster.Student) bool {
		return !e.work.HandedIn(s.Name)
	})
}

// checkExportKeys refuses a term that looks for an exercise in an export which was not given.
func (c *Class) checkExportKeys() error {
	var names []string
	for _, e := range c.exports {
		names = append(names, e.name)
	}
	for _, ex := range c.Exercises {
		for _, name := range c.Term.Rules(ex.Name).Exports {
			if slices.ContainsFunc(c.exports, func(e *export) bool { return e.isCalled(name) }) {
				continue
			}
			advice := "give it too, or name the exercises to grade with --exercise"
			if meant := diag.Nearest(name, names); meant != "" {
				advice += fmt.Sprintf(", unless you meant %q", meant)
			}
			return fmt.Errorf("the term has %s in the export %q, which was not given: %s", ex.Name, name, advice)
		}
	}
	return nil
}

// mayHold reports whether the term lets the work for an exercise come from e.
func (c *Class) mayHold(e *export, exercise string) bool {
	names := c.Term.Rules(exercise).Exports
	return len(names) == 0 || slices.ContainsFunc(names, e.isCalled)
}

// about returns a warning of e's, with e's name if the class has several exports.
func (c *Class) about(e *export, warning string) string {
	if len(c.exports) == 1 {
		return warning
	}
	return e.name + ": " + warning
}
