package lms

import (
	"maps"
	"testing"
)

func TestUploadsAreJoined(t *testing.T) {
	const (
		pkg    = "package scrabble\n\nimport \"fmt\"\n\n"
		calls  = pkg + "func LetterScore(c rune) int { return one() }\nfunc BestWord(w []string) string { return fmt.Sprint(w) }\n"
		helper = pkg + "func one() int { return 1 }\n"
		fixed  = helper + "// fixed\n"
	)
	for name, test := range map[string]struct {
		first, second, late files
		want, doubt         string
	}{
		"a forgotten helper":  {first: files{"s.go": calls}, second: files{"h.go": helper}, want: "h.go+s.go", doubt: "completed with h.go"},
		"a corrected helper":  {first: files{"s.go": calls, "h.go": helper}, second: files{"h2.go": fixed}, want: "h2.go+s.go", doubt: "completed with h2.go"},
		"a helper not resent": {first: files{"a.go": calls, "h.go": helper}, second: files{"s.go": calls}, want: "h.go+s.go", doubt: "completed with h.go"},
		"the other half": {
			first: files{"a.go": pkg + "func LetterScore() {}"}, second: files{"b.go": pkg + "func BestWord() {}"},
			want: "a.go+b.go", doubt: "completed with a.go",
		},
		"a whole new version": {first: files{"s.go": calls, "h.go": helper, "w.zip": "PK"}, second: files{"z.go": scrabble}, want: "z.go"},
		"an unneeded file":    {first: files{"s.go": scrabble}, second: files{"h.go": helper}, want: "s.go"},
		"only tests":          {first: files{"s.go": scrabble}, second: files{"s_test.go": ownTests}, want: "s.go"},
		"a late helper":       {first: files{"s.go": calls}, late: files{"h.go": helper}, want: "s.go"},
		"a damaged resend":    {first: files{"s.go": scrabble}, second: files{"w.zip": "PK"}, want: "s.go", doubt: "w.zip could not be opened"},
	} {
		t.Run(name, func(t *testing.T) {
			all := test.first.under("1-9 - Jan - Jan 30, 2026 905 AM")
			maps.Copy(all, test.second.under("1-9 - Jan - Jan 30, 2026 907 AM"))
			maps.Copy(all, test.late.under("1-9 - Jan - Feb 2, 2026 900 AM"))
			h := open(t, all.asZip(t), withDeadline(onlyScrabble)).Load(t.Context(), "Jan", nil)
			equal(t, describeAll(h), test.want)
			mentions(t, attention(h), test.doubt)
		})
	}
}
