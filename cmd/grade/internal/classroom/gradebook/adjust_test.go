package gradebook

import (
	"slices"
	"testing"
	"time"

	"example.com/grade/cmd/grade/internal/classroom/roster"
)

func TestAdjustments(t *testing.T) {
	want := roster.Adjustments{
		{Student: "Jan Peeters", Exercise: "kaarten"}:   {Points: new(7.5), Extension: options.Deadline.AddDate(0, 0, 14), Reason: "appeal; ill"},
		{Student: "Zoë van Dijk", Exercise: "kaarten"}:  {Extension: options.Deadline.AddDate(0, 0, 2)},
		{Student: "Zoë van Dijk", Exercise: "scrabble"}: {Extension: options.Deadline.AddDate(0, 0, 2)},
	}
	for name, file := range map[string]string{
		"plain":      "student,exercise,points,extension,reason\nJan Peeters,kaarten,7.5,,appeal\n11,kaarten,,2026-02-14,ill\nzdijk,*,,+2d,\nLeft School,som,3,,\n",
		"Dutch":      "Aanpassingen\n\nReden;Student;Oefening;Punten;Uitstel\nappeal;Peeters, Jan;Kaarten omkeren;7,5;-\nill;jan peeters;Kaarten;;14/02/2026 23:59\n;Zoe van Dijk;;;48 uur\n",
		"one column": "student,exercise,points or extension,reason\nJan Peeters,kaarten,\"7,5/8\",appeal\nJan Peeters,kaarten,14 February 2026,ill\n# a remark\nzdijk,,2 days\n",
		"workbook": workbookOf(
			[]any{"student", "exercise", "points", "extension", "reason"}, []any{"Jan Peeters", "kaarten", 7.5, nil, "appeal"},
			[]any{11, "kaarten", nil, time.Date(2026, time.February, 14, 0, 0, 0, 0, time.UTC), "ill"}, []any{"zdijk", nil, nil, "2d"}),
	} {
		t.Run(name, func(t *testing.T) {
			got, err := ReadAdjustments(save(t, file), students, options)
			if err != nil {
				t.Fatal(err)
			}
			equal(t, got, want)
		})
	}
}

func TestMistakesInAdjustments(t *testing.T) {
	const header = "student,exercise,points,extension,reason\n"
	withNamesakes := append(slices.Clone(students), roster.Student{Name: "Els (1)", FullName: "Els"}, roster.Student{Name: "Els (2)", FullName: "Els"})
	for file, want := range map[string]string{
		header + "Jan Peters,kaarten,1":                   `f.csv:2: unknown student "Jan Peters": did you mean "Jan Peeters"?`,
		header + "Els,kaarten,1":                          "can be Els (1) or Els (2)",
		header + "zdijk,karten,1":                         `unknown exercise "karten": did you mean "kaarten"?`,
		header + "zdijk,kaarten,8.5":                      "out of 8",
		header + "zdijk,kaarten,7/10":                     "out of 8",
		header + "zdijk,kaarten,-1":                       "points replace the score",
		header + "zdijk,kaarten,NaN":                      "not a number of points",
		header + "zdijk,,1":                               "points need an exercise",
		header + "zdijk,kaarten,7,5":                      "if you mean 7,5 points",
		header + "zdijk,kaarten,,,why":                    "neither points nor an extension",
		header + "\nzdijk,kaarten,,03/02/2026":            `f.csv:3: "03/02/2026" can be read in two ways: write 2026-02-03 or 2026-03-02`,
		header + "zdijk,kaarten,,2025-02-03":              "ends before the deadline",
		header + "zdijk,kaarten,1\nzdijk,kaarten,2":       "f.csv:3: line 2 gives Zoë van Dijk other points",
		header + "zdijk,,,1d\nzdijk,kaarten,,2d":          "another extension",
		header + "x,kaarten,1\ny,kaarten,1":               "f.csv:3: unknown student",
		"zdijk,kaarten,1\n":                               "the header must name",
		"student,exercise,points,extention\nzdijk,,,1d\n": `did you mean "extension"?`,
		"student,exercise,points,score\n":                 "two columns mean",
	} {
		_, err := ReadAdjustments(save(t, file), withNamesakes, options)
		fails(t, err, want)
	}
}

func TestParseDeadline(t *testing.T) {
	for text, want := range map[string]string{
		"2026-01-31 UTC":                   "2026-01-31T23:59:59Z",
		"2026-01-31 Z":                     "2026-01-31T23:59:59Z",
		"2026-01-31 +01:00":                "2026-01-31T23:59:59+01:00",
		"31 January 2026 5:30 pm -05:00":   "2026-01-31T17:30:59-05:00",
		"2026-01-31T12:00:00Z":             "2026-01-31T12:00:00Z",
		"2026-01-31 12:00 -0330":           "2026-01-31T12:00:59-03:30",
		"2026-01-31T12:00:05.000+01:00":    "2026-01-31T12:00:05+01:00",
		"2026-07-01 24:00 Europe/Brussels": "2026-07-01T23:59:59+02:00",
		"1/31/2026 12:30 AM UTC":           "2026-01-31T00:30:59Z",
		"31 januari 2026 17u30 UTC":        "2026-01-31T17:30:59Z",
		"2026-01-31 17h UTC":               "2026-01-31T17:00:59Z",
		"Jan 31, 2026 5 PM UTC":            "2026-01-31T17:00:59Z",
		"31-1-2026 17u30 UTC":              "2026-01-31T17:30:59Z",
		"31 januari 2026 17:30 CET":        "2026-01-31T17:30:59+01:00",
	} {
		equal(t, must(ParseTime(text, time.Local)).Format(time.RFC3339), want)
	}
	equal(t, must(ParseTime("2026-01-31", time.Local)), time.Date(2026, time.January, 31, 23, 59, 59, 0, time.Local))
	for text, want := range map[string]string{
		"01/02/2026": "two ways", "31/01/26": "which number is the year", "2026-02-30": "not a date", "2026-01-31 25:00": "not a date",
		"tomorrow": "not a date", "2026-01-31 12:00 Europe/Gent": "not a time zone",
	} {
		_, err := ParseTime(text, time.Local)
		fails(t, err, want)
	}
}
