package repair

import (
	"fmt"
	"go/token"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/i18n"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

const (
	maxDiagnostics = 50
	// maxPerDeclaration leaves room to say what is wrong with the others.
	maxPerDeclaration = 10
)

// report adds a diagnostic, and returns it to be filled in further.
func (s *Source) report(pos diag.Pos, function string, message i18n.Text) *result.Diagnostic {
	if len(s.Diagnostics) >= maxDiagnostics {
		return &result.Diagnostic{}
	}
	d := result.Diagnostic{Location: s.Locate(pos), Message: message}
	d.Function = function
	s.Diagnostics = append(s.Diagnostics, d)
	return &s.Diagnostics[len(s.Diagnostics)-1]
}

// reportCompiler is report for a compiler's message. Its help follows in [Source.advise].
func (s *Source) reportCompiler(m Message, function string) *result.Diagnostic {
	if len(s.Diagnostics) < maxDiagnostics {
		s.unadvised = append(s.unadvised, unadvised{len(s.Diagnostics), m})
	}
	return s.report(m.Pos, function, i18n.Verbatim(s.plainText(m)))
}

var fileMention = lazyregexp.New(`\S*\b\d+\.go:`)

// plainText returns a message without the grader's own names for packages, functions and files.
func (s *Source) plainText(m Message) string {
	const longest = 1000
	text := strings.ReplaceAll(s.Unqualified(m.Text[:min(len(m.Text), longest)]), plan.OwnPrefix, "")
	return fileMention().ReplaceAllStringFunc(text, func(mention string) string {
		return s.Locate(diag.Pos{File: path.Base(strings.TrimSuffix(mention, ":")), Line: 1}).File + ":"
	})
}

// Locate returns the student's line at a place in a compiled file. It is the
// zero Location for code that the grader added.
func (s *Source) Locate(pos diag.Pos) result.Location {
	for i, file := range s.Submission.Files {
		if pos.File != diskName(i) {
			continue
		}
		lines := strings.Split(string(file.Data), "\n")
		if pos.Line < 1 || pos.Line > len(lines) {
			break
		}

		const longest = 300
		line := lines[pos.Line-1]
		pos.File = filepath.ToSlash(filepath.Join(s.Submission.Dir, file.Name))
		return result.Location{Pos: pos, Source: strings.ToValidUTF8(line[:min(len(line), longest)], "")}
	}
	return result.Location{}
}

// Unqualified takes the package's import path out of a compiler's message: it
// is the grader's own, and differs from run to run.
func (s *Source) Unqualified(message string) string {
	return strings.NewReplacer(strconv.Quote(s.Path)+".", "", s.Path+".", "").Replace(message)
}

// LocatePos is [Source.Locate] for a position in s.Checked.
func (s *Source) LocatePos(pos token.Pos) result.Location { return s.Locate(s.position(pos)) }

func (s *Source) position(pos token.Pos) diag.Pos { return gosrc.Pos(s.fset.PositionFor(pos, false)) }

// diskName keeps a student's file names away from the file system and the tools.
func diskName(index int) string { return fmt.Sprint(index, ".go") }
