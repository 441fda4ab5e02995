package gradebook

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// All people in these tests are invented.

var (
	options = Options{
		Exercises: []*course.Exercise{
			{Name: "kaarten", Title: "Kaarten omkeren", Cases: []course.Case{{Points: 8}}},
			{Name: "scrabble", Title: "Scrabble", Cases: []course.Case{{Points: 4}}},
		},
		Others:   []*course.Exercise{{Name: "som"}},
		Deadline: time.Date(2026, time.January, 31, 23, 59, 59, 0, time.FixedZone("", 3600)),
	}
	students = []roster.Student{
		{Name: "Jan Peeters", FullName: "Jan Peeters", Platform: roster.Moodle, ID: "11"},
		{Name: "Zoë van Dijk", FullName: "Zoë van Dijk", Username: "zdijk"},
		{Name: "An Claes", FullName: "An Claes"},
		{Name: "Bo Maes", FullName: "Bo Maes"},
	}
	results = []result.Result{
		{Student: "Jan Peeters", Exercise: "kaarten", Status: result.StatusFailed, Score: 5, MaxScore: 8},
		{Student: "Jan Peeters", Exercise: "scrabble", Status: result.StatusPassed, Score: 4, MaxScore: 4},
		{Student: "Zoë van Dijk", Exercise: "kaarten", Status: result.StatusPassed, Score: 8, MaxScore: 8},
		{Student: "Zoë van Dijk", Exercise: "scrabble", Status: result.StatusMissing, MaxScore: 4},
		{Student: "An Claes", Exercise: "kaarten", Status: result.StatusPassed, Score: 8, MaxScore: 8},
		{Student: "An Claes", Exercise: "scrabble", Status: result.StatusError, MaxScore: 4},
		{Student: "Bo Maes", Exercise: "kaarten", Status: result.StatusMissing, MaxScore: 8},
		{Student: "Bo Maes", Exercise: "scrabble", Status: result.StatusMissing, MaxScore: 4},
	}
)

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func save(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "f.csv")
	check(os.WriteFile(path, []byte(content), 0o600))
	return path
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func fails(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("want an error with %q, got %v", want, err)
	}
}

func read(t *testing.T, content, column string) (*Book, error) {
	opts := options
	opts.Column = column
	return Read(save(t, content), opts)
}

// beforeAndAfter splits a file in which «old→new» stands for each change.
func beforeAndAfter(text string) (before, after string) {
	change := lazyregexp.New(`«([^→]*)→([^»]*)»`)()
	return change.ReplaceAllString(text, "$1"), change.ReplaceAllString(text, "$2")
}

func TestFill(t *testing.T) {
	for name, test := range map[string]struct {
		platform     roster.Platform
		column, file string
	}{
		"Moodle": {roster.Moodle, "", `Identifier,"Full name",Status,Grade,"Maximum Grade","Grade can be changed","Last modified (grade)","Feedback comments"
"Participant 11","J. Peeters",Submitted,«→75»,100.00,Yes,-,"<p>two
lines, ""quoted""</p>"
"Participant 12","Zoë van Dijk",Submitted,,100.00,No,-,
"Participant 13","An Claes",Submitted,,100.00,Yes,-,
"Participant 14","Bo Maes","No submission",«→0»,100.00,Yes,-,
`},
		"Dutch Moodle": {roster.Moodle, "", `Identificatie,"Volledige naam",Cijfer,"Maximaal cijfer"
Deelnemer11,,«→"7,5"»,"10,00"
Deelnemer14,"Bo Maes","3,00","10,00"`},
		"Canvas": {roster.Canvas, "homework 1", `Student,ID,SIS Login ID,Section,Homework 1 (333),Homework 10 (334),Current Score
,,,,Manual Posting,,
    Points Possible,,,,20.00,5.00,(read only)
"Peeters, Jan",1,jp,A,«3.00→15»,,
"Married, Zoë",2,zdijk,A,«→13.33»,,
"Maes, Bo",3,bm,A,EX,,
"Student, Test",4,x,A,,,
`},
		"Brightspace, a column each": {roster.Brightspace, "", `OrgDefinedId,Username,Last Name,First Name,Scrabble Points Grade <Numeric MaxPoints:10 Weight:5>,Kaarten Points Grade <Numeric MaxPoints:1>,End-of-Line Indicator
#001,#jp,Peeters,Jan,«→10»,«→0.63»,#
#003,#ac,Claes,An,,«→1»,#
`},
		"Blackboard": {roster.Blackboard, "", "\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Total [Total Pts: up to 6 Score] |1\"\t\"Week 1 [Total Pts: 6 Score] |2\"\n" +
			"\"Peeters\"\t\"Jan\"\t\"jp\"\t\"\"\t«\"Needs Grading\"→\"4.5\"»\n"},
		"Dutch roster":         {roster.Plain, "", "sep=;\nKlaslijst 1A\n;;\nVoornaam;Tussenvoegsel;Naam;Punten (op 20)\nZoë;van;Dijk;«→13,33»\n\nJan;;Peeters«→;15»\nGemiddelde;;;\n"},
		"pasted roster":        {roster.Plain, "", "```\nidentifier,name,grade (24)\nzdijk,,«→16»\nTotal,,\n```\n"},
		"a column of maximums": {roster.Plain, "", "Name,Mark,Max\nJan Peeters,«→75»,100\n"},
		"dates are no maximum": {roster.Plain, "", "Name,Test 12/10,Group (2026)«→,total»\nJan Peeters,1,A«→,9»\n"},
		"no column":            {roster.Plain, "", "Name, Group«→,total»\nJan Peeters, \"A, B\"«→,9»\nEls \"Elsje\" Wouters, B«→,»\nAn Claes«→,,»\n"},
		"a new column":         {roster.Plain, "Toets één /10", "Name,Score«→,Toets één /10»\nZoë van Dijk,1«→,6.67»\n"},
		"only names":           {roster.Plain, "", "Peeters, Jan«→;9»\nvan Dijk, Zoë«→;8»\n"},
		"a named column":       {roster.Plain, "b", "username|a|b\nzdijk|1|«→8»\n"},
	} {
		for form, encode := range map[string]func(string) string{
			"UTF-8":        func(s string) string { return s },
			"BOM and CRLF": func(s string) string { return bom + strings.ReplaceAll(s, "\n", "\r\n") },
			"CR":           func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
			"Windows-1252": func(s string) string { return must(charmap.Windows1252.NewEncoder().String(s)) },
			"UTF-16LE": func(s string) string {
				return must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s))
			},
			"UTF-16BE": func(s string) string {
				return must(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String(s))
			},
		} {
			t.Run(name+"/"+form, func(t *testing.T) {
				before, after := beforeAndAfter(test.file)
				b, err := read(t, encode(before), test.column)
				if err != nil {
					t.Fatal(err)
				}
				equal(t, b.Platform, test.platform)
				equal(t, string(must(b.Fill(students, results)).Data), encode(after))
			})
		}
	}
}

func TestFillSaysWhatItLeft(t *testing.T) {
	b := must(read(t, "Name,Mark\nJan Peeters,2\nAn Claes,\nBo Maes,4\nEls Wouters,\n", ""))
	equal(t, b.Columns(), []string{"Mark"})
	equal(t, must(b.Fill(students, results)), Filled{
		Data:   []byte("Name,Mark\nJan Peeters,9\nAn Claes,\nBo Maes,4\nEls Wouters,\n"),
		Marked: 1, NotInBook: []string{"Zoë van Dijk"}, NotInClass: []string{"Els Wouters"},
		Warnings: []string{
			`Jan Peeters had 2 in "Mark", and now has 9`,
			`An Claes gets no mark in "Mark": the grader failed on scrabble`,
			`Bo Maes gets no mark in "Mark": nothing was handed in, so the existing 4 stays`,
		},
	})
}

func TestNoZeroWhereTheWorkMayBeUnderAnotherName(t *testing.T) {
	misspelt := append(slices.Clone(students), roster.Student{Name: "Bo Maas", FullName: "Bo Maas"})
	b := must(read(t, "Name,Mark\nJan Peeters,\nAn Claes,\nBo Maes,\n", ""))
	equal(t, must(b.Fill(misspelt, results)).Warnings[1], `Bo Maes gets no mark in "Mark": their work may be that of Bo Maas`)
	b = must(read(t, "Name,Mark\nBo Maes,\n", ""))
	equal(t, must(b.Fill(students, results)).Marked, 0)
}

func TestANameIsNoTotal(t *testing.T) {
	b := must(read(t, "Last name,First name,Mark\nSum,Mei,\nSum,,12\n", ""))
	equal(t, b.Roster, []roster.Student{{Name: "Mei Sum", FullName: "Mei Sum", Platform: roster.Plain}})
}

func TestFullWidthMaximum(t *testing.T) {
	filled := must(must(read(t, "Name,Mark（２４）\nJan Peeters,\n", "")).Fill(students, results))
	equal(t, string(filled.Data), "Name,Mark（２４）\nJan Peeters,18\n")
}

func TestRoster(t *testing.T) {
	b := must(read(t, `Identifier,Full name,Email address,Group,Grade,Maximum grade,Last modified (submission)
Participant 11,Jan Peeters,jan@example.org,Team A,,10,"Sunday, 1 February 2026, 12:05 AM"
Participant 12,Jan Peeters,,,,10,-
`, ""))
	equal(t, b.Roster, []roster.Student{
		{
			Name: "Jan Peeters (11)", FullName: "Jan Peeters", Platform: roster.Moodle, ID: "11", Email: "jan@example.org", Team: "Team A",
			Submitted: options.Deadline.Add(6 * time.Minute),
		},
		{Name: "Jan Peeters (12)", FullName: "Jan Peeters", Platform: roster.Moodle, ID: "12"},
	})
}

func TestMistakesInAGradebook(t *testing.T) {
	const canvas = "Student,ID,Section,A (1),B (2)\nPoints Possible,,,0,5\nJan,1,,,\n"
	for _, test := range []struct{ file, column, want string }{
		{canvas, "", `Give --column with one of "A (1)", "B (2)"`},
		{canvas, "Section", `no column for marks is called "Section"`},
		{canvas, "A", "must be a number above 0"},
		{"Identifier,Grade,Scale\nParticipant 1,,Good\n", "", "marked on a scale"},
		{"Username,A [Total Pts: 10 Letter] |1\njp,\n", "", "no column takes points"},
		{"a,b\n1,2\n", "", "no header says who the students are"},
		{"", "", "no header says"},
		{"Name,Mark\n", "", "no student below the header"},
		{"Name,Mark\nAn,\n\"Jan,\nBo,\n", "", "f.csv:3: a double quote is not closed"},
		{"Name,Mark\nJan,7,5\n", "", "f.csv:2: this row has more cells"},
		{"Name,ID\nJan,1\nJan,1\n", "", "f.csv:3: Jan is on line 2 too"},
		{"\xd0\xcf\x11\xe0", "", "old or locked Excel file"},
		{"PK\x03\x04", "", "neither CSV nor a readable .xlsx"},
	} {
		_, err := read(t, test.file, test.column)
		fails(t, err, test.want)
	}
}

func workbookOf(rows ...[]any) string {
	f := excelize.NewFile()
	must(f.NewSheet("Class"))
	for i := range rows {
		check(f.SetSheetRow("Class", must(excelize.CoordinatesToCellName(1, i+1)), &rows[i]))
	}
	return must(f.WriteToBuffer()).String()
}

func TestWorkbook(t *testing.T) {
	b := must(read(t, workbookOf([]any{"Class 1A"}, nil, []any{"Name", "Mark /10", "Remark"}, []any{"Jan Peeters", nil, "=keep"}), ""))
	f := must(excelize.OpenReader(bytes.NewReader(must(b.Fill(students, results)).Data)))
	equal(t, must(f.GetRows("Class"))[3], []string{"Jan Peeters", "7.5", "=keep"})
}

func FuzzFill(f *testing.F) {
	f.Add("Name,Mark\r\n\"Peeters, Jan\", \"1\"\r\nBo Maes\r")
	f.Add("sep=;\nNaam;x\nJan Peeters; \n a\"b;\n")
	f.Fuzz(func(t *testing.T, content string) {
		b, err := read(t, content, "")
		if err != nil {
			return
		}
		if filled := must(b.Fill(students, results)); filled.Marked == 0 && !b.targets[0].isNew {
			equal(t, string(filled.Data), content)
		}
	})
}

func TestTotalWithAnExerciseThatNobodyHandedIn(t *testing.T) {
	book := must(Read(save(t, "Name,Mark (20)\nZoë van Dijk,\n"), options))
	equal(t, must(book.Fill(students[1:2], results[2:4])).Warnings,
		[]string{`nobody handed in scrabble, which lowers every mark in "Mark": name the exercises that count with --exercise`})
	equal(t, must(book.Fill(students[:2], results[:4])).Warnings, nil)
}
