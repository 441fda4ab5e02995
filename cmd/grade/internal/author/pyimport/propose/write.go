package propose

import (
	"fmt"
	"go/format"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// A writer spells an api as Go.
type writer struct {
	api     *api
	lang    i18n.Lang
	body    strings.Builder
	imports map[string]bool
	taken   map[string]bool // the package's names, folded
	records []record
}

// A record is a struct that stands for tuples.
type record struct{ name, fields string }

func (a *api) write(pkg string, lang i18n.Lang) (*Proposal, error) {
	w := &writer{api: a, lang: lang, imports: map[string]bool{}, taken: map[string]bool{}}
	p := &Proposal{IsProgram: a.isProgram, Names: map[string]string{}}
	for _, c := range a.classes {
		w.taken[python.Fold(c.name)], w.taken[python.Fold("new"+c.name)] = true, true
	}
	functions, variables := w.claim(a.functions, p.Names), w.claim(a.variables, p.Names)

	for _, v := range variables {
		fmt.Fprintf(&w.body, "\n// %s\nvar %s %s\n",
			lang.T("%s must get the value that the statement asks for, here or in a func init.",
				"%s moet de waarde krijgen die de opgave vraagt, hier of in een func init.", v.goName),
			v.goName, w.spell(v.result, v.goName))
	}
	for _, c := range a.classes {
		w.class(c, p.Names)
	}
	for _, r := range functions {
		w.routine("", r)
	}
	if a.isProgram {
		pkg = "main"
		w.body.WriteString("\nfunc main() {\npanic(\"TODO\")\n}\n")
	}

	source := "package " + pkg + "\n"
	if paths := slices.Sorted(maps.Keys(w.imports)); len(paths) == 1 {
		source += fmt.Sprintf("\nimport %q\n", paths[0])
	} else if len(paths) > 1 {
		source += "\nimport (\n\"" + strings.Join(paths, "\"\n\"") + "\"\n)\n"
	}
	var records strings.Builder
	for _, r := range w.records {
		fmt.Fprintf(&records, "\n// %s\ntype %s struct {\n%s}\n", lang.T(
			"%s holds the items of a tuple in the statement, in their order.",
			"%s bevat de elementen van een tuple uit de opgave, in dezelfde volgorde.", r.name), r.name, r.fields)
	}
	var err error
	if p.Source, err = format.Source([]byte(source + records.String() + w.body.String())); err != nil {
		return nil, fmt.Errorf("the proposed skeleton is no Go: %w", err)
	}
	return p, nil
}

// claim returns those of the routines whose Go names are free, and records these in names.
func (w *writer) claim(routines []*routine, names map[string]string) (kept []*routine) {
	for _, r := range routines {
		if key := python.Fold(r.name); !w.taken[key] && token.IsExported(r.goName) {
			w.taken[key], names[r.name] = true, r.goName
			kept = append(kept, r)
		}
	}
	return kept
}

// exported returns a Python name in CamelCase.
func exported(name string) string {
	var out strings.Builder
	for word := range strings.SplitSeq(name, "_") {
		if letters := []rune(word); len(letters) > 0 {
			out.WriteString(string(unicode.ToUpper(letters[0])) + string(letters[1:]))
		}
	}
	return out.String()
}

// local returns a Python name in camelCase, so that it hides nothing and is not among taken.
func local(name string, position int, taken []string) string {
	letters := []rune(exported(name))
	if len(letters) == 0 || !unicode.IsLetter(letters[0]) {
		letters = []rune{'a' + rune(position%26)}
	}
	name = string(unicode.ToLower(letters[0])) + string(letters[1:])
	for token.IsKeyword(name) || isType(name) || slices.Contains(taken, name) {
		name += "_"
	}
	return name
}

func isType(name string) bool {
	_, ok := types.Universe.Lookup(name).(*types.TypeName)
	return ok || name == "panic"
}

func (w *writer) class(c *class, names map[string]string) {
	name, embedded := exported(c.name), ""
	if c.base != nil {
		embedded = exported(c.base.name) + "\n"
	}
	fmt.Fprintf(&w.body, "\n// %s\ntype %s struct {\n%s// %s\n}\n",
		w.lang.T("%s is the statement's class of that name.", "%s is de klasse met die naam uit de opgave.", name),
		name, embedded, w.lang.T("TODO: add fields.", "TODO: voeg velden toe."))
	if c.constructor != nil {
		c.constructor.stands = c.name + "(…)"
		w.routine("", c.constructor)
	}

	// One method serves for both texts, unless the Python class has two.
	str, _ := w.api.definitions.Method(c.name, "__str__")
	repr, _ := w.api.definitions.Method(c.name, "__repr__")
	isOne := str == nil && w.api.definitions.Class(c.name) != nil || !c.printed && repr == nil
	methods := c.methods
	describe := func(method, stands string) {
		if find(methods, method) == nil {
			methods = append(methods,
				&routine{name: method, goName: method, stands: stands, result: of(text), hasValue: true})
		}
	}
	if c.printed || c.shown && isOne {
		describe("String", map[bool]string{true: "print(x), str(x), repr(x)", false: "print(x), str(x)"}[isOne])
	}
	if c.shown && !isOne {
		describe("GoString", "repr(x)")
	}
	for _, m := range methods {
		if token.IsExported(m.goName) && (c.base == nil || m.goName != exported(c.base.name)) {
			if w.routine(name, m); m.stands == "" {
				names[m.name] = m.goName
			}
		}
	}
}

// routine writes a function, or a method of the type receiver.
func (w *writer) routine(receiver string, r *routine) {
	doc := []string{w.lang.T("%s does what the statement asks.", "%s doet wat de opgave vraagt.", r.goName)}
	if r.stands != "" {
		doc[0] = w.lang.T("%s stands for the statement's %s.", "%s staat voor %s uit de opgave.", r.goName, r.stands)
	}
	if r.name == "compare" && r.stands != "" {
		doc = append(doc,
			w.lang.T("It is negative if its own value comes first, positive if the other does, and else 0.",
				"Het resultaat is negatief als de eigen waarde eerst komt, "+
					"positief als de andere eerst komt, en anders 0."))
	}

	var names, parameters []string
	for i, p := range r.kept() {
		name := local(p.name, i, names)
		typ, remark := w.parameter(r, p, name)
		names, parameters = append(names, name), append(parameters, name+" "+typ)
		doc = append(doc, remark)
	}
	results, remarks := w.results(r)
	doc = slices.DeleteFunc(append(doc, remarks...), func(line string) bool { return line == "" })

	if receiver != "" {
		receiver = "(" + local(string([]rune(receiver)[:1]), 0, names) + " *" + receiver + ") "
	}
	fmt.Fprintf(&w.body, "\n// %s\nfunc %s%s(%s) (%s) {\npanic(\"TODO\")\n}\n",
		strings.Join(doc, "\n// "), receiver, r.goName, strings.Join(parameters, ", "), strings.Join(results, ", "))
}

// kept returns the parameters, without the last ones if only the solution itself has a use for them.
func (r *routine) kept() []*parameter {
	kept := r.parameters
	for len(kept) > 0 {
		last := kept[len(kept)-1]
		if last.given || last.byDefault == nil || last.byDefault.IsConstant() && last.byDefault.Kind != python.None {
			break
		}
		kept = kept[:len(kept)-1]
	}
	return kept
}

// parameter returns a parameter's type, and a sentence about it or "".
func (w *writer) parameter(r *routine, p *parameter, name string) (typ, remark string) {
	s := p.shape
	if p.byDefault != nil && p.byDefault.IsLiteral() {
		s.absorb((&walker{api: w.api}).literal(p.byDefault.Source))
		remark = w.lang.T("Go has no default values, so %s is always given.",
			"Go kent geen standaardwaarden, dus %s wordt altijd meegegeven.", name)
	}
	if r.definition != nil {
		i := slices.IndexFunc(r.definition.Parameters, func(d python.Parameter) bool { return d.Name == p.name })
		s.fill(ofAnnotation(r.definition.Parameters[i].Annotation))
	}

	// A lambda does not say what it takes. Mostly that is numbers, of the kind that its routine gives.
	for _, part := range s.parts {
		if s.kind == function && r.result.kind == float {
			part.fill(of(float))
		} else if s.kind == function {
			part.fill(of(integer))
		}
	}

	hint := exported(name)
	switch {
	case p.variadic && p == r.parameters[len(r.parameters)-1]:
		return "..." + w.spell(s, hint), ""
	case s.kind == text && s.orNone:
		return "string", w.lang.T(`%s is "" where the statement has None, or no value.`,
			`%s is "" waar de opgave None of geen waarde heeft.`, name)
	case s.orNone && s.kind != mixed:
		return w.spell(s, hint), w.lang.T("%s is nil where the statement has None, or no value.",
			"%s is nil waar de opgave None of geen waarde heeft.", name)
	case s.kind == list && p.named && r.resizes(p):
		return "*" + w.spell(s, hint), w.lang.T("%s is a pointer, so that the length of the slice can change.",
			"%s is een pointer, zodat de lengte van de slice kan veranderen.", name)
	}
	return w.spell(s, hint), remark
}

// resizes reports whether the definition changes the length of a list that it is given.
func (r *routine) resizes(p *parameter) bool {
	if r.definition == nil {
		return false
	}
	name := regexp.QuoteMeta(p.name)
	change := regexp.MustCompile(`(^|[^.\w])` + name + `\.(append|pop|remove|insert|extend|clear)\(|\bdel ` + name +
		`\[`)
	rebinds := regexp.MustCompile(`^` + name + `\s*=[^=]`)
	return slices.ContainsFunc(r.definition.Body, change.MatchString) &&
		!slices.ContainsFunc(r.definition.Body, rebinds.MatchString)
}

// results returns the types of a routine's results, and sentences about them.
func (w *writer) results(r *routine) (results, remarks []string) {
	const most = 4 // results; a longer tuple is a slice or a struct
	s := r.result
	if r.definition != nil {
		s.fill(ofAnnotation(r.definition.Result))
	}
	switch {
	case !r.hasValue && r.prints:
		remarks = append(remarks, w.lang.T("It prints its answer.", "Het antwoord wordt afgedrukt."))
	case !r.hasValue:
	case s.kind == tuple && !s.orNone && 2 <= len(s.parts) && len(s.parts) <= most:
		for _, part := range s.parts {
			results = append(results, w.spell(part, r.goName))
		}
	case s.orNone && boolean <= s.kind && s.kind <= text && s.kind != huge:
		results = []string{w.spell(of(s.kind), ""), "bool"}
		remarks = append(remarks, w.lang.T(
			"The second result is false where the statement has None or no result, and else true.",
			"Het tweede resultaat is false waar de opgave None of geen resultaat heeft, en anders true."))
	default:
		if results = []string{w.spell(s, r.goName)}; s.orNone {
			remarks = append(remarks, w.lang.T("It returns nil where the statement has None, or no result.",
				"Het resultaat is nil waar de opgave None of geen resultaat heeft."))
		}
	}

	if r.raises {
		results = append(results, "error")
		remarks = append(remarks,
			w.lang.T("Where the statement raises an exception, it returns an error with that message.",
				"Waar de opgave een exception opwerpt, is het laatste resultaat een error met die boodschap."))
	}
	return results, remarks
}
