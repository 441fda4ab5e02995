package compile

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"
	"unicode"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/host/toolchain"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// mend reports what the compiler refused, and edits it out of the way.
func (b *build) mend(rejection *toolchain.Rejection) {
	// The compiler's parser is stricter than go/parser in places.
	if i := slices.IndexFunc(rejection.Messages, isSyntaxError); i >= 0 && b.round == 0 {
		b.reportCompiler(rejection.Messages[i], "")
		b.Failed = true
		return
	}
	gone, messages := map[string]bool{}, map[ast.Node]int{}
	mended := false
	for _, m := range rejection.Messages {
		i := slices.IndexFunc(b.drafts, func(d *draft) bool { return d.name == m.Pos.File })
		if i < 0 {
			continue
		}
		faulty := b.drafts[i].declarationAt(b.drafts[i].pos(m.Pos))
		switch messages[faulty]++; {
		case messages[faulty] > maxPerDeclaration:
		case faulty == nil:
			b.explain(m, "")
		default:
			b.mendAt(b.drafts[i], faulty, m, gone)
			mended = true
		}
	}
	for name := range gone {
		b.removed[name] = true
	}
	if !mended {
		b.Failed, b.Reason = true, toolFailure(rejection)
	}
}

func isSyntaxError(m toolchain.Message) bool { return strings.HasPrefix(m.Text, "syntax error: ") }

func toolFailure(rejection *toolchain.Rejection) i18n.Text {
	switch rejection.Limit {
	case toolchain.LimitCPU:
		return i18n.T("Compiling this code takes too long. Look for a huge constant, array or type.",
			"Deze code compileren duurt te lang. Zoek naar een reusachtige constante, array of type.")
	case toolchain.LimitMemory:
		return i18n.T("Compiling this code takes too much memory. Look for a huge constant, array or type.",
			"Deze code compileren vraagt te veel geheugen. Zoek naar een reusachtige constante, array of type.")
	case toolchain.LimitFileSize:
		return i18n.T("The compiled code is too large. Look for a huge array.",
			"De gecompileerde code is te groot. Zoek naar een reusachtige array.")
	}
	first, _, _ := strings.Cut(rejection.Error(), "\n")
	return i18n.T("The code does not compile: %.300s", "De code compileert niet: %.300s", first)
}

// declarationAt returns the least that can be taken out around pos, or nil.
func (d *draft) declarationAt(pos token.Pos) ast.Node {
	i := slices.IndexFunc(d.file.Decls, func(decl ast.Decl) bool { return pos < decl.End() })
	if i < 0 || pos < d.file.Name.End() {
		return nil
	}
	// The constants of a group count on each other's places.
	if g, ok := d.file.Decls[i].(*ast.GenDecl); ok && (g.Tok != token.CONST && len(g.Specs) > 1 || g.Tok == token.IMPORT) {
		if j := slices.IndexFunc(g.Specs, func(spec ast.Spec) bool { return pos < spec.End() }); j >= 0 {
			return g.Specs[j]
		}
	}
	return d.file.Decls[i]
}

func (b *build) mendAt(d *draft, faulty ast.Node, m toolchain.Message, gone map[string]bool) {
	if spec, ok := faulty.(*ast.ImportSpec); ok {
		d.replace(spec.Pos(), spec.Path.Pos(), "_ ")
		// Later, it is the mending that has left an import unused.
		if b.round == 0 && b.Locate(m.Pos).File != "" {
			b.reportCompiler(m, "").Warning = true
		}
		return
	}
	f, isFunction := faulty.(*ast.FuncDecl)
	function := ""
	if isFunction {
		function = gosrc.FuncName(f)
		b.Broken[function] = true
	}
	b.explain(m, function)
	if isFunction && f.Body != nil && d.pos(m.Pos) > f.Body.Lbrace && !strings.Contains(d.source(f.Body), brokenCall) {
		d.stub(f)
		return
	}
	d.remove(faulty)
	for _, name := range declaredNames(faulty) {
		gone[name] = true
	}
	if isFunction {
		b.stubNamesakes(f)
	}
}

// stubNamesakes spoils the other declarations of f's name: which of two the
// student meant is not for the grader to guess.
func (b *build) stubNamesakes(f *ast.FuncDecl) {
	for _, d := range b.drafts {
		for _, decl := range d.file.Decls {
			if other, ok := decl.(*ast.FuncDecl); ok && other != f && other.Body != nil && gosrc.FuncName(other) == gosrc.FuncName(f) {
				d.stub(other)
			}
		}
	}
}

// explain reports a compiler's message, unless mending caused it.
func (b *build) explain(m toolchain.Message, function string) {
	if len(b.Diagnostics) >= maxDiagnostics || b.Locate(m.Pos).File == "" {
		return
	}
	words := strings.FieldsFunc(m.Text, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for _, word := range words {
		for name := range b.removed {
			if name != word && !strings.HasSuffix(name, "."+word) {
				continue
			}
			explained := function == ""
			for _, d := range b.Diagnostics {
				explained = explained || d.Function == function
			}
			if !explained {
				b.report(m.Pos, function, i18n.T("this uses %s, which does not compile", "dit gebruikt %s, dat niet compileert", word))
			}
			return
		}
	}
	b.reportCompiler(m, function)
}
