// Package corpus reads the right and faulty solutions to the built-in
// exercises, for tests. The README in cmd/grade/testdata/solutions describes them.
package corpus

import (
	"fmt"
	"io/fs"
	"strings"

	"golang.org/x/tools/txtar"

	"example.com/grade/cmd/grade/internal/course"
)

// Read returns the solutions to one exercise from the solutions folder fsys: the
// right ones first, then the faults. Each has one file, and its Dir is
// "right/NAME", "behaviour/NAME" or "rule/NAME".
func Read(fsys fs.FS, exercise string) ([]course.Submission, error) {
	var solutions []course.Submission
	add := func(name string, source []byte) {
		solutions = append(solutions, course.Submission{
			Dir: name, Files: []course.File{{Name: "solution.go", Data: source}},
		})
	}

	right, err := fs.ReadDir(fsys, exercise+"/right")
	if err != nil {
		return nil, err
	}
	var plain []byte
	for _, entry := range right {
		source, err := fs.ReadFile(fsys, exercise+"/right/"+entry.Name())
		if err != nil {
			return nil, err
		}
		add("right/"+entry.Name(), source)
		if entry.Name() == "plain.go" {
			plain = source
		}
	}

	faults, err := fs.ReadFile(fsys, exercise+"/faults.txtar")
	if err != nil {
		return nil, err
	}
	for _, fault := range txtar.Parse(faults).Files {
		source, err := applyFault(string(plain), string(fault.Data))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", fault.Name, err)
		}
		add(fault.Name, []byte(source))
	}
	return solutions, nil
}

// applyFault makes the replacements that a section of faults.txtar describes.
func applyFault(source, fault string) (string, error) {
	lines := strings.Split(strings.TrimRight(fault, "\n"), "\n")
	take := func(mark string) string {
		var run []string
		for ; len(lines) > 0 && strings.HasPrefix(lines[0], mark); lines = lines[1:] {
			run = append(run, lines[0][1:])
		}
		return strings.Join(run, "\n")
	}

	for len(lines) > 0 {
		before, after := take("-"), take("+")
		if n := strings.Count(source, before); n != 1 {
			return "", fmt.Errorf("%q occurs %d times", before, n)
		}
		source = strings.Replace(source, before, after, 1)
	}
	return source, nil
}
