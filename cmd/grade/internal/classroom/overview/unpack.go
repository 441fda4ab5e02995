package overview

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"io"
	"iter"
	"regexp"
	"strings"

	"example.com/grade/cmd/grade/internal/text/i18n"
)

// PackedSources yields the text of every source file in a page that [WritePage] wrote. It
// passes over what it cannot read.
func PackedSources(page []byte) iter.Seq[string] {
	const maxChunk = 256 << 20
	return func(yield func(string) bool) {
		for _, m := range regexp.MustCompile(`id="work-\d+">([^<]*)<`).FindAllSubmatch(page, -1) {
			var chunk [][]struct{ Files []struct{ Text string } }
			packed, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(m[1])))
			if err != nil || json.NewDecoder(io.LimitReader(packed, maxChunk)).Decode(&chunk) != nil {
				continue
			}
			for _, row := range chunk {
				for _, work := range row {
					for _, file := range work.Files {
						if !yield(file.Text) {
							return
						}
					}
				}
			}
		}
	}
}

// LanguageOf returns the language of a letter that [WriteFeedback] wrote, going by the words
// that follow its last score.
func LanguageOf(letter string) i18n.Lang {
	last := letter[max(strings.LastIndex(letter, "Score: "), 0):]
	for _, word := range []string{"geslaagd", "ingeleverd", "begonnen", "nagekeken"} {
		if strings.Contains(last, word) {
			return i18n.Dutch
		}
	}
	return i18n.English
}
