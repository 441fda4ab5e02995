package python

import "testing"

func TestHabits(t *testing.T) {
	for _, test := range []struct {
		source        string
		floors, ranks bool
	}{
		{source: "i = (i + n) % 26", floors: true},
		{source: "n //= 10", floors: true},
		{source: "print('%d // 2' % n)"},
		{source: "if n % 3 == 0: pass"},
		{source: "if n < 0:\n  return 0\nreturn n // 2"},
		{source: "while n != -1:\n  n //= 2"},
		{source: "best = max(words, key=len)", ranks: true},
		{source: "edges.sort(key = lambda e: e[2])", ranks: true},
		{source: "sorted(counts, key=lambda c: (-counts[c], c))"},
		{source: "if e[2] < least:\n  least = e[2]\n  edge = e", ranks: true},
		{source: "if len(w) >= most:\n  word, most = w, len(w)", ranks: true},
		{source: "if n > most:\n  most = n\nn = int(input())"},
		{source: "if a > b:\n  a, b = b, a"},
	} {
		lines := Outline(test.source).Lines
		if floors, ranks := lines.Floors(), lines.Ranks(); floors != test.floors || ranks != test.ranks {
			t.Errorf("%q: Floors = %v, Ranks = %v", test.source, floors, ranks)
		}
	}
}
