package submission

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/submission/filename"
	"example.com/grade/cmd/grade/internal/text/fold"
)

// rank sorts the likeliest answer to ex first. Files' times play no part, since
// copying, cloning and unzipping change them.
func rank(sources []*Source, ex *Exercise) {
	if len(sources) < 2 {
		return
	}
	packages := packagesAmong(sources, ex)

	// Each source gets a list of scores, of which an earlier one outweighs all later
	// ones.
	merits := make(map[*Source][]int64, len(sources))
	for _, s := range sources {
		_, fileCopy := filename.SplitCopyNumber(filename.Stem(s.name()))
		_, dirCopy := filename.SplitCopyNumber(filename.Stem(s.dir()))
		merits[s] = []int64{
			oneIf(s.answers(ex)),
			oneIf(!s.isSetAside()),
			oneIf(!s.isBorrowed(ex)),
			oneIf(!packages.overrule(s, ex)),
			oneIf(!s.isSkeletonOf(ex)),
			oneIf(s.implements(ex) > 0),
			oneIf(countWords(s.Path, filename.BackupWords+filename.DraftWords, ex) == 0),
			-int64(s.standing),
			oneIf(s.Solves(ex) || !s.answers(ex)) * countWords(s.Path, filename.FinalWords, ex),
			oneIf(s.Named == ex),
			int64(s.implements(ex)),
			dirCopy,
			fileCopy,
			-int64(strings.Count(s.Path, "/")),
		}
	}

	slices.SortStableFunc(sources, func(a, b *Source) int {
		return cmp.Or(slices.Compare(merits[b], merits[a]), strings.Compare(a.Path, b.Path))
	})
}

func oneIf(condition bool) int64 {
	if condition {
		return 1
	}
	return 0
}

// countWords counts the words of a path that are in list. The exercise's own name
// does not count, as that may be "copy" or "new-year".
func countWords(filePath string, list filename.WordList, ex *Exercise) (count int64) {
	own := fold.Words(filename.SplitCamelCase(ex.Name))
	for _, word := range fold.Words(filename.SplitCamelCase(filePath)) {
		word = strings.TrimPrefix(word, ex.spellings[0]) // as in "calcfinal"
		if strings.Trim(word, "0123456789") != "" && !slices.Contains(own, word) && filename.HasWord(word, list) {
			count++
		}
	}
	return count
}

// isBorrowed reports whether s is named after another exercise that it also answers,
// or lies in the folder of another.
func (s *Source) isBorrowed(ex *Exercise) bool {
	return s.Named != nil && s.Named != ex && (s.answers(s.Named) || s.liesInFolderOf(s.Named))
}

func (s *Source) liesInFolderOf(ex *Exercise) bool {
	return s.dir() != "" && ex.isCalled(path.Base(s.dir()))
}

// goPackages holds the folders in which the go command would build an answer, and for
// each whether that answer is more than the skeleton.
type goPackages map[string]bool

func packagesAmong(sources []*Source, ex *Exercise) goPackages {
	packages := goPackages{}
	for _, s := range sources {
		if s.standing == built && s.answers(ex) && !s.isBorrowed(ex) {
			isBackup := countWords(s.name(), filename.BackupWords+filename.DraftWords, ex) > 0
			packages[s.dir()] = packages[s.dir()] || !s.isUntouched(ex) && !isBackup
		}
	}
	return packages
}

// overrule reports whether the go command would build an answer without s: because s
// is for another system, or lies in a subfolder of that answer. Work still comes before
// a skeleton further up, and a subfolder that is called after ex stands on its own.
func (p goPackages) overrule(s *Source, ex *Exercise) bool {
	if _, ok := p[s.dir()]; ok && s.standing >= otherSystem {
		return true
	}
	for dir := s.dir(); dir != "" && !ex.isCalled(path.Base(dir)); dir = dirOf(dir) {
		if p[dirOf(dir)] {
			return true
		}
	}
	return false
}
