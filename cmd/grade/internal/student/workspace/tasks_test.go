package workspace

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/report"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

func TestTaskReadsTheReportThatItAsksFor(t *testing.T) {
	var file struct {
		Tasks []struct {
			Args           []string
			ProblemMatcher struct {
				Pattern struct {
					Regexp                                string
					File, Line, Column, Severity, Message int
				}
			}
		}
	}
	if err := json.Unmarshal(tasks, &file); err != nil {
		t.Fatal(err)
	}
	args, p := file.Tasks[0].Args, file.Tasks[0].ProblemMatcher.Pattern

	at := result.Location{Pos: diag.Pos{File: "C:/mijn map/a.go", Line: 3, Col: 8}, Source: `"é" + x`}
	r := result.Result{Exercise: "a", Status: result.StatusFailed, Diagnostics: []result.Diagnostic{
		{Location: at, Message: i18n.Verbatim("b.go:1:2: error: x"), Warning: true},
	}}
	var out strings.Builder
	err := report.Write(&out, args[len(args)-1], &result.Report{Results: []result.Result{r}}, report.Options{Lang: i18n.Dutch})
	if err != nil {
		t.Fatal(err)
	}

	var got []string
	for _, m := range regexp.MustCompile("(?m)"+p.Regexp).FindAllStringSubmatch(out.String(), -1) {
		got = append(got, m[p.File], m[p.Line], m[p.Column], m[p.Severity], m[p.Message])
	}
	if want := []string{"C:/mijn map/a.go", "3", "7", "warning", "b.go:1:2: error: x"}; !slices.Equal(got, want) {
		t.Errorf("the task reads %q, want %q, in:\n%s", got, want, &out)
	}
}
