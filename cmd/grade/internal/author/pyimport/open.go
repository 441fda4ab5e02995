package pyimport

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/author/pyimport/dodona"
	"example.com/grade/cmd/grade/internal/author/pyimport/session"
)

// Open reads the tests at paths. Each is a file, a folder, or "-" for stdin. Tests
// in the folder of a Dodona exercise come with its solution.
func Open(paths []string, stdin io.Reader, language string) (r Request, err error) {
	for _, name := range paths {
		if name == "-" {
			err = r.addStream(session.Source{Path: "standard input", Files: os.DirFS("."), Dir: "."}, stdin)
		} else {
			err = r.addPath(name, language)
		}
		if err != nil {
			return r, err
		}
	}
	return r, nil
}

func (r *Request) addStream(source session.Source, stream io.Reader) (err error) {
	if source.Data, err = io.ReadAll(io.LimitReader(stream, session.MaxSize+1)); len(source.Data) > session.MaxSize {
		return fmt.Errorf("%s is larger than the limit of %d MB", source.Path, session.MaxSize>>20)
	}
	r.Sources = append(r.Sources, source)
	return err
}

func (r *Request) addPath(name, language string) error {
	info, err := os.Stat(name)
	if err != nil {
		return err
	}
	files, at, err := fromRoot(name)
	if err != nil {
		return err
	}
	dir, names := at, []string{""}
	if !info.IsDir() {
		dir = path.Dir(at)
	}

	// The tests of a Dodona exercise stand in its folder evaluation, and its statement in description.
	for _, home := range []string{dir, path.Dir(dir)} {
		if !dodona.IsExercise(files, home) {
			continue
		}
		e, err := dodona.Open(files, home, language)
		if err == nil && r.Solution == "" {
			r.Solution, err = e.Solutions() // the skeleton may have the names of any
		}
		if err == nil && home == at {
			sources, testsErr := e.Tests()
			for _, source := range sources {
				source.Path = filepath.Join(name, filepath.FromSlash(source.Path))
				r.Sources = append(r.Sources, source)
			}
			if err = testsErr; err == nil {
				return nil
			}
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}

	if info.IsDir() {
		if names, err = testFiles(name); err != nil {
			return err
		}
	}
	for _, file := range names {
		source := session.Source{Path: filepath.Join(name, file), Files: files, Dir: dir, Language: language}
		if err := r.addFile(source); err != nil {
			return err
		}
	}
	return nil
}

// addFile adds a file, unless the request has it already. An .out file stands for its .in file.
func (r *Request) addFile(source session.Source) error {
	if base, isOutput := strings.CutSuffix(source.Path, ".out"); isOutput {
		if _, err := os.Stat(base + ".in"); err == nil {
			source.Path = base + ".in"
		}
	}
	if slices.ContainsFunc(r.Sources, func(s session.Source) bool { return s.Path == source.Path }) {
		return nil
	}
	file, err := os.Open(source.Path)
	if err != nil {
		return err
	}
	defer file.Close()
	return r.addStream(source, file)
}

// fromRoot returns the file system that a path is on, and its name there.
func fromRoot(name string) (fs.FS, string, error) {
	absolute, err := filepath.Abs(name)
	if err != nil {
		return nil, "", err
	}
	root := filepath.VolumeName(absolute) + string(filepath.Separator)
	relative, err := filepath.Rel(root, absolute)
	return os.DirFS(root), filepath.ToSlash(relative), err
}

// testFiles returns the files in a folder that may hold tests: its suites and .in files, or else its texts and scripts.
func testFiles(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	for _, extensions := range [][]string{{".in", ".yaml", ".yml"},
		{".py", ".ipynb", ".md", ".html", ".txt", ".json"}} {
		var names []string
		for _, entry := range entries {
			if name := entry.Name(); !entry.IsDir() && name[0] != '.' && slices.Contains(extensions, path.Ext(name)) {
				names = append(names, name)
			}
		}
		if len(names) > 0 {
			slices.SortStableFunc(names, func(a, b string) int { return len(a) - len(b) }) // 2.in before 10.in
			return names, nil
		}
	}
	return nil, fmt.Errorf("%s has no file with tests in it; for a whole repository, use grade adopt", dir)
}
