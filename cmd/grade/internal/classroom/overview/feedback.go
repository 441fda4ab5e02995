package overview

import (
	"archive/zip"
	"fmt"
	"io"
	"strings"
	"time"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/report"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/escape"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// Letters is what the students' feedback needs beside the report.
type Letters struct {
	Lang     i18n.Lang
	Feedback Feedback // gets redacted results only
	Sources  Sources  // is called only if something was marked by hand
}

// WriteFeedback puts "<student>.txt" for each student: their feedback on each exercise, after
// an overview if there are several. If any work was marked by hand, it also puts
// "<student>.html", which has the comments in the student's code.
func WriteFeedback(put Put, report *result.Report, letters Letters) error {
	t := newTable(report)
	withPages := report.IsReviewed()
	for i, name := range t.studentFileNames() {
		if err := letters.write(put, name, t.rows[i], t.pass, withPages); err != nil {
			return err
		}
	}
	return nil
}

// write puts one student's files, whose names start with stem.
func (l Letters) write(put Put, stem string, row row, pass *float64, withPage bool) error {
	row, err := row.whole()
	if err != nil {
		return err
	}
	if err := put(stem+".txt", []byte(l.letter(row, pass))); err != nil || !withPage {
		return err
	}
	page, err := l.page(row, pass)
	if err != nil {
		return err
	}
	return put(stem+".html", page)
}

// WriteMoodleFeedback writes the files of [WriteFeedback] as a zip for Moodle's
// "Upload multiple feedback files in a zip".
//
// prefix returns what a student's folder or files started with in Moodle's
// download, such as "Jan Peeters_552940_assignsubmission_file_", or "" for a
// student who was not in it, and who is then left out.
func WriteMoodleFeedback(w io.Writer, report *result.Report, letters Letters,
	prefix func(student string) string) error {
	out := zip.NewWriter(w)
	put := func(name string, data []byte) error {
		file, err := out.CreateHeader(&zip.FileHeader{
			Name:     name,
			Method:   zip.Deflate,
			Modified: time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC),
		})
		if err == nil {
			_, err = file.Write(data)
		}
		return err
	}

	owners, withPages := map[string]string{}, report.IsReviewed()
	for _, row := range newTable(report).rows {
		folder := moodleFolder(prefix(row.student))
		if folder == "" {
			continue
		}
		if other, ok := owners[folder]; ok {
			return fmt.Errorf("%q and %q have the same Moodle folder, %q: one would get the other's feedback", other, row.student, folder)
		}
		owners[folder] = row.student
		if err := letters.write(put, folder+"/feedback", row, report.Pass, withPages); err != nil {
			return err
		}
	}
	return out.Close()
}

// moodleFolder makes a prefix one safe element of a path. Moodle splits it at
// underscores and goes by the second part, so cleaning the first adds none. The
// final underscore is needed before Moodle 4.1, and accepted since.
func moodleFolder(prefix string) string {
	if prefix == "" {
		return ""
	}
	parts := strings.Split(strings.TrimSuffix(prefix, "_"), "_")
	for i, part := range parts {
		parts[i] = strings.ReplaceAll(escape.FileName(part), "_", "")
	}
	return strings.Join(parts, "_") + "_"
}

// letter is everything that one student gets to read.
func (l Letters) letter(row row, pass *float64) string {
	results := row.forStudent()
	if len(results) == 1 && pass == nil {
		return l.Feedback(results[0])
	}
	heading := l.Lang.T("Feedback for %s\n\n", "Feedback voor %s\n\n", escape.Line(row.student))
	parts := []string{heading + overview(row, pass, l.Lang)}
	for _, r := range results {
		parts = append(parts, strings.TrimRight(l.Feedback(r), "\n")+"\n")
	}
	return strings.Join(parts, "\n"+strings.Repeat("-", 72)+"\n\n")
}

func (r row) forStudent() (results []result.Result) {
	for _, res := range r.results {
		if res != nil {
			results = append(results, report.ForStudent(*res))
		}
	}
	return results
}

// overview lists a student's marks, and in a term how they make the total.
func overview(row row, pass *float64, lang i18n.Lang) string {
	var b strings.Builder
	var terms []string
	for _, r := range row.forStudent() {
		mark := markInWords(&r)
		if part := r.Breakdown; part != nil {
			term := points(r.Score).In(lang)
			if part.Weight != 1 {
				mark = i18n.T("%s, weight %s", "%s, gewicht %s", mark, points(part.Weight))
				term = points(part.Weight).In(lang) + " × " + term
			}
			if terms = append(terms, term); part.Bonus {
				mark = i18n.T("%s, as a bonus", "%s, als bonus", mark)
			}
		}
		fmt.Fprintf(&b, "%s: %s\n", escape.Line(r.Exercise), mark.In(lang))
		for _, remark := range remarksOn(&r) {
			fmt.Fprintf(&b, "  %s\n", escape.Line(remark.text.In(lang)))
		}
	}

	total, ok := row.total()
	if !ok || len(terms) < len(row.results) {
		return b.String()
	}
	most := row.sum().Max
	b.WriteString(lang.T("\nTotal: %s = %s of %s\n", "\nTotaal: %s = %s van %s\n", strings.Join(terms, " + "),
		points(total), points(most)))
	if pass != nil {
		verdict := map[string]i18n.Text{
			"yes": i18n.T("You have passed", "Je bent geslaagd"),
			"no":  i18n.T("You have not passed", "Je bent niet geslaagd"),
			"":    i18n.T("Whether you pass is not decided yet", "Of je slaagt, staat nog niet vast"),
		}[row.passed(*pass)]
		b.WriteString(lang.T("%s: that takes %s%%, which is %s.\n", "%s: daarvoor is %s%% nodig, dus %s.\n",
			verdict, points(*pass), points(course.AddPoints(0, most**pass/100))))
	}
	return b.String()
}

func markInWords(r *result.Result) i18n.Text {
	if isUngraded(r) {
		return i18n.T("no mark yet", "nog geen score")
	}
	return i18n.T("%s of %s", "%s van %s", points(r.Score), points(r.MaxScore))
}
