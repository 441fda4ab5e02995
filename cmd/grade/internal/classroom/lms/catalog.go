package lms

import (
	"go/token"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/textfile"
)

// exercise is what it takes to recognise work for one exercise.
type exercise struct {
	name      string
	spellings []string            // its name and title, squashed
	api       map[string]declKind // "main" for a whole program; empty if unknown
	skeleton  []uint64            // each file's outline.tokens
}

// catalog is the course's exercises.
type catalog struct {
	asked, all []*exercise
	fileLimit  int64
	// heirs maps an exercise that is not asked for to one that is, and whose
	// skeleton bears its name: the skeleton of fib-snel may well be fib.go.
	heirs map[*exercise]*exercise
}

func newCatalog(asked, others []*course.Exercise) *catalog {
	const widestEncoding = 8 // UTF-32 with CRLF
	c := &catalog{fileLimit: maxFile, heirs: map[*exercise]*exercise{}}
	for _, ex := range asked {
		c.asked = append(c.asked, newExercise(ex))
		c.fileLimit = max(c.fileLimit, widestEncoding*min(ex.Limits.Source, maxSource))
	}
	c.all = slices.Clone(c.asked)
	for _, ex := range others {
		if !slices.ContainsFunc(c.all, func(known *exercise) bool { return known.name == ex.Name }) {
			c.all = append(c.all, newExercise(ex))
		}
	}
	for i, ex := range asked {
		for _, file := range ex.Skeleton {
			for _, other := range []*exercise{c.mentioned(stem(file.Name)), c.called(outlineOf(asText(file.Data)).pkg)} {
				if other != nil && !slices.Contains(c.asked, other) {
					c.heirs[other] = c.asked[i]
				}
			}
		}
	}
	return c
}

func newExercise(from *course.Exercise) *exercise {
	ex := &exercise{name: from.Name, spellings: []string{roster.Squash(from.Name)}, api: map[string]declKind{}}
	if title := roster.Squash(from.Title); title != "" {
		ex.spellings = append(ex.spellings, title)
	}
	for _, file := range from.Skeleton {
		o := outlineOf(asText(file.Data))
		ex.skeleton = append(ex.skeleton, o.tokens)
		for name, kind := range o.declared {
			if token.IsExported(name[strings.IndexByte(name, '.')+1:]) || name == "main" {
				ex.api[name] = kind
			}
		}
	}
	return ex
}

// asText returns nothing for binary data.
func asText(data []byte) []byte {
	text, err := textfile.Decode(data)
	if err != nil {
		return nil
	}
	return text
}

// called returns the exercise that name means and nothing besides, as in
// "Vijfde Kaart" or "oefening 2 - kaarten".
func (c *catalog) called(name string) *exercise {
	for words := roster.Words(name); len(words) > 0; words = words[1:] {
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
		if strings.Trim(words[0], "0123456789") != "" && !hasWord(words[0], wrapperWords+"de het the ") {
			break
		}
	}
	return nil
}

// mentioned returns the exercise with the longest name among name's words, as in
// "kaarten_jan (2)".
func (c *catalog) mentioned(name string) *exercise {
	const maxWords = 24
	if ex := c.called(name); ex != nil {
		return ex
	}
	words := roster.Words(name)
	words = words[:min(len(words), maxWords)]
	var best *exercise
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

// misspelt returns the exercise whose name is nearly name.
func (c *catalog) misspelt(name string) *exercise {
	names := make([]string, len(c.all))
	for i, ex := range c.all {
		names[i] = ex.spellings[0]
	}
	if squashed := roster.Squash(name); len(squashed) > len("src") {
		if i := slices.Index(names, diag.Nearest(squashed, names)); i >= 0 {
			return c.all[i]
		}
	}
	return nil
}

// inPath applies find to each name in a path, from the file outwards. A folder
// that is called after an exercise outweighs the file's own name.
func (c *catalog) inPath(path string, find func(string) *exercise) *exercise {
	names := strings.Split(path, "/")
	for i, name := range names {
		if i == len(names)-1 || classify(name) == archiveFile {
			names[i] = stem(name)
		}
	}
	if len(names) > 1 {
		if ex := c.called(names[len(names)-2]); ex != nil {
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
