// Package dodona knows the folders of an exercise on Dodona, Ghent University's platform.
package dodona

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/author/pyimport/session"
	"example.com/grade/cmd/grade/internal/course/casefile"
	"example.com/grade/cmd/grade/internal/text/textfile"
)

// Exercise is the folder of an exercise.
type Exercise struct {
	Files fs.FS
	Dir   string // in Files
	// Language is the natural language, such as "nl", of the version that is read.
	Language string
	config   config
}

// config is what is read of config.json, and of the dirconfig.json files above it.
type config struct {
	Type        string `json:"type"`
	Programming string `json:"programming_language"`
	Description struct {
		Names map[string]string `json:"names"`
	} `json:"description"`
	Evaluation struct {
		Handler  string `json:"handler"`
		Suite    string `json:"test_suite"`
		PlanName string `json:"plan_name"`
		Testplan string `json:"testplan"`
	} `json:"evaluation"`
}

// IsExercise reports whether dir is the folder of an exercise, or of a page to read.
func IsExercise(fsys fs.FS, dir string) bool {
	has := func(name string) bool {
		_, err := fs.Stat(fsys, path.Join(dir, name))
		return err == nil
	}
	return has("config.json") && (has("description") || has("evaluation")) || has("description") && has("evaluation")
}

// Find returns the folders in fsys for which [IsExercise] holds.
func Find(fsys fs.FS) (dirs []string, err error) {
	err = fs.WalkDir(fsys, ".", func(dir string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || !entry.IsDir():
			return err
		case dir != "." && IsPrivate(entry.Name()):
			return fs.SkipDir
		case IsExercise(fsys, dir):
			dirs = append(dirs, dir)
			return fs.SkipDir
		}
		return nil
	})
	return dirs, err
}

// IsPrivate reports whether a path leads through something that is hidden, or is Dodona's own.
func IsPrivate(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
		return strings.HasPrefix(part, ".") || part == "internals" || part == "__pycache__"
	})
}

// MayCopy reports whether a file may be handed to students. Code may be a solution, and so may what a link leads to.
func MayCopy(fsys fs.FS, name string) bool {
	isSecret := func(name string) bool {
		home, _, inSolution := strings.Cut("./"+name, "/solution/")
		return inSolution && IsExercise(fsys, path.Clean(home)) || IsPrivate(name) ||
			slices.Contains([]string{".py", ".pyc", ".ipynb", ".go", ".mod"}, strings.ToLower(path.Ext(name)))
	}
	target, err := resolve(fsys, name)
	return err == nil && !isSecret(name) && !isSecret(target)
}

// resolve returns the path of a file without symbolic links.
func resolve(fsys fs.FS, name string) (string, error) {
	const mostLinks = 40
	done, rest := ".", strings.Split(name, "/")
	for links := 0; len(rest) > 0; {
		next := path.Join(done, rest[0])
		info, err := fs.Lstat(fsys, next)
		if err != nil {
			return "", err
		}
		if info.Mode()&fs.ModeSymlink == 0 {
			done, rest = next, rest[1:]
			continue
		}
		target, err := fs.ReadLink(fsys, next)
		if links++; err != nil || links > mostLinks || path.IsAbs(target) {
			return "", fs.ErrInvalid
		}
		rest = append(strings.Split(filepath.ToSlash(target), "/"), rest[1:]...)
	}
	return done, nil
}

// Open reads the settings of the exercise in dir. It is read in language if it has a description in that.
func Open(fsys fs.FS, dir, language string) (*Exercise, error) {
	e := &Exercise{Files: fsys, Dir: dir, Language: language}
	files := []string{path.Join(dir, "config.json")}
	for parent := dir; ; parent = path.Dir(parent) {
		if files = append(files, path.Join(parent, "dirconfig.json")); parent == "." {
			break
		}
	}
	for _, name := range slices.Backward(files) {
		text, err := readText(fsys, name)
		if err == nil && strings.TrimSpace(text) != "" {
			err = json.Unmarshal([]byte(text), &e.config)
		}
		// Dodona itself ignores a setting of another type.
		if _, misfit := errors.AsType[*json.UnmarshalTypeError](err); err != nil && !misfit &&
			!errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("%s cannot be read: %w", path.Base(name), err)
		}
	}

	if parts := strings.Split(e.version("description", isDescription), "."); len(parts) == 3 {
		e.Language = parts[1]
	}
	return e, nil
}

func readText(fsys fs.FS, name string) (string, error) {
	if _, err := fs.Stat(fsys, name); err != nil {
		return "", err
	}
	data, err := casefile.ReadFile(fsys, name, session.MaxSize)
	if err == nil {
		data, err = textfile.Decode(data)
	}
	return string(data), err
}

// IsReading reports whether the exercise is only a page to read.
func (e *Exercise) IsReading() bool { return e.config.Type == "content" }

// Title returns the exercise's name for people, or "".
func (e *Exercise) Title() string {
	names := e.config.Description.Names
	return strings.Join(strings.Fields(cmp.Or(names[e.Language], names["nl"], names["en"])), " ")
}

// list returns the names of the files in one of the exercise's folders, with numbers in their order.
func (e *Exercise) list(dir string) (names []string) {
	entries, _ := fs.ReadDir(e.Files, path.Join(e.Dir, dir)) // a folder that is not there has no files
	for _, entry := range entries {
		if !entry.IsDir() && !IsPrivate(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(len(a), len(b)) })
	return names
}

// version returns the wanted file of a folder that is in the exercise's language, else
// one without a language, else any, or "".
func (e *Exercise) version(dir string, wanted func(name string) bool) string {
	names := slices.DeleteFunc(e.list(dir), func(name string) bool { return !wanted(name) })
	for _, name := range names {
		if strings.Contains(name+".", "."+e.Language+".") {
			return name
		}
	}
	return append(names, "")[0]
}

func isDescription(name string) bool {
	return strings.HasPrefix(name, "description.") && slices.Contains([]string{".md", ".html"}, path.Ext(name))
}

// text returns a text file of a folder, or "" if name is empty.
func (e *Exercise) text(dir, name string) (string, error) {
	if name == "" {
		return "", nil
	}
	text, err := readText(e.Files, path.Join(e.Dir, dir, name))
	if err != nil {
		return "", fmt.Errorf("%s/%s: %w", dir, name, err)
	}
	return text, nil
}

// Description returns the statement, which is empty if there is none, and whether it is HTML.
func (e *Exercise) Description() (text string, isHTML bool, err error) {
	name := e.version("description", isDescription)
	text, err = e.text("description", name)
	return text, path.Ext(name) == ".html", err
}

// Solution returns the solution in Python, or "".
func (e *Exercise) Solution() (string, error) {
	return e.text("solution", e.version("solution", func(name string) bool { return path.Ext(name) == ".py" }))
}

// Solutions returns the solutions in Python for all natural languages, one after the other.
func (e *Exercise) Solutions() (string, error) {
	var all strings.Builder
	for _, name := range e.list("solution") {
		if path.Ext(name) != ".py" {
			continue
		}
		text, err := e.text("solution", name)
		if err != nil {
			return "", err
		}
		all.WriteString(text + "\n")
	}
	return all.String(), nil
}

// Boilerplate returns the code that a student starts with, or "".
func (e *Exercise) Boilerplate() (string, error) {
	const dir = "description/boilerplate"
	return e.text(dir, e.version(dir, func(name string) bool { return strings.HasPrefix(name, "boilerplate") }))
}

// Tests returns the files with the exercise's tests. It is an error if it has none that can be imported.
func (e *Exercise) Tests() (sources []session.Source, err error) {
	names, err := e.testFiles()
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		name = path.Join("evaluation", name)
		data, err := casefile.ReadFile(e.Files, path.Join(e.Dir, name), session.MaxSize)
		if err != nil {
			return nil, err
		}
		sources = append(sources, session.Source{
			Path: name, Data: data, Files: e.Files, Dir: path.Join(e.Dir, path.Dir(name)), Language: e.Language,
		})
	}
	return sources, nil
}

func (e *Exercise) testFiles() ([]string, error) {
	evaluation, all := e.config.Evaluation, e.list("evaluation")
	with := func(extensions ...string) []string {
		return slices.DeleteFunc(slices.Clone(all), func(name string) bool {
			return !slices.Contains(extensions, path.Ext(name))
		})
	}
	suites, pairs := with(".yaml", ".yml", ".json"), with(".in")
	named := cmp.Or(evaluation.Suite, evaluation.PlanName, evaluation.Testplan)
	for _, name := range []string{path.Clean(named), "plan.json", "suite.yaml"} { // else TESTed's usual names
		if info, err := fs.Stat(e.Files, path.Join(e.Dir, "evaluation", name)); err == nil && !info.IsDir() &&
			fs.ValidPath(name) {
			suites = []string{name}
			break
		}
	}

	// TESTed's suites hold for any programming language.
	isTESTed := strings.EqualFold(evaluation.Handler, "tested")
	switch language := strings.ToLower(e.config.Programming); {
	case len(suites) > 0 && isTESTed:
		return suites, nil
	case language != "" && language != "python" && !isTESTed:
		return nil, fmt.Errorf("it is an exercise in %s, and only Python and TESTed can be read", e.config.Programming)
	case len(pairs) > 0:
		return pairs, nil
	case len(suites) > 0:
		return suites, nil
	}
	return nil, errors.New("it has no TESTed suite and no .in file in evaluation/")
}
