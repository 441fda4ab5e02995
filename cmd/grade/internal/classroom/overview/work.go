package overview

import (
	"cmp"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/report"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// work is a student's code and feedback on one exercise, as the page shows it.
type work struct {
	Files    []sourceFile `json:"files,omitempty"`
	Problem  string       `json:"problem,omitempty"` // why there are no files
	Feedback string       `json:"feedback"`
	// Failures has the cases that failed, by their index.
	Failures map[int]*failedCase `json:"failures,omitempty"`
}

// failedCase is why a case failed, and the line to look at for it.
type failedCase struct {
	Text string `json:"text"`
	File int    `json:"file"` // an index in the work's Files
	Line int    `json:"line"` // 0 if it is not known
}

type sourceFile struct {
	Name  string           `json:"name"`
	Text  string           `json:"text"`
	Notes map[int][]string `json:"notes,omitempty"` // by line
}

// workOf tells of code that cannot be read rather than fail: the rest of the
// page is still right.
func (p Page) workOf(r *result.Result) *work {
	if r == nil {
		return nil
	}
	mask := func(text string) string { return text }
	if p.Mask != nil {
		mask = func(text string) string { return p.Mask(r, text) }
	}
	w := &work{Feedback: mask(p.Feedback(*r))}
	if r.Status == result.StatusMissing {
		return w
	}
	files, err := p.Sources(r)
	if err != nil {
		w.Problem = "The code could not be read: " + err.Error()
	}
	w.Files = annotate(files, r)

	w.Failures = map[int]*failedCase{}
	for i, c := range r.Cases {
		if !isFailure(c) || !wasGraded(r) {
			continue
		}
		var text strings.Builder
		_ = report.Failure(&text, *r, i, report.Options{ShowHidden: true}) // r has that case
		w.Failures[i] = &failedCase{Text: mask(text.String())}
		pos := placeOf(r, c)
		if file := fileAt(w.Files, pos); file >= 0 {
			w.Failures[i].File, w.Failures[i].Line = file, pos.Line
		}
	}

	for i := range w.Files {
		w.Files[i].Name = mask(w.Files[i].Name)
		for _, notes := range w.Files[i].Notes {
			for k, note := range notes {
				notes[k] = mask(note)
			}
		}
	}
	return w
}

// annotate notes each diagnostic and each failure at its line.
func annotate(files []course.File, r *result.Result) []sourceFile {
	out := make([]sourceFile, len(files))
	for i, file := range files {
		out[i] = sourceFile{Name: file.Name, Text: string(file.Data), Notes: map[int][]string{}}
	}
	mark := func(pos diag.Pos, text string) {
		if i := fileAt(out, pos); i >= 0 && pos.Line > 0 && !slices.Contains(out[i].Notes[pos.Line], text) {
			out[i].Notes[pos.Line] = append(out[i].Notes[pos.Line], text)
		}
	}
	for _, d := range r.Diagnostics {
		mark(d.Pos, d.Message.EN)
	}
	for _, c := range r.Cases {
		if c.Failure != nil && c.Status != result.CompileError {
			mark(placeOf(r, c), lineNote(c))
		}
	}
	return out
}

// placeOf returns where c went wrong if that is known, else the function most likely at fault.
// It is zero if there is no such place.
func placeOf(r *result.Result, c result.Case) diag.Pos {
	f := cmp.Or(c.Failure, &result.Failure{})
	if d := firstError(r, c); d != nil && c.Status == result.CompileError {
		return d.Pos
	}
	if len(f.Trace) > 0 {
		return f.Trace[0].Pos
	}
	return cmp.Or(f.Suspect, f.Declaration, &result.Location{}).Pos
}

// lineNote says in one line how a case failed.
func lineNote(c result.Case) string {
	const room = 120
	f := c.Failure
	message := cmp.Or(f.Message.EN, string(c.Status))
	if first, _, _ := strings.Cut(f.Log, "\n"); first != "" && len(first) <= room {
		message = first
	}
	if c.Status == result.NotImplemented {
		return message // the same for all its cases, so it is told once
	}
	if f.Call != "" && isValue(f.Want) && isValue(f.Got) && len(f.Call)+len(f.Want.Text)+len(f.Got.Text) <= room {
		return f.Call + " gave " + f.Got.Text + ", not " + f.Want.Text
	}
	return c.Name + ": " + message
}

func isValue(o *result.Outcome) bool { return o != nil && o.Aspect == result.AspectValue }

// fileAt returns the index of the file that pos names, which may have a folder before it, or -1.
func fileAt(files []sourceFile, pos diag.Pos) int {
	found := -1
	name := "/" + strings.ReplaceAll(pos.File, `\`, "/")
	for i, file := range files {
		if strings.HasSuffix(name, "/"+file.Name) && (found < 0 || len(file.Name) > len(files[found].Name)) {
			found = i
		}
	}
	return found
}
