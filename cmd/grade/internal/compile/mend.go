package compile

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"
	"unicode"

	"example.com/grade/cmd/grade/internal/i18n"
	"example.com/grade/cmd/grade/internal/toolchain"
)

// mend reports what the compiler refused, and edits it out of the way.
func (b *build) mend(rejection *toolchain.Rejection) {
	gone := map[string]bool{}
	mended := false
	for _, m := range rejection.Messages {
		if i := slices.IndexFunc(b.drafts, func(d *draft) bool { return d.name == m.Pos.File }); i >= 0 {
			mended = b.mendAt(b.drafts[i], m, gone) || mended
		}
	}
	for name := range gone {
		b.removed[name] = true
	}
	if !mended {
		b.Failed, b.Reason = true, toolFailure(rejection)
	}
}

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

func (b *build) mendAt(d *draft, m toolchain.Message, gone map[string]bool) bool {
	pos := d.pos(m.Pos)
	i := slices.IndexFunc(d.file.Decls, func(decl ast.Decl) bool { return pos < decl.End() })
	if i < 0 || pos < d.file.Name.End() {
		b.explain(m, "")
		return false
	}
	var faulty ast.Node = d.file.Decls[i]
	// The constants of a group count on each other's places.
	if g, ok := faulty.(*ast.GenDecl); ok && g.Tok != token.CONST && len(g.Specs) > 1 || ok && g.Tok == token.IMPORT {
		if j := slices.IndexFunc(g.Specs, func(spec ast.Spec) bool { return pos < spec.End() }); j >= 0 {
			faulty = g.Specs[j]
		}
	}
	if spec, ok := faulty.(*ast.ImportSpec); ok {
		d.replace(spec.Pos(), spec.Path.Pos(), "_ ")
		// Later, it is the mending that has left an import unused.
		if b.round == 0 && b.Locate(m.Pos).File != "" {
			b.reportCompiler(m, "").Warning = true
		}
		return true
	}
	f, isFunction := faulty.(*ast.FuncDecl)
	function := ""
	if isFunction {
		function = functionName(f)
		b.Broken[function] = true
	}
	b.explain(m, function)
	if isFunction && f.Body != nil && pos > f.Body.Lbrace && !strings.Contains(d.source(f.Body), brokenCall) {
		d.stub(f)
		return true
	}
	d.remove(faulty)
	for _, name := range declaredNames(faulty) {
		gone[name] = true
	}
	if isFunction {
		b.stubNamesakes(f)
	}
	return true
}

// stubNamesakes spoils the other declarations of f's name: which of two the
// student meant is not for the grader to guess.
func (b *build) stubNamesakes(f *ast.FuncDecl) {
	for _, d := range b.drafts {
		for _, decl := range d.file.Decls {
			if other, ok := decl.(*ast.FuncDecl); ok && other != f && other.Body != nil && functionName(other) == functionName(f) {
				d.stub(other)
			}
		}
	}
}

// explain reports a compiler's message, unless mending caused it.
func (b *build) explain(m toolchain.Message, function string) {
	if b.Locate(m.Pos).File == "" {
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
