package roster

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/grade/cmd/grade/internal/text/fold"
)

// pairTeams gives each team's work to its members. It goes first because a team's id may
// equal some person's. Ever looser spellings are tried, and one counts only if it leaves
// one team on either side.
func (m *matcher) pairTeams() {
	for _, spell := range []func(string) string{strings.TrimSpace, tidy, teamKey, asFolderName} {
		handedIn := map[string][]int{}
		for i, s := range m.students {
			if !m.paired[i] {
				handedIn[spell(s.FullName)] = append(handedIn[spell(s.FullName)], i)
			}
		}
		members := map[string][]int{}
		for row, r := range m.roster {
			if key := spell(r.Team); key != "" && m.owner[row] == Nobody {
				members[key] = append(members[key], row)
			}
		}

		for key, rows := range members {
			teams := handedIn[key]
			if len(teams) == 0 {
				continue
			}
			owner := teams[0]
			otherTeam := func(row int) bool { return tidy(m.roster[row].Team) != tidy(m.roster[rows[0]].Team) }
			if len(teams) > 1 || slices.ContainsFunc(rows, otherTeam) {
				owner = Doubtful
			}
			for _, row := range rows {
				m.owner[row] = owner
			}
			for _, i := range teams {
				m.paired[i] = true // also in doubt: its id says nothing about a person
			}
		}
	}
}

// IsTeamOf reports whether work that was handed in as s is that of the team of the person on
// a roster's row.
func IsTeamOf(s, row Student) bool {
	return row.Team != "" &&
		(teamKey(s.FullName) == teamKey(row.Team) || asFolderName(s.FullName) == asFolderName(row.Team))
}

// teamKey ignores case, accents and punctuation, but keeps numbers apart: 1.1 is not 11.
func teamKey(name string) string {
	key := ""
	for _, word := range fold.Words(name) {
		last, _ := utf8.DecodeLastRuneInString(key)
		if first, _ := utf8.DecodeRuneInString(word); unicode.IsDigit(last) && unicode.IsDigit(first) {
			key += " "
		}
		key += word
	}
	return key
}

// asFolderName is teamKey without the characters that a platform drops from a folder's name.
func asFolderName(name string) string {
	return teamKey(strings.Map(func(r rune) rune {
		if strings.ContainsRune("/\\:*?\"<>|&`", r) {
			return -1
		}
		return r
	}, name))
}

// hasTeamID reports whether s seems to be a team, whose id is then not that of a person on
// Moodle's worksheet. Older releases name a team's work after a member, with that member's id.
func hasTeamID(s, row Student) bool {
	if s.Platform != Moodle || row.Platform != Moodle || row.Team == "" || s.FullName == "" || row.FullName == "" {
		return false
	}
	words := fold.Words(row.FullName)
	inRow := func(word string) bool { return slices.Contains(words, word) }
	return !slices.ContainsFunc(fold.Words(s.FullName), inRow)
}
