package repair

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"
	"unicode"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// removeErrors reports what the compiler refused, and edits it out of the way.
// If none of it lies in a declaration that can be edited, the source has failed.
func (s *Source) removeErrors(rejection *Rejection) {
	// The compiler's parser is stricter than go/parser in places.
	if i := slices.IndexFunc(rejection.Messages, isSyntaxError); i >= 0 && s.round == 0 {
		s.reportCompiler(rejection.Messages[i], "")
		s.Failed = true
		return
	}

	gone, messages := map[string]bool{}, map[ast.Node]int{}
	edited := false
	for _, m := range rejection.Messages {
		i := slices.IndexFunc(s.Files, func(file *gosrc.File) bool { return file.Name == m.Pos.File })
		if i < 0 {
			continue
		}
		faulty := declarationAt(s.Files[i], s.Files[i].Pos(m.Pos))
		switch messages[faulty]++; {
		case messages[faulty] > maxPerDeclaration:
		case faulty == nil:
			s.explain(m, "")
		default:
			s.removeError(s.Files[i], faulty, m, gone)
			edited = true
		}
	}

	for name := range gone {
		s.removed[name] = true
	}
	if !edited {
		s.Failed, s.Reason = true, rejection.Reason
	}
}

func isSyntaxError(m Message) bool { return strings.HasPrefix(m.Text, "syntax error: ") }

// declarationAt returns the least that can be taken out around pos, or nil.
func declarationAt(file *gosrc.File, pos token.Pos) ast.Node {
	i := slices.IndexFunc(file.Syntax.Decls, func(decl ast.Decl) bool { return pos < decl.End() })
	if i < 0 || pos < file.Syntax.Name.End() {
		return nil
	}
	// The constants of a group count on each other's places.
	g, ok := file.Syntax.Decls[i].(*ast.GenDecl)
	if ok && (g.Tok != token.CONST && len(g.Specs) > 1 || g.Tok == token.IMPORT) {
		if j := slices.IndexFunc(g.Specs, func(spec ast.Spec) bool { return pos < spec.End() }); j >= 0 {
			return g.Specs[j]
		}
	}
	return file.Syntax.Decls[i]
}

// removeError repairs the declaration in which the compiler found m. An import
// becomes blank, an error in a body breaks that function, and anything else is
// taken out, with its names added to gone.
func (s *Source) removeError(file *gosrc.File, faulty ast.Node, m Message, gone map[string]bool) {
	if spec, ok := faulty.(*ast.ImportSpec); ok {
		file.Replace(spec.Pos(), spec.Path.Pos(), "_ ")
		// Later, it is a repair that has left an import unused.
		if s.round == 0 && s.Locate(m.Pos).File != "" {
			s.reportCompiler(m, "").Warning = true
		}
		return
	}

	f, isFunction := faulty.(*ast.FuncDecl)
	function := ""
	if isFunction {
		function = gosrc.FuncName(f)
		s.Broken[function] = true
	}
	s.explain(m, function)

	if isFunction && f.Body != nil &&
		file.Pos(m.Pos) > f.Body.Lbrace && !strings.Contains(file.Source(f.Body), BrokenCall) {
		stub(file, f)
		return
	}
	file.Remove(faulty)
	for _, name := range gosrc.DeclaredNames(faulty) {
		gone[name] = true
	}
	if isFunction {
		s.stubDuplicates(f)
	}
}

// stubDuplicates breaks the other declarations of f's name: which of two the
// student meant is not for the grader to guess.
func (s *Source) stubDuplicates(f *ast.FuncDecl) {
	for _, file := range s.Files {
		for _, decl := range file.Syntax.Decls {
			other, ok := decl.(*ast.FuncDecl)
			if ok && other != f && other.Body != nil && gosrc.FuncName(other) == gosrc.FuncName(f) {
				stub(file, other)
			}
		}
	}
}

// explain reports a compiler's message, unless an earlier repair caused it.
// It then says so instead, once for each function.
func (s *Source) explain(m Message, function string) {
	if len(s.Diagnostics) >= maxDiagnostics || s.Locate(m.Pos).File == "" {
		return
	}

	words := strings.FieldsFunc(m.Text, func(r rune) bool {
		return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	for _, word := range words {
		for name := range s.removed {
			if name != word && !strings.HasSuffix(name, "."+word) {
				continue
			}
			explained := function == ""
			for _, d := range s.Diagnostics {
				explained = explained || d.Function == function
			}
			if !explained {
				s.report(m.Pos, function, i18n.T("this uses %s, which does not compile",
					"dit gebruikt %s, dat niet compileert", word))
			}
			return
		}
	}
	s.reportCompiler(m, function)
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
