package diag

import "strings"

// Nearest returns the candidate of which name is most likely a misspelling, or "" if none is
// close. A candidate is close if it takes at most one edit for every three characters of name,
// or one edit for a shorter name. Letter case is ignored. Swapping two neighbours counts as
// one edit, and so does completing a prefix of three or more characters. Of equally close
// candidates, the first is returned.
func Nearest(name string, candidates []string) string {
	typed := []rune(strings.ToLower(name))
	best, bestDistance := "", max(1, len(typed)/3)+1
	for _, candidate := range candidates {
		meant := []rune(strings.ToLower(candidate))
		if len(typed) > 2*len(meant)+1 {
			continue
		}
		distance := editDistance(typed, meant)
		if len(typed) >= 3 && strings.HasPrefix(string(meant), string(typed)) {
			distance = min(distance, 1)
		}
		if distance < bestDistance {
			best, bestDistance = candidate, distance
		}
	}
	return best
}

// editDistance returns the number of insertions, deletions, substitutions and swaps of
// neighbours that turn a into b.
func editDistance(a, b []rune) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			if i == 0 || j == 0 {
				d[i][j] = i + j
				continue
			}
			substitution := d[i-1][j-1]
			if a[i-1] != b[j-1] {
				substitution++
			}
			d[i][j] = min(substitution, d[i-1][j]+1, d[i][j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				d[i][j] = min(d[i][j], d[i-2][j-2]+1)
			}
		}
	}
	return d[len(a)][len(b)]
}
