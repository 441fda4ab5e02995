package roster

import (
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// tidy ignores only what never tells two people apart: case and spacing.
func tidy(s string) string {
	return strings.Join(strings.Fields(strings.ToLower(norm.NFC.String(s))), " ")
}

// Distinguish makes every Name unique. All who share a name get their own id
// after it, so that nobody's name depends on who comes first.
func Distinguish(students []Student) {
	count := make(map[string]int, len(students))
	for _, s := range students {
		count[tidy(s.Name)]++
	}
	for i := range students {
		s := &students[i]
		if id := s.Handle(); count[tidy(s.Name)] > 1 && id != "" {
			s.Name += " (" + id + ")"
		}
	}
	numberRepeats(students)
}

func numberRepeats(students []Student) {
	taken := make(map[string]bool, len(students))
	for _, s := range students {
		taken[tidy(s.Name)] = true
	}
	last := make(map[string]int, len(students))
	for i := range students {
		s := &students[i]
		base, key := s.Name, tidy(s.Name)
		last[key]++
		if last[key] == 1 {
			continue
		}
		for ; ; last[key]++ {
			if s.Name = fmt.Sprintf("%s (%d)", base, last[key]); !taken[tidy(s.Name)] {
				break
			}
		}
		taken[tidy(s.Name)] = true
	}
}

// Handle returns the first known of ID, Username, Number and Email.
func (s Student) Handle() string {
	for _, id := range []string{s.ID, s.Username, s.Number, s.Email} {
		if id != "" {
			return id
		}
	}
	return ""
}
