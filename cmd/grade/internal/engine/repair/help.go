package repair

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// signatureHelp explains the likeliest reason why found is not the wanted signature.
func signatureHelp(wanted, found *types.Signature) i18n.Text {
	if found.Results().Len() == 0 && wanted.Results().Len() > 0 {
		return i18n.T("Add the result's type. The function must return its answer, not print it.",
			"Voeg het type van het resultaat toe. De functie moet het antwoord teruggeven met return, niet afdrukken.")
	}
	for i := range min(wanted.Params().Len(), found.Params().Len()) {
		if types.Identical(wanted.Params().At(i).Type(), types.Typ[types.Rune]) &&
			types.Identical(found.Params().At(i).Type(), types.Typ[types.Byte]) {
			return i18n.T(
				"s[i] is a byte, not a rune. Convert it with rune(s[i]), or walk the string with for _, c := range s.",
				"s[i] is een byte, geen rune. Zet hem om met rune(s[i]), "+
					"of doorloop de string met for _, c := range s.")
		}
	}
	return i18n.T("Keep the function's first line as the skeleton has it.",
		"Laat de eerste regel van de functie zoals die in de startcode staat.")
}

// misspelling returns the one of own that is most likely meant to be name.
func misspelling(name string, own []string) string {
	bare := func(s string) string { return strings.ReplaceAll(s[strings.LastIndexByte(s, '.')+1:], "_", "") }
	candidates := make([]string, len(own))
	for i, candidate := range own {
		candidates[i] = bare(candidate)
	}
	if i := slices.Index(candidates, diag.Nearest(bare(name), candidates)); i >= 0 {
		return own[i]
	}
	return ""
}

func renameHelp(found, name string) i18n.Text {
	if strings.Contains(name, ".") != strings.Contains(found, ".") {
		return i18n.T("You wrote %s. Mind the receiver: copy the function's first line from the skeleton.",
			"Je schreef %s. Let op de receiver: neem de eerste regel van de functie over uit de startcode.", found)
	}
	return i18n.T("You wrote %s: rename it to %s. In Go, capitals matter, and a name that others use starts with one.",
		"Je schreef %s: hernoem die naar %s. "+
			"In Go tellen hoofdletters, en een naam die anderen gebruiken begint met een hoofdletter.",
		found, name)
}

// LostChange explains that one of the named methods changes only a copy of its
// receiver, where the skeleton has a pointer. It is zero if none does.
func (s *Source) LostChange(methods []string) i18n.Text {
	for _, name := range methods {
		f := s.Checked.Declaration(name)
		asked, _, _ := strings.Cut(s.repairer.skeletonFunction(name), ")")
		if f == nil || f.Recv == nil || len(f.Recv.List[0].Names) == 0 || !strings.Contains(asked, "*") {
			continue
		}
		receiver, _ := s.Checked.Info.Defs[f.Recv.List[0].Names[0]].(*types.Var)
		if !isPointer(receiver) && assigns(s.Checked.Info, f, receiver) {
			typ, _, _ := strings.Cut(name, ".")
			return i18n.T("%s has a value receiver, so it changes only a copy. Write (%s *%s) to keep the change.",
				"%s heeft een value receiver en wijzigt dus alleen een kopie. "+
					"Schrijf (%s *%s) om de wijziging te bewaren.",
				name, receiver.Name(), typ)
		}
	}
	return i18n.Text{}
}

// assigns reports whether f assigns to v or to one of its fields.
func assigns(info *types.Info, f *ast.FuncDecl, v *types.Var) bool {
	for n := range ast.Preorder(f) {
		if _, address := n.(*ast.UnaryExpr); address {
			continue
		}
		for _, target := range gosrc.Modified(n) {
			if field, ok := target.(*ast.SelectorExpr); ok {
				target = field.X
			}
			if id, ok := target.(*ast.Ident); ok && v != nil && info.Uses[id] == v {
				return true
			}
		}
	}
	return false
}
