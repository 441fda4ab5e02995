package casefile

import (
	"cmp"
	"go/ast"
	goparser "go/parser"
	"go/token"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// declaration is a part of the helpers that can be left out on its own.
type declaration struct {
	textRange          // with the comments above it
	names     []string // using any of these needs it; a method has its receiver's type
	needed    bool
	members   []*declaration // of a group in parentheses
}

// NeededHelpers returns code without the declarations that cases do not reach,
// and without their comments. Code that is not Go is returned as it is.
func NeededHelpers(code string, cases []course.Case) string {
	const clause = "package p\n"
	src := newSource(clause+code+"\n", diag.Pos{})
	const mode = goparser.SkipObjectResolution | goparser.ParseComments
	file, err := goparser.ParseFile(token.NewFileSet(), "", src.text, mode)
	if err != nil {
		return code
	}

	all := declarations(file, src)
	used := map[string]bool{}
	for _, c := range cases {
		for _, code := range caseCode(c) {
			addNames(used, code.Text)
		}
	}
	markNeeded(all, used, src.text)

	splices := removals(all)
	if len(splices) == 0 {
		return code
	}
	if last := all[len(all)-1]; splices[len(splices)-1].textRange == last.textRange {
		splices[len(splices)-1].end = len(src.text) // the comments that close the helpers go with it
	}
	return strings.Trim(applySplices(src.text, splices)[len(clause):], whitespace)
}

// caseCode returns the Go in a case that can use helpers.
func caseCode(c course.Case) []course.Code {
	var code []course.Code
	addInputs := func(given []course.Input) {
		for _, input := range given {
			code = append(code, input.Type, input.Gen.Expr)
		}
	}

	eachStep(c.Steps, func(step *course.Step) {
		code = append(code, step.Run)
		if step.Repeat != nil {
			for _, move := range step.Repeat.Pick {
				addInputs(move.Given)
			}
		}
	})

	if c.DrawsInputs() {
		code = append(code, c.Generate.Where)
		addInputs(c.Generate.Given)
	}
	if c.Kind() == course.RuleCase {
		code = append(code, c.Rule.Settled)
		for _, requirement := range c.Rule.Including {
			code = append(code, requirement.Holds)
		}
	}
	return code
}

// addNames adds the identifiers in code, but for those after a dot.
func addNames(names map[string]bool, code string) {
	previous := token.ILLEGAL
	scanGo(code, func(_ int, tok token.Token, text string) {
		if tok == token.IDENT && previous != token.PERIOD && text != "_" {
			names[text] = true
		}
		previous = tok
	})
}

// declarations returns the top-level declarations of file, whose text is src. Each starts
// where the one before it ends.
func declarations(file *ast.File, src *source) []*declaration {
	offset := func(pos token.Pos) int { return int(pos - file.FileStart) }
	var all []*declaration
	from := src.nextLine(0)
	for _, decl := range file.Decls {
		d := &declaration{textRange: textRange{from, src.afterGo(offset(decl.End()))}}
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			d.names = []string{funcOwner(decl)}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				d.names = append(d.names, specNames(spec)...)
			}
			if decl.Lparen.IsValid() && !countsOnOrder(decl, src.text[d.start:d.end]) {
				from = src.afterGo(offset(decl.Lparen) + 1)
				for _, spec := range decl.Specs {
					end := src.afterGo(offset(spec.End()))
					member := &declaration{textRange: textRange{from, end}, names: specNames(spec)}
					d.members, from = append(d.members, member), member.end
				}
			}
		}
		all, from = append(all, d), d.end
	}
	return all
}

// afterGo returns the offset after the spaces and semicolons at offset, or that of the next
// line if at most a comment follows them.
func (s *source) afterGo(offset int) int {
	rest := strings.TrimLeft(s.restOfLine(offset), " \t;")
	if rest == "" || strings.HasPrefix(rest, "//") {
		return s.nextLine(offset)
	}
	return s.lineEnd(offset) - len(rest)
}

// countsOnOrder reports whether leaving out a member could change the others.
func countsOnOrder(group *ast.GenDecl, text string) bool {
	implicit := func(spec ast.Spec) bool {
		value, ok := spec.(*ast.ValueSpec)
		return ok && len(value.Values) == 0
	}
	return group.Tok == token.CONST && (strings.Contains(text, "iota") || slices.ContainsFunc(group.Specs, implicit))
}

// funcOwner returns the name of a function, or that of a method's type.
func funcOwner(decl *ast.FuncDecl) string { return cmp.Or(gosrc.ReceiverType(decl), decl.Name.Name) }

// specNames returns the names that spec declares.
func specNames(spec ast.Spec) []string {
	var names []string
	switch spec := spec.(type) {
	case *ast.TypeSpec:
		names = append(names, spec.Name.Name)
	case *ast.ValueSpec:
		for _, name := range spec.Names {
			names = append(names, name.Name)
		}
	case *ast.ImportSpec:
		names = append(names, gosrc.ImportName(spec))
	}
	return names
}

// markNeeded marks the declarations that the used names need, directly or through others, and
// adds the names in those to used.
func markNeeded(all []*declaration, used map[string]bool, text string) {
	var leaves []*declaration
	declared := map[string]bool{}
	for _, d := range all {
		if leaves = append(leaves, d.members...); len(d.members) == 0 {
			leaves = append(leaves, d)
		}
		for _, name := range d.names {
			declared[name] = true
		}
	}

	for grew := true; grew; {
		grew = false
		for _, d := range leaves {
			if !d.needed && d.serves(used, declared, text) {
				d.needed, grew = true, true
				addNames(used, text[d.start:d.end])
			}
		}
	}
}

// serves reports whether d declares a used name. A func init, a var _ or a dot
// import has no name to use: it is needed unless it is about unused helpers only.
func (d *declaration) serves(used, declared map[string]bool, text string) bool {
	if len(d.names) != 1 || !slices.Contains([]string{"init", "_", "."}, d.names[0]) {
		return slices.ContainsFunc(d.names, func(name string) bool { return used[name] })
	}

	mentioned := map[string]bool{}
	addNames(mentioned, text[d.start:d.end])
	aboutHelpers := false
	for name := range mentioned {
		if declared[name] && name != "init" {
			if aboutHelpers = true; used[name] {
				return true
			}
		}
	}
	return !aboutHelpers
}

// removals returns the splices that delete what is not needed. A group is deleted as a whole
// if none of its members is needed.
func removals(all []*declaration) []splice {
	var splices []splice
	for _, d := range all {
		if d.needed || slices.ContainsFunc(d.members, func(member *declaration) bool { return member.needed }) {
			splices = append(splices, removals(d.members)...)
		} else {
			splices = append(splices, splice{textRange: d.textRange})
		}
	}
	return splices
}
