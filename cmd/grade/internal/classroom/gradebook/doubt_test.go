package gradebook

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// Jan Peeters has three quarters of the points.
func TestMaximums(t *testing.T) {
	for _, file := range []string{
		"LastName,FirstName,ID,SIS Login ID,Section,Week 1 (48213),Current Score (2026)\n" +
			"    Points Possible,,,,,20.00,(alleen lezen)\nPeeters,Jan,1,jp,A,«→15»,\nStudent,Test,2,x,A,,\n",
		"Student,SIS Login ID,Week 1 (333)\nPoints Possible,,20\n\"Peeters, Jan\",jp,«→15»\n",
		"Student,Week 1 (333)\nPoints Possible,20\n\"Peeters, Jan\",«→15»\n",
		"Student,ID,Section,Week 1 (3)\nPoints Possible,,,\"1,000\"\n\"Peeters, Jan\",1,A,«→750»\n",
		"Student;ID;Section;Week 1 (3)\nPoints Possible;;;1.000\nPeeters, Jan;1;A;«→750»\n",
		"Name,Username,\"Week 1 [Total Pts: 1,010 Score] |2\"\nJan Peeters,jp,«→757.5»\n",
		"Name,Username,Week 1 [Total Pts: 1\u00a0000 Score] |2\nJan Peeters,jp,«→750»\n",
		"Name,\"A Points Grade <Numeric MaxPoints:1,000>\",End-of-Line Indicator\nJan Peeters,«→750»,#\n",
		"Name,\"Mark (1,000)\"\nJan Peeters,«→750»\n",
		"Name,Mark /1'000\nJan Peeters,«→750»\n",
		"Name,Mark,Max\nJan Peeters,«→15»,20.000\n",
		"Identificatie,Cijfer,Maximaal cijfer\nDeelnemer11,«→\"7,5\"»,\"10,000\"\n",
		"First name,Last name,ID,Section,Mark (20)\nJan,Peeters,1,A,«→15»\n",
	} {
		before, after := beforeAndAfter(file)
		b, err := read(t, before, "")
		if err != nil {
			t.Errorf("%v\n%s", err, before)
			continue
		}
		equal(t, string(must(b.Fill(students, results)).Data), after)
	}
}

func TestDoubtfulMaximumsAreRefused(t *testing.T) {
	for file, want := range map[string]string{
		"Name;Mark (1,000)\nJan Peeters;\n":                          "may mean 1 or 1000",
		"Name,Week 1 (48213)\nJan Peeters,\n":                        "not plausible",
		"Name,Week 1 (4821)\nJan Peeters,\n":                         "not plausible",
		"Name,Mark,Max\nJan Peeters,,0.001\n":                        "not plausible",
		"Name,Test (1)\nJan Peeters,14\nBo Maes,9\n":                 "far above it",
		"Identifier,Grade,Maximum grade\nParticipant 11,,1e9\n":      "not plausible",
		"Student,ID,Section,A (1)\nPoints Possible,,,48213\nJ,1,,\n": "not plausible",
		"Username,A [Total Pts: 99999 Score] |1\njp,\n":              "not plausible",
	} {
		_, err := read(t, file, "")
		fails(t, err, want)
	}
}

func TestNoZeroForWorkThatNeedsAttention(t *testing.T) {
	doubted := slices.Clone(results)
	for i := range doubted {
		doubted[i].Attention = []i18n.Text{i18n.Verbatim("work.ace could not be read")}
	}
	fill := func() string {
		book := must(read(t, "Name,Mark\nJan Peeters,\nZoë van Dijk,\nAn Claes,\nBo Maes,\n", ""))
		return string(must(book.Fill(students, doubted)).Data)
	}
	equal(t, fill(), "Name,Mark\nJan Peeters,9\nZoë van Dijk,\nAn Claes,\nBo Maes,\n")
	doubted[3].Adjustment = &result.Adjustment{Points: new(0.0)}
	equal(t, fill(), "Name,Mark\nJan Peeters,9\nZoë van Dijk,8\nAn Claes,\nBo Maes,\n")
}

func TestNoPartialTotalWhereTheRestMayBeUnderAnotherName(t *testing.T) {
	class := append(slices.Clone(students), roster.Student{Name: "Zoe Dijk", FullName: "Zoe Dijk"})
	all := append(slices.Clone(results),
		result.Result{Student: "Zoe Dijk", Exercise: "scrabble", Status: result.StatusPassed})
	filled := must(must(read(t, "Name,Mark\nJan Peeters,\nZoë van Dijk,\nAn Claes,\nBo Maes,\n", "")).Fill(class, all))
	equal(t, string(filled.Data), "Name,Mark\nJan Peeters,9\nZoë van Dijk,\nAn Claes,\nBo Maes,0\n")
}

func TestFormulasKeepNoStaleValue(t *testing.T) {
	saved := workbookOf([]any{"Name", "Mark", "Twice"}, []any{"Jan Peeters", 1, 2})
	f := must(excelize.OpenReader(strings.NewReader(saved)))
	check(f.SetCellInt("Sheet1", "A1", 1))
	check(f.SetCellFormula("Sheet1", "A1", "Class!B2"))
	check(f.SetCellFormula("Class", "C2", "2*B2"))
	equal(t, must(f.GetCellValue("Class", "C2")), "2")

	book := must(read(t, must(f.WriteToBuffer()).String(), ""))
	f = must(excelize.OpenReader(bytes.NewReader(must(book.Fill(students, results)).Data)))
	equal(t, []string{must(f.GetCellValue("Class", "C2")), must(f.GetCellValue("Sheet1", "A1"))}, []string{"", ""})
	equal(t, must(f.CalcCellValue("Class", "C2")), "18")
	equal(t, must(f.GetCalcProps()).FullCalcOnLoad, new(true))
}
