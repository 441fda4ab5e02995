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

// compilerHelp explains a compiler's message about line to a beginner.
func compilerHelp(message, line string) i18n.Text {
	has := func(part string) bool { return strings.Contains(message, part) }
	if name, ok := strings.CutPrefix(message, "undefined: "); ok {
		return undefinedHelp(name, line)
	}
	switch {
	case has("declared and not used"):
		return i18n.T("Go refuses a variable that is never read. Use it, remove it, or call it _.",
			"Go weigert een variabele die je nooit leest. Gebruik ze, verwijder ze of noem ze _.")
	case has("imported") && has("and not used"):
		return i18n.T("Go refuses an import that you do not use: remove it.",
			"Go weigert een import die je niet gebruikt: verwijder hem.")
	case has("missing return"):
		return i18n.T("Every way through the function must end in a return, also when no if or case applies.",
			"Elke weg door de functie moet eindigen met een return, ook als geen enkele if of case van toepassing is.")
	case has("byte") && has("rune"):
		return byteHelp()
	case has("rune literal"), has("mismatched types") && has("untyped string") && (has("rune") || has("byte")):
		return i18n.T(`In Go, 'a' is one character and "abc" is a string.`,
			`In Go is 'a' één teken en "abc" een string.`)
	case has("not enough return values"), has("too many return values"):
		return i18n.T(
			"A return gives exactly the values that the function's first line lists. "+
				"Without an error, that one is nil.",
			"Een return geeft precies de waarden die de eerste regel van de functie opsomt. "+
				"Is er geen fout, geef dan nil als error.")
	case has("assignment mismatch"):
		return i18n.T("Give each result a variable on the left, or _ for one that you do not need.",
			"Geef elk resultaat links een variabele, of _ als je het niet nodig hebt.")
	case has("no new variables"):
		return i18n.T(":= makes a new variable; = changes one that exists.",
			":= maakt een nieuwe variabele; = wijzigt een bestaande.")
	case has("newline in string"), has("string not terminated"), has("string literal not terminated"):
		return i18n.T("This text has no closing quote.", "Bij deze tekst ontbreekt het sluitende aanhalingsteken.")
	case has("syntax error"):
		return syntaxHelp(message, line)
	}
	return i18n.Text{}
}

func byteHelp() i18n.Text {
	return i18n.T(
		"s[i] is a byte, not a rune. Convert it with rune(s[i]), or walk the string with for _, c := range s.",
		"s[i] is een byte, geen rune. Zet hem om met rune(s[i]), of overloop de string met for _, c := range s.")
}

// undefinedHelp guesses why name, which stands on line, is undefined.
func undefinedHelp(name, line string) i18n.Text {
	inGo := map[string]string{
		"True": "true", "False": "false", "None": "nil", "null": "nil", "str": "string", "float": "float64",
	}[name]
	packages := []string{
		"bufio", "cmp", "errors", "fmt", "maps", "math", "os", "slices", "sort", "strconv", "strings", "sync", "time",
		"unicode",
	}

	switch {
	case inGo != "":
		return i18n.T("In Go, %s is written %s.", "In Go schrijf je %s als %s.", name, inGo)
	case slices.Contains(packages, name):
		return i18n.T("Add import %q at the top of the file, under the package line.",
			"Zet import %q bovenaan in het bestand, onder de package-regel.", name)
	case strings.HasPrefix(strings.TrimSpace(line), name+" = "):
		return i18n.T("Make a new variable with %s := …; = only changes one that exists.",
			"Een nieuwe variabele maak je met %s := …; = wijzigt alleen een bestaande.", name)
	}
	return i18n.T(
		"Check the spelling and the capitals of %s. A variable exists only inside the braces where it was made.",
		"Kijk de spelling en de hoofdletters van %s na. "+
			"Een variabele bestaat alleen binnen de accolades waarin je ze maakte.",
		name)
}

// syntaxHelp guesses the cause of a syntax error on line.
func syntaxHelp(message, line string) i18n.Text {
	word, _, _ := strings.Cut(strings.TrimLeft(line, "} \t"), " ")
	inGo := map[string]string{"while": "for", "elif": "else if", "def": "func", "#": "//"}[word]
	switch {
	case inGo != "":
		return i18n.T("In Go, %s is written %s.", "In Go schrijf je %s als %s.", word, inGo)
	case strings.Contains(message, "unexpected EOF") && !strings.Contains(message, "expected )"):
		return i18n.T("A closing } is missing somewhere above.", "Ergens hierboven ontbreekt een sluitende }.")
	case strings.Contains(message, "unexpected keyword else"), strings.Contains(message, "newline before {"):
		return i18n.T("In Go, { and else stay on the line before: } else {",
			"In Go blijven { en else op de regel ervoor: } else {")
	}
	return i18n.T("Look at this line and the one before it: is a bracket, brace, comma or quote missing or too many?",
		"Bekijk deze regel en de regel ervoor: "+
			"staat er een haakje, accolade, komma of aanhalingsteken te veel of te weinig?")
}

// signatureHelp explains the likeliest reason why found is not the wanted signature.
func signatureHelp(wanted, found *types.Signature) i18n.Text {
	if found.Results().Len() == 0 && wanted.Results().Len() > 0 {
		return i18n.T("The function must return its answer, not print it.",
			"De functie moet haar antwoord teruggeven met return, niet afdrukken.")
	}
	for i := range min(wanted.Params().Len(), found.Params().Len()) {
		if types.Identical(wanted.Params().At(i).Type(), types.Typ[types.Rune]) &&
			types.Identical(found.Params().At(i).Type(), types.Typ[types.Byte]) {
			return byteHelp()
		}
	}
	return i18n.T("Keep the function's first line as the skeleton has it.",
		"Laat de eerste regel van de functie zoals ze in de startcode staat.")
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
