package casefile

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf8"
)

// This file works around the places where yaml.v3 refuses valid YAML or JSON.

// questionMask stands in for a ? inside a word while yaml.v3 reads. YAML allows
// {char: a-z?}, but yaml.v3 ends the text there. The mask is a noncharacter.
const questionMask = "\uFDD0"

// masksQuestionMarks reports whether text has question marks that can be masked. They cannot
// if the text may hold the mask itself, as a character or as an escape.
func masksQuestionMarks(text string) bool {
	return strings.Contains(text, "?") && !strings.Contains(text, questionMask) &&
		!strings.Contains(strings.ToUpper(text), "FDD0")
}

// maskQuestionMarks replaces each ? that does not start an explicit key by questionMask.
func maskQuestionMarks(text string) string {
	if !masksQuestionMarks(text) {
		return text
	}

	var masked strings.Builder
	for i := range len(text) {
		opensKey := (i == 0 || isSpace(text[i-1])) && (i+1 == len(text) || isSpace(text[i+1]))
		if text[i] == '?' && !opensKey {
			masked.WriteString(questionMask)
		} else {
			masked.WriteByte(text[i])
		}
	}
	return masked.String()
}

// withYAMLEscapes rewrites the escapes of JSON that yaml.v3 lacks: \/ and
// surrogate pairs. Text that is not JSON is returned as it is.
func withYAMLEscapes(text string) string {
	if !strings.Contains(text, `\`) || !json.Valid([]byte(text)) {
		return text
	}

	const pairSize = len(`\ud83d\ude00`)
	var result strings.Builder
	for {
		before, rest, found := strings.Cut(text, `\`)
		result.WriteString(before)
		if !found {
			return result.String()
		}

		var pair string
		err := json.Unmarshal([]byte(`"\`+rest[:min(len(rest), pairSize-1)]+`"`), &pair)
		switch c, size := utf8.DecodeRuneInString(pair); {
		case err == nil && size == utf8.UTFMax && rest[0] == 'u':
			fmt.Fprintf(&result, `\U%08X`, c)
			text = rest[pairSize-1:]
		case rest[0] == '/':
			text = rest
		default:
			result.WriteString(`\` + rest[:1])
			text = rest[1:]
		}
	}
}
