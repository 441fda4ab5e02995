package submission

import (
	"path"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/text/i18n"
	"example.com/grade/cmd/grade/internal/text/textfile"
)

// The names that the go command gives a meaning.
const (
	GoMod    = "go.mod"
	Testdata = "testdata"
)

// below returns the path from the folder root to name, which is "" for root itself. The
// top of an upload is the folder "".
func below(name, root string) (rest string, ok bool) {
	if root == "" {
		return name, true
	}
	return course.Below(name, root)
}

// importOf returns the path by which s imports the subfolder sub, or "". It goes by the
// end of the path alone. Whether the start is the module's is for the compiler to say.
func (s *Source) importOf(sub string) string {
	for _, imported := range s.syntax().imports {
		if strings.HasSuffix(imported, "/"+sub) && !isStandard(imported) {
			return imported
		}
	}
	return ""
}

// isPackageOfParent reports whether s is in a package that belongs to an answer further
// up: one to ex, or one in the folder of its own exercise.
func (u *Upload) isPackageOfParent(s *Source, ex *Exercise) bool {
	return slices.ContainsFunc(u.Sources, func(parent *Source) bool {
		sub, ok := below(s.dir(), parent.dir())
		if !ok || sub == "" || parent.standing != built {
			return false
		}
		return slices.ContainsFunc(parent.Owners, func(owner *Exercise) bool {
			return (owner == ex || parent.liesInFolderOf(owner)) &&
				(slices.Contains(owner.packages, sub) || parent.importOf(sub) != "")
		})
	})
}

// root returns the folder that stands for the exercise's own. It is that of the main
// file, unless that is one of the packages which the exercise has in subfolders.
func (c *Choice) root() string {
	dir, root := c.Main().dir(), c.Main().dir()
	if c.IsAnswer() && !c.Exercise.apiInPackages {
		return root
	}
	for _, sub := range c.Exercise.packages {
		if above, ok := strings.CutSuffix("/"+dir, "/"+sub); ok && len(above) <= len(root) {
			root = strings.TrimPrefix(above, "/")
		}
	}
	return root
}

// subfolderOf returns the path from root to the folder of s, if go test ./... would
// look there.
func (u *Upload) subfolderOf(s *Source, root string) (sub string, ok bool) {
	sub, ok = below(s.dir(), root)
	for dir := sub; ok && dir != ""; dir = dirOf(dir) {
		ok = gosrc.IsPackageFolder(path.Base(dir)) && u.goMod(path.Join(root, dir)) == nil
	}
	return sub, ok
}

// goMod returns the text of the go.mod in dir, or nil.
func (u *Upload) goMod(dir string) []byte {
	for _, f := range u.Support {
		if f.Name == path.Join(dir, GoMod) {
			return textfile.Text(f.Data)
		}
	}
	return nil
}

// addTree finds the packages in subfolders, and the student's own tests. A package counts
// if the exercise has it too, or if what counts imports it. An old copy or a program to
// try things out therefore costs nothing.
func (c *Choice) addTree() {
	root := c.root()
	source, tests := map[string]solution{}, map[string]solution{}
	for _, s := range c.from.Sources {
		switch sub, ok := c.from.subfolderOf(s, root); {
		case !ok || s.IsEmpty():
		case s.standing == built:
			source[sub] = append(source[sub], s)
		case gosrc.IsRepro(textfile.Text(s.data)):
		case gosrc.IsTestName(s.name()) && builds(gosrc.Linux(), s.name(), textfile.Text(s.data)):
			tests[sub] = append(tests[sub], s)
		}
	}
	c.top, c.packages, c.tests = c.sources, nil, nil
	if root != c.Main().dir() {
		c.top = source[""]
	}

	// Tests that have no package of their own beside them are ours if they mention the API.
	for sub, files := range tests {
		if sub == "" && !c.shared || slices.Contains(c.Exercise.packages, sub) {
			continue
		}
		if sub == "" || source[sub] == nil {
			tests[sub] = slices.DeleteFunc(files, func(s *Source) bool { return !s.mentionsAPIOf(c.Exercise) })
		}
	}
	for sub, files := range tests {
		if sub == "" || source[sub] == nil {
			c.tests = append(c.tests, files...)
		}
	}

	delete(source, "")
	for grew := true; grew; {
		grew = false
		for sub, files := range source {
			imports := func(s *Source) bool { return s.importOf(sub) != "" }
			if slices.Contains(c.Exercise.packages, sub) || slices.ContainsFunc(c.everything(), imports) {
				c.packages, c.tests, grew = append(c.packages, files...), append(c.tests, tests[sub]...), true
				delete(source, sub)
			}
		}
	}
	c.dropDrafts()
}

func (c *Choice) everything() solution { return slices.Concat(c.top, c.packages, c.tests) }

func (s *Source) mentionsAPIOf(ex *Exercise) bool {
	for name := range ex.api {
		if s.outline.Used[name] {
			return true
		}
	}
	return len(ex.api) == 0
}

// dropDrafts takes out of the packages each file that does not parse, if it declares
// nothing that the exercise or another file mentions.
func (c *Choice) dropDrafts() {
	slices.SortFunc(c.packages, func(a, b *Source) int { return strings.Compare(a.Path, b.Path) })
	all := c.everything()
	c.packages = slices.DeleteFunc(c.packages, func(draft *Source) bool {
		if draft.claimed = true; draft.syntax().file != nil {
			return false
		}
		for name := range draft.outline.Declared {
			name = name[strings.IndexByte(name, '.')+1:]
			uses := func(s *Source) bool { return s != draft && s.outline.Used[name] }
			if c.Exercise.inPackages[name] || slices.ContainsFunc(all, uses) {
				return false
			}
		}
		c.Note(whyLeftOut(draft.Path, unneeded(c.whyDraft(draft))))
		return true
	})
}

// carryTree gives sub its own tests, their data and its go.mod.
func (c *Choice) carryTree(sub *course.Submission) {
	root := c.root()
	for _, s := range c.tests {
		name, _ := below(s.Path, root)
		sub.Tests = append(sub.Tests, course.File{Name: name, Data: textfile.Text(s.data)})
	}
	isForTests := func(file string) bool {
		return slices.ContainsFunc(c.tests, func(test *Source) bool {
			return strings.HasPrefix(file, path.Join(test.dir(), Testdata)+"/")
		})
	}
	for _, f := range c.from.Support {
		if name, _ := below(f.Name, root); isForTests(f.Name) {
			sub.Testdata = append(sub.Testdata, course.File{Name: name, Data: f.Data})
		}
	}
	if i := slices.IndexFunc(c.from.Unread, isForTests); i >= 0 {
		c.Doubt(i18n.T(
			"the test data in %s is too large, or could not be read",
			"de testgegevens in %s zijn te groot, of konden niet gelezen worden", c.from.Unread[i]))
	}
	sortFiles(sub.Tests)
	sortFiles(sub.Testdata)

	if sub.GoMod = c.from.goMod(root); sub.GoMod == nil {
		sub.GoMod = c.impliedGoMod()
	}
}

// impliedGoMod returns a go.mod for an exercise's folder that is part of a larger module
// of the student's, or nil. Its imports tell the path, as in "me/course/stack/list". The
// real go.mod is not asked, since grade check is given only the exercise's folder.
func (c *Choice) impliedGoMod() []byte {
	root := c.root()
	for _, imported := range c.packages {
		sub, _ := below(imported.dir(), root)
		for _, s := range slices.Concat(c.top, c.packages) {
			module, ok := strings.CutSuffix(s.importOf(path.Base(root)+"/"+sub), "/"+sub)
			if ok && module != c.Exercise.module {
				return []byte("module " + module + "\n")
			}
		}
	}
	return nil
}
