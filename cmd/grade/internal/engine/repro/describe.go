package repro

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/guest/value"
)

// describe spells v exactly as the function describe in support.go.txt spells the
// Go value that v stands for, so that the test can compare the two as text.
func describe(v value.Value) string {
	var parts []string
	for i, elem := range v.Elems {
		switch {
		case v.Kind == value.Struct:
			parts = append(parts, elem.Name+": "+describe(elem))
		case v.Kind != value.Map:
			parts = append(parts, describe(elem))
		case i%2 == 1:
			parts = append(parts, describe(v.Elems[i-1])+": "+describe(elem))
		}
	}

	switch v.Kind {
	case value.Nil:
		return "nil"
	case value.String:
		return strconv.Quote(v.Text)
	case value.Float:
		f, _ := strconv.ParseFloat(v.Text, 64)
		return fmt.Sprintf("%.7g", f)
	case value.Cycle, value.Cut:
		return "…"
	case value.Map:
		slices.Sort(parts)
	case value.Bool, value.Int, value.Complex, value.Opaque:
		return v.Text
	}
	return "{" + strings.Join(parts, ", ") + "}"
}
