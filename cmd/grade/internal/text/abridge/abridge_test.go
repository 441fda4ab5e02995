package abridge

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestKeptLinesKeepTheirNumbers(t *testing.T) {
	for _, count := range []int{1, 2, 60, 61, 62, 400, 5000} {
		for _, width := range []int{0, 70, 400, 9000} {
			width = min(width, 1<<20/count)
			var whole strings.Builder
			for n := 1; n <= count; n++ {
				fmt.Fprintf(&whole, "%d:%s\n", n, strings.Repeat("é", width))
			}

			for _, focus := range []int{1, (count + 1) / 2, count} {
				short := Around(whole.String(), focus)
				if Text(short) != short || !utf8.ValidString(short) {
					t.Fatalf("%d lines of %d: the result is too long, or is not UTF-8", count, width)
				}
				var numbers []int
				for _, line := range Lines(short) {
					if numbers = append(numbers, line.Number); !strings.HasPrefix(line.Text, fmt.Sprint(line.Number, ":")) {
						t.Fatalf("%d lines of %d: line %d is %.20q", count, width, line.Number, line.Text)
					}
				}
				if numbers[0] != 1 || !slices.Contains(numbers, focus) || numbers[len(numbers)-1] != count {
					t.Errorf("%d lines of %d around %d: kept %v", count, width, focus, numbers)
				}
			}
		}
	}
}

func TestAGapWithOtherNumbersIsText(t *testing.T) {
	want := []Line{{1, "a"}, {2, "… [7-9] …"}, {3, "b"}}
	if got := Lines("a\n… [7-9] …\nb"); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
