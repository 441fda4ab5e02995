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
	if err := writeGitHubAnnotations(w, r, o); err != nil {
		return err
	}

	// Workflow commands are switched off around the report. The token that switches
	// them on again is the report's hash, so the report cannot contain it.
	hash := sha256.New()
	if err := writeText(hash, r, o.plain()); err != nil {
		return err
	}
	token := hash.Sum(nil)[:16]
	fmt.Fprintf(w, "::stop-commands::%x\n", token)
	if err := writeText(w, r, o.plain()); err != nil {
		return err
	}
	fmt.Fprintf(w, "::%x::\n", token)

	if path := o.getenv("GITHUB_STEP_SUMMARY"); path != "" {
		if err := appendStepSummary(path, r, o); err != nil {
			return fmt.Errorf("writing the step summary: %w", err)
		}
	}
	return nil
}

// writeGitHubAnnotations writes as many annotations as GitHub shows, and a notice with the
// number of the others.
func writeGitHubAnnotations(w io.Writer, r *result.Report, o Options) error {
	count, dropped := map[string]int{}, 0
	annotate := func(a annotation) {
		level := "error"
		if a.warning {
			level = "warning"
		}
		if count[level]++; count[level] > githubAnnotationsPerLevel {
			dropped++
		} else {
			fmt.Fprint(w, githubCommand(level, a))
		}
	}

	// Every faulty line gets an annotation before any gets a second.
	for _, again := range []bool{false, true} {
		err := eachWhole(r, func(res result.Result) error {
			for _, a := range annotations(res, o) {
				if a.again == again {
					annotate(a)
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}

	if dropped > 0 {
		fmt.Fprint(w, githubCommand("notice", annotation{
			title: "grade",
			text: o.Lang.T(
				"Not shown here, but in the log: %d more.",
				"Niet hier te zien, maar in het logboek: nog %d.", dropped),
		}))
	}
	return nil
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
	full := false
	err = eachMarkdownSection(r, o, func(section string) {
		if full = full || b.Len()+len(section) >= room; !full {
			b.WriteString(section + "\n")
		}
	})
	if err != nil {
		return err
	}
	if full {
		b.WriteString(cut)
	}
	_, err = f.WriteString(b.String())
	return err
}
