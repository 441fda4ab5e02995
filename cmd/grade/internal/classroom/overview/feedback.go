package overview

import (
	"archive/zip"
	"fmt"
	"io"
	"strings"
	"time"

	"example.com/grade/cmd/grade/internal/report"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/escape"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// WriteFeedback puts "<student>.txt" for each student: their feedback on each
// exercise, after an overview if there are several. feedback gets redacted results only.
func WriteFeedback(put Put, report *result.Report, lang i18n.Lang, feedback Feedback) error {
	t := newTable(report)
	for i, name := range t.studentFileNames() {
		if err := put(name+".txt", []byte(letter(t.rows[i], lang, feedback))); err != nil {
			return err
		}
	}
	return nil
}

// WriteMoodleFeedback writes the files of [WriteFeedback] as a zip for Moodle's
// "Upload multiple feedback files in a zip".
//
// prefix returns what a student's folder or files started with in Moodle's
// download, such as "Jan Peeters_552940_assignsubmission_file_", or "" for a
// student who was not in it, and who is then left out.
func WriteMoodleFeedback(w io.Writer, report *result.Report, lang i18n.Lang, feedback Feedback, prefix func(student string) string) error {
	out := zip.NewWriter(w)
	owners := map[string]string{}
	for _, row := range newTable(report).rows {
		folder := moodleFolder(prefix(row.student))
		if folder == "" {
			continue
		}
		if other, ok := owners[folder]; ok {
			return fmt.Errorf("%q and %q have the same Moodle folder, %q: one would get the other's feedback", other, row.student, folder)
		}
		owners[folder] = row.student
		file, err := out.CreateHeader(&zip.FileHeader{
			Name:     folder + "/feedback.txt",
			Method:   zip.Deflate,
			Modified: time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC),
		})
		if err != nil {
			return err
		}
		if _, err := io.WriteString(file, letter(row, lang, feedback)); err != nil {
			return err
		}
	}
	return out.Close()
}

// moodleFolder makes a prefix one safe element of a path. Moodle splits it at
// underscores and goes by the second part, so mending the first adds none. The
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
func letter(row row, lang i18n.Lang, feedback Feedback) string {
	var results []result.Result
	for _, r := range row.results {
		if r != nil {
			results = append(results, report.ForStudent(*r))
		}
	}
	if len(results) == 1 {
		return feedback(results[0])
	}
	parts := []string{overview(row.student, results, lang)}
	for _, r := range results {
		parts = append(parts, strings.TrimRight(feedback(r), "\n")+"\n")
	}
	return strings.Join(parts, "\n"+strings.Repeat("-", 72)+"\n\n")
}

func overview(student string, results []result.Result, lang i18n.Lang) string {
	var b strings.Builder
	b.WriteString(lang.T("Feedback for %s\n\n", "Feedback voor %s\n\n", escape.Line(student)))
	for _, r := range results {
		fmt.Fprintf(&b, "%s: %s\n", escape.Line(r.Exercise), markInWords(&r).In(lang))
		for _, remark := range remarksOn(&r) {
			fmt.Fprintf(&b, "  %s\n", escape.Line(remark.text.In(lang)))
		}
	}
	return b.String()
}

func markInWords(r *result.Result) i18n.Text {
	if isUngraded(r) {
		return i18n.T("no mark yet", "nog geen score")
	}
	return i18n.T("%s of %s", "%s van %s", points(r.Score), points(r.MaxScore))
}
