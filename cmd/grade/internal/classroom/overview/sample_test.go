package overview

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// All names in these tests are invented.
var (
	givenNames  = strings.Fields("Amira Bram Chloé Daan Elif Femke Gijs Hanne Ilyas Jan Kato Lotte Mehmet Noor Olivier Pieter Quinten Robbe Sofie Thijs Wei Yara Zoë")
	familyNames = strings.Split("Aerts,Bakker,Claes,De Smet,El Amrani,Goossens,Hermans,Janssens,Kowalski,Lemaître,Maes,Nguyen,Öztürk,Peeters,Van den Broeck,Willems,Wouters", ",")
	handedIn    = time.Date(2026, time.March, 2, 9, 14, 0, 0, time.FixedZone("", 3600))
)

// inventClass returns n students of mixed ability, on three exercises.
func inventClass(n int) *result.Report {
	random := rand.New(rand.NewPCG(1, 2))
	report := &result.Report{Version: result.Version, Grader: "1.0.0", Toolchain: "go1.26.0", Sandbox: "native", Seed: 1}
	exercises := sampleExercises()
	for i, name := range inventNames(n) {
		clumsiness := 2.4 * random.Float64() * random.Float64()
		for e, ex := range exercises {
			r := ex.attempt(name, func(odds float64) bool { return random.Float64() < odds*clumsiness*1.6 })
			if e == i%len(exercises) {
				addCircumstance(&r, i)
			}
			report.Results = append(report.Results, r)
		}
	}
	return report
}

func inventNames(n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = givenNames[i%len(givenNames)] + " " + familyNames[i%len(familyNames)]
		if round := i / (len(givenNames) * len(familyNames)); round > 0 {
			names[i] += fmt.Sprintf(" (%d)", round+1)
		}
	}
	slices.Sort(names)
	return names
}

func addCircumstance(r *result.Result, student int) {
	void := func(status result.Status, reason string) {
		r.Status, r.Score, r.Reason, r.Diagnostics = status, 0, i18n.Verbatim(reason), nil
		for c := range r.Cases {
			r.Cases[c].Status, r.Cases[c].Score, r.Cases[c].Failure = result.Skipped, 0, nil
		}
	}
	switch {
	case student%400 == 17:
		void(result.StatusError, "no space left on device")
	case student%19 == 5:
		void(result.StatusMissing, "only verslag.pdf was handed in")
	case student%13 == 3:
		r.Late, r.Submitted = true, handedIn
	case student%70 == 10:
		r.Adjustment = &result.Adjustment{Graded: r.Score, Points: new(9.5), Reason: "oral defence"}
		r.Score = 9.5
	case student%90 == 22:
		r.HardCoded = true
	}
}

// attempt grades a student who makes each fault for which errs says so.
func (ex sampleExercise) attempt(student string, errs func(odds float64) bool) result.Result {
	r := result.Result{Student: student, Exercise: ex.name, Title: ex.title, MaxScore: float64(len(ex.cases))}
	for _, name := range ex.cases {
		r.Cases = append(r.Cases, result.Case{Name: name, Status: result.Passed, MaxScore: 1, Hidden: strings.HasPrefix(name, "hidden")})
	}
	for _, f := range ex.faults {
		if !errs(f.odds) {
			continue
		}
		for _, c := range f.cases {
			r.Cases[c].Status, r.Cases[c].Failure = f.status, &f.failure
		}
		if f.status == result.CompileError {
			r.Diagnostics = append(r.Diagnostics, result.Diagnostic{Location: at(f.failure.Function, 17), Message: f.failure.Message})
		}
	}
	r.Tally()
	return r
}

func sampleSources(r *result.Result) ([]course.File, error) {
	return []course.File{{Name: "oplossing.go", Data: []byte("// " + r.Student + "\n" + sampleCode)}}, nil
}

// sampleFeedback tells everything that the result holds.
func sampleFeedback(r result.Result) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s: %s\n\n", r.Exercise, r.Status)
	for _, c := range r.Cases {
		fmt.Fprintf(&b, "%-16s %s\n", c.Status, c.Name)
		if f := c.Failure; f != nil {
			fmt.Fprintf(&b, "    %s\n    %s\n", f.Message.EN, f.Call)
			if f.Want != nil && f.Got != nil {
				fmt.Fprintf(&b, "    want: %s\n    got:  %s\n", f.Want.Text, f.Got.Text)
			}
		}
	}
	if r.HardCoded {
		b.WriteString("seems hard-coded\n")
	}
	return b.String()
}

var sampleLetters = Letters{Lang: i18n.English, Feedback: sampleFeedback, Sources: sampleSources}

func samplePage() Page {
	return Page{
		Warnings: []string{
			"Noor Maes handed in two files that both declare ScrabbleScore; the newer one, oplossing (1).go, was graded.",
			"2 names on the roster match nobody in the download.",
		},
		Sources:  sampleSources,
		Feedback: sampleFeedback,
	}
}

// marked returns a result without cases that is worth score out of 10.
func marked(student, exercise string, score float64) result.Result {
	return result.Result{Student: student, Exercise: exercise, Status: result.StatusFailed, Score: score, MaxScore: 10}
}

func reportOf(results ...result.Result) *result.Report { return &result.Report{Results: results} }

// eventfulClass has one student for everything that can happen to a mark.
func eventfulClass() *result.Report {
	missing := marked("Bram", "a", 0)
	missing.Status, missing.Reason = result.StatusMissing, i18n.T("only a PDF", "alleen een pdf")
	failed := marked("Daan", "a", 0)
	failed.Status, failed.Reason = result.StatusError, i18n.Verbatim("disk full")
	late := marked("Elif", "a", 4)
	late.Late, late.Submitted = true, handedIn
	adjusted := marked("Femke", "a", 7.5)
	adjusted.Adjustment = &result.Adjustment{Graded: 3, Points: new(7.5), Reason: "appeal"}
	rescued := marked("Gijs", "a", 6)
	rescued.Status, rescued.Adjustment = result.StatusError, &result.Adjustment{Points: new(6.0), Reason: "read it"}
	extended := marked("Hanne", "a", 0)
	extended.Adjustment = &result.Adjustment{Extension: handedIn, Reason: "ill"}

	report := reportOf()
	for _, r := range []result.Result{marked("Amira", "a", 0.1), missing, failed, late, adjusted, rescued, extended} {
		report.Results = append(report.Results, r, marked(r.Student, "b", 0.2))
	}
	return report
}

// folder collects what is put in it.
type folder map[string]string

func (f folder) put(name string, data []byte) error {
	if _, ok := f[name]; ok {
		return fmt.Errorf("%s is written twice", name)
	}
	f[name] = string(data)
	return nil
}
