package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode/utf16"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/escape"
)

// writeJSON writes r in the JSON form of package result. It may change r, which is [Write]'s
// own copy.
func writeJSON(w io.Writer, r *result.Report, _ Options) error {
	r.Version = result.Version
	for i := range r.Results {
		if r.Results[i].Cases == nil {
			r.Results[i].Cases = []result.Case{}
		}
	}
	return encodeJSON(w, r, "  ")
}

// encodeJSON writes v as JSON that is safe to print in a terminal or a CI log, and that still
// decodes to the same strings.
func encodeJSON(w io.Writer, v any, indent string) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(v); err != nil {
		return err
	}

	var b strings.Builder
	b.Grow(encoded.Len())
	for line := range strings.Lines(encoded.String()) {
		if escape.Text(line) != line {
			line = escapeJSONLine(line)
		}
		b.WriteString(line)
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// escapeJSONLine escapes what package json lets through and a terminal or CI
// log would act on. None of it can stand outside a string.
func escapeJSONLine(line string) string {
	var b strings.Builder
	for _, r := range line {
		if r != '#' && !escape.Hidden(r) {
			b.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&b, `\u%04x`, unit)
		}
	}
	return b.String()
}
