package advice

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"

	"example.com/grade/cmd/grade/internal/text/i18n"
)

const (
	undefined = "undefined: $x"
	unused    = "declared and not used: $x"
)

// scopeRules are about where variables are made, and how long they last.
func scopeRules() []rule {
	innerHelp := i18n.T(
		"A variable exists only inside the braces where it is made, and $x is made on line $made. To use it after "+
			"them, declare it before them with var $x $type, and give it its value with =.",
		"Een variabele bestaat alleen binnen de accolades waarin je die maakt, en $x maak je op regel $made. Om die "+
			"erna te gebruiken, declareer je die ervoor met var $x $type, en geef je de waarde met =.")
	starHelp := i18n.T(
		"Unlike Python, Go cannot unpack with *. Take the element and the rest apart: $fix.",
		"Anders dan Python kan Go niet uitpakken met *. Neem het element en de rest apart: $fix.")
	againHelp := i18n.T(
		":= and var make a new variable. To change one that exists, write =.",
		":= en var maken een nieuwe variabele. Om een bestaande te wijzigen, schrijf je =.")

	return []rule{
		{when: "undefined: self", with: inFunctionWithSelf, help: selfHelp()},
		{when: "self.$name undefined (type ‹$type›", with: both(not(isOwnStruct), inFunctionWithSelf), help: selfHelp()},
		{when: "…", match: "^ $k, *$v := $y $end", write: "$k, $v := $y[0], $y[1:]", help: starHelp},
		{when: "…", match: "^ $k, *$v = $y $end", write: "$k, $v := $y[0], $y[1:]", needs: compiles, help: starHelp},
		{when: "…", match: "^ *$k, $v := $y $end", write: "$k, $v := $y[:len($y)-1], $y[len($y)-1]", help: starHelp},
		{when: undefined, with: starredAbove, help: i18n.T(
			"$x was never made: Go cannot unpack with the * on line $made.",
			"$x is nooit gemaakt: Go kan niet uitpakken met de * op regel $made.")},

		{when: unused, with: usedInError, help: followsHelp()},
		{when: unused, with: shadows, write: "=", help: i18n.T(
			":= makes a second $x here, which hides the one of line $made and ends with this block. "+
				"To change the first, write $x = ….",
			":= maakt hier een tweede $x, die de $x van regel $made verbergt en met dit blok verdwijnt. "+
				"Om de eerste te "+
				"wijzigen, schrijf je $x = ….")},
		{when: unused, with: both(usedOutside, typeOfLocal), help: innerHelp},
		{when: undefined, match: "^ $x =", with: not(isOwnMember), write: "$x :=", help: newVariableHelp()},
		{when: undefined, match: "for $x =", write: "for $x :=", help: newVariableHelp()},
		{when: undefined, match: "^ $x, $list =", write: "$x, $list :=", help: newVariableHelp()},
		{when: undefined, match: "^ $list, $x =", write: "$list, $x :=", help: newVariableHelp()},
		{when: undefined, match: "for $list = range",
			write: "for $list := range", needs: compiles, help: newVariableHelp()},
		{when: undefined, with: both(madeInside, typeOfLocal), help: innerHelp},
		{when: undefined, with: madeLater, help: i18n.T(
			"$x is only made on line $made. Put its := before the first line that uses it.",
			"$x maak je pas op regel $made. Zet die := voor de eerste regel die $x gebruikt.")},
		{when: undefined, with: assignedAbove, help: i18n.T(
			"$x was never made: line $made needs := instead of =.",
			"$x is nooit gemaakt: op regel $made moet := staan in plaats van =.")},

		{when: unused, match: "for $x := range", write: "for range", help: i18n.T(
			"Go refuses a variable that is never read. A loop that needs none is written for range ….",
			"Go weigert een variabele die je nooit leest. Een lus die er geen nodig heeft, "+
				"schrijf je als for range ….")},
		{when: unused, match: "for _, $x := range", write: "for range", help: i18n.T(
			"Go refuses a variable that is never read. A loop that needs none is written for range ….",
			"Go weigert een variabele die je nooit leest. Een lus die er geen nodig heeft, "+
				"schrijf je als for range ….")},
		{when: "declared and not used: err", help: i18n.T(
			"Go refuses a variable that is never read. Test the error with if err != nil { … }, or call it _.",
			"Go weigert een variabele die je nooit leest. Test de fout met if err != nil { … }, of noem die _.")},
		{when: unused, with: oneOfSeveral, write: "_", help: i18n.T(
			"Go refuses a variable that is never read. If you do not need $x, write _ in its place.",
			"Go weigert een variabele die je nooit leest. Heb je $x niet nodig, schrijf dan _ in de plaats.")},
		{when: unused, help: i18n.T(
			"Go refuses a variable that is never read; to give it a value is not enough. Use $x, or remove it.",
			"Go weigert een variabele die je nooit leest; een waarde geven is niet genoeg. Gebruik $x, "+
				"of verwijder die.")},

		{when: "no new variables", match: ":=", write: "=", help: againHelp},
		{when: "non-name $x on left side of :=", match: ":=", write: "=", help: i18n.T(
			":= only makes new variables. A field or an element such as $x gets its value with =.",
			":= maakt alleen nieuwe variabelen. Een veld of een element zoals $x krijgt zijn waarde met =.")},
		{when: "$x redeclared in this block", match: "^ var $x $more =", with: not(notIndentedOutsideFunction),
			write: "$x =", help: againHelp},
		{when: "$x redeclared in this block", match: "^ func $x", help: i18n.T(
			"There is already something called $x, and Go allows one for each name, whatever its parameters are. "+
				"Remove or rename one.",
			"Er bestaat al iets dat $x heet, en Go laat er per naam één toe, ook met andere parameters. "+
				"Verwijder of hernoem er een.")},
		{when: "{method |}$x {redeclared|already declared}", help: i18n.T(
			"$x is declared twice. Remove or rename one of the two.",
			"$x is twee keer gedeclareerd. Verwijder of hernoem een van de twee.")},
		{when: "cannot call $x ‹›",
			with: named("x", "len max min copy append print new make cap clear delete string int"), help: hidesHelp()},
		{when: "$x.$name undefined (type", with: isPackageName, help: hidesHelp()},
	}
}

func followsHelp() i18n.Text {
	return i18n.T(
		"This follows from the error on line $cause. Fix that one first.",
		"Dit volgt uit de fout op regel $cause. Los die eerst op.")
}

func newVariableHelp() i18n.Text {
	return i18n.T(
		"Unlike in Python, = only changes a variable that exists. Make a new one with :=, as in $x := ….",
		"Anders dan in Python wijzigt = alleen een bestaande variabele. Een nieuwe maak je met :=, zoals in $x := ….")
}

func hidesHelp() i18n.Text {
	return i18n.T(
		"Your variable $x hides Go's own $x here. Give the variable another name.",
		"Je variabele $x verbergt hier de $x van Go zelf. Geef de variabele een andere naam.")
}

func notIndentedOutsideFunction(s *site) bool {
	_, inside := innermost[*ast.FuncDecl](s)
	return !inside
}

// isPackageName reports whether $x is the name of a package, and $name could be its function.
func isPackageName(s *site) bool {
	return standardPackages()[s.vars["x"]] != "" && ast.IsExported(s.vars["name"])
}

// namesake looks for the last local called $x that passes a test, and sets $made to its line.
func (s *site) namesake(test func(local) bool) bool {
	for _, l := range slices.Backward(s.locals()) {
		if l.name == s.vars["x"] && test(l) {
			s.vars["made"] = strconv.Itoa(s.lineNumber(l.at))
			return true
		}
	}
	return false
}

// shadows reports whether a := makes $x while another exists, and picks out that :=.
func shadows(s *site) bool {
	statement, ok := innermost[*ast.AssignStmt](s)
	if !ok || !s.namesake(func(l local) bool { return l.existsAt(s.offset) }) {
		return false
	}
	s.start = offsetOf(statement.TokPos)
	s.end = s.start + len(":=")
	return true
}

// usedOutside reports whether the unused $x is undefined further down in its function.
func usedOutside(s *site) bool {
	function, _ := innermost[*ast.FuncDecl](s)
	s.vars["made"] = strconv.Itoa(s.line)
	return function != nil && slices.ContainsFunc(s.all, func(e Error) bool {
		return e.Text == "undefined: "+s.vars["x"] && e.Pos.File == s.name &&
			s.line < e.Pos.Line && e.Pos.Line <= s.lineNumber(offsetOf(function.End()))
	})
}

// usedInError reports whether the unused $x is an argument of a call that has an error, where the
// compiler can miss it. It sets $cause to that line.
func usedInError(s *site) bool {
	return s.namesake(func(l local) bool {
		return l.at == s.offset && slices.ContainsFunc(s.all, func(e Error) bool {
			other := newSite(s.files, s.all, e)
			if other == nil || other.name != s.name || other.unused || !l.existsAt(other.offset) {
				return false
			}
			other.trees, s.vars["cause"] = s.trees, strconv.Itoa(other.line)
			call, ok := innermost[*ast.CallExpr](other)
			return ok && slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return mentions(arg, l.name) })
		})
	})
}

func mentions(code ast.Node, name string) bool {
	for n := range ast.Preorder(code) {
		if id, ok := n.(*ast.Ident); ok && id.Name == name {
			return true
		}
	}
	return false
}

func madeInside(s *site) bool { return s.namesake(func(l local) bool { return l.to <= s.offset }) }

func madeLater(s *site) bool {
	return s.namesake(func(l local) bool { return l.at > s.offset && l.from < s.offset })
}

// typeOfLocal sets $type to the type of the locals called $x, if a declaration or a literal
// shows it, and otherwise to a placeholder.
func typeOfLocal(s *site) bool {
	s.vars["type"] = "<type>"
	for _, l := range s.locals() {
		typ := ""
		switch by := l.by.(type) {
		case *ast.ValueSpec:
			if by.Type != nil {
				typ = s.source(by.Type)
			}
		case *ast.AssignStmt:
			if len(by.Lhs) == 1 {
				typ = commonType([]string{s.source(by.Rhs[0])})
			}
		}
		if l.name == s.vars["x"] && typ != "" {
			s.vars["type"] = typ
		}
	}
	return true
}

// assignedAbove looks for an = to $x before the error, and sets $made to its line.
func assignedAbove(s *site) bool { return !isOwnMember(s) && s.assigns(s.vars["x"], token.ASSIGN) }

// starredAbove looks for a *$x on the left of a := before the error, and sets $made to its line.
func starredAbove(s *site) bool { return s.assigns("*"+s.vars["x"], token.DEFINE) }

func (s *site) assigns(target string, operator token.Token) bool {
	function, ok := innermost[*ast.FuncDecl](s)
	if !ok {
		return false
	}
	for n := range ast.Preorder(function) {
		statement, ok := n.(*ast.AssignStmt)
		if ok && statement.Tok == operator && offsetOf(n.End()) <= s.offset &&
			slices.ContainsFunc(statement.Lhs, func(e ast.Expr) bool { return s.source(e) == target }) {
			s.vars["made"] = strconv.Itoa(s.lineNumber(offsetOf(n.Pos())))
			return true
		}
	}
	return false
}

// isOwnMember reports whether $x is a field or a method of the receiver.
func isOwnMember(s *site) bool {
	if !inMethod(s) {
		return false
	}
	members, _ := s.members(s.vars["owner"])
	return slices.Contains(members, s.vars["x"])
}

// oneOfSeveral reports whether $x is made together with other variables.
func oneOfSeveral(s *site) bool {
	return s.namesake(func(l local) bool {
		names := declaredBy(l.by)
		return l.at == s.offset && len(names) > 1 && names[1] != nil
	})
}
