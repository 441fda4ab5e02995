package suite

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// patternWord matches one pattern of a go:embed directive, which may be in quotes.
var patternWord = lazyregexp.New("\"(?:\\\\.|[^\"])*\"|`[^`]*`|\\S+")

// embedded returns the files that each pattern of the go:embed directives in tests stands for.
// available holds those in and below the tests' folder, named by their path from there.
func embedded(tests []*gosrc.File, available []course.File) map[string][]course.File {
	byPattern := map[string][]course.File{}
	for _, file := range tests {
		for _, group := range file.Syntax.Comments {
			for _, comment := range group.List {
				patterns, ok := strings.CutPrefix(comment.Text, "//go:embed ")
				if !ok {
					continue
				}
				for _, pattern := range patternWord().FindAllString(patterns, -1) {
					if unquoted, err := strconv.Unquote(pattern); err == nil {
						pattern = unquoted
					}
					byPattern[pattern] = slices.DeleteFunc(slices.Clone(available), func(file course.File) bool {
						return !embeds(pattern, file.Name)
					})
				}
			}
		}
	}
	return byPattern
}

// embeds reports whether pattern matches the named file or one of its folders. In a folder,
// it leaves out names that start with a dot or an underscore, unless it starts with "all:".
func embeds(pattern, name string) bool {
	pattern, all := strings.CutPrefix(pattern, "all:")
	for ; name != "."; name = path.Dir(name) {
		if match, _ := path.Match(pattern, name); match {
			return true
		}
		if !all && strings.ContainsAny(path.Base(name)[:1], "._") {
			break
		}
	}
	return false
}
