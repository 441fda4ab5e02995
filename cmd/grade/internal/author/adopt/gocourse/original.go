package gocourse

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/casefile"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/host/disk"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// An original is an exercise as its course has it. Files are named by their path in its folder.
type original struct {
	dir       string // in the source
	title     string
	statement []byte

	skeleton []course.File // the source that students get
	tests    []course.File // the _test.go files that they get
	data     []course.File // all else that they get

	solution       []course.File // complete with the given code; nil if there is none
	solutionModule string        // the path in the solution's own go.mod, if it has one
	hidden         []course.File // the tests and testdata that students do not get
	ownVersions    []course.File // the solution's versions of the tests that they do get

	// given names the files of the skeleton that students must leave alone, and toWrite those
	// that are theirs. The course need not say either.
	given, toWrite []string
	// mayBeSolved means that the skeleton may turn out to be a solution.
	mayBeSolved bool

	gates gates
	// hints returns the hints for the i-th of the n tests, which has that doc comment. It may be nil.
	hints func(doc string, i, n int) []string

	Remarks
}

// A place says where the parts of an exercise are.
type place struct {
	source   *Source
	dir      string   // in the source
	parallel string   // in the solutions, and in private
	private  fs.FS    // the tests that QuickFeed keeps from students, or nil
	others   []string // the folders in it that are exercises of their own
}

// readPackages reads an exercise of a tree of packages.
func (p place) readPackages() (*original, error) {
	o := &original{dir: p.dir}
	files, err := o.readFolder(p.source.Files, p.dir, p.others)
	if err != nil {
		return nil, err
	}
	o.sort(o.withoutStatement(files))
	o.gates = readGates(p.source.Top, path.Join(p.source.Path, p.dir))

	if dir := solutionFolder(p.source.Files, p.dir); dir != "" {
		err = o.addTeachers(p.source.Files, dir, nil)
	}
	if err == nil && p.private != nil {
		err = o.addPrivate(p.private, p.parallel, p.others)
	}
	if err == nil && p.source.Solutions != nil {
		err = o.addTeachers(p.source.Solutions, p.parallel, p.others)
	}
	o.mayBeSolved = o.solution == nil && o.toWrite == nil && len(o.skeleton) > 0
	return o, err
}

// solutionFolder returns the folder in dir that holds its solution, or "".
func solutionFolder(fsys fs.FS, dir string) string {
	entries, _ := fs.ReadDir(fsys, dir) // it has been read before
	for _, entry := range entries {
		if name := path.Join(dir, entry.Name()); entry.IsDir() && isSolutionFolder(entry.Name()) {
			inside, _ := fs.ReadDir(fsys, name)
			if slices.ContainsFunc(inside, func(e fs.DirEntry) bool { return isGo(e.Name()) }) {
				return name
			}
		}
	}
	return ""
}

// readFolder returns the files in and below dir that belong to an exercise, but for those in the
// folders others. A folder that does not exist has none.
func (o *original) readFolder(fsys fs.FS, dir string, others []string) (files []course.File, err error) {
	if !isDir(fsys, dir) {
		return nil, nil
	}
	size := 0
	err = fs.WalkDir(fsys, dir, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || file == dir {
			return err
		}
		name, _ := relative(file, dir)
		base := entry.Name()
		isForeign := base[0] == '.' || base[0] == '_' ||
			isSolutionFolder(strings.TrimSuffix(base, path.Ext(base))) && !isGo(base)
		if entry.IsDir() {
			isForeign = isForeign || base == "vendor" || base == "node_modules" || exists(fsys, path.Join(file, "go.mod"))
			if isForeign && !inTestdata(name) || slices.Contains(others, name) {
				return fs.SkipDir
			}
			return nil
		}
		if isForeign && !inTestdata(name) {
			if base[0] != '.' && base[0] != '_' {
				o.check("%s is not copied, since it may give the solution away", name)
			}
			return nil
		}

		var data []byte
		if isCode(name) || path.Ext(name) == ".md" && !inTestdata(name) || name == "go.mod" {
			data, err = readText(fsys, file)
		} else {
			data, err = casefile.ReadFile(fsys, file, casefile.MaxFileSize)
		}
		switch size += len(data); {
		case size > casefile.MaxTotalSize:
			return fmt.Errorf("its files are over the limit of %s together", casefile.FormatSize(casefile.MaxTotalSize))
		case err != nil && isCode(name):
			return fmt.Errorf("%s: %w", name, disk.Cause(err))
		case err != nil:
			o.leftOver("%s is not copied: %v", name, disk.Cause(err))
		default:
			files = append(files, course.File{Name: name, Data: data})
		}
		return nil
	})
	return files, err
}

func inTestdata(name string) bool { return strings.Contains("/"+name, "/testdata/") }

func isCode(name string) bool { return isGo(name) && !inTestdata(name) }

// statementRank returns how likely a file of this name is the statement: 0 is best, and -1 is not.
func statementRank(name string) int {
	names := []string{
		"readme.md", "readme.markdown", "task.md", "assignment.md", "instructions.md", "opgave.md", "readme.txt", "readme",
	}
	return slices.Index(names, strings.ToLower(name))
}

var heading = lazyregexp.New(`\A\s*#+ +(.*?)[ #]*(\n|\z)`)

// withoutStatement takes the statement and the title from files, and returns the others.
func (o *original) withoutStatement(files []course.File) []course.File {
	best := -1
	for i, f := range files {
		if rank := statementRank(f.Name); rank >= 0 && (best < 0 || rank < statementRank(files[best].Name)) {
			best = i
		}
	}
	if best < 0 {
		return files
	}
	o.statement = files[best].Data
	if m := heading().FindSubmatch(o.statement); m != nil {
		o.title = string(m[1])
	}
	return slices.Delete(files, best, best+1)
}

// sort divides the files of the exercise's own folder.
func (o *original) sort(files []course.File) {
	var solution []course.File
	for _, f := range files {
		if !isCode(f.Name) {
			o.addData(f)
			continue
		}
		isTest := gosrc.IsTestName(f.Name)
		switch audience := audienceOf(f); {
		case audience == teachers && isTest:
			o.hidden = append(o.hidden, withoutConstraint(f))
		case audience == teachers:
			solution = append(solution, withoutConstraint(f))
		case audience == nobody && isTest:
			o.data = append(o.data, f)
			o.check("%s is behind a build tag, so its tests are no cases; remove the tag to grade them", f.Name)
		case audience == nobody:
			o.check("%s is not copied, since it is behind a build tag and may be a solution", f.Name)
		case audience == elsewhere:
			o.data = append(o.data, f)
		case isTest:
			o.tests = append(o.tests, f)
		default:
			o.skeleton = append(o.skeleton, f)
			if audience == students {
				o.toWrite = append(o.toWrite, f.Name)
			} else if isGiven(f) {
				o.given = append(o.given, f.Name)
			}
		}
	}
	o.setSolution(solution)
}

// addData adds a file that is no Go, unless it only serves the tool that the course was made for.
func (o *original) addData(f course.File) {
	switch base := path.Base(f.Name); {
	case inTestdata(f.Name):
	case base == "go.mod" || base == "go.sum" || base == "go.work" || slices.Contains(assignmentFiles, base):
		return
	case slices.Contains([]string{".sh", ".bats", ".bash"}, path.Ext(base)) && strings.Contains(base, "test") &&
		!bytes.Contains(f.Data, []byte("go test")):
		o.leftOver("%s is a script, so what it tests is not graded; write steps for a whole program", f.Name)
	}
	o.data = append(o.data, f)
}

// addTeachers adds the folder dir of a tree of solutions. Its tests are hidden, unless students get them too.
func (o *original) addTeachers(fsys fs.FS, dir string, others []string) error {
	files, err := o.readFolder(fsys, dir, others)
	var solution []course.File
	for _, f := range files {
		switch {
		case f.Name == "go.mod":
			o.solutionModule = modfile.ModulePath(f.Data)
		case inTestdata(f.Name):
			o.addHidden(f)
		case !isCode(f.Name) || audienceOf(f) == nobody || audienceOf(f) == elsewhere:
		case gosrc.IsTestName(f.Name):
			o.addHidden(withoutConstraint(f))
		default:
			solution = append(solution, f)
		}
	}

	// It may be a copy of the course in which the solutions stand beside the skeletons.
	if slices.ContainsFunc(solution, func(f course.File) bool { return audienceOf(f) == teachers }) {
		solution = slices.DeleteFunc(solution, func(f course.File) bool { return audienceOf(f) == students })
	}
	for i, f := range solution {
		if audienceOf(f) == teachers {
			solution[i] = withoutConstraint(f)
		}
	}
	o.setSolution(solution)
	return err
}

// addPrivate adds the folder dir of a tree that has only tests, and the code that those need.
func (o *original) addPrivate(fsys fs.FS, dir string, others []string) error {
	files, err := o.readFolder(fsys, dir, others)
	for _, f := range files {
		switch {
		case inTestdata(f.Name):
			o.addHidden(f)
		case !isCode(f.Name) || audienceOf(f) == nobody || audienceOf(f) == elsewhere:
		case named(o.skeleton, f.Name) >= 0:
			o.given = append(o.given, f.Name)
		case !gosrc.IsTestName(f.Name):
			f.Name = strings.TrimSuffix(f.Name, ".go") + "_test.go"
			o.addHidden(withoutConstraint(f))
		default:
			// Here it is the teacher's version that counts.
			if i := named(o.tests, f.Name); i >= 0 && !bytes.Equal(o.tests[i].Data, f.Data) {
				o.tests = slices.Delete(o.tests, i, i+1)
				o.check("%s is not handed out, since the hidden tests have another file of that name", f.Name)
			}
			o.addHidden(withoutConstraint(f))
		}
	}
	return err
}

func (o *original) addHidden(f course.File) {
	switch i := named(o.tests, f.Name); {
	case i >= 0 && !bytes.Equal(withoutConstraint(o.tests[i]).Data, f.Data):
		o.ownVersions = append(o.ownVersions, f)
	case i < 0 && named(o.data, f.Name) < 0 && named(o.hidden, f.Name) < 0:
		o.hidden = append(o.hidden, f)
	}
}

// setSolution makes files the solution, with those of the skeleton that they do not replace.
// It does nothing if they add nothing to the skeleton.
func (o *original) setSolution(files []course.File) {
	if !slices.ContainsFunc(files, func(f course.File) bool { return !has(o.skeleton, f) }) {
		return
	}
	declared := map[[2]string]bool{}
	for _, f := range files {
		for name := range gosrc.OutlineOf(f.Data).Declared {
			declared[[2]string{f.Folder(), name}] = true
		}
	}

	o.solution = slices.Clone(files)
	for _, f := range o.skeleton {
		own := gosrc.OutlineOf(f.Data).Declared
		isReplaced := named(files, f.Name) >= 0 || slices.Contains(o.toWrite, f.Name) && len(own) == 0
		for name := range own {
			isReplaced = isReplaced || declared[[2]string{f.Folder(), name}]
		}
		if !isReplaced {
			o.solution = append(o.solution, f)
		}
	}
}

// protected returns the value of that key, or nil if the default will do: the files that the
// course marks as given, and those that the solution leaves as they are.
func (o *original) protected() []string {
	unchanged := course.GivenFiles(o.skeleton, o.solution)
	if unchanged == nil && o.given == nil {
		return nil
	}
	names := []string{}
	for _, f := range o.skeleton {
		isChanged := o.solution != nil && !has(o.solution, f)
		if slices.Contains(o.given, f.Name) && !isChanged || unchanged.Has(f.Name) && !slices.Contains(o.toWrite, f.Name) {
			names = append(names, f.Name)
		}
	}
	return names
}

// named returns the index of the file of that name, or -1.
func named(files []course.File, name string) int {
	return slices.IndexFunc(files, func(f course.File) bool { return f.Name == name })
}

// has reports whether files has f, letter for letter.
func has(files []course.File, f course.File) bool {
	i := named(files, f.Name)
	return i >= 0 && bytes.Equal(files[i].Data, f.Data)
}
