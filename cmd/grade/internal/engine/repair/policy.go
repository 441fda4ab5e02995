package repair

import (
	"go/ast"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// enforcePolicy refuses the imports and directives that reach past the
// language. Called directly, the compiler would accept them.
func (s *Source) enforcePolicy(file *gosrc.File) {
	refuse := func(n ast.Node, why i18n.Text) {
		if !why.IsZero() {
			s.report(file.Position(n.Pos()), "", why)
			s.Failed = true
		}
	}
	for _, spec := range file.Syntax.Imports {
		refuse(spec.Path, s.importRefusal(gosrc.ImportPath(spec)))
	}

	for _, group := range file.Syntax.Comments {
		for _, comment := range group.List {
			refuse(comment, directiveRefusal(comment.Text))
			// The other directives could move lines or break the link.
			text := comment.Text[2:]
			isPragma := strings.HasPrefix(text, "go:") && !strings.HasPrefix(text, "go:build")
			if isPragma || strings.HasPrefix(text, "line ") {
				file.Replace(comment.Slash+2, comment.Slash+3, strings.ToUpper(text[:1]))
			}
		}
	}
}

// directiveRefusal says why a comment is not allowed. It is zero if it is.
func directiveRefusal(comment string) i18n.Text {
	for _, banned := range []string{"//go:embed", "//go:linkname", "//go:cgo_", "//go:wasmimport", "//go:wasmexport"} {
		if strings.HasPrefix(comment, banned) {
			return i18n.T("the directive %s is not allowed in a solution",
				"de directive %s is niet toegelaten in een oplossing",
				strings.Fields(comment)[0])
		}
	}
	return i18n.Text{}
}

// importRefusal says why an import is not allowed. It is zero if it is.
func (s *Source) importRefusal(path string) i18n.Text {
	std := s.repairer.checker.Std()
	switch _, known := slices.BinarySearch(std, path); {
	case path == "C" || path == "runtime/cgo":
		return i18n.T("cgo (import %q) is not allowed in a solution",
			"cgo (import %q) is niet toegelaten in een oplossing", path)
	case !known && path != "unsafe":
		if refusal, ok := s.courseImport(path); ok {
			return refusal
		}
		if nearest := diag.Nearest(path, std); nearest != "" {
			return i18n.T("there is no package %q in the standard library; did you mean %q?",
				"er is geen package %q in de standaardbibliotheek; bedoelde je %q?", path, nearest)
		}
		if others := s.courseImports(); len(others) > 0 {
			return i18n.T("the import of %q is not allowed: besides the standard library, a solution may use only %s",
				"de import van %q is niet toegelaten: naast de standaardbibliotheek mag een oplossing alleen %s gebruiken",
				path, strings.Join(others, ", "))
		}
		return i18n.T("the import of %q is not allowed: a solution may use only the standard library",
			"de import van %q is niet toegelaten: een oplossing mag alleen de standaardbibliotheek gebruiken", path)
	case s.author == Student && !allowed(path, s.repairer.imports):
		return notAllowed(path)
	}
	return i18n.Text{}
}

// allowed applies the exercise's most specific entry, or else the default.
func allowed(path string, imports course.Imports) bool {
	allow, deny := longestCover(path, imports.Allow), longestCover(path, imports.Deny)
	byDefault := longestCover(path, []string{"unsafe", "syscall", "plugin", "os/exec", "net"})
	return allow > deny && allow >= byDefault || deny == 0 && byDefault == 0
}

// longestCover returns the length of the longest entry that is path or a parent of it, or 0.
func longestCover(path string, entries []string) (longest int) {
	for _, entry := range entries {
		if path == entry || strings.HasPrefix(path, entry+"/") {
			longest = max(longest, len(entry))
		}
	}
	return longest
}
