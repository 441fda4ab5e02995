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

// writeJSON writes r in the JSON form of package result.
func writeJSON(w io.Writer, r *result.Report, _ Options) error {
	head := *r
	head.Version, head.Results = result.Version, []result.Result{}
	text, err := safeJSON(head, "", "  ")
	if err != nil || len(r.Results) == 0 {
		fmt.Fprint(w, text)
		return err
	}

	before := strings.TrimSuffix(text, "]\n}\n") // the results come last
	err = eachWhole(r, func(res result.Result) error {
		if res.Cases == nil {
			res.Cases = []result.Case{}
		}
		text, err := safeJSON(res, "    ", "  ")
		fmt.Fprint(w, before, "\n    ", strings.TrimSuffix(text, "\n"))
		before = ","
		return err
	})
	if err == nil {
		fmt.Fprint(w, "\n  ]\n}\n")
	}
	return err
}

// encodeJSON writes the [safeJSON] of v.
func encodeJSON(w io.Writer, v any, indent string) error {
	text, err := safeJSON(v, "", indent)
	if err == nil {
		_, err = io.WriteString(w, text)
	}
	return err
}

// safeJSON returns v as JSON that is safe to print in a terminal or a CI log, and that still
// decodes to the same strings. It ends in a line end.
func safeJSON(v any, prefix, indent string) (string, error) {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(prefix, indent)
	if err := encoder.Encode(v); err != nil {
		return "", err
	}

	var b strings.Builder
	b.Grow(encoded.Len())
	for line := range strings.Lines(encoded.String()) {
		if escape.Text(line) != line {
			line = escapeJSONLine(line)
		}
		b.WriteString(line)
	}
	return b.String(), nil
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
