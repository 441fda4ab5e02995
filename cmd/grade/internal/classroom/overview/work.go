package overview

import (
	"cmp"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// work is a student's code and feedback on one exercise, as the page shows it.
type work struct {
	Files    []sourceFile `json:"files,omitempty"`
	Problem  string       `json:"problem,omitempty"` // why there are no files
	Feedback string       `json:"feedback"`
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
	w := &work{Feedback: p.Feedback(*r)}
	if r.Status == result.StatusMissing {
		return w
	}
	files, err := p.Sources(r)
	if err != nil {
		w.Problem = "The code could not be read: " + err.Error()
		return w
	}
	w.Files = annotate(files, r)
	return w
}

// annotate notes each failure at its line: where it happened if that is known,
// else at the function that gave the wrong answer.
func annotate(files []course.File, r *result.Result) []sourceFile {
	out := make([]sourceFile, len(files))
	for i, file := range files {
		out[i] = sourceFile{Name: file.Name, Text: string(file.Data), Notes: map[int][]string{}}
	}
	mark := func(pos diag.Pos, text string) {
		if file := fileAt(out, pos); file != nil && pos.Line > 0 && !slices.Contains(file.Notes[pos.Line], text) {
			file.Notes[pos.Line] = append(file.Notes[pos.Line], text)
		}
	}
	for _, d := range r.Diagnostics {
		mark(d.Pos, d.Message.EN)
	}
	for _, c := range r.Cases {
		f := c.Failure
		if f == nil || c.Status == result.CompileError {
			continue
		}
		text := lineNote(c)
		if len(f.Trace) > 0 {
			mark(f.Trace[0].Pos, text)
		} else if f.Declaration != nil {
			mark(f.Declaration.Pos, text)
		}
	}
	return out
}

// lineNote says in one line how a case failed.
func lineNote(c result.Case) string {
	const room = 120
	f := c.Failure
	message := cmp.Or(f.Message.EN, string(c.Status))
	if c.Status == result.NotImplemented {
		return message // the same for all its cases, so it is told once
	}
	if f.Call != "" && isValue(f.Want) && isValue(f.Got) && len(f.Call)+len(f.Want.Text)+len(f.Got.Text) <= room {
		return f.Call + " gave " + f.Got.Text + ", not " + f.Want.Text
	}
	return c.Name + ": " + message
}

func isValue(o *result.Outcome) bool { return o != nil && o.Aspect == result.AspectValue }

// fileAt finds the file that pos names, which may have a folder before it.
func fileAt(files []sourceFile, pos diag.Pos) *sourceFile {
	var found *sourceFile
	name := "/" + strings.ReplaceAll(pos.File, `\`, "/")
	for i := range files {
		file := &files[i]
		if strings.HasSuffix(name, "/"+file.Name) && (found == nil || len(file.Name) > len(found.Name)) {
			found = file
		}
	}
	return found
}
