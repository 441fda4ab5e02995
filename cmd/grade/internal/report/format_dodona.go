package report

import (
	"io"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/escape"
)

// A dodonaCommand is one object of a judge's partial output.
type dodonaCommand struct {
	Command     string         `json:"command"`
	Title       string         `json:"title,omitempty"`
	Description *dodonaMessage `json:"description,omitempty"`
	Message     *dodonaMessage `json:"message,omitempty"`
	Expected    *string        `json:"expected,omitempty"`
	Generated   *string        `json:"generated,omitempty"`
	Accepted    *bool          `json:"accepted,omitempty"`
	Status      *dodonaStatus  `json:"status,omitempty"`
	Row         *int           `json:"row,omitempty"`
	Text        string         `json:"text,omitempty"`
	Type        string         `json:"type,omitempty"`
}

// dodonaMessage is text in the format "plain" or "code", both of which Dodona escapes.
type dodonaMessage struct {
	Format      string `json:"format"`
	Description string `json:"description"`
	Permission  string `json:"permission,omitempty"`
}

type dodonaStatus struct {
	Enum  string `json:"enum"`
	Human string `json:"human,omitempty"`
}

// dodonaStream collects the commands of one judgement.
type dodonaStream struct {
	opts     Options
	commands []dodonaCommand
}

func (s *dodonaStream) add(commands ...dodonaCommand) { s.commands = append(s.commands, commands...) }

// message adds text as code. The permission "staff" hides it from students, and "" shows it to
// everyone.
func (s *dodonaStream) message(text, permission string) {
	s.add(dodonaCommand{Command: "append-message", Message: &dodonaMessage{"code", text, permission}})
}

// writeDodona writes a tab for each result, and in it a context for each case.
func writeDodona(w io.Writer, r *result.Report, o Options) error {
	s := dodonaStream{opts: o}
	s.add(dodonaCommand{Command: "start-judgement"})
	for _, res := range r.Results {
		s.tab(res)
	}

	status := dodonaStatus{Enum: worstDodonaStatus(r.Results), Human: totalText(o.Lang, r.Results)}
	if len(r.Results) == 1 {
		status.Human = o.Lang.T("Score: %s", "Score: %s", scoreText(o.Lang, r.Results[0]))
	}
	s.add(dodonaCommand{Command: "close-judgement", Accepted: new(status.Enum == "correct"), Status: &status})

	var b strings.Builder
	for _, command := range s.commands {
		if err := encodeJSON(&b, command, ""); err != nil {
			return err
		}
	}
	// Dodona splits the stream at "} {", inside strings too, and loses the spaces.
	_, err := io.WriteString(w, strings.ReplaceAll(b.String(), " {", `\u0020{`))
	return err
}

// tab adds the overview of r, its annotations, and a tab with its cases.
func (s *dodonaStream) tab(r result.Result) {
	public := ForStudent(r)
	s.message(overview(public, s.opts), "")
	if r.Status == result.StatusError || r.Status == result.StatusMissing {
		return
	}

	for _, a := range annotations(public, s.opts) {
		if a.at.Line > 0 && !a.again { // the tab has them all
			severity := "error"
			if a.warning {
				severity = "warning"
			}
			s.add(dodonaCommand{Command: "annotate-code", Row: new(a.at.Line - 1), Text: a.text, Type: severity})
		}
	}

	s.add(dodonaCommand{Command: "start-tab", Title: escape.Line(title(r))})
	forStaff := verdicts(r, s.opts)
	for i, v := range verdicts(public, s.opts) {
		if v.state != stateSkipped {
			s.context(v, forStaff[i])
		}
	}
	s.add(dodonaCommand{Command: "close-tab"})
}

// context adds one case. v is what students may see of it, and forStaff is the same case with
// any hidden details.
func (s *dodonaStream) context(v, forStaff verdict) {
	accepted := new(v.state == statePassed)
	name := v.name + " (" + fraction(s.opts.Lang, v.Score, v.MaxScore) + ")"
	s.add(dodonaCommand{Command: "start-context"},
		dodonaCommand{Command: "start-testcase", Description: &dodonaMessage{Format: "plain", Description: name}})

	if f := v.Failure; f != nil && f.Want != nil && f.Got != nil && f.Want.Aspect == f.Got.Aspect &&
		f.Want.Match == course.Equals {
		status := &dodonaStatus{Enum: dodonaEnum(v.Status)}
		s.add(dodonaCommand{Command: "start-test", Expected: dodonaText(f.Want)},
			dodonaCommand{Command: "close-test", Generated: dodonaText(f.Got), Status: status})
	}
	if v.detail != "" {
		s.message(v.detail, "")
	}
	if forStaff.Hidden && forStaff.Failure != nil {
		s.message(forStaff.detail, "staff")
	}

	s.add(dodonaCommand{Command: "close-testcase", Accepted: accepted},
		dodonaCommand{Command: "close-context", Accepted: accepted})
}

// dodonaText returns the text of o for Dodona's comparison. It drops an output's last line
// end, which is optional and which Dodona would show as a difference.
func dodonaText(o *result.Outcome) *string {
	if o.Aspect == result.AspectOutput {
		return new(escape.Text(strings.TrimSuffix(o.Text, "\n")))
	}
	return new(escape.Text(o.Text))
}

// dodonaEnum returns Dodona's name for a status.
func dodonaEnum(status result.CaseStatus) string {
	switch status {
	case result.Passed, result.Skipped:
		return "correct"
	case result.OutputLimit:
		return "output limit exceeded"
	case result.Panic, result.Crash, result.DataRace:
		return "runtime error"
	case result.CompileError:
		return "compilation error"
	case result.MemoryLimit:
		return "memory limit exceeded"
	case result.Timeout:
		return "time limit exceeded"
	default:
		return "wrong"
	}
}

// worstDodonaStatus returns the status of the whole judgement, which is that of the worst
// case.
func worstDodonaStatus(results []result.Result) string {
	bestToWorst := []result.CaseStatus{
		result.Passed, result.Wrong, result.OutputLimit, result.Panic, result.Crash, result.DataRace,
		result.CompileError, result.MemoryLimit, result.Timeout,
	}

	worst := 0
	for _, r := range results {
		if r.Status == result.StatusError {
			return "internal error"
		}
		if r.Status != result.StatusPassed {
			worst = max(worst, slices.Index(bestToWorst, result.Wrong))
		}
		for _, c := range r.Cases {
			worst = max(worst, slices.Index(bestToWorst, c.Status))
		}
	}
	return dodonaEnum(bestToWorst[worst])
}
