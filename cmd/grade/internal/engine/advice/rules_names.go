package advice

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// nameRules are about names that Go does not know.
func nameRules() []rule {
	inGo := map[string]string{
		"True": "true", "False": "false", "TRUE": "true", "FALSE": "false",
		"None": "nil", "null": "nil", "NULL": "nil", "Nil": "nil", "none": "nil",
		"str": "string", "String": "string", "float": "float64", "double": "float64", "Float": "float64",
		"Int": "int", "integer": "int", "Integer": "int", "long": "int64", "boolean": "bool", "Bool": "bool",
		"Boolean": "bool", "char": "rune", "object": "any", "Any": "any", "Error": "error",
	}
	packageOf := map[string]string{}
	for pkg, names := range map[string]string{
		"fmt":     "Println Printf Sprintf Sprint Scanln Scan Errorf",
		"math":    "Sqrt Floor Ceil Sin Cos Tan Log Exp Pi",
		"strconv": "Itoa Atoi",
		"strings": "ToUpper ToLower TrimSpace HasPrefix HasSuffix",
	} {
		for name := range strings.FieldsSeq(names) {
			packageOf[name], packageOf[strings.ToLower(name)] = pkg+"."+name, pkg+"."+name
		}
	}

	capitalHelp := i18n.T(
		"Capitals count in Go, and what a package offers starts with one: $fix.",
		"Hoofdletters tellen in Go, en wat een package aanbiedt begint ermee: $fix.")
	meantHelp := i18n.T(
		"Go knows no $x here; did you mean $fix? The spelling and the capitals must be the same.",
		"Go kent hier geen $x; bedoelde je $fix? De spelling en de hoofdletters moeten gelijk zijn.")
	dotHelp := i18n.T(
		"$name is a method, so the value that it works on stands before a dot: $fix.",
		"$name is een methode, dus de waarde waarop die werkt staat voor een punt: $fix.")
	onTypeHelp := i18n.T(
		"$type is a type, and fields and methods belong to a value. Put a variable before .$name; in a method, "+
			"that is the receiver. What all values share is declared outside the struct.",
		"$type is een type, en velden en methodes horen bij een waarde. Zet een variabele voor .$name; in een methode "+
			"is dat de receiver. Wat alle waarden delen, declareer je buiten de struct.")
	memberHelp := i18n.T(
		"$type has no $x; did you mean $fix? The spelling and the capitals must be the same.",
		"$type heeft geen $x; bedoelde je $fix? De spelling en de hoofdletters moeten gelijk zijn.")

	return []rule{
		// Parameters.
		{when: undefined, with: typeBeforeParameter, write: "$x $type", help: i18n.T(
			"In Go, a parameter's name comes first and its type after it: $fix.",
			"In Go komt eerst de naam van een parameter en dan het type: $fix.")},
		{when: "undefined: void", match: "void {", write: "{", help: i18n.T(
			"Go has no void. A function without a result has nothing behind its parameters.",
			"Go heeft geen void. Bij een functie zonder resultaat staat er niets achter de parameters.")},
		{when: undefined, with: translated("x", inGo), write: "$go", help: i18n.T(
			"In Go, $x is written $go.", "In Go schrijf je $x als $go.")},
		{when: undefined, match: "list|List[$a]", write: "[]$a", help: i18n.T(
			"Go's list is a slice, and its type is written $fix.",
			"De lijst van Go is een slice, en het type schrijf je als $fix.")},
		{when: undefined, match: "dict|Dict[$a, $b]", write: "map[$a]$b", help: i18n.T(
			"Go's dictionary is a map, and its type is written $fix.",
			"De dictionary van Go is een map, en het type schrijf je als $fix.")},
		{when: undefined, with: both(named("x", "list tuple array"), isTypeName), help: i18n.T(
			"Go has no type $x. A slice names the type of its elements, as in []string, []int or []any.",
			"Go heeft geen type $x. Een slice noemt het type van de elementen, zoals []string, []int of []any.")},
		{when: undefined, with: both(named("x", "dict set"), isTypeName), help: i18n.T(
			"Go has no type $x. A map names the types of its keys and values, as in map[string]bool.",
			"Go heeft geen type $x. Een map noemt de types van sleutels en waarden, zoals map[string]bool.")},
		{when: undefined, with: untypedParameter, help: i18n.T(
			"In Go, every parameter has its type behind its name, as in $x int. Alone, $x is taken for a type, "+
				"and there is none of that name.",
			"In Go heeft elke parameter zijn type achter de naam, zoals in $x int. Alleen staat $x voor een type, "+
				"en dat bestaat niet.")},

		// Methods.
		{when: "undefined: {self|this}", match: "$op", with: inMethod, write: "$receiver", help: i18n.T(
			"Go has no $op. A method names its receiver in its first line, and here that is $receiver.",
			"Go heeft geen $op. Een methode noemt de receiver op de eerste regel, en hier is dat $receiver.")},
		{when: "undefined: {self|this}", help: i18n.T(
			"Go has no $op. A method names its receiver before its own name, as k in func (k *T) Name(). "+
				"In a function "+
				"without a receiver, make the value yourself: k := &T{}.",
			"Go heeft geen $op. Een methode noemt de receiver voor de eigen naam, zoals k in func (k *T) Naam(). "+
				"In een "+
				"functie zonder receiver maak je de waarde zelf: k := &T{}.")},
		{when: "undefined: $name", match: "$name($y)", with: isMethod,
			write: "$y.$name()", needs: compiles, help: dotHelp},
		{when: "undefined: $name", match: "$name($y, $list)", with: isMethod,
			write: "$y.$name($list)", needs: compiles, help: dotHelp},
		{when: undefined, with: isOwnMember, write: "$receiver.$x", help: i18n.T(
			"$x belongs to $owner, so you reach it through the receiver: $fix.",
			"$x hoort bij $owner, dus je bereikt het via de receiver: $fix.")},
		{when: "undefined: $name", match: "$name(", with: isMethod, help: i18n.T(
			"$name is a method, so a value and a dot stand before it, as in x.$name(…).",
			"$name is een methode, dus er staan een waarde en een punt voor, zoals in x.$name(…).")},
		{when: "$type.$name undefined (type … has no method", with: isOwnStruct, help: onTypeHelp},
		{when: "invalid method expression $type.$name", with: isOwnStruct, help: onTypeHelp},
		{when: "not enough arguments in call to $type.$name have", with: isOwnStruct, help: onTypeHelp},
		{when: "….{__str__|__repr__} undefined",
			with: translated("op", map[string]string{"__str__": "String", "__repr__": "GoString"}), help: i18n.T(
				"The method that Python calls $op is $go() in Go.", "De methode die in Python $op heet, is in Go $go().")},
		{when: "undefined: pass", match: "^ pass $end", help: i18n.T(
			"Go needs no pass: a block may be empty. Delete it.",
			"Go heeft geen pass nodig: een blok mag leeg zijn. Wis het.")},

		// Packages.
		{when: undefined, match: "$x.", with: translated("x", standardPackages()), help: i18n.T(
			`Add import "$go" at the top of the file, under the package line.`,
			`Zet import "$go" bovenaan in het bestand, onder de package-regel.`)},
		{when: "$x imported …and not used", help: i18n.T(
			"Go refuses an import that you do not use: remove $x.",
			"Go weigert een import die je niet gebruikt: verwijder $x.")},
		{when: "undefined: $y.$name (but have $v)", match: "$y.$name", write: "$y.$v", help: capitalHelp},
		{when: "name $name not exported by package $y", match: "$y.$name", with: capitalised,
			write: "$y.$capital", needs: compiles, help: capitalHelp},
		{when: "undefined: $y.$name", with: translated("y", standardPackages()), help: noSuchFunctionHelp()},
		{when: "name $name not exported by package $y",
			with: translated("y", standardPackages()), help: noSuchFunctionHelp()},
		{when: "{string|error|slice}.$name undefined", match: "$op.$name", with: pluralPackage,
			write: "strings.$name | errors.$name", help: i18n.T(
				"$op is a type. The package has an s behind its name: $fix.",
				"$op is een type. Het package heeft een s achter de naam: $fix.")},
		{when: undefined, with: both(translated("x", packageOf), inPackage),
			write: "fmt.$name | math.$name | strconv.$name | strings.$name", help: i18n.T(
				"In Go, $x comes from a package, whose name stands before it: $fix.",
				"In Go komt $x uit een package, en de naam daarvan staat ervoor: $fix.")},

		// The student's own names.
		{when: undefined, with: both(isOneLetter, switchesOnValue), write: "'$x'", needs: compiles, help: i18n.T(
			"Without quotes, $x is the name of a variable. The letter itself is written $fix.",
			"Zonder aanhalingstekens is $x de naam van een variabele. De letter zelf schrijf je als $fix.")},
		{when: undefined, with: nearName, write: "$near", needs: compiles, help: meantHelp},
		{when: undefined, with: isTypeName, help: i18n.T(
			"Go knows no type $x. Check its spelling and capitals, or declare it: type $x struct { … }.",
			"Go kent geen type $x. Kijk de spelling en de hoofdletters na, of declareer het: type $x struct { … }.")},
		{when: undefined, match: "$x += ", help: startHelp()},
		{when: undefined, match: "$x++", help: startHelp()},
		{when: undefined, match: "$x(", help: i18n.T(
			"Go knows no function $x. Check its spelling and capitals, or write that function yourself.",
			"Go kent geen functie $x. Kijk de spelling en de hoofdletters na, of schrijf die functie zelf.")},
		{when: undefined, match: "$x.", help: i18n.T(
			"Go knows no $x here. Check its spelling and capitals. A package must be imported, "+
				"and a variable made before this line.",
			"Go kent hier geen $x. Kijk de spelling en de hoofdletters na. Een package moet je importeren, "+
				"en een variabele eerst maken.")},
		{when: undefined, help: i18n.T(
			`Go knows no $x here. Check its spelling and capitals, and make it with := before you use it. As a text, `+
				`it needs quotes: "$x".`,
			`Go kent hier geen $x. Kijk de spelling en de hoofdletters na, en maak die met := voor je die gebruikt. `+
				`Als tekst `+
				`horen er aanhalingstekens rond: "$x".`)},

		// Fields.
		{when: "….$x undefined (type ‹$type› has no field", match: ".$x(", with: both(isOwnStruct, isPlainFunction),
			help: i18n.T(
				"Your $x is a plain function, which is called without a dot. To make it a method, put a receiver "+
					"before its name, and not among its parameters: func (x *$type) $x(…).",
				"Jouw $x is een gewone functie, en die roep je aan zonder punt. Om er een methode van te maken, zet je "+
					"een receiver voor de naam, en niet bij de parameters: func (x *$type) $x(…).")},
		{when: "….$x undefined (type ‹$type› has no field", with: nearMember,
			write: "$near", needs: compiles, help: memberHelp},
		{when: "unknown field $x in struct literal of type $type,", with: nearMember,
			write: "$near", needs: compiles, help: memberHelp},
		{when: "unknown field $x in struct literal of type $type", with: nearMember,
			write: "$near", needs: compiles, help: memberHelp},
		{when: "….$x undefined (type ‹$type› has no field", match: ".$x(", with: isOwnStruct, help: i18n.T(
			"$type has no method $x. Check its spelling, or write it: func (x *$type) $x(…) { … }.",
			"$type heeft geen methode $x. Kijk de spelling na, of schrijf die: func (x *$type) $x(…) { … }.")},
		{when: "….$x undefined (type ‹$type› has no field", with: isOwnStruct, help: fieldHelp()},
		{when: "unknown field $x in struct literal of type $type", with: isOwnStruct, help: fieldHelp()},
		{when: "$y.$x undefined (type ‹$type=SLICE|ARRAY› has no field", with: elementsHaveMember, help: i18n.T(
			"$y holds several values, and $x belongs to each of them. Take one first, as in $y[0].$x.",
			"In $y zitten meerdere waarden, en $x hoort bij elk ervan. Neem er eerst een, zoals in $y[0].$x.")},
		{when: "invalid field name $text in struct literal", match: "$text:", with: unquoted,
			write: "$content:", help: i18n.T(
				"The name of a field stands without quotes: $fix ….",
				"De naam van een veld staat zonder aanhalingstekens: $fix ….")},
		{when: "{too many arguments in|missing argument in} conversion to $type", match: "$type($more)",
			write: "$type{$more}", help: i18n.T(
				"A type is not called in Go, as a class is in Python. A value of it is written with braces: $type{…}.",
				"Een type roep je in Go niet aan, zoals een klasse in Python. "+
					"Een waarde ervan schrijf je met accolades: "+
					"$type{…}.")},
		{when: "too few values in struct literal of type $type", with: firstField, help: i18n.T(
			"Give a value for every field of $type, or name those that you give: $type{$field: …}.",
			"Geef een waarde voor elk veld van $type, of noem de velden die je geeft: $type{$field: …}.")},
		{when: "cannot define new methods on non-local type $type", help: i18n.T(
			"Only a type of your own can get methods. Write a function that takes the $type as a parameter.",
			"Alleen een eigen type kan methodes krijgen. Schrijf een functie die de $type als parameter krijgt.")},
	}
}

func noSuchFunctionHelp() i18n.Text {
	return i18n.T(
		"Package $y has no $name. The command go doc $go lists what it has.",
		"Package $y heeft geen $name. Het commando go doc $go toont wat er wel in zit.")
}

func selfHelp() i18n.Text {
	return i18n.T(
		"Unlike in Python, self is no parameter of $method: take it out of the parentheses. A method has its "+
			"receiver before its name, as k in func (k *T) $method(…), and uses that for self.",
		"Anders dan in Python is self geen parameter van $method: haal het uit de haakjes. Een methode heeft de "+
			"receiver voor de naam, zoals k in func (k *T) $method(…), en gebruikt die in plaats van self.")
}

func startHelp() i18n.Text {
	return i18n.T(
		"$x does not exist yet. Make it first, with the value that it starts from: $x := 0, or $x := \"\" for a text.",
		"$x bestaat nog niet. Maak die eerst, met de beginwaarde: $x := 0, of $x := \"\" voor een tekst.")
}

func fieldHelp() i18n.Text {
	return i18n.T(
		"Unlike in Python, a value has only the fields that its type lists. "+
			"Add $x and its type to type $type struct { … }.",
		"Anders dan in Python heeft een waarde alleen de velden die het type opsomt. "+
			"Zet $x met zijn type in type $type struct { … }.")
}

func capitalised(s *site) bool {
	s.vars["capital"] = strings.ToUpper(s.vars["name"][:1]) + s.vars["name"][1:]
	return true
}

func pluralPackage(s *site) bool { return ast.IsExported(s.vars["name"]) }

// inPackage sets $name to what $go has behind its package.
func inPackage(s *site) bool {
	_, s.vars["name"], _ = strings.Cut(s.vars["go"], ".")
	return true
}

// parameter returns the parameter whose type is the undefined $x, or nil.
func parameter(s *site) *ast.Field {
	function, _ := innermost[*ast.FuncType](s)
	field, _ := innermost[*ast.Field](s)
	if function == nil || !slices.Contains(function.Params.List, field) || s.source(field.Type) != s.vars["x"] {
		return nil
	}
	return field
}

// takesSelf reports whether the first parameter of f is a self without a type of its own.
// It sets $method to the name of f.
func (s *site) takesSelf(f *ast.FuncDecl) bool {
	if len(f.Type.Params.List) == 0 {
		return false
	}
	first := f.Type.Params.List[0]
	s.vars["method"] = f.Name.Name
	return len(first.Names) > 1 && first.Names[0].Name == "self" || types.ExprString(first.Type) == "self"
}

func inFunctionWithSelf(s *site) bool {
	f, ok := innermost[*ast.FuncDecl](s)
	return ok && s.takesSelf(f)
}

func isMethod(s *site) bool {
	f := s.declaredFunction(s.vars["name"])
	return f != nil && f.Recv != nil
}

// isTypeName reports whether the name at the error stands where only a type can. That
// leaves out a parameter without a name, which more likely lacks its type.
func isTypeName(s *site) bool {
	path := s.path()
	for i := 1; i < len(path); i++ {
		switch child := path[i-1]; parent := path[i].(type) {
		case *ast.StarExpr:
			continue
		case *ast.MapType:
			return true
		case *ast.ArrayType:
			return child == parent.Elt
		case *ast.Field:
			return !untypedParameter(s)
		case *ast.ValueSpec:
			return child == parent.Type
		case *ast.TypeAssertExpr:
			return child == parent.Type
		case *ast.CompositeLit:
			return child == parent.Type
		case *ast.CaseClause:
			_, ok := path[min(i+2, len(path)-1)].(*ast.TypeSwitchStmt)
			return ok
		}
		break
	}
	return false
}

func isPlainFunction(s *site) bool {
	f := s.declaredFunction(s.vars["x"])
	return f != nil && f.Recv == nil
}

func untypedParameter(s *site) bool { return parameter(s) != nil && len(parameter(s).Names) == 0 }

// typeBeforeParameter reports whether a parameter has a type for its name, and makes that $type.
func typeBeforeParameter(s *site) bool {
	field := parameter(s)
	if field == nil || len(field.Names) != 1 {
		return false
	}
	s.pickNode(field)
	s.vars["type"] = field.Names[0].Name
	_, isType := types.Universe.Lookup(s.vars["type"]).(*types.TypeName)
	return isType
}

// nearest sets $near to the candidate that $x is most likely meant to be. Short names are
// all near to each other, so for those only the capitals may differ.
func (s *site) nearest(candidates []string) bool {
	bare := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
	name := bare(s.vars["x"])
	if i := slices.IndexFunc(candidates, func(c string) bool { return bare(c) == name }); i >= 0 {
		s.vars["near"] = candidates[i]
	} else if len(name) > 3 {
		s.vars["near"] = diag.Nearest(name, candidates)
	}
	return s.vars["near"] != ""
}

func nearName(s *site) bool {
	return s.nearest(append(s.visibleNames(), "append", "len", "make", "string", "float64", "false", "true"))
}

func nearMember(s *site) bool {
	s.vars["type"] = typeName(s.vars["type"])
	members, _ := s.members(s.vars["type"])
	s.start, s.end = s.offset, s.offset+len(s.vars["x"])
	return strings.HasPrefix(s.text[s.offset:], s.vars["x"]) && s.nearest(members)
}

func isOwnStruct(s *site) bool {
	s.vars["type"], _, _ = strings.Cut(typeName(s.vars["type"]), ",")
	_, isStruct := s.members(s.vars["type"])
	return isStruct
}

func firstField(s *site) bool {
	members, isStruct := s.members(typeName(s.vars["type"]))
	if isStruct && len(members) > 0 {
		s.vars["field"] = members[0]
	}
	return isStruct
}

func isOneLetter(s *site) bool { return len(s.vars["x"]) == 1 }

// elementsHaveMember reports whether the elements of $type have a field or a method $x.
func elementsHaveMember(s *site) bool {
	_, element, _ := strings.Cut(s.vars["type"], "]")
	members, _ := s.members(typeName(element))
	return slices.Contains(members, s.vars["x"])
}
