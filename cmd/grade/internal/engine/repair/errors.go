package repair

import (
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strings"
	"unicode"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// removeErrors reports what the compiler refused, and edits it out of the way.
// If none of it lies in a declaration that can be edited, the source has failed.
func (s *Source) removeErrors(rejection *Rejection) {
	if s.mendOthers(rejection) {
		return
	}
	// The compiler's parser is stricter than go/parser in places.
	if i := slices.IndexFunc(rejection.Messages, isSyntaxError); i >= 0 && s.round == 0 {
		s.reportCompiler(rejection.Messages[i], "")
		s.Failed = true
		return
	}

	earlier, messages := maps.Clone(s.removed), map[ast.Node]int{}
	asWritten := !s.repaired && len(s.Altered) == 0
	for _, m := range rejection.Messages {
		file := s.fileOf(m)
		if file == nil {
			continue
		}
		faulty := partAt(file, file.Pos(m.Pos))
		spec, isImport := faulty.node.(*ast.ImportSpec)
		switch messages[faulty.node]++; {
		case messages[faulty.node] > maxPerDeclaration:
		case faulty.node == nil:
			s.explain(m, "", earlier)
		case isImport:
			file.Replace(spec.Pos(), spec.Path.Pos(), "_ ")
			if name := gosrc.ImportName(spec); gosrc.ImportedAs(file.Syntax, name) != gosrc.ImportPath(spec) {
				s.refused[name] = true // it names two packages
			}
			// Otherwise it may be an edit that has left the import unused.
			if asWritten && s.Locate(m.Pos).File != "" {
				s.reportCompiler(m, "").Warning = true
			}
		default:
			function := ""
			if f := faulty.function(); f != nil {
				function = gosrc.FuncName(f)
			}
			s.explain(m, function, earlier)
			s.takeOut(faulty, file.Pos(m.Pos))
		}
	}

	s.repaired = true
	if !s.edited(len(s.Files)) {
		s.Failed, s.Reason = true, rejection.Reason
	}
}

func isSyntaxError(m Message) bool { return strings.HasPrefix(m.Text, "syntax error: ") }

// fileOf returns the file that m is about, or nil.
func (s *Source) fileOf(m Message) *gosrc.File {
	if i := slices.IndexFunc(s.Files, func(file *gosrc.File) bool { return file.Name == m.Pos.File }); i >= 0 {
		return s.Files[i]
	}
	return nil
}

// partAt returns the part or the import that pos lies in, or else the next. Its node is
// nil if there is none.
func partAt(file *gosrc.File, pos token.Pos) part {
	if pos < file.Syntax.Name.End() {
		return part{}
	}
	for _, spec := range file.Syntax.Imports {
		if pos < spec.End() {
			return part{file: file, node: spec}
		}
	}
	for p := range partsOf(file) {
		if pos < p.node.End() {
			return p
		}
	}
	return part{}
}

// takeOut edits p out of the way, because of a fault at pos. A fault in a body breaks
// that function; any other removes the declaration.
func (s *Source) takeOut(p part, pos token.Pos) {
	f := p.function()
	if f != nil {
		s.Broken[gosrc.FuncName(f)] = true
		if f.Body != nil && pos > f.Body.Lbrace && !strings.Contains(p.file.Source(f.Body), BrokenCall) {
			stub(p.file, f)
			return
		}
	}

	switch {
	case f != nil && p.isAnonymous():
		// Every case starts with init, so none may go on without it.
		p.file.Replace(f.Pos(), f.End(), "func init() {"+stubBody("init")+"}")
	case f == nil && s.repeats(p):
		p.remove()
	default:
		s.remove(p)
		s.takeOutNamesakes(p)
	}
}

// remove takes out the whole of p, and records what is lost with it.
func (s *Source) remove(p part) {
	p.remove()
	own := slices.Contains(s.handedIn(), p.file)
	for _, name := range p.names() {
		s.removed[name] = true
		if own {
			s.refused[name] = true
		}
	}
	s.Irregular = s.Irregular || !own
	if p.runsAtStart() {
		s.neverRun = append(s.neverRun, part{new(*p.file), p.decl, p.node})
	}
}

// repeats reports whether p is a copy of an earlier declaration, and so adds nothing.
func (s *Source) repeats(p part) bool {
	for other := range partsOf(s.Files...) {
		if other == p {
			break
		}
		if !p.isAnonymous() && sameCode(other, p) {
			return true
		}
	}
	return false
}

// takeOutNamesakes breaks the student's other declarations of p's names: which of two
// they meant is not for the grader to guess.
func (s *Source) takeOutNamesakes(p part) {
	if !slices.Contains(s.handedIn(), p.file) {
		return
	}
	for other := range partsOf(s.handedIn()...) {
		shared := slices.ContainsFunc(other.names(), func(name string) bool { return slices.Contains(p.names(), name) })
		switch f := other.function(); {
		case other == p || !shared:
		case f != nil && f.Body != nil:
			s.Broken[gosrc.FuncName(f)] = true
			stub(other.file, f)
		default:
			s.remove(other)
		}
	}
}

// explain reports a compiler's message, unless it comes from the earlier removal of a
// name. It then says so instead, once for each function.
func (s *Source) explain(m Message, function string, removed map[string]bool) {
	if len(s.Diagnostics) >= maxDiagnostics || s.Locate(m.Pos).File == "" {
		return
	}

	for _, word := range wordsOf(m.Text) {
		for name := range removed {
			switch {
			case name != word && !strings.HasSuffix(name, "."+word):
				continue
			case s.unset[word]:
				s.reportOnce(m.Pos, function, needsStartUp())
			default:
				s.reportOnce(m.Pos, function, usesBroken(word))
			}
			return
		}
	}
	s.reportCompiler(m, function)
}

// reportOnce is report for a function of the student's about which nothing was said yet.
func (s *Source) reportOnce(pos diag.Pos, function string, message i18n.Text) {
	said := slices.ContainsFunc(s.Diagnostics, func(d result.Diagnostic) bool { return d.Function == function })
	if function != "" && !said && s.Locate(pos).File != "" {
		s.report(pos, function, message)
	}
}

func wordsOf(message string) []string {
	return strings.FieldsFunc(message, func(r rune) bool {
		return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

// reportSyntax reports the first syntax error of each file. It prefers the
// compiler's words, which the student's editor shows too.
func (s *Source) reportSyntax(rejection *Rejection) {
	for _, e := range s.syntaxErrors {
		message := Message{Pos: gosrc.Pos(e.Pos), Text: "syntax error: " + e.Msg}
		// Only a file's first: the others mostly follow from it.
		i := slices.IndexFunc(rejection.Messages, func(m Message) bool { return m.Pos.File == e.Pos.Filename })
		switch {
		case i >= 0 && !strings.Contains(rejection.Messages[i].Text, "could not import"):
			message = rejection.Messages[i]
		case i < 0 && len(s.syntaxErrors) > 1 && slices.ContainsFunc(rejection.Messages, isSyntaxError):
			continue // the compiler knows this file's syntax, and refuses another's
		}
		s.reportCompiler(message, "")
	}
}
