package report

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/escape"
)

// GitHub's limits for one step.
const (
	githubAnnotationsPerLevel = 10
	githubMessageSize         = 4096
	githubTitleSize           = 255
	githubSummarySize         = 1 << 20
)

// writeGitHub writes annotations and the text report for a GitHub Actions log. If
// GITHUB_STEP_SUMMARY names a file, it appends the Markdown report to that.
func writeGitHub(w io.Writer, r *result.Report, o Options) error {
	var b strings.Builder
	writeGitHubAnnotations(&b, r, o)

	// Workflow commands are switched off around the report. The token that switches
	// them on again is the report's hash, so the report cannot contain it.
	log := render(o, func(p *page) { p.report(r) })
	token := sha256.Sum256([]byte(log))
	fmt.Fprintf(&b, "::stop-commands::%x\n%s\n::%x::\n", token[:16], log, token[:16])
	if _, err := io.WriteString(w, b.String()); err != nil {
		return err
	}

	if path := o.getenv("GITHUB_STEP_SUMMARY"); path != "" {
		if err := appendStepSummary(path, r, o); err != nil {
			return fmt.Errorf("writing the step summary: %w", err)
		}
	}
	return nil
}

// writeGitHubAnnotations writes as many annotations as GitHub shows, and a notice with the
// number of the others.
func writeGitHubAnnotations(b *strings.Builder, r *result.Report, o Options) {
	// Every faulty line gets an annotation before any gets a second.
	var first, again []annotation
	for _, res := range r.Results {
		for _, a := range annotations(res, o) {
			if a.again {
				again = append(again, a)
			} else {
				first = append(first, a)
			}
		}
	}

	count, dropped := map[string]int{}, 0
	for _, a := range append(first, again...) {
		level := "error"
		if a.warning {
			level = "warning"
		}
		if count[level]++; count[level] > githubAnnotationsPerLevel {
			dropped++
			continue
		}
		b.WriteString(githubCommand(level, a))
	}

	if dropped > 0 {
		b.WriteString(githubCommand("notice", annotation{
			title: "grade",
			text: o.Lang.T(
				"Not shown here, but in the log: %d more.",
				"Niet hier te zien, maar in het logboek: nog %d.", dropped),
		}))
	}
}

// githubCommand returns the workflow command that shows a at the given level.
func githubCommand(level string, a annotation) string {
	data := strings.NewReplacer("%", "%25", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	place := ""
	if a.at.File != "" {
		place = "file=" + property.Replace(escape.Line(filepath.ToSlash(a.at.File))) + ","
		if a.at.Line > 0 {
			place += fmt.Sprintf("line=%d,", a.at.Line)
		}
		if a.at.Col > 0 {
			place += fmt.Sprintf("col=%d,", a.at.Col)
		}
	}
	return fmt.Sprintf("::%s %stitle=%s::%s\n", level, place,
		property.Replace(clip(a.title, githubTitleSize)), data.Replace(clip(a.text, githubMessageSize)))
}

// appendStepSummary appends to the file at path as many sections of the Markdown report as
// fit. GitHub would drop the whole summary if it were too large.
func appendStepSummary(path string, r *result.Report, o Options) (err error) {
	f, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, f.Close()) }()

	info, err := f.Stat()
	if err != nil {
		return err
	}
	cut := o.Lang.T("The rest does not fit here; see the log.", "De rest past hier niet; bekijk het logboek.") + "\n"
	room := githubSummarySize - int(info.Size()) - len(cut)
	if room < 0 {
		return nil
	}

	var b strings.Builder
	for _, section := range markdownSections(r, o) {
		if b.Len()+len(section) >= room {
			b.WriteString(cut)
			break
		}
		b.WriteString(section + "\n")
	}
	_, err = f.WriteString(b.String())
	return err
}
