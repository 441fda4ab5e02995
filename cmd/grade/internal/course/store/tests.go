package store

import (
	"errors"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// resolveTests checks that the Go tests which ex's cases name exist, and puts a case for each
// remaining test in the place of `test: "*"`. A case whose test is hidden becomes hidden.
func resolveTests(fsys fs.FS, ex *course.Exercise) error {
	visible, visibleErr := declaredTests(SkeletonDir(fsys, ex.Name), ex.Tests.Visible, false)
	hidden, hiddenErr := declaredTests(referenceDir(ex.Name), ex.Tests.Hidden, true)
	if err := errors.Join(visibleErr, hiddenErr); err != nil {
		return err
	}
	declared := slices.Concat(visible, hidden)

	claimed := claimsOf(ex.Cases)
	var cases []course.Case
	var errs []error
	for _, c := range ex.Cases {
		switch {
		case c.Kind() != course.TestCase:
			cases = append(cases, c)
		case c.Test.Name != course.AllTests:
			i := slices.IndexFunc(declared, func(t course.Test) bool {
				return t.Name == c.Test.Function() && t.Package == c.Test.Package
			})
			if i < 0 {
				errs = append(errs, unknownTest(ex, c.Test, declared))
				continue
			}
			c.Test.Hidden, c.Hidden = declared[i].Hidden, c.Hidden || declared[i].Hidden
			cases = append(cases, c)
		default:
			rest, matched := claimed.rest(c, declared)
			if cases = append(cases, rest...); !matched {
				errs = append(errs, noTests(ex, c.Test))
			}
		}
	}

	ex.Cases = cases
	qualifyNamesakes(ex.Cases)
	return errors.Join(errs...)
}

// claims says which tests already belong to a case.
type claims struct {
	tests map[[2]string]bool // by package and name
	// packages have a "*" of their own, which takes their tests before a "*" for the whole exercise does.
	packages map[string]bool
}

func claimsOf(cases []course.Case) claims {
	claimed := claims{map[[2]string]bool{}, map[string]bool{}}
	for _, c := range cases {
		if c.Kind() != course.TestCase {
			continue
		}
		claimed.tests[[2]string{c.Test.Package, c.Test.Name}] = true
		if c.Test.Name == course.AllTests && c.Test.NamesPackage() {
			claimed.packages[c.Test.Package] = true
		}
	}
	return claimed
}

// rest claims the tests that are left for all, a case with `test: "*"`, and returns a case for each.
// It also reports whether all matches any test, claimed or not.
func (claimed claims) rest(all course.Case, declared []course.Test) (cases []course.Case, matched bool) {
	for _, t := range declared {
		if all.Test.NamesPackage() && t.Package != all.Test.Package {
			continue
		}
		matched = true

		key := [2]string{t.Package, t.Name}
		if !claimed.tests[key] && (all.Test.NamesPackage() || !claimed.packages[t.Package]) {
			claimed.tests[key] = true
			cases = append(cases, caseFor(all, t))
		}
	}
	return cases, matched
}

// caseFor returns the case that all, a case with `test: "*"`, gives for the test t.
func caseFor(all course.Case, t course.Test) course.Case {
	t.Pos, t.PackagePos, t.FromAll = all.Test.Pos, all.Test.PackagePos, true
	all.Test, all.Name, all.Hidden = &t, t.Name, all.Hidden || t.Hidden
	return all
}

// declaredTests returns the tests in files, which are in dir. It is an error if one does not parse.
func declaredTests(dir string, files []course.File, hidden bool) (tests []course.Test, err error) {
	trees, mistakes := gosrc.Parse(token.NewFileSet(), dir, files, parser.ParseComments)
	if len(mistakes) > 0 {
		return nil, &mistakes[0]
	}
	for i, file := range trees {
		for _, t := range gosrc.Tests(file) {
			if t.Kind != gosrc.MainFunction {
				tests = append(tests, course.Test{Name: t.Name, Package: files[i].Folder(), Hidden: hidden})
			}
		}
	}
	return tests, nil
}

// qualifyNamesakes puts the package before the default names that cases of several packages share.
func qualifyNamesakes(cases []course.Case) {
	packages := map[string][]string{}
	for _, c := range cases {
		if c.Kind() == course.TestCase && !slices.Contains(packages[c.Name], c.Test.Package) {
			packages[c.Name] = append(packages[c.Name], c.Test.Package)
		}
	}
	for i, c := range cases {
		if c.Kind() == course.TestCase && c.Name == c.Test.Name && len(packages[c.Name]) > 1 && c.Test.Package != "" {
			cases[i].Name = c.Test.Package + "." + c.Name
		}
	}
}

// unknownTest returns the mistake of a case that names a test which is not among those declared.
func unknownTest(ex *course.Exercise, wanted *course.Test, declared []course.Test) error {
	function := wanted.Function()
	var names []string
	for _, t := range declared {
		switch {
		case t.Package == wanted.Package:
			names = append(names, t.Name)
		case t.Name == function && t.Package == "":
			return diag.Errorf(wanted.PackagePos, "%s is in the exercise's own folder; remove `package`", function)
		case t.Name == function:
			return diag.Errorf(wanted.Pos, "%s is in another folder; write `package: %s`", function, t.Package)
		}
	}

	declares := func(file course.File) bool { return strings.Contains(string(file.Data), "func "+function+"(") }
	files := course.InFolder(slices.Concat(ex.Tests.Visible, ex.Tests.Hidden), wanted.Package)
	switch nearest := diag.Nearest(function, names); {
	case slices.ContainsFunc(files, declares) && strings.HasPrefix(function, "Example"):
		return diag.Errorf(wanted.Pos, "go test does not run %s, since it does not end with an `// Output:` comment",
			function)
	case slices.ContainsFunc(files, declares):
		return diag.Errorf(wanted.Pos, "go test does not run %s as a test; check its name and its parameter", function)
	case len(names) == 0:
		return noTests(ex, wanted)
	case nearest != "":
		return diag.Errorf(wanted.Pos, "there is no test %s; did you mean %s?", function, nearest)
	}
	return diag.Errorf(wanted.Pos, "no _test.go file in %s declares %s", testFolders(ex, wanted), function)
}

func noTests(ex *course.Exercise, wanted *course.Test) error {
	return diag.Errorf(wanted.Pos, "there are no Go tests: put _test.go files in %s", testFolders(ex, wanted))
}

func testFolders(ex *course.Exercise, t *course.Test) string {
	return path.Join("exercises", ex.Name, t.Package) + "/ or " + path.Join(referenceDir(ex.Name), t.Package) + "/"
}

// unusedTests returns those of the test files of the skeleton, which is in dir, and of the
// reference that declare tests, and none that a case runs.
func unusedTests(ex *course.Exercise, dir string, skeleton, reference []course.File) (unused []course.UnusedTest) {
	isIdle := func(file course.File) bool {
		tests, _ := declaredTests("", []course.File{file}, false)
		return len(tests) > 0 && !slices.ContainsFunc(ex.Cases, func(c course.Case) bool {
			return c.Kind() == course.TestCase && slices.ContainsFunc(tests, func(t course.Test) bool {
				return t.Package == c.Test.Package && t.Name == c.Test.Function()
			})
		})
	}
	for _, file := range skeleton {
		if isIdle(file) {
			unused = append(unused, course.UnusedTest{Path: path.Join(dir, file.Name)})
		}
	}

	for _, file := range reference {
		i := slices.IndexFunc(skeleton, func(other course.File) bool { return other.Name == file.Name })
		// A copy may import the reference where the other imports the skeleton.
		text := strings.ReplaceAll(string(file.Data), ex.Module.ReferencePath, ex.Module.Path)
		if i < 0 && isIdle(file) || i >= 0 && ex.HasTests() && text != string(skeleton[i].Data) {
			unused = append(unused, course.UnusedTest{Path: path.Join(referenceDir(ex.Name), file.Name), Shadowed: i >= 0})
		}
	}
	return unused
}

// readTestdata completes ex.Data with all that the skeleton has in testdata folders, whatever its
// name, and sets ex.Tests.HiddenData.
func readTestdata(fsys fs.FS, ex *course.Exercise) error {
	visible, err := readFiles(fsys, SkeletonDir(fsys, ex.Name), gosrc.InTestdata)
	if err != nil {
		return err
	}
	ex.Data = append(ex.Data, onlyIn(visible, ex.Data)...)
	sortFiles(ex.Data)

	if exists(fsys, referenceDir(ex.Name)) {
		all, err := readFiles(fsys, referenceDir(ex.Name), gosrc.InTestdata)
		if err != nil {
			return err
		}
		ex.Tests.HiddenData = onlyIn(all, visible)
	}
	return nil
}

// helperPackages returns the files of the packages that only serve ex's tests: those that tests
// import and no solution does, that have no tests of their own, and in which students have
// nothing to write.
func helperPackages(ex *course.Exercise) (helpers []course.File) {
	given := slices.Concat(ex.SkeletonPackages, onlyIn(ex.ReferencePackages, ex.SkeletonPackages))
	tests := slices.Concat(ex.Tests.Visible, ex.Tests.Hidden)

	solution := slices.Concat(ex.Skeleton, ex.Reference)
	for _, file := range given {
		if course.InFolder(tests, file.Folder()) != nil {
			solution = append(solution, file)
		}
	}
	ofSolution := reachedFolders(ex, solution, given)
	ofVisible := reachedFolders(ex, ex.Tests.Visible, given)

	for folder := range reachedFolders(ex, tests, given) {
		skeleton := course.InFolder(ex.SkeletonPackages, folder)
		reference := course.InFolder(ex.ReferencePackages, folder)
		switch {
		case folder == "" || ofSolution[folder] || course.InFolder(tests, folder) != nil:
		case skeleton == nil:
			// Only the reference has it. That may also be a package that students must add.
			if !ofVisible[folder] && slices.Contains(gosrc.Imports(reference), "testing") {
				helpers = append(helpers, reference...)
			}
		case slices.Contains(gosrc.Imports(skeleton), "testing") && reference == nil, sameFiles(skeleton, reference):
			helpers = append(helpers, skeleton...)
		}
	}
	sortFiles(helpers)
	return helpers
}

// reachedFolders returns the folders of the exercise that from imports, directly or by way of
// the packages in all.
func reachedFolders(ex *course.Exercise, from, all []course.File) map[string]bool {
	reached := map[string]bool{}
	for pending := gosrc.Imports(from); len(pending) > 0; pending = pending[1:] {
		folder, ok := course.Below(pending[0], ex.Module.Path)
		if !ok {
			folder, ok = course.Below(pending[0], ex.Module.ReferencePath)
		}
		if ok && !reached[folder] {
			reached[folder] = true
			pending = append(pending, gosrc.Imports(course.InFolder(all, folder))...)
		}
	}
	return reached
}

func sameFiles(a, b []course.File) bool {
	return slices.EqualFunc(a, b, func(x, y course.File) bool {
		return x.Name == y.Name && string(x.Data) == string(y.Data)
	})
}
