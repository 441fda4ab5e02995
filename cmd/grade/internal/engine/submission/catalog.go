package submission

import (
	"go/token"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/submission/filename"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/fold"
	"example.com/grade/cmd/grade/internal/text/textfile"
)

// The limits on the source in one student's upload, in bytes.
const (
	MaxSource = 32 << 20 // all files together
	MaxFile   = 4 << 20  // one file; see also [Catalog.FileLimit]
)

// Exercise is what it takes to recognise work for one exercise. Exercises belong
// to a [Catalog], and are compared by pointer.
type Exercise struct {
	// Name is the exercise's name in the course.
	Name string

	spellings []string                  // its name and title, squashed
	api       map[string]gosrc.DeclKind // "main" for a whole program; empty if unknown
	skeleton  []uint64                  // each file's Outline.Hash
	limits    course.Limits
	allowed   []string // the imports that the case file allows
	data      []string // the base names of the skeleton's data files

	module        string          // the import path of the skeleton's folder
	packages      []string        // the subfolders in which the teacher has a package
	inPackages    map[string]bool // the functions, methods and types that the skeleton has there
	apiInPackages bool            // the skeleton's own folder declares nothing
}

// HasData reports whether the skeleton has a data file with the base name of filePath.
func (ex *Exercise) HasData(filePath string) bool {
	return slices.Contains(ex.data, path.Base(filePath))
}

// isCalled reports whether the name of a folder or archive is the name or title of
// ex, perhaps after a number.
func (ex *Exercise) isCalled(folder string) bool {
	if filename.Classify(folder) == filename.Archive {
		folder = filename.Stem(folder)
	}
	alone := Catalog{all: []*Exercise{ex}}
	return alone.Called(folder) != nil
}

// Catalog recognises the exercises of a course by their names and their APIs. It
// does not change once it is made, so goroutines can share it.
type Catalog struct {
	// Asked are the exercises to grade, in the order given.
	Asked []*Exercise
	// FileLimit is how many bytes of one file are worth reading.
	FileLimit int64

	// all holds Asked, and then the other exercises of the course.
	all []*Exercise
	// aliases maps an exercise that is not asked for to one that is, and whose
	// skeleton bears its name: the skeleton of fib-snel may well be fib.go.
	aliases map[*Exercise]*Exercise
}

// NewCatalog returns the catalog for grading the exercises in asked. others is the
// rest of the course, whose work is recognised so that it is left alone.
func NewCatalog(asked, others []*course.Exercise) *Catalog {
	c := &Catalog{FileLimit: MaxFile, aliases: map[*Exercise]*Exercise{}}
	for _, ex := range asked {
		c.Asked = append(c.Asked, newExercise(ex))
		c.FileLimit = max(c.FileLimit, maxExpansion*min(ex.Limits.Source, MaxSource))
	}

	c.all = slices.Clone(c.Asked)
	for _, ex := range others {
		if !slices.ContainsFunc(c.all, func(known *Exercise) bool { return known.Name == ex.Name }) {
			c.all = append(c.all, newExercise(ex))
		}
	}

	for i, ex := range asked {
		for _, file := range ex.Skeleton {
			byName := c.Mentioned(filename.Stem(file.Name))
			byPackage := c.Called(gosrc.OutlineOf(textfile.Text(file.Data)).Package)
			for _, other := range []*Exercise{byName, byPackage} {
				if other != nil && !slices.Contains(c.Asked, other) {
					c.aliases[other] = c.Asked[i]
				}
			}
		}
	}
	return c
}

func newExercise(from *course.Exercise) *Exercise {
	ex := &Exercise{
		Name: from.Name, spellings: []string{fold.Squash(from.Name)}, inPackages: map[string]bool{},
		limits: from.Limits, module: from.Module.Path,
		allowed: slices.Concat(from.Imports.Allow, slices.Collect(maps.Keys(from.Module.Shared))),
	}
	if title := fold.Squash(from.Title); title != "" {
		ex.spellings = append(ex.spellings, title)
	}
	for _, file := range from.Data {
		ex.data = append(ex.data, path.Base(file.Name))
	}
	tests := slices.Concat(from.Tests.Visible, from.Tests.Hidden)
	for _, file := range slices.Concat(from.SkeletonPackages, from.ReferencePackages, tests) {
		if dir := dirOf(file.Name); dir != "" && !slices.Contains(ex.packages, dir) {
			ex.packages = append(ex.packages, dir)
		}
	}

	declared, inPackages := ex.readSkeleton(from.Skeleton), ex.readSkeleton(from.SkeletonPackages)
	for name := range inPackages {
		ex.inPackages[name[strings.IndexByte(name, '.')+1:]] = true
	}
	if ex.apiInPackages = len(declared) == 0 && len(inPackages) > 0; ex.apiInPackages {
		declared = inPackages
	}
	ex.api = maps.Clone(declared)
	maps.DeleteFunc(ex.api, func(name string, _ gosrc.DeclKind) bool {
		return !token.IsExported(name[strings.IndexByte(name, '.')+1:]) && name != "main"
	})
	if len(ex.api) == 0 {
		ex.api = declared // Go tests can call these
	}
	return ex
}

// readSkeleton records files as the skeleton's, and returns what they declare.
func (ex *Exercise) readSkeleton(files []course.File) map[string]gosrc.DeclKind {
	declared := map[string]gosrc.DeclKind{}
	for _, file := range files {
		o := gosrc.OutlineOf(textfile.Text(file.Data))
		ex.skeleton = append(ex.skeleton, o.Hash)
		maps.Copy(declared, o.Declared)
	}
	return declared
}

// Called returns the exercise that name means and nothing besides, as in "Vijfde
// Kaart" or "oefening 2 - kaarten", or nil.
func (c *Catalog) Called(name string) *Exercise {
	for words := fold.Words(name); len(words) > 0; words = words[1:] {
		squashed := strings.Join(words, "")
		for _, ex := range c.all {
			if ex.spellings[0] == squashed {
				return ex
			}
		}
		for _, ex := range c.all {
			if slices.Contains(ex.spellings, squashed) {
				return ex
			}
		}

		// Try again without the first word, if that is a number or says nothing.
		if strings.Trim(words[0], "0123456789") != "" &&
			!filename.HasWord(words[0], filename.WrapperWords+"de het the ") {
			break
		}
	}
	return nil
}

// Mentioned returns the exercise with the longest name among the words of name, as
// in "kaarten_jan (2)", or nil.
func (c *Catalog) Mentioned(name string) *Exercise {
	const maxWords = 24
	if ex := c.Called(name); ex != nil {
		return ex
	}

	words := fold.Words(name)
	words = words[:min(len(words), maxWords)]
	var best *Exercise
	longest := 0
	for i := range words {
		for j := i; j < len(words); j++ {
			run := strings.Join(words[i:j+1], "")
			for _, ex := range c.all {
				if len(run) > longest && slices.Contains(ex.spellings, run) {
					best, longest = ex, len(run)
				}
			}
		}
	}
	return best
}

// Misspelt returns the exercise whose name is nearly name, or nil.
func (c *Catalog) Misspelt(name string) *Exercise {
	names := make([]string, len(c.all))
	for i, ex := range c.all {
		names[i] = ex.spellings[0]
	}
	if squashed := fold.Squash(name); len(squashed) > len("src") {
		if i := slices.Index(names, diag.Nearest(squashed, names)); i >= 0 {
			return c.all[i]
		}
	}
	return nil
}

// inPath applies find to each name in a path, from the file outwards. A folder
// that is called after an exercise outweighs the file's own name.
func (c *Catalog) inPath(path string, find func(string) *Exercise) *Exercise {
	names := strings.Split(path, "/")
	for i, name := range names {
		if i == len(names)-1 || filename.Classify(name) == filename.Archive {
			names[i] = filename.Stem(name)
		}
	}
	if len(names) > 1 {
		if ex := c.Called(names[len(names)-2]); ex != nil {
			return ex
		}
	}
	for _, name := range slices.Backward(names) {
		if ex := find(name); ex != nil {
			return ex
		}
	}
	return nil
}

// MentionedInPath is like [Catalog.CalledInPath], in the sense of [Catalog.Mentioned].
func (c *Catalog) MentionedInPath(path string) *Exercise { return c.inPath(path, c.Mentioned) }

// CalledInPath returns the exercise that a name in the slash-separated path is
// called after, in the sense of [Catalog.Called], or nil.
func (c *Catalog) CalledInPath(path string) *Exercise { return c.inPath(path, c.Called) }
